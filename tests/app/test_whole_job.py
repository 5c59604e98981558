import json
import re

import pytest
from textual import events

from alignments import ROOT
from driving import driving
from textalign_tui.example import copy_example


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def import_file(app, path):
    await app.press("i", "/")
    app.app.focused.value = str(path)
    await app.press("enter")
    await app.until(lambda: "Language: " in app.text)
    await app.press("enter", "enter")


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_import_align_review_and_export(tmp_path, size):
    async with driving(tmp_path / "c.db", size) as app:
        assert "Press i to import" in app.text
        await import_file(app, ROOT / "example/tale.jsonl")
        await app.press("j", "space", "space", "a", "enter")
        assert "lexical" in app.text and "二つの山に" in app.text
        await app.press("y", "n", "y", "u", "e", "enter")
        assert "Wrote 1 pair to c-run1.tsv" in app.text
        await app.press("e", "enter")
        assert "Replace c-run1.tsv?" in app.text
        await app.press("escape", "q", "r")
        assert "(2 of " in app.text
    assert "二つの山に" in (tmp_path / "c-run1.tsv").read_text("utf-8-sig")
    async with driving(tmp_path / "c.db", size) as app:
        await app.press("enter")
        assert app.page.cursor.index == 2


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_import_scan_review_and_export(tmp_path, size, cli):
    async with driving(tmp_path / "c.db", size) as app:
        await import_file(app, ROOT / "example/lyrics.jsonl")
        await app.press("s", "enter", "p")
        assert "月曜日の怪獣" in app.text and "copy" in app.text
        await app.press("f", "right", "enter")
        assert "月曜日の怪獣" not in app.text.split("╭")[0].splitlines()[2]
        await app.press("y", "o", "o", "o", "n", "u", "u", "U")
        assert "Redid: correct" in app.text
        await app.press("enter")
        assert "local 1/" in app.text
        await app.press("tab", "j", "g")
        assert "global:" in app.text and "@" in app.text and "same" in app.text
        await app.press("e", "enter", "q", "g", "e", "enter")
        assert all("<svg" in (tmp_path / name).read_text() for name in ("path.svg", "network.svg"))
        assert "clusters" in app.text
        await app.press("+", "j", "enter")
        assert "identical" in app.text
    [line] = cli("export", tmp_path / "c.db", "--format", "jsonl").stdout.splitlines()
    assert json.loads(line)["score"] > 0


async def test_the_example_opens_every_run_and_finds_a_passage(tmp_path):
    copy_example(path := tmp_path / "example.db")
    async with driving(path) as app:
        assert app.page.runs.count == 5
        for _ in range(5):
            await app.press("enter")
            to_pairs = ["p"] * ("Families" in app.text)
            await app.press(*to_pairs, "w")
            assert "identical" in app.text
            await app.press(*["q"] * len(to_pairs), "q", "q", "j")
        await app.press("f")
        app.app.post_message(events.Paste("ある夜\n最後の電車を見送る"))
        await app.press("end", "enter")
        assert "終電のあと" in app.text.splitlines()[2]
        await app.press("enter", "q", "q", "tab", "end", "enter", "v", "j", "f")
        assert re.search(r"\b[1-9]\d* found", app.text)


async def test_documents_are_searched_edited_and_deleted(bench):
    bench.judge(0, "correct")
    async with driving(bench.corpus.path) as app:
        await app.press("/")
        await app.type("朝")
        await app.press("enter", "m")
        await app.type("丙")
        await app.press("enter")
        assert app.page.documents.current[:3] == (2, "default", "丙")
        await app.press("D")
        assert "It takes 1" in app.text
        await app.press("enter")
        assert app.page.documents.total == 2
        await app.press("D", "right", "enter")
        assert (app.page.documents.total, app.page.runs.count) == (1, 0)


async def test_a_bad_file_or_model_is_one_message(bench, tmp_path):
    (tmp_path / "[b]bad[i].txt").write_bytes(b"\x00\x01\x02" * 99)
    async with driving(bench.corpus.path) as app:
        await app.press("i", "enter", "enter")
        assert "[b]bad[i].txt:" in re.sub(r"[\s│]", "", app.text).split("!")[1]
        await app.press("escape", "q", "a", "up", "up")
        await app.type("./none")
        await app.press("enter")
        assert "./none" in app.text.split("!")[1]
        assert (app.page.documents.total, app.page.runs.count) == (2, 1)
