"""The points that `observe` plots, which are the lab's agents, and what they stand for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import floor, isfinite
from typing import Any, NamedTuple

import numpy as np

from lifelab.rules.model.colours import is_colour
from lifelab.rules.model.pycx.canvas import Marks

Place = tuple[float, float]
Dot = dict[str, Any]
"""An agent as the lab reads one, and under "place" where it was plotted."""

_ON_BLACK = {"black": "white", "blue": "dodgerblue", "green": "limegreen"}
"""These were chosen for white paper, and would hardly show on the board."""


class Axis(NamedTuple):
    first: float
    last: float
    cells: int

    def cell_of(self, place: float) -> int:
        """What lies outside is given the cell past the last, where it is counted and not drawn."""
        share = (place - self.first) / (self.last - self.first)
        inside = isfinite(share) and 0 <= share <= 1
        return min(floor(share * self.cells), self.cells - 1) if inside else self.cells


def places_of(marks: Marks) -> list[Place]:
    xs, ys = (np.ravel(np.asarray(each, float)).tolist() for each in (marks.xs, marks.ys))
    return list(zip(xs, ys, strict=False))


def dots_of(points: Sequence[Marks], across: Axis, down: Axis, lists: Iterable[Any]) -> list[Dot]:
    """A dot's kind is its label, or else its agent's `kind` or `type`, or else its colour."""
    drawn = [(marks, place) for marks in points for place in places_of(marks)]
    kinds = defaultdict[Place, list[object]](list)
    for agents, places in _plotted(lists, [place for _, place in drawn]):
        for agent, place in zip(agents, places, strict=True):
            kinds[place].append(_kind_of(agent))
    dots = []
    for marks, (x, y) in drawn:
        own = kinds[x, y].pop(0) if kinds[x, y] else None
        named = marks.colour if is_colour(marks.colour) else None
        kind = next((each for each in (marks.label, own, named) if each is not None), None)
        colour = _ON_BLACK.get(str(named), named)
        cell = {"x": across.cell_of(x), "y": down.cell_of(y)}
        dots.append({**cell, "kind": kind, "colour": colour, "place": (x, y)})
    return dots


def remove(before: Sequence[Place], left: Sequence[Dot], lists: Iterable[Any]) -> bool:
    """Take those that are gone out of the program's lists. Tells whether all were found there."""
    gone, found = {*before} - {dot["place"] for dot in left}, set[Place]()
    for agents, places in list(_plotted(lists, before)):
        agents[:] = [one for one, place in zip(agents, places, strict=True) if place not in gone]
        found.update(places)
    return gone <= found


def place_of(agent: Any) -> Place | None:
    """It has an x and a y, or a pair of them, or begins with one."""
    x, y = _attribute(agent, "x"), _attribute(agent, "y")
    pairs = (x, y), x, _attribute(agent, "pos"), _attribute(agent, "position"), agent
    for pair in pairs:
        with suppress(TypeError, ValueError, LookupError):
            return float(pair[0]), float(pair[1])
    return None


def _plotted(lists: Iterable[Any], drawn: Sequence[Place]) -> Iterator[tuple[Any, list[Place]]]:
    """The lists whose members were all plotted, as (x, y) or as (y, x), and where each one was."""
    counts = Counter(drawn)
    for agents in {id(each): each for each in lists if isinstance(each, list) and each}.values():
        if len(agents) <= len(drawn) and place_of(agents[0]):
            own = [place_of(agent) or (np.nan, np.nan) for agent in agents]
            for places in (own, [(y, x) for x, y in own]):
                if Counter(places) <= counts:
                    yield agents, places
                    break


def _kind_of(agent: object) -> object:
    kind = _attribute(agent, "kind")
    return _attribute(agent, "type") if kind is None else kind


def _attribute(agent: object, name: str) -> Any:
    return agent.get(name) if isinstance(agent, dict) else getattr(agent, name, None)
