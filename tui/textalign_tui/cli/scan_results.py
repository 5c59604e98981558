"""Which of a scan's results the command is asked for, and how each is put out and drawn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast, get_args

from textalign.errors import TextAlignError
from textalign.model.families import FamilyOrder
from textalign.model.matches import Match
from textalign.model.sharing import Measure
from textalign.operations.browsing import document_ids, find_document, listings, load_documents
from textalign.operations.drawing import Drawing, network_of_matches, table_figure
from textalign.operations.findings.families import borrowings, describe_families, list_families
from textalign.operations.findings.matches import passage_rows
from textalign.operations.findings.saving import FAMILY_FORMATS
from textalign.operations.findings.scan import ReviewedScan, without_rejected
from textalign.operations.findings.sharing import (
    known_field,
    list_sources,
    require_against,
    sharing_table,
)
from textalign.operations.opening import Corpus
from textalign.operations.options import RANKINGS, By, Ranking, ScanOptions
from textalign.operations.ranking import MatchList, View
from textalign.operations.saving import TABLE_FORMATS, format_by_ending, save_records
from textalign.wording import tr
from textalign_tui.cli.common import say
from textalign_tui.cli.findings import put_families, put_sources, put_table
from textalign_tui.cli.match_output import describe_list, print_matches, print_partners

_PRINTED = 100
"""Unless a number is asked for, so many are printed or drawn. A file gets them all."""


class Result(NamedTuple):
    put: Callable[[], None]
    """Prints it, or writes it to the file."""
    drawing: Callable[[], Drawing]


class Wanted(NamedTuple):
    view: View
    by: str
    sort: str
    group: str | None
    measure: Measure | None
    network: bool
    sources: bool
    partners: str | None
    format_: str
    output: Path | None

    def check(self, corpus: Corpus, options: ScanOptions | None) -> None:
        """Refuse what cannot be given before a long scan. A stored scan has no `options`."""
        if sum([self.group is not None, self.sources, self.partners is not None]) > 1:
            raise TextAlignError(tr("Give only one of --group, --sources and --partners."))
        if self.group is None and (self.measure or self.network):
            raise TextAlignError(tr("--measure and --network need --group."))
        if self.partners is not None and self.output:
            raise TextAlignError(
                tr("Partners are printed, not written to a file."), option="output"
            )
        if self.sort not in (sorts := get_args(FamilyOrder) if self.by == "family" else RANKINGS):
            message = tr("This list is sorted by one of {names}.", names=", ".join(sorts))
            raise TextAlignError(message, option="sort")
        if self.output:
            is_families = self.by == "family" and self.group is None and not self.sources
            format_by_ending(self.output, FAMILY_FORMATS if is_families else TABLE_FORMATS)
        if self.partners is not None:
            find_document(corpus, self.partners)
        if self.group is not None:
            known_field(listings(corpus, document_ids(corpus)), self.group)
        if self.sources and options:
            require_against(options.against)

    def result(self, scan: ReviewedScan) -> Result:
        if self.group is not None:
            return self._table(scan, self.group)
        if self.sources:
            return self._sources(scan)
        result = self._families(scan) if self.by == "family" else self._matches(scan)
        if self.partners is None:
            return result
        subject = find_document(scan.corpus, self.partners)
        return result._replace(
            put=partial(print_partners, scan.corpus, scan.run, subject, self.format_)
        )

    def _table(self, scan: ReviewedScan, field: str) -> Result:
        view, top, measure = replace(self.view, top=None), self.view.top, self.measure or "families"
        families, _, may_have_more = list_families(scan, view)
        table = sharing_table(scan, families, field, view)

        def put() -> None:
            put_table(table, measure, top, self.format_, self.output, scan.corpus.path)
            self._describe(MatchList([], 0, may_have_more))

        draw = partial(table_figure, table, measure, as_network=self.network, links=top)
        return Result(put, draw)

    def _sources(self, scan: ReviewedScan) -> Result:
        sources = list_sources(scan, self.view)[: self.view.top]
        put = partial(put_sources, scan, sources, self.format_, self.output)
        return Result(put, self._network(scan, [match for _, match in sources if match]))

    def _families(self, scan: ReviewedScan) -> Result:
        families, cut, may_have_more = list_families(
            scan, self.view, cast("FamilyOrder", self.sort)
        )
        shown = families[: self.view.top or _PRINTED]

        def put() -> None:
            put_families(scan, families if self.output else shown, self.format_, self.output)
            held = sum(len(family.links) for family in families)
            say(describe_families(len(families), held, scan.size()))
            self._describe(MatchList([f.links[0].match for f in families], 0, may_have_more))
            if cut:
                say(tr("--top or --max-expected gives weaker ones."))

        return Result(put, self._network(scan, borrowings(scan, shown)))

    def _matches(self, scan: ReviewedScan) -> Result:
        view = replace(self.view, by=cast("By", self.by), sort=cast("Ranking", self.sort))
        found = scan.stored.list(view)
        shown = found.matches[: view.top or _PRINTED]

        def put() -> None:
            if self.output:
                save_records(passage_rows(scan, found.matches), self.output, scan.corpus.path)
            else:
                ids = list({id_ for match in shown for id_ in (match.a_id, match.b_id)})
                documents = load_documents(scan.corpus, ids, structure=False)
                print_matches(shown, {d.id: d for d in documents}, self.format_)
            self._describe(found)

        return Result(put, self._network(scan, shown))

    def _describe(self, found: MatchList) -> None:
        count = len(found.matches)
        for line in describe_list(found, count if self.output else self.view.top or _PRINTED):
            say(line)

    @staticmethod
    def _network(scan: ReviewedScan, matches: Sequence[Match]) -> Callable[[], Drawing]:
        return lambda: network_of_matches(without_rejected(matches, scan.rejected), scan.labels)
