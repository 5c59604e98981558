import json
import subprocess
import sys

from alignments import store_documents, store_run


def listed(cli, corpus, *options):
    lines = cli("list", corpus.path, "--format", "jsonl", *options).stdout.splitlines()
    return [json.loads(line) for line in lines]


def test_an_ambiguous_title_lists_the_candidates(corpus, cli):
    store_documents(corpus, titles=("故郷", "故郷"), metadata={"translator": "作例A"})
    assert "1 故郷 (作例A), 2 故郷 (作例A)" in cli("show", corpus.path, "故郷", status=1).stderr


def test_two_translations_of_one_title_are_told_apart_by_their_files(corpus, cli, tmp_path):
    for name, text in ("first", "雨だ。"), ("Second", "雪だ。"):
        (tmp_path / f"{name}.json").write_text(json.dumps([{"title": "故郷", "text": text}]))
    cli("import", corpus.path, tmp_path / "first.json", tmp_path / "Second.json")
    for name, text in ("first", "雨"), ("second.json", "雪"), (tmp_path / "first.json", "雨"):
        assert text in cli("show", corpus.path, name).stdout
    assert "no document" in cli("show", corpus.path, "json", status=1).stderr


def test_search_takes_one_character_either_width_and_sql_as_text(corpus, cli):
    store_documents(corpus, "ｶﾞﾗｽの猫", "100% 'ABC'")
    for query, found in [("猫", [1]), ("ガラス", [1]), ("ａｂｃ'", [2]), ("%", [2]), ("_", [])]:
        assert [d["id"] for d in listed(cli, corpus, "--search", query)] == found


def test_escape_codes_do_not_reach_the_terminal(corpus, cli):
    store_documents(corpus, "\x1b]0;x\x07雨。", titles=("\x1b[31m[b]", "乙"))
    shown = cli("list", corpus.path).stdout + cli("show", corpus.path, 1).stdout
    assert "␛[31m[b]" in shown and "␛]0;x␇雨。" in shown


def test_output_is_utf8_in_any_locale(corpus):
    store_documents(corpus, "𠮷野の雨。")
    command = [sys.executable, "-m", "textalign_tui", "show", corpus.path, "1"]
    done = subprocess.run(command, capture_output=True, env={"LC_ALL": "C", "PYTHONUTF8": "0"})
    assert done.stdout.decode() == "𠮷野の雨。\n"


def test_edit_renames_moves_and_sets_metadata(bench, cli):
    path = bench.corpus.path
    cli("edit", path, "甲", "--set", "title=丙", "--set", "collection=本", "--set", "year=1=2")
    [document] = listed(cli, bench.corpus, "--collection", "本")
    assert (document["title"], document["metadata"]) == ("丙", {"year": "1=2"})
    cli("edit", path, "--collection", "本", "--set", "year=")
    assert listed(cli, bench.corpus)[0]["metadata"] == {}
    cli("edit", path, "--run", 1, "--set", "name=初回")
    assert listed(cli, bench.corpus, "--runs")[0]["name"] == "初回"
    assert "cannot be empty" in cli("edit", path, 1, "--set", "title=", status=1).stderr


def test_a_deletion_that_takes_verdicts_asks_first(bench, cli):
    path = bench.corpus.path
    bench.accept([0, 1])
    assert "2 verdicts" in cli("delete", path, 1, input="n\n", status=1).stderr
    assert "2 verdicts" in cli("delete", path, "--run", 1, input="", status=1).stderr
    store_run(bench.corpus, bench.documents)
    cli("delete", path, "--run", 1)
    assert len(cli("export", path, "--format", "jsonl").stdout.splitlines()) == 2
    cli("delete", path, 1, input="y\n")
    assert [document["id"] for document in listed(cli, bench.corpus)] == [2]
    assert listed(cli, bench.corpus, "--runs") == []


def test_starting_imports_nothing_heavy():
    code = "import sys, textalign_tui.shell.app, textalign_tui.library.screen; "
    code += "from textalign_tui.cli import main; "
    code += "main(['--help'], standalone_mode=False); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "textalign_tui.library.screen" in modules
    assert not {"numpy", "numba", "torch", "gensim", "sqlite_utils", "fugashi"} & set(modules)
