"""The quick search of long texts answers as folding them whole does."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from textalign.text.normalise import finder
from textalign.text.sieve import Sieve

AWKWARD = "かがカｶﾞ\u3099㌔キロ學学机機𠮷吉\ufe00\U000e0100eEé\u0301ßsﬁf’'….가ㅏㄱ\u1161 "
words = st.text(AWKWARD, max_size=8)


@settings(max_examples=400)
@given(st.lists(words, min_size=1, max_size=4), st.sampled_from("あ山x"), words, st.data())
def test_it_agrees_with_the_plain_search(parts, filler, other, data):
    text = (filler * 203).join(parts)
    part = data.draw(st.sampled_from(parts))
    for query in (other, other[:1], other[:2], part, part[1:-1], part.upper()):
        assert Sieve(query).holds(text) == finder(query)(text)


@given(st.sampled_from([("學校", "学校"), ("ｶﾞｽ", "がす"), ("五㌔", "五キ"), ("𠮷田", "吉田")]))
@example(("it isn’t so", "ISN'T"))
def test_it_finds_other_spellings_anywhere(spellings):
    written, query = spellings
    sieve = Sieve(query)
    assert all(sieve.holds("あ" * before + written) for before in (0, 1, 5000))
    assert not sieve.holds("あ" * 5000)


def test_only_a_text_without_kana_is_searched_as_chinese():
    assert Sieve("机").holds("飛機" + "山" * 5000)
    assert not Sieve("机").holds("飛機" + "山" * 5000 + "だ")
