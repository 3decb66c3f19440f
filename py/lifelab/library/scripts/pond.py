"""Rain on a pond"""
import numpy as np

from lifelab import neighbours

SHAPE = (160, 160)


def start(shape, rng):  # Each cell has two numbers, so there are two layers.
    return {"height": np.zeros(shape), "speed": np.zeros(shape)}


def next_generation(world, rng, generation, rain=0.08, damping=0.01):
    height, speed = world["height"], world["speed"]
    if generation == 1 or rng.random() < rain:  # a drop falls
        y, x = np.indices(height.shape)
        row, column = rng.integers(height.shape)
        # Try this: distance = abs(x - column) makes straight waves.
        distance = np.hypot(y - row, x - column)
        height += 3 * np.cos(distance / 1.6) * np.exp(-distance**2 / 28)
    # The water is pulled towards the level of its neighbours.
    speed += neighbours(height) / 8 - height - damping * speed
    height += speed
    return world, {"waves": height.std()}


def picture(world):  # red, green and blue, each from 0 to 1
    level = world["height"] - world["height"].mean()
    return np.clip([0.05, 0.3, 0.55] + 0.8 * level[:, :, None], 0, 1)
