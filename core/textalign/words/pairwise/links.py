"""Corresponding words in two translations of one sentence, and the phrases that differ."""

from itertools import groupby

from textalign.model.rows import cover
from textalign.model.spans import Span
from textalign.model.word_alignment import WordPath
from textalign.progress import Progress
from textalign.words.options import ScoringOptions
from textalign.words.pairwise.aligner import WordAligner
from textalign.words.pairwise.comparison import Comparison
from textalign.words.texts import TaggedText, tokenise_texts

# Cheap gaps: translations add and drop words freely, and every likeness is worth a link.
_OPTIONS = ScoringOptions(gap_open=0.6, gap_extend=0.1)


def link_words(
    a_text: str,
    b_text: str,
    a_language: str = "und",
    b_language: str = "und",
) -> WordPath:
    """The global alignment of two sentences. Words are related if their similarity is above 0."""
    texts = [TaggedText(a_text, a_language), TaggedText(b_text, b_language)]
    aligner = WordAligner(tokenise_texts(texts, Progress()), _OPTIONS)
    return Comparison(aligner, 0, 1, Progress()).global_path()


def differing_phrases(links: WordPath) -> list[tuple[Span, Span]]:
    """The paraphrases: runs of words between identical ones, where both sides have some."""
    phrases = []
    for identical, run in groupby(links.columns, lambda column: column.identical):
        columns = list(run)
        a, b = cover([c.a for c in columns if c.a]), cover([c.b for c in columns if c.b])
        if a and b and not identical:
            phrases.append((a, b))
    return phrases
