"""After an edit of a model's code: carrying its sliders, drawings and events over."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from lifelab.app.session.session import Session
from lifelab.core.blocks import Blocks
from lifelab.core.field import Field
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.rules.layer import Layer, layer_named
from lifelab.rules.model.model import Model
from lifelab.rules.model.outline import Outline, outline_of
from lifelab.rules.model.words import in_both
from lifelab.runs.events import Edit, Event, GridChange, Name, ParameterChange, Writing
from lifelab.runs.placing import fits
from lifelab.runs.run import OwnStart, Run

_MOST_NAMED = 6

LEFT_OUT = Problem(
    "left_out",
    "These no longer apply, and were left out: {things}. Undo brings the old run back.",
    "以下内容不适用于新代码，已被略去：{things}。可以用“撤销”找回原来的运行。",
)
MAP_STAYS = Problem(
    "map_stays",
    "The run still starts from the map. Reset begins from the model's own start.",
    "本次运行仍从这张地图开始。点击“重置”可改用模型自己的开局。",
)


def with_sliders_in_force(session: Session, first: Outline) -> tuple[Run, Outline]:
    """As after Back to start, what the sliders show now holds from the first generation."""
    run, now = session.run, outline_of(session.world.rule)
    moves = {
        event.id
        for event in run.events
        if isinstance(event, ParameterChange) and event.generation <= session.generation
    }
    # A change that has a twin is the experiment itself.
    if not now or session.spared in moves:
        return run, first
    others = tuple(event for event in run.events if event.id not in moves)
    return replace(run, events=others), replace(first, sliders=now.sliders)


def carried(before: Run, old: Outline, fresh: Run, new: Model) -> tuple[Run, list[Phrase]]:
    """`fresh` is the run that the new code would have alone. Also gives what to tell the user."""
    alike = old.starts_itself == new.starts_itself
    if old.own_grid == new.own_grid and old.line == new.line:  # The user may have resized it.
        new = new.on(old.grid)
    start = fresh.start
    if not new.starts_itself and not isinstance(before.start, OwnStart) and new.grid == old.grid:
        start = before.start
    elif isinstance(start, CorePattern):
        new = new.on(fresh.rule.grid)
    dropped: list[Phrase] = []
    notices: list[Phrase] = []
    if old.starts_itself and new.starts_itself and isinstance(before.start, CorePattern):
        if laid := _map_under(before.start, old, new):
            start, notices = laid, [MAP_STAYS().phrase]
        else:
            dropped.append({"en": "the map", "zh": "地图"})
    for name, value, defaults in old.sliders:
        if changed := _with_slider(new, name, value, defaults):
            new = changed
        else:
            dropped.append({"en": f"{name} = {value}", "zh": f"{in_both(name)['zh']} = {value}"})
    run = Run(start, new, before.seed)
    # Cells that were taken from the board already show what has happened to them.
    past = run.first_generation if start is fresh.start and isinstance(start, CorePattern) else -1
    for event in (event for event in before.events if event.generation > past):
        kept = _applied(event, old, new) if alike or not isinstance(event, Edit) else None
        try:
            run = run.with_event(kept) if kept else run
        except LifeError:
            kept = None
        if not kept:
            when = f"{event.generation:,}"
            dropped.append(
                {
                    "en": f"{event.name[0].lower()} at generation {when}",
                    "zh": f"第 {when} 代的{event.name[1]}",
                }
            )
    return run, [*notices, LEFT_OUT(things=_listed(dropped)).phrase] if dropped else notices


def _map_under(laid: CorePattern, old: Outline, new: Model) -> CorePattern | None:
    """A map that took the place of the model's own start goes as a drawing of it would."""
    drawing = _applied(Edit(generation=0, written=laid.shape), old, new)
    if new.grid != old.grid or not isinstance(drawing, Edit):
        return None
    is_first = new.layer(drawing.layer).key == new.layers[0].key
    return replace(laid, shape=drawing.written) if is_first else None


def _with_slider(new: Model, name: str, value: object, old_defaults: str) -> Model | None:
    """A default that was edited is what the user wants now."""
    now = new.declared.parameters.get(name)
    if not now or (old_defaults != repr(now.defaults) and now.defaults != (value,)):
        return None
    try:
        return new.with_parameters({name: value})
    except LifeError:
        return None


def _applied(event: Event, old: Outline, new: Model) -> Event | None:
    if isinstance(event, ParameterChange):
        parameter = new.declared.parameters.get(event.parameter)
        usable = parameter and not parameter.restarts and (parameter.slider or parameter.menu)
        return event if usable else None
    if isinstance(event, GridChange):
        return None if new.starts_itself else event
    if not isinstance(event, Writing) or not (old.layers and new.layers):
        return event
    try:
        was = layer_named(old.layers, event.layer)
        # The one array of a model may have become the first of several, or the other way round.
        first = was.key == old.layers[0].key and "" in (was.key, new.layers[0].key)
        now = layer_named(new.layers, "" if first and was.channel is None else was.name)
        return _renumbered(replace(event, layer=Name(now.name)), _numbers(was, now), new)
    except (LifeError, KeyError):
        return None


def _numbers(was: Layer, now: Layer) -> dict[int, int]:
    """What becomes of each state. It goes by its name, or by its number if it was renamed."""
    old, new = (
        [state.name["en"] for state in one.states] if one.named else [] for one in (was, now)
    )
    if not (old and new):
        return {state: state for state in range(len(now.states) or 256)}
    renamed = {
        n: n for n, name in enumerate(new[: len(old)]) if name not in old and len(old) == len(new)
    }
    return {0: 0} | renamed | {n: new.index(name) for n, name in enumerate(old) if name in new}


def _renumbered(event: Writing, numbers: dict[int, int], new: Model) -> Event | None:
    if isinstance(event, Edit) and isinstance(event.written, Field):  # a map of numbers
        takes_numbers = not (layer := new.layer(event.layer)).named or not layer.states
        return event if takes_numbers and event.written.area == Rect.of(new.grid) else None
    if isinstance(event, Edit):
        cells = event.written.blocks()
        states = np.array([numbers[state] for state in cells.states().tolist()], np.uint8)
        if not fits(cells, new.grid) or not states.all():
            return None
        return (
            replace(event, written=Blocks.from_cells(cells.cells(), states))
            if cells.population
            else event
        )
    changes: dict[str, Any] = {"state": numbers[event.state]} if hasattr(event, "state") else {}
    return replace(event, **changes)


def _listed(things: list[Phrase]) -> Phrase:
    counts = Counter((thing["en"], thing["zh"]) for thing in things)
    en, zh = zip(*list(counts)[:_MOST_NAMED], strict=True)
    more = "…" * (len(counts) > _MOST_NAMED)
    return {"en": ", ".join(en) + more, "zh": "、".join(zh) + more}
