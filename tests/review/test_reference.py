import pytest

from textalign.errors import TextAlignError
from textalign.review.reference import check_reference, count_matches, pool

REFERENCE = [((0,), (0,)), ((1, 2), (1,)), ((3,), ()), ((4,), (2,))]


def test_gaps_count_for_precision_but_not_for_recall():
    predicted = [((0,), (0,)), ((1,), (1,)), ((2,), ()), ((3,), ()), ((4,), (2,))]
    counts = count_matches(predicted, REFERENCE)
    assert counts.strict == pytest.approx((3 / 5, 2 / 3, 12 / 19))
    assert counts.lax == pytest.approx((4 / 5, 1, 8 / 9))


def test_a_lax_match_overlaps_on_both_sides():
    assert count_matches([((0,), (1,))], REFERENCE).lax == (0, 0, 0)


def test_a_long_gap_is_one_row_a_sentence_and_order_within_a_row_is_free():
    counts = count_matches([((0,), ()), ((1,), ()), ((2, 3), (0,))], [((0, 1), ()), ((3, 2), (0,))])
    assert counts.strict == (1, 1, 1)


def test_pooling_adds_rows_rather_than_averaging_documents():
    counts = [count_matches(REFERENCE, REFERENCE), count_matches([((0,), (1,))], [((0,), (0,))])]
    assert pool(counts).strict[:2] == pytest.approx((4 / 5, 3 / 4))
    assert pool([]).strict == (0, 0, 0)


def test_a_reference_may_skip_and_cross_but_must_fit():
    rows = [((i,), (i,)) for i in range(4, 100) if i != 50] + [((0, 3), (1,)), ((1,), (0,))]
    check_reference(rows, (100, 100), "gold.txt")
    for sentences, cause in [
        ((99, 100), "names sentence 99 .* of A"),
        ((100, 200), "covers only 97 sentences of B"),
        ((104, 100), "ends after 100 sentences of A"),
    ]:
        with pytest.raises(TextAlignError, match=f"gold.txt does not fit .*{cause}"):
            check_reference(rows, sentences, "gold.txt")
    with pytest.raises(TextAlignError, match="holds no rows"):
        check_reference([], (1, 1), "gold.txt")
