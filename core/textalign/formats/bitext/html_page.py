"""A page that shows alignments side by side, and scans as lists of matches."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import BinaryIO

from textalign.formats.bitext.html_parts import annotated, page_head, shown, small
from textalign.formats.bitext.pairs import Pair, Side, labels_of
from textalign.model.documents import Document
from textalign.wording import in_turn, tr, translatable, trn

_CREDITS = {
    "translator": translatable("translator: {value}"),
    "author": translatable("author: {value}"),
    "artist": translatable("artist: {value}"),
    "licence": translatable("licence: {value}"),
}
_VERDICTS = {
    "correct": translatable("correct"),
    "coarse": translatable("coarse"),
    "wrong": translatable("wrong"),
    "unsure": translatable("unsure"),
}
_SCORES = {
    "similarity": translatable("similarity {value:.2f}"),
    "confidence": translatable("confidence {value:.2f}"),
    "score": translatable("score {value:.1f}"),
    "expected": translatable("by chance {value:.2g}"),
}
_TABLE = '<table><colgroup><col class="number"><col span="2"><col class="judgement"></colgroup>'
_LINE_END = re.compile(r"\n\s*")
_CONTEXT = 24
"""How many characters are shown on either side of a match."""


def write_page(pairs: Sequence[Pair], file: BinaryIO) -> None:
    """A section for each run."""
    runs = [list(group) for _, group in groupby(pairs, lambda pair: pair.run)]
    names = [_run_title(run[0]) for run in runs]
    title = names[0] if len(runs) == 1 else tr("Pairs")
    file.write(f"{page_head(title)}<h1>{shown(title)}</h1>\n".encode())
    for heading, run in zip(contents(names), runs, strict=True):
        file.write(heading.encode())
        for line in _alignment(run) if run[0].shape else _scan(run):
            file.write(f"{line}\n".encode())
    file.write(b"</html>\n")


def contents(names: Sequence[str]) -> Iterator[str]:
    """The heading of each section, after a list of them all. A lone section needs neither."""
    if len(names) == 1:
        yield ""
        return
    links = "".join(f'<li><a href="#s{k}">{shown(name)}</a>' for k, name in enumerate(names))
    for k, name in enumerate(names):
        yield f"<nav><ol>{links}</ol></nav>\n" * (not k) + f'<h2 id="s{k}">{shown(name)}</h2>\n'


def _run_title(pair: Pair) -> str:
    name = pair.run_name or tr("Run {id}", id=pair.run)
    return name if pair.shape else tr("Shared passages: {name}", name=name)


def _alignment(pairs: Sequence[Pair]) -> Iterator[str]:
    first = pairs[0]
    about = [trn("{n:,} row.", "{n:,} rows.", len(pairs)), _origin(first)]
    if any(pair.a.marks or pair.b.marks for pair in pairs):
        about.append(tr("The words that differ are marked."))
    yield f"<p>{shown(in_turn(*about))}</p>"
    yield sources([first.a.document, first.b.document])
    names = "".join(f"<th>{document_name(side.document)}</th>" for side in (first.a, first.b))
    yield f"{_TABLE}<thead><tr><th>#</th>{names}<th></th></tr></thead><tbody>"
    for pair in pairs:
        shape = "{}:{}".format(*pair.shape or "??")
        number = f"<th>{pair.row}{small(shape, tr('moved') * pair.moved)}</th>"
        yield _row(pair, f"{number}{side_cell(pair.a)}{side_cell(pair.b)}")
    yield "</tbody></table>"


def _scan(pairs: Sequence[Pair]) -> Iterator[str]:
    about = [
        trn("{n:,} passage.", "{n:,} passages.", len(pairs)),
        _origin(pairs[0]),
        tr("The words that the two texts share are marked, and the text around them is pale."),
        tr("“By chance” is how many passages this good would be expected among unrelated texts."),
    ]
    yield f"<p>{shown(in_turn(*about))}</p>{_TABLE}<tbody>"
    for number, pair in enumerate(pairs, 1):
        a, b = (
            passage_cell(s, document_name(s.document, "book", "year")) for s in (pair.a, pair.b)
        )
        yield _row(pair, f"<th>{number}</th>{a}{b}")
    yield "</tbody></table>"
    documents = {side.document.id: side.document for pair in pairs for side in (pair.a, pair.b)}
    yield sources([documents[id_] for id_ in sorted(documents)])


def _origin(pair: Pair) -> str:
    return tr("Run {id}, method: {method}.", id=pair.run, method=pair.method)


def verdict_word(verdict: str | None) -> str:
    return tr(_VERDICTS.get(verdict, verdict)) if verdict else ""


def verdict_name(pair: Pair) -> str:
    verdict = verdict_word(pair.verdict)
    return tr("{verdict} (in bulk)", verdict=verdict) if pair.bulk else verdict


def _row(pair: Pair, cells: str) -> str:
    verdict = verdict_name(pair)
    scores = (tr(text, value=pair.scores[n]) for n, text in _SCORES.items() if n in pair.scores)
    opening = '<tr class="wrong">' if pair.verdict == "wrong" else "<tr>"
    return f"{opening}{cells}<td>{shown(verdict)}{small(*scores, pair.note)}</td></tr>"


def _facts(document: Document) -> dict[str, str]:
    """A line for each field of the metadata."""
    return {
        name: tr(_CREDITS[name], value=value) if name in _CREDITS else f"{name}: {value}"
        for name, value in document.metadata.items()
        if value not in (None, "", [])
    }


def document_name(document: Document, *more: str) -> str:
    """The title over the people who made the text, and any more of the metadata."""
    facts = _facts(document)
    line = " · ".join(facts[n] for n in ("translator", "artist", "author", *more) if n in facts)
    return f'<cite lang="{shown(document.language)}">{shown(document.title)}</cite>{small(line)}'


def sources(documents: Sequence[Document]) -> str:
    """All the metadata, so that a passage can be document_name."""
    return "".join(
        f'<p><small lang="{shown(document.language)}"><b>{shown(document.title)}</b> '
        f"{shown(' · '.join(facts.values()))}</small></p>"
        for document in documents
        if (facts := _facts(document))
    )


def side_cell(side: Side) -> str:
    if not side.span:
        return f'<td class="gap">{small(tr("gap"))}</td>'
    labels = small(" ".join(labels_of(side).values()))
    return f'<td lang="{shown(side.document.language)}">{labels}{annotated(side)}</td>'


def passage_cell(side: Side, heading: str = "") -> str:
    """A passage in its context, under some markup."""
    text, (start, end) = side.document.text, side.span or (0, 0)
    # The context goes no further than the passage's own lines.
    before = text[max(start - _CONTEXT, 0) : start].rpartition("\n")[2].lstrip()
    after = text[end : end + _CONTEXT].partition("\n")[0]
    before, after = "…" * (len(before) == _CONTEXT) + before, after + "…" * (len(after) == _CONTEXT)
    # The lines of a verse run on, as in a quotation, so that a page shows many matches.
    passage = _LINE_END.sub('<span class="context"> / </span>', annotated(side))
    return (
        f'<td lang="{shown(side.document.language)}">{heading}'
        f"{small(' '.join(labels_of(side).values()))}"
        f'<span class="context">{shown(before)}</span>{passage}'
        f'<span class="context">{shown(after)}</span></td>'
    )
