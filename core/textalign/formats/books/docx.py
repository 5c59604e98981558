"""Word documents: the body as it reads with all tracked changes accepted."""

from textalign.formats.archive import open_archive
from textalign.formats.reading import Contents, File, Unreadable, unix_lines
from textalign.formats.xml_events import release, xml_events
from textalign.model.documents import Draft

# Ruby, deleted and moved text, formatting (which holds tab stops), and a text box's second copy.
_SKIPPED = {"rt", "del", "moveFrom", "pPr", "Fallback"}
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "p": "\n", "noBreakHyphen": "-"}


def read_docx(file: File) -> Contents:
    with open_archive(file.data, "a DOCX file") as archive:
        parts = [
            element.get("Target", "").lstrip("/")
            for _, _, element in xml_events(archive.read("_rels/.rels"), file.progress)
            if element.get("Type", "").endswith("/officeDocument")
        ]
        if not parts:
            raise Unreadable("damaged: it names no main document")
        text = _body(archive.read(parts[0]), file)
    # Word's own title property is mostly empty, or left over from a template.
    return Contents("DOCX", [Draft(title=file.title, text=text)])


def _body(xml: bytes, file: File) -> str:
    parts = []
    skipping = 0
    hidden_run = in_contents = False
    for event, tag, element in xml_events(xml, file.progress):
        if tag in _SKIPPED:
            skipping += 1 if event == "start" else -1
        if event == "start":
            continue
        value = next((v for name, v in element.items() if name.endswith("}val")), "")
        if tag == "pStyle":
            in_contents = value.lower().startswith("toc")
        elif tag == "vanish" and not skipping:
            hidden_run = value not in ("0", "false")
        elif not (skipping or hidden_run or in_contents):
            parts.append((element.text or "") if tag == "t" else _CHARACTERS.get(tag, ""))
        hidden_run &= tag != "r"
        in_contents &= tag != "p"
        release(element)
    return unix_lines("".join(parts)).strip("\n").rstrip()
