"""A picture's pixels as numbers, and as a map with a cell for each."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lifelab.core.pattern import CorePattern
from lifelab.errors import Problem
from lifelab.formats.draft import Draft
from lifelab.formats.maps import cells, colours
from lifelab.formats.maps.cells import Array
from lifelab.formats.maps.colours import TRANSPARENT
from lifelab.formats.maps.key import state_count
from lifelab.formats.problems import MEGABYTE, MOST_BYTES, MOST_ROWS
from lifelab.work import Work, part

MOST_PIXELS = 2**26
_CLEAR = 2**24
_FEW_COLOURS = 16
"""So few were each chosen, however alike they are."""
_STEPS = 1, 17, 51
"""Each channel is rounded to a multiple of the first of these that leaves 256 colours or fewer."""

TOO_LARGE = Problem(
    "picture_too_big",
    f"The picture is too large, at {{width:,}} × {{height:,}}: the limit is {MOST_PIXELS:,} "
    f"pixels, and {MOST_BYTES // MEGABYTE} MB unpacked. Scale it down.",
    f"图片太大（{{width:,}} × {{height:,}}）：上限为 {MOST_PIXELS:,} 个像素，"
    f"且解压后不超过 {MOST_BYTES // MEGABYTE} MB。请先缩小图片。",
)
DAMAGED = Problem(
    "damaged_picture",
    "The {kind} picture is cut off or damaged. Save or download it again.",
    "{kind} 图片不完整或已损坏。请重新保存或下载。",
)
MANY_COLOURS = Problem(
    "many_colours",
    "Similar colours were merged, which left {count}.",
    "已合并相近的颜色，剩下 {count} 种。",
)


@dataclass(frozen=True)
class Picture:
    pixels: Array
    """Rows, columns and channels: grey or red, green and blue, and perhaps alpha."""
    palette: Array | None = None
    """The channels of each colour, if the one channel of a pixel is only its number."""

    def numbers(self) -> Array:
        """A grey picture has no axis of channels."""
        full = self.pixels if self.palette is None else self.palette[self.pixels[..., 0]]
        return full[..., 0] if full.shape[2] == 1 else full


def check_size(width: int, height: int, bits: int) -> None:
    area = width * height
    if area > MOST_PIXELS or area * bits > 8 * MOST_BYTES or max(width, height) > MOST_ROWS:
        raise TOO_LARGE(width=width, height=height)


def reading(picture: Picture, draft: Draft) -> Work[CorePattern]:
    pixels, palette = picture.pixels, picture.palette
    if palette is None and pixels.shape[2] == 1:
        if pixels.dtype != np.uint8:  # Sixteen bits of grey hold either small numbers, or shades.
            pixels = (pixels if pixels.max() < 256 else pixels >> 8).astype(np.uint8)
        palette = np.arange(256, dtype=np.uint8)[:, None]
    if palette is not None:
        names = list(map(_name, _packed(palette).tolist()))
        found = yield from part(cells.counting(pixels[..., 0]), 0, 0.4)
        assert found
        return (yield from part(_keying(pixels[..., 0], *found, draft, names.__getitem__), 0.4, 1))
    packed = np.empty(pixels.shape[:2], np.uint32)
    for attempt, step in enumerate(_STEPS):
        start = 0.2 * attempt
        for top, band in cells.bands(pixels):
            packed[top : top + len(band)] = _packed(band, step)
            yield start + 0.1 * top / len(pixels)
        if found := (yield from part(cells.counting(packed), start + 0.1, start + 0.2)):
            break
    assert found
    return (yield from part(_keying(packed, *found, draft, _name, rounded=step > 1), 0.6, 1))


def _keying(
    array: Array,
    values: Array,
    times: Array,
    draft: Draft,
    name: Callable[[int], str],
    rounded: bool = False,
) -> Work[CorePattern]:
    """As `cells.keying`, with all the shades of one paint as one colour."""
    counts = Counter[str]()
    for value, count in zip(values.tolist(), times.tolist(), strict=True):
        counts[name(value)] += int(count)
    uneven = rounded or len(counts) > max(_FEW_COLOURS, state_count(draft.layer) + 1)
    named = {colours.spelt(str(said)) for said in draft.key}
    paints = colours.paints(counts, named) if uneven else {}
    left = {paints.get(shade, shade) for shade in counts}
    if rounded or len(left) < len(counts):
        draft.notify(MANY_COLOURS(count=len(left)))
        draft.key = {colours.meant_by(str(said), left): state for said, state in draft.key.items()}
    return cells.keying(array, values, times, draft, lambda v: paints.get(name(v), name(v)))


def _packed(pixels: Array, step: int = 1) -> Array:
    """One number for each colour. Whatever is more than half clear is one colour."""
    if pixels.dtype != np.uint8:
        pixels = (pixels >> 8).astype(np.uint8)
    levels = (step * np.rint(np.arange(256) / step)).astype(np.uint8)
    count, shades = pixels.shape[-1], levels.take(pixels) if step > 1 else pixels
    red, green, blue = (shades[..., i * (count > 2)].astype(np.uint32) for i in range(3))
    packed: Array = red << 16 | green << 8 | blue
    if count in (2, 4):
        packed[pixels[..., -1] < 128] = _CLEAR
    return packed


def _name(colour: int) -> str:
    return TRANSPARENT if colour == _CLEAR else f"#{colour:06x}"


def samples(rows: Array, bits: int, count: int) -> Array:
    """The first `count` numbers of each row of bytes, which hold them highest bits first."""
    if bits >= 8:
        return rows[:, :count] if bits == 8 else rows.view(">u2").astype(np.uint16)
    shifts = np.arange(8 - bits, -1, -bits, dtype=np.uint8)
    each_byte = np.arange(256, dtype=np.uint8)[:, None] >> shifts & 2**bits - 1
    found: Array = each_byte[rows].reshape(len(rows), -1)
    return found[:, :count]
