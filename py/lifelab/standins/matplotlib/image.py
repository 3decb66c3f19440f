"""`matplotlib.image`: a PNG file's pixels, as matplotlib gives them."""

from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

import lifelab
from lifelab.errors import Problem

__all__ = ["imread"]

ONLY_PNG = Problem(
    "standin_imread",
    "The page's stand-in for matplotlib has an imread only for PNG files. Save the picture as one.",
    "网页里的 matplotlib 简易替身的 imread 只能读取 PNG 文件。请把图片另存为 PNG。",
)

_GREY, _RGB = 0, 2
"""PNG's kinds of pixel that matplotlib gives no alpha."""


def imread(fname: Any, format: str | None = None) -> Any:
    """Floats from 0 to 1. A grey picture has no axis of channels."""
    data = Path(fname).read_bytes() if isinstance(fname, str | PathLike) else fname.read()
    if not data.startswith(b"\x89PNG"):
        raise ONLY_PNG()
    pixels, (depth, kind) = np.atleast_3d(lifelab.read_array(data)), data[24:26]
    if kind == _GREY:
        return np.divide(pixels[..., 0], 65535 if depth == 16 else 255, dtype=np.float32)
    if depth == 16:  # matplotlib keeps eight bits of a colour.
        pixels = pixels >> 8
    if pixels.shape[2] == 2:
        pixels = pixels[..., [0, 0, 0, 1]]
    opaque = np.dstack((pixels, np.full(pixels.shape[:2], 255)))
    return np.divide(opaque[..., : 3 if kind == _RGB else 4], 255, dtype=np.float32)
