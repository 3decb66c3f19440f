"""The rule: a count for each cell, and the counts that give birth and survival."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeGuard

import numpy as np
from numpy.typing import NDArray

from lifelab.errors import Problem
from lifelab.rules.edges import States
from lifelab.rules.explanation import CellExplanation, Explanation
from lifelab.rules.grid import Grid
from lifelab.rules.larger import explaining
from lifelab.rules.larger.neighbourhoods import Neighbourhood
from lifelab.rules.larger.sums import Numbers
from lifelab.rules.lifelike.rule import aged, fading_palette
from lifelab.rules.rule import LocalRule, Rule, State

OTHER_EDGES = Problem(
    "larger_edges",
    "The rule “{rule}” runs on the open plane, between walls, or on a plain torus.",
    "规则“{rule}”只能在无限平面、围墙或普通环面上运行。",
)
ODD_TORUS = Problem(
    "triangles_odd_torus",
    "The rule “{rule}” is for triangles, which fit round a torus only if both its sides are even.",
    "规则“{rule}”用于三角形网格，环面的宽和高都必须是偶数。",
)

Counts = tuple[range, ...]
"""Rising, with gaps between them."""


@dataclass(frozen=True, repr=False)
class LargerThanLife(LocalRule):
    neighbourhood: Neighbourhood
    dying: int
    """How many states a cell fades through."""
    survival: Counts
    birth: Counts
    odd_corner: bool = False
    """Whether the first cell that `step_inside` gives is a triangle that is upside down."""
    negatives: tuple[bool, bool] = (False, False)
    """Whether the picture that it takes, and the one that it gives, show the dead cells."""

    sums_a_range = True

    @property
    def palette(self) -> Sequence[State]:
        return fading_palette(2 + self.dying)

    @property
    def reach(self) -> int:
        return self.neighbourhood.reach

    @property
    def hexagonal(self) -> bool:
        return self.neighbourhood.hexagonal

    @property
    def b0(self) -> bool:
        return any(self.neighbourhood.count_amid(0) in span for span in self.birth)

    @property
    def flashes(self) -> bool:
        if self.dying or not self.b0:
            return False
        return not any(self.neighbourhood.count_amid(1) in span for span in self.survival)

    @property
    def tinted(self) -> bool:
        return not (self.flashes and self.grid.bounded)

    def check_grid(self) -> None:
        grid = self.grid
        if self.dying:  # Or else `endless` serves.
            super().check_grid()
        if grid.edges not in ("open", "walls") and not grid.plain_torus:
            raise OTHER_EDGES(rule=self.spelling)
        odd = grid.width % 2 or grid.height % 2
        if odd and grid.edges == "torus" and self.neighbourhood.triangular:
            raise ODD_TORUS(rule=self.spelling)

    def as_golly_has(self, grid: Grid) -> Self:
        """On a grid that was written with it, whose sides Golly makes at least twice the range."""
        least = 2 * self.reach * (grid.edges != "open")
        return self.on(replace(grid, width=max(grid.width, least), height=max(grid.height, least)))

    def endless(self, generation: int) -> Self:
        if not self.b0:
            return self
        odd = generation % 2 == 1
        return replace(self, negatives=(odd, not odd) if self.flashes else (True, True))

    def upside_down(self, x: int, y: int) -> bool:
        """As in Golly, triangles are counted from a grid's corner, or else from the origin."""
        return self.neighbourhood.triangular and (x - self.grid.left + y - self.grid.top) % 2 == 1

    def at(self, x: int, y: int) -> Self:
        return replace(self, odd_corner=True) if self.upside_down(x, y) else self

    def step_inside(self, cells: States) -> States:
        r, cells = self.reach, (cells == 0).view(np.uint8) if self.negatives[0] else cells
        middle, counts = cells[r:-r, r:-r], self._counts(cells)
        lives = np.where(middle == 1, _among(counts, self.survival), _among(counts, self.birth))
        return aged(middle, (~lives if self.negatives[1] else lives).view(np.uint8), self.states)

    def _counts(self, cells: States) -> Numbers:
        around, values = self.neighbourhood, self.neighbourhood.values_of(cells)
        counts = around.summer(values)
        if around.triangular:
            others = around.upside_down_summer(values)
            for row in (0, 1):
                turned = np.s_[row::2, (1 + row + self.odd_corner) % 2 :: 2]
                counts[turned] = others[turned]
        return counts

    def explain(self) -> Explanation:
        around = self.neighbourhood
        notes = explaining.notes(around, self.birth, self.survival, self.dying, self.b0)
        name = explaining.name(self.spelling)
        return {"rule": self.spelling, "name": name, "cards": [], "notes": notes, "counts": None}

    def explain_cell(self, around: States, after: int) -> CellExplanation:
        told = super().explain_cell(around, after)
        if self.b0 and not self.grid.bounded:  # What is shown is not what is counted.
            return told
        weights = self.neighbourhood.weights[:: -1 if self.odd_corner else 1]
        counted = self.neighbourhood.values_of(around) > 0
        return explaining.with_count(told, self._counts(around).item(), weights, counted)


def _among(counts: Numbers, spans: Counts) -> NDArray[np.bool_]:
    found = np.zeros(counts.shape, np.bool_)
    for span in spans:
        found |= (counts >= span.start) & (counts < span.stop)
    return found


def sums_a_range(rule: Rule) -> TypeGuard[LargerThanLife]:
    return rule.sums_a_range
