"""An original with several translations, and two books of chapters."""

import json

from alignments import ROOT, store_run
from textalign.model.documents import Draft
from textalign.store.documents import add_documents, load_documents

ORIGINAL = "It rained. A cat cried. A dog barked. Day broke."
TRANSLATIONS = {
    "甲": ("雨だ。猫が鳴く。犬が吠える。朝だ。", [(1, 1)] * 4),
    "乙": (
        "雨です。傘です。猫と犬が騒ぎます。（訳注。）朝です。",
        [(1, 2), (2, 1), (0, 1), (1, 1)],
    ),
    "丙": ("雨ぞ。猫ぞ。犬ぞ。", [(1, 1), (1, 1), (1, 1), (1, 0)]),
}
BEADS = [
    "[0]:[0]:[0, 1]:[0]",
    "[1, 2]:[1, 2]:[2]:[1, 2]",
    "[]:[]:[3]:[]",
    "[3]:[3]:[4]:[]",
]

LYRICS = [
    json.loads(line)["text"]
    for line in (ROOT / "example/lyrics.jsonl").read_text("utf-8").splitlines()
]


def store_versions(corpus, copies=1):
    """The original is document 1. Returns the runs, whose shared rows are `BEADS`."""
    drafts = [Draft(title="Rain", text=ORIGINAL, language="en")]
    shapes = []
    for copy in range(copies):
        for name, (text, own) in TRANSLATIONS.items():
            metadata = {"translator": f"{name}{copy or ''}"}
            drafts.append(Draft(title="雨", text=text, language="ja", metadata=metadata))
            shapes.append(own)
    pivot, *others = load_documents(corpus, add_documents(corpus, drafts))
    return [store_run(corpus, (pivot, d), own) for d, own in zip(others, shapes, strict=True)]


def store_book(corpus, collection, titles, texts):
    drafts = [
        Draft(title=title, text=text, language="ja", split="line")
        for title, text in zip(titles, texts, strict=True)
    ]
    return add_documents(corpus, drafts, collection)


def store_books(corpus, count=3):
    """The collections x and y, whose chapters have the same numbers. y lacks each second line."""
    texts, numbers = LYRICS[:count], range(1, count + 1)
    store_book(corpus, "x", [f"ch{n:02}" for n in numbers], texts)
    shorter = ["\n".join(text.split("\n")[:1] + text.split("\n")[2:]) for text in texts]
    store_book(corpus, "y", [f"第{n}章" for n in numbers], shorter)
