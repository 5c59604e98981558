"""The Library, dialogs, the footer, copying, and what the app remembers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from textual.events import MouseScrollDown

from alignments import store_documents, store_run
from driving import driving
from textalign.errors import TextAlignError
from textalign_tui.dialogs.form import Field, Form
from textalign_tui.library.features import FEATURES, RUN_SCREENS, load
from textalign_tui.shell.keys import shortcuts_in
from textalign_tui.shell.settings import Settings
from textalign_tui.widgets.line_view import fit_apart


def test_every_registered_feature_exists():
    names = [
        *RUN_SCREENS.values(),
        *(feature.action.split("'")[1] for feature in shortcuts_in(FEATURES)),
    ]
    assert all(callable(load(name)) for name in names)


async def test_the_library_says_where_the_work_stands(bench):
    bench.judge(5, "wrong")
    async with driving(bench.corpus.path, (160, 48)) as app:
        await app.until(lambda: "1 of 6 rows judged" in app.text)
        assert "read the 1 doubtful row first" in app.text and "17%" in app.text
        await app.press("enter", "o", "y", "q")
        await app.until(lambda: "2 of 6 rows judged" in app.text)
        assert "doubtful row" not in app.text


async def test_a_search_shows_why_and_takes_either_apostrophe(corpus):
    long = "Rain. " * 900 + "It isn’t here." + " Wind." * 900
    store_run(corpus, store_documents(corpus, long, "雨。", ("One", "Isn't it")), [(1, 1)])
    async with driving(corpus.path) as app:
        await app.press("/", *"isn't", "enter")
        await app.until(lambda: "title: Isn't" in app.text and "isn’t" in app.text)
        assert app.text.index("title: Isn't") < app.text.index("isn’t")
        await app.press("j", "enter")
        assert app.text_in_style(lambda style: style.underline).strip() == "It isn’t here."
        await app.pilot.resize_terminal(160, 48)
        await app.press("q")
        await app.until(lambda: app.text_in_style(lambda s: s.underline).count("isn’t") == 2)


async def test_a_dialog_fills_its_lines_with_japanese(corpus):
    async with driving(corpus.path) as app:
        await app.app.ask(Form("Try", text="A " + "あ" * 36 + "。" + "い" * 9), print)
        await app.press()
        assert "A " + "あ" * 36 + "。" in app.text and "い" * 9 in app.text


async def test_two_editions_are_told_apart_everywhere(corpus, cli):
    title = "とても長い題名のついた、ある昔話についての本"
    documents = [
        store_documents(corpus, titles=(title, "他"), metadata={"author": "作者", "year": year})[0]
        for year in (1917, 1953)
    ]
    store_run(corpus, documents, [(1, 1)] * 7)
    assert "[1953]" in cli("list", corpus.path).stdout
    async with driving(corpus.path) as app:
        for keys in ("enter", "q tab j a", "escape c enter", "q v", "q K 雨 enter"):
            await app.press(*keys.split())
            assert "17]" in app.text and "53]" in app.text, keys


@given(st.text("あab", max_size=40), st.text("あab", max_size=40), st.integers(14, 30))
def test_names_are_not_cut_where_they_differ(start, end, width):
    names = fit_apart([f"{start}{middle}{end}" for middle in "X乙"], width)
    assert [cell_len(name) for name in names] == [width, width]
    assert "X" in names[0] and "乙" in names[1]


async def test_a_dialog_shows_its_choices_and_a_refusal_points_to_its_field(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("tab", "j", "a", "down", "9", "down")
        assert "dtw-merge sbert" in app.text
        await app.press("space", "down", "enter", "down", "enter")
        assert "has no document" in app.text and app.app.focused.value == "9"
        await app.press("backspace", "2", "enter")
        assert app.page.bench.run.id == 2


async def test_a_jobs_refusal_brings_its_dialog_back_as_it_was(bench):
    answers = []

    def work(values):
        if values["encoding"] != "sjis":
            raise TextAlignError("Not that one.", option="encoding")
        return values

    fields = [
        Field("tick", "Tick", False),
        Field("encoding", "Encoding"),
        Field("menu", "Menu", choices="xyz"),
    ]
    async with driving(bench.corpus.path) as app:

        def start(values):
            app.app.start_job("Working", lambda *_: work(values), answers.append)

        await app.app.ask(Form("Try", fields), start)
        await app.press("space", "up", "right", "enter")
        await app.until(lambda: "! Not that one." in app.text)
        await app.press(*"sjis", "enter")
        await app.until(lambda: answers)
    assert answers == [{"tick": True, "encoding": "sjis", "menu": "y"}]


async def test_the_footer_offers_what_works_and_uses_the_room(corpus):
    async with driving(corpus.path) as app:
        assert app.footer.split()[::2] == ["i", "q", "ctrl+p", "?"]
    store_run(corpus, store_documents(corpus))
    async with driving(corpus.path) as app:
        await app.press("enter")
        assert "? help" in app.footer and "g gap" not in app.footer and "t note" not in app.footer
        await app.pilot.resize_terminal(160, 48)
        await app.press("j")
        assert "t note" in app.footer
        await app.pilot.click(offset=(app.footer.index("n wrong"), 47))
        await app.until(lambda: app.page.bench.judgement(1).verdict == "wrong")
        await app.press("h")
        assert "g gap" in app.footer
        await app.press("escape")
        assert "g gap" not in app.footer and "judged" in app.text.splitlines()[0]


async def test_the_cursor_and_the_text_can_be_seen_in_other_themes(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("enter", "h")
        for theme in ("paper", "nord", "ansi-dark"):
            app.app.theme = theme
            await app.pilot.pause()
            assert ">1" in app.text
            assert "雨が降った" in app.text_in_style(lambda style: style.color != style.bgcolor)


async def test_rows_and_sentences_are_copied(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("enter", "v", "j", "C")
        assert app.app.clipboard == "雨が降った。\t雨になった。\n傘がない。\t傘はない。"
        await app.press("l", "C")
        assert app.app.clipboard == "傘はない。"
        await app.press("escape", "j", "w", "C")
        assert [side[:3] for side in app.app.clipboard.split("\t")] == ["猫が鳴"] * 2


async def test_every_notch_of_a_quick_wheel_counts(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("enter")
        for _ in range(3):
            app.app.post_message(MouseScrollDown(None, 9, 9, 0, 0, 0, False, False, False))
        await app.press()
        assert app.page.cursor.index == 3


async def test_the_language_switches_and_the_palette_knows_both(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("enter", "ctrl+p", *"誤り")
        await app.until(
            lambda: "n        Mark wrong" in app.text and "Mark correct" not in app.text
        )
        await app.press("escape", "ctrl+l")
        assert "y 正解" in app.footer
        await app.press("ctrl+p", *"mark wrong")
        await app.until(lambda: "「誤り」と判定" in app.text and "「正解」と判定" not in app.text)
        await app.press("enter")
        await app.until(lambda: app.page.bench.judgement(0).verdict == "wrong")
        await app.press("q")
        assert "実行" in app.text


async def test_theme_language_and_layout_are_remembered(bench, tmp_path):
    path = tmp_path / "settings/app.json"
    async with driving(bench.corpus.path, settings=Settings(path)) as app:
        await app.press("enter")
        assert ".97" in app.text and "────" not in app.text
        await app.press("T", "z", "Z", "ctrl+l")
    async with driving(bench.corpus.path, settings=Settings(path)) as app:
        await app.press("enter")
        assert not app.app.current_theme.dark and ".97" not in app.text and "────" in app.text
        assert app.app.settings.get("language", "") == "ja"


@pytest.mark.parametrize("content", [b"", b"[1]", b"7", b"\xff", b'{"theme": 3}'])
def test_damaged_settings_are_ignored(tmp_path, content):
    (path := tmp_path / "settings.json").write_bytes(content)
    assert Settings(path).get("theme", "usual") == "usual"
