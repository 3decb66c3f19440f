import numpy as np

from lifelab import neighbours

GRID = "hexagonal"
SHAPE = (121, 121)
RANGES = {"vapour": (0.3, 0.95), "frost": (0, 0.05)}


def rim(shape):
    """All but the largest hexagon that fits on the board."""
    y, x = np.ogrid[: shape[0], : shape[1]]
    y, x = y - shape[0] // 2, x - shape[1] // 2
    steps = np.maximum(np.maximum(abs(y), abs(x)), abs(y - x))  # to the middle
    return steps >= (min(shape) - 1) // 2


def start(shape, vapour=0.7):
    """The water in each cell. From 1 upwards it is ice."""
    water = np.full(shape, float(vapour))
    water[shape[0] // 2, shape[1] // 2] = 1
    return water


def sticky(water):
    return (water >= 1) | (neighbours(water >= 1, "hexagonal") > 0)


def next_generation(water, vapour=0.7, frost=0.001):
    # Water on and beside the ice stays there, and gains some from the air.
    caught = sticky(water)
    held = np.where(caught, water + frost, 0)
    # The rest spreads: a cell keeps half, and shares half among six.
    loose = np.where(caught, 0, water)
    water = held + loose / 2 + neighbours(loose, "hexagonal") / 12
    water[rim(water.shape)] = vapour  # the cloud round it never runs dry
    return water, {"ice": (water >= 1).sum()}


def finished(water):
    return (sticky(water) & rim(water.shape)).any()


def picture(water):
    """Red, green and blue: night for vapour, and paler for thinner ice."""
    amounts = [0, 0.99, 1, 1.3, 2]
    red = np.interp(water, amounts, [0, 0.1, 1, 0.65, 0.2])
    green = np.interp(water, amounts, [0, 0.2, 1, 0.85, 0.5])
    blue = np.interp(water, amounts, [0.05, 0.5, 1, 1, 0.9])
    return np.stack([red, green, blue], axis=-1)
