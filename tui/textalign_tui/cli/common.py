"""What the commands share: the corpus argument, refusals, the progress bar and tables."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_args

import click

from textalign.errors import TextAlignError, system_cause
from textalign.model.documents import Split
from textalign.progress import Progress
from textalign.wording import about_file, tr
from textalign_tui.printable import aligned_lines, one_line

if TYPE_CHECKING:
    from textalign.operations.opening import Corpus

F = TypeVar("F", bound=Callable[..., Any])

COMMANDS = {
    "open": "opening",
    "example": "opening",
    "import": "importing",
    "list": "documents",
    "show": "documents",
    "edit": "documents",
    "delete": "documents",
    "compare": "comparing",
    "scan": "scanning",
    "find": "scanning",
    "concord": "concordance",
    "phrases": "concordance",
    "align": "aligning",
    "report": "reporting",
    "export": "exporting",
    "revise": "revising",
    "merge": "revising",
}
"""Each command's module, which is imported only when the command is wanted."""

corpus_argument = click.argument("path", metavar="CORPUS", type=click.Path(path_type=Path))

split_option = click.option(
    "--split",
    type=click.Choice(get_args(Split), case_sensitive=False),
    help=tr("How to split into sentences.  [default: as imported]"),
)
runs_option = click.option(
    "--run", "runs", metavar="ID", type=int, multiple=True, help=tr("This run. Can be repeated.")
)
batch_option = click.option(
    "--batch",
    metavar="NAME",
    help=tr("The runs of a batch, by its name, one of its collections, or the id of any run."),
)
reviewer_option = click.option("--reviewer", metavar="NAME", help=tr("Only this reviewer's work."))


def format_option(*more: str) -> Callable[[F], F]:
    choices = click.Choice(["table", *more, "jsonl"], case_sensitive=False)
    return click.option("--format", "format_", type=choices, default="table", show_default=True)


class Commands(click.Group):
    """Takes a first word that is no command for a corpus to open; refuses in one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        found = vars(import_module(f"{__package__}.{COMMANDS[cmd_name]}")).values()
        return next(c for c in found if isinstance(c, click.Command) and c.name == cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in (*COMMANDS, "-h", "--help", "--version"):
            args = ["open", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as a reader such as `head` expects.
        except OSError as error:
            cause = system_cause(error)
            message = about_file(error.filename, cause) if error.filename else cause
            raise click.ClickException(one_line(message)) from error
        except TextAlignError as error:
            flag = f" (--{error.option.replace('_', '-')})" if error.option else ""
            raise click.ClickException(one_line(f"{error}{flag}")) from error
        except click.UsageError as error:
            # Without a context, click leaves out the usage lines.
            raise click.UsageError(one_line(" ".join(error.format_message().split()))) from error


def chosen_runs(corpus: "Corpus", runs: Sequence[int], batch: str | None) -> list[int]:
    """The runs that `runs_option` and `batch_option` name together."""
    if batch is None:
        return list(runs)
    from textalign.operations.batches.stored import find_batch

    return list(dict.fromkeys([*find_batch(corpus, batch).ids, *runs]))


def say(message: str) -> None:
    """A message for the person, apart from the results."""
    click.echo(one_line(message), err=True)


@contextmanager
def progress_bar(*, quiet: bool = False) -> Iterator[Progress]:
    """A bar on a terminal; in a log, one line a stage. `quiet` if results are printed meanwhile."""
    if quiet:
        yield Progress()
        return
    if not sys.stderr.isatty():
        seen: set[str] = set()

        def log(stage: str, done: int, total: int | None) -> None:
            if stage not in seen:
                seen.add(stage)
                say(f"{stage}…")

        yield Progress(log)
        return

    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        shown: tuple[str, int | None] = (tr("Starting"), None)
        task = bar.add_task(shown[0], total=None)

        def draw(stage: str, done: int, total: int | None) -> None:
            nonlocal shown, task
            if (stage, total is None) != (shown[0], shown[1] is None):
                # A task cannot go back to an unknown total.
                bar.remove_task(task)
                shown, task = (stage, total), bar.add_task(one_line(stage), total=total)
            bar.update(task, completed=done, total=total)

        yield Progress(draw)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print("\n".join(aligned_lines(header, rows)))


def print_jsonl(records: Iterable[dict[str, Any]]) -> None:
    for record in records:
        print(json.dumps(record, ensure_ascii=False))
