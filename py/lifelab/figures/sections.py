"""A chart has room for two factors. A section through an experiment holds the others still."""

from collections.abc import Iterable, Mapping
from itertools import permutations
from typing import Any, NamedTuple

from lifelab.errors import Phrase
from lifelab.experiments.experiment import Experiment, Point
from lifelab.experiments.study import Summary
from lifelab.figures.curves import worded
from lifelab.figures.drawing import Words, joined, phrase

Choices = list[tuple[Any, Words]]

_COMMA = phrase(", ", "，")


class Section(NamedTuple):
    varied: str
    by: str | None
    """The columns of its one factor or two."""
    grid: list[Point]
    """Their values at each of its points."""
    points: list[dict[str, Any]]
    """As the summary has them, but with these factors as `value` and `by`."""
    held: dict[str, float | str]
    """The other factors' values, by column."""


def section_of(study: Experiment, summary: Summary, view: Mapping[str, Any]) -> Section:
    """The view's `axes` name the factors that are shown, and it is `held` at a point."""
    shown = _shown(study, view.get("axes"))
    held = _others(study, shown, view.get("held", 0))
    grid = {
        number: tuple(point[at] for at in shown)
        for number, point in enumerate(study.points)
        if _others(study, shown, number) == held
    }
    points = [
        {**one, **dict(zip(("value", "by"), grid[one["number"]], strict=False))}
        for one in sorted(summary["points"], key=lambda one: one["number"])
        if one["number"] in grid
    ]
    if not isinstance(study.points[0][shown[0]], str):
        points.sort(key=lambda one: one["value"])
    varied, *by = (study.columns[at] for at in shown)
    return Section(varied, by[0] if by else None, list(grid.values()), points, held)


def axes_offered(study: Experiment) -> Choices:
    titles = [study.titles[name] for name in study.columns[: len(study.factors)]]
    pairs = permutations(range(len(titles)), 2)
    return [(f"{x} {by}", joined(titles[x], " × ", titles[by])) for x, by in pairs]


def held_offered(study: Experiment, axes: str, wanted: int) -> Choices:
    """Each combination of the other factors, by one of its points: the `wanted` one, if it can."""
    shown, found = _shown(study, axes), {}
    for number in (*range(len(study.points)), wanted):
        found[tuple(_others(study, shown, number).items())] = number
    return [(number, named(study, held)) for held, number in found.items()]


def named(study: Experiment, values: Iterable[tuple[str, float | str]]) -> Phrase:
    """Some factors with their values."""
    parts = ((_COMMA, study.titles[name], " ", worded(value)) for name, value in values)
    return joined(*[part for some in parts for part in some][1:])


def point_named(study: Experiment, point: int) -> Phrase:
    return named(study, zip(study.columns, study.points[point], strict=False))


def _shown(study: Experiment, axes: str | None) -> list[int]:
    return list(map(int, axes.split())) if axes else [0, 1][: len(study.factors)]


def _others(study: Experiment, shown: list[int], point: int) -> dict[str, float | str]:
    return {study.columns[at]: one for at, one in enumerate(study.points[point]) if at not in shown}
