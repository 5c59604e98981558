from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from textalign.model.spans import Span
from textalign_tui.widgets.wrap import wrap


def lines(text, width):
    return [span.of(text) for span in wrap(text, Span(0, len(text)), width)]


def test_japanese_rules():
    assert lines("雨が降った。傘", 10) == ["雨が降っ", "た。傘"]
    assert lines("彼は言う「雨だ」", 10) == ["彼は言う", "「雨だ」"]
    assert lines("あのちょっと", 6) == ["あの", "ちょっ", "と"]


def test_words_stay_whole_unless_longer_than_a_line():
    assert lines("the bell mender", 9) == ["the bell ", "mender"]
    assert lines("abcdefgh\n\nx", 5) == ["abcde", "fgh", "", "x"]


@given(st.text("あ雨。、「」ー ab\n𠮷ｱ"), st.integers(2, 12))
def test_every_line_fits_and_only_white_space_is_dropped(text, width):
    wrapped = lines(text, width)
    assert all(cell_len(line) <= width for line in wrapped)
    assert "".join("".join(wrapped).split()) == "".join(text.split())
