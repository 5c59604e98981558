"""Grouping the passages of a scan into families.

A family grows from one passage, its seed. The seed's extent is carried into each text that the
family reaches, and another passage joins only if it coincides with that extent: their overlap is
more than half of the longer. Every member therefore holds the middle of the seed, and a chain of
overlaps cannot lead the family away from it.
"""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from textalign.model.families import Family, Link, Member
from textalign.model.matches import Match
from textalign.model.spans import Span
from textalign.words.arranging import copy_groups

Extent = tuple[float, float]

_NEARLY_ALL = 0.8


class _Shared(NamedTuple):
    """A passage, or all those of two near-copies, with the stretch of each text that it takes."""

    a: Member
    b: Member
    passages: Sequence[Match]

    @property
    def score(self) -> float:
        return max(match.score for match in self.passages)


class _Places:
    """Finds what is shared at a place in a text."""

    def __init__(self, shared: Iterable[_Shared]) -> None:
        self._sides: dict[int, list[tuple[Span, Member, int]]] = defaultdict(list)
        for number, (a, b, _) in enumerate(shared):
            self._sides[a.id].append((a.span, b, number))
            self._sides[b.id].append((b.span, a, number))
        for sides in self._sides.values():
            sides.sort()

    def coinciding(self, id_: int, extent: Extent) -> Iterator[tuple[Span, Member, int]]:
        """Each as its span here, its other side and its number."""
        sides, (start, end) = self._sides[id_], extent
        first = bisect_left(sides, start - (end - start), key=lambda side: side[0].start)
        for side in sides[first : bisect_left(sides, end, key=lambda side: side[0].start)]:
            if 2 * _overlap(side[0], extent) > max(_length(side[0]), end - start):
                yield side

    def holding(self, id_: int, extent: Extent) -> Iterator[tuple[Span, Member, int]]:
        return (side for side in self._sides[id_] if _is_within(extent, side[0]))


def group_families(
    passages: Iterable[Match],
    pairs: Iterable[Match],
    order: Callable[[int], Any] = int,
    is_vague: Callable[[Match], bool] = lambda _: False,
) -> list[Family]:
    """The families of some passages, each a match of its own. Each passage is in one family.

    `pairs` are all the scan's matches, which tell what texts are near-copies. `order` is a key by
    which the texts' ids are sorted within a family. A passage that `is_vague` does not show where
    its texts agree, and so is joined only with those between reprints of the same two.
    """
    copies = [match for match in pairs if match.copy]
    reprints = _Places(_shared([part]) for match in copies for part in match.by_passage())
    together: dict[object, list[Match]] = defaultdict(list)
    for number, match in enumerate(passages):
        together[(match.a_id, match.b_id) if match.copy else number].append(match)
    shared = [_shared(matches) for matches in together.values()]

    # The commonest extent makes the best seed, since longer and shorter ones both coincide with it.
    counts = Counter(side for each in shared for side in (each.a, each.b))
    shared.sort(key=lambda each: (-counts[each.a] - counts[each.b], -each.score, each.a, each.b))
    works, free = copy_groups(copies), set(range(len(shared)))
    vague: dict[frozenset[int], list[_Shared]] = defaultdict(list)
    for number, each in enumerate(shared):
        if is_vague(each.passages[0]):
            free.remove(number)
            vague[frozenset(works.get(side.id, side.id) for side in (each.a, each.b))].append(each)
    places, groups = _Places(shared), list(vague.values())
    for seed, each in enumerate(shared):
        if seed in free:
            groups.append([shared[k] for k in _grown(each.a, places, reprints, free)])
    parts = (part for group in groups for part in _apart_from_reprints(group, works))
    families = [_family(group, works, order) for group in _without_repeats(parts)]
    return sorted(families, key=lambda family: (family.copy, -family.score, family.members))


def _shared(passages: Sequence[Match]) -> _Shared:
    a = Member(passages[0].a_id, _cover(match.a_span for match in passages))
    b = Member(passages[0].b_id, _cover(match.b_span for match in passages))
    return _Shared(a, b, passages)


def _grown(seed: Member, places: _Places, reprints: _Places, free: set[int]) -> list[int]:
    """Take from `free` the numbers of all that coincides with the seed, in any text it reaches."""
    taken = []
    reached: dict[int, list[Extent]] = defaultdict(list, {seed.id: [seed.span]})
    queue: deque[tuple[int, Extent]] = deque([seed])

    def reach(extent: Extent, here: Span, there: Member) -> None:
        scale = _length(there.span) / max(_length(here), 1)
        start, end = (there.span.start + (edge - here.start) * scale for edge in extent)
        if not any(_is_within((start, end), known) for known in reached[there.id]):
            reached[there.id].append((start, end))
            queue.append((there.id, (start, end)))

    while queue:
        id_, extent = queue.popleft()
        for here, there, number in places.coinciding(id_, extent):
            if number in free:
                free.remove(number)
                taken.append(number)
                reach(extent, here, there)
        # The same place in a reprint is the same passage, though the scan may not say so.
        for here, there, _ in reprints.holding(id_, extent):
            if not reached[there.id]:
                reach(extent, here, there)
    return taken


def _apart_from_reprints(group: list[_Shared], works: Mapping[int, int]) -> Iterator[list[_Shared]]:
    """A borrowing of only part of a reprinted text is a finding of its own, beside the reprint."""
    by_work: dict[int | None, list[_Shared]] = defaultdict(list)
    for each in group:
        a, b = (works.get(side.id, side.id) for side in (each.a, each.b))
        by_work[a if a == b else None].append(each)
    borrowed = by_work.pop(None, [])
    longest = max((_length(s.span) for each in borrowed for s in (each.a, each.b)), default=0)
    for reprints in by_work.values():
        if longest < _NEARLY_ALL * min(_length(each.a.span) for each in reprints):
            yield reprints
        else:
            borrowed += reprints
    if borrowed:
        yield borrowed


def _without_repeats(groups: Iterable[list[_Shared]]) -> list[list[_Shared]]:
    """A group that has no place but those of a longer one says nothing new, and joins that."""
    kept: list[list[_Shared]] = []
    holders: dict[int, list[tuple[Span, int]]] = defaultdict(list)
    for group in sorted(groups, key=lambda group: -_length(group[0].a.span)):
        members = _members(group)
        homes = set.intersection(
            *({k for span, k in holders[id_] if _is_within(own, span)} for id_, own in members)
        )
        if homes:
            kept[min(homes)] += group
        else:
            for id_, span in members:
                holders[id_].append((span, len(kept)))
            kept.append(group)
    return kept


def _members(group: Iterable[_Shared]) -> list[Member]:
    """The places of the passages. One that lies mostly within a longer one is part of that."""
    sides = {side for each in group for side in (each.a, each.b)}
    spans: dict[int, list[Span]] = defaultdict(list)
    for id_, span in sorted(sides, key=lambda side: (-_length(side.span), side)):
        known = spans[id_]
        home = next((k for k, other in enumerate(known) if _is_within(span, other)), None)
        if home is None:
            known.append(span)
        else:
            known[home] = _cover([known[home], span])
    return [Member(id_, span) for id_, known in spans.items() for span in known]


def _family(group: list[_Shared], works: Mapping[int, int], order: Callable[[int], Any]) -> Family:
    members = sorted(_members(group), key=lambda member: (order(member.id), member))
    places: dict[int, list[int]] = defaultdict(list)
    for place, member in enumerate(members):
        places[member.id].append(place)

    def place_of(side: Member) -> int:
        return max(places[side.id], key=lambda place: _overlap(members[place].span, side.span))

    links = [Link(m, place_of(a), place_of(b)) for a, b, passages in group for m in passages]
    links.sort(key=lambda link: (-link.match.score, link.key))
    return Family(tuple(members), tuple(links), len({works.get(id_, id_) for id_ in places}))


def _cover(spans: Iterable[Span]) -> Span:
    starts, ends = zip(*spans, strict=True)
    return Span(min(starts), max(ends))


def _length(extent: Extent) -> float:
    return extent[1] - extent[0]


def _overlap(one: Extent, other: Extent) -> float:
    return min(one[1], other[1]) - max(one[0], other[0])


def _is_within(inner: Extent, outer: Extent) -> bool:
    """Whether most of `inner` lies in `outer`."""
    return 2 * _overlap(inner, outer) > _length(inner)
