"""The number that a `measure` task asks for, worked out by running what it describes."""

import json
from statistics import fmean
from typing import cast

from lifelab.analysis.fate import Outcome
from lifelab.course.tasks import Measure, Task
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.experiments.design import experiment_from
from lifelab.rules.model.model import NOT_ALLOWED
from lifelab.runs.ending import ending_of_run
from lifelab.runs.replay import Replay
from lifelab.runs.run_file import RunFile, read_run_file, write_run_file
from lifelab.runs.series import series
from lifelab.work import Work

MOST_TRIALS = 1000

NO_SUCH_MEASURE = Problem(
    "no_such_measure",
    "The task asks for “{name}”, but there is only: {known}.",
    "本题要求的是“{name}”，但可测量的只有：{known}。",
)
ONE_POINT = Problem(
    "one_point",
    f"A task's experiment must have one value, and at most {MOST_TRIALS:,} trials.",
    f"题目中的实验只能有一个取值，且最多 {MOST_TRIALS:,} 次试验。",
)
NOT_WORKED_OUT = Problem(
    "not_worked_out", "The model of this task failed. {cause}", "本题的模型运行失败。{cause}"
)

_told: dict[str, float | Phrase | None] = {}


def number_for(task: Task) -> Work[float | None]:
    measure = task.measure or Measure()
    if not measure.found:
        try:
            number = yield from _worked_out(task, measure)
        except LifeError as error:
            if error.problem is not NOT_ALLOWED:
                raise
            number = yield from _from_elsewhere(task, measure, error)
        measure.found.append(number)
    return measure.found[0]


def number_asked(question: str) -> Work[float | None]:
    """Answer another Python, which may not run the task's model."""
    text, limit, asks, at, experiment = json.loads(question)
    run = (yield from read_run_file(text)).run
    task = Task("measure", {"en": "", "zh": ""}, None, None, run, limit, asks)
    return (yield from _worked_out(task, Measure(at, experiment)))


def tell(question: str, answer: float | Phrase | None) -> None:
    """Take what `number_asked` gave elsewhere, or the words of its failure."""
    _told[question] = answer


def of_the_end(outcome: Outcome) -> dict[str, float | None]:
    population = None if outcome.lifespan is None else outcome.population
    return {"lifespan": outcome.lifespan, "period": outcome.period, "population": population}


def _from_elsewhere(task: Task, measure: Measure, refusal: LifeError) -> Work[float | None]:
    text = yield from write_run_file(RunFile(task.run, task.run.first_generation))
    question = json.dumps(
        [text, task.limit, task.asks, measure.at, measure.experiment], default=str
    )
    if question not in _told:
        details = cast(dict[str, str], refusal.arguments["details"])
        raise NOT_ALLOWED(details={**details, "question": question})
    if isinstance(answer := _told[question], dict):
        del _told[question]  # It may have been the browser's doing.
        raise NOT_WORKED_OUT(cause=answer)
    return answer


def _worked_out(task: Task, measure: Measure) -> Work[float | None]:
    if measure.answer is not None:
        return measure.answer
    if measure.experiment:
        return (yield from _mean_over_trials(task, measure))
    if measure.at is None:
        return of_the_end((yield from ending_of_run(task.run, task.limit)).outcome)[task.asks]
    replay = yield from Replay.start(task.run)
    columns = yield from series(replay, None, [max(measure.at, replay.generation)])
    _check_name(task.asks, list(columns))
    return columns[task.asks][0]


def _mean_over_trials(task: Task, measure: Measure) -> Work[float | None]:
    """With the settings that the page's form begins with, so that a student gets the same."""
    settings = {"rule": task.run.rule, "trials": 50, **measure.experiment}
    experiment = experiment_from(settings, stored=True)
    if len(experiment.points) > 1 or experiment.count > MOST_TRIALS:
        raise ONE_POINT()
    trials = yield from experiment.results(range(experiment.count))
    rows = [row for (row,) in trials.values()]
    columns = experiment.table(rows)[0]
    _check_name(task.asks, [name for name in columns if name not in ("fate", "trial", "seed")])
    known = experiment.values_of(rows, task.asks)
    return fmean(known) if known else None


def _check_name(name: str, known: list[str]) -> None:
    if name not in known:
        listed = ", ".join(known)
        raise NO_SUCH_MEASURE(name=name, known={"en": listed, "zh": listed})
