"""`scipy.ndimage`: convolution, correlation and labelling, in any number of dimensions."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lifelab.standins.refusals import refusal
from lifelab.standins.scipy._sums import Array, bordered, window_sums

__all__ = ["convolve", "correlate", "generate_binary_structure", "label"]

_EDGES = {
    **{name: name for name in ("reflect", "constant", "nearest", "mirror", "wrap")},
    **{"grid-mirror": "reflect", "grid-constant": "constant", "grid-wrap": "wrap"},
}


def correlate(
    input: ArrayLike,
    weights: ArrayLike,
    output: Any = None,
    mode: str = "reflect",
    cval: float = 0.0,
    origin: Any = 0,
    *,
    axes: Any = None,
) -> Array:
    return _filtered("correlate", input, weights, output, mode, cval, origin, axes)


def convolve(
    input: ArrayLike,
    weights: ArrayLike,
    output: Any = None,
    mode: str = "reflect",
    cval: float = 0.0,
    origin: Any = 0,
    *,
    axes: Any = None,
) -> Array:
    return _filtered("convolve", input, weights, output, mode, cval, origin, axes)


def _filtered(
    name: str, given: Any, kernel: Any, output: Any, mode: str, cval: float, origin: Any, axes: Any
) -> Array:
    cells, weights = np.asarray(given), np.asarray(kernel)
    if axes is not None:
        raise refusal(name, "axes", "SciPy")
    if "c" in (cells.dtype.kind, weights.dtype.kind):
        raise refusal(name, "complex", "SciPy")
    if weights.ndim != cells.ndim or not weights.size:
        raise RuntimeError("filter weights array has incorrect shape.")
    if not isinstance(mode, str) or mode not in _EDGES:
        raise RuntimeError("boundary mode not supported")
    widths = []
    for n, shift in zip(weights.shape, np.broadcast_to(origin, cells.ndim).tolist(), strict=True):
        if not -(n // 2) <= shift <= (n - 1) // 2:
            raise ValueError("Invalid origin: it must lie within the weights")
        before, after = n // 2 + shift, (n - 1) // 2 - shift
        widths.append((after, before) if name == "convolve" else (before, after))
    result = _output(output, cells.shape, cells.dtype)
    if not cells.size:
        return result
    weights = (np.flip(weights) if name == "convolve" else weights).astype(float)
    places = np.argwhere(abs(weights) > np.finfo(float).eps)
    working = _working_dtype(cells, weights, cval)
    larger = bordered(cells.astype(working, copy=False), widths, _EDGES[mode], cval)
    with np.errstate(all="ignore"):
        sums = window_sums(larger, weights.astype(working), places)
        # As in C, a fraction is cut off and a whole number wraps round.
        if result.dtype.kind in "iub" and sums.dtype.kind == "f":
            sums = sums.astype(np.int64)
        result[...] = sums.astype(np.uint8) if result.dtype.kind == "b" else sums
    return result


def _working_dtype(cells: Array, weights: Array, cval: float) -> type:
    """SciPy adds in floats. Small whole numbers give the same sums, sooner."""
    whole = cells.dtype.kind in "iub" and not (weights % 1).any() and not cval % 1
    largest = max(-float(cells.min()), float(cells.max()), abs(cval), 1) if whole else np.inf
    return np.int16 if largest * (float(abs(weights).sum()) + 1) < 2**15 else np.float64


def _output(output: Any, shape: tuple[int, ...], usual: Any) -> Array:
    if not isinstance(output, np.ndarray):
        return np.zeros(shape, usual if output is None else output)
    if output.shape != shape:
        raise RuntimeError("output shape not correct")
    return output


def generate_binary_structure(rank: int, connectivity: int) -> Array:
    return np.asarray(abs(np.indices([3] * rank) - 1).sum(0) <= max(connectivity, 1))


def label(input: ArrayLike, structure: ArrayLike | None = None, output: Any = None) -> Any:
    """Clusters are numbered in the order of their first cells."""
    live = np.asarray(input) != 0
    near = generate_binary_structure(live.ndim, 1) if structure is None else structure
    near = np.asarray(near, bool)
    if near.ndim != live.ndim:
        raise RuntimeError("structure and input must have equal rank")
    if set(near.shape) - {3}:
        raise ValueError("structure dimensions must be equal to 3")
    if (near != np.flip(near)).any():
        raise ValueError("Structuring element is not symmetric")
    labels, count = _clusters(np.atleast_1d(live), np.atleast_1d(near))
    result = _output(output, live.shape, np.int32)
    result[...] = labels.reshape(live.shape)
    if result.max(initial=0) != count:
        raise RuntimeError("insufficient bit-depth in requested output type")
    return count if result is output else (result, count)


def _clusters(live: Array, near: Array) -> tuple[Array, int]:
    """Cells in an unbroken stretch of a row are one piece. Pieces that touch are then united."""
    padded = bordered(live, [(1, 1)] * live.ndim, "constant", False)
    cells = padded.ravel()
    # In the flat array each neighbour is a fixed step away. Half of them reach every pair.
    steps = [step for step in ((np.argwhere(near) - 1) @ padded.strides).tolist() if step > 0]
    begins = cells.copy()
    if 1 in steps:
        steps.remove(1)
        begins[1:] &= ~cells[:-1]
    pieces = begins.cumsum(dtype=np.int32)
    roots = np.arange(pieces[-1] + 1, dtype=np.int32)
    for step in steps:
        touch = cells[:-step] & cells[step:] & (begins[:-step] | begins[step:])
        places = np.flatnonzero(touch)
        roots = _united(roots, pieces[places], pieces[places + step])
    numbers = (roots == np.arange(len(roots))).cumsum(dtype=np.int32) - 1
    labels = (numbers[roots][pieces] * cells).reshape(padded.shape)
    return labels[(slice(1, -1),) * live.ndim], int(numbers[-1])


def _united(roots: Array, these: Array, those: Array) -> Array:
    """For each piece, the first piece of its cluster, once these are joined to those."""
    while True:
        these, those = roots[these], roots[those]
        apart = these != those
        if not apart.any():
            return roots
        these, those = these[apart], those[apart]
        np.minimum.at(roots, np.maximum(these, those), np.minimum(these, those))
        while ((higher := roots[roots]) != roots).any():
            roots = higher
