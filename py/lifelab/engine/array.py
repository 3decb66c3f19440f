"""The array world: any rule on a bounded grid, as a plain NumPy array of states.

It is the reference that every faster world is tested against.
"""

import copy
from time import perf_counter
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lifelab.core.blocks import Blocks
from lifelab.core.rect import Rect
from lifelab.core.shape import Shape, States, Words
from lifelab.engine.world import World
from lifelab.rules.rule import Rule
from lifelab.work import Work

LARGEST_WHOLE_STEP_SIDE = 4096
_SLICE_SECONDS = 0.004


class ArrayWorld(World):
    """Starts empty. `values` is replaced, never changed in place, so copies share it."""

    def __init__(self, rule: Rule, generation: int = 0, seed: int = 1) -> None:
        self.rule, self.generation, self.engine, self.seed = rule, generation, "numpy", seed
        self._area = Rect.of(rule.grid)
        self.values: NDArray[Any] = np.zeros((self._area.height, self._area.width), np.uint8)

    @property
    def cells(self) -> States:
        return self.values

    @property
    def state_count(self) -> int:
        return self.rule.states

    def _step(self) -> None:
        self.values = self.rule.step(self.values, self.generation, self.seed)

    def _put(self, where: NDArray[Any], states: States | int) -> None:
        self.values = np.where(where, states, self.values).astype(self.values.dtype, copy=False)

    def advance(self, generations: int, full_speed: bool = True) -> Work[None]:
        due = perf_counter() + _SLICE_SECONDS  # Nothing is known of how long a step takes.
        for done in range(generations):
            if perf_counter() > due:
                yield done / generations
                due = perf_counter() + _SLICE_SECONDS
            self._step()
            self.generation += 1

    def flip(self, mask: Words) -> None:
        self._put(self._unpacked(mask), (self.cells == 0).view(np.uint8))

    def step_where(self, mask: Words, full_speed: bool = True) -> Work[None]:
        before = self.values
        yield from self.advance(1)
        self.values = np.where(self._unpacked(mask), self.values, before)

    def _unpacked(self, mask: Words) -> States:
        return np.unpackbits(mask.view(np.uint8), axis=1, count=self._area.width, bitorder="little")

    @property
    def population(self) -> int:
        return _count(self.cells)

    @property
    def bounds(self) -> Rect | None:
        x, y = (np.flatnonzero(self.cells.any(axis=axis)).tolist() for axis in (0, 1))
        if not x:
            return None
        return Rect.between(x[0], y[0], x[-1] + 1, y[-1] + 1).moved(self._area.x, self._area.y)

    @property
    def nbytes(self) -> int:
        return self.values.nbytes

    def window(self, rect: Rect, shrink: int = 0) -> States:
        return window_on(self.cells, self._area, rect, shrink)

    def shape(self) -> Blocks:
        return Blocks.from_array(self.cells, self._area.x, self._area.y)

    def write(self, shape: Shape) -> None:
        new = shape.cropped(self._area).blocks().to_array(self._area)
        self._put((new > 0) & (new <= self.state_count - 1), new)

    def erase(self, cells: Blocks | Rect) -> None:
        if isinstance(cells, Blocks):
            where = cells.cropped(self._area).to_array(self._area)
        else:
            where = np.zeros_like(self.cells)
            if (rect := cells.overlap(self._area)).area:
                where[rect.slices(self._area)] = 1
        self._put(where, 0)

    def copy(self) -> Self:
        return copy.copy(self)

    def same_cells(self, other: World) -> bool:
        if isinstance(other, ArrayWorld) and self._area == other._area:
            return np.array_equal(self.values, other.values)
        return super().same_cells(other)

    def differences(self, other: World) -> tuple[int, int]:
        if isinstance(other, ArrayWorld) and self._area == other._area:
            ours, theirs = self.cells.ravel(), other.cells.ravel()
            if self.rule.states == other.rule.states == 2 and not ours.size % 8:
                shared = _count(ours.view(np.uint64) & theirs.view(np.uint64))
            else:
                shared = _count(np.logical_and(ours, theirs))
            return self.population - shared, other.population - shared
        return super().differences(other)

    def damage(self, twin: World) -> int:
        if self.rule.has_truth_table or not isinstance(twin, ArrayWorld):
            return super().damage(twin)
        both = self._area.hull(twin._area)
        return int(np.count_nonzero(self.window(both) != twin.window(both)))


def window_on(cells: States, area: Rect, rect: Rect, shrink: int) -> States:
    """`World.window`, for an array that covers an area."""
    picture = np.zeros((rect.height >> shrink, rect.width >> shrink), np.uint8)
    if not (shown := rect.overlap(area)).area:
        return picture
    cells, x, y = cells[shown.slices(area)], shown.x - rect.x, shown.y - rect.y
    for axis, start in ((0, y), (1, x)) if shrink else ():
        cuts = range(-start % 2**shrink or 2**shrink, cells.shape[axis], 2**shrink)
        cells = np.maximum.reduceat(cells, [0, *cuts], axis=axis)
    x, y = x >> shrink, y >> shrink
    picture[y : y + cells.shape[0], x : x + cells.shape[1]] = cells
    return picture


def _count(cells: NDArray[Any]) -> int:
    """Of bytes that are not 0. Seen as booleans, NumPy counts them eight at a time."""
    return int(np.count_nonzero(cells.view(bool)))
