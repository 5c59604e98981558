"""Collating witnesses: their tokens are aligned, and then joined into columns."""

from collections.abc import Sequence

from textalign.errors import TextAlignError
from textalign.model.collation import Collation, CollationOptions, Witness
from textalign.progress import Progress
from textalign.wording import tr
from textalign.words.collation.columns import join_columns
from textalign.words.collation.profile import align_witnesses
from textalign.words.collation.tokens import read_witnesses

MOST_WITNESSES = 100


def collate(
    witnesses: Sequence[Witness], options: CollationOptions, progress: Progress
) -> Collation:
    if not 2 <= len(witnesses) <= MOST_WITNESSES:
        raise TextAlignError(tr("A collation takes from 2 to {n} texts.", n=MOST_WITNESSES))
    tokens = read_witnesses(witnesses, options, progress)
    if not any(witness.keys for witness in tokens):
        raise TextAlignError(tr("The texts have no words to compare."))
    table = align_witnesses(tokens, progress)
    progress.report(tr("Listing the variants"))
    return Collation(witnesses, join_columns(tokens, table), options)
