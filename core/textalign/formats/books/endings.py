"""Which of this folder's readers takes each file ending."""

from textalign.formats.lazy_reader import lazy_reader
from textalign.formats.reading import Reader

READERS: dict[str, Reader] = {
    **dict.fromkeys([".html", ".htm", ".xhtml"], lazy_reader("books.html_text", "read_html")),
    ".docx": lazy_reader("books.docx", "read_docx"),
    ".epub": lazy_reader("books.epub", "read_epub"),
    ".pdf": lazy_reader("books.pdf.reader", "read_pdf"),
}
