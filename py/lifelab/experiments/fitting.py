"""The curves of a run that observations can be compared with, and the run's error."""

from dataclasses import replace

from lifelab.engine.measure import Measure
from lifelab.errors import Problem
from lifelab.experiments.measuring import measured_trial
from lifelab.experiments.observations import POPULATION, Observations
from lifelab.experiments.settling import events_end
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run
from lifelab.runs.time_series import column_of
from lifelab.work import Work, part

NO_SUCH_CURVE = Problem(
    "no_such_curve",
    "The run has no curve “{curve}” to compare with. It has: {curves}.",
    "本次运行没有可供比较的曲线“{curve}”。它有：{curves}。",
)


def comparable_curves(run: Run, wanted: str = "", within: int = 1) -> Work[dict[str, Measure]]:
    """By their columns. A model's numbers come with its first step, or a `wanted` one later."""
    found: dict[str, Measure] = {}
    if run.rule.keeps_state:
        replay = yield from Replay.start(run)
        while True:
            found |= {column_of(name): one for name, one in replay.world.measures().items()}
            steps = replay.generation - run.first_generation
            if steps and (steps >= within or wanted in (*found, POPULATION)):
                break
            yield from replay.advance(1)
            yield 0
    return found | {POPULATION: Measure(0)}


def check_against(run: Run, observed: Observations) -> Work[None]:
    """Refuse at once what would make every trial's error senseless."""
    observed.check_from(run.first_generation)
    curves = yield from comparable_curves(run, observed.curve, observed.last - run.first_generation)
    if observed.curve not in curves:
        raise NO_SUCH_CURVE(field="curve", curve=observed.curve, curves=", ".join(curves))


def limit_for(run: Run, observed: Observations) -> int:
    """The least that takes a trial to the last observation."""
    return max(observed.last - events_end(run), 0)


def error_of(run: Run, observed: Observations) -> Work[float]:
    """What comes after the last observation is not played."""
    run = replace(run, events=tuple(e for e in run.events if e.generation <= observed.last))
    if run.rule.keeps_state:
        *_, simulated = yield from measured_trial(run, limit_for(run, observed), observed)
        return observed.error(simulated)
    replay, populations = (yield from Replay.start(run)), []
    for done, generation in enumerate(observed.generations):
        share = done / len(observed.generations)
        yield from part(replay.advance(generation - replay.generation), share, share)
        populations.append(replay.world.population)
        yield share
    return observed.error(populations)
