"""Finding a user's regular expression, which may be wrong or may never finish."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from time import thread_time

import numpy as np
import regex

from textalign.errors import TextAlignError
from textalign.progress import Progress
from textalign.wording import tr
from textalign.words.concordance.hits import MOST_HITS, Hits, require_few

SECONDS, SECONDS_A_MILLION = 1.0, 0.75
"""A search is stopped after this much processor time, and this much more a million characters."""
MOST_REPEATS = 100_000

_PLUS = regex.compile(r"\)\s*(?:\+|\{[\d\s]+,)")
"""A group that may repeat further is copied once more."""
_REPEAT = regex.compile(r"(?<=(.))\{\s*(\d[\d\s]*)[,}]", regex.DOTALL)


def compile_pattern(pattern: str) -> "regex.Pattern[str]":
    """`^` and `$` match at each line."""
    try:
        if _unrolled_size(pattern) > MOST_REPEATS:
            raise OverflowError
        return regex.compile(pattern, regex.MULTILINE)
    except (OverflowError, RecursionError, MemoryError) as error:
        message = tr("The pattern is too large. Use smaller counts or fewer groups.")
        raise TextAlignError(message, option="regex") from error
    except (regex.error, ValueError, KeyError) as error:
        message = tr("That is not a regular expression: {cause}.", cause=error)
        raise TextAlignError(message, option="regex") from error


def _unrolled_size(pattern: str) -> int:
    """A bound on how often any part is copied: compiling `(a{1000}){1000}` makes a million `a`s."""
    counts = [(before, int("".join(digits.split()))) for before, digits in _REPEAT.findall(pattern)]
    of_groups = [count or 1 for before, count in counts if before == ")" or before.isspace()]
    of_others = [count for before, count in counts if before != ")" and not before.isspace()]
    return math.prod(of_groups) * max([1, *of_others]) << len(_PLUS.findall(pattern))


def find_pattern(pattern: str, texts: Sequence[str], progress: Progress) -> Hits:
    """The matches in the texts as they are written. A match of no characters is no hit."""
    compiled = compile_pattern(pattern)
    deadline = thread_time() + SECONDS + SECONDS_A_MILLION * sum(map(len, texts)) / 1e6
    edges: list[int] = []
    totals = []
    try:
        for number, text in enumerate(texts):
            if number % 64 == 0:
                progress.check()
            edges += _edges(compiled, text, deadline)
            totals.append(len(edges) // 2)
            require_few(totals[-1])
    except (TimeoutError, MemoryError) as error:
        message = tr(
            "The pattern takes too long, and was stopped."
            " A repeat inside a repeat, as in (a+)+, is the usual cause."
        )
        raise TextAlignError(message, option="regex") from error
    starts, ends = np.array(edges, np.int64).reshape(-1, 2).T
    homes = np.arange(len(texts)).repeat(np.diff(np.array([0, *totals])))
    order = np.lexsort([starts, homes])
    return Hits(texts, homes, starts, ends).only(order[(starts < ends)[order]])


def _edges(pattern: "regex.Pattern[str]", text: str, deadline: float) -> list[int]:
    """The start and end of each match, unless this thread's processor time passes the deadline."""
    # The library's timeout counts the time of all threads, so another job can make it come early.
    patience = 1
    while (left := deadline - thread_time()) > 0:
        with suppress(TimeoutError):
            # `concurrent` releases the GIL, so that the screen answers however long this takes.
            matches = pattern.finditer(text, concurrent=True, timeout=left * patience)
            return [edge for match in islice(matches, MOST_HITS + 1) for edge in match.span()]
        patience *= 4
    raise TimeoutError
