from itertools import accumulate
from random import Random

import pytest

from made_up_books import align, book, moves, pairs, reworded
from textalign.errors import TextAlignError
from textalign.model.documents import Draft, Unit
from textalign.model.spans import Span
from textalign.model.structure import Cue, Heading, Structure
from textalign.sentences.outline import Placement, outline_of
from textalign.text.split import sentences_of

A = book(60, 1)
STRANGERS = {"languages": ("la", "el")}


def opaque(count, letter):
    """Sentences of one length, that say nothing of which is which."""
    return [f"{letter * 30}."] * count


def one_to_one(kept):
    return [([i], [j]) for j, i in enumerate(kept)]


def test_an_outline_follows_the_structure_and_the_units():
    text = "One\nIt rained. We left.\nNight fell."
    structure = Structure(
        paragraphs=(Span(0, 3), Span(4, 35)),
        headings=(Heading(Span(0, 3), 2),),
        cues=(
            Cue(Span(4, 23), 1000, 2900),
            Cue(Span(24, 29), 5000, 6000),
            Cue(Span(30, 35), 6000, 7000),
        ),
    )
    draft = Draft(title="", text=text, structure=structure, units=(Unit(Span(4, 23), {"v": "7"}),))
    assert outline_of(draft, sentences_of(draft, "sentence")) == [
        Placement(True, 2),
        Placement(True, 0, (1.0, 2.0), {"v": "7"}),
        Placement(False, 0, (2.1, 2.9), {"v": "7"}),
        Placement(False, 0, (5.0, 7.0)),
    ]


@pytest.mark.parametrize(("split", "opens"), [("line", [1, 0, 1]), ("sentence", [1, 1, 1])])
def test_paragraphs_of_a_text_with_no_structure(split, opens):
    draft = Draft(title="", text="It rained.\nWe left.\n \nNight fell.", split=split)
    assert [place.opens_paragraph for place in outline_of(draft, sentences_of(draft))] == opens


@pytest.mark.parametrize("opening", [10, 11])
def test_paragraph_breaks_show_where_the_texts_fall_out_of_step(opening):
    in_a = [Placement(k in (0, 5, opening, 16)) for k in range(21)]
    in_b = [Placement(k % 5 == 0) for k in range(20)]
    found = pairs(align(opaque(21, "a"), opaque(20, "β"), outlines=(in_a, in_b), **STRANGERS))
    assert (opening, 10) in [(a[0], b[0]) for a, b in found]


def verses(numbers, book_name="Gen"):
    return [Placement(labels={"book": book_name, "verse": str(n)}) for n in numbers]


def test_labels_pair_what_the_words_cannot_even_if_one_column_differs():
    kept = [k for k in range(60) if k % 7 != 3]
    outlines = verses(range(60)), verses(kept, "創世記")
    found = align(opaque(60, "a"), opaque(len(kept), "β"), outlines=outlines, **STRANGERS)
    assert pairs(found) == one_to_one(kept)


def test_labels_that_only_count_rows_are_ignored_unless_they_are_binding():
    outlines = verses(range(60)), verses(range(55))
    b = reworded(A[5:])
    assert pairs(align(A, b, outlines=outlines)) == one_to_one(range(5, 60))
    assert pairs(align(A, b, outlines=outlines, binding="labels")) == one_to_one(range(55))


def test_binding_labels_follow_a_verse_that_has_moved():
    order = [*range(10), *range(11, 60), 10]
    outlines = verses(range(60)), verses(order)
    found = align(
        opaque(60, "a"), opaque(60, "β"), outlines=outlines, binding="labels", **STRANGERS
    )
    assert (len(pairs(found)), moves(found)) == (59, [([10], [59])])


@pytest.mark.parametrize(("rate", "delay"), [(1, 0), (1, 12.5), (25 / 24, -3)])
def test_subtitle_times_pair_what_the_words_cannot(rate, delay):
    random = Random(0)
    starts = list(accumulate(random.uniform(3, 9) for _ in range(80)))
    kept = [k for k in range(80) if k % 7 != 3]
    in_a = [Placement(shown=(start, start + 2)) for start in starts]
    in_b = [
        Placement(shown=(starts[k] * rate + delay, (starts[k] + 2) * rate + delay)) for k in kept
    ]
    found = align(opaque(80, "a"), opaque(len(kept), "β"), outlines=(in_a, in_b), **STRANGERS)
    assert pairs(found) == one_to_one(kept)


def test_times_that_have_nothing_to_do_with_each_other_do_no_harm():
    random = Random(0)
    outlines = [
        [Placement(shown=(t, t + 2)) for t in accumulate(random.uniform(3, 9) for _ in A)]
        for _ in "ab"
    ]
    assert pairs(align(A, reworded(A), outlines=outlines)) == one_to_one(range(60))


def headed(count, *starts):
    return [Placement(k in starts, int(k in starts)) for k in range(count)]


def test_headings_are_paired_with_headings():
    for first in (9, 10):
        outlines = headed(30, 0, 9, 22), headed(31, 0, first, 23)
        found = pairs(align(opaque(30, "a"), opaque(31, "β"), outlines=outlines, **STRANGERS))
        assert ([9], [first]) in found and ([22], [23]) in found


@pytest.mark.parametrize("binding", ["paragraphs", "chapters"])
def test_binding_divisions_overrule_the_words(binding):
    found = pairs(
        align(A, reworded(A), outlines=(headed(60, 0, 30), headed(60, 0, 33)), binding=binding)
    )
    assert found and all((max(a) < 30) == (min(a) < 30) == (max(b) < 33) for a, b in found)


def test_paragraphs_of_unequal_number_still_keep_rows_within_them():
    b = [*A[:20], A[20][:-1] + ", " + A[21], *A[22:]]
    outlines = [Placement(k in (0, 21)) for k in range(60)], [Placement(k == 0) for k in range(59)]
    assert ([20, 21], [20]) in pairs(align(A, b, outlines=outlines))
    assert not any(
        {20, 21} <= {*a} for a, _ in pairs(align(A, b, outlines=outlines, binding="paragraphs"))
    )


@pytest.mark.parametrize(
    ("binding", "cause"), [("chapters", "A has 2 .* B has 3"), ("labels", "no labels")]
)
def test_a_binding_that_the_texts_cannot_meet_is_refused(binding, cause):
    with pytest.raises(TextAlignError, match=cause) as refusal:
        align(A, A, outlines=(headed(60, 0, 30), headed(60, 0, 20, 40)), binding=binding)
    assert refusal.value.option == "bind"
