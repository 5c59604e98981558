"""A critical apparatus in TEI P5, by the parallel segmentation method."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import BinaryIO
from xml.sax.saxutils import escape, quoteattr

from textalign.model.collation import Collation
from textalign.wording import tr

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TEMPLATE = """<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>{title}</title></titleStmt>
      <publicationStmt><p>{publication}</p></publicationStmt>
      <sourceDesc>
        <listWit>
{witnesses}
        </listWit>
      </sourceDesc>
    </fileDesc>
    <encodingDesc>
      <editorialDecl><p>{method}</p></editorialDecl>
      <variantEncoding method="parallel-segmentation" location="internal"/>
    </encodingDesc>
  </teiHeader>
  <text xml:lang={language}>
    <body>
      <ab xml:space="preserve">{text}</ab>
    </body>
  </text>
</TEI>
"""


def write_tei(collation: Collation, file: BinaryIO) -> None:
    """No reading is made the lemma. What was not compared follows a reading's first witness."""
    base = collation.witnesses[0]
    document = _TEMPLATE.format(
        title=_escaped(base.label),
        publication=_escaped(tr("Collated with textalign-tui.")),
        witnesses="\n".join(
            f'          <witness xml:id="{witness.siglum}">{_escaped(witness.label)}</witness>'
            for witness in collation.witnesses
        ),
        method=_escaped(collation.options.describe()),
        language=quoteattr(base.language),
        text="".join(_pieces(collation)),
    )
    file.write(document.encode())


def _pieces(collation: Collation) -> Iterator[str]:
    columns, witnesses = collation.columns, range(len(collation.witnesses))
    leading = [""] * len(witnesses)
    for number, column in enumerate(columns):
        cells = [collation.cell(number, witness) for witness in witnesses]
        if not column.is_variant:
            # What stands before a variant may differ with it, as the space before an added word.
            is_held = number + 1 < len(columns) and columns[number + 1].is_variant
            leading = [after * is_held for _, _, after in cells]
            yield _lines("".join(cells[0][: 2 if is_held else 3]))
            continue
        sigla = collation.sigla(number)
        befores = [leading[witness] + cells[witness][0] for witness in sigla]
        parts = [(b, *cells[w][1:]) for b, w in zip(befores, sigla, strict=True)]
        # Spaces and punctuation that all the readings have go outside the entry.
        head = _shared_start([before for before, _, _ in parts])
        parts = [(before[len(head) :], words, after) for before, words, after in parts]
        tail = _shared_start([(after if words else b + after)[::-1] for b, words, after in parts])
        yield f"{_lines(head)}<app>"
        for names, part in zip(sigla.values(), parts, strict=True):
            reading = _lines("".join(part).removesuffix(tail[::-1]))
            pointers = " ".join(f"#{name}" for name in names)
            yield (
                f'<rdg wit="{pointers}">{reading}</rdg>' if reading else f'<rdg wit="{pointers}"/>'
            )
        yield f"</app>{_lines(tail[::-1])}"
        leading = [""] * len(witnesses)


def _shared_start(texts: list[str]) -> str:
    agreeing = takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
    return "".join(letters[0] for letters in agreeing)


def _lines(text: str) -> str:
    return _escaped(text).replace("\n", "\n<lb/>")


def _escaped(text: str) -> str:
    """XML cannot hold most control characters, so they become their visible symbols."""
    visible = _NOT_XML.sub(lambda c: chr(0x2400 + ord(c[0])) if c[0] < " " else "\ufffd", text)
    return escape(visible, {"\r": "&#13;"})
