"""石头、剪刀、布

每个格子都会被能赢它的那一种占领。
"""
import numpy as np

from lifelab import neighbours

STATES = {"rock": "#5b5bd6", "paper": "#ffd166", "scissors": "#ef476f"}
SHAPE = (160, 160)
RANGES = {"needed": (1, 5)}


def start(shape, rng):
    return rng.integers(3, size=shape)


def next_generation(world, rng, needed=3):
    winner = (world + 1) % 3  # 能赢每个格子的那一种
    counts = [neighbours(world == kind) for kind in range(3)]
    attackers = np.choose(winner, counts)
    # 试一试：把下一行的 3 改成 1。没有了运气，螺旋就会长出来。
    luck = rng.integers(3, size=world.shape)
    return np.where(attackers >= needed + luck, winner, world)
