"""The manual is run, not only read."""

import json
import re
import shlex
import shutil

import pytest

import textalign
from alignments import ROOT
from formats.sample_files import ASS, SRT
from packing import docx, epub, pdf, workbook
from terminal import PROGRAM, Terminal
from textalign_tui.cli.common import COMMANDS
from textalign_tui.example import copy_example
from write_reference import PAGES

MANUAL = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    return [
        shlex.split(line, comments=True)[1:] for line in lines if line.startswith("textalign-tui")
    ]


@pytest.fixture
def _readers_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    copy_example(tmp_path / "corpus.db")
    shutil.copy(ROOT / "example/lyrics.jsonl", tmp_path)
    shutil.copy(ROOT / "example/tale.beads", tmp_path / "reference.beads")
    (tmp_path / "translations").mkdir()
    _, *translations = (ROOT / "example/tale.jsonl").read_text("utf-8").splitlines()
    for name, line in zip(("first", "second"), translations, strict=True):
        (tmp_path / f"{name}.txt").write_text(json.loads(line)["text"], "utf-8")
    for folder, line in zip(("original", "translation"), translations, strict=True):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "ch1.txt").write_text(json.loads(line)["text"], "utf-8")
    (tmp_path / "corrected.txt").write_text("序。" + json.loads(translations[0])["text"], "utf-8")
    copy_example(tmp_path / "colleague.db")
    (tmp_path / "translations/third.txt").write_text("雨だ。", "utf-8")
    (tmp_path / "lyrics.xlsx").write_bytes(workbook(songs=[("曲名", "歌詞"), ("雨", "雨だ")]))
    (tmp_path / "novel.epub").write_bytes(epub())
    (tmp_path / "translation.pdf").write_bytes(pdf([[(50, 80, 10, "It rained.", "en")]]))
    (tmp_path / "draft.docx").write_bytes(docx("<w:p><w:r><w:t>雨だ。</w:t></w:r></w:p>"))
    (tmp_path / "film.ass").write_text(ASS, "utf-8")
    (tmp_path / "episode.srt").write_text(SRT, "utf-8")
    (tmp_path / "verses.tsv").write_text("verse\ttext\n1\t雨だ。\n", "utf-8")


@pytest.mark.usefixtures("_readers_files")
@pytest.mark.parametrize("page", [*filter(commands, MANUAL)], ids=lambda page: page.name)
def test_the_commands_that_a_page_shows_work(page, cli, small_model):
    for words in commands(page):
        if words[0] not in COMMANDS:
            with Terminal([*PROGRAM, *words]) as terminal:
                terminal.wait_for("Esc: cancel" if words == ["example.db"] else "Library", 60)
        elif "dtw-merge" in words:
            # The last value of an option counts, and a few sentences spare the model's time.
            cli(*words, "--model", small_model, "--a-range", ":3", "--b-range", ":3")
        else:
            cli(*words)


@pytest.mark.parametrize("code", [code for page in MANUAL for code in blocks(page, "python")])
def test_the_python_examples_print_something(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_reference_pages_are_current(path):
    assert path.read_text("utf-8") == PAGES[path](), "run scripts/write_reference.py"


def test_every_table_and_public_name_is_described(bench):
    database = ROOT / "docs/database.md"
    tables = {name for name in bench.corpus.db.table_names() if "sqlite_" not in name}
    assert set(re.findall(r"^\| `(\w+)`", database.read_text("utf-8"), re.MULTILINE)) == tables
    bench.judge(0, "correct")
    assert bench.corpus.read(*blocks(database, "sql")) == [("雨が降った。", "雨になった。")]
    library = (ROOT / "docs/library.md").read_text("utf-8")
    assert [name for name in textalign.__all__ if f"`{name}" not in library] == []


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
