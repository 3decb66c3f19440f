"""The cells of a plot's pictures: unpacked, coloured and listed."""

import base64
import math
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.figures.plots.checking import DAMAGED, kept_shape
from lifelab.figures.plots.value import PlotLayer, Shading

Array = NDArray[Any]


def cells_of(layer: PlotLayer) -> Array:
    shape, dtype = kept_shape(layer), np.dtype(layer["cells"]["dtype"])
    try:
        packed = base64.b64decode(layer["cells"]["packed"])
        data = zlib.decompressobj().decompress(packed, math.prod(shape) * dtype.itemsize + 1)
        return np.frombuffer(data, dtype).reshape(shape)
    except (ValueError, zlib.error) as error:
        raise DAMAGED(part="cells") from error


def middles_of(layer: PlotLayer, axis: str) -> Array:
    """Of the columns or rows that were kept."""
    first, last = np.array(layer["columns"][axis], float)
    count = layer["cells"]["shape"][axis == "x"]
    places = np.arange(0, count, layer["cells"]["every"]) + 0.5
    return np.asarray(first + places * ((last - first) / count))


def pixels_of(layer: PlotLayer) -> bytes:
    """Red, green, blue and alpha for each cell."""
    cells = cells_of(layer)
    if cells.ndim == 2 and (shading := layer.get("shading")):
        return shaded(cells, shading).tobytes()
    pixels = np.full((*cells.shape[:2], 4), 255, np.uint8)
    pixels[..., : cells.shape[2]] = np.nan_to_num(cells)
    pixels[..., 3] = pixels[..., 3] * (int(layer["pen"]["fill"][-2:], 16) / 255)
    return pixels.tobytes()


def shaded(values: Array, shading: Shading) -> Array:
    """Four bytes of colour for each."""
    count, bounds = len(shading["colours"]), np.array(shading["bounds"], float)
    values = values.astype(float)
    with np.errstate(all="ignore"):
        if shading["logarithmic"]:
            values, bounds = np.log10(values), np.log10(bounds)
        if len(bounds) == count + 1:
            index = bounds.searchsorted(values, "right") - 1.0
        else:
            share = (values - bounds[0]) / (bounds[1] - bounds[0] or np.inf)
            index = np.where(share == 1, count - 1, np.floor(share * count))
    under, over, missing = shading["extremes"]
    colours = "".join(colour[1:] for colour in (under, *shading["colours"], over, missing))
    index = np.where(np.isfinite(values), index.clip(-1, count) + 1, count + 2)
    return np.frombuffer(bytes.fromhex(colours), np.uint8).reshape(-1, 4)[index.astype(np.intp)]
