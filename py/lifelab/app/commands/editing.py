"""What can be done with a selection, and with a ghost: a pattern that waits to be stamped.

The session holds the selection, and the page holds the ghost, as RLE. A command that changes the
board is one step of Undo.
"""

from typing import TypedDict

from lifelab import library
from lifelab.app.rpc.context import Context
from lifelab.app.session import selection
from lifelab.app.session.held import Held
from lifelab.app.session.negative import in_negative
from lifelab.app.session.selection import as_shown, hold, moved, pick_up
from lifelab.app.session.transforms import Piece, nudged, piece_of, turn
from lifelab.app.views.replies import Area, Picture
from lifelab.app.views.scene import area_data
from lifelab.app.views.thumbnail import thumbnail
from lifelab.core.blocks import Blocks
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.engine.world import LARGEST_SIDE
from lifelab.errors import Phrase, Problem
from lifelab.formats.read import reading
from lifelab.formats.write import writing
from lifelab.rules.grid import OPEN
from lifelab.rules.rule import Rule
from lifelab.runs.events import Fill
from lifelab.work import Work, part

FILL_DENSITY = 0.35
_GHOST_SIDE = 1024

NO_CELLS = Problem("no_cells", "The pattern has no live cells.", "这个图案没有活细胞。")
NOTHING_SELECTED = Problem(
    "nothing_selected", "There are no live cells in the selection.", "选区里没有活细胞。"
)
TOO_LARGE_TO_FILL = Problem(
    "too_large_to_fill",
    f"A random fill can cover at most {LARGEST_SIDE:,} × {LARGEST_SIDE:,} cells.",
    f"随机填充最多覆盖 {LARGEST_SIDE:,} × {LARGEST_SIDE:,} 格。",
)
OTHER_RULE = Problem(
    "made_for_another_rule",
    "This pattern was made for the rule {theirs}; here it will follow {ours}.",
    "这个图案是为规则 {theirs} 设计的；在这里它将按 {ours} 演化。",
)


class Look(TypedDict):
    area: Area
    picture: Picture


class Ghost(Look):
    rle: bytes
    notices: list[Phrase]


def select(context: Context, area: Area | None) -> None:
    selection.select(context.session, _rect(area) if area else None)


def select_all(context: Context) -> None:
    """All of a bounded board, or else all the cells."""
    world = context.session.world
    grid = world.rule.grid
    selection.select(context.session, Rect.of(grid) if grid.bounded else world.bounds)


def copy(context: Context) -> Work[bytes]:
    """The selected cells as RLE. It names no grid, which would make Golly change its own."""
    held = yield from part(_selected(context), 0, 0.3)
    if not held or not held.piece:
        raise NOTHING_SELECTED()
    return (yield from part(_spell(held.piece.cells, context.session.world.rule), 0.3, 1))


def cut(context: Context) -> Work[bytes]:
    rle = yield from copy(context)
    yield from clear(context)
    return rle


def clear(context: Context) -> Work[None]:
    session = context.session
    if chosen := session.notes.selection:
        held = chosen.held
        if not held or held.generation != session.generation:
            generation = yield from session.generation_by_hand()
            held = Held(None, chosen.area, chosen.area, session.next_id, generation)
        yield from hold(session, as_shown(session, held)._replace(piece=None))
        selection.select(session, chosen.area)


def fill(context: Context) -> Work[None]:
    session = context.session
    if chosen := session.notes.selection:
        if max(chosen.area.width, chosen.area.height) > LARGEST_SIDE:
            raise TOO_LARGE_TO_FILL()
        density = 1 - FILL_DENSITY if in_negative(session.world) else FILL_DENSITY
        yield from session.strike(
            Fill(generation=0, area=chosen.area, density=density, layer=session.layer)
        )


def turn_selection(context: Context, how: str) -> Work[None]:
    """`how` is "rotate", "flip_across" or "flip_down"."""
    session, held = context.session, (yield from part(_selected(context), 0, 0.2))
    if held and held.piece:
        piece, frame = yield from part(
            turn(held.piece, held.frame, how, session.world.rule), 0.2, 0.9
        )
        yield from part(hold(session, held._replace(piece=piece, frame=frame)), 0.9, 1)


def preview(context: Context) -> Work[Look | None]:
    """The look of the selected cells, to follow the pointer while they are moved."""
    held = yield from _selected(context)
    piece = held and as_shown(context.session, held).piece
    return (yield from _look(piece)) if piece else None


def move(context: Context, x: str, y: str) -> Work[None]:
    """Move the selected cells by this much."""
    session = context.session
    if held := (yield from _selected(context)):
        before = as_shown(session, held)
        after = as_shown(session, moved(before, int(x), int(y)))
        if not after.piece:
            selection.select(session, after.frame)
        elif after.frame != before.frame:
            yield from hold(session, after)


def ghost(context: Context, data: bytes) -> Work[Ghost]:
    return (yield from _ghost_of(context, (yield from reading(data))))


def ghost_of_entry(context: Context, name: str) -> Work[Ghost]:
    return _ghost_of(context, library.load(name))


def turn_ghost(context: Context, rle: bytes, how: str) -> Work[Ghost]:
    pattern = yield from part(reading(rle), 0, 0.2)
    piece = yield from _piece_of(pattern)
    piece, _ = yield from part(turn(piece, piece.box, how, context.session.world.rule), 0.2, 0.6)
    return (yield from part(_ghost_data(piece, pattern.rule), 0.6, 1))


def aim(context: Context, area: Area) -> Area:
    """Where cells that are dropped on this area would land."""
    return area_data(nudged(_rect(area), context.session.world.rule.grid))


def stamp(context: Context, rle: bytes, area: Area, select: bool = False) -> Work[None]:
    """Add cells to the board. If they are to be selected, the selection holds them."""
    session, box = context.session, _rect(area)
    piece = (yield from _piece_of((yield from reading(rle))))._replace(box=box)
    held = Held(piece, box, None, session.next_id, (yield from session.generation_by_hand()))
    yield from hold(session, as_shown(session, held))
    if not select:
        selection.select(session, None)


def _selected(context: Context) -> Work[Held | None]:
    chosen = context.session.notes.selection
    return (yield from pick_up(context.session, chosen)) if chosen else None


def _ghost_of(context: Context, pattern: CorePattern) -> Work[Ghost]:
    piece, notices = (yield from _piece_of(pattern)), list(pattern.notices)
    theirs, ours = pattern.rule, context.session.world.rule
    if pattern.names_rule and not theirs.acts_like(ours):
        notices.append(OTHER_RULE(theirs=theirs.spelling, ours=ours.spelling).phrase)
    return {**(yield from _ghost_data(piece, theirs)), "notices": notices}


def _piece_of(pattern: CorePattern) -> Work[Piece]:
    if not (piece := (yield from piece_of(pattern.shape))):
        raise NO_CELLS()
    return piece


def _ghost_data(piece: Piece, rule: Rule) -> Work[Ghost]:
    look = yield from part(_look(piece), 0, 0.2)
    return {**look, "rle": (yield from part(_spell(piece.cells, rule), 0.2, 1)), "notices": []}


def _look(piece: Piece) -> Work[Look]:
    picture = yield from thumbnail(piece.cells, _GHOST_SIDE)
    return {"area": area_data(piece.box), "picture": picture}


def _spell(cells: Blocks, rule: Rule) -> Work[bytes]:
    return writing(CorePattern(cells, rule.on(OPEN)), "rle")


def _rect(area: Area) -> Rect:
    return Rect(int(area["x"]), int(area["y"]), int(area["width"]), int(area["height"]))
