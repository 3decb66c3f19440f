"""Patterns onto the board: reading what the user brings, and the library."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NotRequired, TypedDict, cast

from lifelab import library
from lifelab.app.rpc.context import Context
from lifelab.app.views.catalogue import KINDS_IN_ORDER, LibraryCard, card_of
from lifelab.app.views.replies import Area, Changed
from lifelab.app.views.scene import area_data, extent_of
from lifelab.core.pattern import CorePattern, Guess
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.formats.intake.unpack import SEVERAL_PATTERNS
from lifelab.formats.problems import MOST_BYTES, TOO_BIG
from lifelab.formats.read import decode_text, reading
from lifelab.rules.grid import OPEN
from lifelab.runs.placing import under
from lifelab.runs.run import Run
from lifelab.runs.run_file import is_run_file
from lifelab.work import Work

_MOST_SHOWN = 100_000
"""Characters of comments."""

OUTGROWS_THE_BOARD = Problem(
    "outgrows_the_board",
    "The pattern does not fit on the {width} × {height} board, so it is on the endless plane.",
    "图案放不进 {width} × {height} 的棋盘，已改在无限平面上打开。",
)


class OpenedPattern(Changed):
    guess: NotRequired[Guess | None]
    """It comes apart from the notices, for the page to offer its opposite."""


class Catalogue(TypedDict):
    kinds: Mapping[library.Kind, Phrase]
    cards: list[LibraryCard]


class About(TypedDict):
    name: Phrase | str
    comments: str
    area: Area
    generation: str
    population: str
    rule: str


class _Tray:
    """Where a pattern waits once it is read, so that a bad file does not even pause the board."""

    pattern: CorePattern | None = None


def check_size(context: Context, size: int) -> int:
    """Refuse a file of this many bytes, or else say how many are allowed."""
    if size > MOST_BYTES:
        raise TOO_BIG()
    return MOST_BYTES


def run_text(context: Context, data: bytes) -> str | None:
    """The text of a run file; nothing for any other file."""
    return decode_text(data) if is_run_file(data) else None


def read(
    context: Context, data: bytes, name: str = "", member: str | None = None, swapped: bool = False
) -> Work[list[str]]:
    """Make a file ready for `open_read`, or list the members of a zip that needs a choice."""
    try:
        pattern = yield from reading(data, member, swapped=swapped)
    except LifeError as error:
        if error.problem is SEVERAL_PATTERNS and member is None:
            return cast(list[str], error.arguments["members"])
        raise
    context.instance(_Tray).pattern = replace(pattern, name=pattern.name or member or name)
    return []


def open_read(context: Context) -> Work[OpenedPattern]:
    tray = context.instance(_Tray)
    pattern, tray.pattern = tray.pattern, None
    return (yield from _open(context, pattern)) if pattern else {}


def catalogue(context: Context) -> Work[Catalogue]:
    entries, cards = library.entries(), []
    for entry in entries:
        cards.append(card_of(entry))
        yield len(cards) / len(entries)
    return {"kinds": KINDS_IN_ORDER, "cards": cards}


def open_entry(context: Context, name: str) -> Work[OpenedPattern]:
    return _open(context, library.load(name))


def about(context: Context) -> About | None:
    """What its file said about the pattern that this run starts from, if it starts from one."""
    run = context.session.run
    start = run.start
    if not isinstance(start, CorePattern) or not (box := start.shape.bounds):
        return None
    entry = next((e for e in library.entries() if e.name["en"] == start.name), None)
    return {
        "name": entry.name if entry else start.name,
        "comments": "\n".join(start.comments[:_MOST_SHOWN])[:_MOST_SHOWN],
        "area": area_data(box),
        "generation": str(start.generation),
        "population": str(start.population),
        "rule": str(run.rule),
    }


def _open(context: Context, pattern: CorePattern) -> Work[OpenedPattern]:
    """A new run: on the pattern's own grid, else the user's board if it fits, else the plane."""
    session, guess = context.session, pattern.guess
    notices = [notice for notice in pattern.notices if not guess or notice != guess["notice"]]
    board = session.world.rule.grid
    keep_board = session.grid_chosen and board.bounded and pattern.rule.grid == OPEN
    box = pattern.shape.bounds
    if keep_board and box and (box.width > board.width or box.height > board.height):
        notices.append(OUTGROWS_THE_BOARD(width=board.width, height=board.height).phrase)
        keep_board = False
    if keep_board:
        pattern = under(pattern.rule.on(board), pattern)
    yield from session.begin(Run(pattern, pattern.rule))
    session.grid_chosen &= session.world.rule.grid in (board, OPEN)
    return {"fit": extent_of(session), "notices": notices, "guess": guess}
