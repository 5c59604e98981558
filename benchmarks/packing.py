"""Files of the binary formats, made from scratch. Tests use them too."""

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


def docx(body: str, doctype: str = "", **parts: str) -> bytes:
    """`parts` gives the content of further parts by their roles, such as `styles`."""
    schemas = "http://schemas.openxmlformats.org"
    word = f'xmlns:w="{schemas}/wordprocessingml/2006/main"'

    def relations(**targets: str) -> str:
        each = "".join(
            f'<Relationship Id="{role}" Target="{target}"'
            f' Type="{schemas}/officeDocument/2006/relationships/{role}"/>'
            for role, target in targets.items()
        )
        return f'<Relationships xmlns="{schemas}/package/2006/relationships">{each}</Relationships>'

    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{schemas}/package/2006/content-types">'
            '<Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-'
            'officedocument.wordprocessingml.document.main+xml"/></Types>',
            "_rels/.rels": relations(officeDocument="word/document.xml"),
            "word/_rels/document.xml.rels": relations(**{role: f"{role}.xml" for role in parts}),
            "word/document.xml": f"{doctype}<w:document {word}><w:body>{body}</w:body>"
            "</w:document>",
            **{f"word/{role}.xml": f"<w:{role} {word}>{x}</w:{role}>" for role, x in parts.items()},
        }
    )


Printed = tuple[float, float, float, str, str]
"""Points from the page's left and top, the font size, the text, and "en", "ja" or "vertical"."""


def pdf(pages: Iterable[Iterable[Printed]], password: str | None = None) -> bytes:
    """Pages of 420 by 600 points. A page with no text has a grey box, as if it were a scan."""
    from reportlab.pdfbase.cidfonts import UnicodeCIDFont
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfgen.canvas import Canvas

    fonts = {"en": "Times-Roman", "ja": "HeiseiMin-W3", "vertical": "HeiseiKakuGo-W5"}
    registerFont(UnicodeCIDFont(fonts["ja"]))
    registerFont(UnicodeCIDFont(fonts["vertical"], isVertical=True))
    canvas = Canvas(packed := io.BytesIO(), (420, 600), encrypt=password, invariant=True)
    for page in map(list, pages):
        for x, y, size, text, font in page:
            canvas.setFont(fonts[font], size)
            canvas.drawString(x, 600 - y, text)
        if not page:
            canvas.rect(40, 40, 340, 520, fill=True)
        canvas.showPage()
    canvas.save()
    return packed.getvalue()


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
