import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import textalign
from made_up_books import align, book, check_partition, moves, pairs, reworded

BOOK = book(240, 1)


def check_moves(alignment, n, m):
    """Each sentence of a move is a gap in the rows, is in one move only, and is no sure gap."""
    check_partition(alignment.beads, n, m)
    for side in (0, 1):
        gaps = {bead[side][0]: bead for bead in alignment.beads if not bead[1 - side]}
        moved = [number for move in alignment.moves for number in move[side]]
        assert len(set(moved)) == len(moved) and set(moved) <= set(gaps)
        for move in alignment.moves:
            assert move[side] and gaps[move[side][0]].confidence == pytest.approx(
                1 - move.confidence
            )


def aligned_in_order(order):
    """Checks that every sentence finds its partner when B has them in this order."""
    found = align(BOOK, reworded([BOOK[i] for i in order]))
    check_moves(found, len(BOOK), len(order))
    assert sorted(pairs(found) + moves(found)) == sorted(([i], [j]) for j, i in enumerate(order))
    return found


def test_shuffled_chapters_are_paired():
    chapters = [range(k, k + 20) for k in range(0, 240, 20)]
    Random(0).shuffle(chapters)
    assert aligned_in_order([i for chapter in chapters for i in chapter]).moves


def test_of_two_stretches_that_changed_places_the_shorter_is_the_move():
    found = aligned_in_order([*range(160, 240), *range(160)])
    assert moves(found) == [([160 + k], [k]) for k in range(80)]
    assert min(move.confidence for move in found.moves) > 0.9


@pytest.mark.parametrize("to", [51, 54, 200])
def test_a_single_sentence_that_changed_places(to):
    order = [*range(50), *range(51, 240)]
    order.insert(to, 50)
    assert len(aligned_in_order(order).moves) == 1


def test_two_anthologies_in_different_orders_with_stories_of_their_own():
    x, y, z = BOOK[:60], BOOK[60:120], BOOK[120:180]
    found = align([*x, *book(50, 2), *y, *z], reworded([*z, *y, *book(40, 3), *x]))
    starts = [(0, 160), (110, 60), (170, 0)]
    wanted = [([i + k], [j + k]) for i, j in starts for k in range(60)]
    assert sorted(pairs(found) + moves(found)) == wanted


def test_a_stretch_that_both_texts_have_twice_is_paired_twice():
    x, y, z, twice = BOOK[:60], BOOK[60:120], BOOK[120:180], BOOK[180:210]
    found = align([*x, *twice, *y, *twice, *z], [*reworded(twice), *z, *x, *y[:1], *twice, *y[1:]])
    paired = {i for a, _ in pairs(found) + moves(found) for i in a}
    assert paired >= {*range(61, 89), *range(151, 179)}


def test_a_stretch_that_one_text_has_twice_is_paired_once():
    found = align([*BOOK, *BOOK[40:70]], reworded(BOOK))
    assert (pairs(found), found.moves) == ([([k], [k]) for k in range(240)], [])


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 50), st.integers(1, 9)), min_size=1, max_size=9))
def test_any_cutting_and_repeating_gives_sound_moves(pieces):
    b = reworded([sentence for start, size in pieces for sentence in BOOK[start : start + size]])
    check_moves(align(BOOK[:60], b), 60, len(b))


def test_the_library_and_the_command_name_the_true_partners(tmp_path, cli):
    a, b = BOOK[:60], reworded(BOOK[40:60] + BOOK[:40])
    wanted = [([i], [(i + 20) % 60]) for i in range(60)]
    rows = textalign.align(a, b, languages=("en", "en"))
    assert [(list(row.a_sentences), list(row.b_sentences)) for row in rows] == wanted
    assert (rows.moved, rows[40].b) == (list(range(40, 60)), b[0])

    for name, text in (("a.txt", a), ("b.txt", b)):
        (tmp_path / name).write_text("\n".join(text))
    corpus = tmp_path / "corpus.db"
    cli("import", corpus, tmp_path / "a.txt", tmp_path / "b.txt", "--split", "line")
    printed = cli("align", corpus, 1, 2, "--method", "lexical", "--format", "beads").stdout
    assert [tuple(map(json.loads, line.split(":"))) for line in printed.splitlines()] == wanted
