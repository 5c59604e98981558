"""Aligning the sentences of two texts by any method."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from textalign.errors import TextAlignError
from textalign.model.documents import Document, Draft, Split
from textalign.model.rows import Bead
from textalign.model.runs import AlignmentRun
from textalign.model.spans import Span
from textalign.operations.browsing import distinct_labels
from textalign.progress import Progress
from textalign.sentences.dtw.limit import check_size
from textalign.sentences.options import BINDINGS, DISTANCES, METHODS, AlignOptions
from textalign.sentences.outline import outline_of
from textalign.similarity.models import DEFAULT_MODEL, model_revision
from textalign.store.alignments import Alignment, add_alignment
from textalign.store.corpus import Corpus
from textalign.store.documents import listings
from textalign.store.revisions import require_unchanged
from textalign.text.language import UNKNOWN, primary
from textalign.text.split import sentences_of
from textalign.wording import tr, translatable

UNRELATED = translatable("These two texts do not seem to correspond.")


class AlignmentResult(NamedTuple):
    alignment: Alignment
    method: str
    settings: dict[str, Any]
    corresponds: bool


def same_language(a: Draft, b: Draft) -> bool:
    """A text whose language is unknown is taken to be in the other's."""
    return len({primary(a.language), primary(b.language)} - {UNKNOWN}) < 2


def _method(a: Draft, b: Draft, options: AlignOptions) -> str:
    for option, value, names in (
        ("method", options.method, METHODS),
        ("distance", options.distance, (None, *DISTANCES)),
        ("bind", options.bind, (None, *BINDINGS)),
    ):
        if value not in names:
            listed = ", ".join(filter(None, names))
            message = tr("{value} is not one of {names}.", value=value, names=listed)
            raise TextAlignError(message, option=option)
    for_dtw = options.distance or options.vectors
    if for_dtw and options.method in ("lexical", "neural"):
        raise TextAlignError(
            tr("A distance and word vectors apply only to the method dtw-merge."),
            option="distance" if options.distance else "vectors",
        )
    if options.model and options.method == "lexical":
        raise TextAlignError(tr("The method lexical uses no model."), option="model")
    if for_dtw or options.method == "dtw-merge":
        if options.bind:
            raise TextAlignError(tr("The method dtw-merge uses no structure."), option="bind")
        return "dtw-merge"
    if options.method != "auto":
        return options.method
    return "lexical" if same_language(a, b) and not options.model else "neural"


def _in_range(text: Draft, split: Split | None, wanted: str, option: str) -> tuple[list[Span], int]:
    """The sentences to align, and how many come before them."""
    sentences = sentences_of(text, split)
    if not wanted.strip():
        return sentences, 0
    try:
        left, right = wanted.replace("：", ":").split(":")
        start, stop = int(left.strip() or 0), int(right.strip() or len(sentences))
    except ValueError:
        message = tr("{wanted} is not a range. Give sentence numbers as I:J.", wanted=wanted)
        raise TextAlignError(message, option=option) from None
    if not 0 <= start < min(stop, len(sentences)):
        message = tr(
            "The range {wanted} holds no sentence: {title} has 0:{count}.",
            wanted=wanted,
            title=text.title,
            count=len(sentences),
        )
        raise TextAlignError(message, option=option)
    return sentences[start:stop], start


def _dtw_merge(
    a: list[str], b: list[str], language: str, options: AlignOptions, progress: Progress
) -> tuple[list[Bead], dict[str, Any]]:
    check_size(len(a), len(b))
    from textalign.sentences.dtw.distances import make_distance
    from textalign.sentences.dtw.merge import dtw_merge

    name = options.distance or ("wordvec" if options.vectors else "jaccard")
    distance = make_distance(
        name, model=options.model, vectors=options.vectors, language=language, progress=progress
    )
    beads = dtw_merge(a, b, distance, progress)
    return beads, distance.settings


def align_texts(a: Draft, b: Draft, options: AlignOptions, progress: Progress) -> AlignmentResult:
    """Split and align two texts, without a corpus."""
    method = _method(a, b, options)
    progress.report(tr("Splitting sentences"))
    a_spans, a_first = _in_range(a, options.split, options.a_range, "a_range")
    b_spans, b_first = _in_range(b, options.split, options.b_range, "b_range")
    a_texts, b_texts = [s.of(a.text) for s in a_spans], [s.of(b.text) for s in b_spans]
    moves: Sequence[Bead] = ()
    if method == "dtw-merge":
        beads, settings = _dtw_merge(a_texts, b_texts, a.language, options, progress)
        corresponds = True
    else:
        from textalign.sentences.crf.aligner import align_sentences

        model = (options.model or DEFAULT_MODEL) if method == "neural" else None
        beads, corresponds, moves = align_sentences(
            a_texts,
            b_texts,
            model=model,
            languages=(a.language, b.language),
            outlines=(outline_of(a, a_spans), outline_of(b, b_spans)),
            binding=options.bind,
            progress=progress,
        )
        settings = {"model": model} | ({"bind": options.bind} if options.bind else {})
    # The distance wordvec records its model, if it has no file, as its vectors.
    if name := settings.get("model") or (not options.vectors and settings.get("vectors")):
        settings["model_revision"] = model_revision(name)
    settings |= {
        "split": [options.split or ("units" if text.units else text.split) for text in (a, b)],
        "a_range": [a_first, a_first + len(a_spans)],
        "b_range": [b_first, b_first + len(b_spans)],
    }
    alignment = Alignment(a_spans, b_spans, beads, (a_first, b_first), moves)
    return AlignmentResult(alignment, method, settings, corresponds)


def align_documents(
    corpus: Corpus,
    a: Document,
    b: Document,
    options: AlignOptions,
    progress: Progress,
    *,
    group: dict[str, Any] | None = None,
) -> list[AlignmentRun]:
    """Add a run, or one for each distance. Each is stored as soon as it is done.

    `group` holds further settings, which mark the run as one of several made together.
    """
    corpus.require_writable()
    runs = []
    for distance in DISTANCES if options.distance == "all" else [options.distance]:
        aligned = align_texts(a, b, replace(options, distance=distance), progress)
        run = AlignmentRun(
            name=_run_name(corpus, a, b),
            method=aligned.method,
            a_id=a.id,
            b_id=b.id,
            settings=aligned.settings | (group or {}),
            summary={"corresponds": aligned.corresponds},
        )
        progress.report(tr("Saving"))
        with corpus.writing():
            require_unchanged(corpus, (a, b))
            runs.append(add_alignment(corpus, run, aligned.alignment))
    return runs


def _run_name(corpus: Corpus, a: Document, b: Document) -> str:
    """Both labels. Of a second translation of one title, its translator is enough."""
    labels = distinct_labels(corpus, listings(corpus, [a.id, b.id]))
    first, second = (labels.get(document.id, document.label) for document in (a, b))
    by_credit = a.title == b.title and b.credit and second == b.label
    return f"{first} ↔ {b.credit if by_credit else second}"
