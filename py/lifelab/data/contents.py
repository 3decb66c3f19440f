"""Files as JSON has them: references, and outside the page a part `contents` with the bytes."""

import binascii
import json
import re
import zlib
from collections.abc import Mapping
from math import inf

from lifelab.data import MOST_BYTES, limits
from lifelab.data.files import Files
from lifelab.data.pool import content_of, hold, receive, reference_to, size_of
from lifelab.errors import Problem
from lifelab.work import Work, part

REFERENCE = re.compile(r"sha256:[0-9a-f]{64}:[0-9]{1,12}")
_PACKED = re.compile(REFERENCE.pattern + r'\\*":\\*"([A-Za-z0-9+/=]*)')
_SLICE_BYTES = 2**17

DAMAGED = Problem(
    "damaged_data",
    "The data files in this are damaged. Ask for it again.",
    "其中的数据文件已损坏。请对方重新发送。",
)


def files_holding(given: Mapping[str, bytes]) -> Files:
    references = {name: reference_to(data) for name, data in given.items()}
    held = [hold(references[name], data) for name, data in given.items()]
    return Files(references, held)


def files_from(references: object) -> Files:
    """As a run file or a recipe lists them."""
    if not isinstance(references, Mapping) or not all(
        isinstance(one, str) and REFERENCE.fullmatch(one) for one in references.values()
    ):
        raise DAMAGED()
    limits.check({name: size_of(one) for name, one in references.items()})
    return Files(references)


def held(files: Files) -> Files:
    """The same, but keeping those of their bytes that are known now."""
    return Files(files.references, [hold(one) for one in files.references.values()])


def unpacking(contents: object) -> Work[None]:
    """Receive a part `contents`."""
    if not isinstance(contents, dict) or not all(map(REFERENCE.fullmatch, contents)):
        raise DAMAGED()
    if sum(map(size_of, contents)) > MOST_BYTES:
        raise DAMAGED()
    for number, (reference, packed) in enumerate(contents.items()):
        yield number / len(contents)
        try:
            data = zlib.decompressobj().decompress(
                binascii.a2b_base64(packed), size_of(reference) + 1
            )
        except (ValueError, TypeError, zlib.error) as error:
            raise DAMAGED() from error
        if receive(data) != reference:
            raise DAMAGED()


def packing(names: Mapping[str, str], room: float = inf) -> Work[dict[str, str] | None]:
    """The part `contents` for references and their names. None if it is longer than `room`."""
    contents = {one: content_of(name, one, names) for one, name in names.items()}
    encoded = {}
    for number, (reference, data) in enumerate(contents.items()):
        shares = number / len(contents), (number + 1) / len(contents)
        if (packed := (yield from part(_compressing(data, room * 3 / 4), *shares))) is None:
            return None
        encoded[reference] = binascii.b2a_base64(packed, newline=False).decode()
        room -= len(encoded[reference])
    return encoded


def with_contents(text: str, room: float = inf) -> Work[str | None]:
    """A JSON object that stands alone, unless its files take more than `room` characters."""
    if not (names := names_in(text)):
        return text
    if (total := sum(map(size_of, names))) > MOST_BYTES:
        raise limits.TOO_MUCH(name=[*names.values()][-1], megabytes=total / 2**20)
    if (contents := (yield from packing(names, room))) is None:
        return None
    return "".join(
        [text.rstrip()[:-1], ',"contents":', json.dumps(contents, separators=(",", ":")), "}"]
    )


def names_in(text: str) -> dict[str, str]:
    """Each reference in some JSON, with the key before it, however often that has been quoted."""
    names = dict[str, str]()
    for found in REFERENCE.finditer(text):
        key = text[max(found.start() - 2000, 0) : found.start()].rstrip('\\": ').rpartition('"')[2]
        names.setdefault(found[0], re.sub(r"\\+u([0-9a-f]{4})", _unescaped, key))
    return names


def _unescaped(found: re.Match[str]) -> str:
    return character if (character := chr(int(found[1], 16))).isprintable() else "?"


def packed_length(text: str) -> int:
    """How much of a text is the bytes of data files."""
    return sum(found.end(1) - found.start(1) for found in _PACKED.finditer(text))


def _compressing(data: bytes, room: float) -> Work[bytearray | None]:
    # The quick level packs a table some ten times as fast, and a link has no room for such a one.
    packer, packed = zlib.compressobj(1 if len(data) > 2**22 else 6), bytearray()
    for start in range(0, len(data), _SLICE_BYTES):
        packed += packer.compress(data[start : start + _SLICE_BYTES])
        if len(packed) > room:
            return None
        yield start / len(data)
    packed += packer.flush()
    return packed if len(packed) <= room else None
