"""The dialog in which questions are asked: a line for each field, and Enter to go ahead."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Checkbox, Input, Select, Static

from textalign.errors import TextAlignError
from textalign.wording import tr
from textalign_tui.printable import one_line
from textalign_tui.shell.dialog import Dialog
from textalign_tui.widgets.line_view import fit
from textalign_tui.widgets.paragraph import Paragraph

_ROOM_FOR_CHOICES = 36

Values = dict[str, Any]
"""By field name: the text typed, the value of the choice made, or whether a box is ticked."""


@dataclass(frozen=True)
class Field:
    """A line of text; with `choices`, a menu; with a `value` of True or False, a box to tick."""

    name: str
    """An identifier. A refusal whose `option` is this name puts the cursor in this field."""
    label: str
    value: str | bool = ""
    choices: Mapping[str, str] | Sequence[str] = ()
    """Each value with its label, or values that are shown as they are. The first is the default."""
    hint: str = ""
    """Shown in a line of text while it is empty."""
    about: str = ""
    """Shown under the fields while the cursor is in this one."""

    @property
    def labels(self) -> Mapping[str, str]:
        choices = self.choices
        return choices if isinstance(choices, Mapping) else {value: value for value in choices}


def number(values: Values, name: str, low: float = 0, high: float = float("inf")) -> float:
    """The number in a field. Full-width digits and points are accepted."""
    with suppress(ValueError):
        if low <= (value := float(values[name].replace("．", ".").replace("。", "."))) <= high:
            return value
    if high == float("inf"):
        raise TextAlignError(tr("Give a number of {low:g} or more.", low=low), option=name)
    raise TextAlignError(
        tr("Give a number from {low:g} to {high:g}.", low=low, high=high), option=name
    )


def typed_path(text: str) -> Path:
    # Path.expanduser would raise an error for a name such as `~draft.txt`.
    return Path(os.path.expanduser(text))  # noqa: PTH111


class LineInput(Input):
    def on_paste(self, event: events.Paste) -> None:
        """Input itself would keep only the first line of a pasted passage."""
        event.text = one_line(" ".join(event.text.splitlines()))


class Tick(Checkbox):
    """Textual's own box tells ticked from clear by colour alone."""

    def render(self) -> Content:
        return Content(f"[x] {tr('yes')}" if self.value else f"[ ] {tr('no')}")


def _listed(field: Field) -> str:
    return one_line(" · ".join(field.labels.values()))


def _widget(field: Field) -> Input | Select[str] | Checkbox:
    if isinstance(field.value, bool):
        return Tick(value=field.value, compact=True)
    if not (labels := field.labels):
        return LineInput(one_line(field.value), one_line(field.hint), compact=True)
    menu = Select(
        [(Text(one_line(label), no_wrap=True), value) for value, label in labels.items()],
        value=field.value if field.value in labels else next(iter(labels)),
        allow_blank=False,
        compact=True,
    )
    menu.styles.width = min(max(map(cell_len, labels.values())) + 5, 48)
    return menu


class Form(Dialog):
    """Its answer is what `read` makes of the values. If `read` refuses, the form stays open."""

    DEFAULT_CSS = """
    Form .dialog {
        width: 110;
        .text { margin-bottom: 1; }
        .field { height: 1; }
        .name { margin-right: 2; }
        .field.-current .name { text-style: bold reverse; }
        Input { width: 1fr; background: $foreground 8%; }
        Select > SelectCurrent { background: $foreground 8%; }
        Checkbox { width: 12; padding: 0; background: transparent; }
        .choices {
            width: 1fr;
            margin-left: 1;
            color: $foreground 60%;
            text-wrap: nowrap;
            text-overflow: ellipsis;
        }
        .guide.-roomy { min-height: 3; }
        .guide { color: $foreground 70%; min-height: 1; }
        .guide.error { color: $text-error; }
        .buttons { height: 1; align-horizontal: right; }
        Button { margin-left: 2; }
    }
    """
    BINDINGS: ClassVar = [
        Binding("enter", "submit", priority=True),
        Binding("escape", "dismiss", priority=True),
        Binding("down,tab", "shift(1)", priority=True),
        Binding("up,shift+tab", "shift(-1)", priority=True),
        Binding("right,l", "change(1)", priority=True),
        Binding("left,h", "change(-1)", priority=True),
        Binding("space", "expand", priority=True),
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
        self._inputs = [_widget(field) for field in fields]
        self._guide = Paragraph(classes="guide")
        if any(cell_len(_listed(field)) > _ROOM_FOR_CHOICES for field in fields):
            self._guide.add_class("-roomy")
        self._values: Values = {}
        self._refusal: TextAlignError | None = None

    def compose(self) -> ComposeResult:
        label_width = min(max((cell_len(field.label) for field in self._fields), default=0), 26)
        with VerticalScroll(classes="dialog", can_focus=False) as box:
            box.border_title = Content(one_line(self._title))
            if self._text:
                yield Paragraph(self._text, classes="text")
            for field, widget in zip(self._fields, self._inputs, strict=True):
                with Horizontal(classes="field"):
                    label = Static(Content(one_line(field.label)), classes="name")
                    label.styles.width = label_width
                    yield label
                    yield widget
                    if len(field.labels) > 1:
                        yield Static(Content(_listed(field)), classes="choices")
            yield self._guide
            with Horizontal(classes="buttons"):
                for name, action in ((tr("Enter: OK"), "submit"), (tr("Esc: cancel"), "dismiss")):
                    button = Button(name, action=f"screen.{action}", compact=True)
                    button.can_focus = False
                    yield button

    def on_mount(self) -> None:
        if self._inputs:
            self.set_focus(self._inputs[0])
        if self._refusal:
            self._show_refusal(self._refusal)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if event.widget not in self._inputs:
            return
        at = self._inputs.index(event.widget)
        for number, line in enumerate(self.query(".field")):
            line.set_class(number == at, "-current")
        if not self._refusal:
            self._guide.remove_class("error").update(self._about(at))

    def _about(self, at: int) -> str:
        """What a field means and how to set it, with its choices if they are cut off beside it."""
        field, widget = self._fields[at], self._inputs[at]
        if isinstance(widget, Checkbox):
            return field.about or tr("Space ticks or clears the box.")
        if not isinstance(widget, Select):
            return field.about
        listed = _listed(field) * (cell_len(_listed(field)) > _ROOM_FOR_CHOICES)
        about = field.about or tr("Left and right choose. Space lists the choices.")
        return f"{about}\n{fit(listed, 220)}".rstrip()

    def _show_refusal(self, refusal: TextAlignError) -> None:
        self._refusal = refusal
        self._guide.add_class("error").update(f"! {refusal}")
        for field, widget in zip(self._fields, self._inputs, strict=True):
            if field.name == refusal.option:
                self.set_focus(widget)

    def reopened(self, refusal: TextAlignError) -> "Form | None":
        if refusal.option not in self._values:
            return None
        fields = [replace(field, value=self._values[field.name]) for field in self._fields]
        form = Form(self._title, fields, self._read, self._text)
        form._refusal = refusal
        return form

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Leave the keys to an open menu, and letters and arrows to a line of text."""
        if any(isinstance(widget, Select) and widget.expanded for widget in self._inputs):
            return False
        return action not in ("change", "expand") or not isinstance(self.focused, Input)

    async def action_shift(self, by: int) -> None:
        await self.settle()
        self._refusal = None
        if self.focused in self._inputs:
            at = self._inputs.index(self.focused)
            self.set_focus(self._inputs[(at + by) % len(self._inputs)])

    def action_change(self, by: int) -> None:
        if isinstance(widget := self.focused, Checkbox):
            widget.toggle()
        elif isinstance(widget, Select):
            choices = list(self._fields[self._inputs.index(widget)].labels)
            widget.value = choices[(choices.index(str(widget.value)) + by) % len(choices)]

    def action_expand(self) -> None:
        if isinstance(self.focused, Select):
            self.focused.action_show_overlay()
        else:
            self.action_change(1)

    async def action_submit(self) -> None:
        await self.settle()
        for field, widget in zip(self._fields, self._inputs, strict=True):
            value: object = widget.value
            if isinstance(widget, Input):
                # A value that was only made printable for the screen goes back as it came.
                untouched = value == one_line(str(field.value))
                value = field.value if untouched else widget.value.strip()
            self._values[field.name] = value
        try:
            self.dismiss(self._read(dict(self._values)))
        except TextAlignError as error:
            self._show_refusal(error)


def prompt(title: str, label: str, value: str = "", hint: str = "", name: str = "text") -> Form:
    """A form whose answer is the text of its one field."""
    return Form(title, [Field(name, label, value, hint=hint)], lambda values: values[name])
