import pytest

from textalign.errors import TextAlignError
from textalign.operations.comparing import find_passages
from textalign.progress import Progress
from textalign.store.documents import delete_documents
from textalign.words.options import ScanOptions
from word_fixtures import WORDS, add_texts, babble

INDEX, ALL = ScanOptions(search="index"), ScanOptions(search="all")
SONGS = [
    "坊やのお守はどこへ行った\nあの山越えて里へ行った",
    "山の向こうに雲がわく\n川を越えたら海がある",
    "粉雪の降る町をゆく",
    "アノヤマコエテ\nタニコエテ",
    "雪の朝に鳥が鳴く",
    "東京行きの汽車に乗る",
]


def ids_found(corpus, query, options=INDEX, **more):
    return [match.b_id for match in find_passages(corpus, query, options, **more).matches]


@pytest.mark.parametrize("query", ["あの山越えて", "雪", "川を越えたら", "の"])
def test_the_best_is_what_aligning_every_document_gives(corpus, query):
    add_texts(corpus, SONGS)
    quick, full = (find_passages(corpus, query, o).matches[0] for o in (INDEX, ALL))
    assert (quick.b_id, quick.a_span, quick.b_span) == (full.b_id, full.a_span, full.b_span)
    assert quick.score == pytest.approx(full.score, abs=0.5)


def test_other_spellings_and_shared_kanji_are_found(corpus):
    add_texts(corpus, SONGS)
    assert ids_found(corpus, "あの山越えて")[:2] == [1, 4]
    assert set(ids_found(corpus, "雪")) >= {3, 5}
    assert ids_found(corpus, "zebra") == []


def test_each_place_in_a_long_text_is_a_passage(corpus):
    query = " ".join(WORDS[-12:])
    head, tail = query[:41], query[42:]
    book = f"{babble(1, 900)}.\n{tail}.\n{babble(2, 900)}.\n{head}.\n{babble(3, 900)}"
    add_texts(corpus, [babble(4, 50), book])
    findings = find_passages(corpus, query, INDEX)
    best = findings.matches[0]
    assert best.b_id == 2
    assert {passage.b_span.of(book) for passage in best.passages[:2]} == {head, tail}
    assert findings.align(best).passages[0].b_span == best.b_span


def test_the_documents_asked_for_are_searched(corpus):
    add_texts(corpus, SONGS[:3], "first", artists="xyx")
    add_texts(corpus, SONGS[3:], "second")
    assert 1 not in ids_found(corpus, "あの山越えて", exclude=1)
    assert (
        ids_found(corpus, "あの山越えて", ScanOptions(search="index", collection="second"))[0] == 4
    )
    where = ScanOptions(search="index", where=(("artist", "x"),))
    assert set(ids_found(corpus, "山の雪", where)) == {1, 3}


def test_a_corpus_is_read_once_until_it_changes(corpus):
    add_texts(corpus, SONGS)
    ids_found(corpus, "雪")
    totals = set()
    ids_found(corpus, "汽車", progress=Progress(lambda _stage, _done, total: totals.add(total)))
    assert len(SONGS) not in totals
    delete_documents(corpus, [6])
    add_texts(corpus, ["夜汽車の窓", "汽車は出てゆく"])
    assert set(ids_found(corpus, "汽車")) == {7, 8}


def test_a_query_without_words_is_refused(corpus):
    add_texts(corpus, SONGS)
    with pytest.raises(TextAlignError, match="no words"):
        find_passages(corpus, "……", INDEX)
