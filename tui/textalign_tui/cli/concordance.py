"""The concord and phrases commands."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from textalign.errors import TextAlignError
from textalign.model.concordance import (
    CONTEXT,
    PHRASE_WORDS,
    TOP_PHRASES,
    Count,
    Matching,
    Order,
    PhraseRanking,
    Search,
)
from textalign.model.verdicts import DEFAULT_REVIEWER
from textalign.operations.opening import Corpus
from textalign.operations.saving import format_by_ending, save_records
from textalign.wording import tr, trn
from textalign_tui.cli.common import (
    corpus_argument,
    format_option,
    print_jsonl,
    print_table,
    progress_bar,
    say,
)
from textalign_tui.concordance.lines import bracketed, count_cells, place_of, summary
from textalign_tui.printable import aligned_lines, one_line
from textalign_tui.widgets.clipping import flat, head, tail

if TYPE_CHECKING:
    from textalign.operations.concordance.results import Concordance

_collection_option = click.option("--collection", metavar="NAME", help=tr("Only this collection."))
_output_option = click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help=tr("Write a .csv, .tsv, .xlsx or .jsonl file."),
)


@click.command(help=tr("List every occurrence of PATTERN, in any spelling, in its context."))
@corpus_argument
@click.argument("pattern")
@click.option("--regex", is_flag=True, help=tr("PATTERN is a regular expression."))
@click.option("--lemma", is_flag=True, help=tr("Find the words in any inflection."))
@_collection_option
@click.option(
    "--run", "run_id", type=int, metavar="ID", help=tr("Search this alignment, with translations.")
)
@click.option(
    "--reviewer",
    metavar="NAME",
    default=DEFAULT_REVIEWER,
    help=tr("Read the alignment as this reviewer corrected it."),
)
@click.option(
    "--where",
    metavar="FIELD=VALUE",
    multiple=True,
    help=tr("Only hits with this value. Can be repeated."),
)
@click.option("--near", metavar="TEXT", help=tr("Only hits with this in their context."))
@click.option("--sort", type=click.Choice(get_args(Order)), default="text", show_default=True)
@click.option("--group", metavar="FIELD", help=tr("Count and group the hits by this field."))
@click.option("--counts", is_flag=True, help=tr("Give only the counts, not the hits."))
@click.option(
    "--context",
    type=click.IntRange(0, 10_000),
    default=CONTEXT,
    metavar="N",
    show_default=True,
    help=tr("Characters on either side."),
)
@format_option()
@_output_option
def concord(
    path: Path,
    pattern: str,
    regex: bool,
    lemma: bool,
    where: Sequence[str],
    near: str | None,
    sort: Order,
    group: str | None,
    counts: bool,
    context: int,
    format_: str,
    output: Path | None,
    **place: Any,
) -> None:
    from textalign.operations.concordance import searching
    from textalign.operations.options import condition

    if regex and lemma:
        raise TextAlignError(tr("Search either by lemma or by regular expression."), option="lemma")
    if output:
        format_by_ending(output)
    matching: Matching = "regex" if regex else "lemma" if lemma else "text"
    with Corpus(path, verify=False) as corpus, progress_bar() as progress:
        found = searching.concord(corpus, Search(pattern, matching, **place), progress)
        found = found.where([condition(typed) for typed in where])
        found = (found.near(near, progress) if near else found).sorted_by(sort)
    found = found.grouped_by(group) if group else found
    field = group or (found.fields[0] if counts or found.translations else None)
    totals = found.counts(field) if field else []
    records = (count.record() for count in totals) if counts else found.records(context, group)
    if output:
        save_records(records, output, path)
    elif format_ == "jsonl":
        print_jsonl(records)
    elif len(found):
        if field:
            heads = [field, tr("hits"), tr("texts"), tr("per 10,000")]
            print_table(heads[: len(count_cells(totals[0]))], map(count_cells, totals))
        if not counts:
            _print_hits(found, context, totals if group else [], after_counts=bool(field))
    say(summary(found))


def _print_hits(
    found: "Concordance", context: int, groups: Sequence[Count], after_counts: bool
) -> None:
    """The hits in one column, each group under its value, and translations below their hits."""
    headings, first = {}, 0
    for count in groups:
        headings[first] = "{} ({})".format(*count_cells(count))
        first += count.hits
    header, *lines = aligned_lines(["id", tr("document"), ""], _hit_rows(found, context))
    if not groups:
        print("\n" * after_counts + header)
    for hit, line in enumerate(lines):
        if hit in headings:
            print(f"\n{one_line(headings[hit])}")
        print(line)
        if translation := found.translation(hit):
            print(f"    = {flat(bracketed(translation))}")


def _hit_rows(found: "Concordance", context: int) -> Iterable[Sequence[object]]:
    for hit in range(len(found)):
        id_, _, left, match, right = found.occurrence(hit, context)
        line = f"{tail(left, context)} [{flat(match)}] {head(right, context)}"
        yield [id_, place_of(found, hit), line]


@click.command(help=tr("List the phrases that are repeated most."))
@corpus_argument
@_collection_option
@click.option(
    "--words",
    type=int,
    default=PHRASE_WORDS,
    metavar="N",
    show_default=True,
    help=tr("The least number of words."),
)
@click.option("--top", type=click.IntRange(1), default=TOP_PHRASES, metavar="N", show_default=True)
@click.option(
    "--by",
    type=click.Choice(get_args(PhraseRanking)),
    default="texts",
    show_default=True,
    help=tr("Rank by the texts that have a phrase, or by all its occurrences."),
)
@format_option()
@_output_option
def phrases(
    path: Path,
    collection: str | None,
    words: int,
    top: int,
    by: PhraseRanking,
    format_: str,
    output: Path | None,
) -> None:
    from textalign.operations.concordance.searching import list_phrases

    if output:
        format_by_ending(output)
    with Corpus(path, verify=False) as corpus, progress_bar() as progress:
        found = [phrase for phrase, _ in list_phrases(corpus, collection, words, top, by, progress)]
    if output:
        save_records((phrase._asdict() for phrase in found), output, path)
    elif format_ == "jsonl":
        print_jsonl(phrase._asdict() for phrase in found)
    elif found:
        heads = [tr("texts"), tr("hits"), tr("words"), tr("phrase")]
        print_table(heads, ([p.texts, p.hits, p.words, p.text] for p in found))
    say(trn("{n:,} phrase", "{n:,} phrases", len(found)))
