import numpy as np


def next_generation(world):
    # world[y, x]: 1 alive 活, 0 dead 死
    n = sum(
        np.roll(np.roll(world, i, 0), j, 1)
        for i in (-1, 0, 1)
        for j in (-1, 0, 1)
        if (i, j) != (0, 0)
    )
    return (n == 3) | ((world == 1) & (n == 2))
