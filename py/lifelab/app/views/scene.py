"""What the page shows: the readings, and a frame of just the cells in view."""

import numpy as np

from lifelab.app.session.negative import in_negative, shown
from lifelab.app.session.session import Session
from lifelab.app.views.lookahead import next_states
from lifelab.app.views.replies import Area, Colouring, Frame, Opened, Reading, View
from lifelab.app.views.wording import fate_sentence, twin_sentence
from lifelab.core.rect import Rect, clip
from lifelab.core.shape import States
from lifelab.errors import Phrase
from lifelab.rules.grid import Grid
from lifelab.rules.lifelike.rule import LifeLike
from lifelab.rules.model.model import Model
from lifelab.rules.rule import Rule

_MOST_PIXELS = 2**23
_SMALLEST_EXTENT = 40
# A tinted picture's value, by whether a cell is dead, alive or dying, and whether alive next.
_TINTS = np.array([[0, 2], [3, 1], [4, 4]], dtype=np.uint8)


def reading_of(session: Session) -> Reading:
    run, world, outcome = session.run, session.world, session.timeline.outcome
    grid, twin, selection = world.rule.grid, session.twin, session.notes.selection
    return {
        "generation": str(world.generation),
        "population": str(world.population),
        "first": str(run.first_generation),
        "reached": str(session.reached),
        "rule": world.rule.spelling,
        "ruleKey": world.rule.key,
        "model": isinstance(world.rule, Model),
        "measures": world.measures(),
        "sheet": extent_of(session) if world.rule.line else None,
        "grid": {
            "edges": grid.edges,
            "width": grid.width,
            "height": grid.height,
            "suffix": grid.suffix,
        },
        "colours": [state.colour for state in world.rule.palette],
        "hexagonal": world.rule.hexagonal,
        "tinted": world.rule.tinted,
        "negative": in_negative(world),
        "engine": world.engine,
        "blank": run.blank and not world.generation,
        "canUndo": bool(session.past),
        "canRedo": bool(session.future),
        "revision": session.revision,
        "number": session.notes.number,
        "task": session.notes.task,
        "setAside": len(session.notes.set_aside),
        "selection": area_data(selection.area) if selection else None,
        "outcome": None
        if not outcome
        else {
            "fate": outcome.fate,
            "lifespan": None if outcome.lifespan is None else str(outcome.lifespan),
            "generation": str(outcome.generation),
            "sentence": fate_sentence(outcome, session.timeline),
        },
        "twin": None
        if not twin
        else {
            "event": str(session.spared),
            "population": str(twin.world.population),
            "measures": twin.world.measures(),
            "sentence": twin_sentence(session.timeline, twin),
        },
    }


def frame_of(session: Session, view: View) -> Frame:
    worlds, shrink = [timeline.world for timeline in session.timelines], view.get("shrink", 0)
    rule, wanted = session.world.rule, Rect(*map(int, view["area"]))
    if rule.line:
        from lifelab.app.views.diagram import latest_rows, sheet_of

        # The page asks before it knows how far the diagram will have grown.
        count = max(1 - wanted.y, sheet_of(session.timeline).height)
        panes = [latest_rows(timeline, count) for timeline in session.timelines]
        area, shrink = Rect(rule.grid.left, 1 - len(panes[0]), *panes[0].shape[::-1]), 0
    else:
        while (pixels := covering(clip(wanted, rule.grid), shrink)).area > _MOST_PIXELS:
            shrink += 1
        area = Rect(*(number << shrink for number in pixels))
        worlds = [world.showing(view.get("channel", -1)) for world in worlds]
        panes = [shown(world, area, shrink) for world in worlds] if area.area else []
    colouring: Colouring = "states"
    if view.get("difference") and len(panes) == 2 and panes[0].shape == panes[1].shape:
        colouring, panes = "difference", [_difference(rule, *panes)]
    elif view.get("tints") and panes and not shrink and rule.tinted:
        colouring = "tints"
        coming = [(next_states(world, area) == 1).view(np.uint8) for world in worlds]
        panes = [_TINTS[np.minimum(now, 2), then] for now, then in zip(panes, coming, strict=True)]
    frame: Frame = {**frame_showing(panes, area, shrink), "colouring": colouring}
    return {**frame, "scale": scale} if (scale := worlds[0].scale) else frame


def _difference(rule: Rule, here: States, there: States) -> States:
    """1 where only the run has a cell or has another, 2 where only its twin has, 3 for both."""
    both = np.minimum(here, 1) | np.minimum(there, 1) << 1
    return both if isinstance(rule, LifeLike) else np.where((both == 3) & (here != there), 1, both)


def frame_showing(panes: list[States], area: Rect, shrink: int) -> Frame:
    x, y, width, height = covering(area, shrink)
    return Frame(
        x=str(x),
        y=str(y),
        width=width,
        height=height,
        shrink=shrink,
        panes=panes,
        colouring="states",
    )


def extent_of(session: Session) -> Area:
    """What Fit shows: a bounded board, or else the cells with some room around them."""
    grid = session.world.rule.grid
    if session.world.rule.line:
        from lifelab.app.views.diagram import sheet_of

        return area_data(sheet_of(session.timeline))
    if grid.bounded:
        return area_data(Rect.of(grid))
    cells = [bounds for timeline in session.timelines if (bounds := timeline.world.bounds)]
    return area_data(with_room(cells[0].hull(cells[-1]) if cells else Rect(0, 0, 0, 0), grid))


def with_room(bounds: Rect, grid: Grid) -> Rect:
    side = max(bounds.width, bounds.height)
    return clip(bounds.grown(max(side // 8 + 4, (_SMALLEST_EXTENT - side) // 2)), grid)


def opened(session: Session, goal: int, notices: list[Phrase]) -> Opened:
    fit, number = extent_of(session), session.notes.number
    return {"fit": fit, "notices": notices, "number": number, "goal": str(goal)}


def area_data(area: Rect) -> Area:
    x, y, width, height = map(str, area)
    return {"x": x, "y": y, "width": width, "height": height}


def covering(area: Rect, shrink: int) -> Rect:
    """The pixels, each 2**shrink cells a side, that cover an area."""
    if not area.area:
        return Rect(0, 0, 0, 0)
    right, bottom = -(-area.right >> shrink), -(-area.bottom >> shrink)
    return Rect.between(area.x >> shrink, area.y >> shrink, right, bottom)
