"""The names of the fields in our own exports, which the writers and the readers share."""

PAIR_FIELDS = frozenset(
    {"verdict", "bulk", "note", "reviewer", "method", "run", "row", "shape", "moved", "links"}
    | {"similarity", "confidence", "score", "local", "global", "expected"}
)
SIDE_FIELDS = frozenset({"text", "id", "title", "language", "start", "end", "sentences"})
"""These follow the side's prefix, as do the names of its metadata: `a_title`, `a_book`."""

LABEL = "label_"
"""What the field of a label begins with, after its side: `a_label_verse`."""
METADATA = "meta_"
"""Put before the name of metadata that could be taken for another field: `a_meta_id`."""


def metadata_field(name: str) -> str:
    return METADATA + name if name in SIDE_FIELDS or name.startswith((LABEL, METADATA)) else name


def metadata_name(field: str) -> str:
    return field.removeprefix(METADATA)
