"""Families, who shares with whom, sources and figures, for plain strings."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from warnings import warn

from textalign.api.arguments import File, list_of_strings
from textalign.api.words import scan
from textalign.errors import TextAlignError
from textalign.model.families import Family
from textalign.model.matches import Match
from textalign.model.sharing import MEASURES, Measure, SharingTable
from textalign.model.word_alignment import WordAlignment
from textalign.operations import drawing
from textalign.progress import Progress
from textalign.wording import tr
from textalign.words.families import group_families
from textalign.words.sharing import Counted, best_sources, count_sharing, source_limit


def families(
    texts: Sequence[str],
    *,
    against: Sequence[str] | None = None,
    model: str | None = None,
    vectors: File | None = None,
    progress: Progress | None = None,
) -> list[Family]:
    """Each passage beyond chance, with all the texts that have it, best first and reprints last.

    A member's `id` is its text's place in `[*texts, *against]`.
    """
    texts = list_of_strings(texts)
    passages = scan(
        texts, against=against, by="passage", model=model, vectors=vectors, progress=progress
    )
    if against is not None:
        passages = [replace(match, b_id=len(texts) + match.b_id) for match in passages]
    return group_families(passages, passages)


def who_shares(
    found: Sequence[Family], texts: Sequence[str], groups: Sequence[str], *, field: str = "group"
) -> SharingTable:
    """Count families by the group of each text, such as its author's name."""
    texts, ids = list_of_strings(texts), (m.id for family in found for m in family.members)
    if len(groups) != len(texts) or max(ids, default=-1) >= len(texts):
        raise TextAlignError(tr("Give all the texts of the families, and a group for each."))
    names = ["" if group is None else str(group) for group in groups]
    return count_sharing(field, found, [Counted(k, names[k], len(t)) for k, t in enumerate(texts)])


def sources(
    texts: Sequence[str],
    against: Sequence[str],
    *,
    model: str | None = None,
    vectors: File | None = None,
    progress: Progress | None = None,
) -> list[Match | None]:
    """For each text, its best match in `against`, or None if chance could give all that it has."""
    texts = list_of_strings(texts)
    matches = scan(texts, against=against, model=model, vectors=vectors, progress=progress)
    likely = (match for match in matches if match.expected <= source_limit(len(texts)))
    return list(best_sources(range(len(texts)), likely).values())


def save_figure(
    result: WordAlignment | SharingTable | Sequence[Match],
    file: File,
    labels: Sequence[str] = (),
    *,
    measure: Measure = "families",
    network: bool = False,
) -> None:
    """Draw `compare`'s paths, `scan`'s network or a table's heat map, as .svg, .pdf or .png.

    `labels` name the texts. With `network`, a table is drawn as a network.
    """
    figure: drawing.Drawing
    if measure not in MEASURES:
        raise TextAlignError(tr("Give families, rate or passages."), option="measure")
    if isinstance(result, SharingTable):
        figure = drawing.table_figure(result, measure, as_network=network)
    elif isinstance(result, WordAlignment):
        a, b, *_ = _names(labels or ["A", "B"], 2)
        figure = drawing.PathFigure(result, a, b)
    else:
        count = max((max(match.a_id, match.b_id) + 1 for match in result), default=0)
        names = _names(labels or [str(place) for place in range(count)], count)
        figure = drawing.network_of_matches(result, dict(enumerate(names)))
    if remark := drawing.save_figure(figure, Path(file)):
        warn(remark, stacklevel=2)


def _names(labels: Sequence[str], count: int) -> list[str]:
    if len(names := list_of_strings(labels)) < count:
        raise TextAlignError(tr("Give a label for each text."), option="labels")
    return names
