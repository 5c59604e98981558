import pytest

from textalign.errors import Cancelled, TextAlignError
from textalign.operations.scanning import scan_corpus
from textalign.progress import Progress
from textalign.store.scans import load_matches
from textalign.words.index import search, seeds
from textalign.words.options import ScanOptions
from word_fixtures import WORDS, add_texts, aligner_of, babble

INDEX = ScanOptions(search="index", top=40)


def line(number):
    """Ten rare words, which no other line has."""
    return " ".join(WORDS[-10 * number - 10 :][:10])


def planted(count=20):
    """Texts 2k and 2k + 1 share a line, with one word changed."""
    texts = []
    for k in range(count):
        for side, passage in enumerate([line(k), line(k).replace(line(k).split()[4], "zzz")]):
            texts.append(f"{babble(4 * k + side, 90)}\n{passage}\n{babble(4 * k + 2 + side, 70)}")
    return texts


def found(corpus, options, progress=None):
    matches = load_matches(corpus, scan_corpus(corpus, options, progress).id)
    return [(m.a_id, m.b_id, m.local, m.a_span, m.b_span) for m in matches]


def test_the_index_finds_what_all_pairs_do(corpus):
    add_texts(corpus, planted())
    indexed = sorted(found(corpus, INDEX)[:20])
    assert [match[:2] for match in indexed] == [(k, k + 1) for k in range(1, 40, 2)]
    assert indexed == sorted(found(corpus, ScanOptions(search="all", top=40))[:20])


def test_only_the_pairs_asked_for_are_searched(corpus):
    texts = planted(4)
    add_texts(corpus, texts[:3], "new", artists="xxy")
    add_texts(corpus, texts[3:], "old", artists="zzzwv")
    against = ScanOptions(search="index", collection="new", against="old")
    pairs = [match[:2] for match in found(corpus, against)]
    assert pairs[0] == (3, 4)
    assert all(a <= 3 < b for a, b in pairs)
    pairs = [
        match[:2] for match in found(corpus, ScanOptions(search="index", different=("artist",)))
    ]
    assert set(pairs[:2]) == {(3, 4), (7, 8)}
    assert not {(1, 2), (5, 6)} & set(pairs)


def test_a_passage_in_more_texts_than_the_cap_is_found_in_each(corpus, monkeypatch):
    monkeypatch.setattr(seeds, "MOST_CAP", seeds.LEAST_CAP)
    texts = [f"{babble(k, 150)}\n{line(0)}\n{babble(k + 30, 9)}" for k in range(30)]
    ids = add_texts(corpus, texts)
    matches = found(corpus, ScanOptions(search="index", top=500))
    whole = [m for m in matches if line(0) in m[3].of(texts[m[0] - 1])]
    assert {id_ for match in whole for id_ in match[:2]} == set(ids)


def test_no_budget_drops_a_passage_that_is_beyond_chance(corpus, monkeypatch):
    monkeypatch.setattr(search, "PARTS", 1)
    monkeypatch.setattr(search, "KEPT_SHARE", 10**6)
    add_texts(corpus, planted())
    assert {match[:2] for match in found(corpus, INDEX)} >= {(k, k + 1) for k in range(1, 40, 2)}


def test_windows_cover_a_long_copy_and_little_else():
    book = babble(1, 3000)
    aligner = aligner_of([f"{babble(2, 2000)} {book}", f"{book} {babble(3, 2000)}"])
    covered = set()
    for _, _, top, bottom, left, right in search.seed_windows(aligner, 0, 1, Progress()):
        covered.update(k for k in range(top, bottom) if left <= k - 2000 < right)
        assert bottom - top < 400
    assert covered >= set(range(2000, 5000))


@pytest.mark.parametrize("texts", [["a", "b"], ["の", "の"], ["one two", "", "three four"]])
def test_texts_without_seeds_have_no_matches(corpus, texts):
    add_texts(corpus, texts)
    assert found(corpus, INDEX) == []


def test_a_stopped_search_resumes_to_the_same_result(corpus, monkeypatch):
    monkeypatch.setattr("textalign.operations.scanning.CHECKPOINT_SHARE", float("inf"))
    add_texts(corpus, planted())
    whole, reports = found(corpus, INDEX), []

    def stop_at_five(stage, done, total):
        if (stage, done) == ("Searching the index", 5):
            raise Cancelled

    with pytest.raises(Cancelled):
        scan_corpus(corpus, INDEX, Progress(stop_at_five))
    assert found(corpus, INDEX, Progress(lambda *report: reports.append(report))) == whole
    assert next(done for stage, done, _ in reports if stage == "Searching the index") == 5


def test_a_cluster_gives_the_same_results(corpus):
    from distributed import LocalCluster

    add_texts(corpus, planted())
    with LocalCluster(
        n_workers=1,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    ) as cluster:
        options = ScanOptions(search="index", top=40, scheduler=cluster.scheduler_address)
        assert found(corpus, options) == found(corpus, INDEX)
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) > 10


def test_the_command_says_which_search_it_took(corpus, cli, monkeypatch):
    add_texts(corpus, planted(2))
    assert "All pairs" in cli("scan", corpus.path).stderr
    assert "index" in cli("scan", corpus.path, "--search", "index").stderr
    monkeypatch.setattr(search, "QUICK_CELLS", 1000)
    assert "index" in cli("scan", corpus.path).stderr
    assert "All pairs" in cli("scan", corpus.path, "--search", "all").stderr


def test_the_papers_method_has_no_index():
    with pytest.raises(TextAlignError, match="all pairs"):
        ScanOptions(method="paper", search="index")
