"""The exceptions that a user, rather than a programmer, is meant to see."""

import errno

from textalign.wording import tr, translatable

# Python reports the system's errors in English under any locale. These are the common ones.
_SYSTEM_CAUSES = {
    errno.EACCES: translatable("Permission denied"),
    errno.EEXIST: translatable("File exists"),
    errno.EIO: translatable("Input/output error"),
    errno.EISDIR: translatable("Is a directory"),
    errno.ENAMETOOLONG: translatable("File name too long"),
    errno.ENOENT: translatable("No such file or directory"),
    errno.ENOSPC: translatable("No space left on device"),
    errno.ENOTDIR: translatable("Not a directory"),
    errno.EPERM: translatable("Operation not permitted"),
    errno.EROFS: translatable("Read-only file system"),
}


def system_cause(error: OSError) -> str:
    """Why the system refused, without the file's name."""
    return tr(_SYSTEM_CAUSES.get(error.errno or 0, "")) or error.strerror or str(error)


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
