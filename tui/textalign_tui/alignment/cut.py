"""Choosing where to split a sentence."""

import re
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from textalign.model.spans import Span
from textalign.wording import tr
from textalign_tui.shell.dialog import Dialog
from textalign_tui.shell.keys import Shortcut
from textalign_tui.widgets.text_view import TextView

_PAUSE = re.compile(r"[、。，．,.;:!?！？」』）)…―\s]+(?=\w|[「『（(“\"])")


class CutDialog(Dialog):
    """Its answer is the offset of the first character of the second part."""

    BINDINGS: ClassVar = [
        Shortcut("l right", "step(1)", "").binding,
        Shortcut("h left", "step(-1)", "").binding,
        Shortcut("j down tab", "pause(True)", "").binding,
        Shortcut("k up shift+tab", "pause(False)", "").binding,
        Shortcut("enter", "cut", "").binding,
        Shortcut("escape q", "dismiss", "").binding,
    ]

    def __init__(self, sentence: str) -> None:
        super().__init__()
        self._sentence = sentence
        self._pauses = [match.end() for match in _PAUSE.finditer(sentence)]
        self._at = self._pauses[0] if self._pauses else len(sentence) // 2
        self._view = TextView()
        self._view.styles.height = 6

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = tr("Split the sentence at the bar")
            yield self._view
            yield Static(tr("h l: a character   j k: punctuation   Enter: split   Esc: cancel"))

    def on_mount(self) -> None:
        self.action_step(0)

    def action_step(self, by: int) -> None:
        at = self._at = max(1, min(self._at + by, len(self._sentence) - 1))
        shown = f"{self._sentence[:at]}|{self._sentence[at:]}"
        self._view.show(shown, [(Span(at, len(shown)), "accent")], at)

    def action_pause(self, forward: bool) -> None:
        onward = [at - self._at for at in self._pauses if (at > self._at) == forward]
        self.action_step(min(filter(None, onward), key=abs, default=0))

    def action_cut(self) -> None:
        self.dismiss(self._at)
