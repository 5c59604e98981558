"""The wheel, in a fresh environment outside the checkout, with no network and no cached model.

TEXTALIGN_INSTALL_FROM names something else for pip to install, such as a git URL.
"""

import json
import os
import subprocess
import sys
import venv
from importlib.metadata import version

from alignments import ROOT
from terminal import Terminal


def test_a_fresh_install_does_both_jobs_offline(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if not (source := os.environ.get("TEXTALIGN_INSTALL_FROM")):
        subprocess.run([sys.executable, "-m", "build", "-q", "-o", "dist", ROOT], check=True)
        [source] = tmp_path.glob("dist/*.whl")
    venv.create("env", with_pip=True)
    torch = f"torch=={version('torch').split('+')[0]}"
    subprocess.run(["env/bin/pip", "install", "-q", "--no-compile", torch, source], check=True)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "no-models"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    program = "env/bin/textalign-tui"

    def run(*words, status=0):
        done = subprocess.run([program, *words], capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    with Terminal([program, "corpus.db"]) as terminal:
        terminal.wait_for("the example")
        terminal.press("\r", until="39 documents")
        terminal.press("\r", until="[in order]")
        terminal.press("y", until="1✓")
    assert "二つの山に" in run("export", "corpus.db")
    assert "月曜日の怪獣" in run("scan", "corpus.db", "--collection", "lyrics", "--method", "paper")

    for number, line in enumerate((ROOT / "example/tale.jsonl").read_text("utf-8").splitlines()):
        (tmp_path / f"{number}.txt").write_text(json.loads(line)["text"], "utf-8")
    run("import", "new.db", "0.txt", "1.txt", "2.txt", ROOT / "example/lyrics.jsonl")
    assert "by lexical" in run("align", "new.db", "2", "3")
    assert "月曜日の怪獣" in run("scan", "new.db")
    for ending in ("xlsx", "tmx", "html"):
        assert "Wrote" in run("export", "new.db", "--verdict", "all", "-o", f"pairs.{ending}")
    run("import", "new.db", "pairs.xlsx", "pairs.tmx", "pairs.html")
    assert "LaBSE" in run("align", "new.db", "1", "2", status=1).splitlines()[-1]

    # The catalogue, the dictionary and the font must have come with the wheel too.
    monkeypatch.setenv("TEXTALIGN_LANG", "ja")
    assert "実行結果" in run("align", "new.db", "1", "2", "--method", "lexical")
    assert "実行結果" in run("scan", "new.db", "--group", "artist", "--figure", "artists.pdf")
    assert b"IPAexGothic" in (tmp_path / "artists.pdf").read_bytes()
    with Terminal([program, "new.db"]) as terminal:
        terminal.wait_for("ライブラリ")
