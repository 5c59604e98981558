"""Time every feature through each interface, at one size and ten times it.

    python benchmarks/everything.py DATA_FOLDER [GROUP...]

The groups are first-runs, importing, passages, findings, aligning, reviewing and projects.

The command line is timed as a whole process. The app is timed on a pseudo-terminal, in a fresh
process, from the key that starts the work until its result is drawn. The library is timed in a
process that has used the feature before. Models' encodings are never cached.
"""

import os
import random
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import textalign
from inputs import (
    command,
    files_to_import,
    import_bibles,
    import_chapters,
    import_songs,
    songs,
    verses,
)
from terminal import PROGRAM, Terminal
from textalign.cache import cache_folder
from textalign.model.runs import AlignmentRun
from textalign.review.workbench import Workbench
from textalign.store.corpus import Corpus
from textalign.store.runs import load_run_of

QUERY = "赤い夕日が山の向うに沈んでゆく"
DOWN, RIGHT = "\x1b[B", "\x1b[C"
MARK_THREE = "j" + " " * 3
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


class Inputs:
    """Corpora and texts of one size, each made on first use. Scale 10 is a whole Bible."""

    def __init__(self, data: Path, folder: Path, scale: int) -> None:
        self.data, self.folder, self.scale = data, folder / str(scale), scale
        self.folder.mkdir()
        self.songs = songs(data, 184 * scale)
        self.texts = [song["text"] for song in self.songs]

    def corpus(self, name: str, fill: Callable[[Path], None]) -> Path:
        if not (path := self.folder / f"{name}.db").exists():
            fill(path)
        return path

    def lyrics(self, name: str = "songs") -> Path:
        return self.corpus(name, partial(import_songs, data=self.data, count=len(self.songs)))

    def bibles(self, count: int, *names: str) -> tuple[Path, list[list[str]]]:
        """A corpus with `count` verses of each Bible for each step of the scale, and the verses."""
        count *= self.scale
        fill = partial(import_bibles, data=self.data, count=count, names=names)
        texts = [verses(self.data, name, count) for name in names]
        return self.corpus("-".join([*names, str(count)]), fill), texts

    def three_versions(self) -> tuple[Path, list[list[str]]]:
        """Two Bibles, and a revision of the first."""
        two, texts = self.bibles(100, "web", "asv")
        (third := self.folder / "third.txt").write_text(revised(texts[0]), "utf-8")

        def fill(path: Path) -> None:
            command(
                "import", shutil.copy(two, path), third, "--split", "line", "--collection", "bibles"
            )

        return self.corpus("three", fill), [*texts, third.read_text("utf-8").splitlines()]

    def aligned(self) -> Path:
        def fill(path: Path) -> None:
            command("align", shutil.copy(self.bibles(3100, "web", "asv")[0], path), 1, 2)

        return self.corpus("aligned", fill)

    def to_import(self, file: Path, *more: Path) -> Feature:
        keys = None if more else (f"i/{file}\r\r", "\r", "Imported")
        corpus, _ = self.bibles(1, "web", "asv")
        return Feature(f"import {file.name}", corpus, ["import", file, *more], keys)


def importing(inputs: Inputs) -> Iterator[Feature]:
    for name, content in files_to_import(inputs.data, 3100 * inputs.scale).items():
        (inputs.folder / name).write_bytes(content)
        yield inputs.to_import(inputs.folder / name)


def passages(inputs: Inputs) -> Iterator[Feature]:
    lyrics, texts = inputs.lyrics(), inputs.texts
    yield Feature("search", lyrics, ["list", "--search", "猫"], ("/猫", "\r", "hold"))
    scan = partial(textalign.scan, texts)
    yield Feature("scan", lyrics, ["scan"], ("s", "\r", "Families"), scan)
    find = partial(textalign.find, QUERY, texts)
    yield Feature("find", lyrics, ["find", QUERY], (f"f{QUERY}", "\r", " found"), find)
    corpus, bibles = inputs.bibles(30, "web", "asv")
    compare = partial(textalign.compare, *map("\n".join, bibles))
    yield Feature("compare", corpus, ["compare", 1, 2], ("c", "\r", "identical"), compare)


def findings(inputs: Inputs) -> Iterator[Feature]:
    lyrics, texts = inputs.lyrics("scanned"), inputs.texts
    concord = partial(textalign.concord, "の", texts)
    yield Feature("concord", lyrics, ["concord", "の"], ("Kの", "\r", " hits"), concord)
    phrases = partial(textalign.repeated_phrases, texts)
    yield Feature("phrases", lyrics, ["phrases"], ("P", "\r", ", by texts"), phrases)
    command("scan", lyrics)
    stored = ["scan", "--run", 1]
    yield Feature("families", lyrics, [*stored, "--by", "family"], ("", "\r", "Families"))
    found, artists = textalign.families(texts), [song["artist"] for song in inputs.songs]
    who_shares = partial(textalign.who_shares, found, texts, artists)
    by_artist = [*stored, "--group", "artist"]
    yield Feature("who shares", lyrics, by_artist, ("\r", "w", "Who shares"), who_shares)
    figure = inputs.folder / "figure.pdf"
    yield Feature(
        "heat map",
        lyrics,
        [*by_artist, "--figure", figure],
        (f"\rwd{inputs.folder}/app.pdf", "\r", "Wrote"),
        partial(textalign.save_figure, who_shares(), figure),
    )
    yield Feature(
        "report of families",
        lyrics,
        [*stored, "--by", "family", "-o", inputs.folder / "families.html"],
        (f"\re{inputs.folder}/report.html", "\r", "Wrote"),
    )
    yield Feature("parallel concord", inputs.aligned(), ["concord", "sword", "--run", 1])
    corpus, bibles = inputs.three_versions()
    collate = partial(textalign.collate, list(map("\n".join, bibles)))
    keys = MARK_THREE, "v", "Collation"
    yield Feature("collate three", corpus, ["compare", 1, 2, 3], keys, collate)


def aligning(inputs: Inputs) -> Iterator[Feature]:
    keys = "a", "\r", "[in order]"
    for method, count, first in (("neural", 20, "bungo"), ("lexical", 3100, "web")):
        corpus, bibles = inputs.bibles(count, first, "asv")
        call = partial(textalign.align, *bibles)
        yield Feature(f"align {method}", corpus, ["align", 1, 2], keys, call)
    corpus, bibles = inputs.bibles(100, "web", "asv")
    yield Feature(
        "align dtw-merge",
        corpus,
        ["align", 1, 2, "--method", "dtw-merge"],
        ("a" + DOWN * 2 + RIGHT * 4, "\r", "[in order]"),
        partial(textalign.align, *bibles, method="dtw-merge"),
    )
    corpus, (pivot, *others) = inputs.three_versions()
    together = partial(textalign.align_versions, pivot, others)
    keys = MARK_THREE + "a", "\r", "[in order]"
    yield Feature("align three", corpus, ["align", 1, 2, 3], keys, together)
    fill = partial(import_chapters, data=inputs.data, count=10 * inputs.scale)
    yield Feature(
        "align a batch",
        inputs.corpus("chapters", fill),
        ["align", "--collections", "web", "asv"],
        ("B\r", "\r", " runs, "),
    )


def reviewing(inputs: Inputs) -> Iterator[Feature]:
    corpus, folder = inputs.aligned(), inputs.folder
    yield Feature("open a run", corpus, keys=("", "\r", "[in order]"))
    yield Feature("merge two rows", corpus, keys=("\r", "m", "edit"))
    yield Feature("search a run", corpus, keys=("\r/nowhere!", "\r", "was not found"))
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
        yield inputs.to_import(folder / f"pairs.{ending}")
    yield inputs.to_import(*(folder / f"pairs.beads{end}" for end in ("", ".a.txt", ".b.txt")))


def projects(inputs: Inputs) -> Iterator[Feature]:
    """Every row has a verdict, in this copy of the corpus and in a colleague's."""
    corpus = judged_copy(inputs.aligned(), "default")
    yield Feature("edit a sentence", corpus, keys=("\ri!", "\r", "Changed the text"))
    edition = inputs.folder / "edition.txt"
    edition.write_text(revised(verses(inputs.data, "web", 3100 * inputs.scale)), "utf-8")
    keys = f"\tjR{edition}", "\r", "Reopened"
    yield Feature("revise, 100 changes", corpus, ["revise", 1, edition, "--yes"], keys)
    other = judged_copy(inputs.aligned(), "colleague")
    yield Feature("merge a copy", corpus, ["merge", other], (f"M{other}", "\r", "colleague:"))


def judged_copy(source: Path, reviewer: str) -> Path:
    path = Path(shutil.copy(source, source.with_name(f"{reviewer}.db")))
    with Corpus(path) as corpus:
        bench = Workbench(corpus, load_run_of(corpus, 1, AlignmentRun), reviewer)
        bench.accept(range(len(bench.rows)))
    return path


def revised(verses: Sequence[str]) -> str:
    """The verses with 100 scattered changes: a third each reworded, dropped and added."""
    lines = list(verses)
    for number, index in enumerate(random.Random(0).sample(range(len(lines)), 100)):
        changed = [f"{lines[index]} Selah.", "", f"{lines[index]}\nA gloss, number {number}."]
        lines[index] = changed[number % 3]
    return "\n".join(filter(None, lines))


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
            if prepare.startswith("\r"):  # A run opens in a job, which does not hold keys back.
                terminal.press("\r", until=" judged")
                terminal.read(0.7)
            terminal.press(prepare.removeprefix("\r"))
            terminal.read(1.5)
            app = terminal.press(start, until=done)
    return [app, line, library]


def first_runs(inputs: Inputs) -> None:
    corpus, _ = inputs.bibles(100, "web", "asv")
    corpus = Path(shutil.copy(corpus, corpus.with_name("first.db")))
    print("| First run, nothing compiled | Progress shown after | Done after |\n|---|--:|--:|")
    for name, *rest in (["scan"], ["align", "1", "2"]):
        cache = str(inputs.folder / name)
        with Terminal([*PROGRAM, name, corpus, *rest], TEXTALIGN_CACHE=cache) as terminal:
            shown, done = terminal.wait_for("0:00:00"), terminal.wait_for("Run ")
        print(f"| {name} | {shown:.1f} | {done:.1f} |")


def main(data: Path, folder: Path, chosen: Sequence[str]) -> None:
    os.environ["TEXTALIGN_CACHE"] = str(folder / "cache")
    sizes = Inputs(data, folder, 1), Inputs(data, folder, 10)
    if not chosen or "first-runs" in chosen:
        first_runs(sizes[0])
    print("\n| Seconds: small, and ten times that | App | Command line | Library |")
    print("|---|--:|--:|--:|")
    print(f"| --help | | {seconds(partial(command, '--help')):.2f} | |")
    for group in (importing, passages, findings, aligning, reviewing, projects):
        if chosen and group.__name__ not in chosen:
            continue
        for small, large in zip(*map(group, sizes), strict=True):
            times = zip(measure(small), measure(large), strict=True)
            cells = ("" if x is None or y is None else f"{x:.2f}, {y:.2f}" for x, y in times)
            print(f"| {small.name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), Path(scratch), sys.argv[2:])
