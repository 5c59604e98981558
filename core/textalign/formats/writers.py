"""Writing pairs in any format. Each format's library is loaded only when it is needed."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from textalign.errors import TextAlignError
from textalign.formats.atomic import replacing, replacing_all
from textalign.formats.bitext.beads_writer import check_one_run, text_paths, write_beads
from textalign.formats.bitext.pairs import Pair, record_of
from textalign.formats.bitext.parallel import parallel_paths, write_lines
from textalign.wording import tr

FORMATS = ("tsv", "csv", "xlsx", "jsonl", "tmx", "parallel", "beads", "html")
TABLE_FORMATS = FORMATS[:4]
WITHOUT_GAPS = ("tmx", "parallel")
"""The formats that hold only two-sided pairs."""
WITHOUT_VERDICTS = ("tmx", "parallel", "beads")
"""The formats in which a rejected pair would pass for a good one. Tools ignore TMX's properties."""

_ENDINGS = {f".{name}": name for name in FORMATS if name != "parallel"} | {
    ".txt": "parallel",
    ".htm": "html",
}


def format_for(path: Path) -> str:
    """The format that a file's ending asks for."""
    if found := _ENDINGS.get(path.suffix.lower()):
        return found
    raise TextAlignError(
        tr(
            "{path}: its ending names no format. Use one of {endings}.",
            path=path,
            endings=", ".join(_ENDINGS),
        ),
        option="format",
    )


def paths_for(format: str, destination: Path) -> list[Path]:
    """The files that an export to `destination` writes."""
    if format == "parallel":
        return parallel_paths(destination)
    return [destination, *text_paths(destination)] if format == "beads" else [destination]


def write_pairs(
    pairs: Sequence[Pair],
    format: str,
    destination: Path | None,
    *,
    languages: tuple[str, str] | None = None,
    texts: Sequence[Sequence[str]] | None = None,
    protect: Path | None = None,
) -> list[Path]:
    """Write to a file, or to standard output if there is none, and return the files written.

    `languages` overrides the tags of a TMX file. `texts` are the sentences that beads number,
    which are written beside a beads file. `protect` is the corpus, which is never replaced.
    """
    if format not in FORMATS:
        raise TextAlignError(
            tr(
                "No format is named {name}. Use one of {names}.",
                name=format,
                names=", ".join(FORMATS),
            )
        )
    if format in WITHOUT_GAPS:
        pairs = [pair for pair in pairs if pair.a.span and pair.b.span]
        if not pairs:
            raise TextAlignError(
                tr("There are no pairs to write: {format} holds no gaps.", format=format)
            )
    if not pairs:
        raise TextAlignError(tr("There are no pairs to write."))
    if format in TABLE_FORMATS:
        return write_table([record_of(pair) for pair in pairs], format, destination, protect)
    if format == "parallel":
        paths = parallel_paths(_named(destination, format))
        with replacing_all(paths, protect=protect) as (a_file, b_file):
            write_lines((pair.a.text for pair in pairs), a_file)
            write_lines((pair.b.text for pair in pairs), b_file)
        return paths
    if format == "beads":
        check_one_run(pairs)
        if destination and texts:
            with replacing_all(paths := paths_for(format, destination), protect=protect) as files:
                write_beads(pairs, files[0])
                for sentences, file in zip(texts, files[1:], strict=True):
                    write_lines(sentences, file)
            return paths
    with output(destination, protect) as file:
        if format == "tmx":
            from textalign.formats.bitext.tmx_writer import write_tmx

            write_tmx(pairs, file, languages)
        elif format == "html":
            from textalign.formats.bitext.html_page import write_page

            write_page(pairs, file)
        else:
            write_beads(pairs, file)
    return [destination] if destination else []


def write_paraphrases(
    counts: Sequence[tuple[str, str, int]],
    format: str,
    destination: Path | None,
    *,
    protect: Path | None = None,
) -> list[Path]:
    """Write wordings that correspond, each with the number of times it was seen."""
    if format not in TABLE_FORMATS:
        raise TextAlignError(
            tr("Paraphrases are a table: write one of {names}.", names=", ".join(TABLE_FORMATS))
        )
    if not counts:
        raise TextAlignError(tr("There are no paraphrases to write."))
    records = [{"a": a, "b": b, "count": count} for a, b, count in counts]
    return write_table(records, format, destination, protect)


def write_table(
    records: list[dict[str, Any]], format: str, destination: Path | None, protect: Path | None
) -> list[Path]:
    """Write any records in one of the `TABLE_FORMATS`, and return the file written, if any."""
    with output(_named(destination, format) if format == "xlsx" else destination, protect) as file:
        if format == "jsonl":
            from textalign.formats.tables.json_records import write_json_lines

            write_json_lines(records, file)
        elif format == "xlsx":
            from textalign.formats.tables.xlsx import write_xlsx

            write_xlsx(records, file)
        else:
            from textalign.formats.tables.delimited import write_delimited

            # Excel needs the mark to see UTF-8. TSV on standard output is for other programs.
            for_excel = format == "csv" or destination is not None
            write_delimited(records, file, "," if format == "csv" else "\t", bom=for_excel)
    return [destination] if destination else []


def _named(destination: Path | None, format: str) -> Path:
    if destination is None:
        raise TextAlignError(
            tr("The {format} format cannot go to standard output. Name a file.", format=format),
            option="output",
        )
    return destination


@contextmanager
def output(destination: Path | None, protect: Path | None) -> Iterator[BinaryIO]:
    if destination:
        with replacing(destination, protect=protect) as file:
            yield file
    else:
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
