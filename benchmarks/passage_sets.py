"""Sets of texts with known shared passages, or with none, made from the data folder."""

import csv
import json
import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from pydoc_data.topics import topics
from typing import Any

import textalign
from inputs import verse_table
from textalign.formats.readers import read_file
from textalign.formats.reading import File, ImportOptions
from textalign.model.spans import Span
from textalign.progress import Progress
from textalign.text.tokens import tokenise
from textalign.words.options import ScanOptions
from textalign.words.pipeline import Scan
from textalign.words.scan.pairing import Pairing
from textalign.words.texts import TaggedText, tokenise_texts

PAIRS, TEXTS, STRETCH = 100, 371, 80
LONG_WORKS = "rue-morgue", "silver-blaze", "dog-of-flanders", "maelstrom", "snow-queen"
OTHER_VERSES = 5

Translations = dict[str, list[tuple[str, str]]]
"""For each work, two translations of each of its sentences."""
Judge = Callable[[int, int, Span, Span], list[int]]
"""The numbers of the known passages that a found one hits, given its two texts and spans."""


@dataclass(frozen=True)
class TextSet:
    texts: list[str]
    language: str
    pairing: Pairing
    judge: Judge = lambda *_: []
    books: Sequence[str] = ()
    """The book of each text, or the work that its planted passage is from."""

    def scan(self, options: ScanOptions) -> Scan:
        tagged = [TaggedText(text, self.language) for text in self.texts]
        texts = tokenise_texts(tagged, Progress(), as_written=options.as_written)
        return Scan(texts, self.pairing, options, Progress())


def read_jsonl(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@cache
def read_text(path: Path) -> str:
    file = File(path.name, path.read_bytes(), ImportOptions(), Progress())
    return "\n".join(draft.text for draft in read_file(file).drafts)


def _meet(a: Span, b: Span) -> bool:
    return a.start < b.end and b.start < a.end


def quotations(data: Path, new: str, old: str) -> TextSet:
    """Matthew to Acts in one Bible against the Old Testament in another, a chapter a text."""
    texts, chapters, verses = list[str](), list[tuple[str, ...]](), list[dict[int, Span]]()
    for bible, is_new in (new, True), (old, False):
        table, first_old = verse_table(data, bible), len(texts)
        books = list(dict.fromkeys(key[0] for key in table))
        matthew = books.index("Matt")
        wanted = books[matthew : matthew + 5] if is_new else books[:matthew]
        for chapter, keys in groupby(table, lambda key: key[:2]):
            if chapter[0] in wanted:
                text, spans = "", {}
                for key in keys:
                    spans[int(key[2])] = Span(len(text), len(text) + len(table[key]))
                    text += f"{table[key]}\n"
                texts.append(text)
                chapters.append(chapter)
                verses.append(spans)

    known: dict[tuple[int, int], list[tuple[int, range, range]]] = {}
    with (data / "quotations/gospels-acts.tsv").open(encoding="utf-8", newline="") as file:
        for number, row in enumerate(list(csv.reader(file, delimiter="\t"))[1:]):
            pair = chapters.index(tuple(row[:2])), chapters.index(tuple(row[4:6]))
            ours, theirs = (range(int(row[k]), int(row[k + 1]) + 1) for k in (2, 6))
            known.setdefault(pair, []).append((number, ours, theirs))

    def hits(text: int, span: Span, quoted: range) -> bool:
        inside = [verse in quoted for verse, place in verses[text].items() if _meet(span, place)]
        return any(inside) and inside.count(False) <= OTHER_VERSES

    def judge(a: int, b: int, x: Span, y: Span) -> list[int]:
        return [n for n, p, q in known.get((a, b), ()) if hits(a, x, p) and hits(b, y, q)]

    pairing = Pairing(range(first_old), range(first_old, len(texts)))
    language = "en" if texts[0][0].isascii() else "ja"
    return TextSet(texts, language, pairing, judge, [chapter[0] for chapter in chapters])


def _planted(
    texts: list[str], gold: dict[tuple[int, int], tuple[Span, Span]], works: Sequence[str] = ()
) -> TextSet:
    def judge(a: int, b: int, x: Span, y: Span) -> list[int]:
        spans = gold.get((a, b))
        return [a] if spans and _meet(x, spans[0]) and _meet(y, spans[1]) else []

    return TextSet(texts, "ja", Pairing(range(len(texts))), judge, works)


def given_planted(data: Path) -> TextSet:
    songs = read_jsonl(data / "planted/songs.jsonl")
    places = {song["title"]: place for place, song in enumerate(songs)}
    gold, works = {}, [""] * len(songs)
    for pair in read_jsonl(data / "planted/gold.jsonl"):
        (a, a_span), (b, b_span) = sorted((places[pair[s]], Span(*pair[f"{s}_span"])) for s in "ab")
        gold[a, b], works[a] = (a_span, b_span), pair["work"]
    return _planted([song["text"] for song in songs], gold, works)


@cache
def reference_sentences(data: Path) -> Translations:
    """The reference rows of the openings that `planted` was made from."""
    found = {}
    for work in sorted(path.parent for path in data.glob("gold/ja-ja/*/gold.txt")):
        a, b = ([*filter(None, (work / f"{s}.txt").read_text("utf-8").splitlines())] for s in "ab")
        rows = (line.split(":") for line in (work / "gold.txt").read_text("utf-8").splitlines())
        pairs = [
            ("".join(a[k] for k in json.loads(x)), "".join(b[k] for k in json.loads(y)))
            for x, y in rows
        ]
        found[work.name] = [pair for pair in pairs if all(20 <= len(s) <= 110 for s in pair)]
    return found


def later_sentences(data: Path) -> Translations:
    return {work: translated_sentences(data, work) for work in LONG_WORKS}


@cache
def translated_sentences(data: Path, work: str) -> list[tuple[str, str]]:
    """A work's two translations, paired, without the openings that `planted` was made from."""
    openings = "".join(p.read_text("utf-8") for p in data.glob("gold/ja-ja/*/[ab].txt"))
    openings = openings.replace("\n", "")
    files = sorted(p for p in data.glob(f"translations/{work}/*.txt") if p.stem != "english")
    a, b = map(read_text, files)

    def usable(text: str) -> bool:
        is_new = text[:12] not in openings and text[-12:] not in openings
        return 22 <= len(text) <= 110 and "\n" not in text and is_new

    rows = textalign.align(a, b, method="lexical")
    return [(r.a, r.b) for r in rows if (r.confidence or 0) > 0.5 and usable(r.a) and usable(r.b)]


@cache
def _hosts(data: Path) -> list[str]:
    """Lyrics that share no run of ten letters with an earlier one."""
    kept, seen = [], set[str]()
    for song in read_jsonl(data / "songs/lyrics-1849.jsonl"):
        bare = "".join(filter(str.isalpha, song["text"]))
        runs = {bare[start : start + 10] for start in range(len(bare) - 9)}
        if not runs & seen and 100 <= len(song["text"]) <= 1200:
            kept.append(song["text"])
        seen |= runs
    return kept


def made_planted(data: Path, works: Translations, seed: int, *, as_verse: bool = False) -> TextSet:
    """As the given set: pairs of translations, and lone ones as decoys, put in among lyrics.

    They come from one stretch of each work, so decoys share names and subjects with the pairs.
    `as_verse` starts a new line at each comma and full stop.
    """
    choose, passages = random.Random(seed), []
    for work, pairs in works.items():
        stretch = pairs[choose.randrange(max(1, len(pairs) - STRETCH)) :][:STRETCH]
        passages += [(work, pair) for pair in stretch]
    chosen = choose.sample(passages, TEXTS - PAIRS)
    inserts = [(work, text) for work, pair in chosen[:PAIRS] for text in pair]
    inserts += [(work, choose.choice(pair)) for work, pair in chosen[PAIRS:]]
    texts, spans = [], []
    for host, (_, prose) in zip(choose.sample(_hosts(data), TEXTS), inserts, strict=True):
        insert = re.sub("[、。「」]+", "\n", prose).strip() if as_verse else prose
        lines = host.splitlines(keepends=True)
        start = len("".join(lines[: choose.randrange(len(lines))]))
        texts.append(f"{host[:start]}{insert}\n{host[start:]}")
        spans.append(Span(start, start + len(insert)))
    gold = {(k, k + 1): (spans[k], spans[k + 1]) for k in range(0, 2 * PAIRS, 2)}
    return _planted(texts, gold, [work for work, _ in inserts])


def borrowed_lines(data: Path, seed: int) -> TextSet:
    """Lyrics, of which some take a line from another. Two in three take it with a change.

    A change puts the words of a third lyric in place of the start, middle or end of the line.
    """
    choose = random.Random(seed)

    def long_lines(text: str) -> list[re.Match[str]]:
        return list(re.finditer(r"(?m)^\w[\w　 、]{10,28}\w", text))

    *texts, spare = choose.sample([text for text in _hosts(data) if long_lines(text)], TEXTS + 1)
    fillers = [spare[start:end] for start, end, _ in tokenise(spare)]
    gold = {}
    for a in range(0, 2 * PAIRS, 2):
        line = choose.choice(long_lines(texts[a]))
        words = [line[0][start:end] for start, end, _ in tokenise(line[0])]
        changed = choose.choice([0, len(words) // 4, len(words) // 3])
        first, filler = choose.randrange(len(words) - changed + 1), choose.randrange(len(fillers))
        words[first : first + changed] = fillers[filler : filler + changed]
        insert, host = "".join(words) if changed else line[0], texts[a + 1]
        start = choose.choice(long_lines(host)).start()
        texts[a + 1] = f"{host[:start]}{insert}\n{host[start:]}"
        gold[a, a + 1] = Span(*line.span()), Span(start, start + len(insert))
    return _planted(texts, gold)


def pieces(books: Sequence[str], size: int, language: str) -> TextSet:
    """Books cut into pieces of `size` characters, each compared with those of the other books."""
    cut = [
        (str(k), t[at : at + size]) for k, t in enumerate(books) for at in range(0, len(t), size)
    ]
    pairing = Pairing(range(len(cut)), None, [[label for label, _ in cut]])
    return TextSet([text for _, text in cut], language, pairing)


def aozora_pieces(cards: Path, seed: int, authors: int, length: int, size: int) -> TextSet:
    """`length` characters of one work by each of some authors, in pieces of `size`."""
    choose, books = random.Random(seed), list[str]()
    folders = sorted(cards.iterdir())
    for folder in choose.sample(folders, len(folders)):
        files = sorted(p for p in folder.rglob("*.txt") if 15_000 < p.stat().st_size < 60_000)
        if files and len(books) < authors:
            books.append(read_text(choose.choice(files))[500 : 500 + length])
    return pieces(books, size, "ja")


def _english(data: Path) -> list[str]:
    return [read_text(path) for path in sorted(data.glob("translations/*/english.txt"))]


def _bible_book(data: Path, bible: str, book: str) -> str:
    return "\n".join(text for key, text in verse_table(data, bible).items() if key[0] == book)


def unrelated(data: Path, aozora: Path) -> Iterator[TextSet]:
    """Pieces of books that borrow nothing from each other, to fit on."""
    works = [sorted(work.glob("*.txt")) for work in sorted((data / "translations").iterdir())]
    for k, size in (0, 400), (-1, 1500):
        books = [read_text([p for p in work if p.stem != "english"][k]) for work in works]
        yield pieces(books, size, "ja")
    for bible, book, size in ("web", "Gen", 1000), ("asv", "Job", 4000):
        yield pieces([*_english(data), _bible_book(data, bible, book)], size, "en")
    yield aozora_pieces(aozora, 2, 100, 6000, 6000)


def other_unrelated(data: Path, aozora: Path) -> Iterator[tuple[str, TextSet]]:
    """As `unrelated`, to check on: pairs of texts that nothing was fitted on."""
    for seed, authors, length, size in (0, 400, 500, 500), (1, 40, 3000, 1000), (3, 60, 6000, 6000):
        texts = aozora_pieces(aozora, seed, authors, length, size)
        yield f"Japanese, {authors} authors, {size:,} characters", texts
    manual = " ".join(" ".join(topics.values()).split())[:100_000]
    for bible, book, size in ("web", "1Sam", 500), ("asv", "Prov", 2000):
        books = ["\n".join(_english(data)), _bible_book(data, bible, book), manual]
        yield f"English, {size:,} characters", pieces(books, size, "en")


def searches(texts: TextSet, count: int) -> TextSet:
    """Phrases from the first book of a set of `pieces`, each to be found in the other books."""
    [labels], size = texts.pairing.labels, 20 if texts.language == "ja" else 50
    book = "".join(texts.texts[: labels.count(labels[0])])
    starts = random.Random(0).sample(range(len(book) - size), count)
    every = [book[start : start + size] for start in starts]
    every += texts.texts[labels.count(labels[0]) :]
    return TextSet(every, texts.language, Pairing(range(count), range(count, len(every))))


def few(texts: TextSet, seed: int, count: int) -> TextSet:
    """A small corpus, drawn from the books of a set of `pieces` in turn."""
    choose, [labels] = random.Random(seed), texts.pairing.labels
    books = choose.sample(sorted(set(labels)), len(set(labels)))
    chosen = [books[k % len(books)] for k in range(count)]
    drawn = [
        choose.choice([t for t, label in zip(texts.texts, labels, strict=True) if label == book])
        for book in chosen
    ]
    return TextSet(drawn, texts.language, Pairing(range(count), None, [chosen]))
