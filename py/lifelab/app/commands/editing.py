"""What can be done with a selection, and with a ghost: a pattern that waits to be stamped.

The page holds both, the ghost as RLE, so nothing is kept here. A command that changes the board is
one step of Undo, and replies with the `area` that is selected afterwards.
"""

from lifelab import library
from lifelab.app.arranging import Piece, edit_as_shown, lift, nudged, piece_of, put, turn
from lifelab.app.desk import Desk
from lifelab.app.portrait import portrait
from lifelab.app.scene import Reply, area_data, in_negative
from lifelab.core.blocks import Blocks
from lifelab.core.pattern import Pattern
from lifelab.core.rect import Rect, clip
from lifelab.engine.board import LARGEST_SIDE
from lifelab.errors import Problem
from lifelab.formats.read import reading
from lifelab.formats.write import writing
from lifelab.lab.events import Fill
from lifelab.rules.grid import OPEN
from lifelab.rules.rule import Rule
from lifelab.work import Work, part

Area = dict[str, str]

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


def everything(desk: Desk) -> Area | None:
    """All of a bounded board, or else all the cells."""
    world = desk.session.world
    area = Rect.of(world.rule.grid) if world.rule.grid.bounded else world.bounds
    return area_data(area) if area else None


def copy(desk: Desk, area: Area) -> Work[bytes]:
    """The selected cells as RLE. It names no grid, which would make Golly change its own."""
    world = desk.session.world
    if not (piece := (yield from part(lift(world, _on_grid(desk, area)), 0, 0.3))):
        raise NOTHING_SELECTED()
    return (yield from part(_spell(piece.cells, world.rule), 0.3, 1))


def cut(desk: Desk, area: Area) -> Work[Reply]:
    rle = yield from copy(desk, area)
    return {**(yield from clear(desk, area)), "rle": rle}


def clear(desk: Desk, area: Area) -> Work[Reply]:
    if (rect := _on_grid(desk, area)).area:
        yield from edit_as_shown(desk.session, rect)
    return {"area": area}


def fill(desk: Desk, area: Area) -> Work[Reply]:
    session, rect = desk.session, _on_grid(desk, area)
    if max(rect.width, rect.height) > LARGEST_SIDE:
        raise TOO_LARGE_TO_FILL()
    if rect.area:
        density = 1 - FILL_DENSITY if in_negative(session.world) else FILL_DENSITY
        yield from session.strike(Fill(generation=0, area=rect, density=density))
    return {"area": area}


def turn_selection(desk: Desk, area: Area, how: str) -> Work[Reply]:
    """`how` is "rotate", "flip_across" or "flip_down"."""
    world, rect = desk.session.world, _on_grid(desk, area)
    if not (piece := (yield from part(lift(world, rect), 0, 0.2))):
        return {"area": area}
    piece, frame = yield from part(turn(piece, rect, how, world.rule), 0.2, 0.9)
    return (yield from part(_rearrange(desk, rect, piece, frame), 0.9, 1))


def preview(desk: Desk, area: Area) -> Work[Reply | None]:
    """The look of the selected cells, to follow the pointer while they are moved."""
    piece = yield from lift(desk.session.world, _on_grid(desk, area))
    return (yield from _look(piece)) if piece else None


def move(desk: Desk, area: Area, x: str, y: str) -> Work[Reply]:
    """Move the selected cells by this much."""
    rect, shift = _on_grid(desk, area), (int(x), int(y))
    if not (piece := (yield from lift(desk.session.world, rect))):
        return {"area": area_data(nudged(rect.moved(*shift), desk.session.world.rule.grid))}
    if nudged(box := piece.box.moved(*shift), desk.session.world.rule.grid) == piece.box:
        return {"area": area}
    return (yield from _rearrange(desk, rect, piece._replace(box=box), rect.moved(*shift)))


def ghost(desk: Desk, data: bytes) -> Work[Reply]:
    return (yield from _ghost_of(desk, (yield from reading(data))))


def ghost_of_entry(desk: Desk, name: str) -> Work[Reply]:
    return _ghost_of(desk, library.load(name))


def turn_ghost(desk: Desk, rle: bytes, how: str) -> Work[Reply]:
    pattern = yield from part(reading(rle), 0, 0.2)
    piece = yield from _piece_of(pattern)
    piece, _ = yield from part(turn(piece, piece.box, how, desk.session.world.rule), 0.2, 0.6)
    return (yield from part(_ghost_data(piece, pattern.rule), 0.6, 1))


def aim(desk: Desk, area: Area) -> Area:
    """Where cells that are dropped on this area would land."""
    return area_data(nudged(_rect(area), desk.session.world.rule.grid))


def stamp(desk: Desk, rle: bytes, area: Area) -> Work[Reply]:
    piece = yield from _piece_of((yield from reading(rle)))
    return {"area": area_data((yield from put(desk.session, piece._replace(box=_rect(area)))))}


def _rearrange(desk: Desk, source: Rect, piece: Piece, frame: Rect) -> Work[Reply]:
    """Clear the source and put a piece down; its frame goes wherever it is nudged to."""
    box = yield from put(desk.session, piece, source)
    frame = frame.moved(box.x - piece.box.x, box.y - piece.box.y)
    return {"area": area_data(clip(frame, desk.session.world.rule.grid))}


def _ghost_of(desk: Desk, pattern: Pattern) -> Work[Reply]:
    piece, notices = (yield from _piece_of(pattern)), list(pattern.notices)
    theirs, ours = pattern.rule, desk.session.world.rule
    if pattern.names_rule and (theirs.table, theirs.states) != (ours.table, ours.states):
        notices.append(OTHER_RULE(theirs=theirs.spelling, ours=ours.spelling).phrase)
    return {**(yield from _ghost_data(piece, theirs)), "notices": notices}


def _piece_of(pattern: Pattern) -> Work[Piece]:
    if not (piece := (yield from piece_of(pattern.shape))):
        raise NO_CELLS()
    return piece


def _ghost_data(piece: Piece, rule: Rule) -> Work[Reply]:
    look = yield from part(_look(piece), 0, 0.2)
    return {**look, "rle": (yield from part(_spell(piece.cells, rule), 0.2, 1))}


def _look(piece: Piece) -> Work[Reply]:
    picture = yield from portrait(piece.cells, _GHOST_SIDE)
    return {"area": area_data(piece.box), "picture": picture}


def _spell(cells: Blocks, rule: Rule) -> Work[bytes]:
    return writing(Pattern(cells, rule.on(OPEN)), "rle")


def _rect(area: Area) -> Rect:
    return Rect(*(int(area[name]) for name in Rect._fields))


def _on_grid(desk: Desk, area: Area) -> Rect:
    return clip(_rect(area), desk.session.world.rule.grid)
