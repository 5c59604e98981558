"""The three jobs of word alignment: compare, scan and find.

The library and the operations both come here, with texts that they have tokenised.
"""

from collections.abc import Sequence

from textalign.errors import TextAlignError
from textalign.model.matches import QUERY, Findings, Passage
from textalign.model.word_alignment import WordAlignment
from textalign.progress import Progress
from textalign.similarity.word_vectors import VectorCache, look_up
from textalign.threads import cores
from textalign.wording import tr
from textalign.words.index.library import LazyList
from textalign.words.index.search import IndexSearch, seed_windows, takes_index
from textalign.words.options import ScanOptions, ScoringOptions
from textalign.words.pairwise.aligner import WordAligner
from textalign.words.pairwise.comparison import Comparison
from textalign.words.scan.all_pairs import AllPairs
from textalign.words.scan.pairing import Pairing, PairSet
from textalign.words.scan.paper_ranking import rank_as_paper
from textalign.words.scan.ranking import ScanResult, rank, rank_for_query
from textalign.words.scan.search import Save, Search, candidate_count
from textalign.words.scan.shuffled import fit_chance
from textalign.words.scoring.boilerplate import bodies
from textalign.words.texts import TaggedText, TokenisedTexts, Tokens, tokenise_texts

SEEDED_CELLS = 300_000_000
"""Two texts with more pairs of words are compared only where they have seeds in common."""


def without_boilerplate(texts: TokenisedTexts) -> TokenisedTexts:
    """The texts without the headers and footers that many of them have."""
    ranges = bodies(texts.tokens).tolist()

    def body(number: int) -> Tokens:
        (words, spans, marks), kept = texts.tokens[number], slice(*ranges[number])
        return Tokens(words[kept], spans[kept], marks[kept])

    return TokenisedTexts(texts.vocabulary, LazyList(body, len(ranges)))


def prepare(
    texts: TokenisedTexts,
    options: ScoringOptions,
    progress: Progress,
    cache: VectorCache | None = None,
    needed: int | None = None,
) -> WordAligner:
    """An aligner for the texts, with the vectors that the options ask for.

    With a cache, a model is loaded only for the words of the first `needed` texts.
    """
    known = len(texts.vocabulary)
    if needed is not None:
        known = max((int(t.words.max(initial=-1)) + 1 for t in texts.tokens[:needed]), default=0)
    vectors = None
    if (origin := options.origin) is not None:
        vectors = look_up(origin, options.vector_key, texts.vocabulary, known, cache, progress)
    return WordAligner(texts, options, vectors, centred_on=known)


def compare(
    aligner: WordAligner, a: int, b: int, progress: Progress, stored: Sequence[Passage] = ()
) -> WordAlignment:
    """Align two of the aligner's texts. `stored` are the passages that a scan found in them."""
    is_large = not aligner.scoring.linear and aligner.lengths[[a, b]].prod() > SEEDED_CELLS
    windows = seed_windows(aligner, a, b, progress) if is_large else None
    return Comparison(aligner, a, b, progress).align(windows, stored)


class Scan:
    """Ranks the pairs of a pairing. `search.plan` tells whether a saved state is this scan's."""

    def __init__(
        self,
        texts: TokenisedTexts,
        pairing: Pairing,
        options: ScanOptions,
        progress: Progress,
        cache: VectorCache | None = None,
        *,
        has_query: bool = False,
    ) -> None:
        """With `has_query`, the last text is one that the user gave to search for."""
        if options.method != "paper" and not has_query:
            texts = without_boilerplate(texts)
        needed = len(texts.tokens) - 1 if has_query else None
        self.aligner = aligner = prepare(texts, options, progress, cache, needed)
        self.options, self.progress, self.has_query = options, progress, has_query
        self.pair_set = pairs = PairSet(pairing, aligner.lengths)
        if not pairs.count and aligner.coverage == 0:
            raise TextAlignError(
                tr("There are no two texts to compare, with words that have vectors.")
            )
        if not pairs.count:
            raise TextAlignError(tr("There are no two texts to compare, with words."))
        self.top = min(options.top, pairs.count)
        self.cells = pairs.total(aligner.lengths.tolist())
        """How many pairs of words are compared."""
        self.chance = None
        if options.method == "paper":
            words = [text.words for text in aligner.texts]
            self.chance = fit_chance(aligner.scoring, words, (pairs.a, pairs.b), cores(), progress)
        self.search = choose_search(self)

    def run(
        self, ids: Sequence[int], state: bytes | None = None, save: Save = lambda _: None
    ) -> ScanResult:
        """Search, from a saved state if there is one, and rank. `ids` names each text."""
        found, aligner, progress = self.search.run(state, save), self.aligner, self.progress
        if self.chance and found.top_pairs:
            count = self.pair_set.count
            return rank_as_paper(aligner, found.top_pairs, self.chance, count, ids, progress)
        if self.has_query:
            matches = rank_for_query(aligner, found.windows, self.cells, ids, self.top, progress)
            return ScanResult(matches, [])
        return rank(aligner, found.windows, self.cells, ids, self.options, progress)


def choose_search(scan: Scan) -> Search:
    aligner, pairs, scheduler = scan.aligner, scan.pair_set, scan.options.scheduler
    if takes_index(scan.options, aligner.lengths, pairs):
        return IndexSearch(aligner, pairs, scan.options, scan.progress)
    top = scan.top
    if not (scan.chance or scan.has_query):
        top = min(candidate_count(top), pairs.count)
    return AllPairs(aligner, pairs, scan.chance, top, scheduler, scan.progress)


def find(
    query: TaggedText,
    texts: TokenisedTexts,
    ids: Sequence[int],
    options: ScanOptions,
    progress: Progress,
    cache: VectorCache | None = None,
) -> Findings:
    """The texts that have a passage like the query. `ids` names each text."""
    texts = tokenise_texts([query], progress, texts, as_written=options.as_written)
    last = len(ids)
    if not len(texts.tokens[last].words):
        raise TextAlignError(tr("The text to find has no words."))
    scan = Scan(texts, Pairing([last], range(last)), options, progress, cache, has_query=True)
    places = {id_: place for place, id_ in enumerate(ids)}
    return Findings(
        scan.run([*ids, QUERY]).matches[: options.top],
        lambda match: compare(scan.aligner, last, places[match.b_id], Progress(), match.passages),
    )
