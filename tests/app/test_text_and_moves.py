"""Editing sentences, reopened rows, moved text and runs of gaps."""

import pytest
from textual import events

from alignments import SHAPES, shapes, store_documents, store_moved_run, store_run, texts, verdicts
from driving import driving
from textalign.review import edits
from textalign.review.workbench import Workbench


@pytest.mark.parametrize("keys", ["H H g", "h H g", "h shift+left g"])
async def test_a_selection_and_one_key_make_gaps(corpus, keys):
    documents = store_documents(corpus, "略一。略二。雨だ。風だ。", "雨です。風です。")
    run = store_run(corpus, documents, [(3, 1), (1, 1)])
    async with driving(corpus.path) as app:
        await app.press("enter", *keys.split())
    assert shapes(Workbench(corpus, run, "default")) == [(1, 0), (1, 0), (1, 1), (1, 1)]


@pytest.mark.parametrize("keys", ["l L g", "v j g l g"])
async def test_a_selection_of_gaps_can_span_rows(bench, keys):
    async with driving(bench.corpus.path) as app:
        await app.press("enter", *keys.split())
        assert sorted(shapes(app.page.bench)[:4]) == [(0, 1), (0, 1), (1, 0), (1, 0)]
        await app.press("u")
        assert shapes(app.page.bench) == SHAPES


async def test_moved_text_is_shown_judged_unlinked_and_linked(corpus):
    store_moved_run(corpus)
    async with driving(corpus.path) as app:
        await app.press("enter")
        bench = app.page.bench
        assert "⇣ moved: row 5" in app.text and "gap" not in app.text
        assert app.text.count("春です。") == 2 and "tab partner" in app.footer
        await app.press("%")
        assert app.page.cursor.index == 4
        await app.press("n")
        assert verdicts(bench) == ["wrong", None, None, None, "wrong"]
        await app.press("-")
        assert app.text.count("---- gap ----") == 2 and "tab partner" not in app.footer
        await app.press("=", "home", "=", "w")
        assert bench.partner(0) == 4 and "identical" in app.text


async def test_a_sentence_is_edited_undone_and_restored(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("enter", "j", "い", "tab", "left")
        app.app.post_message(events.Paste("[b]"))
        await app.type("のだ")
        await app.press("enter")
        assert texts(app.page.bench)[1] == ("傘がない。", "傘はない[b]のだ。")
        await app.press("u")
        assert texts(app.page.bench)[1][1] == "傘はない。"
        await app.press("U", "l", "i")
        assert "As imported: 傘はない。" in app.text
        await app.press("ctrl+o", "enter")
        assert app.page.bench.documents[1].text == bench.documents[1].text


async def test_an_edit_keeps_control_characters_and_a_refusal_keeps_the_words(corpus):
    store_run(corpus, store_documents(corpus, "雨\x1b\tだ。", "雨です。"), [(1, 1)])
    async with driving(corpus.path) as app:
        await app.press("enter", "i", "!", "enter")
        assert texts(app.page.bench)[0][0] == "雨\x1b\tだ。!"
        await app.press("l", "i", *["backspace"] * 4, "enter")
        assert (
            "! A sentence cannot be left empty." in app.text and "Edit a sentence of B" in app.text
        )


async def test_a_reopened_row_shows_its_old_verdict_beside_the_difference(bench):
    bench.judge(1, "correct")
    colleague = Workbench(bench.corpus, bench.run, "colleague")
    colleague.edit_text(1, 1, colleague.rows[1].b[0], "笠はない。")
    async with driving(bench.corpus.path) as app:
        await app.until(lambda: "1 row has" in app.text)
        await app.press("enter", "W")
        assert all(
            words in app.text for words in ("↺✓", "Was ✓ correct", "傘はない。", "笠はない。")
        )
        assert app.text_in_style(lambda style: style.strike) == "傘"
        await app.press("y", "k")
        assert "↺" not in app.text and "傘はない。" not in app.text


async def test_a_whole_text_is_seen_as_imported(bench):
    bench.edit_text(0, 0, bench.rows[0].a[0], "雪が降った。")
    async with driving(bench.corpus.path) as app:
        await app.press("tab", "j", "enter")
        assert "雪が降った" in app.text
        await app.press("I")
        assert "雨が降った" in app.text and "雪" not in app.text


async def test_a_note_survives_another_windows_verdict_and_correction(bench):
    async with driving(bench.corpus.path) as app:
        await app.press("enter", "t", "a")
        bench.judge(0, "wrong")
        await app.press("enter")
        assert app.page.bench.judgement(0)[::2] == ("wrong", "a")
        await app.press("j", "t", "b")
        bench.correct(edits.merge(bench.rows, 1))
        await app.press("enter")
        assert "Another window changed this row" in app.text
        await app.press("enter")
    bench.refresh()
    assert bench.judgement(1).note == "b"
