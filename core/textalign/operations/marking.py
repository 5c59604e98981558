"""The words of an exported pair that correspond, are shared, or differ."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from textalign.formats.bitext.pairs import Pair, Side
from textalign.model.spans import Span
from textalign.operations.aligning import same_language
from textalign.operations.linking import word_links
from textalign.progress import Progress
from textalign.text.tokens import Vocabulary
from textalign.wording import tr

_MOST_CELLS = 400_000_000
"""The longest common subsequence takes a bit of memory for each pair of words."""


def with_marks(pairs: Sequence[Pair], progress: Progress) -> list[Pair]:
    """Mark the shared words of a scan's matches, and the differing words of rows in one language.

    A match shares a word in any inflection. Rows differ even by an inflection.
    """
    from rapidfuzz.distance import Indel, Levenshtein

    vocabulary = Vocabulary()
    read = {
        index: [vocabulary.add(side.text, side.document.language) for side in (pair.a, pair.b)]
        for index, pair in enumerate(progress.track(tr("Marking words"), pairs))
        if pair.a.span and pair.b.span and same_language(pair.a.document, pair.b.document)
    }
    words = vocabulary.words
    # One spelling has one lemma here, although the tokeniser's choice depends on the context.
    lemma_of = {word.surface: word.lemma for word in reversed(words)}
    lemmas, surfaces = [lemma_of[w.surface] for w in words], [w.surface.casefold() for w in words]
    marked = list(pairs)
    for index, sides in read.items():
        progress.check()
        pair = pairs[index]
        forms = surfaces if pair.shape else lemmas
        a, b = ([forms[number] for number in numbers.tolist()] for numbers, _ in sides)
        method = Indel if len(a) * len(b) <= _MOST_CELLS else Levenshtein
        shared = [[False] * len(a), [False] * len(b)]
        for block in method.opcodes(a, b).as_matching_blocks():
            shared[0][block.a : block.a + block.size] = [True] * block.size
            shared[1][block.b : block.b + block.size] = [True] * block.size
        a_side, b_side = (
            _marked(side, spans.tolist(), [is_shared != bool(pair.shape) for is_shared in flags])
            for side, (_, spans), flags in zip((pair.a, pair.b), sides, shared, strict=True)
        )
        marked[index] = replace(pair, a=a_side, b=b_side)
    return marked


def _marked(side: Side, spans: Sequence[Sequence[int]], chosen: Iterable[bool]) -> Side:
    """The side with a mark over each run of chosen words."""
    marks = []
    for is_chosen, run in groupby(zip(chosen, spans, strict=True), lambda word: word[0]):
        if is_chosen:
            found = [span for _, span in run]
            marks.append(Span(found[0][0], found[-1][1]))
    return replace(side, marks=tuple(marks))


def with_links(pairs: Sequence[Pair], progress: Progress) -> list[Pair]:
    linked = []
    for pair in progress.track(tr("Linking words"), pairs):
        a, b = pair.a, pair.b
        columns = word_links(a.text, b.text, a.document.language, b.document.language).columns
        if not same_language(a.document, b.document):
            # Across languages, words do not correspond just because they stand at the same place.
            columns = [column for column in columns if (column.similarity or 0) > 0]
        linked.append(replace(pair, links=tuple((c.a, c.b) for c in columns if c.a and c.b)))
    return linked


def paraphrases_in(pairs: Sequence[Pair], progress: Progress) -> list[tuple[str, str, int]]:
    """The phrases that differ between two texts in one language, the commonest first."""
    from textalign.words.pairwise.links import differing_phrases, link_words

    counts: Counter[tuple[str, str]] = Counter()
    for pair in progress.track(tr("Linking words"), pairs):
        a, b = pair.a, pair.b
        if same_language(a.document, b.document):
            links = link_words(a.text, b.text, a.document.language, b.document.language)
            counts.update((x.of(a.text), y.of(b.text)) for x, y in differing_phrases(links))
    return [(a, b, count) for (a, b), count in counts.most_common()]
