from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from made_up_books import align, book, check_partition, pairs, reworded, rows
from textalign.errors import Cancelled, TextAlignError
from textalign.model.rows import Bead
from textalign.progress import Progress
from textalign.sentences.crf.aligner import align_sentences
from textalign.similarity import encoder

texts = st.lists(st.text("ab あ猫。「」?\0", max_size=12), max_size=14)


@given(texts, texts)
def test_every_sentence_is_in_one_row_in_order(a, b):
    beads = align(a, b).beads
    check_partition(beads, len(a), len(b))
    for bead in beads:
        if bead.a and bead.b:
            assert 0 <= bead.similarity <= 1
        else:
            assert (len(bead.a) + len(bead.b), bead.similarity) == (1, None)


@given(texts.filter(bool), texts.filter(bool), st.data())
def test_a_pin_joins_any_two_sentences(a, b, data):
    i, j = (data.draw(st.integers(0, len(text) - 1)) for text in (a, b))
    beads = align(a, b, pin=(i, j)).beads
    check_partition(beads, len(a), len(b))
    assert any(i in bead.a and j in bead.b for bead in beads)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.booleans()), max_size=8))
def test_fixed_rows_of_any_shape_stay(plan):
    fixed, i, j = [], 0, 0
    for m, n, is_fixed in plan:
        if is_fixed and m + n:
            fixed.append(Bead(range(i, i + m), range(j, j + n), None, 0.5))
        i, j = i + m, j + n
    beads = align(
        [f"Line {k}." for k in range(i)], [f"Line {k}." for k in range(j)], fixed=fixed
    ).beads
    check_partition(beads, i, j)
    assert all(bead in beads for bead in fixed)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (["猫が庭で寝ている。"], ["庭で猫が眠っています。"], [([0], [0])]),
        (
            ["朝から雨が降っていた。", "傘を持たずに家を出た。", "駅に着くと、友人が待っていた。"],
            ["朝から雨だったが、傘なしで家を出た。", "駅に着いた。", "友人が待っていた。"],
            [([0, 1], [0]), ([2], [1, 2])],
        ),
    ],
)
def test_very_short_texts(a, b, expected):
    alignment = align(a, b)
    assert rows(alignment) == expected
    assert alignment.corresponds


def check_found(alignment, wanted):
    """All of them, and at most one chance pair at each end."""
    found = pairs(alignment)
    assert all(pair in found for pair in wanted)
    assert len(found) <= len(wanted) + 2
    assert alignment.corresponds


def test_joined_sentences_make_one_row():
    a = book(60, 1)
    b = reworded([*a[:20], ", ".join(s[:-1] for s in a[20:25]) + ".", *a[25:]])
    expected = [([i], [i]) for i in range(20)] + [([20, 21, 22, 23, 24], [20])]
    assert rows(align(a, b)) == expected + [([i], [i - 4]) for i in range(25, 60)]
    assert ([20], [20, 21, 22, 23, 24]) in rows(align(b, a))


@pytest.mark.parametrize("size", [14, 300])
def test_sentences_left_out_at_random_become_gaps(size):
    a, random = book(size, 1), Random(0)
    kept = [i for i in range(size) if random.random() > 1 / 3]
    assert pairs(align(a, reworded([a[i] for i in kept]))) == [
        ([i], [j]) for j, i in enumerate(kept)
    ]


def test_prefaces_a_missing_chapter_and_notes_become_gaps():
    story = book(1400, 1)
    a = book(40, 2) + story
    b = book(70, 3) + reworded(story[:200] + story[1200:]) + book(30, 4)
    kept = [*range(200), *range(1200, 1400)]
    check_found(align(a, b), [([40 + i], [70 + j]) for j, i in enumerate(kept)])


@pytest.mark.parametrize(("n", "m"), [(300, 260), (8, 8)])
def test_unrelated_texts_are_all_gaps(n, m):
    alignment = align(book(n, 1), book(m, 2))
    assert not pairs(alignment)
    assert not alignment.corresponds
    check_partition(alignment.beads, n, m)


def test_one_story_shared_by_two_anthologies_is_found():
    story = book(30, 1)
    alignment = align(book(300, 2) + story + book(100, 3), book(50, 4) + story + book(300, 5))
    check_found(alignment, [([300 + k], [50 + k]) for k in range(30)])


def test_a_few_sentences_against_many():
    many = book(200, 1)
    check_partition(align(many[120:121], many).beads, 1, 200)
    check_found(align(reworded(many[120:124]), many), [([k], [120 + k]) for k in range(4)])


@pytest.mark.parametrize("text", [book(100, 1) * 8, ["La la la."] * 300])
def test_a_text_that_repeats_itself(text):
    assert rows(align(text, text)) == [([k], [k]) for k in range(len(text))]


def test_an_empty_side_is_all_gaps():
    assert rows(align([], ["One.", "Two."])) == [([], [0]), ([], [1])]


def test_a_pin_far_from_the_likely_path_is_kept():
    a = book(400, 1)
    found = pairs(align(a, reworded(a), pin=(100, 300)))
    assert any(100 in i and 300 in j for i, j in found)
    assert found[0] == ([0], [0])
    assert found[-1] == ([399], [399])


def test_a_short_stretch_in_a_long_book_reads_only_its_surroundings():
    class Counted(list):
        reads = 0

        def __getitem__(self, index):
            self.reads += 1
            return super().__getitem__(index)

    a = Counted(book(5000, 1))
    fixed = [Bead(range(i, i + 1), range(i, i + 1)) for i in range(5000) if i not in (2500, 2501)]
    assert rows(align(a, reworded(a), fixed=fixed)) == [([i], [i]) for i in range(5000)]
    assert 0 < a.reads < 500


def test_impossible_demands_are_refused():
    a = book(3, 1)
    with pytest.raises(TextAlignError, match="cannot share a row"):
        align(a, a, fixed=[Bead(range(1, 2), range(1, 2))], pin=(0, 2))
    with pytest.raises(TextAlignError, match="overlap, cross"):
        align(a, a, fixed=[Bead(range(2), range(1)), Bead(range(1, 3), range(1, 2))])


def test_equal_sentences_score_1_and_reworded_ones_less():
    a = book(30, 1)
    assert [bead.similarity for bead in align(a, a).beads] == pytest.approx([1] * 30, abs=0.02)
    assert all(0.3 < bead.similarity < 0.95 for bead in align(a, reworded(a)).beads)


def test_rows_without_evidence_are_unsure():
    a = book(40, 1)
    beads = align([*a[:20], *book(3, 2), *a[22:]], a).beads
    assert min(bead.confidence for bead in beads if {20, 21} & {*bead.a}) < 0.9
    assert beads[5].confidence > 0.95


def test_gaps_that_face_the_other_texts_gaps_are_not_sure():
    story = book(80, 1)
    a = [*story[:40], *book(30, 2), *story[40:]]
    for own, sure in (([], True), (book(30, 3), False)):
        beads = align(a, [*story[:40], *own, *story[40:]]).beads
        [gap] = [bead for bead in beads if 55 in bead.a]
        assert not gap.b
        assert (gap.confidence >= 0.95) == sure


def test_japanese_synonyms_are_alike():
    synonym, other = (
        align(["書物が届いた。"], [b]).beads[0] for b in ("ブックが届いた。", "トラックが届いた。")
    )
    assert synonym.similarity > other.similarity


def test_old_kana_match_new():
    old = ["けふはてふてふがとんでゐる。", "こゑをあげてわらひませう。"]
    new = ["きょうはちょうちょうがとんでいる。", "こえをあげてわらいましょう。"]
    beads = align(old, new).beads
    assert [len(bead.a) == len(bead.b) == 1 and bead.similarity > 0.5 for bead in beads] == [
        True
    ] * 2


JAPANESE = [
    "その灯台は1887年に建てられた。",
    "冬になると船はほとんど来なかった。",
    "老人は毎晩、長い階段をのぼって火をともし、朝まで暗い海を見ていた。",
    "「寂しくないの？」",
    "彼は笑って首を振った。",
]
ENGLISH = [
    "The lighthouse was built in 1887.",
    "In winter hardly any ships came.",
    "Every night the old man climbed the long stairs and lit the lamp.",
    "He watched the dark sea until morning.",
    "“Aren't you lonely?”",
    "He laughed and shook his head.",
]


@pytest.mark.parametrize("neural", [False, True])
def test_japanese_against_english(neural, small_model):
    alignment = align(JAPANESE, ENGLISH, model=small_model if neural else None)
    assert rows(alignment) == [([0], [0]), ([1], [1]), ([2], [2, 3]), ([3], [4]), ([4], [5])]


def test_a_sentence_added_to_a_very_short_text_leaves_its_row_in_doubt(small_model):
    english = [ENGLISH[0], "My sister sells apples at the market.", *ENGLISH[1:]]
    [row] = [bead for bead in align(JAPANESE, english, model=small_model).beads if 1 in bead.b]
    assert not row.a or row.confidence < 0.6


def test_related_texts_with_no_word_in_common_are_paired_by_their_lengths():
    a = book(120, 1)
    greek = [
        s.lower().translate(str.maketrans("abcdefghiklmnoprstu", "αβψδεφγηικλμνοπρστυ")) for s in a
    ]
    found = align(a, greek, languages=("la", "el"))
    assert found.corresponds
    assert pairs(found) == [([k], [k]) for k in range(120)]


def encoded(a, b, **options):
    """Whether the model's layers were run."""
    stages = []
    align_sentences(a, b, progress=Progress(lambda stage, *_: stages.append(stage)), **options)
    return "Encoding sentences" in stages


def test_only_doubt_is_worth_encoding(small_model):
    a = book(80, 7)
    assert not encoded(a, a, model=small_model)
    assert encoded(a, [*a[:40], *book(3, 8), *a[42:]], model=small_model)


def test_a_realignment_loads_no_model_for_what_the_first_run_read(small_model, monkeypatch):
    a = book(80, 9)
    align(a, a, model=small_model)
    monkeypatch.setattr(encoder, "load_network", None)
    assert any(20 in i and 23 in j for i, j in pairs(align(a, a, model=small_model, pin=(20, 23))))


@pytest.mark.parametrize(("a", "b"), [([""], [""]), (["", "猫", "\0"], ["\ud800", " ", "cat"])])
def test_sentences_without_tokens(a, b, small_model):
    check_partition(align(a, b, model=small_model).beads, len(a), len(b))


def test_it_can_be_cancelled_midway():
    def listen(stage, done, total):
        if stage == "Looking for rows":
            progress.cancel()

    progress = Progress(listen)
    with pytest.raises(Cancelled):
        align_sentences(book(30, 1), book(30, 1), progress=progress)
