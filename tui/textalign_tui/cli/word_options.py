"""The options that compare, scan and find share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from textalign.errors import TextAlignError
from textalign.operations.options import GAPS, condition
from textalign.wording import tr
from textalign_tui.cli.common import say

if TYPE_CHECKING:
    from textalign.operations.drawing import Drawing

Command = Callable[..., None]


def choice(*values: str) -> click.Choice[str]:
    return click.Choice(values, case_sensitive=False)


def scoring_options(command: Command) -> Command:
    def usual(place: int) -> str:
        return tr(
            "[default: {default}; paper: {paper}]",
            default=GAPS["default"][place],
            paper=GAPS["paper"][place],
        )

    for option in reversed(
        [
            click.option(
                "--method",
                type=choice(*GAPS),
                help=tr("By rarity (default), or as in the first paper."),
            ),
            click.option(
                "--vectors",
                type=click.Path(path_type=Path),
                metavar="FILE",
                help=tr("Word vectors: word2vec, GloVe, fastText or gensim."),
            ),
            click.option(
                "--vector-key",
                metavar="PATTERN",
                help=tr("The file's keys, such as {lemma}_{pos1}."),
            ),
            click.option(
                "--model",
                metavar="NAME",
                help=tr("A model to encode words, or none. [default: none; paper: MiniLM]"),
            ),
            click.option(
                "--gap-open",
                type=float,
                help=tr("The cost of a gap's first word. {defaults}", defaults=usual(0)),
            ),
            click.option(
                "--gap-extend",
                type=float,
                help=tr("Of each further word. {defaults}", defaults=usual(1)),
            ),
        ]
    ):
        command = option(command)
    return command


def _conditions(_: object, __: object, values: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    try:
        return tuple(map(condition, values))
    except TextAlignError as error:
        raise click.BadParameter(str(error)) from error


scope_option = click.option("--collection", metavar="NAME", help=tr("[default: every document]"))
where_option = click.option(
    "--where",
    multiple=True,
    callback=_conditions,
    metavar="FIELD=VALUE",
    help=tr("Only documents with this value. Can be repeated."),
)
svg_option = click.option(
    "--figure",
    "--svg",
    "svg",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=tr("Draw the result as .svg, .pdf or .png."),
)


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value not in (None, ())}


def refuse_beside_run(options: dict[str, Any]) -> None:
    for name in given(options):
        raise TextAlignError(
            tr("--{option} cannot change the stored scan of --run.", option=name.replace("_", "-"))
        )


@contextmanager
def figure_writer(svg: Path | None, corpus: Path) -> Iterator[Callable[["Drawing"], None] | None]:
    """Opened before the work, so that a file that cannot be written is refused at once."""
    if svg is None:
        yield None
        return
    from textalign.operations.drawing import figure_file

    with figure_file(svg, corpus) as write:

        def draw(drawing: "Drawing") -> None:
            if remark := write(drawing):
                say(remark)

        yield draw
