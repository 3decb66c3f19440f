"""Bytes or text into a pattern: unpack, decode, recognise the format, and run its reader."""

from collections.abc import Mapping

from lifelab.core.pattern import CorePattern
from lifelab.errors import LifeError
from lifelab.formats.draft import Draft
from lifelab.formats.intake.recognise import ONLY_COMMENTS, recognising
from lifelab.formats.problems import MOST_BYTES, TOO_BIG
from lifelab.formats.text import PIECE, cleaning, decode_text
from lifelab.rules.grid import OPEN
from lifelab.rules.parse import LIFE
from lifelab.rules.rule import Rule
from lifelab.work import Work, finish, part

__all__ = ["decode_text", "read_pattern", "reading"]


def read_pattern(data: bytes | str) -> CorePattern:
    return finish(reading(data))


def reading(
    data: bytes | str,
    member: str | None = None,
    *,
    swapped: bool = False,
    rule: Rule | None = None,
    key: Mapping[str, int | str] | None = None,
) -> Work[CorePattern]:
    """`member` chooses a file of a zip, from the `members` of the error "several_patterns".

    `swapped` asks for the opposite of the pattern's `guess`. A file that names no rule is read
    under `rule`, on the open plane. `key` says which of a map's symbols is which state.
    """
    draft = Draft(rule.on(OPEN) if rule else LIFE, swapped=swapped, key=key or {})
    if len(data) > MOST_BYTES:
        raise TOO_BIG()
    if not isinstance(data, str):
        from lifelab.formats.intake.contents import opening  # Only now, to start sooner.

        data = yield from part(opening(data, draft.notify, member, _begins_pattern), 0, 0.1)
        if isinstance(data, bytes):
            from lifelab.formats.codecs import arrays

            return (yield from part(arrays.reading(data, draft), 0.1, 1))
    else:
        data = yield from part(cleaning(data), 0, 0.1)
    if "@RULE" in data:
        from lifelab.formats.intake.tables import take_table

        data, table = take_table(data)
        if table:  # Unless the pattern names another.
            draft.rule, draft.names_rule = table, True
    reader = yield from part(recognising(data, draft), 0.1, 0.1)
    return (yield from part(reader(draft), 0.1, 1))


def _begins_pattern(beginning: bytes) -> bool:
    from lifelab.formats.intake.boards import NO_MAP
    from lifelab.formats.intake.contents import ARRAY

    if ARRAY.match(beginning):
        return True
    try:
        return finish(recognising(decode_text(beginning), Draft())) is not NO_MAP
    except LifeError as error:
        return error.problem is ONLY_COMMENTS and len(beginning) >= PIECE
