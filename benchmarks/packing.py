"""Files of the zipped formats, made from scratch. Tests use them too."""

import io
import zipfile
from collections.abc import Iterable, Mapping, Sequence

import openpyxl


def zipped(members: Mapping[str, str | bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def workbook(**sheets: Iterable[Sequence[object]]) -> bytes:
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    packed = io.BytesIO()
    book.save(packed)
    return packed.getvalue()


def docx(body: str, doctype: str = "") -> bytes:
    schemas = "http://schemas.openxmlformats.org"
    return zipped(
        {
            "_rels/.rels": f'<Relationships xmlns="{schemas}/package/2006/relationships">'
            f'<Relationship Type="{schemas}/officeDocument/2006/relationships/officeDocument"'
            ' Target="word/document.xml"/></Relationships>',
            "word/document.xml": f'{doctype}<w:document xmlns:w="{schemas}/wordprocessingml/2006/'
            f'main"><w:body>{body}</w:body></w:document>',
        }
    )


def epub(doctype: str = "", **more: str) -> bytes:
    def page(body: str) -> str:
        return f'<?xml version="1.0" encoding="UTF-8"?><html><head><title/></head><body>{body}'

    return zipped(
        {
            "META-INF/container.xml": '<container><rootfiles><rootfile full-path="book/p.opf"/>'
            "</rootfiles></container>",
            "book/p.opf": f"""{doctype}<package xmlns:dc="http://purl.org/dc/elements/1.1/">
                <metadata><dc:title>雨の本</dc:title><dc:creator>作者名</dc:creator>
                <dc:creator id="t">訳者名</dc:creator><meta refines="#t" property="role">trl</meta>
                <dc:rights>CC0</dc:rights></metadata>
                <manifest><item id="a" href="a.xhtml"/><item id="z" href="z%201.xhtml"/>
                <item id="nav" href="nav.xhtml" properties="nav"/></manifest>
                <spine><itemref idref="nav"/><itemref idref="z"/><itemref idref="a"/></spine>
                </package>""",
            "book/nav.xhtml": page("<p>目次</p>"),
            "book/a.xhtml": page('<p>やんだ。</p><aside epub:type="footnote">注の文</aside>'),
            "book/z 1.xhtml": page(
                '<p><ruby>雨<rt>あめ</rt></ruby>だ<a epub:type="noteref" href="a.xhtml">i</a>。</p>'
            ),
            **more,
        }
    )
