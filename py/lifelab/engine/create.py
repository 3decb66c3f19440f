"""The way to make a world: the rule's grid decides which kind."""

from lifelab.core.blocks import EMPTY
from lifelab.core.shape import Shape
from lifelab.engine.board import Board
from lifelab.engine.world import World
from lifelab.rules.rule import Rule


def create_world(rule: Rule, shape: Shape = EMPTY, generation: int = 0) -> World:
    """A world on `rule.grid` that holds those of the cells that are on it."""
    if not rule.grid.bounded:
        raise NotImplementedError(rule)
    world = Board(rule, generation)
    world.write(shape)
    return world
