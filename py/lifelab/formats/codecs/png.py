"""PNG. PyPNG reads and checks the chunks. NumPy undoes the filters, which PyPNG does bytewise."""

import io
import warnings
import zlib
from functools import cache
from typing import Any

import numpy as np

from lifelab.formats.maps.cells import Array
from lifelab.formats.maps.picture import DAMAGED, Picture, check_size, samples
from lifelab.formats.text import PIECE
from lifelab.work import Work, part

_NONE, _SUB, _PAETH = 0, 1, 4
_SPAN = 511
"""How many differences two bytes can have."""
_BYTES_AT_ONCE = 2**18


def decoding(data: bytes) -> Work[Picture]:
    import png

    file = png.Reader(bytes=data)
    try:
        with warnings.catch_warnings(action="ignore"):
            file.preamble()
        width, height, depth, planes = file.width, file.height, file.bitdepth, file.planes
        check_size(width, height, depth * planes)
        if not width * height:
            raise DAMAGED(kind="PNG")
        # An interlaced picture is seven smaller ones, each with every so many rows and columns.
        steps = png.adam7 if file.interlace else [(0, 0, 1, 1)]
        pixels = np.empty((height, width, planes), np.uint16 if depth == 16 else np.uint8)
        passes = [view for x, y, dx, dy in steps if (view := pixels[y::dy, x::dx]).size]
        sizes = [len(view) * (1 + (view[0].size * depth + 7) // 8) for view in passes]
        stream = yield from part(_inflating(file, sum(sizes)), 0, 0.2)
        palette = np.array(file.palette(), np.uint8) if file.colormap else None
    except (png.Error, zlib.error, EOFError, AttributeError):  # the last, if it has no header
        raise DAMAGED(kind="PNG") from None
    done = 0
    for view, size in zip(passes, sizes, strict=True):
        lines = stream[done : done + size].reshape(len(view), -1)
        shares = (0.2 + 0.8 * end / len(stream) for end in (done, done + size))
        rows = yield from part(_unfiltering(lines, max(1, depth * planes // 8)), *shares)
        view[:] = samples(rows, depth, view[0].size).reshape(view.shape)
        done += size
    if palette is None:
        return _without_palette(pixels, depth, getattr(file, "transparent", None))
    if pixels.max() >= len(palette):
        raise DAMAGED(kind="PNG")
    return Picture(pixels, palette)


def _without_palette(pixels: Array, depth: int, clear: tuple[int, ...] | None) -> Picture:
    """Greys of few bits are spread from 0 to 255, and a clear colour becomes a channel."""
    alpha = None if clear is None else (pixels != clear).any(axis=2)
    if depth < 8:
        pixels *= 255 // (2**depth - 1)
    if alpha is not None:
        pixels = np.dstack((pixels, alpha.astype(pixels.dtype) * np.iinfo(pixels.dtype).max))
    return Picture(pixels)


def _inflating(file: Any, size: int) -> Work[Array]:
    """Exactly as many bytes as the header calls for, so a bomb is never unpacked."""
    stream, unpacked = zlib.decompressobj(), io.BytesIO()
    for kind, chunk in file.chunks():
        for start in range(0, len(chunk) if kind == b"IDAT" else 0, PIECE):
            packed = chunk[start : start + PIECE]
            while room := min(size - unpacked.tell(), 4 * _BYTES_AT_ONCE):
                if not unpacked.write(stream.decompress(packed, room)):
                    break
                packed = stream.unconsumed_tail
                yield unpacked.tell() / size
    if unpacked.tell() < size:
        raise EOFError
    return np.frombuffer(unpacked.getbuffer(), np.uint8)


def _unfiltering(lines: Array, depth: int) -> Work[Array]:
    """Each line is a filter's number, and then pixels of `depth` bytes less what it predicts.

    A prediction needs the pixels to the left and above, so a whole diagonal can be done at once.
    """
    filters, height, width = lines[:, 0], len(lines), lines.shape[1] // depth - (depth == 1)
    if filters.max() > _PAETH:
        raise DAMAGED(kind="PNG")
    rows = np.ascontiguousarray(lines[:, 1:])
    if not filters.any():
        return rows
    for y in np.flatnonzero(filters == _NONE):  # As differences, such a row needs no case.
        rows[y, depth:] -= rows[y, :-depth].copy()
    table = _predictions()
    starts = np.maximum(filters, _SUB).astype(np.int32) - 1
    middles = np.repeat(starts * _SPAN**2 + _SPAN**2 // 2, depth)
    pixels, gap = rows.view(f"V{depth}").ravel(), max(width - 1, 1)
    # The last two diagonals, by row, below a row of zeros.
    last, before = np.zeros((2, (height + 1) * depth), np.int32)
    effort = 0
    for diagonal in range(width + height - 1):
        top, bottom = max(0, diagonal - width + 1), min(height, diagonal + 1)
        first = top * width + diagonal - top
        places = slice(first, first + (bottom - top - 1) * gap + 1, gap)
        upper, own = (slice((top + i) * depth, (bottom + i) * depth) for i in (0, 1))
        corner = before[upper]
        index = (last[own] - corner) * _SPAN + (last[upper] - corner) + middles[upper]
        found = table.take(index) + corner.astype(np.uint8) + pixels[places].copy().view(np.uint8)
        pixels[places], before[own] = found.view(pixels.dtype), found
        last, before = before, last
        if (effort := effort + len(found) + 1000) > _BYTES_AT_ONCE:
            effort = 0
            yield diagonal / (width + height)
    return rows


@cache
def _predictions() -> Array:
    """For each filter, from the pixels to the left and above. All are less the one between."""
    left, above = np.indices((_SPAN, _SPAN), np.int16) - 255
    from_left, from_above, from_corner = abs(above), abs(left), abs(left + above)
    others = np.where(from_above <= from_corner, above, 0)
    paeth = np.where(from_left <= np.minimum(from_above, from_corner), left, others)
    return np.stack((left, above, left + above >> 1, paeth)).astype(np.uint8).ravel()
