"""Weighted sums over a sliding window, by adding shifted views of an array that has a border."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Widths = Sequence[tuple[int, int]]


def bordered(cells: Array, widths: Widths, edges: str, fill: Any = 0) -> Array:
    """As `np.pad`, which takes longer than the sums of a small board."""
    if edges == "constant":
        spans = list(zip(cells.shape, widths, strict=True))
        larger = np.full([before + n + after for n, (before, after) in spans], fill, cells.dtype)
        larger[tuple(slice(before, before + n) for n, (before, _) in spans)] = cells
        return larger
    for axis, (before, after) in enumerate(widths):
        length = cells.shape[axis]
        beyond = _folded(np.arange(-before, length + after), length, edges)
        ends = cells.take(beyond[:before], axis), cells.take(beyond[before + length :], axis)
        cells = np.concatenate((ends[0], cells, ends[1]), axis)
    return cells


def _folded(places: Array, length: int, edges: str) -> Array:
    if edges == "wrap":
        return places % length
    if edges == "nearest" or length == 1:
        return places.clip(0, length - 1)
    repeats_edge = edges == "reflect"
    period = 2 * length if repeats_edge else 2 * length - 2
    return np.asarray(np.minimum(places % period, period - repeats_edge - places % period))


def window_sums(cells: Array, weights: Array, places: Array) -> Array:
    """Wherever the weights lie wholly on the cells, in the cells' dtype.

    Only the weights at `places` count. Their order decides a float's last digits.
    """
    shape = [n - reach + 1 for n, reach in zip(cells.shape, weights.shape, strict=True)]
    sums = np.zeros(shape, cells.dtype)
    for place in places.tolist():
        seen = cells[tuple(slice(at, at + n) for at, n in zip(place, shape, strict=True))]
        weight = weights[tuple(place)]
        sums += seen if weight == 1 else seen * weight
    return sums
