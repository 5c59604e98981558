"""Inputs of any size for the benchmarks, made from the data folder."""

import csv
import io
import json
import resource
import subprocess
import sys
from html import escape
from itertools import cycle, groupby, islice
from pathlib import Path
from textwrap import wrap

from packing import docx, epub, pdf, workbook, zipped
from terminal import PROGRAM


def command(*arguments: object) -> None:
    """Run the real program, and fail with its message if it does."""
    words = [*PROGRAM, *map(str, arguments)]
    done = subprocess.run(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        raise RuntimeError(f"{words}: {done.stderr}")


def gigabytes(usage: resource.struct_rusage) -> float:
    """A process's peak resident memory."""
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def verse_table(data: Path, bible: str) -> dict[tuple[str, ...], str]:
    """By book, chapter and number."""
    with (data / f"bible/{bible}.tsv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    return {tuple(row[:3]): row[3] for row in rows if row[3].strip()}


def verses(data: Path, bible: str, count: int) -> list[str]:
    return list(verse_table(data, bible).values())[:count]


def songs(data: Path, count: int) -> list[dict[str, str]]:
    """An even sample of the lyrics or, if there are too few, all of them over and over."""
    lines = (data / "songs/lyrics-1849.jsonl").read_text("utf-8").splitlines()
    return list(islice(cycle(map(json.loads, lines[:: max(len(lines) // count, 1)])), count))


def import_songs(corpus: Path, data: Path, count: int) -> None:
    file = corpus.with_name("songs.jsonl")
    file.write_text("\n".join(map(json.dumps, songs(data, count))), "utf-8")
    command("import", corpus, file, "--collection", "songs")


def import_bibles(corpus: Path, data: Path, count: int, names: tuple[str, ...]) -> None:
    files = [corpus.with_name(f"{name}{count}.txt") for name in names]
    for file, name in zip(files, names, strict=True):
        file.write_text("\n".join(verses(data, name, count)), "utf-8")
    command("import", corpus, *files, "--split", "line", "--collection", "bibles")


def chapters(data: Path, bible: str, count: int, first_book: str = "Gen") -> dict[str, str]:
    verses = list(verse_table(data, bible).items())
    start = next(k for k, (verse, _) in enumerate(verses) if verse[0] == first_book)
    grouped = groupby(verses[start:], lambda verse: " ".join(verse[0][:2]))
    return {name: "\n".join(text for _, text in own) for name, own in islice(grouped, count)}


def import_chapters(corpus: Path, data: Path, count: int) -> None:
    """The first chapters of two Bibles, as the collections `web` and `asv`."""
    for name in ("web", "asv"):
        texts = chapters(data, name, count)
        records = ({"title": title, "text": text} for title, text in texts.items())
        file = corpus.with_name(f"{name}.jsonl")
        file.write_text("\n".join(map(json.dumps, records)), "utf-8")
        command("import", corpus, file, "--split", "line", "--collection", name)


def printed(lines: list[str]) -> bytes:
    """A PDF of Japanese paragraphs."""
    rows = [row for line in lines for row in wrap(line, 32)]
    return pdf(
        [(50, 60 + 14 * k, 10, row, "ja") for k, row in enumerate(rows[first : first + 35])]
        for first in range(0, len(rows), 35)
    )


def files_to_import(data: Path, count: int) -> dict[str, bytes]:
    """By name: `count` Japanese verses in each format, or as tables a tenth as many songs."""
    lines = verses(data, "bungo", count)
    rows = [("title", "text"), *((s["title"], s["text"]) for s in songs(data, count // 10))]
    records = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]

    def table(delimiter: str) -> str:
        csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
        return text.getvalue()

    def cues(mark: str) -> str:
        timing = f"00:00:01{mark}000 --> 00:00:02{mark}000"
        return "".join(f"{number}\n{timing}\n{line}\n\n" for number, line in enumerate(lines, 1))

    rule = "-" * 55
    aozora = f"聖書\n\n{rule}\n【テキスト中に現れる記号について】\n{rule}\n" + "\n".join(
        line.replace("神", "｜神《かみ》") for line in lines
    )
    page = "<html><body>" + "".join(f"<p>{escape(line)}</p>" for line in lines) + "</body></html>"
    files: dict[str, str | bytes] = {
        "plain.txt": "\n".join(lines),
        "aozora.txt": aozora,
        "aozora.zip": zipped({"book.txt": aozora}),
        "songs.csv": table(","),
        "songs.tsv": table("\t"),
        "songs.xlsx": workbook(songs=rows),
        "songs.json": json.dumps(records),
        "songs.jsonl": "\n".join(map(json.dumps, records)),
        "book.html": page,
        "book.epub": epub("", **{"book/a.xhtml": page}),
        "book.docx": docx("".join(f"<w:p><w:r><w:t>{escape(x)}</w:t></w:r></w:p>" for x in lines)),
        "book.md": "# 聖書\n\n" + "\n\n".join(lines),
        "book.pdf": printed(lines),
        "words.ass": "[Script Info]\n[V4+ Styles]\n[Events]\n"
        + "".join(f"Dialogue: 0,0:00:01.00,0:00:02.00,A,,0,0,0,,{line}\n" for line in lines),
        "pairs.xlf": '<xliff version="1.2"><file source-language="ja" target-language="en"><body>'
        + "".join(
            f"<trans-unit><source>{escape(a)}</source><target>{escape(b)}</target></trans-unit>"
            for a, b in zip(lines, verses(data, "web", count), strict=False)
        )
        + "</body></file></xliff>",
        "words.lrc": "\n".join(f"[00:01.00]{line}" for line in lines),
        "words.srt": cues(","),
        "words.vtt": "WEBVTT\n\n" + cues("."),
    }
    return {name: file.encode() if isinstance(file, str) else file for name, file in files.items()}
