"""Files that hold an array as it is: NumPy's .npy, portable bitmaps (PBM), and pictures."""

import io
import math
import re

import numpy as np

from lifelab.core.pattern import CorePattern
from lifelab.errors import Problem
from lifelab.formats.codecs import bmp, coordinates, png
from lifelab.formats.draft import FIRST_OF_SEVERAL, Draft
from lifelab.formats.intake.contents import ARRAY, PBM_SIZE, PNG, is_picture
from lifelab.formats.maps import cells, picture
from lifelab.formats.maps.cells import Array
from lifelab.formats.maps.key import MEASUREMENTS, MOST_KINDS, NOT_A_MAP
from lifelab.formats.problems import MOST_CELLS, MOST_ROWS, TOO_MUCH
from lifelab.work import Work, part

PLAIN_PBM = re.compile(r"\s*+P1" + PBM_SIZE + r"\s")

DAMAGED = Problem(
    "damaged_array",
    "The {kind} file is cut off or damaged, or holds something other than a plain array.",
    "{kind} 文件不完整、已损坏，或其中不是普通的数组。",
)


def reading(data: bytes, draft: Draft) -> Work[CorePattern]:
    if is_picture(data):
        found = yield from part(decoding_picture(data), 0, 0.7)
        return (yield from part(picture.reading(found, draft), 0.7, 1))
    array = array_in(data)
    if data.startswith(b"P4"):
        return (yield from cells.reading(array, draft))
    return (yield from _reading_npy(array, draft))


def decoding_picture(data: bytes) -> Work[picture.Picture]:
    return png.decoding(data) if PNG.match(data) else bmp.decoding(data)


def array_in(data: bytes) -> Array:
    header = ARRAY.match(data)
    if not header or not header[1]:
        return _array_in_npy(data)
    width, height = int(header[1]), int(header[2])
    if width * height > MOST_CELLS:
        raise TOO_MUCH()
    if not 0 < (size := height * math.ceil(width / 8)) <= len(data) - header.end():
        raise DAMAGED(kind="PBM")
    packed = np.frombuffer(data, np.uint8, size, header.end()).reshape(height, -1)
    return np.unpackbits(packed, axis=1, count=width)


def reading_plain_pbm(text: str, draft: Draft) -> Work[CorePattern]:
    header = PLAIN_PBM.match(text)
    assert header
    width, height = int(header[1]), int(header[2])
    digits = re.sub(r"#.*", "", text[header.end() :]).encode().translate(None, b" \t\n")
    if not digits or len(digits) != width * height or digits.translate(None, b"01"):
        raise DAMAGED(kind="PBM")
    return cells.reading(np.frombuffer(digits, np.uint8).reshape(height, width) & 1, draft)


def _array_in_npy(data: bytes) -> Array:
    """Unlike `np.load`, this allocates nothing on the header's word. Pickles are refused."""
    from numpy.lib import format as npy

    file = io.BytesIO(data)
    try:
        is_old = npy.read_magic(file) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_old else npy.read_array_header_2_0
        shape, by_columns, dtype = read_header(file)
        array = np.frombuffer(data, dtype, math.prod(shape), file.tell())
        if dtype.kind == "U":  # NumPy does not check that these are characters.
            data[file.tell() :].decode("utf-32-be" if dtype.byteorder == ">" else "utf-32-le")
        array = array.reshape(shape, order="F" if by_columns else "C")
    except Exception:  # NumPy's parser of headers raises whatever it meets.
        raise DAMAGED(kind=".npy") from None
    if not array.size or array.dtype.kind not in "biufcSU":
        raise DAMAGED(kind=".npy")
    return array


def _reading_npy(array: Array, draft: Draft) -> Work[CorePattern]:
    if array.ndim == 1 and array.dtype.kind in "iuf" and array.max() > MOST_KINDS:
        raise NOT_A_MAP(why=MEASUREMENTS)
    has_channels = array.ndim == 3 and array.shape[2] in (3, 4) and array.dtype.kind in "iu"
    if has_channels and array.min() >= 0 and MOST_KINDS < array.max() < 256:
        return picture.reading(picture.Picture(array.astype(np.uint8)), draft)
    array = np.atleast_2d(array)
    while array.ndim > 2:  # a channel, or a history
        if array.shape[-1] > 1 and len(array) > 1:
            draft.notify(FIRST_OF_SEVERAL())
        array = array[0] if array.shape[-1] > 1 else array[..., 0]
    # Two or three columns may be coordinates, as from np.argwhere.
    if array.shape[1] in (2, 3) and len(array) <= MOST_ROWS and array.dtype.kind in "iuf":
        lines = ("%s " * array.shape[1] + "\n") * len(array) % tuple(array.ravel().tolist())
        if reader := coordinates.reader_of_bare(lines):
            return reader(draft)
    return cells.reading(array.real, draft)
