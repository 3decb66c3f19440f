"""The selection. Once it has been turned, moved or pasted, it holds its own cells.

Those cells are one edit of the run, which each further turn or move rewrites. So they pass over
other cells without taking them along, until another edit or another generation puts them down.
"""

from lifelab.app.session.held import Held, Selection
from lifelab.app.session.negative import in_negative, shown
from lifelab.app.session.session import Session
from lifelab.app.session.transforms import MOST_CELLS, TOO_MANY, Piece, lift, nudged
from lifelab.core.blocks import EMPTY, FARTHEST, Blocks
from lifelab.core.quadtree import Quadtree
from lifelab.core.rect import Rect, clip
from lifelab.core.shape import Shape
from lifelab.errors import Problem
from lifelab.runs.events import Edit
from lifelab.work import Work

DOES_NOT_FIT = Problem(
    "does_not_fit",
    "These {width:,} × {height:,} cells do not fit on the board. Make it larger in the Board tab.",
    "这片 {width:,} × {height:,} 的细胞放不进棋盘。请在“棋盘”标签页里把它调大。",
)


def select(session: Session, area: Rect | None) -> None:
    """Put down what was selected, and mark the part of another area that is on the board."""
    area = area and clip(area, session.world.rule.grid)
    selection = Selection(area) if area and area.area else None
    session.notes = session.notes._replace(selection=selection)


def pick_up(session: Session, selection: Selection) -> Work[Held]:
    """The cells that the selection holds, or else those within it."""
    if selection.held and selection.held.generation == session.generation:
        return selection.held
    area = clip(selection.area, session.world.rule.grid)
    piece = yield from lift(session.world.layer(session.layer), area)
    return Held(piece, area, area, session.next_id, session.generation)


def as_shown(session: Session, held: Held) -> Held:
    """Moved as little as it takes for the cells to lie on the board."""
    box = held.piece.box if held.piece else held.frame
    there = nudged(box, session.world.rule.grid)
    return moved(held, there.x - box.x, there.y - box.y)


def moved(held: Held, dx: int, dy: int) -> Held:
    piece = held.piece and held.piece._replace(box=held.piece.box.moved(dx, dy))
    return held._replace(piece=piece, frame=held.frame.moved(dx, dy))


def hold(session: Session, held: Held) -> Work[None]:
    """In one undoable step, clear the cells' source and show them in their new place."""
    _, frame, *_ = placed = as_shown(session, held)
    written = (yield from _cells_of(session, placed.piece)) if placed.piece else EMPTY
    erased: Blocks | Rect = held.source or EMPTY
    if in_negative(session.world):
        erased, written = yield from _in_negative(session, held, written)
    edit = Edit(
        generation=held.generation,
        id=held.edit_id,
        erased=erased,
        written=written,
        layer=session.layer,
    )
    selection = Selection(clip(frame, session.world.rule.grid), held)
    yield from session.change(session.run.with_event(edit), held.generation, selection)


def _cells_of(session: Session, piece: Piece) -> Work[Shape]:
    grid, box = session.world.rule.grid, piece.box
    if 0 < grid.width < box.width or 0 < grid.height < box.height:
        raise DOES_NOT_FIT(width=box.width, height=box.height)
    if max(-box.x, -box.y, box.right, box.bottom) < FARTHEST // 2:
        return piece.cells.moved(box.x, box.y)
    return (yield from (yield from Quadtree.gathering(piece.cells)).moving(box.x, box.y))


def _in_negative(session: Session, held: Held, written: Shape) -> Work[tuple[Rect, Blocks]]:
    """What to erase and write on a board whose live and dead cells are shown exchanged."""
    boxes = [box for box in (held.source, written.bounds) if box] or [Rect(0, 0, 1, 1)]
    area = boxes[0].hull(boxes[-1])
    if area.area > MOST_CELLS:
        raise TOO_MANY()
    run = session.run.without_event(held.edit_id)
    dark = shown((yield from session.timeline.recall(run, held.generation)).world, area) == 0
    if held.source:
        dark[held.source.slices(area)] = True
    dark &= written.blocks().to_array(area) != 1
    return area, Blocks.from_array(dark, area.x, area.y)
