"""The sum round each cell, by adding shifted copies of the array.

Nothing is ever subtracted, so with floats an empty neighbourhood sums to exactly 0. The order of
the additions decides a float's last digits, and stored runs depend on those.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lifelab.api.arrays import WRONG_SHAPE, Array, as_numbers
from lifelab.errors import Problem
from lifelab.fields import choice, whole

_KINDS = ("moore", "von_neumann", "hexagonal")
_EDGES = ("torus", "walls", "mirror")
_LARGEST_RADIUS = 10_000
_DOWN, _ACROSS = 0, 1

KIND_AND_WEIGHTS = Problem(
    "kind_and_weights",
    "The weights already say which cells are neighbours. Give “kind” or “weights”, not both.",
    "权重已经决定了哪些细胞是邻居。“kind”和“weights”只能给出一个。",
)
RADIUS_AND_WEIGHTS = Problem(
    "radius_and_weights",
    "The weights already say how far the neighbourhood reaches. Leave “radius” out, "
    "as in neighbours(world, weights, edges=…).",
    "权重已经决定了邻域的范围。请去掉“radius”，例如 neighbours(world, weights, edges=…)。",
)
BAD_WEIGHTS = Problem(
    "bad_weights",
    "The weights must be a list or array of finite real numbers, in rows that are equally long.",
    "权重必须是由有限实数组成的列表或数组，且各行等长。",
)
ONE_NUMBER = Problem(
    "one_number_as_weights",
    "{value} is neither a kind of neighbourhood nor an array of weights. "
    "A radius is given as in neighbours(world, radius=2).",
    "{value} 既不是邻域的种类，也不是权重数组。半径的写法是 neighbours(world, radius=2)。",
)
WEIGHTS_SHAPE = Problem(
    "weights_shape",
    "The weights have the shape {shape}, but a world of shape {world} needs weights like {like}.",
    "权重的形状是 {shape}，但形状为 {world} 的世界需要像 {like} 这样的权重。",
)
HEXAGONS_IN_LINE = Problem(
    "hexagons_in_line",
    "Hexagons need rows and columns, but the world is a line of shape {shape}.",
    "六边形邻域需要有行有列的世界，但这个世界是形状为 {shape} 的一条线。",
)


def neighbours(
    world: ArrayLike,
    kind: str | ArrayLike | None = None,
    radius: int | None = None,
    edges: str = "torus",
    *,
    weights: ArrayLike | None = None,
) -> Array:
    """For each cell, the sum of those around it. Booleans give counts.

    `kind` is "moore" (a square, the default), "von_neumann" (a diamond) or "hexagonal". These reach
    as far as `radius`, by default 1, and leave the cell itself out. An array of weights in place of
    the kind is laid over each cell, centre included. `edges` is "torus", "walls" or "mirror".
    The world may be a line, and each channel on a third axis is summed alone.
    """
    cells = as_numbers(world)
    if not cells.size or not 1 <= cells.ndim <= 3:
        raise WRONG_SHAPE(shape=cells.shape)
    edges = _chosen(edges, "edges", _EDGES)
    if weights is None and (kind is None or isinstance(kind, str)):
        kind = "moore" if kind is None else _chosen(kind, "kind", _KINDS)
        radius = 1 if radius is None else whole(radius, "radius", 1, _LARGEST_RADIUS)
        return _plain_sums(cells, kind, radius, edges)
    if weights is not None and kind is not None:
        raise KIND_AND_WEIGHTS()
    weights = _as_weights(kind if weights is None else weights, cells.shape)
    if radius is not None:
        raise RADIUS_AND_WEIGHTS()
    return _weighted_sums(cells, weights, edges)


neighbors = neighbours


def _chosen(value: object, field: str, choices: tuple[str, ...]) -> str:
    """Tidying a name that is already right would slow a small model down."""
    return value if type(value) is str and value in choices else choice(value, field, choices)


def _as_weights(given: object, world: tuple[int, ...]) -> Array:
    """As 64-bit integers if they are whole, as those of `np.ones` are, and else as floats."""
    try:
        weights = np.asarray(given)
    except ValueError:
        raise BAD_WEIGHTS() from None
    if weights.dtype.kind not in "biuf" or not np.isfinite(weights).all():
        raise BAD_WEIGHTS()
    if not weights.ndim:
        raise ONE_NUMBER(value=weights.item())
    if not weights.size or weights.ndim != min(len(world), 2):
        like = [1, 0, 1] if len(world) == 1 else [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
        raise WEIGHTS_SHAPE(shape=weights.shape, world=world, like=like)
    if not np.can_cast(weights.dtype, np.int64):
        weights = weights.astype(np.float64)
        # Every vast float is whole, but would overflow as an integer.
        if (weights != np.rint(weights)).any() or abs(weights).max() >= 2**31:
            return weights
    return weights.astype(np.int64)


def _dtype_of_sums(cells: Array) -> np.dtype[Any]:
    """Small integers would overflow, and unsigned ones surprise whoever subtracts from the sum.

    NumPy's default integers will not do either, since they have 32 bits in the page.
    """
    if cells.dtype.kind in "fc":
        return np.promote_types(cells.dtype, np.float32)
    return np.dtype(np.uint64 if cells.dtype.kind == "u" and cells.itemsize == 8 else np.int64)


def _plain_sums(cells: Array, kind: str, radius: int, edges: str) -> Array:
    shape, dtype, wraps = cells.shape, _dtype_of_sums(cells), edges != "walls"
    if kind == "hexagonal" and cells.ndim == 1:
        raise HEXAGONS_IN_LINE(shape=shape)
    narrow = cells.dtype.kind == "b"  # Counts are added up in as few bytes as will hold them.
    working = np.min_scalar_type((2 * radius + 1) ** 2) if narrow else dtype
    cells = cells.astype(working, order="C", copy=False)
    if edges == "mirror":
        cells = _with_reflections(cells, radius)
    if cells.ndim == 1:
        sums = _both_sides(cells, radius, _DOWN, wraps)
    elif kind == "moore":
        sums = _in_square(cells, radius, wraps)
    else:
        sums = (_in_hexagon if kind == "hexagonal" else _in_diamond)(cells, radius, wraps)
    return _cropped(sums, shape, dtype)


def _weighted_sums(cells: Array, weights: Array, edges: str) -> Array:
    shape, dtype, wraps = cells.shape, _dtype_of_sums(cells), edges != "walls"
    if dtype.kind in "iu" and weights.dtype.kind == "f":
        dtype = weights.dtype
    elif dtype.kind == "u" and weights.min() < 0:
        dtype = np.dtype(np.int64)
    narrow = cells.dtype.kind == "b" and dtype.kind == "i" and abs(weights * 1.0).sum() < 2**15
    cells = cells.astype(np.int16 if narrow else dtype, order="C", copy=False)
    if edges == "mirror":
        cells = _with_reflections(cells, max(weights.shape) // 2)
    sums, columns = np.zeros(cells.shape, cells.dtype), np.atleast_2d(weights.T).tolist()
    for across, column in enumerate(columns, -(len(columns) // 2)):
        beside = _shifted(cells, across, _ACROSS, wraps) if across else cells
        for down, weight in enumerate(column, -(len(column) // 2)):
            if weight:
                term = _shifted(beside, down, _DOWN, wraps)
                if weight != 1:
                    term *= weight
                sums += term
    return _cropped(sums, shape, dtype)


def _with_reflections(cells: Array, reach: int) -> Array:
    """A larger torus, on which the cells see their mirror image beyond each edge."""
    for axis in range(min(cells.ndim, 2)):
        image = cells.swapaxes(0, axis)[::-1]
        parts = [image[:reach], image[len(image) - reach :]] if 2 * reach < len(image) else [image]
        cells = np.concatenate([cells, *(part.swapaxes(0, axis) for part in parts)], axis)
    return cells


def _cropped(sums: Array, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    if sums.shape != shape:
        sums = sums[tuple(map(slice, shape))]
    return sums.astype(dtype, order="C", copy=False)


def _in_square(cells: Array, radius: int, wraps: bool) -> Array:
    beside = _both_sides(cells, radius, _ACROSS, wraps)
    return _add(beside, _both_sides(beside + cells, radius, _DOWN, wraps))


def _in_diamond(cells: Array, radius: int, wraps: bool) -> Array:
    """From its tips inwards, each pair of rows is two cells wider than the last."""
    sums, beside = _pair(cells, radius, _DOWN, wraps), _pair(cells, 1, _ACROSS, wraps)
    for distance in range(radius - 1, 0, -1):
        sums += _pair(beside + cells, distance, _DOWN, wraps)
        beside += _pair(cells, radius + 1 - distance, _ACROSS, wraps)
    return _add(sums, beside)


def _in_hexagon(cells: Array, radius: int, wraps: bool) -> Array:
    """Rows above reach fully west, and rows below fully east. Inwards, each is a cell wider."""
    west, east = (_one_side(cells, reach, _ACROSS, wraps) for reach in (-radius, radius))
    sums, above, below = west + east, west + cells, east + cells
    for distance in range(radius, 0, -1):
        if grown := radius - distance:
            above += _shifted(cells, grown, _ACROSS, wraps)
            below += _shifted(cells, -grown, _ACROSS, wraps)
        sums += _shifted(above, -distance, _DOWN, wraps)
        sums += _shifted(below, distance, _DOWN, wraps)
    return sums


def _pair(cells: Array, distance: int, axis: int, wraps: bool) -> Array:
    """The sum of the two cells that lie so far away, one on each side."""
    if wraps and axis == _DOWN and distance <= len(cells):  # One copy then serves both sides.
        longer: Array = np.concatenate((cells[-distance:], cells, cells[:distance]))
        return longer[2 * distance :] + longer[: len(cells)]
    return _add(_shifted(cells, distance, axis, wraps), _shifted(cells, -distance, axis, wraps))


def _both_sides(cells: Array, radius: int, axis: int, wraps: bool) -> Array:
    return _add(_one_side(cells, radius, axis, wraps), _one_side(cells, -radius, axis, wraps))


def _one_side(cells: Array, reach: int, axis: int, wraps: bool) -> Array:
    """The sum of the cells from 1 to `reach` away. It takes log(reach) steps, by doubling."""
    if abs(reach) == 1:
        return _shifted(cells, reach, axis, wraps)
    half = int(reach / 2)
    sums = _one_side(cells, half, axis, wraps)
    sums += _shifted(sums, half, axis, wraps)
    if reach % 2:
        sums += _shifted(cells, reach, axis, wraps)
    return sums


def _add(sums: Array, more: Array) -> Array:
    """In place. The page's NumPy adds one number at a time, and eight small counts make one."""
    packed = sums.itemsize == 1 and not sums.shape[-1] % 8
    ours, theirs = (sums.view(np.uint64), more.view(np.uint64)) if packed else (sums, more)
    ours += theirs
    return sums


def _shifted(cells: Array, distance: int, axis: int, wraps: bool) -> Array:
    """A new array in which each cell holds what lies so far along the axis; 0 beyond a wall."""
    shifted = (np.empty if wraps else np.zeros)(cells.shape, cells.dtype)
    source, target = (cells.swapaxes(0, 1), shifted.swapaxes(0, 1)) if axis else (cells, shifted)
    if wraps or not distance:
        cut = distance % len(source)
        rest = len(source) - cut
        target[:rest], target[rest:] = source[cut:], source[:cut]
    elif distance > 0:
        target[:-distance] = source[distance:]
    else:
        target[-distance:] = source[:distance]
    return shifted
