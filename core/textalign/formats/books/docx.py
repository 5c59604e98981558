"""Word documents: the body as it reads with all tracked changes accepted."""

from textalign.formats import omissions
from textalign.formats.archive import open_archive
from textalign.formats.books.docx_body import Body
from textalign.formats.books.docx_styles import Styles
from textalign.formats.books.paragraphs import (
    assembled,
)
from textalign.formats.office import related_parts
from textalign.formats.reading import Contents, File, Unreadable
from textalign.formats.xml_events import xml_elements
from textalign.model.documents import Draft
from textalign.wording import tr

_KIND_OF_PART = {
    "footnotes": omissions.FOOTNOTES,
    "endnotes": omissions.FOOTNOTES,
    "comments": omissions.COMMENTS,
    "header": omissions.RUNNING_HEADS,
    "footer": omissions.RUNNING_HEADS,
    "chart": omissions.DRAWINGS,
    "diagramData": omissions.DRAWINGS,
}


def read_docx(file: File) -> Contents:
    contents = Contents("DOCX")
    with open_archive(file.data, tr("a DOCX file")) as archive:
        main = dict(related_parts(archive, "", file.progress).values()).get("officeDocument")
        if not main:
            raise Unreadable(tr("damaged: it names no main document"))
        parts = list(dict.fromkeys(related_parts(archive, main, file.progress).values()))
        for role, name in parts:
            if role == "aFChunk":
                raise Unreadable(tr("part of it is in another format. Save it again from Word"))
            if role in _KIND_OF_PART:
                for text in xml_elements(archive.read(name), file.progress, "t", "delText", "v"):
                    contents.leave_out(_KIND_OF_PART[role], text.text or "")
        styles = dict(parts).get("styles")
        body = Body(Styles(archive.read(styles) if styles else None, file.progress), contents)
        for element in xml_elements(archive.read(main), file.progress, "p"):
            body.read(element)
    built = assembled(body.finished())
    # Word's own title property is mostly empty, or left over from a template.
    contents.drafts.append(Draft(title=file.title, text=built.text, structure=built.structure))
    return contents
