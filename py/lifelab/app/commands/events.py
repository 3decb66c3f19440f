"""Sudden events: listing, scheduling, editing and removing them, and twins that are spared one."""

from dataclasses import replace

import numpy as np

from lifelab import library
from lifelab.app.rpc.context import Context
from lifelab.app.session.rule_changes import states_dropped
from lifelab.app.views.replies import Changed
from lifelab.core.blocks import Blocks
from lifelab.engine.create import create_world
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.fields import whole
from lifelab.formats.write import to_rle
from lifelab.rules.grid import OPEN
from lifelab.rules.rule import Rule
from lifelab.runs.ending import find_fate
from lifelab.runs.event_data import data_of, event_from
from lifelab.runs.events import Edit, Event, Fill, GridChange, Invasion, RuleChange, Writing
from lifelab.work import Work, finish

_MOST_LISTED = 200
_LONGEST_SHIP_PERIOD = 200
_LARGEST_SHIP = 2000

EVENT_GONE = Problem(
    "event_gone",
    "That event is no longer in the run on the board.",
    "棋盘上的运行里已经没有这个事件了。",
)


def listing(context: Context) -> list[dict[str, str]]:
    return [_described(event) for event in context.session.run.sudden_events[-_MOST_LISTED:]]


def invaders(context: Context) -> dict[str, Phrase]:
    return {entry.id: entry.name for entry in library.entries() if entry.kind == "spaceship"}


def put(
    context: Context, event: dict[str, str], twin: bool = False, run: int | None = None
) -> Work[Changed]:
    """Add an event, or change the one with its id. Without a generation it happens now.

    A change may say which `run` it is meant for, by its number.
    """
    session = context.session
    if "id" in event and not (
        run in (None, session.notes.number)
        and any(str(e.id) == event["id"] and not e.by_hand for e in session.run.events)
    ):
        raise EVENT_GONE()
    data: dict[str, object] = {"id": session.next_id, **event}
    if not event.get("generation", "").strip():
        data["generation"] = session.generation
    if "invader" in event:
        data["invader"] = _named_or_written(event["invader"])
    if session.world.rule.line and "y" in event:  # The diagram's rows are generations.
        row, data["y"] = whole(event["y"], "y"), 0
        if row:
            data["generation"] = session.generation + row
    new = event_from(data)
    if isinstance(new, Writing) and "layer" not in event:
        new = replace(new, layer=session.layer)
    if isinstance(new, Invasion):
        rule = session.run.rule_at(new.generation)
        new = replace(new, invader=(yield from _facing_forward(new.invader, rule)))
    population, states = session.world.population, session.world.rule.states
    if "id" not in event and new.generation <= session.generation:
        yield from session.change(session.run.with_event(new), session.generation)
    else:
        yield from session.revise(session.run.with_event(new))
    if twin:
        yield from session.compare(new.id)
    drops = new.generation == session.generation and session.world.rule.states < states
    return {"notices": [*states_dropped(session, population)]} if drops else {}


def remove(context: Context, event: str) -> Work[None]:
    return context.session.revise(context.session.run.without_event(int(event)))


def compare(context: Context, event: str) -> Work[None]:
    """Show a twin that is spared this event, or with "0" none."""
    return context.session.compare(int(event))


def _described(event: Event) -> dict[str, str]:
    if isinstance(event, Edit | Fill | GridChange):
        return {"kind": event.kind, "id": str(event.id), "generation": str(event.generation)}
    data = {name: str(value) for name, value in finish(data_of(event)).items() if value is not None}
    data |= {name: data[name].removesuffix(".0") for name in data.keys() & {"value", "amount"}}
    if isinstance(event, RuleChange):
        data["rule"] = event.rule.spelling
    if "invader" in data:  # Just the runs of its RLE, which fit a one-line field.
        lines = data["invader"].splitlines()
        data["invader"] = "".join(line for line in lines if not line.startswith(("#", "x")))
    return data


def _named_or_written(invader: str) -> str:
    try:
        return to_rle(library.load(invader))
    except LifeError:
        return invader


def _facing_forward(invader: Blocks, rule: Rule) -> Work[Blocks]:
    """A spaceship turned to fly east or south-east, which is where an invasion's aim begins."""
    if (
        not rule.has_truth_table
        or rule.line
        or not invader.bounds
        or invader.population > _LARGEST_SHIP
    ):
        return invader
    outcome = yield from find_fate(create_world(rule.on(OPEN), invader), _LONGEST_SHIP_PERIOD)
    (dx, dy), picture = outcome.displacement, invader.to_array(invader.bounds)
    while (dx or dy) and not (dx > 0 and dy >= 0):
        dx, dy, picture = -dy, dx, np.rot90(picture, -1)
    return Blocks.from_array(picture)
