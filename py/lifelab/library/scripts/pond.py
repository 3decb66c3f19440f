"""Rain on a pond

Each cell has two numbers, so the world has two layers.
"""
import numpy as np

from lifelab import neighbours

SHAPE = (160, 160)
RANGES = {"height": (-1, 1), "rain": (0, 0.5), "damping": (0, 0.1)}


def start(shape, rng):
    return {"height": np.zeros(shape), "speed": np.zeros(shape)}


def next_generation(world, rng, generation, rain=0.06, damping=0.01):
    height, speed = world["height"], world["speed"]
    if generation == 1 or rng.random() < rain:  # a drop falls
        y, x = np.indices(height.shape)
        row, column = rng.integers(height.shape)
        distance = np.hypot(y - row, x - column)
        # Try this: change it to abs(x - column), for straight waves.
        height += 3 * np.cos(distance) * np.exp(-distance**2 / 16)
    # The water is pulled towards the level of its neighbours.
    speed += neighbours(height) / 8 - height
    speed *= 1 - damping
    height += speed
    return world, {"waves": height.std()}
