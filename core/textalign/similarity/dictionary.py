"""English glosses of Japanese words, from JMdict, JMnedict and KANJIDIC2.

These dictionaries are the property of the Electronic Dictionary Research and Development Group,
and are used under its licence (CC BY-SA). They come from the package jamdict-data.
"""

import json
import sqlite3
import threading
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path

_WORD = """
SELECT Sense.idseq, Sense.ID, SenseGloss.text,
    EXISTS (SELECT 1 FROM {priority} WHERE kid = form.ID),
    EXISTS (SELECT 1 FROM Kana WHERE Kana.idseq = form.idseq AND Kana.text IN (:kana, :katakana))
FROM {forms} AS form
JOIN Sense USING (idseq) JOIN SenseGloss ON sid = Sense.ID
WHERE form.text = :form ORDER BY SenseGloss.rowid
"""
_BY_KANJI = _WORD.format(forms="Kanji", priority="KJP")
_BY_KANA = _WORD.format(forms="Kana", priority="KNP")
_NAME = """
SELECT NETransGloss.text FROM NEKana
JOIN NETranslation USING (idseq) JOIN NETransGloss ON tid = NETranslation.ID
WHERE NEKana.text = ?
"""
_KANJI = """
SELECT literal, meaning.value FROM meaning
JOIN rm_group ON gid = rm_group.ID JOIN character ON cid = character.ID
WHERE m_lang = '' ORDER BY meaning.rowid
"""
_LISTED = """
SELECT value FROM json_each(?)
WHERE EXISTS (SELECT 1 FROM Kanji WHERE text = value)
    OR EXISTS (SELECT 1 FROM Kana WHERE text = value)
"""
_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}

_threads = threading.local()


@lru_cache(maxsize=1 << 16)
def word_glosses(form: str, reading: str = "") -> tuple[str, ...]:
    """The glosses of a word, first senses first. `reading`, in katakana, chooses among homographs.

    Of several entries that are spelt alike, only the common ones count, if there are any.
    """
    values = {"form": form, "katakana": reading, "kana": reading.translate(_HIRAGANA)}
    found = _database().execute(_BY_KANJI, values).fetchall()
    found = found or _database().execute(_BY_KANA, values).fetchall()
    best = max(((is_read_so, common) for *_, common, is_read_so in found), default=None)
    first_sense: dict[int, int] = {}
    ranked = [
        (sense - first_sense.setdefault(entry, sense), gloss)
        for entry, sense, gloss, common, is_read_so in found
        if (is_read_so, common) == best
    ]
    return tuple(gloss for _, gloss in sorted(ranked, key=lambda pair: pair[0]))


@lru_cache(maxsize=1 << 14)
def name_glosses(katakana: str) -> tuple[str, ...]:
    """The spellings of a foreign name."""
    return tuple(gloss for (gloss,) in _database().execute(_NAME, [katakana]))


def kanji_glosses(kanji: str) -> Sequence[str]:
    """The meanings of one character."""
    return _kanji_table().get(kanji, ())


@cache
def _kanji_table() -> dict[str, list[str]]:
    """Read whole, since the database has no index for looking up one character's meanings."""
    table: dict[str, list[str]] = {}
    for kanji, gloss in _database().execute(_KANJI):
        table.setdefault(kanji, []).append(gloss)
    return table


def headwords(forms: Iterable[str]) -> set[str]:
    """Those of the forms that have an entry, as a word, a compound or an idiom."""
    return {form for (form,) in _database().execute(_LISTED, [json.dumps(list(forms))])}


def _database() -> sqlite3.Connection:
    """One connection a thread."""
    if not hasattr(_threads, "database"):
        from jamdict_data import JAMDICT_DB_PATH

        address = f"{Path(JAMDICT_DB_PATH).as_uri()}?immutable=1"
        _threads.database = sqlite3.connect(address, uri=True)
    database: sqlite3.Connection = _threads.database
    return database
