"""Has click speak the user's language: its own messages, and help that wraps wide characters."""

import gettext
import os
from collections.abc import Iterable

import click

from textalign.wording import CATALOGUES, DOMAIN, language, tr, translatable


def translatable_plural(singular: str, plural: str) -> tuple[str, str]:
    """As `translatable`, for a message with two forms."""
    return singular, plural


# Those of click's messages that our commands can show, exactly as its source has them. They are
# listed only so that they get into the catalogue.
MESSAGES = (
    translatable("Usage:"),
    translatable("Options"),
    translatable("Commands"),
    translatable("default: {default}"),
    translatable("required"),
    translatable("Show this message and exit."),
    translatable("Show the version and exit."),
    translatable("%(prog)s, version %(version)s"),
    translatable("Try '{command} {option}' for help."),
    translatable("Error: {message}"),
    translatable("Error: invalid input"),
    translatable("Aborted!"),
    translatable("Missing argument"),
    translatable("Missing option"),
    translatable("Missing command."),
    translatable("No such option {name!r}."),
    translatable("Option {name!r} does not take a value."),
    translatable("Invalid value: {message}"),
    translatable("Invalid value for {param_hint}: {message}"),
    translatable("{value!r} is not a valid {number_type}."),
    translatable("{value} is not in the range {range}."),
    translatable("{name} {filename!r} is not readable."),
    *translatable_plural(
        "Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"
    ),
    *translatable_plural("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    *translatable_plural(
        "Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."
    ),
    *translatable_plural("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
)


def translate_click() -> None:
    """Call this before any command is defined, since click words some options at once."""
    if language() == "en":
        return
    # click asks gettext's default domain, and that takes its language from the environment.
    os.environ["LANGUAGE"] = language()
    gettext.bindtextdomain(DOMAIN, CATALOGUES)
    gettext.textdomain(DOMAIN)
    click.Context.formatter_class = WideHelpFormatter


class WideHelpFormatter(click.HelpFormatter):
    """click counts every character as one column, and breaks lines only at spaces."""

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        from rich.cells import cell_len

        prefix = prefix or f"{tr('Usage:')} "
        indent = " " * cell_len(f"{prefix}{prog} ")
        lines = _lines(args, max(self.width - len(indent), 20))
        self.write(f"{prefix}{prog} " + f"\n{indent}".join(lines) + "\n")

    def write_text(self, text: str) -> None:
        super().write_text(_wrapped(text, self.width - self.current_indent))

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        rows = list(rows)
        first_column = min(max(len(term) for term, _ in rows), col_max) + col_spacing
        width = self.width - self.current_indent - first_column
        wrapped = [(term, text and _wrapped(text, width)) for term, text in rows]
        super().write_dl(wrapped, col_max, col_spacing)


def _wrapped(text: str, width: int) -> str:
    """Each paragraph starts with a line that holds a backspace, which click then leaves alone."""
    return "\n\n".join("\n".join(["\b", *_lines(part, width)]) for part in text.split("\n\n"))


def _lines(paragraph: str, width: int) -> list[str]:
    from textalign.model.spans import Span
    from textalign_tui.widgets.wrap import wrap

    # The hyphens are disguised, so that no line ends inside an option's name.
    spans = wrap(paragraph.replace("-", "_"), Span(0, len(paragraph)), width)
    return [paragraph[span.start : span.end].strip() for span in spans]
