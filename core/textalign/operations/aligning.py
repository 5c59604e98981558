"""Aligning the sentences of two texts by any method."""

from dataclasses import replace
from typing import Any, NamedTuple

from textalign.errors import TextAlignError
from textalign.model.documents import Document, Draft, Split
from textalign.model.rows import Bead
from textalign.model.runs import AlignmentRun
from textalign.model.spans import Span
from textalign.progress import Progress
from textalign.sentences.dtw.limit import check_size
from textalign.sentences.options import DISTANCES, METHODS, AlignOptions
from textalign.similarity.models import DEFAULT_MODEL
from textalign.store.alignments import Alignment, add_alignment
from textalign.store.corpus import Corpus
from textalign.text.language import UNKNOWN, primary
from textalign.text.split import sentences_of

UNRELATED = "These two texts do not seem to correspond."


class Aligned(NamedTuple):
    alignment: Alignment
    method: str
    settings: dict[str, Any]
    corresponds: bool


def same_language(a: Draft, b: Draft) -> bool:
    """A text whose language is unknown is taken to be in the other's."""
    return len({primary(a.language), primary(b.language)} - {UNKNOWN}) < 2


def _method(a: Draft, b: Draft, options: AlignOptions) -> str:
    if options.method not in METHODS:
        raise TextAlignError(f"No method is named {options.method}. Use {', '.join(METHODS)}.")
    if options.distance not in (None, *DISTANCES):
        raise TextAlignError(
            f"No distance is named {options.distance}. Use {', '.join(DISTANCES)}."
        )
    for_dtw = options.distance or options.vectors
    if for_dtw and options.method in ("lexical", "neural"):
        raise TextAlignError("--distance and --vectors apply only to --method dtw-merge.")
    if options.model and options.method == "lexical":
        raise TextAlignError("--model does not apply to --method lexical, which uses none.")
    if options.method != "auto":
        return options.method
    if for_dtw:
        return "dtw-merge"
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
        raise TextAlignError(f"{option} {wanted}: give sentence numbers as I:J.") from None
    if not 0 <= start < min(stop, len(sentences)):
        raise TextAlignError(
            f"{option} {wanted} holds no sentence: {text.title} has 0:{len(sentences)}."
        )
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


def align_texts(a: Draft, b: Draft, options: AlignOptions, progress: Progress) -> Aligned:
    """Split and align two texts, without a corpus."""
    method = _method(a, b, options)
    progress.report("Splitting sentences")
    a_spans, a_first = _in_range(a, options.split, options.a_range, "--a-range")
    b_spans, b_first = _in_range(b, options.split, options.b_range, "--b-range")
    a_texts, b_texts = [s.of(a.text) for s in a_spans], [s.of(b.text) for s in b_spans]
    corresponds = True
    if method == "dtw-merge":
        beads, settings = _dtw_merge(a_texts, b_texts, a.language, options, progress)
    else:
        from textalign.sentences.crf.aligner import align_sentences

        model = (options.model or DEFAULT_MODEL) if method == "neural" else None
        result = align_sentences(
            a_texts, b_texts, model=model, languages=(a.language, b.language), progress=progress
        )
        beads, settings, corresponds = result.beads, {"model": model}, result.corresponds
    settings |= {
        "split": [options.split or ("units" if text.units else text.split) for text in (a, b)],
        "a_range": [a_first, a_first + len(a_spans)],
        "b_range": [b_first, b_first + len(b_spans)],
    }
    alignment = Alignment(a_spans, b_spans, beads, (a_first, b_first))
    return Aligned(alignment, method, settings, corresponds)


def align_documents(
    corpus: Corpus, a: Document, b: Document, options: AlignOptions, progress: Progress
) -> list[AlignmentRun]:
    """Add a run, or one for each distance. Each is stored as soon as it is done."""
    corpus.require_writable()
    runs = []
    for distance in DISTANCES if options.distance == "all" else [options.distance]:
        aligned = align_texts(a, b, replace(options, distance=distance), progress)
        run = AlignmentRun(
            name=f"{a.label} ↔ {b.credit if a.title == b.title and b.credit else b.label}",
            method=aligned.method,
            a_id=a.id,
            b_id=b.id,
            settings=aligned.settings,
            summary={"corresponds": aligned.corresponds},
        )
        progress.report("Saving")
        runs.append(add_alignment(corpus, run, aligned.alignment))
    return runs
