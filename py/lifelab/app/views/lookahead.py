"""The next generation of a few cells, worked out without stepping their world."""

import numpy as np

from lifelab.core.rect import Rect, clip
from lifelab.core.shape import States
from lifelab.engine.world import World
from lifelab.rules.edges import seen_at
from lifelab.rules.rule import is_local
from lifelab.work import finish


def with_neighbours(world: World, area: Rect) -> States:
    """A picture of an area of the grid and all within reach of it, across any joined edges."""
    reach = world.rule.reach or 0
    whole, grid = area.grown(reach), world.rule.grid
    picture = world.window(whole).copy()
    if grid.edges in ("open", "walls") or clip(whole, grid) == whole:
        return picture
    for x, width in ((whole.x, reach), (area.x, area.width), (area.right, reach)):
        for y, height in ((whole.y, reach), (area.y, area.height), (area.bottom, reach)):
            strip = Rect(x, y, width, height)
            if clip(strip, grid) != strip:
                picture[strip.slices(whole)] = _seen_beyond(world, strip)
    return picture


def next_states(world: World, area: Rect) -> States:
    rule = world.rule
    if not is_local(rule):
        world = world.copy()
        finish(world.advance(1))
        return world.window(area)
    literal = rule if rule.grid.bounded else rule.endless(world.generation)
    return literal.at(area.x, area.y).step_inside(with_neighbours(world, area))


def _seen_beyond(world: World, strip: Rect) -> States:
    grid = world.rule.grid
    down, across = np.indices((strip.height, strip.width), dtype=np.int64)
    x, y = seen_at(grid, across + (strip.x - grid.left), down + (strip.y - grid.top))
    source = Rect.between(int(x.min()), int(y.min()), int(x.max()) + 1, int(y.max()) + 1)
    picture = world.window(source.moved(grid.left, grid.top))
    return picture[(y - source.y).astype(np.intp), (x - source.x).astype(np.intp)]
