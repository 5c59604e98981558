"""The exceptions that a user, rather than a programmer, is meant to see."""

from textalign.wording import tr


class TextAlignError(Exception):
    """A refusal. Its message is one line that names the cause, and the file if there is one.

    `option` names the setting that is at fault or would help, such as "encoding". Each front end
    points to it in its own way: the command line by its flag, and the app by its field.
    """

    def __init__(self, message: str, *, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option


class Cancelled(TextAlignError):
    """The user stopped a long operation."""

    def __init__(self) -> None:
        super().__init__(tr("Cancelled."))
