"""Files that are too big, too deep, damaged or arbitrary."""

import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats.sample_files import AOZORA, ASS, SRT, VTT, read, tmx, unzipped
from packing import docx, epub, pdf, workbook, zipped
from textalign.errors import TextAlignError
from textalign.formats.readers import ENDINGS
from textalign.formats.reading import MAX_CELLS, MAX_FILE_BYTES, MAX_UNPACKED_BYTES
from textalign.text.split import sentences_of

SAMPLES = {
    "a.txt": AOZORA.encode(),
    "a.csv": 'title,text\n雨,"ふる\nやむ"\n'.encode(),
    "a.tsv": "ja\ten\n雨\train\n".encode(),
    "a.jsonl": '{"title": "雨", "text": "ふる", "lang": "ja"}\n'.encode(),
    "a.html": '<title>雨</title><p>ふる<a href="#1">1</a><br><pre>やむ</pre>'.encode(),
    "a.lrc": "[ti:雨]\n[00:01.00]ふる\n".encode(),
    "a.srt": SRT.encode(),
    "a.vtt": VTT.encode(),
    "a.tmx": tmx([("ja", "雨<hi>だ</hi>"), ("en", "rain")]).encode(),
    "a.docx": docx("<w:p><w:r><w:t>雨</w:t></w:r></w:p>"),
    "a.epub": epub(),
    "a.pdf": pdf([[(40, 60, 10, "It rained.", "en"), (40, 80, 10, "雨だ。", "ja")]]),
    "a.ass": ASS.encode(),
    "a.xlsx": workbook(songs=[["title", "text"], ["雨", "ふる"]]),
    "a.zip": zipped({"a.txt": AOZORA}),
}

CAPPED = """
import resource, sys
from textalign_tui.cli import main
resource.setrlimit(resource.RLIMIT_DATA, (150_000_000, 150_000_000))
main(sys.argv[1:])
"""


@pytest.fixture(scope="module")
def bomb():
    return zipped({"a.txt": bytes(MAX_UNPACKED_BYTES + 1)})


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.zip", "a.xlsx", "a.docx", "a.epub"])
def test_what_is_too_big_is_refused_under_a_memory_cap(name, bomb, tmp_path):
    path = tmp_path / name
    with path.open("wb") as file:
        if name == "a.txt":
            file.truncate(MAX_FILE_BYTES + 1)
        else:
            file.write(b"text" + b"," * (MAX_CELLS + 1) if name == "a.csv" else bomb)
    command = [sys.executable, "-c", CAPPED, "import", tmp_path / "c.db", path]
    message = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()[-1]
    assert name in message
    assert "the limit of" in message


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.json", "[" * 100_000),
        ("a.jsonl", '{"text": "a", "deep": ' + "[" * 150 + "]" * 150 + "}"),
        ("a.html", "<div>" * 100_000),
        ("a.tmx", tmx([("ja", "<hi>" * 1000 + "</hi>" * 1000), ("en", "a")])),
        ("a.docx", docx("<w:p>" * 1000 + "</w:p>" * 1000)),
    ],
    ids=lambda value: value if len(value) < 9 else "",
)
def test_nesting(name, data):
    with pytest.raises(TextAlignError, match="nested deeper"):
        read(name, data)


@pytest.mark.parametrize("external", [False, True])
@pytest.mark.parametrize("name", ["a.tmx", "a.docx", "a.epub", "a.xlsx"])
def test_entities_are_neither_expanded_nor_fetched(name, external, tmp_path):
    (private := tmp_path / "private.txt").write_text("private")
    entity = f'SYSTEM "{private.as_uri()}"' if external else '"private"'
    doctype = f"<!DOCTYPE x [<!ENTITY e {entity}>]>"
    book = unzipped(SAMPLES["a.xlsx"])
    sheet = "xl/worksheets/sheet1.xml"
    data = {
        "a.tmx": tmx([("ja", "&e;"), ("en", "a")], doctype=doctype),
        "a.docx": docx("<w:p><w:r><w:t>&e;</w:t></w:r></w:p>", doctype),
        "a.epub": epub(doctype),
        "a.xlsx": zipped(book | {sheet: doctype.encode() + book[sheet]}),
    }
    with pytest.raises(TextAlignError, match="entities"):
        read(name, data[name])


def test_an_entity_from_an_outside_dtd_is_not_looked_up(tmp_path):
    (dtd := tmp_path / "private.dtd").write_text('<!ENTITY e "private">')
    doctype = f'<!DOCTYPE tmx SYSTEM "{dtd.as_uri()}">'
    with pytest.raises(TextAlignError, match="entity &e;"):
        read("a.tmx", tmx([("ja", "&e;"), ("en", "a")], doctype=doctype))


@pytest.mark.parametrize("data", [b"", b" \n", bytes(range(256)) * 8], ids=len)
@pytest.mark.parametrize("ending", sorted(ENDINGS))
def test_empty_and_binary_files(ending, data):
    with pytest.raises(TextAlignError):
        read(f"a{ending}", data)


def read_or_refuse(name, data, **options):
    with suppress(TextAlignError):
        for draft in read(name, data, **options).drafts:
            assert draft.title.encode()
            assert sentences_of(draft)


MARKS = st.sampled_from(
    [*'\n\t,;"<>[]{}&:0《》｜※［］＃「」〔〕', "［＃", "</", "-->", "text", "null"]
)
NOISE = st.lists(MARKS | st.characters(codec="utf-8"), max_size=12).map("".join)


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=60)
@given(data=st.data())
def test_a_damaged_file_gives_a_result_or_a_refusal(name, data):
    def damaged(original):
        start = data.draw(st.integers(0, len(original)))
        end = start + data.draw(st.integers(0, 30))
        noise = data.draw(NOISE.map(str.encode) | st.binary(max_size=4))
        return original[:start] + noise + original[end:]

    content = SAMPLES[name]
    if content.startswith(b"PK") and data.draw(st.booleans()):
        members = unzipped(content)
        member = data.draw(st.sampled_from(sorted(members)))
        content = zipped(members | {member: damaged(members[member])})
    else:
        content = damaged(content)
    read_or_refuse(name, content, as_document=data.draw(st.booleans()))


@settings(max_examples=200)
@given(st.sampled_from(sorted(ENDINGS)), st.lists(NOISE).map("".join) | st.binary())
def test_arbitrary_input_gives_a_result_or_a_refusal(ending, data):
    read_or_refuse(f"a{ending}", data)
