"""Studies for the page, which deals their trials out to spare workers and keeps the rows.

A worker keeps only the trials it is in the middle of.
"""

import json
from collections import Counter, deque
from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from time import perf_counter
from typing import Any, TypedDict, cast

import numpy as np

from lifelab.app.rpc.context import Context
from lifelab.app.session.observing import Observing
from lifelab.app.session.session import Session
from lifelab.app.views.experiment_form import (
    ExperimentForm,
    Typed,
    form_for,
    settings_from,
    typed_for,
)
from lifelab.app.views.rule_view import view_of
from lifelab.core.pattern import CorePattern
from lifelab.data.contents import files_from
from lifelab.engine.world import World
from lifelab.errors import Phrase, Problem
from lifelab.experiments.classics import CLASSICS
from lifelab.experiments.experiment import Experiment
from lifelab.experiments.measuring import titles_for
from lifelab.experiments.observations import Choice
from lifelab.experiments.recipes import VERSION, Recipe, run_text, study_of
from lifelab.experiments.stored import Trial, may_go_on, source_of, upgraded
from lifelab.experiments.study import Row, Summary
from lifelab.experiments.words import FATES
from lifelab.figures.captions import Settings, caption_of, varied_in
from lifelab.figures.curves import categories_of
from lifelab.figures.drawing import Figure, Words
from lifelab.figures.experiments import MOST_BINNED
from lifelab.figures.studies import (
    StudyFigure,
    curves_figure,
    shared_settings,
    study_figure,
    title_of,
)
from lifelab.figures.tables import rounded
from lifelab.formats.spreadsheet import csv_for_excel, csv_lines
from lifelab.rules.grid import OPEN
from lifelab.runs.run import Run
from lifelab.runs.run_file import RunFile, cells_data, run_data, write_run_file
from lifelab.work import Work

MOST_ROWS = 1_000_000
"""About as many as a spreadsheet can open."""
_REPORT_SECONDS = 0.15
_LONGEST_REPEATED = 30_000
"""A link's packing spots what is said twice within so many characters, and then it costs little."""

TOO_MANY_ROWS = Problem(
    "too_many_rows",
    "That makes {count:,} trials. The page takes up to {most:,}; Python on a desktop takes more.",
    "共 {count:,} 次试验。网页最多可做 {most:,} 次；更多的试验请在电脑上用 Python 运行。",
)


class Plan(TypedDict):
    recipe: Recipe
    count: int
    batch: int
    columns: Sequence[str]
    points: Sequence[Sequence[float | str]]
    pointNames: list[Words]
    efforts: list[float]
    """The trials fall into so many equal stretches, which take this long relative to each other."""
    titles: dict[str, Phrase]
    """Of its columns."""
    title: Phrase
    caption: Phrase
    ofModel: bool
    mostBinned: int
    """How many rows a histogram takes."""


class Restored(TypedDict):
    plan: Plan
    closed: bool
    """Whether no trials may be added, since they would be made in another way than these."""


Curves = list[tuple[str, bool]]
"""A model's, as the summary lists them."""


class ListedTrials(TypedDict):
    header: list[Words]
    cells: list[list[Words]]
    rows: list[Row | None]
    """For each trial, the row that its cells are of."""


class Worked(TypedDict):
    finished: list[Trial]
    wants: int


class Tallied(TypedDict):
    tally: str
    summary: Summary


class _Shift:
    """The trials that this worker has been dealt and has not handed back."""

    def __init__(self) -> None:
        self.waiting: deque[int] = deque()
        self.finished: list[Trial] = []
        self.work: Work[None] | None = None

    def report(self, number: int, rows: list[Row]) -> None:
        self.finished.append((number, rows))


def plan(context: Context, recipe: Recipe) -> Plan:
    """Check a recipe. The plan's own says which source its trials are of."""
    study = study_of(recipe)
    if study.count > MOST_ROWS:
        raise TOO_MANY_ROWS(field="trials", count=study.count, most=MOST_ROWS)
    source = source_of(recipe)
    found = Plan(
        recipe=recipe if source is None else {**recipe, "source": source},
        count=study.count,
        batch=study.batch,
        columns=study.columns,
        points=(),
        pointNames=[],
        efforts=[1],
        titles=study.titles,
        title=title_of(recipe),
        caption=caption_of(_planned(recipe)),
        ofModel=source is not None,
        mostBinned=MOST_BINNED,
    )
    if isinstance(study, Experiment):
        names = categories_of(study.points)
        found |= {"points": study.points, "pointNames": names, "efforts": study.efforts}
    return found


def _planned(recipe: Recipe) -> Settings:
    """What Saves says of results, which holds however many of their trials are done."""
    settings = varied_in(study_of(recipe)) | shared_settings(recipe, 0)
    return {name: setting for name, setting in settings.items() if name != "trials_done"}


def restore(context: Context, recipe: Recipe) -> Restored:
    """Check the recipe of stored results."""
    return {"plan": {**plan(context, recipe), "recipe": recipe}, "closed": not may_go_on(recipe)}


def upgrade(context: Context, recipe: Recipe, trials: list[Trial]) -> Work[list[Trial]]:
    return upgraded(recipe, trials)


def form(context: Context) -> ExperimentForm:
    return form_for(view_of(context.session.world, context.session.showing))


def recipe_from(context: Context, typed: Typed, observed: Choice | None = None) -> Work[Recipe]:
    """The experiment that the form describes. It has its own copy of the observations."""
    world, showing = context.session.world, context.session.showing
    run, start = context.session.run, None
    if typed.get("start") == "first":
        start = yield from _as_it_began(context.session)
    elif typed.get("start"):
        start = yield from _as_start(run, world)
    board: dict[str, Any] = {"rule": world.rule.on(OPEN).data, "start": start}
    if laid := (yield from context.instance(Observing).laid(context.session, observed)):
        board["observed"] = vars(laid.from_zero(run.first_generation)).copy()
    return {
        "version": VERSION,
        "settings": board | settings_from(typed, showing.drawn_on(world).name),
        **({"files": files.references} if (files := context.session.run.files) else {}),
    }


def in_form(context: Context, recipe: Recipe) -> dict[str, Any] | None:
    """What the form holds for an experiment, unless that needs another model or table."""
    settings, shown = recipe["settings"], form(context)
    rules = settings.get("rule"), context.session.world.rule.data
    theirs, ours = ((r.get("model"), r.get("table")) if isinstance(r, dict) else () for r in rules)
    return (
        {**typed_for(settings, shown), "parameters": shown["parameters"]}
        if theirs == ours
        else None
    )


def _as_it_began(session: Session) -> Work[dict[str, object]]:
    """A map is given as it came, so that a model's `start` still makes the rest for each trial."""
    run, first = session.run, session.run.first_generation
    if isinstance(run.start, CorePattern) and not run.last_event(first):
        cells = yield from cells_data(CorePattern(run.start.shape, run.rule))
        return {"cells": cells, "rule": run.rule.data}
    return (yield from _as_start(run, (yield from session.timeline.recall(run, first)).world))


def _as_start(run: Run, world: World) -> Work[dict[str, object]]:
    snapshot = world.snapshot()
    # Its cells are all that there is to a model only if it keeps nothing, and is not told the time.
    if snapshot and not (
        snapshot.whole and "" in snapshot.sight.arrays and not world.rule.is_told_the_time
    ):
        return {"run": (yield from run_data(RunFile(run, world.generation)))}
    cells = yield from cells_data(CorePattern(world.exact(), world.rule))
    return {"cells": cells, "rule": world.rule.data}


def drawn(context: Context, figure: Figure, summary: Summary, rows: list[Row]) -> StudyFigure:
    return study_figure(figure, summary, rows)


def drawn_curves(context: Context, figure: Figure) -> StudyFigure:
    return curves_figure(figure)


def board_for(context: Context, recipe: Recipe) -> Work[str | None]:
    """A run for an experiment's link to put on the board, from which the form can make it again."""
    if "settings" not in recipe:
        return None
    run = yield from study_of(recipe).run_of(0)
    text = yield from run_text(_with_files_of(recipe, Run(run.start, run.rule, run.seed)))
    return text if len(text) <= _LONGEST_REPEATED else None


def listed(
    context: Context, recipe: Recipe, trials: list[list[Row]], curves: Curves, measure: str = ""
) -> ListedTrials:
    """Some trials as a table. One of many rows is a board of avalanches, and shows its longest."""
    study, classic = study_of(recipe), CLASSICS.get(recipe.get("classic", ""))
    rows = [
        max(some, key=lambda row: row[-1] if some[1:] else 0) if some else None for some in trials
    ]
    columns, flat = study.table([row for row in rows if row], dict(curves))
    wanted = classic.listed if classic else ("fate", "lifespan", "recovery", measure)
    titles = study.titles | titles_for(list(dict(curves)))
    names = [name for name in dict.fromkeys(wanted) if name in columns]
    found = iter(flat)
    cells = (dict(zip(columns, next(found), strict=True)) if row else {} for row in rows)
    return {
        "header": [titles[name] for name in ("trial", *names)],
        "cells": [[_for_people(one.get(name)) for name in names] for one in cells],
        "rows": rows,
    }


def _for_people(cell: str | float | None) -> Words:
    return "–" if cell is None else FATES[cell] if isinstance(cell, str) else rounded(cell)


def clear(context: Context) -> None:
    """Forget any unfinished trials."""
    shift = context.instance(_Shift)
    shift.waiting.clear()
    shift.finished, shift.work = [], None


def work(context: Context, recipe: Recipe, dealt: list[int], more: bool) -> Work[Worked]:
    """Take these trials on too, and work until there is something to show or nothing waiting.

    With `more` the page has further trials, and should deal as many as this `wants`.
    """
    study, shift = study_of(recipe), context.instance(_Shift)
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


def tally(context: Context, recipe: Recipe, earlier: str, rows: list[Row]) -> Tallied:
    """Add rows to a tally. It travels as text, since its sums outgrow JavaScript's numbers."""
    study, sums = study_of(recipe), Counter[str]()
    for key, total in json.loads(earlier or "{}").items():
        sums[key] = cast(int, Fraction(total)) if isinstance(total, str) else total
    for row in rows:
        study.add(sums, row)
    return {"tally": json.dumps(sums, default=str), "summary": study.summary(sums)}


def order(context: Context, recipe: Recipe) -> bytes:
    """The trials in the order of their rows, as 32-bit integers."""
    return np.fromiter(study_of(recipe).table_order(), dtype="<i4").tobytes()


def table(
    context: Context, recipe: Recipe, rows: list[Row], first: bool, done: int, curves: Curves
) -> bytes:
    """A part of the CSV file of the trials that are `done`. What they share is its last columns.

    An unsettled trial has no lifespan, so further columns say what each adds to the charts' means.
    """
    study, settings = study_of(recipe), shared_settings(recipe, done)
    own, flat = study.table(rows, dict(curves))
    if isinstance(study, Experiment):
        own = (*own, *(f"{name}_at_least" for name in study.durations))
        lengths = (study.values_of(rows, name) for name in study.durations)
        flat = [(*row, *more) for row, *more in zip(flat, *lengths, strict=True)]
    settings = {name: one for name, one in settings.items() if name not in own}
    columns = (*own, *settings)
    lines = ((*row, *(setting.value for setting in settings.values())) for row in flat)
    if first:
        return csv_for_excel(columns, lines)
    return "".join(islice(csv_lines(columns, lines), 1, None)).encode()


def run_file(context: Context, recipe: Recipe, number: int, row: Row | None = None) -> Work[str]:
    """A trial, at the generation that one of its rows describes, or else at its start.

    The row of a fit describes it as far as the observations go.
    """
    study = study_of(recipe)
    run = _with_files_of(recipe, (yield from study.run_of(number)))
    generation, settings = study.generation_of(row) if row else None, {}
    if isinstance(study, Experiment) and (observed := study.observed):
        settings["observed"] = observed.choice
        if row:
            finished = row[study.columns.index("fate")] == "finished"
            generation = min(study.generation_of(row), observed.last) if finished else observed.last
    return (yield from write_run_file(RunFile(run, generation or run.first_generation, settings)))


def _with_files_of(recipe: Recipe, run: Run) -> Run:
    """Those of the board that it was planned on, which only a user's model needs for its trials."""
    return run.with_files(files_from(recipe["files"])) if "files" in recipe else run
