"""Where a pattern lies, and putting it on a grid other than its own."""

from dataclasses import replace

from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect, clip
from lifelab.core.shape import Shape
from lifelab.formats.draft import OFF_GRID
from lifelab.rules.grid import Grid
from lifelab.rules.rule import Rule
from lifelab.work import Work

_BODY_SIDE = 256


def fits(shape: Shape, grid: Grid) -> bool:
    """Whether every cell is on the grid where it is."""
    return not shape.bounds or clip(shape.bounds, grid) == shape.bounds


def cut_to(shape: Shape, grid: Grid) -> Shape:
    return (
        shape.cropped(clip(box, grid)) if (box := shape.bounds) and not fits(shape, grid) else shape
    )


def way_to_middle(shape: Shape, grid: Grid) -> tuple[int, int]:
    """The move that brings cells to the middle of the grid, along each side that has one."""
    if not (box := shape.bounds):
        return 0, 0
    dx = -box.x - box.width // 2 if grid.width else 0
    return dx, -box.y - box.height // 2 if grid.height else 0


def centred(shape: Shape, grid: Grid) -> Shape:
    way = way_to_middle(shape, grid)
    return shape.moved(*way) if any(way) else shape


def upright(way: tuple[int, int], rule: Rule, grid: Grid) -> tuple[int, int]:
    """A move from the rule's grid to another, made one longer if it would turn triangles over."""
    return way[0] + (rule.upside_down(0, 0) != rule.on(grid).upside_down(*way)), way[1]


def densest_part(shape: Shape) -> Work[Rect]:
    """Close in on the fullest of nine half-size boxes, until the cells are near enough to see."""
    while (box := shape.bounds) and max(box.width, box.height) > _BODY_SIDE:
        side = max(box.width, box.height) // 2 + 2
        parts = []
        for x in range(3):
            for y in range(3):
                parts.append(
                    shape.cropped(Rect(box.x + x * side // 2, box.y + y * side // 2, side, side))
                )
                yield 0
        shape = max(parts, key=lambda part: part.population)
    return box or Rect(0, 0, 0, 0)


def under(rule: Rule, pattern: CorePattern) -> CorePattern:
    """The pattern under another rule and grid, with a notice if cells are lost.

    If it comes from the open plane, or does not fit where it is, it goes to the middle. A map
    of the grid's own size fills it, empty margins and all.
    """
    shape, notices, grid = pattern.shape, pattern.notices, rule.grid
    stays = pattern.rule.grid.edges != "open" and fits(shape, rule.grid)
    way = (0, 0) if stays else way_to_middle(shape, rule.grid)
    if (frame := pattern.frame) and (frame.width, frame.height) == (grid.width, grid.height):
        way = grid.left - frame.x, grid.top - frame.y
    way = upright(way, rule.on(pattern.rule.grid), rule.grid)
    shape = cut_to(shape.moved(*way) if any(way) else shape, rule.grid)
    if lost := pattern.population - shape.population:
        notices += (OFF_GRID(count=lost, rule=str(rule)).phrase,)
    frame = frame and frame._replace(x=frame.x + way[0], y=frame.y + way[1])
    return replace(pattern, shape=shape, rule=rule, notices=notices, frame=frame)
