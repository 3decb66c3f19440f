"""A poster: a small picture of the board, shown in its place until Python is ready."""

import binascii
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.app.session.negative import shown
from lifelab.app.views.replies import Poster
from lifelab.app.views.scene import covering, panes_of, with_room
from lifelab.core.rect import Rect
from lifelab.engine.world import World
from lifelab.runs.timeline import Timeline

_POSTER_SIDE = 96
_FEW_COLOURS = 12


def poster_of(world: World) -> Poster:
    """What Fit would show."""
    return _packed(shown(world, *_whole(world)))


def model_poster(timeline: Timeline) -> tuple[Poster, list[str]]:
    """In two of the model's own colours: its commonest, and the commonest of the others.

    A colour scale, or a picture of many colours, is parted into its lower and its upper half.
    """
    [picture], painted = panes_of([timeline], *_whole(timeline.world), None, None)
    values, counts = np.unique(picture, return_counts=True)
    if "scale" in painted or len(values) > _FEW_COLOURS:
        inked = picture > (int(values[0]) + int(values[-1])) // 2
    else:
        inked = picture != values[counts.argmax()]
    parts = (picture[part] if part.any() else picture.ravel() for part in (~inked, inked))
    return _packed(inked), [painted["colours"][np.bincount(part).argmax()] for part in parts]


def _whole(world: World) -> tuple[Rect, int]:
    """The area that it shows, and how far that is shrunk."""
    grid = world.rule.grid
    area = Rect.of(grid) if grid.bounded else with_room(world.bounds or Rect(0, 0, 0, 0), grid)
    shrink = ((max(area.width, area.height) - 1) // _POSTER_SIDE).bit_length()
    return Rect(*(number << shrink for number in covering(area, shrink))), shrink


def _packed(picture: NDArray[Any]) -> Poster:
    bits = binascii.b2a_base64(np.packbits(picture, bitorder="little").tobytes(), newline=False)
    return {"width": picture.shape[1], "height": len(picture), "bits": bits.decode()}
