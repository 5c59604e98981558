import pytest
from hypothesis import given
from hypothesis import strategies as st

from textalign.model.documents import Draft, Unit
from textalign.model.spans import Span
from textalign.text.language import detect_language
from textalign.text.split import sentences_of, split_sentences


def cut(marked, mode, language="und"):
    text = marked.replace("|", "")
    return [span.of(text) for span in split_sentences(text, mode, language)]


def pieces(marked):
    return [piece.strip() for piece in marked.split("|")]


@pytest.mark.parametrize("mode", ["sentence", "paper"])
@pytest.mark.parametrize(
    "marked",
    [
        "雨だ。|傘がない！|本当？",
        "「はい」|「いいえ」",
        "「あれ（去年の。）だ。」|次へ。",
        "えっ！？|まさか……。",
        "値は３．５である．|次に進む．",
        "Mr. Lee left at 5 p.m. on Monday. |He ran.",
        "“Where to?” he asked. |Nobody knew.",
        "雨だ。|（傘がない。）|次へ。",
        "「寒い。」|ところが暑い。",
        "「閉じない\n|次の段落だ。|その次だ。」|終わり。",
        "　一行目\r\n|二行目",
    ],
)
def test_both_modes(marked, mode):
    assert cut(marked, mode) == pieces(marked)


@pytest.mark.parametrize(
    ("sentence", "paper"),
    [
        ("「寒い。|帰ろう。」と兄が言った。", "「寒い。帰ろう。」|と兄が言った。"),
        ("兄は「寒い」と言った。", "兄は|「寒い」|と言った。"),
        ("“It is cold. |We go.” |He left.", "“It is cold. We go.” |He left."),
        ("« Oui. |Non. » |Il part.", "« Oui. Non. » |Il part."),
    ],
)
def test_only_the_paper_keeps_a_quotation_whole(sentence, paper):
    assert cut(sentence, "sentence") == pieces(sentence)
    assert cut(paper, "paper") == pieces(paper)


def test_chinese_is_split_as_japanese():
    marked = "他说：“走吧。|天黑了。”|她笑了。"
    assert cut(marked, "sentence", "zh-Hans") == pieces(marked)


def test_a_line_ends_only_where_a_beads_file_counts_one():
    marked = "雨だ。傘だ。\n\n|a\x0bb\u2028c"
    assert cut(marked, "line") == pieces(marked)


def test_a_long_paragraph_loses_no_boundary():
    marked = "|".join(f"Dr. Lee saw {n} birds. " for n in range(1500))
    assert cut(marked, "sentence", "en") == pieces(marked)


@pytest.mark.parametrize("unit", ["あ", "word "])
def test_two_million_characters_with_no_punctuation(unit):
    text = (unit * (2_000_000 // len(unit))).strip()
    assert split_sentences(text, "sentence") == [Span(0, len(text))]


def test_units_are_the_sentences_unless_a_mode_is_asked_for():
    draft = Draft(title="", text="雨だ。傘だ。", units=(Unit(Span(0, 6), {}),))
    assert sentences_of(draft) == [Span(0, 6)]
    assert sentences_of(draft, "sentence") == [Span(0, 3), Span(3, 6)]


@given(
    st.text(st.sampled_from("あ漢と。！？．.…「」（）『』“”\"'«» 　\nAb3𠮷") | st.characters()),
    st.sampled_from(["sentence", "paper", "line"]),
    st.sampled_from(["ja", "en", "de", "fr", "und", "xx", ""]),
)
def test_sentences_give_back_every_character_but_white_space(text, mode, language):
    sentences = [span.of(text) for span in split_sentences(text, mode, language)]
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("雨の歌", "ja"),
        ("夕焼小焼", "ja"),
        ("ｱﾒｱﾒﾌﾚﾌﾚ", "ja"),
        ("Baby baby tonight きみと踊ろう all night long", "ja"),
        ("他说：“我们走吧，天黑了。”", "zh"),
        ("The rain had stopped, and the children went out to play in the street.", "en"),
        ("Der Regen hatte aufgehört, und die Kinder spielten auf der Straße.", "de"),
        ("1 2 3", "und"),
    ],
)
def test_language(text, tag):
    assert detect_language(text) == tag
