"""What a Word document's styles say about its text. Ids vary by language; names do not."""

import re
from typing import Any, NamedTuple

from textalign.formats.xml_events import xml_elements
from textalign.progress import Progress

_HEADING = re.compile(r"heading ?([1-9])|title")
_CONTENTS = re.compile(r"(?:toc|index|contents) ?(?:[1-9]|heading)|table ?of ?figures")
_BODY_OUTLINE_LEVEL = 9


class Style(NamedTuple):
    level: int = 0
    is_contents: bool = False
    is_hidden: bool = False


def attribute(element: Any, name: str = "val") -> str:
    """An attribute in the element's own namespace, which differs in Strict documents."""
    return "" if element is None else element.get(element.tag.partition("}")[0] + "}" + name, "")


def is_on(switch: Any) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off")


def heading_level(outline: Any) -> int:
    value = attribute(outline)
    return int(value) + 1 if value in map(str, range(_BODY_OUTLINE_LEVEL)) else 0


class Styles(dict[str, Style]):
    """By id. A style that the document does not define is judged by its id."""

    def __init__(self, xml: bytes | None, progress: Progress) -> None:
        elements = xml_elements(xml, progress, "style") if xml else ()
        self._defined = {attribute(element, "styleId"): element for element in elements}

    def __missing__(self, id: str) -> Style:
        lineage: list[Any] = []
        ancestor = self._defined.get(id)
        while ancestor is not None and len(lineage) < 20:
            lineage.append(ancestor)
            ancestor = self._defined.get(attribute(ancestor.find("{*}basedOn")))

        def inherited(path: str) -> Any:
            return next((found for each in lineage if (found := each.find(path)) is not None), None)

        name = (attribute(lineage[0].find("{*}name")) if lineage else id).lower()
        heading = _HEADING.fullmatch(name)
        level = int(heading[1] or 1) if heading else heading_level(inherited("*/{*}outlineLvl"))
        self[id] = Style(level, bool(_CONTENTS.fullmatch(name)), is_on(inherited("*/{*}vanish")))
        return self[id]
