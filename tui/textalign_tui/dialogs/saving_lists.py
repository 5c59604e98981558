"""Asking where to export what a screen lists, and writing it in the background."""

from collections.abc import Callable, Sequence
from pathlib import Path

from textalign.operations.drawing import FIGURE_FORMATS, Drawing, save_figure
from textalign.operations.saving import format_by_ending
from textalign.wording import tr
from textalign_tui.dialogs.form import Field, Form, Values, typed_path
from textalign_tui.dialogs.saving import confirm_replacing
from textalign_tui.shell.page import Page


async def ask_save(
    page: Page,
    name: str,
    formats: Sequence[str],
    write: Callable[[Path, Values], str | None],
    more: Sequence[Field] = (),
    about: str = "",
) -> None:
    """The file's ending chooses among `formats`.

    `write` also gets the values of `more` fields, and may return a remark for the user.
    """

    def read(values: Values) -> tuple[Path, Values]:
        format_by_ending(path := typed_path(values["output"] or name), formats)
        return path, values

    async def save(answer: tuple[Path, Values]) -> None:
        def start() -> None:
            page.shell.start_job(
                tr("Writing {path}", path=answer[0]),
                lambda *_: write(*answer),
                lambda remark: _report(page, answer[0], remark),
            )

        await confirm_replacing(page, answer[:1], start)

    endings = ", ".join(f".{format_}" for format_ in formats)
    about = about or tr("The ending chooses the format: {endings}.", endings=endings)
    fields = [Field("output", tr("File"), name, about=about), *more]
    await page.shell.ask(Form(tr("Export"), fields, read), save)


def _report(page: Page, path: Path, remark: str | None) -> None:
    page.shell.page.say(" ".join(filter(None, [tr("Wrote {path}.", path=path), remark])))


async def ask_figure(page: Page, name: str, drawing: Drawing) -> None:
    corpus = page.corpus.path
    await ask_save(page, name, FIGURE_FORMATS, lambda path, _: save_figure(drawing, path, corpus))
