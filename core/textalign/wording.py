"""The words that users read. Every message passes through here, so that it can be translated.

A message is a whole sentence or label in a literal string, with `{names}` for what varies.
"""

import gettext

_catalogue = gettext.NullTranslations()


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
