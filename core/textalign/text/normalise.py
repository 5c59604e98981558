"""The forms in which texts are compared."""

import unicodedata


def normalise(text: str) -> str:
    """What the engines compare."""
    return unicodedata.normalize("NFKC", text)


def fold(text: str) -> str:
    """What a search compares: neither character width nor letter case matters."""
    return normalise(text).casefold()
