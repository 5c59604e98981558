"""Drawing a word alignment or a network of matches, and saving the figure."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import BinaryIO

from textalign.figures.network import Network, Node, build_network
from textalign.figures.svg import network_svg, path_svg
from textalign.formats.atomic import replacing

__all__ = ["Network", "Node", "build_network", "figure_file", "network_svg", "path_svg"]


def figure_file(path: Path, corpus_path: Path) -> AbstractContextManager[BinaryIO]:
    """A file that takes the place of `path` once it is whole. The corpus itself is refused."""
    return replacing(path, protect=corpus_path)
