"""One axis: how values become numbers on it, and how far it reaches."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.errors import Problem
from lifelab.standins.matplotlib._settings import rcParams
from lifelab.standins.matplotlib._style import Label, Ornament, Part, unheeded
from lifelab.standins.output import Json, is_watched, pass_over
from lifelab.standins.refusals import one_of, refusal

Numbers = NDArray[np.float64]

TICKS_FIRST = Problem(
    "standin_ticks_first",
    "The page's stand-in for matplotlib must know where these labels go. "
    "Call set_{axis}ticks before set_{axis}ticklabels.",
    "网页里的 matplotlib 简易替身需要知道这些标签的位置。"
    "请先调用 set_{axis}ticks，再调用 set_{axis}ticklabels。",
)


def floats(values: Any) -> Numbers:
    """A copy, since the script may go on to change its array. What is masked becomes NaN."""
    if np.ma.isMaskedArray(values):
        return np.array(np.ma.filled(values.astype(float), np.nan))
    return np.array(listed(values), float)


def listed(values: Any) -> Any:
    """NumPy would take the keys of a dictionary, or a generator, for one object."""
    is_loose = isinstance(values, Iterable) and not isinstance(values, Sequence | np.ndarray)
    return list(values) if is_loose else values


@dataclass(eq=False)
class Scale:
    """What the axes of `sharex` or `sharey` have in common."""

    margin: float
    logarithmic: bool = False
    base: float = 10
    limits: tuple[float, float] | None = None
    backwards: bool = False
    categories: dict[str, int] = field(default_factory=dict)
    dates: bool = False
    ticks: list[float] | None = None
    tick_labels: list[str] | None = None
    stretched_to: list[float] = field(default_factory=list)
    """Ticks that widen the automatic limits, until more is plotted."""
    users: list[Any] = field(default_factory=list)
    """The axes whose artists it has to hold."""


class Axis(Part):
    def __init__(self, name: str, axes: Any, shared: "Axis | None" = None) -> None:
        self.name, self.label, self.visible = name, Label(), True
        self.set_label_text = self.label.set_text
        self.scale: Scale = shared.scale if shared else Scale(rcParams[f"axes.{name}margin"])
        if is_watched() and axes not in self.scale.users:
            self.scale.users.append(axes)

    def __getattr__(self, name: str) -> Any:
        if name.endswith(("_locator", "_position", "tick_top", "tick_bottom", "grid")):
            return Ornament(f"{self.name}axis.{name}")
        return super().__getattr__(name)

    def numbers(self, values: Any) -> Numbers:
        """Texts are categories, numbered as they come. Dates are days since 1970."""
        array = np.asanyarray(listed(values))
        first = array.flat[0] if array.size else None
        if isinstance(first, str):
            known = self.scale.categories
            places = [known.setdefault(str(text), len(known)) for text in array.flat]
            return floats(places).reshape(array.shape)
        if isinstance(first, datetime.date | np.datetime64):
            self.scale.dates = True
            return floats(
                (array.astype("M8[us]") - np.datetime64(0, "us")) / np.timedelta64(1, "D")
            )
        return floats(array)

    def set_scale(self, value: str, base: float = 10, **options: Any) -> None:
        unheeded(f"{self.name}scale", options)
        one_of(f"{self.name}scale", "value", value, "linear", "log")
        self.scale.logarithmic, self.scale.base = value == "log", base

    def get_scale(self) -> str:
        return "log" if self.scale.logarithmic else "linear"

    def limits(self) -> tuple[float, float]:
        """From left to right, or from bottom to top."""
        scale = self.scale
        ends = [*(scale.limits or self._fitting()), *scale.stretched_to]
        least, most = min(ends), max(ends)
        if scale.logarithmic and least <= 0:  # Such a limit was set while the axis was linear.
            least, most = self._fitting()[0], most if most > 0 else self._fitting()[1]
        if least >= most:
            least, most = (most / 10, most) if scale.logarithmic else _widened(least)
        return (most, least) if scale.backwards else (least, most)

    def _fitting(self) -> tuple[float, float]:
        """All that is drawn, with a margin that stops at a bar's foot or a picture's edge."""
        scale = self.scale
        reaches = [one.reach(self.name) for axes in scale.users for one in axes.artists]
        values = np.concatenate([[], *(np.ravel(values) for values, _ in reaches)])
        stops = np.concatenate([[], *(stops for _, stops in reaches)])
        if scale.logarithmic:
            values, stops = np.log10(values[values > 0]), stops[:0]  # No bar has its foot there.
        values = values[np.isfinite(values)]
        if not values.size:
            return (1, 10) if scale.logarithmic else (0, 1)
        least, most = values.min(), values.max()
        if most - least <= 1e-13 * abs(most):
            decades = np.ceil(least) - 1, np.floor(most) + 1
            least, most = decades if scale.logarithmic else _widened(least)
        margin, slack = (most - least) * scale.margin, (most - least) * 1e-5
        least = max([least - margin, *stops[stops <= least + slack]])
        most = min([most + margin, *stops[stops >= most - slack]])
        ends = 10 ** np.clip([least, most], -300, 300) if scale.logarithmic else (least, most)
        return float(ends[0]), float(ends[1])

    def set_limits(self, first: Any = None, last: Any = None) -> tuple[float, float]:
        if last is None and np.ndim(first):
            first, last = first
        ends = list(self.limits())
        for index, end in enumerate((first, last)):
            if end is None:
                continue
            if not np.isfinite(number := float(self.numbers(end))):
                raise ValueError("Axis limits cannot be NaN or Inf")
            if number > 0 or not self.scale.logarithmic:
                ends[index] = number
        self.scale.limits, self.scale.backwards = (min(ends), max(ends)), ends[0] > ends[1]
        self.scale.stretched_to = []
        return self.limits()

    def refit(self) -> None:
        if not self.scale.limits:
            self.scale.stretched_to = []

    def invert(self) -> None:
        self.scale.backwards = not self.scale.backwards

    def set_major_formatter(self, formatter: object) -> None:
        if not isinstance(formatter, Ornament):  # It could make a tick say another number.
            raise refusal("set_major_formatter", "formatter")

    def set_ticks(
        self, ticks: Any, labels: Any = None, *, minor: bool = False, **style: Any
    ) -> None:
        pass_over(*style, *["minor ticks"] * minor)
        if minor:
            return
        scale = self.scale
        scale.ticks, scale.tick_labels = self.numbers(ticks).ravel().tolist(), None
        scale.stretched_to += [at for at in scale.ticks if at > 0 or not scale.logarithmic]
        if labels is not None:
            self.set_ticklabels(labels)

    def set_ticklabels(self, labels: Any, *, minor: bool = False, **style: Any) -> None:
        pass_over(*style, *["minor ticks"] * minor)
        if minor or isinstance(labels, Ornament):
            return
        texts, scale = [str(label) for label in labels], self.scale
        if scale.ticks is None and scale.categories:
            scale.ticks = list(range(len(scale.categories)))
        if texts and scale.ticks is None:
            raise TICKS_FIRST(axis=self.name)
        if texts and len(texts) != len(scale.ticks or ()):
            raise ValueError("The number of ticks does not match the number of labels")
        scale.tick_labels = texts

    def set_visible(self, visible: bool) -> None:
        self.visible = visible

    def value(self) -> Json:
        scale = self.scale
        ticks = scale.ticks if self.visible else []
        return {
            "title": self.label.text if self.visible else "",
            "ends": list(self.limits()),
            "base": float(scale.base) if scale.logarithmic else None,
            "categories": list(scale.categories),
            "dates": scale.dates,
            "ticks": ticks,
            "tick_labels": scale.tick_labels if self.visible else None,
        }


def _widened(value: float) -> tuple[float, float]:
    return value - (0.05 * abs(value) or 0.05), value + (0.05 * abs(value) or 0.05)
