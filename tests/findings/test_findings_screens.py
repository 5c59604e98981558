"""From a file of lyrics to what a paper needs, using only the app."""

import csv
import threading
from pathlib import Path

import pytest
from textual import events

from alignments import ROOT
from driving import driving
from textalign.operations import comparing
from textalign_tui.findings import families, opening

LYRICS = ROOT / "example/lyrics.jsonl"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def lyrics(cli, corpus):
    cli("import", corpus.path, LYRICS, "--collection", "lyrics")
    return corpus.path


async def answer(app, key, text):
    """Open a dialog, and put a text in its first field."""
    await app.press(key)
    app.app.focused.value = ""
    app.app.post_message(events.Paste(text))
    await app.press("end", "enter")


def rows(name):
    with Path(name).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


async def test_the_table_its_figure_a_concordance_and_a_collation(tmp_path):
    async with driving(tmp_path / "c.db") as app:
        await app.press("i")
        await answer(app, "/", str(LYRICS))
        await app.until(lambda: "Language: " in app.text)
        await app.press("enter", "enter", "s", "enter")
        assert "Families" in app.text and "w who shares" in app.footer

        await app.press("w")
        assert all(f"作例{letter}" in app.text for letter in "ABCDEF")
        await app.press("e", "enter", "d", "enter")
        assert {row["artist"]: row["作例F"] for row in rows("sharing.csv")}["作例B"] == "1"
        assert "作例F" in (tmp_path / "sharing.svg").read_text("utf-8")
        await app.press("o", "o", "end", "space", "enter")
        assert "作例F × " in app.text and "峠の茶屋" in app.text
        await app.press("q", "g")
        assert "└─ 作例" in app.text

        await app.press("q", "q", "q")
        await answer(app, "K", "峠の茶屋")
        assert "6 hits" in app.text and "作例F               3" in app.text

        await app.press("space", "space", "space", "v")
        assert "Collation" in app.text and "婆" in app.text and "爺" in app.text
        await app.press("e", "enter")
        assert "婆" in (tmp_path / "collation.html").read_text("utf-8")


async def test_a_family_is_judged_with_one_key_and_a_member_struck_out(lyrics, cli, tmp_path):
    cli("scan", lyrics)
    async with driving(lyrics, (160, 48)) as app:
        await app.press("enter", "o")
        await app.until(lambda: app.page._members.collation)
        await app.press("tab", "j", "j", "j", "s")
        assert "Struck out 最終バス" in app.text and "✗最終バス" in app.text
        await app.press("y")
        assert "1✓" in app.text.splitlines()[0]
        await answer(app, "e", "families.csv")
        first = {
            row["title"]: row["verdict"] for row in rows("families.csv") if row["family"] == "1"
        }
        assert (first["最終バス"], first["水車小屋"]) == ("wrong", "correct")
        await app.press("e", "enter")
        assert "<mark>峠の茶屋" in (tmp_path / "families.html").read_text("utf-8")
        await app.press("u", "u")
        assert app.page.review.judgements == {}
        await answer(app, "f", "校庭の桜")
        assert app.page.list.count == 1
        await app.press("enter")
        assert "同窓会のしらせ" in app.text and "differences" in app.text
        await app.press("q", "p")
        assert "passages: " in app.text.splitlines()[0] and "目覚まし時計" in app.text.split("╭")[0]


async def test_a_large_scan_is_grouped_in_jobs(lyrics, cli, monkeypatch):
    cli("scan", lyrics)
    for module in families, opening:
        monkeypatch.setattr(module, "MANY_PAIRS", 1)
    async with driving(lyrics) as app:
        await app.press("enter")
        await app.until(lambda: "校庭の桜" in app.text)
        await answer(app, "f", "峠の茶屋")
        assert "校庭の桜" not in app.text
        await app.press("y", "q")
        assert "Library" in app.text
    assert "峠の茶屋" in cli("export", lyrics).stdout


async def test_a_wrong_source_gives_way_to_the_next_and_then_to_none(lyrics, cli):
    cli("edit", lyrics, 31, 32, "--set", "collection=old")
    cli("scan", lyrics, "--against", "old")
    async with driving(lyrics) as app:
        await app.press("enter", "S")
        assert "with a source: 4 of 34" in app.text
        await app.press("end", "n")
        assert "with a source: 4 of 34" in app.text
        await app.press("n")
        assert "with a source: 3 of 34" in app.text
        await app.press("u", "e", "enter")
    assert [row["b"] for row in rows("sources.csv")[-5:]] == ["", *["水車小屋"] * 4]


async def test_a_search_that_ends_after_its_screen_was_left_is_kept(lyrics, monkeypatch):
    left, find = threading.Event(), comparing.find_passages
    monkeypatch.setattr(comparing, "find_passages", lambda *a, **k: left.wait(60) and find(*a, **k))
    async with driving(lyrics) as app:
        await app.press("f")
        app.app.focused.value = "峠の茶屋に灯がともり"
        await app.pilot.press("enter", "r")
        left.set()
        await app.until(lambda: "Ctrl+O opens it" in app.text)
        await app.press("ctrl+o", "o")
        await answer(app, "f", "峠の茶屋")
        await app.press("n", "e", "enter")
    assert [row["b_year"] for row in rows("found.csv")] == ["1926", "1950", "1991", "2007", "2024"]
