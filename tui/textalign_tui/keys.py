"""Key bindings that also work with an input method left on."""

from textual.binding import Binding

# What a Japanese input method sends for a key, besides its full-width form.
_KANA = dict(zip("aiueon/[].,-", "あいうえおん・「」。、ー", strict=True))


def _forms(name: str) -> list[str]:
    if name == "space":
        return [name, "ideographic_space"]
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
    """A screen's bindings for help and the palette: the most general, which all know, come last."""
    owners = [owner for owner in screen.__mro__ if owner.__module__.startswith(__package__)]
    groups = [vars(owner).get("BINDINGS", []) for owner in reversed(owners)]
    in_force = {binding.id: binding for group in groups for binding in group}
    in_order = [binding for group in groups[1:] + groups[:1] for binding in group]
    return [binding for binding in in_order if in_force[binding.id] is binding]
