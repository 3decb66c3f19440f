"""A poster: a small picture of the board, shown in its place until Python is ready."""

import binascii

import numpy as np

from lifelab.app.scene import Reply, View, extent_of, frame_of
from lifelab.app.session import Session

_LARGEST_SIDE = 96


def poster_of(session: Session) -> Reply:
    """What Fit would show, as one bit a pixel, row by row, in base64."""
    area = extent_of(session)
    side = max(int(area["width"]), int(area["height"]))
    frame = frame_of(session, View(list(area.values()), ((side - 1) // _LARGEST_SIDE).bit_length()))
    picture = np.asarray(frame["panes"])[0]
    bits = binascii.b2a_base64(np.packbits(picture, bitorder="little").tobytes(), newline=False)
    return {"width": frame["width"], "height": frame["height"], "bits": bits.decode()}
