"""Bytes or text into a pattern: unpack, decode, recognise the format, and run its reader."""

from lifelab.core.pattern import CorePattern
from lifelab.errors import LifeError
from lifelab.formats.codecs import arrays
from lifelab.formats.draft import Draft
from lifelab.formats.intake.recognise import ONLY_COMMENTS, recognising
from lifelab.formats.intake.unpack import unpacking
from lifelab.formats.problems import MOST_BYTES, TOO_BIG
from lifelab.formats.text import PIECE, cleaning, decode_text
from lifelab.work import Work, finish, part

__all__ = ["decode_text", "read_pattern", "reading"]


def read_pattern(data: bytes | str) -> CorePattern:
    return finish(reading(data))


def reading(
    data: bytes | str, member: str | None = None, *, swapped: bool = False
) -> Work[CorePattern]:
    """`member` chooses a file of a zip, from the `members` of the error "several_patterns".

    `swapped` asks for the opposite of the pattern's `guess`.
    """
    draft = Draft(swapped=swapped)
    if len(data) > MOST_BYTES:
        raise TOO_BIG()
    if not isinstance(data, str):
        data = yield from part(unpacking(bytes(data), member, _begins_pattern), 0, 0.05)
        if arrays.BINARY.match(data):
            return (yield from part(arrays.reading(data, draft), 0.05, 1))
    text = yield from part(cleaning(data), 0.05, 0.1)
    del data  # It may be a hundred megabytes.
    reader = yield from part(recognising(text, draft), 0.1, 0.1)
    return (yield from part(reader(draft), 0.1, 1))


def _begins_pattern(beginning: bytes) -> bool:
    if arrays.BINARY.match(beginning):
        return True
    try:
        finish(recognising(decode_text(beginning), Draft()))
    except LifeError as error:
        return error.problem is ONLY_COMMENTS and len(beginning) >= PIECE
    return True
