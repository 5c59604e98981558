"""Time every feature through each interface: `python benchmarks/everything.py DATA_FOLDER`.

The command line is timed as a whole process. The app is timed on a pseudo-terminal, in a fresh
process, from the key that starts the work until its result is drawn. The library is timed in a
process that has used the feature before. Models' encodings are never cached.
"""

import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import textalign
from inputs import command, files_to_import, import_bibles, import_songs, songs, verses
from terminal import PROGRAM, Terminal
from textalign.cache import cache_folder

QUERY = "赤い夕日が山の向うに沈んでゆく"
DOWN, RIGHT = "\x1b[B", "\x1b[C"
ENDINGS = ("tsv", "csv", "xlsx", "jsonl", "tmx", "txt", "beads", "html")


@dataclass
class Feature:
    name: str
    corpus: Path
    arguments: Sequence[object] = ()
    """Of the command, without the corpus."""
    keys: tuple[str, str, str] | None = None
    """Those that prepare, the one that starts the work, and the text that shows it is done."""
    call: Callable[[], object] | None = None


def corpus_of(folder: Path, name: str, fill: Callable[[Path], None]) -> Path:
    fill(path := folder / f"{name}.db")
    return path


def features(data: Path, folder: Path, scale: int) -> Iterator[Feature]:
    """At scale 10: 31,000 verses, and 1,840 songs."""
    lyrics = corpus_of(folder, "songs", partial(import_songs, data=data, count=184 * scale))
    texts = [song["text"] for song in songs(data, 184 * scale)]

    def bibles(count: int, a: str = "web") -> tuple[Path, list[str], list[str]]:
        fill = partial(import_bibles, data=data, count=count, names=(a, "asv"))
        return (
            corpus_of(folder, f"{a}{count}", fill),
            verses(data, a, count),
            verses(data, "asv", count),
        )

    def importing(file: Path) -> Feature:
        keys = f"i/{file}\r\r", "\r", "Imported"
        return Feature(f"import {file.name}", tiny, ["import", file], keys)

    tiny, _, _ = bibles(2)
    for name, content in files_to_import(data, 3100 * scale).items():
        (folder / name).write_bytes(content)
        yield importing(folder / name)
    yield Feature("search", lyrics, ["list", "--search", "猫"], ("/猫", "\r", "hold"))
    yield Feature("concord", lyrics, ["concord", "猫"], ("K猫", "\r", " hits"))
    scan = partial(textalign.scan, texts)
    yield Feature("scan", lyrics, ["scan"], ("s", "\r", "[by score]"), scan)
    find = partial(textalign.find, QUERY, texts)
    yield Feature("find", lyrics, ["find", QUERY], (f"f{QUERY}", "\r", " found"), find)
    command("scan", scanned := Path(shutil.copy(lyrics, folder / "scanned.db")))
    again, artists = ["scan", "--run", 1], [song["artist"] for song in songs(data, 184 * scale)]
    yield Feature("families", scanned, [*again, "--by", "family"], ("", "\r", "[by score]"))
    found = textalign.families(texts)
    count = partial(textalign.who_shares, found, texts, artists)
    grouped = [*again, "--group", "artist"]
    yield Feature("who shares", scanned, grouped, ("\r", "w", "Who shares"), count)
    yield Feature(
        "heat map",
        scanned,
        [*grouped, "--figure", folder / "table.pdf"],
        (f"\rwd\x15{folder}/app.pdf", "\r", "Wrote"),
        partial(textalign.save_figure, count(), folder / "table.pdf"),
    )
    yield Feature(
        "report of families",
        scanned,
        [*again, "--by", "family", "-o", folder / "families.html"],
        (f"\re\x15{folder}/report.html", "\r", "Wrote"),
    )
    corpus, a, b = bibles(30 * scale)
    compare = partial(textalign.compare, "\n".join(a), "\n".join(b))
    yield Feature("compare", corpus, ["compare", 1, 2], ("c", "\r", "identical"), compare)
    corpus, a, b = bibles(20 * scale, "bungo")
    neural = partial(textalign.align, a, b)
    yield Feature("align neural", corpus, ["align", 1, 2], ("a", "\r", "[in order]"), neural)
    corpus, a, b = bibles(100 * scale)
    yield Feature(
        "align dtw-merge",
        corpus,
        ["align", 1, 2, "--method", "dtw-merge"],
        ("a" + DOWN * 2 + RIGHT * 4, "\r", "[in order]"),
        partial(textalign.align, a, b, method="dtw-merge"),
    )
    corpus, a, b = bibles(3100 * scale)
    lexical = partial(textalign.align, a, b)
    yield Feature("align lexical", corpus, ["align", 1, 2], ("a", "\r", "[in order]"), lexical)
    command("align", corpus, 1, 2)
    yield Feature("open a run", corpus, keys=("", "\r", "[in order]"))
    yield Feature("merge two rows", corpus, keys=("\r", "m", "edit"))
    yield Feature("edit a sentence", corpus, keys=("\ri!", "\r", "Changed the text"))
    yield Feature("search a run", corpus, keys=("\r/nowhere!", "\r", "was not found"))
    last = folder / f"asv{3100 * scale}.txt"
    (edition := folder / "edition.txt").write_text(
        last.read_text("utf-8").replace("Noah", "Noe"), "utf-8"
    )
    yield Feature("revise", corpus, ["revise", 2, edition, "--yes"])
    yield Feature("merge a copy", corpus, ["merge", shutil.copy(corpus, folder / "other.db")])
    yield Feature("accept in bulk", corpus, keys=("\rY", "\r", "Accepted"))
    yield Feature("re-align", corpus, keys=("\rmu", "r", " rows as "))
    yield Feature("report", corpus, ["report"], ("", "r", "Correct/total"))
    for ending in ENDINGS:
        yield Feature(
            f"export {ending}",
            corpus,
            ["export", "--verdict", "all", "-o", folder / f"pairs.{ending}"],
            (f"e{folder}/app.{ending}" + DOWN * 4 + RIGHT, "\r", "Wrote"),
        )
    for ending in ("tsv", "tmx"):
        yield importing(folder / f"pairs.{ending}")
    beads = [folder / "pairs.beads", *(folder / f"{n}{3100 * scale}.txt" for n in ("web", "asv"))]
    yield Feature("import pairs.beads", tiny, ["import", *beads])


def seconds(act: Callable[[], object]) -> float:
    start = perf_counter()
    act()
    return perf_counter() - start


def measure(feature: Feature) -> list[float | None]:
    def fresh() -> Path:
        shutil.rmtree(cache_folder("encodings"))
        for log in feature.corpus.parent.glob("scratch.db-*"):
            log.unlink()
        return Path(shutil.copy(feature.corpus, feature.corpus.with_name("scratch.db")))

    app = line = library = None
    if feature.call:
        feature.call()
        fresh()
        library = seconds(feature.call)
    if feature.arguments:
        name, *rest = feature.arguments
        line = seconds(partial(command, name, fresh(), *rest))
    if feature.keys:
        prepare, start, done = feature.keys
        with Terminal([*PROGRAM, fresh()]) as terminal:
            terminal.wait_for("Library")
            terminal.press(prepare)
            terminal.read(2)
            app = terminal.press(start, until=done)
    return [app, line, library]


def first_runs(data: Path, folder: Path) -> None:
    corpus = corpus_of(
        folder, "first", partial(import_bibles, data=data, count=100, names=("web", "asv"))
    )
    print("| First run, nothing compiled | Progress shown after | Done after |\n|---|--:|--:|")
    for name, *rest in (["scan"], ["align", "1", "2"]):
        with Terminal(
            [*PROGRAM, name, corpus, *rest], TEXTALIGN_CACHE=str(folder / name)
        ) as terminal:
            shown, done = terminal.wait_for("0:00:00"), terminal.wait_for("Run ")
        print(f"| {name} | {shown:.1f} | {done:.1f} |")


def main(data: Path, folder: Path) -> None:
    os.environ["TEXTALIGN_CACHE"] = str(folder / "cache")
    first_runs(data, folder)
    print(
        "\n| Seconds: small, and ten times that | App | Command line | Library |\n|---|--:|--:|--:|"
    )
    print(f"| --help | | {seconds(partial(command, '--help')):.2f} | |")
    for scale in "1", "10":
        (folder / scale).mkdir()
    both = zip(features(data, folder / "1", 1), features(data, folder / "10", 10), strict=True)
    for small, large in both:
        times = zip(measure(small), measure(large), strict=True)
        cells = " | ".join("" if x is None or y is None else f"{x:.2f}, {y:.2f}" for x, y in times)
        print(f"| {small.name} | {cells} |", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), Path(scratch))
