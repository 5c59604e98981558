"""The import screen's preview, and what follows an import."""

from driving import driving
from formats.sample_files import AOZORA, LYRIC
from textalign.store.documents import document_ids


async def test_the_preview_names_what_is_left_out_and_the_guess_can_be_overridden(
    tmp_path, monkeypatch
):
    (tmp_path / "a.txt").write_text(AOZORA, "utf-8")
    monkeypatch.chdir(tmp_path)
    async with driving(tmp_path / "c.db", (160, 50)) as app:
        await app.press("i")
        await app.until(lambda: "Left out: legend of the notation" in app.text)
        await app.press("o", *["down"] * 4, "right", "enter")
        await app.until(lambda: "Format: text, utf-8" in app.text)
        assert "Left out" not in app.text


async def test_bad_files_are_all_named_and_the_others_can_be_imported(tmp_path, monkeypatch):
    (folder := tmp_path / "songs").mkdir()
    for name, text in [("a.txt", LYRIC), ("[b].txt", ""), ("c.txt", "\0\1")]:
        (folder / name).write_text(text, "utf-8")
    monkeypatch.chdir(tmp_path)
    async with driving(tmp_path / "c.db") as app:
        await app.press("i", "space", "enter", "enter")
        await app.until(lambda: "2 files cannot be read" in app.text)
        assert "[b].txt: an empty file" in app.text
        assert "c.txt: binary" in app.text
        assert document_ids(app.app.corpus) == []
        await app.press("enter")
        await app.until(lambda: "Imported 1 document" in app.text)
        assert "Not imported: songs/[b].txt" in app.text
        await app.press("enter")
        assert len(app.app.screen_stack) == 1
