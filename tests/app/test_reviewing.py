import threading

import pytest
from rich.cells import cell_len
from textual import events

from alignments import SHAPES, shapes, store_documents, store_long_run, store_run, verdicts
from driving import driving
from textalign.operations.managing import edit_documents
from textalign.review import edits
from textalign.store.corpus import Corpus
from textalign_tui.library.reader import ReaderScreen


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("j j m", [*SHAPES[:2], (2, 2), *SHAPES[4:]]),
        ("j j v k k m", [(4, 3), *SHAPES[3:]]),
        ("j M", [(2, 2), *SHAPES[2:]]),
        ("end s", [*SHAPES[:5], (1, 1), (1, 1)]),
        ("j j A", [*SHAPES[:2], (1, 1), (1, 1), *SHAPES[4:]]),
        ("j j a", [(1, 1), (2, 1), (1, 1), *SHAPES[3:]]),
        ("G B", [*SHAPES[:3], (1, 2), (2, 2)]),
        ("end l l g", [*SHAPES[:5], (2, 1), (0, 1)]),
        ("X J", [*SHAPES[:2], (1, 1), *SHAPES[3:]]),
        ("X l S enter s", [*SHAPES[:2], (1, 1), (1, 1), *SHAPES[3:]]),
        ("y M x M", [(2, 2), *SHAPES[2:]]),
        ("m m u u U", [(2, 2), *SHAPES[2:]]),
        ("ｊ Ｍ", [(2, 2), *SHAPES[2:]]),
    ],
)
async def test_keys_correct_rows(bench, keys, expected):
    async with driving(bench.corpus.path) as app:
        await app.press("enter", *keys.split())
    bench.refresh()
    assert shapes(bench) == expected


async def test_a_confirmed_row_stops_a_correction(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("enter", "y", "M")
        assert "Row 1 is confirmed" in app.text and shapes(app.page.bench) == SHAPES


async def test_pinning(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("enter", "h", "p", "j", "p")
        assert "Re-aligned" in app.text
    bench.refresh()
    assert any(bench.engine[0].a[0] in r.a and bench.engine[1].b[0] in r.b for r in bench.rows)


async def test_finding_rows(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("enter", "o")
        assert app.page.cursor.index == 5
        await app.press("n")
        assert app.page.cursor.index == 2
        await app.press("o", "N")
        assert app.page.cursor.index == 5
        await app.press("/", "傘", "enter")
        assert app.page.cursor.index == 1
        await app.press(":", "５", "enter", "t", "[", "b", "]", "enter")
        assert app.page.cursor.index == 4 and "Note: [b]" in app.text
        await app.press("f", "right", "right", "enter")
        assert "駅へ走った" in app.text and "雨が降った" not in app.text
        await app.press("M")
        assert "雨が降った" in app.text or "猫が鳴いた" in app.text
        assert shapes(app.page.bench) == SHAPES


async def test_bulk_acceptance_is_one_step(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("enter", "Y", "enter")
        assert verdicts(app.page.bench) == ["correct", "correct", None, None, "correct", None]
        await app.press("u", "j", "v", "j", "Y")
        assert verdicts(app.page.bench) == [None, "correct", "correct", None, None, None]
        assert "✓b" in app.text


async def test_a_sample_is_followed_and_resumed(corpus):
    store_long_run(corpus, 50)
    async with driving(corpus.path) as app:
        await app.press("enter", "R", "3", "enter", "y", "n", "q")
    async with driving(corpus.path) as app:
        await app.press("enter", "y")
        assert "The sample is complete" in app.text
        await app.press("q", "r")
        assert "sample 2/3" in app.text


async def test_keys_wait_visibly_for_another_jobs_commit_and_none_is_lost(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("enter")
        with bench.corpus.writing():
            for key in "ynjy":
                app.app.post_message(events.Key(key, key))
            await app.until(lambda: "Waiting for another job" in app.text)
            assert "✓" not in app.text
        await app.until(lambda: app.page.cursor.index == 4)
    bench.refresh()
    assert verdicts(bench) == ["correct", "wrong", None, "correct", None, None]


async def test_another_windows_work_appears_and_the_cursor_keeps_its_row(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("enter", "end")
        bench.correct(edits.merge(bench.rows, 0))
        await app.until(lambda: app.page.cursor.index == 4)
        assert shapes(app.page.bench)[0] == (2, 2)


async def test_a_key_that_another_window_overtakes_shows_that_windows_rows(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("enter", "end", "h")
        bench.correct(edits.merge(bench.rows, 3, 3))
        await app.app.run_action("judge('correct')", app.page)
        await app.press("h")
        assert app.page.cursor.index == 3 and verdicts(app.page.bench) == [None] * 4


async def test_the_screen_answers_during_a_job_and_escape_cancels_it(bench):
    stopped = threading.Event()

    def endless(corpus: Corpus, progress):
        while not stopped.wait(0.01):
            progress.report("Working hard", 1, 4)

    async with driving(bench.corpus.path) as app:
        try:
            await app.press("enter")
            app.app.start_job("Working", endless, print)
            await app.until(lambda: "25% Working hard" in app.text)
            await app.type("y")
            assert app.page.cursor.index == 1
            await app.press("escape")
            assert "Cancelled" in app.text and "judged" in app.text
        finally:
            stopped.set()


async def test_a_result_waits_if_its_screen_was_left(bench):
    done = threading.Event()
    async with driving(bench.corpus.path) as app:
        try:
            app.page.start_opening(
                "Reading",
                lambda *_: done.wait(),
                lambda _: ReaderScreen(bench.documents[0], "Found it"),
            )
            await app.pilot.press("enter")
        finally:
            done.set()
        await app.until(lambda: "ctrl+o open result" in app.footer)
        assert "Found it" not in app.text
        await app.press("ctrl+o")
        assert "Found it" in app.text and "ctrl+o" not in app.footer


async def test_markup_and_escape_codes_show_as_text(corpus):
    nasty = "[b][/x]\x1b[31m"
    store_run(corpus, store_documents(corpus, f"{nasty}雨。", "[sic]雨。", (nasty, "乙")), [(1, 1)])
    async with driving(corpus.path) as app:
        for keys in ([], ["enter"], ["w"], ["q", "q", "r"], ["q", "D"], ["escape", "tab", "a"]):
            await app.press(*keys)
            assert "[b][/x]␛[31m" in app.text and "\x1b" not in app.text


async def test_a_row_taller_than_the_screen_scrolls_and_any_size_lines_up(corpus):
    long = "".join(f"第{n}節、" for n in range(400)) + "終わり。"
    store_run(corpus, store_documents(corpus, long + "次。", "短い。次。"), [(1, 1)] * 2)
    async with driving(corpus.path) as app:
        await app.press("enter")
        assert "the row goes on" in app.text
        assert "終わり。" not in app.text
        for _ in range(20):
            if "終わり。" not in app.text:
                await app.press("j")
        assert "終わり。" in app.text and app.page.cursor.index == 0
        for width, height in [(20, 6), (61, 15), (200, 60)]:
            await app.pilot.resize_terminal(width, height)
            await app.press("k")
            assert {cell_len(line) for line in app.text.splitlines()} == {width}


async def test_mouse_help_palette_and_theme(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("enter")
        await app.pilot.click(offset=(40, 3))
        await app.pilot.pause()
        assert (app.page.cursor.index, app.page.cursor.selected[0]) == (1, 1)
        await app.press("T", "?")
        assert not app.app.current_theme.dark and "Mark correct" in app.text
        await app.press("escape", "ctrl+p")
        await app.type("Merge with the row above")
        await app.until(lambda: "M        Merge" in app.text and "Mark correct" not in app.text)
        await app.until(lambda: not any(w.node is app.app.screen for w in app.app.workers))
        await app.press("enter")
        await app.until(lambda: shapes(app.page.bench)[0] == (2, 2))


async def test_differing_words_are_marked(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("enter")
        await app.until(lambda: app.page.table.cells.word_marks[0])
        marked = [
            span.of(bench.documents[0].text) for span, _ in app.page.table.cells.word_marks[0]
        ]
        assert "降っ" in marked and "雨" not in marked


async def test_words_are_linked_between_english_and_japanese(corpus):
    a, b = store_documents(corpus, "The old dog drank water.", "犬は水を飲んだ。")
    edit_documents(corpus, [a.id], {"language": "en"})
    store_run(corpus, (a, b), [(1, 1)])
    async with driving(corpus.path) as app:
        await app.press("enter")
        await app.until(lambda: "dog" in app.text_in_style(lambda style: style.underline))
        linked = app.text_in_style(lambda style: style.underline)
        assert "水" in linked and "old" not in linked
        await app.press("w")
        assert any("water" in line and "水" in line for line in app.text.splitlines()[2:])


async def test_paging_a_palette_whose_list_is_not_laid_out_does_nothing(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("enter", "ctrl+p")
        await app.until(lambda: "Mark correct" in app.text)
        palette = app.app.screen
        commands = palette.query_one("CommandList")
        commands.styles.height = 0
        await app.until(lambda: not commands.scrollable_content_region)
        commands.set_options(["Mark correct"])
        await app.press("pageup", "pagedown")
        assert app.app.screen is palette
