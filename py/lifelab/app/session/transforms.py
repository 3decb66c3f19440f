"""The geometry of editing: lifting cells off a world, and turning them.

Lifted cells are blocks with their top left at the origin, and their place is kept apart in Python's
own integers, so editing works however far out it happens.
"""

from typing import NamedTuple

import numpy as np

from lifelab.app.session.negative import shown
from lifelab.core.blocks import Blocks
from lifelab.core.field import Field
from lifelab.core.quadtree import Quadtree
from lifelab.core.randomness import bands
from lifelab.core.rect import Rect
from lifelab.core.shape import Shape
from lifelab.engine.create import is_board
from lifelab.engine.world import World
from lifelab.errors import Problem
from lifelab.rules.grid import Grid
from lifelab.rules.rule import Rule
from lifelab.work import Work

Matrix = tuple[tuple[int, int], tuple[int, int]]

MOST_CELLS = 2_000_000
LONGEST_SIDE = 10**15
_BLOCKS_AT_ONCE = 512

_SQUARE_TURNS: dict[str, Matrix] = {
    "rotate": ((0, -1), (1, 0)),
    "flip_across": ((-1, 0), (0, 1)),
    "flip_down": ((1, 0), (0, -1)),
}
# Each row is drawn half a cell left of the one above, and a turn is a sixth of a circle.
_HEXAGONAL_TURNS: dict[str, Matrix] = {
    "rotate": ((1, -1), (1, 0)),
    "flip_across": ((-1, 1), (0, 1)),
    "flip_down": ((1, -1), (0, -1)),
}

TOO_MANY = Problem(
    "too_many_to_edit",
    f"That is too many cells to edit at once: the limit is {MOST_CELLS:,}.",
    f"一次编辑的细胞太多了：上限为 {MOST_CELLS:,} 个。",
)
TOO_WIDE = Problem(
    "too_wide_to_edit",
    "Those cells are too far apart to edit at once: the limit is 10^15 cells.",
    "这些细胞相距太远，无法一起编辑：上限为 10^15 格。",
)
BEYOND_STATES = Problem(
    "beyond_states",
    "These cells hold numbers below 0 or above 255, which a selection cannot carry.",
    "这些细胞中有小于 0 或大于 255 的数，选区无法搬运它们。",
)


class Piece(NamedTuple):
    cells: Blocks
    """With their top left at the origin."""
    box: Rect
    """Where they are, tightly."""


def piece_of(shape: Shape) -> Work[Piece | None]:
    if not (box := shape.bounds):
        return None
    if shape.population > MOST_CELLS:
        raise TOO_MANY()
    if max(box.width, box.height) > LONGEST_SIDE:
        raise TOO_WIDE()
    if isinstance(shape, Quadtree):
        tree = yield from shape.moving(-box.x, -box.y)
        return Piece((yield from tree.listing()), box)
    return Piece(shape.moved(-box.x, -box.y).blocks(), box)


def lift(world: World, area: Rect) -> Work[Piece | None]:
    """The cells that are shown in an area of the grid, if there are any."""
    if not is_board(world.rule.grid):
        return (yield from piece_of(world.shape().cropped(area)))
    if (
        world.rule.keeps_state
        and isinstance(field := world.exact(), Field)
        and field.values.dtype.kind != "f"
    ):
        raise BEYOND_STATES()
    world, parts, population = world.copy(), [], 0  # The board may play on meanwhile.
    for band in bands(area) if area.area else ():
        parts.append(Blocks.from_array(shown(world, band), band.x, band.y))
        if (population := population + parts[-1].population) > MOST_CELLS:
            raise TOO_MANY()
        yield (band.bottom - area.y) / area.height
    return (yield from piece_of(Blocks.union(parts)))


def turn(piece: Piece, frame: Rect, how: str, rule: Rule) -> Work[tuple[Piece, Rect]]:
    """A piece and a frame around it, rotated clockwise or flipped about the frame's middle."""
    matrix = (_HEXAGONAL_TURNS if rule.hexagonal else _SQUARE_TURNS)[how]
    parts: list[Blocks] = []
    for band in piece.cells.bands(_BLOCKS_AT_ONCE):
        parts.append(Blocks.from_cells(band.cells() @ np.array(matrix, np.int64).T, band.states()))
        yield len(parts) * _BLOCKS_AT_ONCE / (len(piece.cells.places) + _BLOCKS_AT_ONCE)
    turned = yield from piece_of(Blocks.union(parts))
    assert turned
    if rule.hexagonal:  # The frame would grow with each turn, so it is drawn tight instead.
        box = _centred_on(piece.box, turned.box)
        return Piece(turned.cells, box), box
    image = _image(frame, matrix)
    frame = _centred_on(frame, image)
    box = _image(piece.box, matrix).moved(frame.x - image.x, frame.y - image.y)
    return Piece(turned.cells, box), frame


def nudged(box: Rect, grid: Grid) -> Rect:
    """A box moved as little as it takes to lie on the grid, if it can."""

    def along(start: int, length: int, first: int, side: int) -> int:
        return min(max(start, first), first + side - length) if length <= side else start

    x = along(box.x, box.width, grid.left, grid.width)
    return box._replace(x=x, y=along(box.y, box.height, grid.top, grid.height))


def _image(box: Rect, matrix: Matrix) -> Rect:
    corners = (box.x, box.y), (box.right - 1, box.bottom - 1)
    (a, b), (c, d) = matrix
    first, last = (Rect(a * x + b * y, c * x + d * y, 1, 1) for x, y in corners)
    return first.hull(last)


def _centred_on(old: Rect, new: Rect) -> Rect:
    """Halves are rounded towards zero, so that a full circle ends where it began."""
    spare = old.width - new.width, old.height - new.height
    dx, dy = ((cells + (cells < 0)) // 2 for cells in spare)
    return new._replace(x=old.x + dx, y=old.y + dy)
