"""Saying what an import did, in a few lines however many files it had."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from textalign.formats.reading import Refusal
from textalign.model.documents import label_of
from textalign.operations.imports.source import Source
from textalign.wording import about_file, listed, tr, trn

MOST_LISTED = 20
"""With more files than this, the summary has a line for each kind of file instead."""

_EXAMPLES = 3


@dataclass
class Summary:
    collection: str
    refusals: list[Refusal] = field(default_factory=list)
    """The files that cannot be read, and that the user chose to go on without."""
    folder_notes: list[str] = field(default_factory=list)
    document_ids: list[int] = field(default_factory=list)
    run_ids: list[int] = field(default_factory=list)
    skipped: list[Path] = field(default_factory=list)
    """The files that the corpus already had."""
    left_out: Counter[str] = field(default_factory=Counter)
    """For each kind of text that is in no document, its characters in all the files."""
    _by_file: list[str] = field(default_factory=list)
    _notes: list[str] = field(default_factory=list)
    _kinds: dict[str, list[Path]] = field(default_factory=lambda: defaultdict(list))

    def add_known(self, source: Source, ids: list[int]) -> None:
        self.skipped.append(source.path)
        line = tr("{path}: already imported as {documents}.", path=source.path, documents=_ids(ids))
        self._by_file.append(line)

    def add_stored(self, source: Source, ids: list[int], runs: list[int]) -> None:
        self.document_ids += ids
        self.run_ids += runs
        self.left_out.update(source.contents.left_out)
        languages = ", ".join(list(dict.fromkeys(draft.language for draft in source.drafts))[:5])
        kind = "; ".join(filter(None, [tr(source.contents.format), source.encoding, languages]))
        self._kinds[kind].append(source.path)
        notes = [about_file(source.path, note) for note in source.contents.notes]
        self._notes += notes
        made = _made(source, ids, runs)
        line = tr("{path}: {documents} ({kind}).", path=source.path, documents=made, kind=kind)
        self._by_file += [line, *notes]
        self._by_file += [f"{source.path}: {x}" for x in left_out_lines(source.contents.left_out)]

    @property
    def lines(self) -> list[str]:
        """What happened to each file or each kind of file, and last of all the total."""
        files = len(self.skipped) + sum(map(len, self._kinds.values()))
        return self.all_lines if files <= MOST_LISTED else [*self._by_kind(), *self._ending()]

    @property
    def all_lines(self) -> list[str]:
        return [*self._by_file, *self._ending()]

    def _by_kind(self) -> list[str]:
        """The commonest kind first, so that the odd file with the wrong encoding stands out."""
        lines = [
            trn(
                "{n:,} file ({kind}): {names}.",
                "{n:,} files ({kind}): {names}.",
                len(paths),
                kind=kind,
                names=_some(paths),
            )
            for kind, paths in sorted(self._kinds.items(), key=lambda item: -len(item[1]))
        ]
        if self.skipped:
            lines.append(
                trn(
                    "{n:,} file was already imported: {names}.",
                    "{n:,} files were already imported: {names}.",
                    len(self.skipped),
                    names=_some(self.skipped),
                )
            )
        lines += self._notes[:MOST_LISTED]
        if more := len(self._notes[MOST_LISTED:]):
            lines.append(trn("There is {n:,} more note.", "There are {n:,} more notes.", more))
        return lines + left_out_lines(self.left_out)

    def _ending(self) -> list[str]:
        passed_over = [tr("Not imported: {refusal}", refusal=each) for each in self.refusals]
        total = trn(
            "Imported {n:,} document into the collection {name}.",
            "Imported {n:,} documents into the collection {name}.",
            len(self.document_ids),
            name=self.collection,
        )
        total = total if self.document_ids else tr("Nothing new was imported.")
        return [*self.folder_notes, *passed_over, total]


def left_out_lines(left_out: Mapping[str, int]) -> list[str]:
    """One line that names each kind of text that is in no document, or none if all is kept."""
    kinds = [
        trn("{kind} ({n:,} character)", "{kind} ({n:,} characters)", size, kind=tr(kind))
        for kind, size in Counter(left_out).most_common()
    ]
    return [tr("Left out: {kinds}.", kinds=listed(kinds))] if kinds else []


def _some(paths: list[Path]) -> str:
    return ", ".join([path.name for path in paths[:_EXAMPLES]] + ["…"] * (len(paths) > _EXAMPLES))


def _ids(ids: list[int]) -> str:
    if len(ids) == 1:
        return tr("document {id}", id=ids[0])
    return tr("documents {first}–{last}", first=ids[0], last=ids[-1])


def _run_ids(ids: list[int]) -> str:
    if len(ids) == 1:
        return tr("run {id}", id=ids[0])
    return tr("runs {first}–{last}", first=ids[0], last=ids[-1])


def _made(source: Source, ids: list[int], runs: list[int]) -> str:
    if len(ids) == 1:
        return listed([_ids(ids), label_of(source.drafts[0].title, source.drafts[0].metadata)])
    if not runs:
        return _ids(ids)
    return trn(
        "{documents} and {runs} of {n:,} row",
        "{documents} and {runs} of {n:,} rows",
        sum(len(run.alignment.beads) for run in source.runs),
        documents=_ids(ids),
        runs=_run_ids(runs),
    )
