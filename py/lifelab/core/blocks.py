"""Cells as a sparse list of 8×8 blocks, one word for each bit of their states.

A dense soup takes 3 bits a cell, a lone cell 24 bytes, and empty space nothing.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.core.rect import Rect
from lifelab.errors import Problem
from lifelab.rules.edges import Points, States

Numbers = NDArray[np.int64]
Words = np.ndarray[tuple[int, ...], np.dtype[np.uint64]]
"""Cells packed 64 to a word."""

FARTHEST = 2**62
MOST_LISTED = 50_000_000

TOO_FAR = Problem(
    "too_far",
    "Some cells lie more than 2^62 cells from the origin, which only a macrocell file can hold.",
    "有些细胞距离原点超过 2^62 格，只有 macrocell 文件才能容纳。",
)
TOO_MANY_CELLS = Problem(
    "too_many_cells",
    "The pattern has {population:,} cells, too many to list one by one (at most {limit:,}).",
    "图案有 {population:,} 个细胞，无法逐个列出（最多 {limit:,} 个）。",
)

_EACH_ROW = 0x0101010101010101
# Indexed by n from 0 to 8: the cells of a block in its first n columns, and rows.
_COLUMNS = np.array([_EACH_ROW * (2**n - 1) for n in range(9)], dtype=np.uint64)
_ROWS = np.array([2 ** (8 * n) - 1 for n in range(9)], dtype=np.uint64)


class Blocks:
    """Block i has its top left cell at `8 * places[i]`, and cell (x, y) at bit 8y + x of a word.

    `planes[p, i]` holds bit p of its cells' states. No block is empty or listed twice, and they
    are in reading order, so equal shapes have equal arrays.
    """

    def __init__(self, places: Points, planes: Words) -> None:
        """Takes blocks that are already in that form; `gather` takes any."""
        self.places = places
        self.planes = planes

    @classmethod
    def gather(cls, places: Points, planes: Words) -> "Blocks":
        """Blocks in any order; empty ones are dropped, and those at one place are OR-ed."""
        filled = cls._trimmed(places, planes)
        x, y = filled.places.T
        return cls._merged(x, y, filled.planes) if len(x) else EMPTY

    @classmethod
    def _merged(cls, x: Numbers, y: Numbers, planes: Words) -> "Blocks":
        order, changes = _reading_order(x, y)
        starts = np.flatnonzero(np.concatenate(([True], changes)))
        firsts = order[starts]
        # In Pyodide, a plane at a time is much faster than all at once.
        merged = [np.bitwise_or.reduceat(plane[order], starts) for plane in planes]
        return cls(np.stack((x[firsts], y[firsts]), axis=1), np.stack(merged))

    @classmethod
    def _trimmed(cls, places: Points, planes: Words) -> "Blocks":
        filled = np.flatnonzero(np.bitwise_or.reduce(planes, axis=0) != 0)
        depth = 1 + int(np.flatnonzero(planes.any(axis=1)).max(initial=0))
        x, y = places.T
        kept = [plane[filled] for plane in planes[:depth]]
        return cls(np.stack((x[filled], y[filled]), axis=1), np.stack(kept))

    @classmethod
    def union(cls, parts: Sequence["Blocks"]) -> "Blocks":
        """All the cells of several shapes, which must not give one cell two states."""
        if not any(len(part.places) for part in parts):
            return EMPTY
        depth = max(len(part.planes) for part in parts)
        planes = np.hstack([part.deepened(depth) for part in parts])
        x, y = np.concatenate([part.places for part in parts]).T
        return cls._merged(x, y, planes)

    @classmethod
    def from_cells(cls, cells: ArrayLike, states: ArrayLike = 1) -> "Blocks":
        points = np.asarray(cells, dtype=np.int64).reshape(-1, 2)
        values = np.broadcast_to(np.asarray(states, dtype=np.uint64), len(points))
        bit = ((points[:, 1] & 7) * 8 + (points[:, 0] & 7)).astype(np.uint64)
        digits = np.arange(int(values.max(initial=1)).bit_length(), dtype=np.uint64)[:, None]
        return cls.gather(points >> 3, (values >> digits & 1) << bit)

    @classmethod
    def from_runs(cls, x: Numbers, y: Numbers, lengths: Numbers, states: States) -> "Blocks":
        """Runs of cells in one state, each from its (x, y) rightwards. None may be empty."""
        if not len(x):
            return EMPTY
        # A run goes on anew from the left edge of each further block that it enters.
        stop = x + lengths
        further = (stop - 1 >> 3) - (x >> 3)
        crossing = np.flatnonzero(further != 0)
        repeats = further[crossing].astype(np.intp)
        run = np.repeat(crossing, repeats)
        steps = np.arange(1, len(run) + 1) - np.repeat(np.cumsum(repeats) - repeats, repeats)
        x = np.concatenate((x, (x[run] >> 3) + steps << 3))
        y, stop = np.concatenate((y, y[run])), np.concatenate((stop, stop[run]))
        rows = (1 << np.minimum(stop - (x & -8), 8)) - (1 << (x & 7))
        planes = (rows << ((y & 7) << 3)).view(np.uint64)[None]
        if (depth := int(states.max()).bit_length()) > 1:
            states = np.concatenate((states, states[run]))
            planes = planes * (states >> np.arange(depth, dtype=np.uint8)[:, None] & 1)
        return cls._merged(x >> 3, y >> 3, planes)

    @classmethod
    def from_array(cls, picture: ArrayLike, x: int = 0, y: int = 0) -> "Blocks":
        """The cells of a picture, indexed [y, x], whose top left cell is at (x, y)."""
        states = np.asarray(picture, dtype=np.uint8)
        check_reach(Rect(x, y, *states.shape[::-1]))
        height, width = states.shape
        states = np.pad(states, ((y % 8, -(y + height) % 8), (x % 8, -(x + width) % 8)))
        rows, columns = states.shape[0] // 8, states.shape[1] // 8
        depth = int(states.max(initial=1)).bit_length()
        packed = np.stack([np.packbits(states & 1 << p, 1, "little") for p in range(depth)])
        by_block = packed.reshape(depth, rows, 8, columns).transpose(0, 1, 3, 2).copy()
        places = np.indices((rows, columns), np.int64).reshape(2, -1)[::-1].T
        places += np.array((x >> 3, y >> 3), dtype=np.int64)
        return cls._trimmed(places, by_block.view(np.uint64).reshape(depth, rows * columns))

    @cached_property
    def occupied(self) -> Words:
        """For each block, its cells that are not dead."""
        occupied: Words = reduce(np.bitwise_or, self.planes)
        return occupied

    @cached_property
    def population(self) -> int:
        return int(np.bitwise_count(self.occupied).sum(dtype=np.int64))

    @cached_property
    def bounds(self) -> Rect | None:
        if not len(self.places):
            return None
        x, y = self.places.T
        rim = (x == x.min()) | (x == x.max()) | (y == y[0]) | (y == y[-1])
        cells = Blocks(self.places[rim], self.occupied[None, rim]).cells()
        (left, top), (right, bottom) = cells.min(axis=0).tolist(), cells.max(axis=0).tolist()
        return Rect.between(left, top, right + 1, bottom + 1)

    @property
    def nbytes(self) -> int:
        return self.places.nbytes + self.planes.nbytes

    def blocks(self) -> "Blocks":
        return self

    def in_state(self, state: int) -> "Blocks":
        """The same cells, all in this state, which is not 0."""
        digits = [np.uint64(state >> place & 1) for place in range(state.bit_length())]
        return (
            Blocks(self.places, np.stack([self.occupied * digit for digit in digits]))
            if self.population
            else self
        )

    def deepened(self, depth: int) -> Words:
        """The planes, with empty ones added up to this many."""
        missing = depth - len(self.planes)
        if not missing:
            return self.planes
        planes: Words = np.pad(self.planes, ((0, missing), (0, 0)))
        return planes

    def sliced(self, start: int, stop: int) -> "Blocks":
        """The blocks with these indices, as a view."""
        return Blocks(self.places[start:stop], self.planes[:, start:stop])

    def bands(self, size: int) -> Iterator["Blocks"]:
        """The shape from top to bottom, in whole rows of about this many blocks at a time."""
        start, rows = 0, np.ascontiguousarray(self.places[:, 1])
        while start < len(rows):
            stop = int(np.searchsorted(rows, rows[min(start + size, len(rows)) - 1], "right"))
            yield self.sliced(start, stop)
            start = stop

    def cells(self) -> Points:
        """The x, y of each cell that is not dead, block by block."""
        if self.population > MOST_LISTED:
            raise TOO_MANY_CELLS(population=self.population, limit=MOST_LISTED)
        index = np.flatnonzero(_unpack(self.occupied))
        cells: Points = self.places[index >> 6] * 8 + np.stack((index & 7, index >> 3 & 7), axis=1)
        return cells

    def states(self) -> States:
        """The state of each of `cells()`."""
        states = self._squares().ravel()
        return states[states > 0]

    def to_array(self, rect: Rect) -> States:
        """A picture of the rectangle, indexed [y, x]."""
        inside = self.cropped(rect)
        left, top = rect.x >> 3, rect.y >> 3
        columns, rows = (rect.right + 7 >> 3) - left, (rect.bottom + 7 >> 3) - top
        picture = np.zeros((rows, 8, columns, 8), dtype=np.uint8)
        if len(inside.places):
            x, y = (inside.places - (left, top)).astype(np.intp).T
            picture[y, :, x, :] = inside._squares()
        whole = Rect(left * 8, top * 8, columns * 8, rows * 8)
        return picture.reshape(whole.height, whole.width)[rect.slices(whole)]

    def moved(self, dx: int, dy: int) -> "Blocks":
        if not self.bounds:
            return self
        check_reach(self.bounds.moved(dx, dy))
        places = self.places + np.array((dx >> 3, dy >> 3), dtype=np.int64)
        right, down = dx % 8, dy % 8
        if not right and not down:
            return Blocks(places, self.planes)
        # Each block spills into the three to its right and below.
        stay = self.planes & _COLUMNS[8 - right]
        halves = (stay << right, (self.planes ^ stay) >> (8 - right))
        quarters = [half << 8 * down for half in halves] + [h >> 8 * (8 - down) for h in halves]
        corners = [places + corner for corner in ((0, 0), (1, 0), (0, 1), (1, 1))]
        return Blocks.gather(np.concatenate(corners), np.hstack(quarters))

    def cropped(self, rect: Rect) -> "Blocks":
        rect = rect.overlap(Rect(-FARTHEST, -FARTHEST, 2 * FARTHEST - 8, 2 * FARTHEST - 8))
        if not rect.area:
            return EMPTY
        rows = slice(*np.searchsorted(self.places[:, 1], (rect.y >> 3, rect.bottom + 7 >> 3)))
        x, y = (self.places[rows] * 8).T
        mask = _span(_COLUMNS, rect.x - x, rect.right - x) & _span(
            _ROWS, rect.y - y, rect.bottom - y
        )
        return Blocks._trimmed(self.places[rows], self.planes[:, rows] & mask)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Blocks)
            and np.array_equal(self.places, other.places)
            and np.array_equal(self.planes, other.planes)
        )

    def __hash__(self) -> int:
        return hash((self.places.tobytes(), self.planes.tobytes()))

    def _squares(self) -> States:
        squares = _unpack(self.planes[0])
        for digit in range(1, len(self.planes)):
            squares |= _unpack(self.planes[digit]) << digit
        return squares.reshape(-1, 8, 8)


EMPTY = Blocks(np.zeros((0, 2), dtype=np.int64), np.zeros((1, 0), dtype=np.uint64))


def _reading_order(x: Numbers, y: Numbers) -> tuple[NDArray[np.intp], NDArray[np.bool]]:
    """The order that sorts these places, and whether each then differs from the next."""
    left, top = int(x.min()), int(y.min())
    width, height = int(x.max()) - left + 1, int(y.max()) - top + 1
    if width * height >= 2**63:
        order = np.lexsort((x, y))
        return order, (np.diff(x[order]) | np.diff(y[order])) != 0
    # One key sorts several times faster than two, and a stable sort exploits sorted stretches.
    keys = (y - top) * width + (x - left)
    order = np.argsort(keys.astype(np.uint16) if width * height <= 2**16 else keys, kind="stable")
    keys = keys[order]
    return order, keys[1:] != keys[:-1]


def _unpack(words: Words) -> States:
    return np.unpackbits(np.ascontiguousarray(words).view(np.uint8), bitorder="little")


def _span(first: Words, start: Points, stop: Points) -> Words:
    return first[stop.clip(0, 8).astype(np.intp)] & ~first[start.clip(0, 8).astype(np.intp)]


def check_reach(rect: Rect) -> None:
    """Refuses a rectangle that 64-bit coordinates cannot safely cover."""
    if max(-rect.x, -rect.y, rect.right, rect.bottom) >= FARTHEST:
        raise TOO_FAR()
