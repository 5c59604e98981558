"""The exceptions that a user, rather than a programmer, is meant to see."""


class TextAlignError(Exception):
    """A refusal. Its message is one line that names the file or option and the cause."""


class Cancelled(TextAlignError):
    """The user stopped a long operation."""

    def __init__(self) -> None:
        super().__init__("Cancelled.")
