"""A board that would flash is shown, and drawn on, in negative at every other generation."""

import numpy as np

from lifelab.core.rect import Rect
from lifelab.core.shape import States
from lifelab.engine.world import World


def in_negative(world: World) -> bool:
    """Whether this generation is shown with live and dead exchanged, to spare the eyes a strobe."""
    return world.rule.flashes and world.rule.grid.bounded and world.generation % 2 == 1


def shown(world: World, area: Rect, shrink: int = 0) -> States:
    if in_negative(world):
        world, grid = world.copy(), world.rule.grid
        world.flip(~np.zeros((grid.height, -(-grid.width // 64)), dtype=np.uint64))
    return world.window(area, shrink)
