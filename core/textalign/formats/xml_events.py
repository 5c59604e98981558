"""Reading XML piece by piece, with no entity expanded and nothing fetched."""

import io
from collections.abc import Iterator, Sequence
from typing import Any

from textalign.formats.reading import Unreadable
from textalign.progress import Progress
from textalign.wording import tr, translatable

ENTITIES = translatable("declares XML entities, which are never expanded")

_MAX_NESTING = 256
"""libxml2's own limit."""


def xml_events(
    data: bytes, progress: Progress, tags: Sequence[str] = ()
) -> Iterator[tuple[str, str, Any]]:
    """`("start" or "end", tag without its namespace, element)`, for all tags or those given."""
    for event, element in _parse(data, progress, ("start", "end"), tags):
        yield event, element.tag.rpartition("}")[2], element


def xml_elements(data: bytes, progress: Progress, *tags: str) -> Iterator[Any]:
    """The elements with these tags, in any namespace, each as soon as it is whole."""
    for _, element in _parse(data, progress, ("end",), tags):
        yield element


def too_deep(limit: int) -> Unreadable:
    return Unreadable(tr("nested deeper than the limit of {limit:,} levels", limit=limit))


def _parse(
    data: bytes, progress: Progress, events: tuple[str, ...], tags: Sequence[str]
) -> Iterator[tuple[str, Any]]:
    from lxml import etree

    parser = etree.iterparse(
        io.BytesIO(data),
        events=events,
        tag=[f"{{*}}{tag}" for tag in tags] or None,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        for number, event in enumerate(parser):
            if not number:
                doctype = event[1].getroottree().docinfo.internalDTD
                if doctype is not None and doctype.entities():
                    raise Unreadable(tr(ENTITIES))
            progress.check()
            yield event
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise too_deep(_MAX_NESTING) from error
        cause = " ".join(error.msg.split())
        raise Unreadable(tr("not well-formed XML ({cause})", cause=cause)) from error


def release(element: Any) -> None:
    """Free an element that has been read, and those before it."""
    element.clear()
    while element.getprevious() is not None:
        del element.getparent()[0]
