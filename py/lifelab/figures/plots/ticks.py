"""Where an axis has its ticks, and what they say."""

import datetime
import math
from collections.abc import Sequence
from typing import TypedDict

from lifelab.figures.plots.mathtext import plain_text, raised
from lifelab.figures.plots.value import PlotAxis

_MOST_STEPS, _MOST_TICKS = 8, 400
_DAYS_TO_1970 = datetime.date(1970, 1, 1).toordinal()


class Tick(TypedDict):
    at: float
    label: str
    minor: bool


def ticks_of(axis: PlotAxis, whole: bool = False) -> list[Tick]:
    """The painter leaves out the labels for which it has no room."""
    least, most = sorted(axis["ends"])
    places, base = axis["ticks"], axis["base"]
    minor: list[float] = []
    if places is not None:
        labels = _spelt(places, axis)
    elif axis["categories"]:
        places, labels = [*range(len(axis["categories"]))], axis["categories"]
    elif base and most / least >= base:
        places, labels, minor = _powers(least, most, base)
    else:
        places = _round_numbers(least, most, whole or axis["dates"])
        labels = _spelt(places, axis)
    if axis["tick_labels"] is not None:
        labels = axis["tick_labels"] or [""] * len(places)
    slack = 1e-9 * (least if base else most - least)
    every = math.ceil(len(places) / _MOST_TICKS) or 1
    ticks = [
        Tick(at=at, label=plain_text(label), minor=False)
        for at, label in zip(places[::every], labels[::every], strict=True)
    ]
    ticks += [Tick(at=at, label="", minor=True) for at in minor]
    return [tick for tick in ticks if least - slack <= tick["at"] <= most + slack]


def date_of(days: float) -> str:
    ordinal = min(max(math.floor(days) + _DAYS_TO_1970, 1), datetime.date.max.toordinal())
    return datetime.date.fromordinal(ordinal).isoformat()


def _round_numbers(least: float, most: float, whole: bool) -> list[float]:
    rough = max((most - least) / _MOST_STEPS, abs(most) * 1e-14, 1e-300)
    rough = max(rough, 1) if whole and most - least >= 1 else rough
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * times for times in (1, 2, 5, 10, 20) if unit * times >= rough)
    return [step * n for n in range(math.floor(least / step), math.floor(most / step) + 2)]


def _powers(least: float, most: float, base: float) -> tuple[list[float], list[str], list[float]]:
    first, last = (math.floor(math.log(end, base) + 1e-9) for end in (least, most))
    every = math.ceil((last - first + 1) / (_MOST_STEPS + 2))
    powers = [power for power in range(first, last + 1) if power % every == 0]
    places = [float(base) ** power for power in powers]
    if base == 10 and most / least < 50:  # One or two powers would not show the scale.
        places = [times * place for place in places for times in (1, 2, 5)]
        labels = [f"{place:g}" for place in places]
    else:
        name = "e" if math.isclose(base, math.e) else f"{base:g}"
        labels = [name + raised(str(power)) for power in powers]
    between = range(2, 10) if base == 10 and every == 1 else ()
    return places, labels, [times * 10.0**power for power in powers for times in between]


def _spelt(places: Sequence[float], axis: PlotAxis) -> list[str]:
    """With as few digits as tell each one truly."""
    if axis["dates"]:
        return [*map(date_of, places)]
    if names := axis["categories"]:
        return [names[int(at)] if at in range(len(names)) else "" for at in places]
    largest = max(map(abs, places), default=0)
    slack = (max(places, default=0) - min(places, default=0) or largest) * 1e-4
    form = "f" if 1e-4 <= largest < 1e7 or not largest else "e"
    for digits in range(16):
        texts = [f"{at:z.{digits}{form}}" for at in places]
        if all(abs(float(text) - at) <= slack for text, at in zip(texts, places, strict=True)):
            break
    return [_with_power(text).replace("-", "−") for text in texts]


def _with_power(text: str) -> str:
    digits, _, power = text.partition("e")
    if not power:
        return text
    return f"{digits}×10{raised(str(int(power)))}" if float(digits) else "0"
