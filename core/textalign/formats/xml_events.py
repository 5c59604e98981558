"""Reading XML piece by piece, with no entity expanded and nothing fetched."""

import io
from collections.abc import Iterator
from typing import Any

from textalign.formats.reading import Unreadable
from textalign.progress import Progress

ENTITIES = "declares XML entities, which are never expanded"


def xml_events(data: bytes, progress: Progress) -> Iterator[tuple[str, str, Any]]:
    """`("start" or "end", tag without its namespace, element)`. libxml2 limits the nesting."""
    from lxml import etree

    events = etree.iterparse(
        io.BytesIO(data),
        events=("start", "end"),
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        for number, (event, element) in enumerate(events):
            if not number:
                doctype = element.getroottree().docinfo.internalDTD
                if doctype is not None and doctype.entities():
                    raise Unreadable(ENTITIES)
            progress.check()
            yield event, element.tag.rpartition("}")[2], element
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise Unreadable("nested deeper than the limit of 256 levels") from error
        raise Unreadable(f"not well-formed XML ({' '.join(error.msg.split())})") from error


def release(element: Any) -> None:
    """Free an element that has been read, and those before it."""
    element.clear()
    while element.getprevious() is not None:
        del element.getparent()[0]
