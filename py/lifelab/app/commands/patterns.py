"""Patterns onto the board: reading what the user brings, and the library."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NotRequired, TypedDict, cast

from lifelab import library
from lifelab.app.rpc.context import Context
from lifelab.app.session import maps
from lifelab.app.session.session import Session
from lifelab.app.views.catalogue import KINDS_IN_ORDER, LibraryCard, card_of
from lifelab.app.views.replies import Area, Changed
from lifelab.app.views.scene import area_data, extent_of
from lifelab.core.pattern import CorePattern, Guess, Meaning
from lifelab.data.contents import files_from
from lifelab.data.files import NO_FILES, Files
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.formats.intake.unpack import SEVERAL_PATTERNS
from lifelab.formats.problems import MOST_BYTES, TOO_BIG
from lifelab.formats.read import decode_text, reading
from lifelab.rules.grid import OPEN
from lifelab.rules.layer import NO_LAYERS
from lifelab.runs.event_data import ANY_STATES
from lifelab.runs.placing import under
from lifelab.runs.run import Run
from lifelab.runs.run_file import is_run_file
from lifelab.work import Work

_MOST_SHOWN = 100_000
"""Characters of comments."""
_LONGEST_KEY = 256

OUTGROWS_THE_BOARD = Problem(
    "outgrows_the_board",
    "The pattern does not fit on the {width} × {height} board, so it is on the endless plane.",
    "图案放不进 {width} × {height} 的棋盘，已改在无限平面上打开。",
)


class OpenedPattern(Changed):
    guess: NotRequired[Guess | None]
    """It comes apart from the notices, for the page to offer its opposite."""
    key: NotRequired[list[Meaning]]
    """How a map was read, unless its cells were simply the states."""


class Read(TypedDict):
    members: list[str]
    """Those of a zip that needs a choice."""
    names_rule: bool
    for_model: bool
    """Whether it is for `lay`, and not for `open_read`."""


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
    context: Context,
    data: bytes,
    name: str = "",
    member: str | None = None,
    swapped: bool = False,
    key: dict[str, str] | None = None,
    model: bool = False,
) -> Work[Read]:
    """Make a file ready to be opened. Under a `model` it is only asked whether it names a rule."""
    rule = ANY_STATES if model else context.session.world.rule
    try:
        pattern = yield from reading(
            data, member, swapped=swapped, rule=rule, key=None if model else key
        )
    except LifeError as error:
        if error.problem is SEVERAL_PATTERNS and member is None:
            members = cast(list[str], error.arguments["members"])
            return Read(members=members, names_rule=False, for_model=False)
        if not model or not maps.may_be_numbers(error):
            raise
        pattern = CorePattern()
    if not (for_model := model and not pattern.names_rule):
        context.instance(_Tray).pattern = replace(pattern, name=pattern.name or member or name)
    return Read(members=[], names_rule=pattern.names_rule, for_model=for_model)


def open_read(context: Context, references: dict[str, str] | None = None) -> Work[OpenedPattern]:
    """`references` are of data files that the new run is to have."""
    tray, files = context.instance(_Tray), files_from(references or {})
    pattern, tray.pattern = tray.pattern, None
    return (yield from _open(context, pattern, files)) if pattern else {}


def lay(
    context: Context,
    data: bytes,
    name: str = "",
    member: str | None = None,
    swapped: bool = False,
    key: dict[str, str] | None = None,
    references: dict[str, str] | None = None,
) -> Work[OpenedPattern]:
    """Begin the model on the board again, with a map in the layer that is shown."""
    session, files = context.session, files_from(references or {})
    model = session.world.rule
    if not session.world.layers or not model.keeps_state:
        raise NO_LAYERS()
    layer = session.showing.drawn_on(session.world)
    pattern = yield from maps.reading_for(layer, model.spelling, data, member, swapped, key or {})
    pattern = replace(pattern, name=pattern.name or member or name)
    run, pattern = maps.run_on(pattern, model, layer, session.run)
    yield from session.begin(run.with_files(session.run.files | files))
    return _opened(session, pattern)


def states(context: Context) -> list[Phrase]:
    """The names of those that a map's symbols can stand for."""
    world = context.session.world
    layer = context.session.showing.drawn_on(world)
    return [state.name for state in layer.states or world.rule.palette]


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


def _open(context: Context, pattern: CorePattern, files: Files = NO_FILES) -> Work[OpenedPattern]:
    """A new run: on the pattern's own grid, else the user's board if it fits, else the plane."""
    session = context.session
    board = session.world.rule.grid
    box = pattern.shape.bounds
    on_its_line = session.world.rule.line and not pattern.names_rule and box and box.height == 1
    is_wanted = session.grid_chosen or (on_its_line and pattern.rule.on(board).line)
    keep_board = is_wanted and board.bounded and pattern.rule.grid == OPEN
    if keep_board and box and (box.width > board.width or box.height > board.height):
        notice = OUTGROWS_THE_BOARD(width=board.width, height=board.height).phrase
        pattern = replace(pattern, notices=(*pattern.notices, notice))
    elif keep_board:
        pattern = under(pattern.rule.on(board), pattern)
    yield from session.begin(Run(pattern, pattern.rule).with_files(files))
    session.grid_chosen &= session.world.rule.grid in (board, OPEN)
    return _opened(session, pattern)


def _opened(session: Session, pattern: CorePattern) -> OpenedPattern:
    guess = pattern.guess
    notices = [notice for notice in pattern.notices if not guess or notice != guess["notice"]]
    plain = all(one["symbol"] in (" ", str(one["state"])) for one in pattern.key)
    key = [] if plain or len(pattern.key) > _LONGEST_KEY else list(pattern.key)
    return {"fit": extent_of(session), "notices": notices, "guess": guess, "key": key}
