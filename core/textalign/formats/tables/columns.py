"""The usual names of columns, and finding the columns that the user names."""

import re
from collections.abc import Sequence
from functools import lru_cache

from textalign.formats.reading import ImportOptions, Unreadable
from textalign.text.language import language_tag
from textalign.text.normalise import normalise
from textalign.wording import tr

# Where a table has several names for one thing, the earliest here is taken.
_NAMES = {
    "text": "text lyrics lyric 歌詞 本文 テキスト body content sentence",
    "title": "title 曲名 タイトル 題名 作品名 楽曲名 songtitle songname trackname song track",
    "artist": "artist 歌手 歌手名 アーティスト アーティスト名 artistname singer",
    "author": "author 作者 著者",
    "translator": "translator 訳者 翻訳者",
    "licence": "licence license ライセンス",
    "language": "language lang 言語",
}
_PAIR_NAMES = [
    names.split()
    for names in (
        "atext btext",
        "texta textb",
        "source target",
        "sourcetext targettext",
        "src tgt",
        "src trg",
        "source translation",
        "original translation",
        "原文 訳文",
        "原文 翻訳",
        "sentence1 sentence2",
        "text1 text2",
        "a b",
    )
]
_LANGUAGES = {
    name: tag
    for tag, names in {
        "ja": "japanese 日本語 和文 jp",
        "en": "english 英語 英文",
        "zh": "chinese 中国語 中文",
        "ko": "korean 韓国語",
        "de": "german ドイツ語",
        "fr": "french フランス語",
        "es": "spanish スペイン語",
        "ru": "russian ロシア語",
    }.items()
    for name in names.split()
}


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    return re.sub(r"[\s_\-\u200b\ufeff]", "", normalise(name[:100]).casefold())


def usual_columns(columns: Sequence[str]) -> dict[str, str]:
    """The column that plays each role that a usual name shows: `{"title": "曲名"}`."""
    by_key = {_key(column): column for column in reversed(columns)}
    found = {}
    for role, names in _NAMES.items():
        if name := next((name for name in names.split() if name in by_key), None):
            found[role] = by_key[name]
    return found


def roles_of(columns: Sequence[str], options: ImportOptions) -> dict[str, str]:
    """As `usual_columns`, with the user's choices in front."""
    asked = {
        "text": options.text_column,
        "title": options.title_column,
        "artist": options.artist_column,
    }
    chosen = {
        role: column_named(name, columns, f"{role}_column") for role, name in asked.items() if name
    }
    return usual_columns([c for c in columns if c not in chosen.values()]) | chosen


def usual_pair(columns: Sequence[str]) -> tuple[str, str] | None:
    """The two columns whose names show them to be the sides of pairs."""
    by_key = {_key(column): column for column in columns}
    for a, b in _PAIR_NAMES:
        if a in by_key and b in by_key:
            return by_key[a], by_key[b]
    languages = [column for column in columns if language_named(column)]
    return (languages[0], languages[1]) if len(languages) == 2 else None


def language_named(column: str) -> str | None:
    """The language that a column is named after."""
    name = normalise(column[:100]).casefold().strip()
    # As headings, these are not Indonesian and Norwegian.
    if re.fullmatch(r"(?!id|no)[a-z]{2}([-_][a-z]{2,4})?", name) and (tag := language_tag(name)):
        return tag
    return _LANGUAGES.get(name)


def count_named(names: Sequence[str], columns: Sequence[str]) -> int:
    return len(set(map(_key, names)) & set(map(_key, columns)))


def column_named(name: str, columns: Sequence[str], option: str) -> str:
    """The column with this name or, failing that, this number."""
    if name in columns:
        return name
    for column in columns:
        if _key(column) == _key(name):
            return column
    if name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(columns):
        return columns[int(name) - 1]
    cause = tr("{name} is not among its columns: {columns}", name=name, columns=listed(columns))
    raise Unreadable(cause, option=option)


def listed(columns: Sequence[str]) -> str:
    shown = [" ".join(column[:30].split()) for column in columns[:12]]
    return ", ".join(shown) + (", …" if len(columns) > 12 else "")
