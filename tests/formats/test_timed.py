"""Lyrics and subtitles."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats.sample_files import ASS, SRT, VTT, accounted_for, read, ruby_of, text_of
from textalign.errors import TextAlignError
from textalign.formats import omissions
from textalign.text.split import sentences_of


def subtitles(ending, cues, pause=0):
    """A file in which each cue lasts a second."""
    blocks = []
    for number, cue in enumerate(cues):
        start, end = (f"0:00:{number * (1 + pause) + k:02}" for k in (0, 1))
        if ending == "ass":
            blocks.append(f"Dialogue: 0,{start}.00,{end}.00,A,,0,0,0,," + cue.replace("\n", r"\N"))
        else:
            times = f"0{start}.000 --> 0{end}.000".replace(".", "," if ending == "srt" else ".")
            blocks.append(f"{number + 1}\n{times}\n{cue}\n")
    head = {"srt": "", "vtt": "WEBVTT\n\n", "ass": "[Events]\n"}[ending]
    return f"x.{ending}", (head + "\n".join(blocks)).encode("utf-8-sig")


def times_of(draft):
    return [(cue.span.of(draft.text), cue.start, cue.end) for cue in draft.structure.cues]


@pytest.mark.parametrize("ending", ["srt", "vtt", "ass"])
@pytest.mark.parametrize(
    ("cues", "sentences"),
    [
        (
            "It was more\nthan we had.|If it rains,|we stay.",
            "It was more than we had./If it rains, we stay.",
        ),
        ("We sail to 函館\nat dawn.", "We sail to 函館 at dawn."),
        ("How many?|12|That is all.", "How many?/12/That is all."),
        (
            "I saw Mr.\nLee at the quay.|He said that|I was late.",
            "I saw Mr. Lee at the quay./He said that I was late.",
        ),
        (
            "- Who is it\n- The ferryman.|[door opens]|come in.",
            "- Who is it/- The ferryman./[door opens]/come in.",
        ),
        (
            "I thought...|...you had gone.|Well...|Sit down.",
            "I thought... you had gone./Well.../Sit down.",
        ),
        ("the rain came down|we stayed at home", "the rain came down/we stayed at home"),
        (
            "きのう買った\n傘がない|雨がふったら|家にいよう",
            "きのう買った傘がない/雨がふったら家にいよう",
        ),
        (
            "船が来たよ\n早く乗ろう|こんにちは|いい天気ですね",
            "船が来たよ/早く乗ろう/こんにちは/いい天気ですね",
        ),
        (
            "もう行くぞ　傘を持て|待って|私は|港へ行きます",
            "もう行くぞ/傘を持て/待って/私は港へ行きます",
        ),
        ("雨がやんだ|船が出た|すぐ帰る|と言っていた", "雨がやんだ/船が出た/すぐ帰ると言っていた"),
        ("きのう買った➡|傘がない", "きのう買った傘がない"),
        ("きのう買った|傘がない。|（妹）どこなの？", "きのう買った傘がない。/（妹）どこなの？"),
    ],
)
def test_sentences_across_lines_and_cues(ending, cues, sentences):
    [draft] = read(*subtitles(ending, cues.split("|"))).drafts
    assert [span.of(draft.text) for span in sentences_of(draft)] == sentences.split("/")


def test_each_cue_keeps_its_times_and_a_long_pause_ends_a_sentence():
    cues = ["If it\nrains,", "we stay."]
    [draft] = read(*subtitles("srt", cues)).drafts
    assert times_of(draft) == [("If it rains,", 0, 1000), ("we stay.", 1000, 2000)]
    assert text_of(*subtitles("srt", cues, pause=20)) == "If it rains,\nwe stay."


def test_splitting_by_line_keeps_the_display_lines():
    assert text_of(*subtitles("srt", ["If it\nrains,", "we stay."]), split="line").count("\n") == 2


@pytest.mark.parametrize(("name", "data"), [("a.srt", SRT), ("a.vtt", VTT)])
def test_markup_goes(name, data):
    assert text_of(name, data, split="line") == "雨がふる\n1999\na < b"


def test_ruby_and_names_in_webvtt():
    contents = read("a.vtt", VTT)
    assert ruby_of(contents.drafts[0]) == [("雨", "あめ")]
    assert contents.left_out == {omissions.CUE_NAMES: 15, omissions.COMMENTS: 7}


@pytest.mark.parametrize("ending", ["srt", "vtt"])
def test_words_in_angle_brackets_are_no_markup(ending):
    cues = [r"<I said so>\N<i>R&D</i>\hday", "<b is next> <3", "<u and me>"]
    assert text_of(*subtitles(ending, cues)) == "<I said so>\nR&D day\n<b is next> <3\n<u and me>"


@pytest.mark.parametrize(
    ("cues", "text"),
    [
        (["no", "no", "no\nno", "no", "no\nsnow"], "no\nno\nsnow"),
        (["rain\nall day", "all day\nall night"], "rain all day\nall night"),
        (["it", "it rained", "it rained hard"], "it rained hard"),
        (["No!", "No!", "No!"], "No!\nNo!\nNo!"),
    ],
)
def test_rolling_captions_give_each_line_once(cues, text):
    assert text_of(*subtitles("vtt", cues)) == text


def test_subtitles_in_two_languages_are_two_texts():
    drafts = read(*subtitles("srt", ["雨だ。\nIt is\nraining.", "帰ろう。\nLet us go."])).drafts
    assert [draft.text for draft in drafts] == ["雨だ。\n帰ろう。", "It is raining.\nLet us go."]


def test_a_cue_that_cannot_be_read_is_not_dropped():
    with pytest.raises(TextAlignError, match="the times 3 --> 4"):
        read("a.srt", SRT.replace("00:00:03,000 --> 00:00:04,000", "3 --> 4"))
    with pytest.raises(TextAlignError, match="the times 3 --> cannot"):
        read("a.srt", SRT.replace("00:00:03,000 --> 00:00:04,000", "3 -->"))
    with pytest.raises(TextAlignError, match="line 6"):
        read("a.vtt", VTT.replace("00:01.000 --> 00:02.000", "1 --> 2"))
    with pytest.raises(TextAlignError, match="line 7"):
        read("a.ass", ASS + "Dialogue: 0,0:00:03.00,0:00:04.00,雪")


@pytest.mark.parametrize("blank", ["", " "])
def test_words_after_a_blank_line_in_a_cue_are_kept(blank):
    assert "1999" in text_of("a.srt", SRT.replace("がふる</i>\n", f"</i>\n{blank}\n"))
    # Automatic captions begin a cue with a line of one space.
    vtt = f"WEBVTT\n{blank}\n00:01.000 --> 00:02.000\n \n雨\n{blank}\n00:02.000 --> 00:03.000\n雪"
    assert text_of("a.vtt", vtt) == "雨\n雪"


def test_ass():
    events = r"""
Dialogue: 1,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\blur2}雨が\Nふる
Comment: 0,0:00:02.00,0:00:03.00,Default,,0,0,0,,下書き
Dialogue: 0,0:00:05.00,0:00:06.00,Default,兄,0,0,0,,{要確認}さしていこう
Dialogue: 0,0:00:04.50,0:00:06.00,Sign,,0,0,0,,{\p1}m 0 0 l 9 9{\p0}港駅
Dialogue: Marked=0,0:00:04.00,0:00:05.00,Default,兄,0,0,0,,傘を"""
    contents = read("a.ass", ASS + events)
    [draft] = contents.drafts
    assert (draft.title, draft.text) == ("雨", "雨がふる\n傘をさしていこう\n港駅")
    assert contents.left_out == {
        omissions.REPEATS: 4,
        omissions.COMMENTS: 6,
        omissions.CUE_NAMES: 2,
    }


def test_ass_with_fewer_fields():
    ass = "[Events]\nFormat: Start, End, Text\nDialogue: 0:00:01.00,0:00:02.00,Rain, hail, snow."
    assert text_of("a.ssa", ass) == "Rain, hail, snow."


def test_lrc_is_in_the_order_sung():
    lrc = "[ti:雨]\n[ar:歌手][offset:500]\n"
    lrc += "[00:01.5][01:09.00]雨が<00:02.00>ふる\n[00:05]傘だ\n[00:07.00]"
    [draft] = read("a.lrc", lrc).drafts
    assert (draft.title, draft.metadata) == ("雨", {"artist": "歌手"})
    assert draft.text == "雨がふる\n傘だ\n\n雨がふる"
    assert times_of(draft)[:2] == [("雨がふる", 1000, 4500), ("傘だ", 4500, 6500)]
    assert len(draft.structure.paragraphs) == 2


def test_credits_and_tags_are_metadata():
    lines = [
        "雨 - 某",
        "作詞・作曲：甲　編曲：乙",
        "Words by the sea",
        "歌：遠い声",
        "雪",
        "Mixed by Lee",
    ]
    lrc = "[tool:x]\n" + "\n".join(f"[00:0{k}.00]{line}" for k, line in enumerate(lines))
    [draft] = read("a.lrc", lrc).drafts
    assert draft.text == "Words by the sea\n歌：遠い声\n雪"
    credits = {"lyricist": "甲", "composer": "甲", "arranger": "乙", "credits": "Mixed: Lee"}
    assert draft.metadata == {"tool": "x", **credits}


@pytest.mark.parametrize(
    "texts",
    [
        ["雨がふる\n港\n傘がない", "下雨了\n港口\n没有伞"],
        ["雨がふる\n傘がない", "ame ga furu\nkasa ga nai", "비가 온다\n우산이 없다"],
        [
            "The rain is falling on the town\nand I have no umbrella",
            "La pluie tombe sur la ville\net je n'ai pas de parapluie",
        ],
    ],
)
def test_lyrics_with_translations_are_a_text_for_each_language(texts):
    lrc = "\n".join(f"[00:0{k}]{line}" for text in texts for k, line in enumerate(text.split("\n")))
    assert [draft.text for draft in read("a.lrc", lrc).drafts] == texts


def test_a_song_that_mixes_languages_is_one_text():
    assert (
        text_of("a.lrc", "[00:01]雨がふる\n[00:02]rainy day\n[00:03]傘")
        == "雨がふる\nrainy day\n傘"
    )


LETTERS = "霧がよλ。"
WORDS = st.text(LETTERS, min_size=1, max_size=3)


def lines_in(*forms):
    line = st.builds(str.format, st.sampled_from(["{0}", "{0} {1}", *forms]), WORDS, WORDS)
    return st.lists(st.lists(line, min_size=1, max_size=3).map("\n".join), max_size=6)


@pytest.mark.parametrize(
    ("ending", "forms"),
    [
        ("srt", ["<i>{0}</i>", "<{0}>", r"{0}\N{1}"]),
        ("vtt", ["<v {0}>{1}", "<ruby>{0}<rt>{1}</rt></ruby>"]),
        ("ass", ["{{{0}}}{1}", r"{{\i1}}{0}\h{1}"]),
    ],
)
@settings(max_examples=80, derandomize=True, deadline=None)
@given(data=st.data())
def test_every_character_of_subtitles_is_kept_or_counted(ending, forms, data):
    cues = ["霧", *data.draw(lines_in(*forms))]
    written = sum(character in LETTERS for character in "".join(cues))
    assert accounted_for(read(*subtitles(ending, cues)), LETTERS) == written


@settings(max_examples=80, derandomize=True, deadline=None)
@given(lines_in("[00:01]{0}", "[00:02]{0}<00:03>{1}", "[00:00]作詞：{0}", "[al:{0}]", "[zz:{0}]"))
def test_every_piece_of_lyrics_is_kept(blocks):
    # Each letter is made unique, since a name that is credited twice is kept once.
    unique = iter(map(chr, range(0x9000, 0x9FFF)))
    lrc = "".join(next(unique) if c in LETTERS else c for c in "\n".join(["[00:01]霧", *blocks]))
    letters = {character for character in lrc if "\u9000" <= character < "\u9fff"}
    assert accounted_for(read("x.lrc", lrc.encode("utf-8-sig")), letters) == len(letters)
