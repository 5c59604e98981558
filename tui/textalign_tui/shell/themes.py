"""The two themes that `T` switches between. The palette offers all of Textual's too."""

from textual.theme import Theme

DARK = "textual-dark"

# Textual's own light theme is grey, on which long texts are tiring to read.
LIGHT = Theme(
    name="paper",
    dark=False,
    foreground="#1f2328",
    background="#fcfbf8",
    surface="#f4f2ec",
    panel="#e3e6ea",
    primary="#1f66b5",
    secondary="#3d7fc4",
    accent="#b4530a",
    success="#1a8a45",
    warning="#c07800",
    error="#cf2f3c",
)
