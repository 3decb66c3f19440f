"""Weighted sums over a wide neighbourhood, without visiting each of its cells.

A sum of cells by some weights is a sum of running totals by the differences of those weights. The
differences are mostly 0: a square of any size has four that are not, and a disc two in each row.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int32]
Pass = tuple[int, int]
"""The axis of a running total, and how far apart its cells lie."""

_PLANS: Sequence[Sequence[Pass]] = (
    (),
    ((1, 1),),  # Rows with few gaps.
    ((1, 1), (0, 1)),  # Rectangles.
    ((1, 2), (0, 2)),  # Checkerboards.
    ((1, 1), (1, 1), (0, 1), (0, 1)),  # Weights that rise and fall evenly.
)
_TERMS_A_PASS = 4
"""A running total costs about as much as so many additions."""


class Summer:
    def __init__(self, weights: Numbers) -> None:
        def cost(plan: Sequence[Pass]) -> int:
            return int(np.count_nonzero(_differences(weights, plan))) + _TERMS_A_PASS * len(plan)

        self._side, self._plan = len(weights), min(_PLANS, key=cost)
        factors = _differences(weights, self._plan)
        self._terms = np.column_stack([*factors.nonzero(), factors[factors != 0]]).tolist()

    def __call__(self, values: NDArray[np.uint8]) -> Numbers:
        """For each place of a picture at which the whole neighbourhood fits."""
        height, width = (side - self._side + 1 for side in values.shape)
        # Totals may overflow, and their differences are right all the same.
        totals = _padded(values, self._plan, before=True)
        for axis, step in self._plan:
            for start in range(step):
                lane = totals[:, start::step] if axis else totals[start::step]
                np.cumsum(lane, axis=axis, dtype=np.int32, out=lane)
        sums = np.zeros((height, width), np.int32)
        for y, x, factor in self._terms:
            term = totals[y : y + height, x : x + width]
            if factor == -1:
                sums -= term
            else:
                sums += term if factor == 1 else factor * term
        return sums


def _differences(weights: Numbers, plan: Sequence[Pass]) -> Numbers:
    factors = _padded(weights, plan, before=False)
    for axis, step in plan:
        factors = np.roll(factors, step, axis) - factors
    return factors


def _padded(values: NDArray[np.integer], plan: Sequence[Pass], before: bool) -> Numbers:
    height, width = values.shape
    down, across = (sum(step for axis, step in plan if axis == each) for each in (0, 1))
    padded = np.zeros((height + down, width + across), np.int32)
    padded[down * before :, across * before :][:height, :width] = values
    return padded
