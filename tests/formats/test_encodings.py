"""Turning bytes into text."""

import pytest

from formats.sample_files import LYRIC, read, text_of
from textalign.errors import TextAlignError
from textalign.formats.reading import declared_encoding, decode

KOREAN = "비가 그치고 아이들은 거리로 나가 놀았다. 우리는 집에서 책을 읽었다."
RUSSIAN = "Дождь кончился, и дети вышли играть на улицу."


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("utf-8", LYRIC),
        ("utf-8", "Rain."),
        ("utf-8", "Rain.\n\fSnow."),
        ("utf-8-sig", LYRIC),
        ("cp932", LYRIC + "\n髙い空に①"),
        ("cp932", "あめ　あめ　ふれ　ふれ\nかさ　さして\nながぐつ　はいて"),
        ("cp932", "雨、\n雨、\n雨、\n雨。\n\n轟轟と、轟轟と～"),
        ("cp932", "白衣をロッカーに眠らせよう髙～"),
        ("shift_jis_2004", LYRIC + "\n森鷗外"),
        ("euc-jp", LYRIC),
        ("iso2022-jp", LYRIC),
        ("iso2022-jp-ext", LYRIC + "\nｱﾒだ"),
        ("utf-16", LYRIC),
        ("utf-32", LYRIC),
        ("utf-16-le", "The rain had stopped.\nWe went out."),
        ("cp1252", "“Un café,” he said — à côté\nof the naïve garçon’s table"),
        ("euc-kr", KOREAN),
        ("gb2312", "雨停了，孩子们都到街上去玩。我们在家里看书。"),
        ("big5", "雨停了，孩子們都到街上去玩。我們在家裡看書。"),
    ],
)
def test_encodings_and_line_ends(encoding, text, newline):
    assert text_of("a.txt", f"{text}\n".replace("\n", newline).encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("사랑해 " * 6, "euc-kr"),
        ("あめ　あめ　ふれ　ふれ\nかさ　さして", "euc-jp"),
        (RUSSIAN, "cp1251"),
    ],
)
def test_a_file_whose_encoding_is_a_toss_up_is_refused_rather_than_misread(text, encoding):
    with pytest.raises(TextAlignError, match="must be named"):
        decode(text.encode(encoding))


def test_all_of_a_long_file_counts():
    text = "Rain.\n" * 50_000 + LYRIC
    assert decode(text.encode("cp932")) == (text, "cp932")
    assert decode(b"The rain had stopped.\n" * 50)[1] == "ascii"


def test_the_end_mark_of_an_old_editor_is_dropped():
    assert text_of("a.txt", b"Rain.\r\n\x1a") == "Rain."
    assert text_of("a.txt", "雨がふる。\r\n\x1a".encode("cp932")) == "雨がふる。"


def test_a_named_encoding_is_used_and_checked():
    assert text_of("a.txt", RUSSIAN.encode("koi8-r"), encoding="koi8-r") == RUSSIAN
    with pytest.raises(TextAlignError, match="not utf-8") as refusal:
        read("a.txt", LYRIC.encode("cp932"), encoding="utf-8")
    assert refusal.value.option == "encoding"


@pytest.mark.parametrize(
    ("head", "encoding", "text"),
    [
        ('<?xml version="1.0" encoding="Shift_JIS"?>', "cp932", "髙①"),
        ("<!-- <meta charset=utf-8> --><META CHARSET=koi8-r>", "koi8-r", "Да"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=EUC-KR">', "cp949", "똠"),
        ('<meta charset="shift_jis">', "utf-8-sig", "雨"),
        ('<meta charset="no-such">', "utf-8", "雨だ"),
        ('<meta charset="rot13">', "utf-8", "雨だ"),
    ],
)
def test_a_declared_encoding_yields_only_to_a_byte_order_mark_and_the_user(head, encoding, text):
    data = (head + text).encode(encoding)
    assert decode(data, declared=declared_encoding(data))[0] == head + text
    assert decode(data, "latin-1", declared_encoding(data))[1] == "latin-1"


def test_an_untrue_declaration_is_named():
    with pytest.raises(TextAlignError, match="not UTF-8 text, although it says so"):
        decode(LYRIC.encode("cp932"), declared="UTF-8")
