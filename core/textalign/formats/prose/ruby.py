"""Ruby typed as `漢字《かんじ》` or `｜漢字《かんじ》`, as Aozora Bunko and web novels have it."""

import re
from itertools import islice

from textalign.formats.builder import TextBuilder
from textalign.model.structure import Ruby
from textalign.text.language import HAN, KANA

_KANJI = f"{HAN}〇〓※仝〻ヶ\ufe00-\ufe0f\U000e0100-\U000e01ef"
_READING = f"[{KANA}ー・ 　]{{1,40}}"
_LONGEST_BASE = 40
# With no bar, a reading covers the run of characters of one script before it. These patterns
# are matched against the text read backwards.
_RUN = re.compile(
    f" {{0,2}}(?:[{_KANJI}]+|[ァ-ヿㇰ-ㇿー\u3099\u309a]+|[ぁ-ゟ〳-〵]+"
    r"|[０-９Ａ-Ｚａ-ｚΑ-я．，’＆－]+|[-0-9A-Za-zÀ-ɏḀ-ỿ#&',.!?]+|\S)"
)
_HAS_KANJI = re.compile(f"[{HAN}]")
_PARTICLE_OR_MARK = re.compile("[のはがをにともで、。「」]")

_BARRED = rf"[|｜]([^|｜《》\n]{{1,{_LONGEST_BASE}}})《([^《》\n]{{1,{_LONGEST_BASE}}})》"
_BARE = f"(?<![{_KANJI}])([{_KANJI}]{{1,{_LONGEST_BASE}}})《({_READING})》"
_WEB_MARKUP = re.compile(rf"《《([^《》\n]+)》》|[|｜](《)|{_BARRED}|{_BARE}")


def base_length(before: str, reading: str) -> int:
    """How many characters at the end of `before` a reading covers. 0 if it is no reading."""
    run = _RUN.match(before[: -_LONGEST_BASE - 1 : -1])
    # Kanji after a lone particle or a comma are a title, as in 魯迅の《故郷》.
    if not run or (_PARTICLE_OR_MARK.fullmatch(run[0]) and _HAS_KANJI.search(reading)):
        return 0
    return run.end()


def has_ruby(text: str) -> bool:
    """Whether `《》` hold readings here. They also enclose titles, as in 小説《こころ》.

    The evidence is a bar before the base, or a reading that the dictionary gives for its base.
    """
    if "《" not in text:
        return False
    if any(re.fullmatch(_READING, match[2]) for match in re.finditer(_BARRED, text)):
        return True
    return any(_is_read_as(*match.groups()) for match in islice(re.finditer(_BARE, text), 50))


def _is_read_as(base: str, reading: str) -> bool:
    from textalign.text.tokens import tokenise

    katakana = "".join(chr(ord(c) + 0x60) if "ぁ" <= c <= "ゖ" else c for c in reading)
    return katakana == "".join(word.reading for _, _, word in tokenise(base, "ja"))


def without_web_markup(text: str) -> TextBuilder:
    """A web novel's text, with its ruby as structure. `《《…》》` is emphasis, and `|《` is 《."""
    built, end = TextBuilder(), 0
    for match in _WEB_MARKUP.finditer(text):
        built.add(text[end : match.start()])
        base, *reading = filter(None, match.groups())
        span = built.add(base)
        built.ruby += [Ruby(span, each) for each in reading]
        end = match.end()
    built.add(text[end:])
    return built
