"""Key bindings that also work with an input method left on."""

from textual.binding import Binding

# What a Japanese input method sends for a key, besides its full-width form.
_KANA = dict(zip("aiueon/[].,-", "あいうえおん・「」。、ー", strict=True))


def _forms(name: str) -> list[str]:
    if name == "space":
        return [name, "\N{IDEOGRAPHIC SPACE}"]
    if len(name) > 1:
        return [name]
    return ["comma" if name == "," else name, chr(ord(name) + 0xFEE0), *_KANA.get(name, "")]


def key(names: str, action: str, explanation: str, footer: str = "") -> Binding:
    """Bind the keys in `names`, which spaces separate. With `footer`, the footer shows the first.

    Priority bindings run in the app's own queue, so keys typed ahead keep their order.
    """
    return Binding(
        ",".join(form for name in names.split() for form in _forms(name)),
        action,
        footer or explanation,
        show=bool(footer),
        key_display=names.split()[0].replace("escape", "esc"),
        priority=True,
        tooltip=explanation,
        id=names,
    )


def documented(screen: type) -> list[Binding]:
    """A screen's bindings, its own before those it inherits, for help and the palette."""
    found: dict[str, Binding] = {}
    for owner in screen.__mro__:
        if owner.__module__.startswith(__package__):
            for binding in vars(owner).get("BINDINGS", ()):
                found.setdefault(binding.id, binding)
    return list(found.values())
