"""Naming a reader without importing it, so that a file costs only its own format's start-up."""

from importlib import import_module

from textalign.formats.reading import Contents, File, Reader


def lazy_reader(module: str, function: str) -> Reader:
    """`module` is named from this package down, as in "books.docx"."""

    def read(file: File) -> Contents:
        reader: Reader = getattr(import_module(f"{__package__}.{module}"), function)
        return reader(file)

    return read
