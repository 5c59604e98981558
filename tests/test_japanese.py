"""The program speaks Japanese when asked, and what it stores or hands to programs is the same."""

import os
import re
import subprocess
from pathlib import Path

import lxml.html
import pytest
from rich.cells import cell_len

from alignments import ROOT, A, B, dump
from driving import driving
from terminal import PROGRAM, Terminal
from textalign import wording
from textalign.store.corpus import Corpus
from textalign_tui.cli.common import COMMANDS
from textalign_tui.example import copy_example
from textalign_tui.library.features import FEATURES
from textalign_tui.shell.keys import shortcuts_in

MADE_EACH_TIME = re.compile(r"\b[0-9a-f]{32}\b|\d{4}-?\d\d-?\d\d[ T][\d:.+Z]+")
"""Unique ids and times."""


def english_in(text):
    """Its commonest words, apart from those of the example's own titles and notes."""
    text = re.sub("The Bell Mender|An example, written by", "", text)
    return re.findall(r"\b(?:the|of|to|is|and|with|for|by|no|not)\b", text, re.IGNORECASE)


def in_japanese(*words):
    """Help is worded when a command is defined, so it takes a process of its own."""
    environment = os.environ | {"TEXTALIGN_LANG": "ja"}
    return subprocess.run([*PROGRAM, *words], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("words", [[], *([name] for name in COMMANDS)], ids=" ".join)
def test_the_help_is_japanese_and_fits_the_terminal(words):
    shown = in_japanese(*words, "--help").stdout
    assert shown.startswith("使い方: ") and "このヘルプを表示して終了します。" in shown
    assert "Options" not in shown and "[default:" not in shown
    assert max(map(cell_len, shown.splitlines())) <= 80


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["list"], "エラー: 次の引数が必要です"),
        (["list", "none.db", "--format", "x"], "のいずれかを指定してください。"),
        (["list", "none.db"], "エラー: none.db: コーパスが見つかりません。"),
    ],
)
def test_refusals_are_japanese(words, message):
    result = in_japanese(*words)
    assert result.returncode and message in result.stderr


def both_jobs(cli, folder):
    """What programs read of two texts aligned and the lyrics scanned, and what people read."""
    for earlier in folder.iterdir():
        earlier.unlink()
    Path("a.txt").write_text(A, "utf-8")
    Path("b.txt").write_text(B, "utf-8")
    Path("ruby.md").write_text("# 雨\n\n[雨](x.html)だ。<!-- 注 -->", "utf-8")
    cli("import", "c.db", "a.txt", "b.txt", "ruby.md", "--collection", "tale")
    cli("import", "c.db", ROOT / "example/lyrics.jsonl", "--collection", "lyrics")
    printed = [
        ["align", "a", "b"],
        ["scan", "--different", "artist"],
        ["list"],
        ["list", "--runs"],
        ["find", "峠の茶屋に灯がともり"],
        ["concord", "峠の茶屋", "--group", "artist"],
        ["concord", "雨", "--run", 1],
        ["phrases"],
        ["compare", 1, 2, 3],
        ["report"],
        ["report", "--translators"],
    ]
    data = {
        str(words): cli(words[0], "c.db", *words[1:], "--format", "jsonl").stdout
        for words in printed
    }
    written = {
        "export --verdict all --run 1": "pairs.tsv pairs.jsonl pairs.tmx pairs.beads pairs.html",
        "export --verdict all --run 2": "passages.csv passages.html",
        "concord 雨 --group artist": "hits.csv",
        "concord 雨 --group artist --counts": "counts.csv",
        "compare 1 2 3": "variants.csv variants.html",
    }
    pages = {}
    for command, names in written.items():
        first, *rest = command.split()
        for name in names.split():
            cli(first, "c.db", *rest, "-o", name)
            (pages if name.endswith("html") else data)[name] = Path(name).read_text("utf-8")
    with Corpus(Path("c.db")) as corpus:
        data["corpus"] = "\n".join(dump(corpus))
    return {name: MADE_EACH_TIME.sub("", text) for name, text in data.items()}, pages


def test_reports_are_translated_and_data_is_not(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    english, _ = both_jobs(cli, tmp_path)
    wording.set_language("ja")
    japanese, pages = both_jobs(cli, tmp_path)
    assert all(english.values())
    for name, text in english.items():
        assert text.splitlines() == japanese[name].splitlines(), name
    for page in map(lxml.html.fromstring, pages.values()):
        assert page.get("lang") == "ja"
        assert english_in(page.body.text_content()) == []
    assert "期待数" in pages["passages.html"] and "校合" in pages["variants.html"]
    assert "訳者ごとの訳し方" in cli("report", "c.db").stdout


async def test_the_switch_reaches_every_screen_and_dialog_of_the_library(tmp_path):
    copy_example(path := tmp_path / "例.db")
    async with driving(path, (160, 48)) as app:
        await app.until(lambda: "rows judged" in app.text)
        await app.press("enter", "ctrl+l")
        assert english_in(app.text) == [] and "判定済み" in app.text
        await app.press("q")
        assert "次の作業" in app.text and "Library" not in app.text
        await app.press("tab", "end", "k", "space", "space")
        for key in [*(feature.first_key for feature in shortcuts_in(FEATURES)), "m", "D", "/", "?"]:
            await app.press(key)
            if key != "i":  # That screen lists this machine's files.
                assert english_in(app.text) == [], key
            if len(app.app.screen_stack) > 1:
                await app.press("escape")


def test_the_app_opens_in_the_language_last_chosen_unless_one_is_named(bench, tmp_path):
    command, settings = [*PROGRAM, bench.corpus.path], str(tmp_path / "settings.json")
    with Terminal(command, TEXTALIGN_SETTINGS=settings) as terminal:
        terminal.wait_for("Library", 60)
        terminal.press("\x0c", until="ライブラリ")
    with Terminal(command, TEXTALIGN_SETTINGS=settings) as terminal:
        assert terminal.wait_for("ライブラリ", 60)
    with Terminal(command, TEXTALIGN_SETTINGS=settings, TEXTALIGN_LANG="en") as terminal:
        assert terminal.wait_for("Library", 60)
