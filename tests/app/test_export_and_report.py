import lxml.etree

from alignments import store_documents, store_run
from driving import driving


async def test_the_export_dialog_has_the_commands_options(bench, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bench.judge(0, "correct")
    bench.judge(1, "wrong")
    async with driving(bench.corpus.path) as app:
        await app.press("enter", "e")
        assert "TMX languages" in app.text and "Marked correct" in app.text
        await app.press("down", "space", *["down"] * 4, "space", *["up"] * 6)
        await app.type("ja")
        await app.press("enter")
        assert "Give two language tags" in app.text
        await app.press("end")
        await app.type(" ko")
        await app.press("up", *["right"] * 5, "enter")
        assert "Wrote 1 pair" in app.text
    root = lxml.etree.parse(tmp_path / "corpus-run1.tsv")
    assert root.xpath("//tuv/@xml:lang | //seg/text()") == ["ja", "傘がない。", "ko", "傘はない。"]


async def test_the_report_shows_a_translator_along_the_book(corpus):
    documents = store_documents(corpus, "雨。" * 20, "雪。" * 15, metadata={"translator": "[b]甲"})
    store_run(corpus, documents, [(1, 1)] * 10 + [(1, 0)] * 5 + [(1, 1)] * 5)
    async with driving(corpus.path) as app:
        await app.press("r")
        assert "[b]甲, along the book" in app.text
        assert "|  █ |" in app.text
