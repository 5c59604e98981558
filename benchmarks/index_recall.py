"""How many of a full scan's best 200 passages the index finds, and what each search costs.

    python benchmarks/index_recall.py DATA_FOLDER [--library aozora.db]

A passage is found if one of the index's own best 200 overlaps it in both texts. Near-copies are
left out of both lists, since they are easy.
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import library
from metering import row
from passage_sets import TextSet, given_planted, quotations, read_jsonl
from textalign.model.matches import Match
from textalign.words.options import ScanOptions, SearchKind
from textalign.words.scan.pairing import Pairing

BEST = 200


def best_passages(texts: TextSet, search: SearchKind) -> tuple[list[Match], float]:
    """Best first, and the CPU time of the search and the ranking."""
    scan = texts.scan(ScanOptions(search=search, top=BEST))
    started = time.process_time()
    matches = scan.run(range(len(texts.texts))).matches
    passages = [one for match in matches if not match.copy for one in match.by_passage()]
    return sorted(passages, key=lambda one: -one.score)[:BEST], time.process_time() - started


def overlap(x: Match, y: Match) -> bool:
    spans = (x.a_span, y.a_span), (x.b_span, y.b_span)
    same_texts = (x.a_id, x.b_id) == (y.a_id, y.b_id)
    return same_texts and all(p.start < q.end and q.start < p.end for p, q in spans)


def sets(data: Path, corpus: Path | None) -> Iterator[tuple[str, TextSet]]:
    def among(texts: list[str]) -> TextSet:
        return TextSet(texts, "ja", Pairing(range(len(texts))))

    if corpus:
        texts = [document.text for document in library.sample(corpus, 20)]
        yield "A library's short works", among([text for text in texts if len(text) < 8000])
        return
    yield "planted", given_planted(data)
    yield "lyrics-1849", among([s["text"] for s in read_jsonl(data / "songs/lyrics-1849.jsonl")])
    yield "Quotations, 文語訳", quotations(data, "bungo", "bungo")
    yield "Quotations, World English Bible", quotations(data, "web", "web")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--library", type=Path, help="measure on a sample of this corpus instead")
    arguments = parser.parse_args()
    row("Texts", "In the best 200", "Of those beyond chance", "CPU, all pairs", "CPU, index")
    row(*["---"] * 5)
    for name, texts in sets(arguments.data, arguments.library):
        full, full_time = best_passages(texts, "all")
        indexed, index_time = best_passages(texts, "index")
        found = [x for x in full if any(overlap(x, y) for y in indexed)]
        sure = " of ".join(str(sum(x.expected <= 1 for x in some)) for some in (found, full))
        row(name, len(found), sure, f"{full_time:.1f} s", f"{index_time:.1f} s")


if __name__ == "__main__":
    main()
