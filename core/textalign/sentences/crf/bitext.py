"""Two texts, read once into all that the aligner compares them by."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textalign.arrays import Floats, Ints
from textalign.progress import Progress
from textalign.sentences.crf.lexical import rarities
from textalign.sentences.crf.neural import WhitenedVectors, whitened
from textalign.sentences.crf.punctuation import (
    BEGINNINGS,
    ENDINGS,
    beginning,
    count_clauses,
    ending,
    is_wordless,
)
from textalign.sentences.crf.units import Languages, Units, lexical_units
from textalign.sentences.outline import Placement
from textalign.similarity.encoder import Encoder
from textalign.text.language import UNKNOWN, detect_language, primary
from textalign.text.normalise import normalise

Facts = NDArray[np.void]
"""A record for each sentence, with the fields of `_FACTS`."""
_FACTS = np.dtype([
    ("length", np.float64),
    ("clauses", np.float64),
    ("wordless", bool),
    ("ending", bool, len(ENDINGS)),
    ("beginning", bool, len(BEGINNINGS)),
    ("opens paragraph", bool),
    ("heading", np.int64),
    ("shown", np.float64, 2),  # Not a number, for a sentence that has no times.
    ("label", np.int64),  # Set by clues.py. 0 for a sentence that has none.
    ("anchored", np.float64),  # Set by blocks.py: the share of nearby sentences that are anchors.
])  # fmt: skip


class Text(NamedTuple):
    sentences: NDArray[np.object_]
    """In NFKC."""
    facts: Facts
    units: Sequence[Units]
    """The close ones and the loose ones."""
    rarities: Sequence[Floats]
    """For each kind of unit, the strength of a match of each key."""
    vectors: WhitenedVectors | None
    """The model's static ones, if there is a model."""

    def take(self, sentences: Ints) -> "Text":
        """These sentences, in this order."""
        return Text(
            self.sentences[sentences],
            self.facts[sentences],
            [units.take(sentences) for units in self.units],
            self.rarities,
            self.vectors.take(sentences) if self.vectors else None,
        )


class Bitext(NamedTuple):
    a: Text
    b: Text
    languages: Languages
    encoder: Encoder | None
    blindness: float
    """1 if the texts have no close units in common, and near 0 if they have many."""

    @property
    def texts(self) -> tuple[Text, Text]:
        return self.a, self.b

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.a.facts), len(self.b.facts)

    def take(self, a: Ints, b: Ints) -> "Bitext":
        return self._replace(a=self.a.take(a), b=self.b.take(b))


def read_bitext(
    texts: Sequence[Sequence[str]],
    outlines: Sequence[Sequence[Placement]],
    tags: Sequence[str],
    model: str | None,
    progress: Progress,
) -> Bitext:
    """Neither text may be empty. An outline may be."""
    read = [[normalise(sentence).strip() for sentence in text] for text in texts]
    tags = [
        primary(detect_language(" ".join(text)) if tag == UNKNOWN else tag)
        for text, tag in zip(read, tags, strict=True)
    ]
    languages = Languages.of(tags)
    encoder = Encoder(model, progress) if model else None
    vectors = whitened([*map(encoder.static, read)], progress) if encoder else [None, None]
    units = lexical_units(read, tags, progress)
    rare = [rarities(kind, languages == Languages.SAME) for kind in zip(*units, strict=True)]
    a, b = (
        Text(
            np.array(read[side], object),
            _facts(read[side], outlines[side] or [Placement()] * len(read[side])),
            units[side],
            [kind[side] for kind in rare],
            vectors[side],
        )
        for side in (0, 1)
    )
    in_common = sum(np.count_nonzero(t.rarities[0][t.units[0].keys].any(axis=1)) for t in (a, b))
    blindness = np.exp(-in_common / (len(a.facts) + len(b.facts)) / 4)
    return Bitext(a, b, languages, encoder, float(blindness))


def _facts(sentences: Sequence[str], outline: Sequence[Placement]) -> Facts:
    facts = np.zeros(len(sentences), _FACTS)
    # In UTF-8 most languages need about as many bytes, whatever their script.
    facts["length"] = [len(sentence.encode(errors="replace")) + 1 for sentence in sentences]
    facts["clauses"] = [*map(count_clauses, sentences)]
    facts["wordless"] = [*map(is_wordless, sentences)]
    facts["ending"] = [*map(ending, sentences)]
    facts["beginning"] = [*map(beginning, sentences)]
    facts["opens paragraph"] = [place.opens_paragraph for place in outline]
    facts["heading"] = [place.heading for place in outline]
    facts["shown"] = [place.shown or (np.nan, np.nan) for place in outline]
    return facts
