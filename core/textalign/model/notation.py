"""The kinds of markup that a text file can be written in."""

from typing import Literal

Notation = Literal["none", "aozora", "gutenberg", "markdown"]
