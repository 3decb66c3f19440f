"""A poster: a small picture of the board, shown in its place until Python is ready."""

import binascii

import numpy as np

from lifelab.app.session.negative import shown
from lifelab.app.views.replies import Poster
from lifelab.app.views.scene import covering, with_room
from lifelab.core.rect import Rect
from lifelab.engine.world import World

_POSTER_SIDE = 96


def poster_of(world: World) -> Poster:
    """What Fit would show."""
    grid = world.rule.grid
    area = Rect.of(grid) if grid.bounded else with_room(world.bounds or Rect(0, 0, 0, 0), grid)
    shrink = ((max(area.width, area.height) - 1) // _POSTER_SIDE).bit_length()
    pixels = covering(area, shrink)
    picture = shown(world, Rect(*(number << shrink for number in pixels)), shrink)
    bits = binascii.b2a_base64(np.packbits(picture, bitorder="little").tobytes(), newline=False)
    return {"width": pixels.width, "height": pixels.height, "bits": bits.decode()}
