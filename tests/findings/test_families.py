"""Grouping passages into families, and counting them, from passages that are given."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textalign.model.matches import Match, Passage
from textalign.model.spans import Span
from textalign.text.dates import UNDATED, date_in
from textalign.words.families import group_families
from textalign.words.sharing import Counted, count_sharing, without_rejected


def passage(a, a_span, b, b_span, score=10.0, copy=False):
    shared = Passage(Span(*a_span), Span(*b_span), score)
    scores = {"score": score, "local": score, "global_score": None, "expected": 0.01}
    return Match(a_id=a, b_id=b, copy=copy, passages=(shared,), **scores)


def grouped(passages):
    return group_families(passages, passages)


def ids(families):
    return [[member.id for member in family.members] for family in families]


def test_a_borrowing_is_one_family_however_often_it_is_reprinted():
    whole, line = (0, 200), (40, 60)
    reprints = [passage(a, whole, b, whole, 90, True) for a, b in [(1, 2), (1, 3), (2, 3)]]
    borrowed = [passage(a, line, b, (0, 21)) for a in (1, 2, 3) for b in (4, 5)]
    borrowing, printings = grouped(reprints + borrowed)
    assert ids([borrowing, printings]) == [[1, 2, 3, 4, 5], [1, 2, 3]]
    assert (borrowing.works, borrowing.copy, printings.copy) == (3, False, True)
    assert borrowing.members[0].span == line


def test_reprints_join_two_borrowings_that_the_scan_did_not_connect():
    reprint = passage(1, (0, 200), 2, (100, 300), 90, True)
    borrowed = [passage(1, (40, 60), 3, (0, 20)), passage(2, (140, 160), 4, (0, 20))]
    assert ids(grouped([reprint, *borrowed])) == [[1, 2, 3, 4], [1, 2]]


@pytest.mark.parametrize(("end", "expected"), [(65, [[1, 2, 3], [1, 2]]), (95, [[1, 2, 3]])])
def test_a_reprint_joins_a_borrowing_only_of_nearly_all_of_it(end, expected):
    reprint = passage(1, (0, 100), 2, (0, 100), 90, True)
    borrowed = [passage(a, (0, end), 3, (0, end)) for a in (1, 2)]
    assert ids(grouped([reprint, *borrowed])) == expected


def test_a_chain_of_overlaps_does_not_melt_into_one_family():
    """Each text shares three quarters of its passage with the one before."""
    chain = [passage(n, (10, 50), n + 1, (0, 40)) for n in range(60)]
    assert max(len(family.members) for family in grouped(chain)) <= 5


def test_two_passages_of_one_pair_are_two_families():
    passages = [passage(1, (0, 20), 2, (0, 20)), passage(1, (50, 70), 2, (90, 110))]
    assert ids(grouped(passages)) == [[1, 2], [1, 2]]


spans = st.tuples(st.integers(0, 60), st.integers(1, 40)).map(lambda s: (s[0], s[0] + s[1]))


@given(
    st.lists(st.tuples(st.integers(0, 3), spans, st.integers(1, 3), spans), unique=True), st.data()
)
def test_every_passage_is_in_one_family_whatever_their_order(found, data):
    passages = [passage(a, x, a + step, y, copy=(a, step) == (0, 1)) for a, x, step, y in found]
    families = grouped(passages)
    links = [(family, link) for family in families for link in family.links]
    assert sorted(repr(link.match) for _, link in links) == sorted(map(repr, passages))
    for family, link in links:
        ends = family.members[link.a].id, family.members[link.b].id
        assert ends == (link.match.a_id, link.match.b_id)
    shuffled = grouped(data.draw(st.permutations(passages)))
    assert sorted(f.keys for f in shuffled) == sorted(f.keys for f in families)


def test_a_cell_counts_a_family_once_and_leaves_out_what_is_rejected():
    line = (0, 20)
    passages = [passage(1, line, 3, line), passage(2, line, 3, line), passage(3, line, 4, line)]
    texts = [
        Counted(1, "ＡＢ", 300),
        Counted(2, "ab", 100),
        Counted(3, "C", 100),
        Counted(4, "", 9),
    ]
    [family] = grouped(passages)
    table = count_sharing("artist", [family], texts)
    assert [(group.name, group.texts) for group in table.rows] == [("C", 1), ("ＡＢ", 2), ("", 1)]
    assert table.cell(0, 1) == table.cell(1, 0) == (1, 500.0, 2, {(1, 3), (2, 3)})
    rejected = {key for key in family.keys if key[1] == 4}
    assert count_sharing("artist", [family], texts, rejected=rejected).ranked() == [(0, 1)]
    assert family.struck(rejected) == {3}
    assert without_rejected(passages, rejected) == passages[:2]


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("1921", (1921, 0, 0)),
        ("1921-06-05", (1921, 6, 5)),
        ("「金の船」1921（大正10）年6月", (1921, 6, 0)),
        ("昭和元年", (1926, 0, 0)),
        ("第12345号", UNDATED),
    ],
)
def test_dates_are_read_as_they_are_written(text, date):
    assert date_in(text) == date
