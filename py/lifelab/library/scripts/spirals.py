"""Rock, paper, scissors

A cell is taken over by the kind that beats it.
"""
import numpy as np

from lifelab import neighbours

STATES = {"rock": "#5b5bd6", "paper": "#ffd166", "scissors": "#ef476f"}
SHAPE = (160, 160)
RANGES = {"needed": (1, 5)}


def start(shape, rng):
    return rng.integers(3, size=shape)


def next_generation(world, rng, needed=3):
    winner = (world + 1) % 3  # the kind that beats each cell
    counts = [neighbours(world == kind) for kind in range(3)]
    attackers = np.choose(winner, counts)
    # Try this: change the 3 below to 1. Without luck, spirals grow.
    luck = rng.integers(3, size=world.shape)
    return np.where(attackers >= needed + luck, winner, world)
