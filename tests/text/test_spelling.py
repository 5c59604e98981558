import pytest
from hypothesis import given
from hypothesis import strategies as st

import textalign
from textalign.text import marks
from textalign.text.fields import satisfies
from textalign.text.normalise import finder, fold
from textalign.text.tokens import tokenise
from word_fixtures import tokenised

SONG = "背広の学生が広い道を帰る\n木の実の落ちる学校の庭で\n遠い国から来た手紙を読んだ"


def words(text, language="und"):
    return [word for *_, word in tokenise(text, language)]


@pytest.mark.parametrize(
    ("other", "usual"),
    [
        ("木の實と背廣と學校", "木の実と背広と学校"),
        ("髙い嶋の舘へ囘る", "高い島の館へ回る"),
        ("葛\U000e0100の葉が茂る", "葛の葉が茂る"),
        ("こゝろにしみ／″＼とゐる", "こころにしみじみといる"),
        ("雨ガ降ル日ニハ傘ヲサス", "雨が降る日には傘をさす"),
        ("父は「スグニカエレ」と書いた", "父は「すぐにかえれ」と書いた"),
        ("ｱﾉﾔﾏｺｴﾃ", "あのやまこえて"),
        ("後來我們學習了什麼", "后来我们学习了什么"),
        ("Don’t", "Don't"),
    ],
)
def test_another_spelling_gives_the_same_words(other, usual):
    assert words(other) == words(usual)


@pytest.mark.parametrize("name", ["コーヒー", "ホームズ", "ジョバンニ", "東京タワー"])
def test_a_loanword_alone_on_a_line_is_the_word_that_it_is_in_a_sentence(name):
    assert words(name) == words(f"{name}を見た")[:-3]


def test_spans_point_into_the_original():
    text = "…葛\U000e0100がしみ／″＼と實る"
    found = [text[start:end] for start, end, _ in tokenise(text)]
    assert found == ["葛\U000e0100", "が", "しみ／″＼", "と", "實る"]


@given(st.text("かしカｶﾞ／″＼ゝー學\U000e0100…「 \n\0a\u3099", max_size=14))
def test_spans_are_never_empty_and_never_go_back(text):
    spans = [(start, end) for start, end, _ in tokenise(text, "ja")]
    assert spans == sorted(spans)
    assert all(0 <= start < end <= len(text) for start, end in spans)


@pytest.mark.parametrize(
    ("copy", "share"),
    [
        ("背廣の學生が廣い道を歸る\n木の實の落ちる學校の庭で\n遠い國から來た手紙を讀んだ", 0.99),
        (
            "セビロノガクセイガヒロイミチヲカエル\nコノミノオチルガッコウノニワデ\n"
            "トオイクニカラキタテガミヲヨンダ",
            0.6,
        ),
    ],
)
def test_a_copy_scores_nearly_as_the_original(copy, share):
    assert textalign.compare(SONG, copy).score >= share * textalign.compare(SONG, SONG).score


def test_the_papers_method_reads_a_text_as_written():
    assert [word.surface for *_, word in tokenise("學校", "ja", as_written=True)] == ["學校"]
    assert textalign.compare("學校だ", "学校だ", method="paper", model="none").score == 1


@pytest.mark.parametrize(
    ("query", "text", "found"),
    [
        ("学校", "村の學校へ", True),
        ("學校", "村の学校へ", True),
        ("さくら", "サクラが咲いた", True),
        ("言った", "と言つた", True),
        ("don't", "DON’T GO", True),
        ("后来", "他後來走了", True),
        ("頭髮", "她的头发", True),
        ("雲", "と云った", False),
        ("机", "機械が動く", False),
        ("笑", "花が咲く", False),
    ],
)
def test_search(query, text, found):
    assert finder(query)(text) is found


@pytest.mark.parametrize(
    ("stored", "typed"),
    [("宮澤 賢治", "宮沢賢治"), ("渡邉", "渡辺"), ("山﨑", "山崎"), ("葉聖陶", "叶圣陶")],
)
def test_a_filter_takes_any_spelling(stored, typed):
    assert satisfies({"artist": stored}, [("artist", typed)])
    assert not satisfies({"artist": stored}, [("artist", "北原")])


def test_folding_twice_changes_nothing():
    once = fold("".join(map(chr, range(0x3041, 0xA000))))
    assert fold(once) == once


def test_marks_tell_what_stands_before_each_word():
    japanese, english = tokenised(["雨、雪。\n「風」 月", 'He said. "Go on" now, 3.5']).tokens
    pause, stop, line = marks.PAUSE, marks.SENTENCE_END, marks.LINE_BREAK
    opens, closes = pause | marks.OPENING_QUOTE, pause | marks.CLOSING_QUOTE
    assert japanese.marks.tolist() == [0, pause, stop | line | opens, closes]
    assert english.marks.tolist() == [0, 0, stop | opens, 0, closes, pause, pause]
    assert english.breaks.tolist() == [0, 2, 7]
    assert english.only(english.words != english.words[2]).breaks.tolist() == [0, 2, 6]
