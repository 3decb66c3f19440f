"""Starts for the tests of the open plane."""

import numpy as np

from lifelab.core.blocks import Blocks
from lifelab.work import finish


def advanced(world, generations, hurry=True):
    finish(world.advance(generations, hurry))
    return world


def drawn(picture):
    return Blocks.from_array([[mark == "O" for mark in row] for row in picture.split()])


def soup(rect, seed, states=2):
    """The same cells on every platform."""
    noise = np.random.PCG64(seed).random_raw(rect.area).reshape(rect.height, rect.width) >> 32
    return Blocks.from_array((noise % 2 == 1) * (noise // 2 % (states - 1) + 1), rect.x, rect.y)


GLIDER = drawn(".O. ..O OOO")
ACORN = drawn(".O..... ...O... OO..OOO")
GUN = drawn("""
    ........................O...........
    ......................O.O...........
    ............OO......OO............OO
    ...........O...O....OO............OO
    OO........O.....O...OO..............
    OO........O...O.OO....O.O...........
    ..........O.....O.......O...........
    ...........O...O....................
    ............OO......................
""")
