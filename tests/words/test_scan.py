"""A scan equals a floating-point scan of every pair, however its work is cut, stopped or spread."""

import os
import signal
import socket
import threading
from itertools import combinations, product

import numpy as np
import pytest

from textalign.errors import Cancelled, TextAlignError
from textalign.operations.comparing import align_match
from textalign.operations.scanning import ScanOptions, finished_scan, scan_corpus
from textalign.progress import Progress
from textalign.store.documents import delete_documents
from textalign.store.runs import all_runs
from textalign.store.scans import load_matches, load_partners
from textalign.words.arranging import View, arrange
from textalign.words.pairwise.paths import Matrix
from textalign.words.pipeline import Scan
from textalign.words.scan import all_pairs as scan_module
from textalign.words.scan import tiles
from textalign.words.scan.pairing import Pairing
from word_fixtures import add_texts, babble, babble_vectors, scan_strings, tokenised

SONGS = [babble(seed, 5 + 7 * seed % 90) for seed in range(40)]
SONGS += [SONGS[11], SONGS[11], f"{SONGS[5]} {SONGS[7]}", "", "♪"]


@pytest.fixture(autouse=True)
def few_candidates(monkeypatch):
    monkeypatch.setattr("textalign.words.scan.search.CANDIDATES", 50)


@pytest.fixture
def small_tiles(monkeypatch):
    monkeypatch.setattr(scan_module, "BLOCK_TEXTS", 9)


@pytest.fixture(params=["default", "paper", "default with vectors"])
def options(request, tmp_path):
    vectors = None if request.param == "default" else babble_vectors(tmp_path / "v.txt")
    return ScanOptions(method=request.param.split()[0], vectors=vectors, top=12)


def check_against_every_pair(texts, options, pairing, pairs):
    progress = Progress()
    scan = Scan(tokenised(texts, options.as_written), pairing, options, progress)
    aligner = scan.aligner

    exact = {}
    for a, b in pairs:
        if len(aligner.terms[a]) and len(aligner.terms[b]):
            matrix = Matrix(aligner.scoring, aligner.terms[a], aligner.terms[b], progress)
            exact[a, b] = [round(matrix.score(local=local), 4) for local in (True, False)]
    assert scan.pair_set.count == len(exact)
    exact = {pair: scores for pair, scores in exact.items() if scores[0] > 0}

    best = scan.search.run(None, lambda _: None).top_pairs
    for text in range(len(texts)):
        partners = sorted((-s[0], sum(pair) - text) for pair, s in exact.items() if text in pair)
        assert [k for k in best.partners[text] if k >= 0] == [k for _, k in partners[:3]]
    if options.method != "paper":
        found = sorted((-local, a, b) for a, b, local in best.pairs[["a", "b", "local"]].tolist())
        assert found[:120] == sorted((-scores[0], *pair) for pair, scores in exact.items())[:120]
        return

    matches = scan.run(range(len(texts))).matches
    keys = {
        "score": lambda pair: -exact[pair][0],
        "local": lambda pair: -exact[pair][0],
        "global": lambda pair: -exact[pair][1],
        "difference": lambda pair: round(exact[pair][1] - exact[pair][0], 4),
        "significance": lambda pair: (
            scan.chance.probability(exact[pair][0], *aligner.lengths[list(pair)]),
            -exact[pair][0],
        ),
    }
    for sort, key in keys.items():
        ranked = arrange(matches, view=View(sort=sort))[: options.top]
        assert [(m.a_id, m.b_id) for m in ranked] == sorted(exact, key=key)[: options.top], sort
    for match in matches:
        expected = exact[match.a_id, match.b_id]
        assert [match.local, match.global_score] == pytest.approx(expected, abs=1.01e-4)


@pytest.mark.parametrize("limit", [None, "BLOCK_TEXTS", "TABLE_CELLS"])
def test_rankings_and_partners_are_exact(options, limit, monkeypatch):
    if limit == "BLOCK_TEXTS":
        monkeypatch.setattr(scan_module, limit, 9)
    elif limit:
        monkeypatch.setattr(tiles, limit, 6000)
    numbers = range(len(SONGS))
    check_against_every_pair(SONGS, options, Pairing(numbers), combinations(numbers, 2))


def test_texts_that_overflow_sixteen_bits(options):
    long = babble(99, 900)
    texts = [
        long,
        long,
        f"{long} {babble(98, 40)}",
        babble(97, 7000),
        babble(96, 12_000),
        *SONGS[:8],
    ]
    numbers = range(len(texts))
    check_against_every_pair(texts, options, Pairing(numbers), combinations(numbers, 2))


def test_two_sides_and_differing_labels(options, small_tiles):
    labels = [["", "x", "y"][number % 3] for number in range(len(SONGS))]
    a, b = range(20, len(SONGS)), range(20)
    for pairing, pairs in [
        (Pairing(a, b, [labels]), product(a, b)),
        (Pairing(a, None, [labels]), combinations(a, 2)),
    ]:
        allowed = [(i, j) for i, j in pairs if not labels[i] or labels[i] != labels[j]]
        check_against_every_pair(SONGS, options, pairing, allowed)


def test_copies_cannot_crowd_out_borrowings():
    texts = [babble(50, 200)] * 8 + SONGS[:20]
    matches = scan_strings(texts, ScanOptions(top=5))
    assert all(match.copy for match in matches[:5])
    assert len(arrange(matches, view=View(copies="hide"))) >= 5


def results(corpus, run):
    return load_matches(corpus, run.id), [
        load_partners(corpus, run.id, id_) for id_ in range(1, 44)
    ]


def stopping_at(tile):
    def listen(stage, done, total):
        if stage == "Scanning" and done == tile:
            progress.cancel()

    progress = Progress(listen)
    return progress


def test_a_cancelled_scan_resumes(corpus, options, small_tiles, monkeypatch):
    monkeypatch.setattr("textalign.operations.scanning.CHECKPOINT_SHARE", np.inf)
    add_texts(corpus, SONGS)
    whole = scan_corpus(corpus, options)
    with pytest.raises(Cancelled):
        scan_corpus(corpus, options, stopping_at(6))
    stopped = all_runs(corpus)[-1]
    with pytest.raises(TextAlignError, match="unfinished"):
        finished_scan(corpus, stopped.id)

    reports = []
    resumed = scan_corpus(corpus, options, Progress(lambda *report: reports.append(report)))
    assert (resumed.id, resumed.finished) == (stopped.id, True)
    assert next(done for stage, done, _ in reports if stage == "Scanning") == 6
    assert results(corpus, resumed) == results(corpus, whole)


def test_other_documents_make_another_run(corpus, small_tiles):
    add_texts(corpus, SONGS)
    with pytest.raises(Cancelled):
        scan_corpus(corpus, progress=stopping_at(2))
    add_texts(corpus, [SONGS[3]])
    assert scan_corpus(corpus).id == 2


def test_a_document_deleted_during_a_scan_loses_only_its_own_matches(corpus):
    add_texts(corpus, SONGS)
    progress = Progress(lambda stage, *_: stage == "Scanning" and delete_documents(corpus, [12]))
    best = load_matches(corpus, scan_corpus(corpus, progress=progress).id)[0]
    assert (best.a_id, best.b_id) == (41, 42)


def test_a_stored_match_aligns_as_it_scored_without_the_vector_file(corpus, options):
    add_texts(corpus, SONGS)
    run = scan_corpus(corpus, options)
    if options.vectors:
        options.vectors.unlink()
    for match in load_matches(corpus, run.id):
        alignment = align_match(corpus, run, match.a_id, match.b_id)
        assert alignment.score == pytest.approx(match.local, abs=1e-4)
        assert alignment.overall.score == pytest.approx(match.global_score, abs=1e-4)
        assert (alignment.passages[0].a_span, alignment.passages[0].b_span) == match.passages[0][:2]


def test_a_scheduler_that_cannot_be_reached_is_named(corpus, monkeypatch):
    monkeypatch.setattr("textalign.words.scan.dask_workers.CONNECT_SECONDS", 0.2)
    add_texts(corpus, SONGS[:3])
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in "nonsense://", f"127.0.0.1:{deaf.getsockname()[1]}":
            with pytest.raises(TextAlignError, match=f"{address}: "):
                scan_corpus(corpus, ScanOptions(scheduler=address))


def test_a_cluster_gives_the_same_results_though_a_worker_dies(corpus, small_tiles):
    from distributed import Client, LocalCluster

    add_texts(corpus, SONGS)
    expected = results(corpus, scan_corpus(corpus))
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        options = ScanOptions(scheduler=cluster.scheduler_address)
        assert results(corpus, scan_corpus(corpus, options)) == expected

        workers, killed = list(client.run(os.getpid).values()), threading.Event()

        def kill_one(stage, done, total):
            if stage == "Scanning" and done == 2 and not killed.is_set():
                os.kill(workers[0], signal.SIGKILL)
                killed.set()

        assert results(corpus, scan_corpus(corpus, options, Progress(kill_one))) == expected
        assert killed.is_set()
