"""The words that users read. Every message passes through here, so that it can be translated.

A message is a whole sentence or label in a literal string, with `{names}` for what varies.
docs/translating.md says how the catalogue is kept up to date.
"""

import gettext
import os
import sys
from collections.abc import Iterable
from pathlib import Path

LANGUAGES = {"en": "English", "ja": "日本語"}
"""The languages of the interface, each under its own name."""

DOMAIN, CATALOGUES = "textalign", Path(__file__).with_name("locale")

_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
"""In gettext's order: the first that is set decides."""


def named_language() -> str | None:
    """The language that TEXTALIGN_LANG names. It wins over every other choice."""
    return _first_known([os.environ.get("TEXTALIGN_LANG", "")])


def preferred_language() -> str:
    """The one of `LANGUAGES` that TEXTALIGN_LANG, the locale or the system asks for."""
    setting = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), None)
    locales = setting.split(":") if setting else _system_locales()
    return named_language() or _first_known(locales) or "en"


def _first_known(locales: Iterable[str]) -> str | None:
    """A locale's name starts with its language, as in ja_JP.UTF-8 or ja-JP."""
    names = (name.lower().replace("-", "_").replace(".", "_") for name in locales)
    return next((code for name in names if (code := name.split("_")[0]) in LANGUAGES), None)


def _system_locales() -> list[str]:
    """The languages chosen in the settings of Windows or macOS, which need not set a variable."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib
        from contextlib import suppress

        preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        with suppress(OSError, ValueError):
            return list(plistlib.loads(preferences.read_bytes()).get("AppleLanguages", ()))
    return []


def catalogue(code: str) -> gettext.NullTranslations:
    """The messages in one of `LANGUAGES`. English is the source, and needs no file."""
    if code == "en":
        return gettext.NullTranslations()
    return gettext.translation(DOMAIN, CATALOGUES, [code])


_language = preferred_language()
_catalogue = catalogue(_language)


def language() -> str:
    return _language


def set_language(code: str) -> None:
    """Use one of `LANGUAGES` from now on."""
    global _language, _catalogue
    _language, _catalogue = code, catalogue(code)


def tr(message: str, /, **values: object) -> str:
    """The message in the user's language, with the values put in."""
    # To gettext, the empty message stands for the catalogue's header.
    translated = message and _catalogue.gettext(message)
    return translated.format(**values) if values else translated


def trn(singular: str, plural: str, n: int, /, **values: object) -> str:
    """As `tr`, for a message about `n` things. It can show the number as `{n:,}`.

    Japanese has one form for any number, so the two must differ in nothing but grammar.
    """
    return _catalogue.ngettext(singular, plural, n).format(n=n, **values)


def trc(context: str, message: str, /) -> str:
    """As `tr`, for a label whose English has another meaning elsewhere."""
    return _catalogue.pgettext(context, message)


def translatable(message: str) -> str:
    """Mark a constant as a message. Whoever shows it passes it to `tr`."""
    return message


def listed(phrases: Iterable[str]) -> str:
    """The phrases in a row, with the language's own comma between them."""
    return trc("between the items of a list", ", ").join(phrases)


def about_file(path: object, cause: object) -> str:
    """A sentence of a file's name and a clause that has no full stop."""
    return tr("{path}: {cause}.", path=path, cause=cause)


def in_turn(*messages: str) -> str:
    """Whole sentences as one message. Empty ones are left out, and Japanese needs no spaces."""
    return ("" if _language == "ja" else " ").join(filter(None, messages))
