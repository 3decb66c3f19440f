import numpy as np

from lifelab import neighbours

SHAPE = (128, 128)
RANGES = {"feed": (0.01, 0.08), "kill": (0.04, 0.07), "spots": (1, 30)}


def start(shape, rng, spots=8):
    """Two chemicals: channel 0 is food, and channel 1 grows by eating it."""
    world = np.zeros((*shape, 2), np.float32)
    world[..., 0] = 1
    for _ in range(spots):
        y, x = rng.integers(shape)
        world[y : y + 6, x : x + 6] = 0.25, 0.5
    return world


def spreading(amount):
    return neighbours(amount, "von_neumann") - 4 * amount


def next_generation(world, feed=0.037, kill=0.06):
    food, eater = world[..., 0], world[..., 1]
    for _ in range(8):  # several small steps of time
        eaten = food * eater * eater
        food = food + 0.2 * spreading(food) - eaten + feed * (1 - food)
        eater = eater + 0.1 * spreading(eater) + eaten - (feed + kill) * eater
        # Where much is added at once, a step would overshoot and blow up.
        food, eater = food.clip(0, 1), eater.clip(0, 1)
    return np.stack([food, eater], axis=-1)
