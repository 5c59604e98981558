"""The words that users read. Every message passes through here, so that it can be translated.

A message is a whole sentence or label in a literal string, with `{names}` for what varies.
"""

import gettext
from pathlib import Path

LANGUAGES = {"en": "English", "ja": "日本語"}
"""The languages of the interface, each under its own name."""

_language = "en"
_catalogue = gettext.NullTranslations()


def language() -> str:
    return _language


def set_language(code: str) -> None:
    """Use one of `LANGUAGES` from now on."""
    global _language, _catalogue
    _language, _catalogue = code, catalogue(code)


def catalogue(code: str) -> gettext.NullTranslations:
    """The messages in one of `LANGUAGES`. English is the source, and needs no file."""
    return gettext.translation(
        "textalign", Path(__file__).with_name("locale"), [code], fallback=True
    )


def tr(message: str, /, **values: object) -> str:
    """The message in the user's language, with the values put in."""
    translated = _catalogue.gettext(message)
    return translated.format(**values) if values else translated


def trn(singular: str, plural: str, n: int, /, **values: object) -> str:
    """As `tr`, for a message about `n` things. It can show the number as `{n:,}`."""
    return _catalogue.ngettext(singular, plural, n).format(n=n, **values)


def translatable(message: str) -> str:
    """Mark a constant as a message. Whoever shows it passes it to `tr`."""
    return message


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
