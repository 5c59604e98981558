import pytest

from textalign.operations.linking import word_links

JAPANESE = "ホームズは古い風車小屋の前で、子供たちに林檎を二つ与えなかった。"
ENGLISH = "In front of the old windmill, Holmes did not give the children two apples quickly."


def linked(a, b, *languages):
    columns = word_links(a, b, *languages).columns
    return [(c.a and c.a.of(a), c.b and c.b.of(b)) for c in columns]


def test_links_cross_and_reach_names_compounds_and_inflections():
    found = linked(JAPANESE, ENGLISH, "ja", "en-GB")
    assert [(a, b) for a, b in found if a and b] == [
        ("ホームズ", "Holmes"),
        ("古い", "old"),
        ("風車小屋", "windmill"),
        ("前", "front"),
        ("子供たち", "children"),
        ("林檎", "apples"),
        ("二つ", "two"),
        ("与え", "give"),
        ("なかっ", "not"),
    ]
    assert (None, "quickly") in found
    assert (None, "the") not in found


def test_either_language_may_come_first():
    back = linked(ENGLISH, JAPANESE, "en", "ja")
    assert {(b, a) for a, b in back} == set(linked(JAPANESE, ENGLISH, "ja", "en"))
    assert back[1:3] == [("front", "前"), ("old", "古い")]


def test_a_word_is_linked_once_and_to_the_nearer_copy():
    links = word_links("猫が来た。犬が猫を見た。", "A cat came. The dog saw the cat.", "ja", "en")
    cats = [(c.a.start, c.b.start) for c in links.columns if c.a and c.a.start in (0, 7)]
    assert cats == [(0, 2), (7, 28)]


@pytest.mark.parametrize(("a", "b"), [("", ""), ("。", "Rain"), ("雨\0\ud800", "")])
def test_nothing_to_link(a, b):
    assert not [pair for pair in linked(a, b, "ja", "en") if all(pair)]


def test_within_one_language():
    assert ("cat", "cat") in linked("The cat sleeps.", "A cat is asleep.", "en", "en")
