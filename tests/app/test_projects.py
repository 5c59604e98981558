"""New editions, merging and disagreements, through the commands and the app."""

import json
import shutil

import pytest

from alignments import A, verdicts
from driving import driving
from textalign.review import edits
from textalign.review.workbench import Workbench
from textalign.store.corpus import Corpus


@pytest.fixture
def colleague(bench, tmp_path):
    """A copy in which someone rejects our row 1, and has split our row 6."""
    bench.corpus.checkpoint()
    with Corpus(shutil.copy(bench.corpus.path, tmp_path / "ueda.db")) as corpus:
        theirs = Workbench(corpus, bench.run, "default")
        theirs.judge(0, "wrong")
        theirs.annotate(0, "[sic] 違う")
        theirs.judge(1, "correct")
        theirs.correct(edits.split(theirs.rows, 5, 1, 1))
        theirs.judge(5, "correct")
    for index in (0, 1, 5):
        bench.judge(index, "correct")
    return corpus.path


def exported(cli, bench):
    lines = cli("export", bench.corpus.path, "--format", "jsonl").stdout.splitlines()
    return [json.loads(line)["a_text"] for line in lines]


def test_revise_says_what_it_reopens_and_can_go_back(bench, cli, tmp_path):
    bench.judge(0, "correct")
    bench.judge(1, "correct")
    (new := tmp_path / "new.txt").write_text(A.replace("傘がない", "傘がなかった"), "cp932")
    path = bench.corpus.path
    assert "kept: 1. Reopened: 1." in cli("revise", path, "甲", new, "--dry-run").stderr
    assert len(exported(cli, bench)) == 2
    cli("revise", path, "甲", new)
    assert exported(cli, bench) == ["雨が降った。"]
    assert "already" in cli("revise", path, "甲", new).stderr
    cli("revise", path, "甲", "--restore")
    assert exported(cli, bench) == ["雨が降った。", "傘がない。"]


async def test_the_app_asks_before_it_takes_an_edition(bench, tmp_path):
    bench.judge(1, "correct")
    (new := tmp_path / "new.txt").write_text(A.replace("傘がない", "傘がなかった"), "utf-8")
    async with driving(bench.corpus.path) as user:
        await user.press("tab", "j", "R")
        user.app.focused.value = str(new)
        await user.press("enter")
        assert "Reopened: 1." in user.text
        assert not bench.refresh()
        await user.press("enter")
    assert bench.refresh() and verdicts(bench)[1] is None


def test_merged_conflicts_are_counted_and_held_back(bench, cli, colleague):
    assert "disagree in 2 places" in cli("merge", bench.corpus.path, colleague).stderr
    assert exported(cli, bench) == ["傘がない。"]


@pytest.mark.parametrize(
    ("keys", "ending"),
    [("y1", ["駅へ走った。電車が来た。"]), ("12", ["駅へ走った。", "電車が来た。"]), ("2uyn", [])],
)
async def test_the_decision_is_what_is_exported(bench, cli, colleague, keys, ending):
    async with driving(bench.corpus.path) as user:
        await user.press("M")
        user.app.focused.value = str(colleague)
        await user.press("enter", "enter")
        assert "default (ueda)" in user.text and "[sic] 違う" in user.text
        await user.press(*keys)
        assert "2 of 2 settled" in user.text
    assert exported(cli, bench) == ["雨が降った。", "傘がない。", *ending]
