"""Published results, each as a study to repeat and a way to compare with what was published.

The quick version of each gives a result within seconds on a phone; the full one is for the docs.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import sinh, sqrt
from statistics import fmean, linear_regression
from typing import Any

from lifelab.experiments.avalanches import PUBLISHED_EXPONENT, Avalanches
from lifelab.experiments.design import experiment_from
from lifelab.experiments.leftovers import Leftovers
from lifelab.experiments.sandpile import Sandpile
from lifelab.experiments.study import Study
from lifelab.library import gallery

Summary = dict[str, Any]

_PLATEAU = (0.25, 0.5)
"""The start densities for which the ash density was published."""
_FROZEN = 0.026
_GROWTH_EXPONENT = 0.583
"""How activity grows past a transition of the directed percolation class, in two dimensions."""
_FITTED = (0.75, 0.9)
"""Shares that are near the transition, but at which the boards plainly stay active."""
_FEWEST_FITTED = 6
_CARS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_COLD = (1.5, 1.8, 2, 2.1)
"""Nearer the transition, a small board is far from the endless one."""
_TEMPTATIONS = (1.05, 1.15, 1.3, 1.45, 1.55, 1.7, 1.77, 1.85, 1.95, 2.05, 2.3)
"""None is a ratio of two scores, where the result would hang on how ties are settled."""


@dataclass(frozen=True)
class Classic:
    study: Callable[[int, bool], Study]
    """From a seed, and whether it is to be the full version."""
    measure: Callable[[Summary], Sequence[float]]
    """Our figures, in the order of the published ones; none until there are enough trials."""
    published: Sequence[float]
    tolerance: float
    curve: Sequence[tuple[float, float]] = ()
    """The exact result, where that is a curve."""


def _ash(seed: int, full: bool) -> Study:
    densities = (0.02, 0.05, 0.1, 0.15, 0.25, 0.3125, 0.375, 0.4375, 0.5, 0.6, 0.7, 0.75, 0.8, 0.9)
    size, trials = (256, 48) if full else (128, 40)
    return experiment_from({"values": densities, "size": size, "trials": trials, "seed": seed})


def _ash_density(summary: Summary) -> list[float]:
    points = [point for point in summary["points"] if _PLATEAU[0] <= point["value"] <= _PLATEAU[1]]
    means = [point["final_density"]["mean"] for point in points]
    return [fmean(means, [point["trials"] for point in points])] if points else []


def _out_of_step(seed: int, full: bool) -> Study:
    # In 64ths, since a share with few binary digits is quick to draw.
    shares = [part / 64 for part in (32, 40, 48, 50, 52, 54, 56, 57, 58, 59, 60, 62)]
    size, trials, limit = (128, 16, 4000) if full else (64, 5, 1000)
    event = {"vary": "strength", "values": shares, "event": {"kind": "out_of_step"}}
    return experiment_from(
        {**event, "size": size, "density": 0.5, "trials": trials, "limit": limit, "seed": seed}
    )


def _transition(summary: Summary) -> list[float]:
    """Near the transition, (density - frozen)^(1/exponent) is a line that reaches 0 there."""
    means = {point["value"]: point["final_density"]["mean"] for point in summary["points"]}
    shares = [share for share in means if _FITTED[0] <= share < _FITTED[1]]
    if len(shares) < _FEWEST_FITTED:
        return []
    heights = [max(means[share] - _FROZEN, 0) ** (1 / _GROWTH_EXPONENT) for share in shares]
    slope, intercept = linear_regression(shares, heights)
    return [-intercept / slope] if slope < 0 else []


def _fire(seed: int, full: bool) -> Study:
    densities = (0.5, 0.54, 0.56, 0.575, 0.59, 0.605, 0.62, 0.64, 0.68)
    size, trials = (128, 400) if full else (48, 80)
    settings = {"vary": "density", "values": densities, "size": size, "trials": trials}
    return experiment_from({"rule": gallery.load("forest-fire"), "seed": seed, **settings})


def _threshold(summary: Summary) -> list[float]:
    """The density at which half of the fires cross, between the two points either side of it."""
    curve = [(point["value"], point["final_crossed"]["mean"]) for point in summary["points"]]
    for (low, below), (high, above) in pairwise(curve):
        if below < 0.5 <= above:
            return [low + (high - low) * (0.5 - below) / (above - below)]
    return []


def _traffic(seed: int, full: bool) -> Study:
    size, trials, limit = (2000, 8, 4000) if full else (1000, 1, 800)
    factors = {"vary": "density", "values": _CARS, "by": "top_speed", "by_values": (1, 5)}
    settings = {"size": size, "trials": trials, "limit": limit, "seed": seed}
    return experiment_from({"rule": gallery.load("traffic"), **factors, **settings})


def exact_flow(density: float, dawdle: float = 0.25) -> float:
    return (1 - sqrt(1 - 4 * (1 - dawdle) * density * (1 - density))) / 2


def _magnet(seed: int, full: bool) -> Study:
    size, trials, limit = (64, 8, 4000) if full else (32, 2, 800)
    factor = {
        "vary": "temperature",
        "values": (*_COLD, 2.2, 2.3, 2.4, 2.6, 3),
        "parameters": {"up": 1},
    }
    settings = {"size": size, "trials": trials, "limit": limit, "seed": seed}
    return experiment_from({"rule": gallery.load("ising"), **factor, **settings})


def onsager(temperature: float) -> float:
    return float(max(1 - sinh(2 / temperature) ** -4, 0) ** (1 / 8))


def _cooperation(seed: int, full: bool) -> Study:
    size, trials = (200, 8) if full else (64, 2)
    factor = {"vary": "temptation", "values": _TEMPTATIONS}
    settings = {"size": size, "trials": trials, "limit": 400, "seed": seed}
    return experiment_from({"rule": gallery.load("cooperation"), **factor, **settings})


def _means(measure: str, values: Sequence[float]) -> Callable[[Summary], list[float]]:
    """At these values, of the first curve if there are several."""

    def found(summary: Summary) -> list[float]:
        points = (point for point in summary["points"] if point["by"] in (None, 1))
        means = {point["value"]: point[measure]["mean"] for point in points}
        return [means[value] for value in values] if means.keys() >= set(values) else []

    return found


CLASSICS = {
    # The Life Lexicon, under "ash".
    "ash": Classic(_ash, _ash_density, published=[0.0287], tolerance=0.001),
    # Catagolue's census of B3/S23 soups.
    "leftovers": Classic(
        lambda seed, full: Leftovers(2000 if full else 300, seed),
        lambda summary: [share["mean"] for share in summary["shares"]],
        published=[0.3089, 0.2868, 0.1637, 0.0878, 0.0483, 0.0446, 0.0308, 0.0097, 0.0095],
        tolerance=0.01,
    ),
    # Blok and Bergersen, Phys. Rev. E 55, 6249 (1997).
    "avalanches": Classic(
        lambda seed, full: Avalanches(256, 20, 500, seed) if full else Avalanches(64, 40, 50, seed),
        lambda summary: [summary["fit"]["exponent"]] if summary["fit"] else [],
        published=[PUBLISHED_EXPONENT],
        tolerance=0.1,
    ),
    # Blok and Bergersen, Phys. Rev. E 59, 3876 (1999), on 128 × 128.
    "out_of_step": Classic(_out_of_step, _transition, published=[0.908], tolerance=0.02),
    # Site percolation: Newman and Ziff, Phys. Rev. Lett. 85, 4104 (2000).
    "fire": Classic(_fire, _threshold, published=[0.592746], tolerance=0.01),
    # Schadschneider and Schreckenberg, J. Phys. A 26, L679 (1993), for a top speed of 1.
    "traffic": Classic(
        _traffic,
        _means("mean_flow", _CARS),
        published=[exact_flow(density) for density in _CARS],
        tolerance=0.005,
        curve=[(step / 50, exact_flow(step / 50)) for step in range(51)],
    ),
    # Poghosyan, Priezzhev and Ruelle (2011); Kenyon and Wilson (2015).
    "sandpile": Classic(
        lambda seed, full: Sandpile(128, 16, 2000, seed) if full else Sandpile(48, 12, 200, seed),
        lambda summary: [summary["height"]],
        published=[17 / 8],
        tolerance=0.01,
    ),
    # Onsager's formula, proven by Yang, Phys. Rev. 85, 808 (1952).
    "magnet": Classic(
        _magnet,
        _means("mean_magnetisation", _COLD),
        published=[onsager(temperature) for temperature in _COLD],
        tolerance=0.02,
        curve=[(step / 100, onsager(step / 100)) for step in range(150, 301)],
    ),
    # Nowak and May, Nature 359, 826 (1992).
    "cooperation": Classic(
        _cooperation, _means("mean_cooperation", [1.85]), published=[0.318], tolerance=0.01
    ),
}
