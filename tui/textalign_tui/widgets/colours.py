"""The named colours that lines are drawn in, taken from the current theme.

They are not component classes in CSS, because Textual would work each of them out for every
widget at every change of focus, which took a tenth of the app's start-up.
"""

from rich.style import Style
from textual.color import Color
from textual.widget import Widget

_BOLD = Style(bold=True)

_TEXT: dict[str, tuple[str, float, Style]] = {
    "dim": ("foreground", 0.6, Style()),
    "rule": ("foreground", 0.2, Style()),
    "good": ("text-success", 1, Style()),
    "bad": ("text-error", 1, Style()),
    "warn": ("text-warning", 1, Style()),
    "accent": ("text-primary", 1, Style()),
    "title": ("text-primary", 1, _BOLD),
    "key": ("text-accent", 1, _BOLD),
    "chosen": ("text-accent", 1, _BOLD),
    "mark": ("text-warning", 1, Style(underline=True)),
    "lone": ("text-success", 1, _BOLD),
    "word": ("foreground", 1, Style(reverse=True)),
    "added": ("text-success", 1, Style(bold=True, reverse=True)),
    "removed": ("text-error", 1, Style(bold=True, strike=True)),
}
"""Each with the theme's variable, its opacity, and what tells it apart without colour."""

_BACKGROUNDS = {
    "cursor": ("primary", 0.35, 0.15),
    "range": ("warning", 0.25, 0.2),
    "stripe": ("foreground", 0.06, 0.06),
}
"""Each with the theme's variable, and its opacity in a dark theme and in a light one."""


def style_named(name: str, widget: Widget) -> Style:
    """The style of a text colour or a background, blended with what is behind the widget."""
    variables, (_, behind) = widget.app.theme_variables, widget.background_colors
    if name in _BACKGROUNDS:
        variable, in_dark, in_light = _BACKGROUNDS[name]
        opacity = in_dark if widget.app.current_theme.dark else in_light
        return Style(bgcolor=behind.blend(Color.parse(variables[variable]), opacity).rich_color)
    variable, opacity, attributes = _TEXT[name]
    colour = behind + Color.parse(variables[variable]).multiply_alpha(opacity)
    return attributes + Style(color=colour.rich_color)
