import numpy as np

from lifelab import neighbours

STATES = {"defector": "#b8322a", "cooperator": "#3b82c4"}
SHAPE = (99, 99)
RANGES = {"temptation": (1, 2.5), "opening": ["at random", "one defector"]}


def start(shape, rng, opening="at random", cooperators=0.9):
    if opening == "at random":
        return rng.random(shape) < cooperators
    world = np.ones(shape, int)
    world[shape[0] // 2, shape[1] // 2] = 0
    return world


def best_nearby(score):
    """The highest of the nine scores in and around each cell."""
    for axis in (0, 1):
        before, after = np.roll(score, 1, axis), np.roll(score, -1, axis)
        score = np.maximum(score, np.maximum(before, after))
    return score


def next_generation(world, temptation=1.85):
    # Everyone plays the eight neighbours and themselves. A game against a
    # cooperator pays a cooperator 1, and a defector the temptation.
    partners = neighbours(world) + world
    cooperating = best_nearby(partners * world)
    defecting = best_nearby(partners * (1 - world) * temptation)
    # All copy whoever did best nearby. After a tie they stay as they are.
    world = np.where(cooperating == defecting, world, cooperating > defecting)
    return world, {"cooperation": world.mean()}
