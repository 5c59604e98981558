"""Each piece of a text file is in a document, or is counted as left out, whatever its markup."""

from collections import Counter

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from formats.sample_files import read
from packing import zipped
from textalign.errors import TextAlignError

# Letters that no markup uses, so that each of them in a file is the writer's.
LETTERS = "猫ねжz"
WORDS = ["猫", "猫猫", "ねね", "жж", "zz", "猫ね。", "\n", "\n\n", " "]
RULE = "-" * 30
AOZORA = [
    *[
        "《",
        "》",
        "｜",
        "|",
        "［＃",
        "］",
        "「",
        "」",
        "※",
        "〔",
        "〕",
        "e'",
        "《ね》",
        "《《",
        "》》",
    ],
    *["［＃「猫」に傍点］", "［＃中見出し］", "［＃中見出し終わり］", "［＃「猫」は大見出し］"],
    *["［＃本文終わり］", "\n\n底本：", "\n入力：", "訳", "※［＃「猫」、12-3］"],
    f"\n{RULE}\n［表記について］\n猫\n{RULE}\n",
]
GUTENBERG = [
    *[f"\n*** {edge} OF THE PROJECT GUTENBERG EBOOK z ***\n" for edge in ("START", "END")],
    *["Title: ", "\nAuthor: ", "Produced by ", "[Illustration: ", "]", "_", "-\n"],
    "\nEnd of Project Gutenberg ",
]
MARKDOWN = [
    *["# ", "*", "**", "`", "\n```", "[", "]", "](", ")", "![", "[^", "[^z]", "\n[^z]: ", "]: "],
    *["<", ">", "<b>", "</b>", "<!--", "-->", "\n- ", "\n> ", "|", "\n---\n", "---\nz: ", '"'],
]
WRAPPED = ["zz zzz zz. zzz zz zzz zz zzz zzz zz zz zzz zz zzz zz zzz zz zzz" + end for end in "- "]


def letters(text):
    return Counter(filter(LETTERS.__contains__, text))


@pytest.mark.parametrize(
    ("name", "marks", "options"),
    [
        ("a.txt", AOZORA, {}),
        ("a.txt", AOZORA, {"notation": "aozora"}),
        ("a.zip", AOZORA, {}),
        ("a.txt", GUTENBERG, {}),
        ("a.txt", GUTENBERG, {"notation": "gutenberg"}),
        ("a.txt", [line + "\n" for line in WRAPPED] * 9, {}),
        ("a.md", MARKDOWN, {}),
    ],
    ids=["guessed", "aozora", "zip", "marked", "gutenberg", "wrapped", "markdown"],
)
@settings(max_examples=150)
@given(data=st.data())
def test_nothing_is_lost_unannounced(name, marks, options, data):
    pieces = data.draw(st.lists(st.sampled_from(WORDS) | st.sampled_from(marks), max_size=25))
    source = "".join(pieces) + "ね"
    content = zipped({"a.txt": source}) if name == "a.zip" else source
    try:
        contents = read(name, content, language="ja", **options)
    except TextAlignError:
        assume(False)
    assume(not contents.refusals)
    kept = Counter()
    for draft in contents.drafts:
        text, structure = draft.text, draft.structure
        readings = [ruby.reading for ruby in structure.ruby]
        kept += letters("".join([text, draft.title, *sum(draft.metadata.items(), ()), *readings]))
        for marks in (structure.paragraphs, [m.span for m in structure.ruby + structure.headings]):
            assert all(0 <= start < end <= len(text) for start, end in marks)
    assert (letters(source) - kept).total() <= contents.left_out.total()
