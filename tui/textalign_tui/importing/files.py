"""The tree of files to import from."""

from collections.abc import Iterable
from pathlib import Path

from rich.style import Style
from rich.text import Text
from textual.widgets import DirectoryTree
from textual.widgets.directory_tree import DirEntry
from textual.widgets.tree import TreeNode

from textalign.operations.files import ENDINGS
from textalign_tui.printable import one_line


class FileTree(DirectoryTree):
    """Lists only folders, files that can be imported, and a file whose path was typed."""

    DEFAULT_CSS = "FileTree { background: transparent; &:focus { background-tint: transparent; } }"
    ICON_NODE, ICON_NODE_EXPANDED, ICON_FILE = "▸ ", "▾ ", "  "

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, classes="pane narrower")
        self.marked: list[Path] = []
        self._wanted: Path | None = None
        self.show_root, self.guide_depth = False, 2

    def filter_paths(self, paths: Iterable[Path]) -> list[Path]:
        return [
            path
            for path in paths
            if path == self._wanted
            or (
                not path.name.startswith(".")
                and (path.suffix.lower() in ENDINGS or self._safe_is_dir(path))
            )
        ]

    def process_label(self, label: str | Text) -> Text:
        return Text(one_line(str(label)))

    def render_label(self, node: TreeNode[DirEntry], base_style: Style, style: Style) -> Text:
        label = super().render_label(node, base_style, style)
        return label + Text(" ✓" if node.data and node.data.path in self.marked else "")

    @property
    def current(self) -> Path | None:
        node = self.cursor_node
        return node.data.path if node and node.data and not node.is_root else None

    async def watch_path(self) -> None:
        """`show` lists the folder instead, so that it can be waited for."""

    async def show(self, folder: Path, cursor: Path | None = None) -> None:
        """List a folder. It is listed when this returns, so that keys typed ahead act on it."""
        self._wanted = cursor
        self.reset_node(self.root, str(folder), DirEntry(folder))
        await self.reload()
        paths = [node.data and node.data.path for node in self.root.children]
        self.move_cursor(None)
        self.cursor_line = paths.index(cursor) if cursor in paths else 0

    def toggle_mark(self) -> None:
        if (path := self.current) in self.marked:
            self.marked.remove(path)
        elif path:
            self.marked.append(path)
        if node := self.cursor_node:
            node.set_label(node.label)  # This makes the tree draw the line again.
