"""BMP: a header, perhaps a palette, and rows of pixels from the bottom up."""

import struct

import numpy as np

from lifelab.formats.maps.cells import Array, bands
from lifelab.formats.maps.picture import DAMAGED, Picture, check_size, samples
from lifelab.formats.problems import OTHER_FORMAT, SAVE_AS_PNG
from lifelab.work import Work

_OLDEST_HEADER, _HEADER_WITH_ALPHA = 12, 56
_PLAIN, _WITH_MASKS = 0, 3
_USUAL_MASKS = {16: (0x7C00, 0x3E0, 0x1F), 32: (0xFF0000, 0xFF00, 0xFF)}


def decoding(data: bytes) -> Work[Picture]:
    try:
        start, header = struct.unpack_from("<II", data, 10)
        is_oldest = header == _OLDEST_HEADER
        layout = "<HHxxH" if is_oldest else "<iixxHI"
        width, height, bits, packing, *_ = *struct.unpack_from(layout, data, 18), _PLAIN
        masks: tuple[int, ...] = _USUAL_MASKS.get(bits, ())
        if packing == _WITH_MASKS:
            masks = struct.unpack_from("<4I" if header >= _HEADER_WITH_ALPHA else "<3I", data, 54)
    except struct.error:
        raise DAMAGED(kind="BMP") from None
    if packing not in (_PLAIN, _WITH_MASKS):
        kind = {"en": "compressed BMP", "zh": "压缩 BMP"}
        raise OTHER_FORMAT(kind=kind, advice=SAVE_AS_PNG)
    check_size(width, abs(height), bits)
    stride = (width * bits + 31) // 32 * 4
    size = stride * abs(height)
    if size <= 0 or bits not in (1, 2, 4, 8, 16, 24, 32) or start + size > len(data):
        raise DAMAGED(kind="BMP")
    rows = np.frombuffer(data, np.uint8, size, start).reshape(-1, stride)[
        :: -1 if height > 0 else 1
    ]
    if bits <= 8:
        return _with_palette(samples(rows, bits, width), data[14 + header : start], 4 - is_oldest)
    pixels = rows[:, : width * bits // 8].reshape(len(rows), width, -1)
    if bits == 24:
        return Picture(pixels[..., ::-1])
    return (yield from _masking(pixels.view(f"<u{bits // 8}")[..., 0], masks))


def _with_palette(numbers: Array, colours: bytes, size: int) -> Picture:
    count = min(len(colours) // size, 256)
    if numbers.max() >= count:
        raise DAMAGED(kind="BMP")
    palette = np.frombuffer(colours, np.uint8, count * size).reshape(count, size)[:, 2::-1]
    # The format has no other way to hold a grey picture.
    return Picture(numbers[..., None], palette if np.ptp(palette, axis=1).any() else palette[:, :1])


def _masking(words: Array, masks: tuple[int, ...]) -> Work[Picture]:
    """Each mask picks the bits of one channel."""
    if not all(masks[:3]):
        raise DAMAGED(kind="BMP")
    masks = tuple(filter(None, masks))
    pixels = np.empty((*words.shape, len(masks)), np.uint8)
    for top, band in bands(words):
        for channel, mask in enumerate(masks):
            pixels[top : top + len(band), :, channel] = (band.astype(np.int64) & mask) * 255 // mask
        yield top / len(words)
    # Many programs leave the alpha channel at zero, and mean nothing by it.
    return Picture(pixels if pixels[..., 3:].any() else pixels[..., :3])
