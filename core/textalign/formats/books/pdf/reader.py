"""Reading a PDF file's pages with PDFium, and refusing those that have no text to read."""

import ctypes
import threading
from collections import Counter
from collections.abc import Iterator
from typing import Any

from textalign.formats import omissions
from textalign.formats.books.paragraphs import UNKNOWN_CHARACTER, assembled
from textalign.formats.books.pdf.columns import columns_of
from textalign.formats.books.pdf.glyphs import Direction, read_sheet
from textalign.formats.books.pdf.lines import Footnotes, PrintedLine
from textalign.formats.books.pdf.margins import PrintedPage, strip_margins
from textalign.formats.books.pdf.prose import Block, paragraphs_of
from textalign.formats.books.pdf.runs import runs_of
from textalign.formats.reading import Contents, File, Unreadable
from textalign.model.documents import Draft
from textalign.wording import tr, trn

MAX_PAGES = 20_000
MAX_CHARACTERS = 20_000_000

_PDFIUM = threading.Lock()
"""PDFium must not be called from two threads at once, even for different files."""


def read_pdf(file: File) -> Contents:
    contents = Contents("PDF")
    with _PDFIUM:
        pages, pictured, properties = _read_pages(file, contents)
    sizes: Counter[float] = Counter()
    for run in (run for page in pages for run in page.runs):
        sizes[round(run.size, 1)] += len(run.text)
    em = max(sizes.most_common(1)[0][0], 0.1) if sizes else 1
    strip_margins(pages, em, contents)
    # A scanner may stamp a number or a line on each page.
    scans = [number for number in pictured if not pages[number - 1].runs]
    blocks = list(_blocks(pages, em, contents, file))
    built = assembled(paragraphs_of(blocks, em, contents, as_printed=file.options.split == "line"))
    text = built.text
    if not text and scans:
        raise Unreadable(tr("a scan with no text. Run it through text recognition (OCR) first"))
    if (unknown := text.count(UNKNOWN_CHARACTER)) > len(text) / 10:
        raise Unreadable(
            tr("its fonts do not say which characters they show. Run it through text recognition")
        )
    contents.leave_out(omissions.UNKNOWN_SYMBOLS, UNKNOWN_CHARACTER * unknown)
    if scans:
        listed = ", ".join(map(str, scans[:10])) + ", …" * (len(scans) > 10)
        contents.notes.append(
            trn(
                "{n:,} page is a picture or scan with no text: {pages}",
                "{n:,} pages are pictures or scans with no text: {pages}",
                len(scans),
                pages=listed,
            )
        )
    # The properties often hold a file's or a computer's name, so the first page must agree.
    title, author = (
        value if len(value := properties.get(name, "").strip()) > 1 and value in text[:1000] else ""
        for name in ("Title", "Author")
    )
    metadata = {"author": author} if author else {}
    contents.drafts.append(
        Draft(title=title or file.title, text=text, metadata=metadata, structure=built.structure)
    )
    return contents


def _read_pages(
    file: File, contents: Contents
) -> tuple[list[PrintedPage], list[int], dict[str, str]]:
    """The pages, the numbers of those that may be scans, and the file's properties."""
    import pypdfium2

    pages, pictured = [], []
    direction: Direction = "right"
    characters = 0
    try:
        with pypdfium2.PdfDocument(file.data) as document:
            if len(document) > MAX_PAGES:
                raise Unreadable(tr("more than the limit of {limit:,} pages", limit=MAX_PAGES))
            for number, page in enumerate(document, 1):
                file.progress.check()
                glyphs, direction, width, height, outside = read_sheet(page, direction)
                if (characters := characters + len(glyphs)) > MAX_CHARACTERS:
                    limit = MAX_CHARACTERS
                    raise Unreadable(tr("more than the limit of {limit:,} characters", limit=limit))
                contents.leave_out(omissions.HIDDEN, outside)
                contents.leave_out(omissions.COMMENTS, " ".join(_annotations(page)))
                pages.append(
                    PrintedPage(runs_of(glyphs, contents), width, height, direction == "down")
                )
                drawn = (pypdfium2.raw.FPDF_PAGEOBJ_IMAGE, pypdfium2.raw.FPDF_PAGEOBJ_PATH)
                if len(glyphs) < 100 and any(True for _ in page.get_objects(drawn)):
                    pictured.append(number)
                page.close()
            return pages, pictured, _properties(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise Unreadable(tr("encrypted: locked with a password, or by DRM")) from error
        raise Unreadable(tr("damaged, or not a PDF file")) from error


def _properties(document: Any) -> dict[str, str]:
    try:
        return dict(document.get_metadata_dict())
    except UnicodeError:
        return {}


def _annotations(page: Any) -> Iterator[str]:
    """The text of readers' notes, and of what is typed into a form."""
    from pypdfium2 import raw

    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        if raw.FPDFAnnot_GetSubtype(annotation) not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
            for key in (b"Contents", b"V"):
                size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
                buffer = (ctypes.c_ushort * (size // 2))()
                raw.FPDFAnnot_GetStringValue(annotation, key, buffer, size)
                yield bytes(buffer)[:-2].decode("utf-16-le", "replace")
        raw.FPDFPage_CloseAnnot(annotation)


def _blocks(pages: list[PrintedPage], em: float, contents: Contents, file: File) -> Iterator[Block]:
    footnotes = Footnotes(em, contents)
    for page in pages:
        file.progress.check()
        # A few characters across a vertical line, such as "12", are part of it.
        captions = [run for run in page.runs if run.across and len(run.text) > 4]
        columns = list(columns_of([run for run in page.runs if run not in captions], em))
        for column, lines in zip(columns, footnotes.body_of(columns), strict=True):
            if lines:
                yield Block(lines, (round(page.width), column.place), page.width)
        for run in captions:
            yield Block(
                [PrintedLine(run.text, 0, 0, 0, 0.9 * min(run.size, em))], (0, ""), page.width
            )
