"""The bottom of HashLife: 2×2 leaves stepped by the rule's circuit, to get their middle.

The 64×64 square is stepped as if it were alone. What goes wrong at its edges creeps in by one cell
a generation, so the middle 32×32 is right for up to 16 generations. A row is one word for the fused
loop; without that, a whole plane is one Python int.
"""

from collections.abc import Callable
from functools import lru_cache
from struct import Struct
from typing import NamedTuple

import numpy as np

from lifelab.core.nodes import LEAF_SIDE, PLANE_BYTES, Quad, rows_of
from lifelab.engine import fuser
from lifelab.engine.column_loop import carry, next_rows
from lifelab.engine.fuser import Integer, Program, Vector
from lifelab.rules.circuit import Circuit

Circuits = tuple[Circuit, Circuit]
"""They take turns, from the first."""

_SIDE = 2 * LEAF_SIDE
_MARGIN = LEAF_SIDE // 2
_SQUARE_BYTES = 4 * PLANE_BYTES
_UPPER_HALF = 2 ** (_SIDE * LEAF_SIDE) - 1


class LeafStepper(NamedTuple):
    circuits: Circuits
    step: Callable[[Quad, int], bytes]
    """(leaves, generations) -> the cells of the middle leaf by then."""
    per_slice: int
    """About how many futures can be found in a slice of work."""


def leaf_stepper(circuits: Circuits) -> LeafStepper:
    return (fuser.available() and _fused_stepper(circuits)) or _int_stepper(circuits)


@lru_cache(maxsize=16)
def _int_stepper(circuits: Circuits) -> LeafStepper:
    planes = circuits[0].planes

    def step(quad: Quad, generations: int) -> bytes:
        rows = rows_of(quad, planes).reshape(2, 2, planes, LEAF_SIDE).transpose(2, 0, 3, 1)
        square = tuple(int.from_bytes(plane.tobytes(), "little") for plane in rows)
        for generation in range(generations):
            square = circuits[generation % 2].step(square, _look)
        middle = (_look(plane, _MARGIN, _MARGIN) & _UPPER_HALF for plane in square)
        words = b"".join(plane.to_bytes(_SQUARE_BYTES // 2, "little") for plane in middle)
        return np.frombuffer(words, np.uint32)[::2].tobytes()

    return LeafStepper(circuits, step, 4 + 1000 // (len(circuits[0]) + 5))


def _look(bits: int, dx: int, dy: int) -> int:
    offset = dx + dy * _SIDE
    return bits >> offset if offset > 0 else bits << -offset


@lru_cache(maxsize=16)
def _fused_stepper(circuits: Circuits) -> LeafStepper | None:
    leaf_bytes = circuits[0].planes * PLANE_BYTES
    space = np.zeros(8 * leaf_bytes, np.uint8)  # four leaves, then their square
    kernel = _LeafProgram(circuits, fuser.address(space)).load()
    if not kernel:
        return None
    memory, put = space.data, Struct(f"{leaf_bytes}s" * 4).pack_into
    take = memory[:leaf_bytes].tobytes

    def step(quad: Quad, generations: int) -> bytes:
        nw, ne, sw, se = quad
        put(memory, 0, nw.cells, ne.cells, sw.cells, se.cells)
        kernel(generations)
        return take()

    return LeafStepper(circuits, step, 100_000 // (len(circuits[0]) + 100))


class _LeafProgram(Program):
    """Joins the four leaves at an address, steps them, and puts the middle over the first."""

    def __init__(self, circuits: Circuits, address: int) -> None:
        super().__init__(parameters=1)
        (generations,) = self.parameters
        self._planes = range(circuits[0].planes)
        self._leaf_bytes = len(self._planes) * PLANE_BYTES
        leaves = self.integer(address)
        square = leaves + 4 * self._leaf_bytes
        self._join(leaves, square)
        pairs, odd = self.integer(_SIDE // 2), self.integer(0)
        with self.when(generations), self.repeat(generations):
            pairs.set(pairs - 1)
            if circuits[0] is circuits[1]:
                self._step(circuits[0], square.copy(), pairs)
            else:
                even = self.integer(1) - odd
                for circuit, its_turn in zip(circuits, (even, odd), strict=True):
                    with self.when(its_turn):
                        self._step(circuit, square.copy(), pairs)
                odd.set(even)
        self._cut(square + 8 * _MARGIN - generations * 8, leaves)

    def _join(self, leaves: Integer, square: Integer) -> None:
        for plane in self._planes:
            for half in (0, 1):
                west = leaves + (2 * half * self._leaf_bytes + plane * PLANE_BYTES)
                rows = square + (plane * _SQUARE_BYTES + half * _SQUARE_BYTES // 2)
                for start in range(0, PLANE_BYTES, 16):
                    left, right = west.vector(start), west.vector(start + self._leaf_bytes)
                    rows.store(left.shuffle(right, _picks(0, 16, 4, 20)), 2 * start)
                    rows.store(left.shuffle(right, _picks(8, 24, 12, 28)), 2 * start + 16)

    def _step(self, circuit: Circuit, here: Integer, pairs: Integer) -> None:
        """In place: the first and last rows are dropped, and the rest move up by one."""

        def read(row: int) -> list[Vector]:
            return [here.vector(plane * _SQUARE_BYTES + 8 * row) for plane in self._planes]

        def signals(row: int) -> tuple[Vector, ...]:
            (alive,) = circuit.alive(*read(row))
            return circuit.across(alive << 1, alive, alive >> 1)

        upper = [signal.copy() for signal in signals(0)]
        with self.repeat(pairs):
            lower = signals(2)
            for plane, cells in enumerate(next_rows(circuit, upper, lower, read(1))):
                here.store(cells, plane * _SQUARE_BYTES)
            carry(upper, lower)
            here.set(here + 16)

    def _cut(self, rows: Integer, leaf: Integer) -> None:
        for start in range(0, self._leaf_bytes, 16):
            source = start // PLANE_BYTES * _SQUARE_BYTES + start % PLANE_BYTES * 2
            upper, lower = rows.vector(source), rows.vector(source + 16)
            leaf.store(upper.shuffle(lower, _picks(2, 10, 18, 26)), start)


def _picks(*starts: int) -> list[int]:
    """For a shuffle: the rows of a leaf that begin at these bytes."""
    return [start + byte for start in starts for byte in range(LEAF_SIDE // 8)]
