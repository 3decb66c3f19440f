"""A model's agents, as the lab sees them: each one's cell, kind and colour."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from itertools import repeat
from numbers import Real
from types import NoneType
from typing import Any, Self, TypeGuard

import numpy as np
from numpy.typing import NDArray

from lifelab.errors import Problem
from lifelab.rules.model.colours import is_colour, of_kind

ONE_KIND = "agents"
"""That of those without any."""
MOST_KINDS = 32

BAD_PLACE = Problem(
    "bad_agent",
    "The “{axis}” of one of the agents is not a single number.",
    "有个体的“{axis}”不是单独的一个数。",
)


@dataclass(frozen=True, eq=False)
class Agents:
    cells: NDArray[np.int32]
    """Each one's cell, counted row by row; -1 if it is off the board."""
    looks: tuple[tuple[str, str | None], ...]
    """Each pair of a kind and a colour that occurs."""
    wears: NDArray[np.int32]
    """Which of those each one has."""

    @classmethod
    def of(cls, agents: list[Any], board: tuple[int, ...]) -> Self:
        for name in ("colour", "color"):
            colours = _each(agents, name)
            if (types := set(map(type, colours))) != {NoneType}:
                break
        if not types <= {str, NoneType}:
            colours = [colour if isinstance(colour, str) else None for colour in colours]
        pairs = list(zip(kinds_of(agents), colours, strict=True))
        looks = {pair: number for number, pair in enumerate(dict.fromkeys(pairs))}
        wears = list(map(looks.__getitem__, pairs))
        return cls(cells_of(agents, board), tuple(looks), np.array(wears, np.int32))

    def __len__(self) -> int:
        return len(self.cells)

    def counts(self) -> Counter[str]:
        found = Counter[str]()
        for (kind, _), count in zip(self.looks, np.bincount(self.wears).tolist(), strict=False):
            found[kind] += count
        return +found

    def without(self, hit: NDArray[np.bool_]) -> "Agents":
        spared = ~struck(self.cells, hit)
        return Agents(self.cells[spared], self.looks, self.wears[spared])


NOBODY = Agents(np.zeros(0, np.int32), (), np.zeros(0, np.int32))


class Kinds:
    """A model's kinds of agent. Each has the colour that it was first seen in, or one of ours."""

    def __init__(self, at_the_start: Agents) -> None:
        self.colours: dict[str, str] = {}
        self.add_from(at_the_start)
        self.usual = list(self.colours)[:MOST_KINDS]
        """These are counted even when there is none."""

    def add_from(self, agents: Agents) -> None:
        for kind, colour in sorted(agents.looks, key=lambda look: look[0]):
            if kind not in self.colours:
                own = colour if is_colour(colour) else None
                self.colours[kind] = own or of_kind(len(self.colours))

    def later(self, counts: Mapping[str, int]) -> list[str]:
        """The others that are counted now."""
        return sorted(counts.keys() - self.usual)[: MOST_KINDS - len(self.usual)]


def are_agents(found: object, board: tuple[int, ...]) -> TypeGuard[list[Any]]:
    """Anything else by that name is the user's own."""
    axes = "xy"[: len(board)]
    return isinstance(found, list) and all(
        isinstance(place, Real) for axis in axes for place in _each(found[:1], axis)
    )


def kinds_of(agents: list[Any]) -> list[str]:
    kinds = _each(agents, "kind")
    return kinds if set(map(type, kinds)) == {str} else list(map(_called, kinds))


def cells_of(agents: list[Any], board: tuple[int, ...]) -> NDArray[np.int32]:
    """A place counts as an index does: a fraction is dropped, and -1 is the last."""
    cells, on_board = np.zeros(len(agents)), np.ones(len(agents), bool)
    for axis, side in zip("yx"[-len(board) :], board, strict=True):
        try:
            places = np.floor(np.array(_each(agents, axis), float))
        except (TypeError, ValueError):
            raise BAD_PLACE(axis=axis) from None
        on_board &= (places >= -side) & (places < side)
        cells = cells * side + np.where(on_board, places, 0) % side
    return np.where(on_board, cells, -1).astype(np.int32)


def struck(cells: NDArray[np.int32], hit: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return (cells >= 0) & hit.ravel()[cells]


def _each(agents: list[Any], name: str) -> list[Any]:
    """This is asked at every frame, and `map` is quicker than a loop."""
    dictionaries = {issubclass(each, dict) for each in set(map(type, agents))}
    if len(dictionaries) > 1:
        return [a.get(name) if isinstance(a, dict) else getattr(a, name, None) for a in agents]
    read: Any = dict.get if True in dictionaries else getattr
    return list(map(read, agents, repeat(name), repeat(None)))


def _called(kind: object) -> str:
    return ONE_KIND if kind is None else kind.name if isinstance(kind, Enum) else str(kind)
