"""Real numbers on a rectangle as plain data: little-endian doubles, in base64."""

import binascii
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.core.field import Field
from lifelab.core.rect import Rect


def field_data(field: Field) -> dict[str, object]:
    return {
        "area": list(field.area),
        "channels": list(field.values.shape[2:]),
        "values": binascii.b2a_base64(field.values.astype("<f8").tobytes(), newline=False).decode(),
    }


def values_in(data: Mapping[str, Any], area: Rect) -> NDArray[np.float64]:
    """Damage raises a ValueError, a TypeError or a KeyError."""
    numbers = np.frombuffer(binascii.a2b_base64(data["values"]), "<f8")
    return numbers.reshape(area.height, area.width, *data["channels"])
