"""Which arguments are only style. Any other that is not heeded is refused by its name."""

import re
from collections.abc import Mapping
from typing import Any

from lifelab.standins.matplotlib.colors import is_color_like
from lifelab.standins.output import only_style, pass_over
from lifelab.standins.refusals import NoSuchNameError, refusal

DASHES = {"solid": "-", "dashed": "--", "dashdot": "-.", "dotted": ":"}
MARKERS = ".,ov^<>12348spP*hH+xXDd|_"

_FULL_NAMES = {
    "c": "color", "colors": "color", "lw": "linewidth", "linewidths": "linewidth",
    "ls": "linestyle", "linestyles": "linestyle", "ms": "markersize", "ds": "drawstyle",
    "fc": "facecolor", "facecolors": "facecolor", "mfc": "markerfacecolor",
    "ec": "edgecolor", "edgecolors": "edgecolor", "mec": "markeredgecolor",
    "ha": "horizontalalignment", "va": "verticalalignment", "size": "fontsize",
}  # fmt: skip
_HEEDED = {
    *("color", "facecolor", "edgecolor", "markerfacecolor", "markeredgecolor", "alpha"),
    *("linewidth", "linestyle", "drawstyle", "marker", "markersize", "fill"),
    *("label", "visible", "zorder", "horizontalalignment", "verticalalignment", "fontsize"),
}
_ONLY_STYLE = re.compile(
    r"font\w*|\w*(color|style|width|pad|params|props)s?|\w*_layout|animated|antialiased|aa|bbox"
    r"|barsabove|capthick|clip_on|dashes|dpi|family|filternorm|filterrad|frame_?on|gid|hatch"
    r"|interpolation(_stage)?|layout|markevery|mew|path_effects|picker|rasterized|resample"
    r"|interpolate|rotation(_mode)?|snap|url|weight|wrap|axisbelow|prop_cycle|size_inches"
)


def heeded(function: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """The style that is drawn, by its full names."""
    style: dict[str, Any] = {}
    for given, value in options.items():
        if (name := _FULL_NAMES.get(given, given)) in _HEEDED:
            style |= {} if value is None else {name: value}
        else:
            unheeded(function, {given: value})
    return style


def unheeded(function: str, options: Mapping[str, Any]) -> None:
    for name, value in options.items():
        if value is not None and not (_ONLY_STYLE.fullmatch(name) or name in _HEEDED):
            raise refusal(function, name)
    pass_over(*(name for name, value in options.items() if value is not None))


def from_format(text: str) -> dict[str, Any]:
    """What a format such as "ro--" says."""
    if text not in ("0", "1") and is_color_like(text):
        return {"color": text}
    style = {}
    for part in re.findall(r"--|-\.|C\d+|.", text):
        name = "linestyle" if part in DASHES.values() else "marker" if part in MARKERS else "color"
        if name in style or (name == "color" and not is_color_like(part)):
            raise ValueError(f"{text!r} is not a valid format string")
        style[name] = part
    return {"linestyle": "none", **style} if "marker" in style else style


class Part:
    """Of a figure. It names whatever it lacks, and passes over setters of mere style."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("set_") and _ONLY_STYLE.fullmatch(name.removeprefix("set_")):
            return only_style(name)
        raise NoSuchNameError.of(f"{type(self).__name__}.{name}")

    def set(self, **values: Any) -> None:
        for name, value in values.items():
            getattr(self, f"set_{_FULL_NAMES.get(name, name)}")(value)


class Label(Part):
    """A title, of a subplot or of an axis."""

    text = ""

    def set_text(self, text: object, fontdict: Any = None, **style: Any) -> "Label":
        self.text = "" if text is None else str(text)
        pass_over(*style, *fontdict or ())
        return self

    def get_text(self) -> str:
        return self.text


class Ornament:
    """Such as a frame or a tick's letters. All that is done to it is passed over."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> "Ornament":
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __getitem__(self, key: object) -> "Ornament":
        return self

    def __iter__(self) -> Any:
        return iter([self])

    def __call__(self, *arguments: object, **options: object) -> "Ornament":
        pass_over(self._name)
        return self
