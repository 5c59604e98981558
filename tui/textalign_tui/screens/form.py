"""The one dialog in which all questions are asked: a line a field, Enter to go ahead."""

import asyncio
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from textalign.errors import TextAlignError
from textalign_tui.printable import one_line, printable
from textalign_tui.widgets.sheet import Line, Sheet

Values = dict[str, str]
NO_YES = ("no", "yes")


@dataclass(frozen=True)
class Field:
    name: str
    value: str = ""
    choices: Sequence[str] = ()
    hint: str = ""


def number(values: Values, name: str, low: float = 0, high: float = float("inf")) -> float:
    try:
        if low <= (value := float(values[name].replace("．", ".").replace("。", "."))) <= high:
            return value
    except ValueError:
        pass
    limits = f"of {low:g} or more" if high == float("inf") else f"from {low:g} to {high:g}"
    raise TextAlignError(f"{name}: give a number {limits}.")


def typed_path(text: str) -> Path:
    # Unlike Path's, this leaves a `~` that is nobody's home as it is.
    return Path(os.path.expanduser(text))  # noqa: PTH111


class Choice(Sheet, can_focus=True):
    """One of a few values; left and right change it."""

    BINDINGS: ClassVar = [
        Binding("right,l,space", "change(1)", priority=True),
        Binding("left,h", "change(-1)", priority=True),
    ]

    def __init__(self, choices: Sequence[str], value: str) -> None:
        super().__init__()
        self._choices = choices
        self.value = value or choices[0]

    def action_change(self, by: int) -> None:
        self.value = self._choices[(self._choices.index(self.value) + by) % len(self._choices)]
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        self.action_change(1)

    def draw(self, width: int, height: int) -> Iterator[Line]:
        at = self._choices.index(self.value)
        parts = [Segment(f" {one_line(choice)} ", self.ink("dim")) for choice in self._choices]
        parts[at] = Segment(f"[{one_line(self.value)}]")
        # Choices scroll off the left only as far as it takes to show this one and the next.
        first = next(
            (i for i in range(at) if Segment.get_line_length(parts[i : at + 2]) <= width - 2), at
        )
        line = [Segment("<" * bool(first)), *parts[first:]]
        if Segment.get_line_length(line) > width:
            line = [*Segment.adjust_line_length(line, width - 2), Segment(" >")]
        yield line


class LineInput(Input):
    def on_paste(self, event: events.Paste) -> None:
        """Input itself would keep only the first line of a pasted passage."""
        event.text = one_line(" ".join(event.text.splitlines()))


class Form(ModalScreen[Any]):
    """Its answer is what `read` makes of the values. If `read` refuses, the form stays open."""

    BINDINGS: ClassVar = [
        Binding("enter", "submit", priority=True),
        Binding("escape", "dismiss", priority=True),
        Binding("down,tab", "shift(1)", priority=True),
        Binding("up,shift+tab", "shift(-1)", priority=True),
    ]

    def __init__(
        self,
        title: str,
        fields: Sequence[Field] = (),
        read: Callable[[Values], Any] = dict,
        text: str = "",
    ) -> None:
        super().__init__()
        self._title, self._fields, self._read, self._text = title, fields, read, text
        self._inputs = [
            Choice(field.choices, field.value)
            if field.choices
            else LineInput(one_line(field.value), one_line(field.hint), compact=True)
            for field in fields
        ]
        self._error = Static(classes="error")

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog", can_focus=False) as box:
            box.border_title = Content(one_line(self._title))
            if self._text:
                yield Static(Content(printable(self._text)))
            for field, widget in zip(self._fields, self._inputs, strict=True):
                label = Static(Content(one_line(field.name)), classes="name")
                yield Horizontal(label, widget, classes="field")
            yield self._error
            with Horizontal(classes="buttons"):
                for name, action in (("Enter: OK", "submit"), ("Esc: cancel", "dismiss")):
                    button = Button(name, action=f"screen.{action}", compact=True)
                    button.can_focus = False
                    yield button

    def on_mount(self) -> None:
        if self._inputs:
            self.set_focus(self._inputs[0])

    async def _settle(self) -> None:
        """Let the field take in the characters that were typed ahead of this key."""
        if isinstance(self.focused, Input):
            taken = asyncio.Event()
            if self.focused.call_later(taken.set):
                await taken.wait()

    async def action_shift(self, by: int) -> None:
        await self._settle()
        if self.focused in self._inputs:
            at = self._inputs.index(self.focused)
            self.set_focus(self._inputs[(at + by) % len(self._inputs)])

    async def action_submit(self) -> None:
        await self._settle()
        values = {
            # A value that was only made printable for the screen goes back as it came.
            field.name: field.value
            if widget.value == one_line(field.value)
            else widget.value.strip()
            for field, widget in zip(self._fields, self._inputs, strict=True)
        }
        try:
            self.dismiss(self._read(values))
        except TextAlignError as error:
            self._error.update(Content(printable(f"! {error}")))


def prompt(title: str, name: str, value: str = "", hint: str = "") -> Form:
    """A form whose answer is the text of its one field."""
    return Form(title, [Field(name, value, hint=hint)], lambda values: values[name])
