"""The help: a page's keys, grouped by task, and what its signs mean."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from textalign.wording import tr
from textalign_tui.shell.dialog import Dialog
from textalign_tui.shell.keys import Keymap, Shortcut
from textalign_tui.widgets.paragraph import Paragraph
from textalign_tui.widgets.wrap import wrapped

_TWO_COLUMNS = 130
"""The least width of terminal on which the tasks stand side by side."""
_KEYS_WIDTH = 17


class KeyTable(Paragraph):
    """Keys on the left, and what they do on the right."""

    def __init__(self, shortcuts: Sequence[Shortcut]) -> None:
        super().__init__()
        self._shortcuts = shortcuts

    def lines(self, width: int) -> list[Content]:
        return [
            Content.assemble((keys.ljust(_KEYS_WIDTH), "bold"), does)
            for shortcut in self._shortcuts
            for keys, does in zip_longest(
                wrapped(shortcut.keys, _KEYS_WIDTH - 1),
                wrapped(tr(shortcut.description), width - _KEYS_WIDTH),
                fillvalue="",
            )
        ]


class Help(Dialog):
    DEFAULT_CSS = """
    Help .dialog {
        width: 100%;
        max-width: 156;
        Horizontal, Vertical { height: auto; }
        Vertical { padding-right: 1; }
        .task { color: $text-primary; text-style: bold; margin-top: 1; }
        Vertical > .task:first-child { margin-top: 0; }
    }
    """
    BINDINGS: ClassVar = [
        Shortcut(keys, action, "").binding
        for keys, action in {
            "j down": "scroll(1)",
            "k up": "scroll(-1)",
            "pagedown ctrl+d space": "scroll(15)",
            "pageup ctrl+u": "scroll(-15)",
            "home": "scroll(-999)",
            "end": "scroll(999)",
            "? f1 q escape enter": "dismiss",
        }.items()
    ]

    def __init__(self, keymap: Keymap, legend: Sequence[str]) -> None:
        super().__init__()
        self._keymap, self._legend = keymap, legend
        self._box = VerticalScroll(classes="dialog", can_focus=False)

    def compose(self) -> ComposeResult:
        tasks = list(self._keymap.items())
        columns = [tasks]
        if self.app.size.width >= _TWO_COLUMNS:
            sizes = [len(shortcuts) + 2 for _, shortcuts in tasks]
            half = min(range(len(tasks)), key=lambda at: abs(sum(sizes[:at]) - sum(sizes[at:])))
            columns = [tasks[:half], tasks[half:]]
        with self._box:
            self._box.border_title = tr("Help")
            self._box.border_subtitle = tr("j k: scroll   Esc: close")
            with Horizontal():
                for column in columns:
                    with Vertical():
                        for task, shortcuts in column:
                            yield Static(Content(tr(task)), classes="task")
                            yield KeyTable(shortcuts)
            if self._legend:
                yield Static(Content(tr("What the signs mean")), classes="task")
                yield Paragraph("\n".join(map(tr, self._legend)))

    def action_scroll(self, lines: int) -> None:
        self._box.scroll_relative(y=lines, animate=False, immediate=True)
