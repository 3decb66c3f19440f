import numpy as np

from lifelab import neighbours

STATES = {"down": "#1d3557", "up": "#ffd166"}
SHAPE = (64, 64)
RANGES = {"temperature": (0.5, 4.0)}


def start(shape, rng, up=0.5):
    return rng.random(shape) < up


def turns(shape):
    """Colours that no two neighbours share, even across the joined edges."""
    y, x = (np.arange(side) % 2 for side in shape)
    if shape[0] % 2 == shape[1] % 2 == 0:
        return (y[:, None] + x) % 2  # a chessboard
    y[-1] = x[-1] = 2  # an odd side needs a third colour
    return (y[:, None] + x) % 3


def next_generation(world, rng, temperature=2.0):
    spins = 2 * world - 1
    draws = rng.random(world.shape)
    colours = turns(world.shape)
    # Neighbours must not flip at once, so the colours take turns.
    for colour in range(colours.max() + 1):
        cost = 2 * spins * neighbours(spins, "von_neumann")
        cost -= 4 * world.shape.count(1)  # in one row, a spin meets itself
        chance = np.exp(-cost / temperature)
        if 1 in world.shape:  # there, certain flips would go round in circles
            chance /= 1 + chance
        spins[(colours == colour) & (draws < chance)] *= -1
    return spins > 0, {"magnetisation": abs(spins.mean())}
