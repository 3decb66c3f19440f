"""`scipy.signal`: convolution and correlation in two dimensions."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lifelab.standins.scipy._sums import Array, bordered, window_sums

__all__ = ["convolve2d", "correlate2d"]

_EDGES = {
    **dict.fromkeys(("fill", "pad"), "constant"),
    **dict.fromkeys(("wrap", "circular"), "wrap"),
    **dict.fromkeys(("symm", "symmetric"), "reflect"),
}


def convolve2d(
    in1: ArrayLike, in2: ArrayLike, mode: str = "full", boundary: str = "fill", fillvalue: Any = 0
) -> Array:
    cells, weights, _ = _in_order("convolve2d", in1, in2, mode)
    return _sums(cells, weights, mode, boundary, fillvalue, flipped=True)


def correlate2d(
    in1: ArrayLike, in2: ArrayLike, mode: str = "full", boundary: str = "fill", fillvalue: Any = 0
) -> Array:
    cells, weights, swapped = _in_order("correlate2d", in1, in2, mode)
    weights = weights.conj() if weights.dtype.kind in "cb" else weights
    sums = _sums(cells, weights, mode, boundary, fillvalue, flipped=False)
    return sums[::-1, ::-1] if swapped else sums


def _in_order(name: str, in1: ArrayLike, in2: ArrayLike, mode: str) -> tuple[Array, Array, bool]:
    """In the mode "valid" the smaller one slides, whichever came first."""
    first, second = np.asarray(in1), np.asarray(in2)
    if not first.ndim == second.ndim == 2:
        raise ValueError(f"{name} inputs must both be 2-D arrays")
    if mode != "valid" or min(np.subtract(first.shape, second.shape)) >= 0:
        return first, second, False
    if max(np.subtract(first.shape, second.shape)) > 0:
        raise ValueError(
            "For 'valid' mode, one must be at least as large as the other in every dimension"
        )
    return second, first, True


def _sums(
    cells: Array, weights: Array, mode: str, boundary: str, fill: Any, flipped: bool
) -> Array:
    if mode not in ("full", "same", "valid"):
        raise ValueError("Acceptable mode flags are 'valid', 'same', or 'full'.")
    if boundary not in _EDGES:
        raise ValueError(f"Acceptable boundary flags are {', '.join(map(repr, _EDGES))}.")
    dtype = np.promote_types(cells.dtype, weights.dtype)
    if dtype.kind == "b" or dtype == np.float16:
        raise ValueError("convolve2d not available for this type.")
    if mode == "same":
        halves = [(n // 2, (n - 1) // 2) for n in weights.shape]
        widths = halves if flipped else [(after, before) for before, after in halves]
    else:
        widths = [(n - 1, n - 1) if mode == "full" else (0, 0) for n in weights.shape]
    cells = bordered(cells.astype(dtype, copy=False), widths, _EDGES[boundary], fill)
    weights, order = weights.astype(dtype), -1 if flipped else 1
    weights = weights[::order, ::order]
    # A weight of 0 can be skipped, unless it meets an infinity or a NaN.
    counted = (weights != 0) | (dtype.kind in "fc" and not np.isfinite(cells).all())
    with np.errstate(all="ignore"):
        return window_sums(cells, weights, np.argwhere(counted)[::order])
