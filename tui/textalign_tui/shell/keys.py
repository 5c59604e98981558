"""Keyboard shortcuts. They also work while a Japanese input method is left on."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from textual.binding import Binding

# What a Japanese input method sends for a key, besides its full-width form.
_KANA = dict(zip("aiueon/[].,-", "あいうえおん・「」。、ー", strict=True))


def _forms(name: str) -> list[str]:
    if name == "space":
        return [name, "ideographic_space"]
    if len(name) > 1:
        return [name]
    return ["comma" if name == "," else name, chr(ord(name) + 0xFEE0), *_KANA.get(name, "")]


class Shortcut(NamedTuple):
    """Keys and what they do. The words are `translatable`, and are translated when shown."""

    keys: str
    """Textual's names for the keys, with spaces between them."""
    action: str
    """As in Textual: `move(1)` calls `action_move(1)`."""
    description: str
    footer: str = ""
    """A word for the footer. Without one, only the help and the palette list the shortcut."""
    minor: bool = False
    """The footer shows it only if there is room left after the others."""
    urgent: bool = False
    """The page offers it only now and then, so the footer makes room for it first."""

    @property
    def first_key(self) -> str:
        return self.keys.split()[0]

    @property
    def binding(self) -> Binding:
        """A priority binding runs in the app's own queue, so keys typed ahead keep their order."""
        forms = (form for name in self.keys.split() for form in _forms(name))
        return Binding(",".join(forms), self.action, priority=True)


Keymap = Mapping[str, Sequence[Shortcut]]
"""Shortcuts under the names of the tasks that they serve, as the help lists them."""


def merged(keymaps: Iterable[Keymap]) -> Keymap:
    """One keymap of several. Where two shortcuts have the same keys, the first is kept."""
    tasks: dict[str, list[Shortcut]] = {}
    taken: set[str] = set()
    for keymap in keymaps:
        for task, shortcuts in keymap.items():
            for shortcut in shortcuts:
                if shortcut.keys not in taken:
                    taken.add(shortcut.keys)
                    tasks.setdefault(task, []).append(shortcut)
    return tasks


def shortcuts_in(keymap: Keymap) -> list[Shortcut]:
    return [shortcut for shortcuts in keymap.values() for shortcut in shortcuts]
