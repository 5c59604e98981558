"""The edits that turn one edition of a text into another, a sentence at a time."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product

from rapidfuzz.distance import Indel, Postfix, Prefix

from textalign.model.documents import Draft
from textalign.model.revisions import Edit
from textalign.model.spans import Span
from textalign.text.split import sentences_of

_LEAST_LIKENESS = 0.5
"""The share of their characters that two sentences must have in common to be one sentence."""
_LOOKAHEAD = 8
"""How many sentences of either edition are tried as a changed sentence's counterpart."""


def is_rewording(old: str, new: str) -> bool:
    """Whether `new` is `old` with changes, and not another sentence."""
    return bool(Indel.normalized_similarity(old, new, score_cutoff=_LEAST_LIKENESS))


def edits_between(old: Draft, new: Draft) -> list[Edit]:
    """A reworded sentence is one edit, and so is whatever changed between two that stay."""
    old_spans, new_spans = sentences_of(old), sentences_of(new)
    same = _counterparts([s.of(old.text) for s in old_spans], [s.of(new.text) for s in new_spans])
    ends = Span(len(old.text), len(old.text)), Span(len(new.text), len(new.text))
    edits = []
    old_done = new_done = 0
    for here, there in [*((old_spans[i], new_spans[j]) for i, j in same), ends]:
        between = old.text[old_done : here.start], new.text[new_done : there.start]
        edits.append(_without_shared_space(Edit(old_done, *between)))
        edits.append(Edit(here.start, here.of(old.text), there.of(new.text)))
        old_done, new_done = here.end, there.end
    return [edit for edit in edits if edit.old != edit.new]


def _without_shared_space(edit: Edit) -> Edit:
    start, old, new = edit
    if old == new:
        return edit
    shared = old[: Prefix.similarity(old, new)]
    lead = len(shared) - len(shared.lstrip())
    old, new = old[lead:], new[lead:]
    shared = old[len(old) - Postfix.similarity(old, new) :]
    tail = len(shared) - len(shared.rstrip())
    return Edit(start + lead, old[: len(old) - tail], new[: len(new) - tail])


def _counterparts(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The numbers of the sentences that are the same or reworded, in order."""
    for tag, i, i_end, j, j_end in SequenceMatcher(None, old, new).get_opcodes():
        if tag == "equal":
            yield from zip(range(i, i_end), range(j, j_end), strict=True)
        elif tag == "replace":
            yield from ((i + x, j + y) for x, y in _reworded(old[i:i_end], new[j:j_end]))


def _reworded(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Walk through two stretches, each time to the most alike pair among those just ahead."""
    i = j = 0
    while i < len(old) and j < len(new):
        ahead = product(range(i, len(old))[:_LOOKAHEAD], range(j, len(new))[:_LOOKAHEAD])
        alike = [(x, y) for x, y in ahead if is_rewording(old[x], new[y])]
        if not alike:
            # The longer remainder is the likelier to hold sentences that the other lacks.
            i, j = (i + 1, j) if len(old) - i > len(new) - j else (i, j + 1)
            continue
        first = min(alike, key=sum)
        rivals = [(x, y) for x, y in alike if x == first[0] or y == first[1]]
        i, j = max(rivals, key=lambda pair: Indel.normalized_similarity(old[pair[0]], new[pair[1]]))
        yield i, j
        i, j = i + 1, j + 1
