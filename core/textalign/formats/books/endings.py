"""Which of this folder's readers takes each file ending."""

from textalign.formats.books.docx import read_docx
from textalign.formats.books.epub import read_epub
from textalign.formats.books.html_text import read_html
from textalign.formats.books.pdf.reader import read_pdf
from textalign.formats.reading import Reader

READERS: dict[str, Reader] = {
    **dict.fromkeys([".html", ".htm", ".xhtml"], read_html),
    ".docx": read_docx,
    ".epub": read_epub,
    ".pdf": read_pdf,
}
