"""The concord and phrases commands, and compare with three texts."""

import csv
import json
import os
import random
from pathlib import Path

import pytest

from alignments import store_documents, store_moved_run, store_run
from textalign.model.documents import Draft, Unit
from textalign.model.spans import Span
from textalign.operations.concordance import scope
from textalign.review.workbench import Workbench
from textalign.store.documents import add_documents, load_documents

SONGS = [
    ("月", {"artist": "宮澤", "year": 1930}, "まるい月が出た\n月が沈んだ"),
    ("月", {"artist": "宮沢", "year": 1921}, "まるい月が出た\n月がかくれた"),
    ("月", {"author": "作例B"}, "白い月が出た、\n月が沈んだ"),
    ("雨", {"artist": "作例C"}, "雨が降る"),
]


@pytest.fixture
def songs(corpus):
    drafts = [Draft(title=t, metadata=m, text=text, language="ja") for t, m, text in SONGS]
    add_documents(corpus, drafts, "songs")
    return corpus.path


@pytest.fixture
def jsonl(cli):
    return lambda *words: [
        json.loads(line) for line in cli(*words, "--format", "jsonl").stdout.splitlines()
    ]


def forget():
    """As in a new process."""
    for recent in (scope._scopes, scope._held):
        recent._values.clear()


def test_an_occurrence_a_line(songs, jsonl):
    first, *others = jsonl("concord", songs, "月が", "--context", 2)
    assert first == {
        "left": "るい", "match": "月が", "right": "出た", "id": 1, "title": "月", "span": [3, 5],
        "artist": "宮澤", "year": 1930,
    }  # fmt: skip
    assert len(others) == 5
    assert [hit["id"] for hit in jsonl("concord", songs, "沈む", "--lemma")] == [1, 3]
    assert [hit["match"] for hit in jsonl("concord", songs, "^.い", "--regex")] == ["白い"]


def test_counts_join_spellings_and_authors_and_are_relative_to_the_text(songs, jsonl, cli):
    counts = jsonl("concord", songs, "月", "--group", "artist", "--counts")
    assert [(c["value"], c["hits"], c["texts"]) for c in counts] == [
        ("宮澤", 4, 2),
        ("作例B", 2, 1),
    ]
    assert counts[1]["per_10000"] == pytest.approx(20_000 / len(SONGS[2][2]))
    years = [hit["group"] for hit in jsonl("concord", songs, "出た", "--group", "year")]
    assert years == ["1921", "1930", ""]
    assert "作例B (1)" in cli("concord", songs, "出た", "--group", "author").stdout


def test_filtering_and_export(songs, cli, tmp_path):
    output = tmp_path / "hits.csv"
    cli("concord", songs, "まるい", "--where", "artist=宮沢", "--near", "カクレ", "-o", output)
    with output.open(encoding="utf-8-sig", newline="") as file:
        assert [row["id"] for row in csv.DictReader(file)] == ["2"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["(", "--regex"], "not a regular expression"),
        (["月", "--group", "poet"], "Their fields: artist, year, author"),
        (["月", "--collection", "poems"], "The corpus has: songs"),
        (["月", "-o", "hits.doc"], "names no format"),
        (["、", "--lemma"], "needs a word"),
    ],
)
def test_refusals(songs, cli, words, message):
    assert message in cli("concord", songs, *words, status=1).stderr


def test_a_hit_has_the_labels_of_its_verse(corpus, jsonl):
    units = Unit(Span(0, 9), {"book": "One"}), Unit(Span(10, 19), {"book": "Two"})
    add_documents(corpus, [Draft(title="t", text="sea, sea.\nsea, sky.", units=units)])
    assert [hit["book"] for hit in jsonl("concord", corpus.path, "sea")] == ["One", "One", "Two"]
    counts = jsonl("concord", corpus.path, "sea", "--group", "book", "--counts")
    assert [(count["value"], count["hits"]) for count in counts] == [("One", 2), ("Two", 1)]


def test_results_follow_a_revision_and_survive_a_damaged_cache(songs, jsonl, cli, tmp_path):
    before = jsonl("concord", songs, "雨")
    for file in Path(os.environ["TEXTALIGN_CACHE"], "concordance").iterdir():
        file.write_bytes(file.read_bytes()[:200] + b"\xff" * 9 + file.read_bytes()[209:])
    forget()
    assert jsonl("concord", songs, "雨") == before
    (edition := tmp_path / "rain.txt").write_text("小雨が降る", "utf-8")
    cli("revise", songs, "雨", edition)
    assert [hit["span"] for hit in jsonl("concord", songs, "雨")] == [[1, 2]]


def test_a_library_is_searched_in_batches(songs, jsonl, monkeypatch):
    whole = [jsonl("concord", songs, "沈ん", *by) for by in ([], ["--lemma"], ["--regex"])]
    monkeypatch.setattr(scope, "BATCH_CHARACTERS", 10)
    forget()
    assert [jsonl("concord", songs, "沈ん", *by) for by in ([], ["--lemma"], ["--regex"])] == whole
    forget()


def test_renderings_are_learnt_from_the_rows_and_not_from_a_word_s_companions(corpus, jsonl):
    words = {"lupo": "wolf", "luna": "moon", "rosa": "rose", "pane": "bread", "sale": "salt"}
    words |= {f"x{k}": f"y{k}" for k in range(30)}
    chance = random.Random(1)
    rows = [chance.sample(list(words)[1:], 3) for _ in range(150)]
    rows += [["lupo", "luna", f"x{k}"] for k in range(20)]
    a, b = (["A " + " ".join(map(f, row)) + "." for row in rows] for f in (str, words.get))
    b[-6:] = [line.replace("wolf", "beast") for line in b[-6:]]
    b[-7] = b[-7].replace("wolf", "")
    documents = store_documents(corpus, "\n".join(a), "\n".join(b), language="und", split="line")
    run = store_run(corpus, documents, [(1, 1)] * len(rows))
    counts = jsonl("concord", corpus.path, "lupo", "--run", run.id, "--counts")
    assert [(c["value"], c["hits"]) for c in counts] == [("wolf", 13), ("beast", 6), ("", 1)]
    hits = jsonl("concord", corpus.path, "wolf", "--run", run.id)
    assert {(hit["id"], hit["rendering"]) for hit in hits} == {(2, "lupo")}


def test_a_parallel_concordance_follows_the_review(corpus, jsonl):
    run = store_run(corpus, store_documents(corpus))

    def translations(word):
        hits = jsonl("concord", corpus.path, word, "--run", run.id)
        return [(hit["row"], hit["translation"], hit["rendering"]) for hit in hits]

    assert translations("傘") == [(1, "傘はない。", "傘"), (1, "傘がない。", "傘")]
    assert translations("訳注") == [(3, None, None)]
    Workbench(corpus, run, "default").judge(1, "wrong")
    assert translations("傘") == [(1, None, None)] * 2


@pytest.mark.parametrize(
    ("other", "language", "rendering"),
    [("The old man lit a candle.", "en", "candle"), ("老人はランプをつけた。", "ja", "ランプ")],
)
def test_a_word_that_occurs_once_has_its_rendering(corpus, jsonl, other, language, rendering):
    drafts = [
        Draft(title="a", text="老人は蝋燭をつけた。", language="ja"),
        Draft(title="b", text=other, language=language),
    ]
    run = store_run(corpus, load_documents(corpus, add_documents(corpus, drafts)), [(1, 1)])
    [hit] = jsonl("concord", corpus.path, "蝋燭", "--run", run.id)
    assert hit["rendering"] == rendering


def test_moved_text_is_shown_with_its_partner(corpus, jsonl):
    hits = jsonl("concord", corpus.path, "春", "--run", store_moved_run(corpus).id)
    assert [hit["translation"] for hit in hits] == ["春です。", "春だ。"]


def test_phrases(songs, jsonl):
    found = jsonl("phrases", songs, "--words", 3, "--top", 1)
    assert found == [{"text": "月が出た", "words": 4, "hits": 3, "texts": 3}]


def test_three_documents_are_collated(songs, jsonl, cli, tmp_path):
    assert jsonl("compare", songs, 1, 2, 3, "--differences") == [
        {"line": 1, "change": "changed", "A": "まるい", "B": "まるい", "C": "白い"},
        {"line": 2, "change": "changed", "A": "沈んだ", "B": "かくれた", "C": "沈んだ"},
    ]
    table = cli("compare", songs, 1, 2, 3).stdout
    assert "C │白い  │月が出た、↵│月が│沈んだ" in table
    assert len(jsonl("compare", songs, 1, 3, "--differences", "--punctuation")) == 2
    cli("compare", songs, 1, 2, 3, "-o", tmp_path / "apparatus.xml")
    assert '<rdg wit="#A #B">まるい</rdg>' in (tmp_path / "apparatus.xml").read_text("utf-8")
    assert "--method" in cli("compare", songs, 1, 2, 3, "--method", "paper", status=1).stderr
