"""How well a scan finds planted passages, and whether its significance figures hold.

    python benchmarks/passages.py DATA_FOLDER [--model NAME]

DATA_FOLDER holds planted/, songs/, translations/ and bible/.
"""

import argparse
import json
import random
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from inputs import verse_table
from textalign.formats.readers import read_file
from textalign.formats.reading import File, ImportOptions
from textalign.model.matches import Match
from textalign.model.spans import Span
from textalign.progress import Progress
from textalign.sentences.crf.aligner import align_sentences
from textalign.text.split import sentences_of
from textalign.words.arranging import View, arrange
from textalign.words.options import ScanOptions
from textalign.words.pipeline import Scan
from textalign.words.scan.pairing import Pairing
from textalign.words.texts import TaggedText, tokenise_texts

PAIRS, TEXTS = 100, 371


class Planted(NamedTuple):
    texts: list[str]
    gold: dict[tuple[int, int], tuple[Span, Span]]


def read_jsonl(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def given_set(folder: Path) -> Planted:
    songs = read_jsonl(folder / "songs.jsonl")
    places = {song["title"]: place for place, song in enumerate(songs)}
    gold = {}
    for pair in read_jsonl(folder / "gold.jsonl"):
        (a, a_span), (b, b_span) = sorted((places[pair[s]], Span(*pair[f"{s}_span"])) for s in "ab")
        gold[a, b] = a_span, b_span
    return Planted([song["text"] for song in songs], gold)


def plant(hosts: Sequence[str], passages: Sequence[tuple[str, str]], seed: int) -> Planted:
    """As in the given set: pairs of translations, and lone ones as decoys, between two lines."""
    choose = random.Random(seed)
    chosen = choose.sample(passages, TEXTS - PAIRS)
    inserts = [text for pair in chosen[:PAIRS] for text in pair]
    inserts += [choose.choice(pair) for pair in chosen[PAIRS:]]
    texts, spans = [], []
    for host, insert in zip(choose.sample(hosts, TEXTS), inserts, strict=True):
        lines = host.splitlines(keepends=True)
        start = len("".join(lines[: choose.randrange(len(lines))]))
        texts.append(f"{host[:start]}{insert}\n{host[start:]}")
        spans.append(Span(start, start + len(insert)))
    return Planted(texts, {(k, k + 1): (spans[k], spans[k + 1]) for k in range(0, 2 * PAIRS, 2)})


def unrelated(texts: Sequence[str], letters: int) -> list[str]:
    """Those that share no run of so many letters with an earlier one."""
    kept, seen = [], set[str]()
    for text in texts:
        bare = "".join(filter(str.isalpha, text))
        runs = {bare[start : start + letters] for start in range(len(bare) - letters + 1)}
        if not runs & seen:
            kept.append(text)
        seen |= runs
    return kept


def translated_sentences(folder: Path) -> list[tuple[str, str]]:
    sides = []
    for path in sorted(folder.glob("*.txt")):
        if path.stem != "english":
            [draft] = read_file(
                File(path.name, path.read_bytes(), ImportOptions(), Progress())
            ).drafts
            sides.append([span.of(draft.text) for span in sentences_of(draft)])
    a, b = sides
    beads = align_sentences(a, b, languages=("ja", "ja"), progress=Progress()).beads
    pairs = [
        ("".join(a[i] for i in bead.a), "".join(b[j] for j in bead.b))
        for bead in beads
        if (bead.confidence or 0) > 0.5
    ]
    return [pair for pair in pairs if all(22 <= len(text) <= 110 for text in pair)]


def same_verses(data: Path, a: str, b: str) -> list[tuple[str, str]]:
    ours, theirs = verse_table(data, a), verse_table(data, b)
    return [(text, theirs[key]) for key, text in ours.items() if key in theirs]


def overlap(a: Span, b: Span) -> float:
    shared = max(0, min(a.end, b.end) - max(a.start, b.start))
    return shared / (max(a.end, b.end) - min(a.start, b.start))


def quality(planted: Planted, options: ScanOptions) -> list[object]:
    progress, numbers = Progress(), range(len(planted.texts))
    texts = tokenise_texts(
        [TaggedText(text) for text in planted.texts], progress, as_written=options.as_written
    )
    scan = Scan(texts, Pairing(numbers), options, progress)
    matches = scan.run(numbers).matches

    def found(ranked: Sequence[Match]) -> list[Match]:
        return [match for match in ranked[:PAIRS] if (match.a_id, match.b_id) in planted.gold]

    hits = found(matches)
    overlaps = [
        min(map(overlap, (match.a_span, match.b_span), planted.gold[match.a_id, match.b_id]))
        for match in hits
    ]
    mean = f"{sum(overlaps) / len(hits):.2f}" if hits else "-"
    by_local = len(found(arrange(matches, view=View(sort="local"))))
    return [len(hits), by_local, sum(share >= 0.5 for share in overlaps), mean]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", help="also measure both methods with this model's word vectors")
    arguments = parser.parse_args()
    data: Path = arguments.data
    methods = {"default": ScanOptions()}
    if model := arguments.model:
        methods["default, with vectors"] = ScanOptions(model=model)
        methods["paper"] = ScanOptions(method="paper", model=model)

    given = given_set(data / "planted")
    lyrics = [song["text"] for song in read_jsonl(data / "songs/lyrics-1849.jsonl")]
    hosts = [text for text in unrelated(lyrics, 10) if 100 <= len(text) <= 1200]
    works = [data / "translations" / work for work in ("rue-morgue", "silver-blaze")]
    english = same_verses(data, "web", "asv")
    old_testament = [text for text, _ in english[:20_000]]
    chapters = unrelated(["\n".join(old_testament[k : k + 5]) for k in range(0, 20_000, 5)], 25)
    prose = [pair for work in works for pair in translated_sentences(work)]
    further = {
        "two other works (tuned on)": (hosts, prose),
        "New Testament, Japanese": (hosts, same_verses(data, "bungo", "raguet")),
        "New Testament, English": (chapters, english[-7000:]),
    }

    row("Passages", "Method", "In the top 100", "By local score", "Overlap ≥ 0.5", "Mean overlap")
    row(*["---"] * 6)
    for name, options in methods.items():
        row("planted", name, *quality(given, options))
    for (name, parts), draw in product(further.items(), (1, 2, 3)):
        row(f"{name}, draw {draw}", "default", *quality(plant(*parts, 100 + draw), ScanOptions()))


if __name__ == "__main__":
    main()
