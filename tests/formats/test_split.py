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


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "‘It is late. |We must go.’ |She stood up."),
        ("en", "'It is late. |We must go.' |She stood up."),
        ("en", "'Twas cold. |The wind blew. |The boys' dog barked."),
        ("en", '"Is it far?" Anna asked. |"Stop!" I cried.'),
        ("en", "'Is it far?' Mr. Lee asked quietly. |'No.'"),
        ("en", "“Go!” |He asked me to leave."),
        ("en", "“Go!” |Anna said nothing."),
        ("en", "I don't know. |It's late. |We're off."),
        ("en", "See Fig. 3 and No. 5 in vol. II. |Then stop."),
        ("en", "J. R. Smith met Capt. Hook at St. Paul's. |He left."),
        ("en", "So did I. |Then we left."),
        ("en", "We chose plan B. |It failed."),
        ("en", "She lives in the U.S. |He does not."),
        ("en", "The U.S. Army came. |It left."),
        ("en", "Oh! how cold it was. |We left."),
        ("en", "“Well?” the man said. |“Nothing.”"),
        ("en", "Prof. Lee and Rev. Hall met Messrs. Smith and Mme. Blanc. |They ate."),
        ("en", "I said no. |She left."),
        ("en", "M. Dupin and Mlle. Blanc came. |We sat."),
        ("en", "It cost approx. 5 dollars, e.g. Monday. |Fine."),
        ("en", "1. Open the door. |2. Go in."),
        ("en", "He waited... |Nobody came."),
        ("en", "He (Lt. Col. Brown) left. |We stayed."),
        ("en", "It was King Henry V. |He won."),
        ("en", "“What!” Holmes exclaimed, rising. |He ran."),
        ("en", "He said, ‘Go.’ |‘No,’ said I."),
        ("fr", "Il pleuvait. |M. Morel ferma la porte."),
        ("fr", "MM. Morel et J.-P. Roux sont là. |Mme. Roux aussi."),
        ("fr", "« Est-ce loin ? » demanda Anna. |« Non. »"),
        ("fr", "L'eau monte. |C'est l'été. |Il part."),
        ("fr", "Voir p. 12 et chap. 3, cf. Hugo. |Fin."),
        ("fr", "Il vit en 50 av. J.-C. à Rome. |Il meurt."),
        ("fr", "— Est-ce loin ? demanda Anna. |— Non."),
        ("fr", "Il y en a. |Le Dr. Roux et Me. Blanc partent."),
        ("de", "Am 3. Mai kam er. |Er blieb."),
        ("de", "Im 19. Jahrhundert war es kalt. |Der 2. Band fehlt."),
        ("de", "Er kam 1956. |Dann ging er."),
        ("de", "„Ist es weit?“, fragte Anna. |„Nein.“"),
        ("de", "»Ist es weit?« fragte Anna. |»Nein.«"),
        ("de", "Das ist z. B. Herr Dr. Meier, d. h. Prof. Meier. |Er geht."),
        ("de", "Friedrich II. von Preußen kam. |Er ging."),
        ("de", "Er zählte bis 3. |Dann ging er."),
        ("de", "‚Es ist spät. |Wir gehen.‘ |Sie stand auf."),
        ("de", "Sie wurde zum 3. Mal gewählt, vgl. Abb. 4. |Gut."),
        ("de", "Er feierte seinen 80. Geburtstag. |Gut."),
        ("de", "Es waren ca. 30 Leute bzw. Gäste in St. Moritz. |Gut."),
        ("es", "El Sr. García y la Dra. Ruiz llegaron. |¿Está lejos? |No."),
        ("es", "—¿Está lejos? —preguntó Ana. |—No."),
        ("es", "Llovía. |D. Pedro y Dña. Ana salieron."),
        ("ru", "— Далеко? — спросила Анна. |— Нет."),
        ("ru", "А. С. Пушкин жил в г. Москве. |Он писал."),
        ("nl", "Dhr. Jansen en mevr. Smit kwamen. |Het regent."),
        ("ko", '비가 온다. |"집에 가니?" 하고 물었다.'),
        ("und", "Il pleuvait. |M. Morel ferma la porte."),
        ("und", "Am 3. Mai kam er. |Er blieb."),
        ("und", "Mr. Lee left. |He ran."),
        ("ja", '"もう帰るの？"と妹が聞いた。'),
        ("ja", '"寒い。|帰ろう。"|兄は立った。|"うん。"'),
        ("ja", "'寒い。|帰ろう。'と言った。"),
        ("ja", "＂もう帰るの？＂と妹が聞いた。"),
        ("ja", "‘もう帰るの？’と妹が聞いた。"),
        ("ja", "〝もう帰るの？〞と聞いた。"),
        ("ja", "It'sと書いた。|Don'tだ。"),
        ("ja", '帰ろうと思う。"'),
        ("ja", '帰ろうと思う。"と言った。'),
    ],
)
def test_quotes_speech_tags_abbreviations_and_ordinals(language, marked):
    assert cut(marked, "sentence", language) == pieces(marked)


def test_the_paper_knows_no_straight_quotes():
    marked = '"帰るの？|"と聞いた。'
    assert cut(marked, "paper") == pieces(marked)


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
