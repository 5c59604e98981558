"""Choosing the pairs to export, and writing them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from textalign.errors import TextAlignError
from textalign.formats.bitext.pairs import Pair
from textalign.formats.writers import WITHOUT_GAPS, format_for, write_pairs, write_paraphrases
from textalign.model.verdicts import ACCEPTED, Key
from textalign.operations.aligning import same_language
from textalign.operations.pairs import reviewed_pairs
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.store.documents import document_ids
from textalign.store.runs import all_runs, load_run
from textalign.text.normalise import normalise
from textalign.wording import counted

_CONFLICT = "on which reviewers conflict"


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


def _texts(pair: Pair) -> tuple[str, str]:
    return normalise(pair.a.text), normalise(pair.b.text)


def _objection(pair: Pair, options: ExportOptions, among: set[int] | None) -> str | None:
    """Why the options leave a pair out, in words that can follow a number."""
    if among is not None and among.isdisjoint((pair.a.document.id, pair.b.document.id)):
        return f"outside the collection {options.collection}"
    if "all" not in options.verdicts and (pair.verdict or "unreviewed") not in options.verdicts:
        return f"marked {pair.verdict}" if pair.verdict else "unreviewed"
    if not (options.gaps or (pair.a.span and pair.b.span)):
        return "with one side empty"
    if options.skip_bulk and pair.bulk:
        return "accepted in bulk"
    if options.min_confidence is not None:
        # A row that was put together and confirmed by hand has no engine's figure.
        by_hand = pair.verdict in ACCEPTED and not pair.bulk
        if pair.scores.get("confidence", by_hand) < options.min_confidence:
            return f"without a confidence of {options.min_confidence:g}"
    if options.skip_identical and len(set(_texts(pair))) == 1:
        return "identical on both sides"
    return None


def select_pairs(
    corpus: Corpus, options: ExportOptions, progress: Progress
) -> tuple[list[Pair], Counter[str]]:
    """The pairs, each once however many runs have it, and how many were left out for what."""
    runs = [load_run(corpus, id_) for id_ in options.runs] or all_runs(corpus)
    if not runs:
        raise TextAlignError(f"Nothing to export: {corpus.path} has no runs. Align or scan first.")
    among = set(document_ids(corpus, options.collection)) if options.collection else None
    pairs: dict[Key, Pair] = {}
    left_out: dict[Key, str] = {}
    texts: set[tuple[str, str]] = set()
    for run in progress.track("Collecting pairs", runs):
        for key, pair, conflict in reviewed_pairs(corpus, run, options.reviewer):
            if key in pairs or left_out.get(key) == _CONFLICT:
                continue
            objection = _CONFLICT if conflict else _objection(pair, options, among)
            if not objection and options.skip_repeats:
                objection = "repeating an earlier pair" if _texts(pair) in texts else None
                texts.add(_texts(pair))
            if objection:
                left_out[key] = objection
            else:
                pairs[key] = pair
    return list(pairs.values()), Counter(why for key, why in left_out.items() if key not in pairs)


def export(corpus: Corpus, options: ExportOptions, progress: Progress) -> str:
    """Write the pairs, and return a line that says what was written and what was left out."""
    destination = options.destination
    format = options.format or (format_for(destination) if destination else "tsv")
    if options.links and format != "jsonl":
        raise TextAlignError("--links: only JSON Lines can hold word links.")
    gaps = (options.gaps or format in ("beads", "html")) and format not in WITHOUT_GAPS
    pairs, left_out = select_pairs(corpus, replace(options, gaps=gaps), progress)
    reasons = ", ".join(f"{count:,} {why}" for why, count in left_out.most_common())
    if not pairs:
        advice = " Review first, or ask for the verdict all." * ("unreviewed" in left_out)
        raise TextAlignError(f"Nothing to export. Left out: {reasons or 'none'}.{advice}")
    if options.paraphrases:
        counts = _paraphrases(pairs, progress)
        progress.report("Writing")
        paths = write_paraphrases(counts, format, destination, protect=corpus.path)
        what = counted(len(counts), "paraphrase")
    else:
        if options.links:
            pairs = [_linked(pair) for pair in progress.track("Linking words", pairs)]
        progress.report("Writing")
        paths = write_pairs(
            pairs, format, destination, languages=options.languages, protect=corpus.path
        )
        what = counted(len(pairs), "pair")
    where = f" to {' and '.join(map(str, paths))}" if paths else ""
    return f"Wrote {what}{where}." + f" Left out: {reasons}." * bool(reasons)


def _linked(pair: Pair) -> Pair:
    from textalign.words.pairwise.links import link_words

    a, b = pair.a, pair.b
    columns = link_words(a.text, b.text, a.document.language, b.document.language).columns
    return replace(pair, links=tuple((c.a, c.b) for c in columns if c.a and c.b))


def _paraphrases(pairs: Sequence[Pair], progress: Progress) -> list[tuple[str, str, int]]:
    """The phrases that differ between two texts in one language, the commonest first."""
    from textalign.words.pairwise.links import differing_phrases, link_words

    counts: Counter[tuple[str, str]] = Counter()
    for pair in progress.track("Linking words", pairs):
        a, b = pair.a, pair.b
        if same_language(a.document, b.document):
            links = link_words(a.text, b.text, a.document.language, b.document.language)
            counts.update((x.of(a.text), y.of(b.text)) for x, y in differing_phrases(links))
    return [(a, b, count) for (a, b), count in counts.most_common()]
