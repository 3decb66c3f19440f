"""What the page shows: the readings, and a frame of just the cells in view."""

import numpy as np

from lifelab.app.session.negative import in_negative, shown
from lifelab.app.session.session import Session
from lifelab.app.views.lookahead import next_states
from lifelab.app.views.replies import (
    Area,
    Colouring,
    Frame,
    ModelReading,
    Opened,
    Painted,
    Reading,
    TwinReading,
    View,
)
from lifelab.app.views.rule_view import key_of
from lifelab.app.views.wording import fate_sentence, twin_sentence
from lifelab.core.rect import Rect, clip
from lifelab.core.shape import States
from lifelab.engine.measure import Measure
from lifelab.errors import Phrase
from lifelab.figures.twins import event_name, spared_event, twin_names
from lifelab.rules.grid import Grid
from lifelab.rules.model.model import Model, keeps_state
from lifelab.rules.rule import Rule
from lifelab.runs.timeline import Timeline

_MOST_PIXELS = 2**23
_SMALLEST_EXTENT = 40
# A tinted picture's value, by whether a cell is dead, alive or dying, and whether alive next.
_TINTS = np.array([[0, 2], [3, 1], [4, 4]], dtype=np.uint8)


def reading_of(session: Session) -> Reading:
    run, world, outcome = session.run, session.world, session.timeline.outcome
    grid, selection = world.rule.grid, session.notes.selection
    measures = world.measures()
    return {
        "generation": str(world.generation),
        "population": str(world.population),
        "first": str(run.first_generation),
        "reached": str(session.reached),
        "rule": world.rule.spelling,
        "ruleKey": key_of(world, session.showing),
        "model": _model_reading(session, world.rule, measures) if keeps_state(world.rule) else None,
        "measures": {name: each.value for name, each in measures.items()},
        "sheet": extent_of(session) if world.rule.line else None,
        "grid": {
            "edges": grid.edges,
            "width": grid.width,
            "height": grid.height,
            "suffix": grid.suffix,
        },
        "colours": [state.colour for state in session.showing.drawn_on(world).states],
        "hexagonal": world.rule.hexagonal,
        "tinted": world.rule.tinted,
        "negative": in_negative(world),
        "engine": world.engine,
        "files": run.files.references,
        "blank": run.blank and not world.generation,
        "canUndo": bool(session.past),
        "canRedo": bool(session.future),
        "revision": session.revision,
        "number": session.notes.number,
        "task": session.notes.task,
        "setAside": len(session.notes.set_aside),
        "rewound": session.notes.rewound is not None,
        "selection": area_data(selection.area) if selection else None,
        "outcome": None
        if not outcome
        else {
            "fate": outcome.fate,
            "lifespan": None if outcome.lifespan is None else str(outcome.lifespan),
            "generation": str(outcome.generation),
            "sentence": fate_sentence(outcome, session.timeline),
        },
        "twin": _twin_reading(session),
    }


def _twin_reading(session: Session) -> TwinReading | None:
    run, twin = session.run, session.twin
    if not twin or not (event := spared_event(run, session.spared)):
        return None
    return {
        "event": str(event.id),
        "names": twin_names(run, event.id),
        "population": str(twin.world.population),
        "measures": {name: each.value for name, each in twin.world.measures().items()},
        "sentence": twin_sentence(session.timeline, twin, event_name(run, event)),
    }


def _model_reading(session: Session, model: Model, measures: dict[str, Measure]) -> ModelReading:
    from lifelab.app.views.readouts import readouts_of
    from lifelab.rules.model.words import in_both

    world, showing = session.world, session.showing
    cautions = model.cautions  # Finding them also shows what it returns.
    return {
        "layer": showing.shown(world),
        "fixed": showing.scale(world) is not None,
        "kinds": [
            {"measure": name, "title": in_both(name), "colour": each.colour}
            for name, each in measures.items()
            if each.colour and each.layer is None
        ],
        "readouts": readouts_of(model, measures, showing.drawn_on(world).name),
        "population": model.has_population,
        "cautions": [{"message": each["message"], "line": each["line"]} for each in cautions],
        "partial": any(timeline.world.partial for timeline in session.timelines),
        "missed": session.notes.missed,
    }


def panes_of(
    timelines: list[Timeline],
    area: Rect,
    shrink: int,
    layer: str | None,
    scale: tuple[float, float] | None,
) -> tuple[list[States], Painted]:
    """Pictures of an area. Of a line they are its latest rows instead, as many as the area has."""
    worlds = [timeline.world for timeline in timelines]
    if not (worlds[0].rule.line or worlds[0].rule.keeps_state):
        return [shown(world, area, shrink) for world in worlds] if area.area else [], {}
    from lifelab.app.views import model_frames  # The first screen needs neither.

    if worlds[0].rule.line:
        return model_frames.diagram_panes(timelines, area.height, layer, scale)
    return model_frames.board_panes(timelines, area, shrink, layer, scale)


def frame_of(session: Session, view: View) -> Frame:
    worlds, shrink = [timeline.world for timeline in session.timelines], view.get("shrink", 0)
    rule, wanted, showing = session.world.rule, Rect(*map(int, view["area"])), session.showing
    if rule.line:
        from lifelab.app.views.diagram import sheet_of

        # The page asks before it knows how far the diagram will have grown.
        area, shrink = (
            wanted._replace(height=max(1 - wanted.y, sheet_of(session.timeline).height)),
            0,
        )
    else:
        while (pixels := covering(clip(wanted, rule.grid), shrink)).area > _MOST_PIXELS:
            shrink += 1
        area = Rect(*(number << shrink for number in pixels))
    layer, scale = showing.shown(session.world), showing.scale(session.world)
    panes, painted = panes_of(session.timelines, area, shrink, layer, scale)
    if rule.line:
        area = Rect(rule.grid.left, 1 - len(panes[0]), *panes[0].shape[::-1])
    colouring: Colouring = "states"
    if view.get("difference") and len(panes) == 2 and panes[0].shape == panes[1].shape:
        colouring, panes, painted = "difference", [_difference(rule, *panes)], {}
    elif view.get("tints") and panes and not shrink and rule.tinted:
        colouring = "tints"
        coming = [(next_states(world, area) == 1).view(np.uint8) for world in worlds]
        panes = [_TINTS[np.minimum(now, 2), then] for now, then in zip(panes, coming, strict=True)]
    return {**frame_showing(panes, area, shrink), **painted, "colouring": colouring}


def _difference(rule: Rule, here: States, there: States) -> States:
    """1 where only the run has a cell or has another, 2 where only its twin has, 3 for both."""
    both = np.minimum(here, 1) | np.minimum(there, 1) << 1
    return both if rule.has_truth_table else np.where((both == 3) & (here != there), 1, both)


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
