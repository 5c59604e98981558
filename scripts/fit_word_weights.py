"""Fit the weight of each trait that two words can share.

    PYTHONPATH=benchmarks python scripts/fit_word_weights.py DATA_FOLDER

It writes them to `words/scoring/fitted.json`. Run `fit_passages.py` afterwards.

Each sentence of one translation is aligned with each of the other. From equal weights, one at a
time is doubled or halved for as long as that lifts the true pairs' local scores among the rest.
"""

import json
import sys
from pathlib import Path

import numpy as np

from passage_sets import LONG_WORKS, translated_sentences
from textalign.progress import Progress
from textalign.threads import cores
from textalign.words.options import GAPS
from textalign.words.scan.bounds import ByteScores, PackedTexts
from textalign.words.scoring import log_odds
from textalign.words.scoring.fitted import FILE, FITTED
from textalign.words.scoring.phrases import Sample
from textalign.words.scoring.schemes import Background
from textalign.words.texts import TaggedText, tokenise_texts

START, LEAST_GAIN = 0.08, 0.001


def main(data: Path) -> None:
    pairs = [pair for work in LONG_WORKS for pair in translated_sentences(data, work)]
    tagged = [TaggedText(text, "ja") for pair in pairs for text in pair]
    words, texts = tokenise_texts(tagged, Progress())
    counts = log_odds.count_traits(words, Sample.of(texts, log_odds.lemma_numbers(words)), None)

    def loss(weights: dict[str, float]) -> float:
        """The mean logarithm of how many false pairs are as good as a true one."""
        log_odds.WEIGHTS.update({log_odds.TRAITS[name]: weights[name] for name in weights})
        scoring = log_odds.LogOdds(words, Background(counts), None, GAPS["default"])
        a, b = (PackedTexts.of([scoring.terms(t.words) for t in texts[k::2]]) for k in (0, 1))
        [scores] = ByteScores(scoring, a, b).scores([True], cores(), Progress())
        false = np.sort(scores[~np.eye(len(pairs), dtype=bool)])
        below = sum(np.searchsorted(false, scores.diagonal(), side) for side in ("left", "right"))
        return float(np.log(len(pairs) / 100 + len(false) - below / 2).mean())

    weights = dict.fromkeys(log_odds.TRAITS, START)
    best, before = loss(weights), np.inf
    while best < before:
        before = best
        for name in log_odds.TRAITS:
            for factor in 2, 0.5:
                while (
                    new := loss(tried := weights | {name: weights[name] * factor})
                ) < best - LEAST_GAIN:
                    best, weights = new, tried
        print(f"{best:.3f}", weights, flush=True)
    FILE.write_text(json.dumps(FITTED | {"traits": weights}, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
