"""The board of another Python, with just what a command needs to begin the next run from it."""

from dataclasses import replace
from typing import Any, TypedDict

from lifelab.core.pattern import CorePattern
from lifelab.engine.array import ArrayWorld
from lifelab.engine.create import NEEDS_BOUNDS, create_world, is_board
from lifelab.engine.world import LARGEST_SIDE, World
from lifelab.fields import whole
from lifelab.formats.read import reading
from lifelab.rules.model.outline import outline_from, outline_of
from lifelab.rules.parse import LIFE
from lifelab.rules.rule import Rule
from lifelab.runs.event_data import spell
from lifelab.runs.events import RuleChange
from lifelab.runs.replay import Replay
from lifelab.runs.rule_data import rule_from
from lifelab.runs.run import GivenStart, OwnStart, Resumed, Run
from lifelab.runs.run_file import RunFile, read_run_file, write_run_file
from lifelab.work import Work


class StandIn(TypedDict):
    """It holds no code."""

    run: str
    rules: list[dict[str, Any]]
    """At the start, and now."""
    cells: str
    generation: str


def describe(now: Replay) -> Work[StandIn]:
    run, world = now.run, now.world
    rules, cells = [_rule_data(run.rule), _rule_data(world.rule)], world.shape()
    generation = world.generation
    events = [e for e in run.events if not (isinstance(e, RuleChange) and e.rule.source)]
    if run.rule.keeps_state:
        start = OwnStart() if isinstance(run.start, Resumed) else run.start
    else:  # Only a model's start and drawings are carried over.
        start, events = CorePattern(), [event for event in events if not event.by_hand]
    bare = Run(start, LIFE, run.seed, tuple(events), run.files)
    text = yield from write_run_file(RunFile(bare, bare.first_generation))
    return StandIn(
        run=text, rules=rules, cells=(yield from spell(cells)), generation=str(generation)
    )


def replay_of(described: StandIn) -> Work[Replay]:
    """It can be looked at and left, but not played."""
    first, rule = map(_rule_from, described["rules"])
    run = replace((yield from read_run_file(described["run"])).run, rule=first)
    if not first.keeps_state:  # It must not be taken for a checkpoint of an empty board.
        run = replace(run, start=GivenStart(None))
    cells = (yield from reading(described["cells"])).shape
    generation = whole(described["generation"], "generation", 0)
    world: World
    if not rule.keeps_state:
        world = create_world(rule, cells, generation)
    elif is_board(rule.grid):
        world = ArrayWorld(rule, generation)
        world.write(cells)
    else:
        raise NEEDS_BOUNDS(rule=rule.spelling, side=LARGEST_SIDE)
    return Replay(run, world)


def _rule_data(rule: Rule) -> dict[str, Any]:
    outline = outline_of(rule)
    return {"outline": outline.data} if outline else {"rule": rule.data}


def _rule_from(data: dict[str, Any]) -> Rule:
    if "outline" in data:
        return outline_from(data["outline"])
    return LIFE if (rule := rule_from(data["rule"])).keeps_state else rule
