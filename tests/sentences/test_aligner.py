import pytest
from hypothesis import given
from hypothesis import strategies as st

from textalign.progress import Progress
from textalign.rows import Bead
from textalign.sentences.aligner import align_sentences

texts = st.lists(st.text("ab あ猫。「」?\0", max_size=12), max_size=14)


def align(a, b, **options):
    return align_sentences(a, b, progress=Progress(), **options)


def rows(alignment):
    return [(list(bead.a), list(bead.b)) for bead in alignment.beads]


def check_partition(beads, n, m):
    i = j = 0
    for bead in beads:
        assert (bead.a.start, bead.b.start) == (i, j)
        assert 0 <= bead.confidence <= 1
        i, j = bead.a.stop, bead.b.stop
    assert (i, j) == (n, m)


@given(texts, texts)
def test_every_sentence_is_in_one_row_in_order(a, b):
    beads = align(a, b).beads
    check_partition(beads, len(a), len(b))
    for bead in beads:
        if bead.a and bead.b:
            assert 0 <= bead.similarity <= 1
        else:
            assert (len(bead.a) + len(bead.b), bead.similarity) == (1, None)


@given(texts.filter(bool), texts.filter(bool), st.data())
def test_a_pin_joins_any_two_sentences(a, b, data):
    i, j = (data.draw(st.integers(0, len(text) - 1)) for text in (a, b))
    beads = align(a, b, pin=(i, j)).beads
    check_partition(beads, len(a), len(b))
    assert any(i in bead.a and j in bead.b for bead in beads)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.booleans()), max_size=8))
def test_fixed_rows_of_any_shape_stay(plan):
    fixed, i, j = [], 0, 0
    for m, n, is_fixed in plan:
        if is_fixed and m + n:
            fixed.append(Bead(range(i, i + m), range(j, j + n), None, 0.5))
        i, j = i + m, j + n
    beads = align(
        [f"Line {k}." for k in range(i)], [f"Line {k}." for k in range(j)], fixed=fixed
    ).beads
    check_partition(beads, i, j)
    assert all(bead in beads for bead in fixed)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (["猫が庭で寝ている。"], ["庭で猫が眠っています。"], [([0], [0])]),
        (
            ["朝から雨が降っていた。", "傘を持たずに家を出た。", "駅に着くと、友人が待っていた。"],
            ["朝から雨だったが、傘なしで家を出た。", "駅に着いた。", "友人が待っていた。"],
            [([0, 1], [0]), ([2], [1, 2])],
        ),
    ],
)
def test_very_short_texts(a, b, expected):
    alignment = align(a, b)
    assert rows(alignment) == expected
    assert alignment.corresponds
