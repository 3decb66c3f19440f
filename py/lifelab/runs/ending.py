"""The one search for a run's fate, behind the page, the command, experiments and marking.

It looks at the world now and then after the last event, until one of the proofs succeeds.
"""

from collections.abc import Iterator
from math import lcm
from random import Random

from lifelab.analysis.fate.outcome import DEFAULT_LIMIT, Outcome
from lifelab.analysis.fate.search import COMMON_PERIOD, Ending, Search, unsettled
from lifelab.analysis.phases import later
from lifelab.core.rect import Rect
from lifelab.engine.create import create_world
from lifelab.engine.world import World
from lifelab.runs.checkpoints import Checkpoints
from lifelab.runs.events import Noise
from lifelab.runs.history import History
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run
from lifelab.work import Work, part

_FIRST_CLOSE_LOOK = 4096
_MOST_EDGE_LOOKS = 2000


def ending_of_run(
    run: Run,
    limit: int = DEFAULT_LIMIT,
    since: int | None = None,
    checkpoints: Checkpoints | None = None,
) -> Work[Ending]:
    """What can be proven within `limit` generations of `since`, by default the run's first."""
    history, first, calm = History(run, checkpoints), run.first_generation, run.calm_from
    last = (first if since is None else since) + limit
    if calm is None or calm > last:
        return unsettled((yield from history.at(last)))
    span, close_look = (last - first) or 1, _FIRST_CLOSE_LOOK
    done = (calm - first) / span
    search = Search((yield from part(history.at(calm), 0, done)))
    world = search.start.copy()
    for age in _looks(last - calm):
        before, done = done, (calm + age - first) / span
        yield from part(world.advance(calm + age - world.generation), before, done)
        history.add(snapshot := world.copy())
        proof = yield from part(search.quick_look(snapshot), done, done)
        if not proof and world.generation == last:
            proof = yield from part(search.last_look(snapshot), done, done)
        elif not proof and age >= close_look:
            proof = yield from part(search.close_look(snapshot), done, done)
            close_look = 2 * age
        if proof:
            return (yield from part(history.ending(proof), done, done))
        yield done
    return unsettled(snapshot)


def find_ending(world: World, limit: int = DEFAULT_LIMIT) -> Work[Ending]:
    """That of the run which starts from this world. The world is left as it is."""
    history = History.of(world)
    return ending_of_run(history.run, limit, checkpoints=history.checkpoints)


def find_fate(world: World, limit: int = DEFAULT_LIMIT) -> Work[Outcome]:
    return (yield from find_ending(world, limit)).outcome


def _looks(last: int) -> Iterator[int]:
    """Irregular, so that any period divides the time between some two; but the same every time."""
    dice, age = Random(0), 0
    while age < last:
        yield age
        age += COMMON_PERIOD * (1 + int(dice.random() * 4) + dice.randint(0, age // 8192))
    yield last


def world_after(run: Run, generations: int) -> Work[World]:
    """The run's world so much later. A board that has settled skips its remaining cycles."""
    goal, calm = run.first_generation + generations, run.calm_from
    rule = run.rule_at(goal)
    if calm is None or goal - calm <= DEFAULT_LIMIT or not rule.grid.bounded or rule.keeps_state:
        replay = yield from part(Replay.start(run), 0, 0)
        yield from replay.advance(generations)
        return replay.world
    outcome, world, _ = yield from ending_of_run(run, generations)
    if not outcome.period:
        return world
    grid = world.rule.grid
    cycle = outcome.period * (lcm(grid.width, grid.height) if outcome.fate == "moves" else 1)
    world = yield from part(later(world, (goal - world.generation) % cycle), 1, 1)
    return create_world(world.rule, world.shape(), goal, run.seed)


def first_at_edge(run: Run, outcome: Outcome) -> Work[int | None]:
    """When a run that began clear of its board's edges first had a cell there, before its fate.

    From then on it need not go as on the open plane. Nothing outruns light, so a look is due only
    when the nearest cell could have arrived.
    """
    replay, last = (yield from Replay.start(run)), outcome.generation + (outcome.period or 0)
    for _ in range(_MOST_EDGE_LOOKS):
        world, now = replay.world, replay.generation
        rule = world.rule
        if now > last or not rule.reach or not rule.grid.bounded or rule.b0:
            break
        board, box, margin = Rect.of(rule.grid), world.bounds, last + 1 - now
        if box:
            gaps = (
                box.x - board.x,
                box.y - board.y,
                board.right - box.right,
                board.bottom - box.bottom,
            )
            if not (margin := min(margin, min(gaps) // rule.reach)):
                return now if now > run.first_generation else None
        waits = (event.generation - now for event in run.events[replay.struck :][:1])
        noisy = any(isinstance(event, Noise) and event.disturbs(now) for event in run.events)
        yield from replay.advance(1 if noisy else min([margin, *waits]))
        yield 0
    return None
