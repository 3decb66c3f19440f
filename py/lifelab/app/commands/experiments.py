"""Studies for the page, which deals their trials out to spare workers and keeps the rows.

A study travels as its recipe: `{"settings": …}` for an experiment, `{"classic": …, "seed": …}`, or
what `sensitivity.plan` returns. A worker keeps only the trials it is in the middle of.
"""

import json
from collections import Counter, deque
from functools import lru_cache
from itertools import islice
from time import perf_counter
from typing import Any

import numpy as np

from lifelab.app.desk import Desk
from lifelab.core.rect import Rect
from lifelab.errors import Problem
from lifelab.lab.experiments.classics import CLASSICS
from lifelab.lab.experiments.experiment import experiment_from
from lifelab.lab.experiments.forecast import forecast
from lifelab.lab.experiments.study import Row, Study
from lifelab.lab.fate import Outcome
from lifelab.lab.run_file import RunFile, read_run_file, write_run_file
from lifelab.lab.sensitivity import Sensitivity
from lifelab.lab.spreadsheet import csv_for_excel, csv_lines
from lifelab.work import Work, finish

Recipe = dict[str, Any]

MOST_ROWS = 1_000_000
"""About as many as a spreadsheet can open."""
_REPORT_SECONDS = 0.15

TOO_MANY_ROWS = Problem(
    "too_many_rows",
    "That makes {count:,} trials, about {hours:,.1f} hours of work for one core. The page takes up"
    " to {most:,}; Python on a desktop takes more.",
    "共 {count:,} 次试验，单核约需 {hours:,.1f} 小时。"
    "网页最多可做 {most:,} 次；更多的试验请在电脑上用 Python 运行。",
)


class _Shift:
    """The trials that this worker has been dealt and has not handed back."""

    def __init__(self) -> None:
        self.waiting: deque[int] = deque()
        self.finished: list[tuple[int, list[Row]]] = []
        self.work: Work[None] | None = None

    def report(self, number: int, rows: list[Row]) -> None:
        self.finished.append((number, rows))


def plan(desk: Desk, recipe: Recipe) -> Work[dict[str, Any]]:
    """Check a recipe. For an experiment, `seconds` is about how long one worker would take."""
    study, seconds = _study(recipe), None
    if "settings" in recipe:
        seconds = yield from forecast(experiment_from(recipe["settings"]))
        if study.count > MOST_ROWS:
            hours = seconds / 3600
            raise TOO_MANY_ROWS(field="trials", count=study.count, most=MOST_ROWS, hours=hours)
    shape = {"count": study.count, "batch": study.batch, "columns": study.columns}
    return {"recipe": recipe, **shape, "seconds": seconds}


def clear(desk: Desk) -> None:
    """Forget any unfinished trials."""
    shift = desk.keeps(_Shift)
    shift.waiting.clear()
    shift.finished, shift.work = [], None


def work(desk: Desk, recipe: Recipe, dealt: list[int], more: bool) -> Work[dict[str, Any]]:
    """Take these trials on too, and work until there is something to show or nothing waiting.

    With `more` the page has further trials, and should deal as many as this `wants`.
    """
    study, shift = _study(recipe), desk.keeps(_Shift)
    shift.waiting.extend(dealt)
    shift.work = shift.work or study.perform(shift.waiting, shift.report)
    deadline = perf_counter() + _REPORT_SECONDS
    for _ in shift.work:
        if shift.finished and (perf_counter() > deadline or (more and not shift.waiting)):
            break
        yield 0
    else:
        shift.work = None
    finished, shift.finished = shift.finished, []
    wants = max(study.batch, 2 * len(finished)) - len(shift.waiting)
    return {"finished": finished, "wants": max(wants, 0)}


def tally(desk: Desk, recipe: Recipe, earlier: str, rows: list[Row]) -> dict[str, Any]:
    """Add rows to a tally. It travels as text, since its sums outgrow JavaScript's numbers."""
    study, sums = _study(recipe), Counter[str](json.loads(earlier or "{}"))
    for row in rows:
        study.add(sums, row)
    summary = study.summary(sums)
    if classic := CLASSICS.get(recipe.get("classic", "")):
        summary |= {"measured": classic.measure(summary), "published": classic.published}
    return {"tally": json.dumps(sums), "summary": summary}


def order(desk: Desk, recipe: Recipe) -> bytes:
    """The trials in the order of their rows, as 32-bit integers."""
    return np.fromiter(_study(recipe).table_order(), dtype="<i4").tobytes()


def table(desk: Desk, recipe: Recipe, rows: list[Row], first: bool) -> bytes:
    """A part of the CSV file."""
    columns = _study(recipe).columns
    if first:
        return csv_for_excel(columns, rows)
    return "".join(islice(csv_lines(columns, rows), 1, None)).encode()


def run_file(desk: Desk, recipe: Recipe, number: int) -> Work[str]:
    run = yield from _study(recipe).run_of(number)
    return (yield from write_run_file(RunFile(run, run.first_generation)))


def _study(recipe: Recipe) -> Study:
    return _study_spelt(json.dumps(recipe))


@lru_cache(maxsize=2)
def _study_spelt(text: str) -> Study:
    recipe = json.loads(text)
    if "settings" in recipe:
        return experiment_from(recipe["settings"])
    if "classic" in recipe:
        return CLASSICS[recipe["classic"]].study(recipe["seed"], False)
    run = finish(read_run_file(recipe["run"])).run
    return Sensitivity(run, Rect(**recipe["area"]), Outcome(**recipe["unflipped"]))
