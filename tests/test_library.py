import pytest

import textalign

A = ["雨が降っていた。", "私は傘を持たずに家を出た。", "駅に着くと、電車はもう出ていた。"]
B = [
    "雨が降っていました。",
    "私は傘を持たないで家を出ました。",
    "駅に着きました。",
    "電車はもう出ていました。",
]
SONGS = [
    "白い灯台の下で君の帰りを待っている",
    "猫は屋根の上で昼寝をする",
    "君の帰りを白い灯台の下で待っていた",
]


@pytest.mark.parametrize("texts", [(A, B), ("".join(A), "".join(B))])
def test_align_takes_strings_or_sentences(texts):
    rows = textalign.align(*texts)
    assert [(list(row.a_sentences), list(row.b_sentences)) for row in rows] == [
        ([0], [0]),
        ([1], [1]),
        ([2], [2, 3]),
    ]
    assert (rows[1].a, rows[1].b, rows.method, rows.corresponds) == (A[1], B[1], "lexical", True)


def test_empty_sentences_and_sides_keep_their_numbers():
    rows = textalign.align(["", *A], B)
    assert [number for row in rows for number in row.a_sentences] == [0, 1, 2, 3]
    assert [(row.a, row.b) for row in textalign.align([], B)] == [("", sentence) for sentence in B]
    assert textalign.align("", "") == []


def test_scan_find_and_compare():
    best = textalign.scan(SONGS)[0]
    assert (best.a_id, best.b_id) == (0, 2)
    assert "白い灯台" in best.a_span.of(SONGS[0])
    assert textalign.find("屋根で昼寝する猫", SONGS)[0].b_id == 1
    assert textalign.compare(SONGS[0], SONGS[2]).passages[0].identical >= 5


def test_refusals_and_cancelling():
    with pytest.raises(textalign.TextAlignError, match="list of strings"):
        textalign.scan("一つの文字列")
    progress = textalign.Progress()
    progress.cancel()
    with pytest.raises(textalign.Cancelled):
        textalign.align(A, B, progress=progress)


def test_versions_share_rows_and_keep_their_own_words():
    original = "雨が降った。傘がない。猫が鳴いた。"
    translations = [
        "雨が降りました。傘がありません。猫が鳴きました。",
        "雨が降って傘がない。猫が鳴く。",
    ]
    first, second = textalign.align_versions(original, translations)
    assert first.texts == (
        "雨が降った。傘がない。",
        "雨が降りました。傘がありません。",
        "雨が降って傘がない。",
    )
    assert (second.sentences, [*map(len, first.pairs)]) == (([2], [2], [1]), [2, 1])
    with pytest.raises(textalign.TextAlignError, match="a list"):
        textalign.align_versions(original, original)


def test_partners_are_named_by_key_or_by_place():
    a = ["白い灯台の下で君を待つ。", "猫は屋根で昼寝をする。"]
    b = {
        "猫": "屋根の上で猫が昼寝をしている。",
        "序": "母に捧ぐ。",
        "灯": "白い灯台の下で君を待った。",
    }
    assert textalign.find_partners(a, b) == [(0, "灯", "content"), (1, "猫", "content")]
