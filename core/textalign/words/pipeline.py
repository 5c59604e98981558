"""The three jobs of word alignment: compare, scan and find.

The library and the operations both come here, with texts that they have tokenised.
"""

from collections.abc import Sequence

from textalign.errors import TextAlignError
from textalign.model.matches import QUERY, Findings
from textalign.progress import Progress
from textalign.similarity.word_vectors import VectorCache, look_up
from textalign.threads import cores
from textalign.wording import tr
from textalign.words.index.search import IndexSearch, takes_index
from textalign.words.options import ScanOptions, ScoringOptions
from textalign.words.pairwise.aligner import WordAligner
from textalign.words.scan.all_pairs import AllPairs
from textalign.words.scan.pairing import Pairing, PairSet
from textalign.words.scan.ranking import ScanResult, rank
from textalign.words.scan.search import Save, Search
from textalign.words.scoring.significance import fit_chance
from textalign.words.texts import TaggedText, TokenisedTexts, tokenise_texts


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


class Scan:
    """Ranks the pairs of a pairing. `search.plan` tells whether a saved state is this scan's."""

    def __init__(
        self, aligner: WordAligner, pairing: Pairing, options: ScanOptions, progress: Progress
    ) -> None:
        self.aligner, self.options, self.progress = aligner, options, progress
        self.pair_set = pairs = PairSet(pairing, aligner.lengths)
        if not pairs.count and aligner.coverage == 0:
            raise TextAlignError(
                tr("There are no two texts to compare, with words that have vectors.")
            )
        if not pairs.count:
            raise TextAlignError(tr("There are no two texts to compare, with words."))
        self.top = min(options.top, pairs.count)
        words = [text.words for text in aligner.texts]
        self.chance = fit_chance(aligner.scoring, words, (pairs.a, pairs.b), cores(), progress)
        self.search = choose_search(self)

    def run(
        self,
        ids: Sequence[int],
        state: bytes | None = None,
        save: Save = lambda _: None,
        *,
        margins: bool = True,
    ) -> ScanResult:
        """Search, from a saved state if there is one, and rank. `ids` names each text."""
        candidates = self.search.run(state, save)
        ranked = self.aligner, self.pair_set, self.chance, candidates
        return rank(*ranked, ids, self.top, self.progress, margins=margins)


def choose_search(scan: Scan) -> Search:
    scheduler = scan.options.scheduler
    if takes_index(scan.options, scan.aligner.lengths, scan.pair_set):
        return IndexSearch(scan.aligner, scan.pair_set, scan.top, scheduler, scan.progress)
    return AllPairs(scan.aligner, scan.pair_set, scan.chance, scan.top, scheduler, scan.progress)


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
    aligner = prepare(texts, options, progress, cache, needed=last)
    scan = Scan(aligner, Pairing([last], range(last)), options, progress)
    places = {id_: place for place, id_ in enumerate(ids)}
    return Findings(
        scan.run([*ids, QUERY], margins=False).matches[: options.top],
        lambda match: aligner.align(last, places[match.b_id], Progress()),
    )
