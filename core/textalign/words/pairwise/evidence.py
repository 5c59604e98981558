"""What tells a borrowed passage from a coincidence, beyond the score of its chain."""

from typing import NamedTuple

import numpy as np

from textalign.arrays import Doubles, Int32s, Ints, Mask, UInt8s, UInt16s
from textalign.compiled import kernel
from textalign.text.marks import CLOSING_QUOTE, LINE_BREAK, OPENING_QUOTE, PAUSE, SENTENCE_END
from textalign.words.scoring.log_odds import SCALE, LogOdds, lemma_numbers, traits
from textalign.words.scoring.phrases import Sample

NAMES = [
    "local",
    "echo",
    "stock",
    "company",
    "lines",
    "topical",
    "grammar",
    "inexact",
    "top",
    "words",
    "quoted",
    "ragged",
    "noun",
    "inquote",
    "adjacent",
    "stock0",
    "company0",
    "nwords",
    "logn",
]
UNIT = [
    "free",
    "sounds",
    "cosine",
    "soundcos",
    "lrat",
    "lmin",
    "skew",
    "covrare",
    "covmid",
    "covlow",
    "covmax",
    "mrare",
]
FEATURES = (*NAMES, *(f"{name}_{unit}" for unit in "SLC" for name in UNIT))
BREAKS = SENTENCE_END | LINE_BREAK
COUNT = len(FEATURES)


class Lexicon(NamedTuple):
    lemmas: Int32s
    is_content: Mask
    is_noun: Mask
    own: Doubles
    sounds: Int32s
    sound_ends: Ints
    counts: Ints
    phrases: UInt16s
    total: int

    @classmethod
    def of(cls, scoring: LogOdds, vocabulary, sample: Sample) -> "Lexicon":
        lemmas = lemma_numbers(vocabulary)
        counts = np.bincount(
            lemmas[sample.words[sample.is_new]], minlength=lemmas.max(initial=0) + 1
        )
        total = int(counts.sum()) + 2000
        is_content = ~np.array([w.grammatical for w in vocabulary], bool) & (
            counts[lemmas] < total / 100
        )
        is_noun = np.array([w.features.startswith("名詞") for w in vocabulary], bool)
        own = scoring.own(scoring.terms(np.arange(len(lemmas), dtype=np.int32))).astype(float)
        spoken = [traits(word)[:2][-1][1:] for word in vocabulary]
        sounds = np.frombuffer("".join(spoken).encode("utf-32-le"), np.int32).copy()
        ends = np.cumsum([0, *map(len, spoken)])
        phrases = np.zeros(1 << (16 * total).bit_length(), np.uint16)
        lexicon = cls(lemmas, is_content, is_noun, own, sounds, ends, counts, phrases, total)
        _count_phrases(lexicon, sample.words, sample.is_new)
        return lexicon


class PackedWords(NamedTuple):
    words: Int32s
    terms: Int32s
    marks: UInt8s
    uses: Int32s


@kernel(inline="always")
def _slot(table: UInt16s, kind: int, x: int, y: int, z: int) -> int:
    mixed = (
        (((kind << 24) + x) * 0x5851F42D4C957F2D + y) * 0x5851F42D4C957F2D + z
    ) * 0x2545F4914F6CDD1D
    return (mixed >> 32) & (len(table) - 1)


@kernel(inline="always")
def _add(table: UInt16s, slot: int) -> None:
    table[slot] = min(table[slot] + 1, 0xFFFF)


@kernel()
def _sound_runs(lexicon: Lexicon, words: Int32s) -> Ints:
    size = 0
    for word in words:
        size += lexicon.sound_ends[word + 1] - lexicon.sound_ends[word]
    runs, count, run = np.empty(size, np.int64), 0, 0
    for word in words:
        for k in range(lexicon.sound_ends[word], lexicon.sound_ends[word + 1]):
            sound = lexicon.sounds[k]
            run = ((run << 9) + sound if sound < 0x530 else (run << 15) + (sound & 0x7FFF)) & (
                (1 << 45) - 1
            )
            runs[count] = _slot(lexicon.phrases, 0, 0, run, 0)
            count += 1
    return runs[2:]


@kernel()
def _count_phrases(lexicon: Lexicon, words: Int32s, is_new: Mask) -> None:
    table, lemmas = lexicon.phrases, lexicon.lemmas[words]
    for slot in _sound_runs(lexicon, words[is_new]):
        _add(table, slot)
    for i in range(5, len(words)):
        if is_new[i]:
            _add(table, _slot(table, 1, 0, lemmas[i - 1], lemmas[i]))
            _add(table, _slot(table, 2, lemmas[i - 2], lemmas[i - 1], lemmas[i]))
            if lexicon.is_content[words[i]]:
                for k in range(i - 5, i):
                    if lexicon.is_content[words[k]]:
                        _add(
                            table,
                            _slot(
                                table, 3, 0, min(lemmas[k], lemmas[i]), max(lemmas[k], lemmas[i])
                            ),
                        )


@kernel()
def _foreseen(lexicon: Lexicon, words: Int32s, places: Int32s, own: int) -> tuple[float, float]:
    table, lemmas, counts = lexicon.phrases, lexicon.lemmas, lexicon.counts
    p = places[-1]
    w = lemmas[words[p]]
    usual = (counts[w] + 2) / lexicon.total
    stock = company = 0.0
    if len(places) > 1 and places[-2] == p - 1:
        v = lemmas[words[p - 1]]
        stock = (np.int64(table[_slot(table, 1, 0, v, w)]) - own) / max(counts[v] - 1, 1)
        if len(places) > 2 and places[-3] == p - 2:
            u = lemmas[words[p - 2]]
            stock = max(
                stock,
                (np.int64(table[_slot(table, 2, u, v, w)]) - own)
                / max(np.int64(table[_slot(table, 1, 0, u, v)]) - 1, 1),
            )
    if lexicon.is_content[words[p]]:
        for q in places[-6:-1]:
            if p - q <= 8 and lexicon.is_content[words[q]]:
                v = lemmas[words[q]]
                company = max(
                    company,
                    (np.int64(table[_slot(table, 3, 0, min(v, w), max(v, w))]) - own)
                    / 6
                    / max(counts[v] - 1, 1),
                )
    return np.log1p(min(max(stock, 0), 1) / usual), np.log1p(min(company, 1) / usual)


@kernel()
def _widened(
    marks: UInt8s, start: int, end: int, low: int, high: int, bits: int, most: int
) -> tuple[int, int]:
    first, last = start, end
    while first > max(low, start - most) and not marks[first] & bits:
        first -= 1
    while last < min(high, end + most) and not marks[last] & bits:
        last += 1
    return first, last


@kernel()
def _unit(lexicon, related, a, b, cells, x0, x1, y0, y1, latest, f):
    m, n = x1 - x0, y1 - y0
    ga, gb = np.zeros(m), np.zeros(n)
    chained = skew = 0.0
    for _, i, j, s in cells:
        if x0 <= i < x1 and y0 <= j < y1:
            ga[i - x0] = gb[j - y0] = s / SCALE
            chained += s / SCALE
            skew += s / SCALE * min(0.5, abs((i - x0 + 0.5) / m - (j - y0 + 0.5) / n))
    free = 0.0
    if m < 300:
        for j in range(n):
            latest[b.terms[y0 + j]] = j
        for j in range(n):
            if gb[j]:
                latest[b.terms[y0 + j]] = -1
        for i in range(m):
            if not ga[i]:
                best, where = 2 * SCALE, -1
                for k in range(
                    related.starts[a.terms[x0 + i]], related.starts[a.terms[x0 + i] + 1]
                ):
                    if latest[related.columns[k]] >= 0 and related.scores[k] > best:
                        best, where = related.scores[k], latest[related.columns[k]]
                if where >= 0:
                    ga[i] = gb[where] = best / SCALE
                    free += best / SCALE - 2
                    latest[b.terms[y0 + where]] = -1
        for j in range(n):
            latest[b.terms[y0 + j]] = -1
    wa, wb = a.words[x0:x1], b.words[y0:y1]
    ra, rb = _sound_runs(lexicon, wa), _sound_runs(lexicon, wb)
    la, lb = len(ra) + 6, len(rb) + 6
    ra, rb = np.unique(ra), np.unique(rb)
    ia = np.log(2.5 * lexicon.total / (lexicon.phrases[ra] + 2.0)) - 5
    ib = np.log(2.5 * lexicon.total / (lexicon.phrases[rb] + 2.0)) - 5
    ia, ib = ia.clip(0, 6), ib.clip(0, 6)
    shared, k = 0.0, 0
    for q in range(len(ra)):
        while k < len(rb) and rb[k] < ra[q]:
            k += 1
        if k < len(rb) and rb[k] == ra[q]:
            shared += ia[q]
    oa, ob = lexicon.own[wa].sum() + 15, lexicon.own[wb].sum() + 15
    got, has = np.zeros(3), np.zeros(3)
    for words, g in ((wa, ga), (wb, gb)):
        for q in range(len(words)):
            own = lexicon.own[words[q]]
            c = 0 if own > 6 else 1 if own > 2 else 2
            has[c] += 1
            got[c] += min(1, g[q] / max(own, 0.5))
    f[0], f[1], f[2] = free, shared / 5, (free + chained) / np.sqrt(oa * ob)
    f[3] = shared / np.sqrt((ia.sum() + 60) * (ib.sum() + 60))
    f[4], f[5], f[6] = abs(np.log(la / lb)), np.log(min(la, lb, 120)), skew / (chained + 1)
    f[7:10] = got / (has + 3)
    f[10] = (free + chained) / min(oa, ob)
    f[11] = np.log1p(min(has[0] - got[0], 30))


@kernel()
def measure(lexicon, related, a, b, cells, chains, boxes, limits):
    found = np.zeros((len(chains), COUNT))
    latest = np.full(related.width, -1, np.int32)
    lemmas = lexicon.lemmas
    seen = {np.int64(0)}
    current = -1
    for number in range(len(chains)):
        chain, f = cells[chains[number, 0] : chains[number, 1]], found[number]
        pair = chain[0, 0]
        if pair != current:
            current, seen = pair, {np.int64(0)}
        a_low, a_high, b_low, b_high = limits[pair]
        rows, columns = chain[:, 1].copy(), chain[:, 2].copy()
        f[0] = chains[number, 2] / SCALE
        run = 0
        for k in range(len(chain)):
            i, j, s = rows[k], columns[k], chain[k, 3] / SCALE
            x, y = a.words[i], b.words[j]
            run = ((run << 20) + lemmas[x] + 1) & ((1 << 60) - 1)
            if k >= 2 and run in seen:
                f[0] -= s
                continue
            seen.add(run)
            if k and (i - rows[k - 1] > 1 or j - columns[k - 1] > 1):
                f[4] += (a.marks[rows[k - 1] + 1 : i + 1] & LINE_BREAK).any() or (
                    b.marks[columns[k - 1] + 1 : j + 1] & LINE_BREAK
                ).any()
            elif k:
                f[14] += 1
            echo = False
            for q in range(max(0, k - 30), k):
                echo |= (
                    lemmas[a.words[rows[q]]] == lemmas[x]
                    or lemmas[b.words[columns[q]]] == lemmas[y]
                )
            if echo:
                f[1] += s
                continue
            for words, places in ((a.words, rows), (b.words, columns)):
                for o, own in ((2, 4), (15, 2)):
                    stock, company = _foreseen(lexicon, words, places[: k + 1], own)
                    f[o] += min(s, stock) / 2
                    f[o + 1] += min(s, company) / 2
            t = np.log1p(
                (a.uses[i] - 1)
                / (a_high - a_low + 200)
                * lexicon.total
                / (lexicon.counts[lemmas[x]] + 2)
            )
            t += np.log1p(
                (b.uses[j] - 1)
                / (b_high - b_low + 200)
                * lexicon.total
                / (lexicon.counts[lemmas[y]] + 2)
            )
            f[5] += min(s, t / 2)
            f[6] += s * (not lexicon.is_content[x])
            f[7] += s * (lemmas[x] != lemmas[y])
            f[8] = max(f[8], s)
            f[9] += 1
            f[12] += s * lexicon.is_noun[x]
            f[17] += s > 3
        f[18] = np.log1p(min(f[9], 20))
        for marks, places, low, high in (
            (a.marks, rows, a_low, a_high),
            (b.marks, columns, b_low, b_high),
        ):
            s, e = places[0], places[-1] + 1
            if (marks[max(low, s - 3) : min(s + 3, e)] & OPENING_QUOTE).any():
                f[10] = 1
            q = (s + e) // 2
            while q > max(low, s - 30) and not marks[q] & (OPENING_QUOTE | CLOSING_QUOTE):
                q -= 1
            if marks[q] & OPENING_QUOTE:
                f[13] = 1
            x0, x1 = _widened(marks, s, e, low, high, PAUSE, 8)
            f[11] += np.log1p(s - x0) + np.log1p(x1 - e)
        top, bottom, left, right = boxes[number]
        for u, bits, most in ((0, BREAKS, 25), (1, LINE_BREAK, 50), (2, PAUSE, 10)):
            if u == 2:
                top, bottom, left, right = rows[0], rows[-1] + 1, columns[0], columns[-1] + 1
            x0, x1 = _widened(a.marks, top, bottom, a_low, a_high, bits, most)
            y0, y1 = _widened(b.marks, left, right, b_low, b_high, bits, most)
            _unit(lexicon, related, a, b, chain, x0, x1, y0, y1, latest, f[19 + 12 * u :])
    return found
