"""Telling lessons and hand-ins from the other files that arrive, loose or in a zip."""

from typing import Literal, TypedDict

from lifelab.course.hand_in import (
    LARGEST_BYTES,
    MOST_DATA_BYTES,
    is_hand_in,
    packed_hand_ins,
    whole_hand_ins,
)
from lifelab.course.lesson import is_lesson
from lifelab.errors import LifeError, Problem
from lifelab.formats.intake.unpack import SEVERAL_PATTERNS, unpacking
from lifelab.formats.text import decode_text
from lifelab.runs.run_file import is_run_file
from lifelab.work import Work

MOST_FILES = 1000
_SUFFIXES = (".json", ".toml")

TOO_MANY = Problem(
    "too_many_hand_ins",
    f"At most {MOST_FILES:,} files can be marked at a time.",
    f"一次最多批改 {MOST_FILES:,} 个文件。",
)


class KnownFile(TypedDict):
    name: str
    kind: Literal["lesson", "hand-in", "run", "other"]
    data: bytes


def identifying(name: str, data: bytes, marking: bool = False) -> Work[list[KnownFile]]:
    """The file with its kind; or, if it is a zip with classwork or runs in it, all its members.

    A collection of patterns is not unpacked just to find that out, unless for `marking`.
    """
    if not data.startswith(b"PK"):
        return _emptied(_files(name, data))
    try:
        members = _files(name, (yield from unpacking(data, None, lambda _: True)))
    except LifeError as error:
        names = error.arguments["members"] if error.problem is SEVERAL_PATTERNS else []
        assert isinstance(names, list)
        members = []
        if marking or any(member.lower().endswith(_SUFFIXES) for member in names):
            if len(names) > MOST_FILES:
                raise TOO_MANY() from None
            for member in names:
                members += yield from _member(data, member)
    kinds = {file["kind"] for file in members}
    if "hand-in" in kinds:
        # A lesson among a class's uploads may be a student's, so it is not taken for the teacher's.
        return _emptied([{**f, "kind": "other"} if f["kind"] == "lesson" else f for f in members])
    return members if kinds - {"other"} else [KnownFile(name=name, kind="other", data=b"")]


def _emptied(files: list[KnownFile]) -> list[KnownFile]:
    """Only classwork need go back to the page."""
    return [f if f["kind"] in ("lesson", "hand-in") else {**f, "data": b""} for f in files]


def _member(archive: bytes, name: str) -> Work[list[KnownFile]]:
    try:
        return _files(name, (yield from unpacking(archive, name, lambda _: True)))
    except LifeError:
        return [KnownFile(name=name, kind="other", data=b"")]


def _files(name: str, data: bytes) -> list[KnownFile]:
    start = data[: LARGEST_BYTES + MOST_DATA_BYTES + 1]  # enough to be refused as too big
    text = decode_text(data[: LARGEST_BYTES + 1])
    if is_hand_in(text):
        several = [*whole_hand_ins(text), *packed_hand_ins(text)]
        split = len(several) > 1 and len(data) <= LARGEST_BYTES
        parts = [one.encode() for one in several] if split else [start]
        return [KnownFile(name=name, kind="hand-in", data=part) for part in parts]
    if is_run_file(data):
        return [KnownFile(name=name, kind="run", data=data)]
    if is_lesson(text):
        return [KnownFile(name=name, kind="lesson", data=start)]
    packed = [
        KnownFile(name=name, kind="hand-in", data=one.encode()) for one in packed_hand_ins(text)
    ]
    return packed or [KnownFile(name=name, kind="other", data=data)]
