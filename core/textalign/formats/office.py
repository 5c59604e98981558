"""How the parts of an Office file, such as a workbook or a Word document, refer to one another."""

import posixpath
from urllib.parse import unquote
from zipfile import ZipFile

from textalign.formats.xml_events import xml_elements
from textalign.progress import Progress


def related_parts(archive: ZipFile, part: str, progress: Progress) -> dict[str, tuple[str, str]]:
    """By its id, the role and the name of each member that a part refers to.

    The part "" is the archive itself. Names are matched in any case, as Office does.
    """
    members = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
    folder, name = posixpath.split(part.replace("\\", "/"))
    if not (listing := members.get(posixpath.join(folder, "_rels", f"{name}.rels").lower())):
        return {}
    related = {}
    for element in xml_elements(archive.read(listing), progress, "Relationship"):
        path = posixpath.normpath(posixpath.join(folder, unquote(element.get("Target", ""))))
        if member := members.get(path.lstrip("/").lower()):
            role = element.get("Type", "").rpartition("/")[2]
            related[element.get("Id", member)] = role, member
    return related
