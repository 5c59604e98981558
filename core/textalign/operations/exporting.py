"""Choosing the pairs to export, and writing them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from textalign.errors import TextAlignError
from textalign.formats.bitext.beads_writer import bead_numbers, check_one_run
from textalign.formats.bitext.pairs import Pair
from textalign.formats.writers import (
    FORMATS,
    WITHOUT_GAPS,
    WITHOUT_VERDICTS,
    format_for,
    paths_for,
    write_pairs,
    write_paraphrases,
)
from textalign.model.runs import AlignmentRun
from textalign.model.verdicts import ACCEPTED, Key
from textalign.operations.pairs import numbered_sentences, reviewed_pairs
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.store.documents import document_ids
from textalign.store.runs import all_runs, load_run, load_run_of
from textalign.text.normalise import normalise
from textalign.wording import in_turn, listed, tr, translatable, trn

__all__ = ["FORMATS", "ExportOptions", "account_for", "export", "select_pairs"]

_REASONS = {
    "conflict": translatable("{n:,} on which reviewers conflict"),
    "collection": translatable("{n:,} outside the collection {collection}"),
    "unreviewed": translatable("{n:,} unreviewed"),
    "correct": translatable("{n:,} marked correct"),
    "coarse": translatable("{n:,} marked coarse"),
    "wrong": translatable("{n:,} marked wrong"),
    "unsure": translatable("{n:,} marked unsure"),
    "rejected": translatable("{n:,} marked wrong (this format cannot show a verdict)"),
    "gap": translatable("{n:,} with one side empty"),
    "bulk": translatable("{n:,} accepted in bulk"),
    "confidence": translatable("{n:,} without a confidence of {confidence:g}"),
    "identical": translatable("{n:,} identical on both sides"),
    "repeat": translatable("{n:,} repeating an earlier pair"),
}
"""Why pairs were left out."""


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    destination: Path | None = None
    """None for standard output."""
    format: str | None = None
    """By default what the destination's ending asks for, or TSV."""
    runs: Sequence[int] = ()
    collection: str | None = None
    verdicts: Sequence[str] = ("correct",)
    """Verdicts, "unreviewed" or "all"."""
    reviewer: str | None = None
    min_confidence: float | None = None
    gaps: bool = False
    skip_bulk: bool = False
    skip_identical: bool = False
    skip_repeats: bool = False
    links: bool = False
    paraphrases: bool = False
    languages: tuple[str, str] | None = None

    @property
    def chosen_format(self) -> str:
        return self.format or (format_for(self.destination) if self.destination else "tsv")

    @property
    def paths(self) -> list[Path]:
        """All the files that the export would write."""
        return paths_for(self.chosen_format, self.destination) if self.destination else []

    def for_its_format(self) -> "ExportOptions":
        """With the format named, and with gaps if it needs them and can hold them."""
        format = self.chosen_format
        gaps = (self.gaps or format in ("beads", "html")) and format not in WITHOUT_GAPS
        return replace(self, format=format, gaps=gaps)


def _texts(pair: Pair) -> tuple[str, str]:
    return normalise(pair.a.text), normalise(pair.b.text)


def _objection(pair: Pair, options: ExportOptions, among: set[int] | None) -> str | None:
    """Why the options leave a pair out: a key of `_REASONS`."""
    if among is not None and among.isdisjoint((pair.a.document.id, pair.b.document.id)):
        return "collection"
    if (verdict := pair.verdict or "unreviewed") not in options.verdicts:
        if "all" not in options.verdicts:
            return verdict
        if verdict == "wrong" and (options.paraphrases or options.format in WITHOUT_VERDICTS):
            return "rejected"
    if not (options.gaps or (pair.a.span and pair.b.span)):
        return "gap"
    if options.skip_bulk and pair.bulk:
        return "bulk"
    if options.min_confidence is not None:
        # A row that was put together and confirmed by hand has no engine's figure.
        by_hand = pair.verdict in ACCEPTED and not pair.bulk
        if pair.scores.get("confidence", by_hand) < options.min_confidence:
            return "confidence"
    if options.skip_identical and len(set(_texts(pair))) == 1:
        return "identical"
    return None


def select_pairs(
    corpus: Corpus, options: ExportOptions, progress: Progress
) -> tuple[list[Pair], Counter[str]]:
    """The pairs, each once however many runs have it, and how many were left out for what."""
    runs = [load_run(corpus, id_) for id_ in options.runs] or all_runs(corpus)
    if not runs:
        raise TextAlignError(
            tr("Nothing to export: {path} has no runs. Align or scan first.", path=corpus.path)
        )
    among = set(document_ids(corpus, options.collection)) if options.collection else None
    pairs: dict[Key, Pair] = {}
    left_out: dict[Key, str] = {}
    texts: set[tuple[str, str]] = set()
    for run in progress.track(tr("Collecting pairs"), runs):
        for key, pair, conflict in reviewed_pairs(corpus, run, options.reviewer):
            if key in pairs or left_out.get(key) == "conflict":
                continue
            objection = "conflict" if conflict else _objection(pair, options, among)
            if not objection and options.skip_repeats:
                objection = "repeat" if _texts(pair) in texts else None
                texts.add(_texts(pair))
            if objection:
                left_out[key] = objection
            else:
                pairs[key] = pair
    return list(pairs.values()), Counter(why for key, why in left_out.items() if key not in pairs)


def account_for(count: int, left_out: Counter[str], options: ExportOptions) -> list[str]:
    """A sentence on the pairs that were left out, if any were. Refuses if none is left."""
    reasons = listed(
        tr(_REASONS[why], n=n, collection=options.collection, confidence=options.min_confidence)
        for why, n in left_out.most_common()
    )
    account = [tr("Left out: {reasons}.", reasons=reasons)] * bool(reasons)
    if not count:
        advice = [tr("Review first, or ask for the verdict all.")] * ("unreviewed" in left_out)
        raise TextAlignError(in_turn(tr("Nothing to export."), *account, *advice))
    return account


def export(corpus: Corpus, options: ExportOptions, progress: Progress) -> str:
    """Write the pairs, and return a line that says what was written and what was left out."""
    format = options.chosen_format
    if options.links and format != "jsonl":
        raise TextAlignError(tr("Only JSON Lines can hold word links."), option="links")
    options = options.for_its_format()
    with corpus.reading():
        pairs, left_out = select_pairs(corpus, options, progress)
        texts = _numbered_texts(corpus, pairs) if pairs and format == "beads" else None
    after = account_for(len(pairs), left_out, options)
    if texts and (cut := len(pairs) - len(bead_numbers(pairs))):
        after.append(tr("Rows that share a cut sentence are one bead: {n:,} fewer.", n=cut))
    return in_turn(_write(pairs, options, texts, corpus.path, progress), *after)


def _numbered_texts(corpus: Corpus, pairs: Sequence[Pair]) -> list[list[str]]:
    check_one_run(pairs)
    return numbered_sentences(corpus, load_run_of(corpus, pairs[0].run, AlignmentRun))


def _write(
    pairs: Sequence[Pair],
    options: ExportOptions,
    texts: list[list[str]] | None,
    protect: Path,
    progress: Progress,
) -> str:
    format, destination = options.chosen_format, options.destination
    if options.paraphrases:
        from textalign.operations.marking import paraphrases_in

        counts = paraphrases_in(pairs, progress)
        progress.report(tr("Writing"))
        paths = write_paraphrases(counts, format, destination, protect=protect)
        what = trn("{n:,} paraphrase", "{n:,} paraphrases", len(counts))
    else:
        if options.links or format == "html":
            from textalign.operations.marking import with_links, with_marks

            pairs = (with_links if options.links else with_marks)(pairs, progress)
        progress.report(tr("Writing"))
        paths = write_pairs(
            pairs, format, destination, languages=options.languages, texts=texts, protect=protect
        )
        what = trn("{n:,} pair", "{n:,} pairs", len(pairs))
        if not any(pair.shape for pair in pairs):
            what = trn("{n:,} passage", "{n:,} passages", len(pairs))
    if not paths:
        return tr("Wrote {what}.", what=what)
    if texts:
        return tr(
            "Wrote {what} to {path}, and the sentences that it numbers to {a} and {b}.",
            what=what,
            **dict(zip(("path", "a", "b"), paths, strict=True)),
        )
    if len(paths) == 2:
        return tr("Wrote {what} to {a} and {b}.", what=what, a=paths[0], b=paths[1])
    return tr("Wrote {what} to {path}.", what=what, path=paths[0])
