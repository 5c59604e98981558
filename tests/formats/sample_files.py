"""Small files of each format, and reading them as an import does."""

import io
import zipfile

from textalign.formats.readers import read_file
from textalign.formats.reading import File, ImportOptions
from textalign.progress import Progress

LYRIC = "雨がふる、窓のそと\n傘をさして歩こう\n\n星がひかる夜の空を\nふたりで見あげよう"

AOZORA = """\
雨の話
THE RAIN
作者名
訳者名訳

-------------------------------------------------------
【テキスト中に現れる記号について】

《》：ルビ
（例）雨《あめ》

［＃］：入力者注
（例）［＃本文終わり］
-------------------------------------------------------

［＃３字下げ］一［＃「一」は中見出し］
　｜通り雨《とおりあめ》に目を※［＃「目＋爭」、第3水準1-88-85］《みは》った［＃「った」に傍点］。
　いろ／＼な〔cafe'〕と※［＃「謎＋謎」、12-3］。

［＃本文終わり］
翻訳の底本：The Rain
※この翻訳は「クリエイティブ・コモンズ 表示 4.0 国際 ライセンス」（https://example.org/by）の下で公開されています。
"""
AOZORA_TEXT = "一\n　通り雨に目を睜った。\n　いろ〳〵なcaféと〓。"

SRT = """\
1
00:00:01,000 --> 00:00:02,000
{\\an8}<i>雨がふる</i>
1999

2
00:00:02,000 --> 00:00:03,000

3
00:00:03,000 --> 00:00:04,000
<font color="red">a < b</font>
"""

VTT = """\
WEBVTT

STYLE
::cue { color: red }

opening
00:01.000 --> 00:02.000 align:start
<v 歌手><ruby>雨<rt>あめ</rt></ruby>が<00:01.500>ふる
1999

NOTE not sung

second
00:03.000 --> 00:04.000
a &lt; b
"""

ASS = """\
[Script Info]
Title: 雨

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\i1}雨が\\Nふる
"""


def read(name, data, **options):
    data = data.encode() if isinstance(data, str) else data
    return read_file(File(name, data, ImportOptions(**options), Progress()))


def text_of(name, data, **options):
    [draft] = read(name, data, **options).drafts
    return draft.text


def accounted_for(contents, letters):
    """How many of `letters` the documents hold anywhere, plus all that is named as left out."""
    kept = [
        text
        for draft in contents.drafts
        for text in (draft.text, *(ruby.reading for ruby in draft.structure.ruby))
    ]
    kept += {text for draft in contents.drafts for text in (draft.title, *draft.metadata.values())}
    return sum(character in letters for character in "".join(kept)) + contents.left_out.total()


def ruby_of(draft):
    return [(ruby.span.of(draft.text), ruby.reading) for ruby in draft.structure.ruby]


def headings_of(draft):
    return [(heading.span.of(draft.text), heading.level) for heading in draft.structure.headings]


def pairs_in(contents):
    """The two texts of every row of every alignment."""

    def side(draft, numbers):
        return "".join(draft.units[number].span.of(draft.text) for number in numbers)

    return [
        (side(contents.drafts[aligned.a], bead.a), side(contents.drafts[aligned.b], bead.b))
        for aligned in contents.alignments
        for bead in aligned.beads
    ]


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def tmx(*units, srclang="ja", doctype=""):
    body = "".join(
        "<tu>{}</tu>".format(
            "".join(f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in unit)
        )
        for unit in units
    )
    return f'{doctype}<tmx version="1.4"><header srclang="{srclang}"/><body>{body}</body></tmx>'
