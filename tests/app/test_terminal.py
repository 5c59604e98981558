"""The real program on a real terminal device."""

import os
import random
import re
import subprocess
from contextlib import contextmanager

from alignments import store_long_run, verdicts
from terminal import PROGRAM, Terminal
from textalign.review.workbench import Workbench
from textalign_tui.example import copy_example

KILLS = int(os.environ.get("TEXTALIGN_KILLS", 10))


@contextmanager
def reviewing(path, **environment):
    with Terminal([*PROGRAM, path], **environment) as terminal:
        terminal.wait_for("1 run")
        terminal.press("\r", until="[in order]")
        yield terminal


def test_no_verdict_that_was_shown_is_lost_to_a_kill(corpus):
    run, chance = store_long_run(corpus, 100 * KILLS), random.Random(0)
    shown = 0
    for _ in range(KILLS):
        with reviewing(corpus.path) as terminal:
            terminal.press(" y" * 100, until="✓")
            terminal.read(chance.uniform(0, 0.3))
            terminal.process.kill()
            terminal.read(0.05)
        shown = max(map(int, re.findall(rb"(\d+)/\d+ judged", terminal.shown)), default=shown)
        assert verdicts(Workbench(corpus, run, "default")).count("correct") >= shown
    assert shown > 0
    assert corpus.read("PRAGMA integrity_check") == [("ok",)]


def test_a_held_key_and_keys_typed_ahead_are_all_taken(corpus):
    run = store_long_run(corpus, 400)
    with reviewing(corpus.path) as terminal:
        terminal.press("y" * 200 + "n" + "/350番\r" + "tyes no\r" + "d", until="202/400 judged")
    bench = Workbench(corpus, run, "default")
    assert verdicts(bench)[:202] == ["correct"] * 200 + ["wrong", None]
    assert (bench.judgement(350).verdict, bench.judgement(350).note) == ("unsure", "yes no")


def test_a_key_that_arrives_with_the_palette_does_not_crash_the_app(bench):
    with reviewing(bench.corpus.path) as terminal:
        terminal.press("\x10\x1b[5~", until="Mark correct")
        terminal.press("\x1b", until="[in order]")
        assert terminal.process.poll() is None


def test_the_example_is_browsed_with_no_model_at_hand(tmp_path):
    copy_example(path := tmp_path / "example.db")
    no_models = {"HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    with Terminal([*PROGRAM, path], **no_models) as terminal:
        terminal.wait_for("5 runs")
        for is_scan in (False, True, False, False, True):
            terminal.press("\r", until="Families" if is_scan else "[in order]")
            terminal.press("p" * is_scan + "w", until="identical")
            terminal.press("q" * is_scan + "qqj", until="5 runs")
    # What does need a model is refused there, so one could not have been loaded unnoticed.
    command = [*PROGRAM, "compare", path, "2", "3", "--method", "paper"]
    refused = subprocess.run(command, env=os.environ | no_models, capture_output=True, text=True)
    assert refused.returncode and "MiniLM" in refused.stderr


def test_no_color_sends_only_greys(bench):
    with reviewing(bench.corpus.path, NO_COLOR="1", COLORTERM="truecolor") as terminal:
        terminal.press("y", until="1✓")
    colours = set(re.findall(rb"[34]8;2;(\d+);(\d+);(\d+)", terminal.shown))
    assert colours and all(red == green == blue for red, green, blue in colours)
