"""Putting a pattern on a grid other than its own."""

from dataclasses import replace

from lifelab.core.pattern import Pattern
from lifelab.core.rect import clip
from lifelab.core.shape import Shape
from lifelab.formats.draft import OFF_GRID
from lifelab.rules.grid import Grid
from lifelab.rules.rule import Rule


def fits(shape: Shape, grid: Grid) -> bool:
    """Whether every cell is on the grid where it is."""
    return not shape.bounds or clip(shape.bounds, grid) == shape.bounds


def cut_to(shape: Shape, grid: Grid) -> Shape:
    return (
        shape.cropped(clip(box, grid)) if (box := shape.bounds) and not fits(shape, grid) else shape
    )


def centred(shape: Shape, grid: Grid) -> Shape:
    """In the middle of the grid, along each of its sides that has one."""
    if not (box := shape.bounds):
        return shape
    dx = -box.x - box.width // 2 if grid.width else 0
    dy = -box.y - box.height // 2 if grid.height else 0
    return shape.moved(dx, dy) if dx or dy else shape


def under(rule: Rule, pattern: Pattern) -> Pattern:
    """The pattern under another rule and grid, with a notice if cells are lost.

    If it comes from the open plane, or does not fit where it is, it goes to the middle.
    """
    shape, notices = pattern.shape, pattern.notices
    if pattern.rule.grid.edges == "open" or not fits(shape, rule.grid):
        shape = cut_to(centred(shape, rule.grid), rule.grid)
    if lost := pattern.population - shape.population:
        notices += (OFF_GRID(count=lost, rule=str(rule)).phrase,)
    return replace(pattern, shape=shape, rule=rule, notices=notices)
