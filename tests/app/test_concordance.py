"""The concordance, the repeated phrases and the collation, driven by keys."""

import csv
from threading import Event

import pytest

from alignments import ROOT, store_documents, store_run
from driving import driving
from textalign.model.spans import Span
from textalign.model.word_alignment import Column, WordPath
from textalign.operations.concordance import searching
from textalign.words.concordance import patterns
from textalign_tui.comparing.collation import CollationScreen
from textalign_tui.comparing.screen import PairScreen
from textalign_tui.concordance.screen import ConcordanceScreen

FORMULA = "峠の茶屋"


@pytest.fixture
def lyrics(cli, tmp_path):
    cli("import", tmp_path / "lyrics.db", ROOT / "example" / "lyrics.jsonl")
    return tmp_path / "lyrics.db"


async def search(user, query, *keys):
    await user.press("K", "ctrl+u")
    await user.type(query)
    await user.press(*keys, "enter")


async def test_a_formula_by_poet_and_then_three_printings_collated(lyrics, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with driving(lyrics) as user:
        await search(user, FORMULA)
        assert "6 hits, 6 texts" in user.text
        assert [(count.value, count.hits) for count in user.page.arranged.counts] == [
            ("作例F", 3), ("作例B", 1), ("作例D", 1), ("作例E", 1),
        ]  # fmt: skip
        await user.press("tab", "enter", "e", "ctrl+u", *"hits.csv", "enter")
        with (tmp_path / "hits.csv").open(encoding="utf-8-sig", newline="") as file:
            assert [row["year"] for row in csv.DictReader(file)] == ["1921", "1926", "1950"]

        await user.press("tab", "space", "space", "space", "v")
        assert isinstance(user.page, CollationScreen)
        assert "C│ことこと水車が、│まわっ│てる。↵│小さな│" in user.text
        with_spelling = len(user.page.collation.variants)
        await user.press("s", "n", "d")
        assert f"2 of {len(user.page.collation.variants)} differences" in user.text
        assert "まわっ" not in user.text and "婆" in user.text
        assert len(user.page.collation.variants) < with_spelling
        await user.press("e", "ctrl+u", *"a.xml", "enter")
        assert '<rdg wit="#C">' in (tmp_path / "a.xml").read_text("utf-8")


async def test_sorting_filtering_and_clearing_the_filter(lyrics):
    async with driving(lyrics) as user:
        await search(user, FORMULA)
        await user.press("o")
        shown = user.page.arranged.shown
        assert shown.document(0).title == "おばあちゃんの鼻歌"
        await user.press("/", "down", *"year=1991", "enter")
        assert "1 hit, 1 text" in user.text and "最終バス" in user.text
        await user.press("escape")
        assert len(user.page.arranged.shown) == 6
        await search(user, "ない言葉です")
        await user.press("o", "enter", "space", "tab", "enter", "e")
        assert "Nothing was found." in user.text


async def test_a_bad_or_runaway_pattern_brings_the_dialog_back(corpus, monkeypatch):
    monkeypatch.setattr(patterns, "SECONDS", 0.05)
    store_documents(corpus, "a" * 90 + "b", "[/b]")
    async with driving(corpus.path) as user:
        await search(user, "(", "down", "left")
        assert "not a regular expression" in user.text
        await user.press("ctrl+u", *"(a|aa)+$", "enter")
        assert "takes too long" in user.text
        await user.press("ctrl+u", *"/b", "enter")
        assert "[/b]" in user.text and "1 hit" in user.text


async def test_a_search_that_ends_after_its_screen_was_left_can_be_opened(lyrics, monkeypatch):
    released, concord = Event(), searching.concord
    async with driving(lyrics) as user:
        await search(user, "月")
        monkeypatch.setattr(searching, "concord", lambda *a: released.wait(60) and concord(*a))
        await user.pilot.press("K", "ctrl+u", *FORMULA, "enter")
        await user.until(lambda: user.app.jobs)
        await user.pilot.press("q")
        released.set()
        await user.until(lambda: not user.app.jobs)
        await user.press("ctrl+o")
        assert isinstance(user.page, ConcordanceScreen) and "6 hits" in user.text


async def test_an_alignment_s_hits_come_with_their_translations(corpus):
    store_run(corpus, store_documents(corpus))
    async with driving(corpus.path) as user:
        await search(user, "電車が")
        assert "駅まで走る。電車だ。" in user.text
        assert user.page.arranged.counts[0][:2] == ("電車", 1)


async def test_a_repeated_phrase_opens_its_concordance(lyrics):
    async with driving(lyrics) as user:
        await user.press("P", "enter", "/", *FORMULA, "enter", "enter")
        assert isinstance(user.page, ConcordanceScreen)
        assert user.page.arranged.found.query == "峠の茶屋に灯がともり"


async def test_the_next_difference_of_two_long_texts_comes_into_view(corpus):
    lines = [f"line {number} stays" for number in range(1500)]
    other = [*lines[:3], "line 3", *lines[4:900], "line 900 stays here", *lines[901:]]
    store_documents(corpus, "\n".join(lines), "\n".join(other), language="en")
    async with driving(corpus.path) as user:
        await user.press("v")
        assert ">-----" in user.text
        await user.press("n")
        assert ">+++++" in user.text and "here" in user.text
        await user.press("end")
        assert "line 1499 stays" in user.text
        await user.press("N")
        assert "2 of 2" in user.text and "here" in user.text
        await user.press("home", "b")
        assert ">+++++" in user.text and "1 of 2" in user.text


async def test_a_pair_s_word_alignment_leads_to_its_differences(corpus):
    async with driving(corpus.path) as user:
        texts = "白い灯台の下で君を待つ", "白い灯台の下で船を待つ"
        path = WordPath(1, [Column(Span(0, 11), Span(0, 11))], [(0, 0)])
        await user.app.push_screen(PairScreen("甲乙", texts, path))
        await user.press("v")
        collation = user.page.collation
        assert list(map(collation.readings, collation.variants)) == [["君", "船"]]
