import numpy as np

from lifelab import neighbours

STATES = {"healthy": "#3b82c4", "ill": "orange", "immune": "grey"}
HEALTHY, ILL, IMMUNE = range(3)
SHAPE = (128, 128)

# The board cannot tell the recovered from the vaccinated, so remember.
ever_ill = None


def start(shape, rng, ill=0.002):
    return rng.random(shape) < ill


def next_generation(world, rng, contagion=0.1, recovery=0.05):
    global ever_ill
    ill = world == ILL
    # Each ill neighbour is one more chance to catch it.
    risk = 1 - (1 - contagion) ** neighbours(ill)
    draws = rng.random(world.shape)
    caught = (world == HEALTHY) & (draws < risk)
    cured = ill & (draws < recovery)
    if np.shape(ever_ill) != world.shape:  # the first step on this board
        ever_ill = ill
    ever_ill = ever_ill | ill | caught
    counts = {"new_cases": caught.sum(), "cases": ever_ill.sum()}
    return world + caught + cured, counts


def finished(world):
    return not (world == ILL).any()
