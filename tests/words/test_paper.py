"""The first paper's tables, and its recurrences against Biopython's."""

import numpy as np
import pytest
from Bio.Align import PairwiseAligner, substitution_matrices
from hypothesis import given
from hypothesis import strategies as st

from textalign.progress import Progress
from textalign.words.options import Gaps, ScoringOptions
from textalign.words.pairwise import paths
from textalign.words.pairwise.paths import Matrix
from textalign.words.scan.bounds import ByteScores, PackedTexts
from word_fixtures import FixedScoring, compare_strings, write_vectors

SIMILAR = {("柴犬", "猫"): 0.716, ("走っ", "歩い"): 0.786, ("いく", "いる"): 0.627}
# UniDic reads 柴犬 as one word, as the paper does.
OTHERS = ["が", "を", "て", "小さく", "可愛い", "町", "の", "大きな"]


def paper_options(tmp_path, field_and_square):
    """Vectors with the tables' similarities, and 0 for any other two words."""
    axes = iter(np.eye(20))
    vectors = {word: next(axes) for word in OTHERS}
    for (a, b), cosine in (SIMILAR | {("草原", "広場"): field_and_square}).items():
        vectors[a] = next(axes)
        vectors[b] = cosine * vectors[a] + (1 - cosine**2) ** 0.5 * next(axes)
    return ScoringOptions(method="paper", vectors=write_vectors(tmp_path / "v.txt", vectors))


def table(path, a, b):
    return [
        (c.a and c.a.of(a), c.b and c.b.of(b), c.similarity and round(c.similarity, 3))
        for c in path.columns
    ]


def test_table_1(tmp_path):
    a, b = "柴犬が草原を走っていく", "猫が広場を歩いている"
    [path] = compare_strings(a, b, paper_options(tmp_path, 0.437)).passages
    assert [row[2] for row in table(path, a, b)] == [0.716, 1, 0.437, 1, 0.786, 1, 0.627]
    assert [column.identical for column in path.columns] == [0, 1, 0, 1, 0, 1, 0]
    assert (path.identical, round(path.mean, 3)) == (3, 0.795)


def test_table_2(tmp_path):
    a, b = "小さくて可愛い柴犬が草原を走っていく。", "猫が、町の大きな広場を歩いている。"
    alignment = compare_strings(a, b, paper_options(tmp_path, 0.488))
    expected = [
        ("小さく", None, None),
        ("て", None, None),
        ("可愛い", None, None),
        ("柴犬", "猫", 0.716),
        ("が", "が", 1),
        (None, "町", None),
        (None, "の", None),
        (None, "大きな", None),
        ("草原", "広場", 0.488),
        ("を", "を", 1),
        ("走っ", "歩い", 0.786),
        ("て", "て", 1),
        ("いく", "いる", 0.627),
    ]
    assert table(alignment.overall, a, b) == expected
    assert table(alignment.passages[0], a, b) == expected[3:]
    assert alignment.score == pytest.approx(4.917, abs=5e-4)
    assert alignment.overall.score == pytest.approx(4.917 - 0.7, abs=5e-4)


def biopython(scoring, a, b, mode):
    alphabet = "".join(chr(0x41 + k) for k in range(len(scoring.values)))
    aligner = PairwiseAligner(
        mode=mode,
        substitution_matrix=substitution_matrices.Array(
            alphabet, data=scoring.values.astype(float)
        ),
        open_gap_score=-scoring.gaps.open,
        extend_gap_score=-scoring.gaps.extend,
    )
    return aligner.score(*("".join(alphabet[k] for k in terms) for terms in (a, b)))


@st.composite
def scorings(draw):
    random = np.random.default_rng(draw(st.integers(0, 1000)))
    values = random.uniform(-1, 1, (8, 8)) * draw(st.sampled_from([1, 9]))
    if draw(st.booleans()):
        values = values.round()  # Many ties.
    open_ = draw(st.sampled_from([0.0, 0.137, 0.5, 2.0, 100.0]))
    extend = open_ * draw(st.sampled_from([0, 0.2, 1]))
    return FixedScoring(np.maximum(values, values.T), Gaps(open_, extend))


def sequences(longest):
    return st.builds(
        lambda seed, n: np.random.default_rng(seed).integers(8, size=n, dtype=np.int32),
        st.integers(0, 1000),
        st.integers(1, longest),
    )


@pytest.mark.parametrize("in_strips", [False, True])
@given(scoring=scorings(), a=sequences(50), b=sequences(50))
def test_scores_equal_biopython_and_paths_earn_them(in_strips, scoring, a, b):
    with pytest.MonkeyPatch.context() as patch:
        if in_strips:
            for name, value in (
                ("STRIP_CELLS", 0),
                ("STRIP_ROWS", 3),
                ("CHECKPOINTS", 3),
                ("REACH", 2),
            ):
                patch.setattr(paths, name, value)
        matrix = Matrix(scoring, a, b, Progress())
        traces = {
            "local": matrix.smith_waterman(matrix.whole),
            "global": matrix.needleman_wunsch(matrix.whole),
        }
        for mode, trace in traces.items():
            expected = pytest.approx(biopython(scoring, a, b, mode), abs=1e-4)
            assert matrix.score(local=mode == "local") == expected
            assert trace.score == expected
            assert matrix.column_scores(trace).sum() == expected
    whole = traces["global"]
    assert whole.a[whole.a >= 0].tolist() == list(range(len(a)))
    assert whole.b[whole.b >= 0].tolist() == list(range(len(b)))


@given(
    scorings(),
    st.lists(sequences(150), min_size=1, max_size=3),
    st.lists(sequences(150), min_size=1, max_size=35),
)
def test_integer_bounds_hold_and_are_near(scoring, rows, columns):
    bounds = ByteScores(scoring, PackedTexts.of(rows), PackedTexts.of(columns)).bounds(
        1, Progress()
    )
    for i, j in np.ndindex(len(rows), len(columns)):
        matrix = Matrix(scoring, rows[i], columns[j], Progress())
        for mode, (low, high) in bounds.items():
            assert low[i, j] - 1e-4 <= matrix.score(local=mode == "local") <= high[i, j] + 1e-4
        low, high = bounds["local"]
        assert high[i, j] - low[i, j] <= 2 * (len(rows[i]) + len(columns[j])) / scoring.scale
