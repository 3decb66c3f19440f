"""The figures of the run on the board: its chart, its rows, and the run as a figure's source."""

from collections import defaultdict
from math import fsum
from typing import Any, TypedDict

from lifelab.app.commands.saves import save
from lifelab.app.commands.sharing import pack
from lifelab.app.rpc.context import Context
from lifelab.app.session.chart_replay import ChartReplay
from lifelab.app.session.observing import Observing
from lifelab.app.session.session import Session
from lifelab.data.pool import NOT_HERE
from lifelab.errors import LifeError
from lifelab.experiments.observations import Choice, Observations
from lifelab.fields import whole
from lifelab.figures.captions import columns_of, observed_settings, settings_of, twin_settings
from lifelab.figures.drawing import Drawing, Words
from lifelab.figures.run_chart import RunChart, read_generations, spell_generations
from lifelab.formats.spreadsheet import csv_for_excel
from lifelab.runs import share_link
from lifelab.runs.replay import Replay
from lifelab.runs.series import MOST_ROWS, samples_at, series
from lifelab.runs.time_series import column_of, measures_in
from lifelab.work import Work


class Charted(TypedDict):
    drawing: Drawing
    view: dict[str, Any]
    """With the run, this makes the same drawing again."""
    measures: dict[str, Words]
    """Those to choose from."""


def draw(
    context: Context,
    measure: str = "",
    observed: Choice | None = None,
    with_error: bool = False,
    shown: dict[str, Any] | None = None,
) -> Work[Charted]:
    """The chart as it stands. For a measure that the run lacks, it shows one that moves.

    `shown` has the columns that the user has switched on or off.
    """
    session, error = context.session, None
    laid = yield from _laid(context, observed)
    if laid and with_error:
        error = yield from context.instance(Observing).error(session.run, laid)
    yield from context.instance(ChartReplay).complete(session)
    samples, layer = session.time_series.samples, session.showing.drawn_on(session.world).name
    chart = RunChart(
        session.run, session.spared if session.twin else 0, samples, layer, laid, error
    )
    measure = measure if measure in chart.measures else chart.liveliest
    view: dict[str, Any] = {
        "measure": measure,
        "last": str(session.reached),
        # Which generations were sampled depends on how the run was played.
        "generations": spell_generations(one.generation for one in samples),
        "without_births": spell_generations(
            one.generation for one in samples if one.births is None
        ),
    }
    view |= {"observed": dict(laid.choice)} if laid else {}
    drawing = chart.drawing(measure, session.reached, shown or {})
    if hidden := [s["column"] for s in drawing["series"] if s.get("hidden") and "twin" not in s]:
        view["hidden"] = hidden
    return {"drawing": drawing, "view": view, "measures": chart.measures}


def reopen(context: Context, view: dict[str, Any]) -> Work[dict[str, bool]]:
    """Sample the run on the board just as a figure of it did. Gives what `draw` is to show."""
    yield from _resample(context, view)
    listed = view.get("hidden")
    hidden = list(map(str, listed)) if isinstance(listed, list) else []
    columns = map(column_of, measures_in(context.session.time_series.samples))
    return dict.fromkeys(columns, True) | dict.fromkeys(hidden, False)


def _resample(context: Context, view: dict[str, Any]) -> Work[None]:
    session, first = context.session, context.session.run.first_generation
    stops = [one for one in read_generations(view.get("generations", "")) if one >= first]
    if not stops:
        return
    last = whole(view.get("last", first), "last", first)
    without_births = set(read_generations(view.get("without_births", "")))
    replay, twin = yield from _replays(session, stops[0] - (stops[0] not in without_births))
    session.time_series.adopt((yield from samples_at(replay, twin, stops, without_births)))
    session.reached = max(last, session.generation)


def rows(context: Context, first: str, last: str, observed: Choice | None = None) -> Work[bytes]:
    """A CSV file with a row for every generation of a range, which ends in the run's settings."""
    session, run = context.session, context.session.run
    start = whole(first, "first", run.first_generation)
    stop = whole(last, "last", start, start + MOST_ROWS)
    laid = yield from _laid(context, observed)
    settings = columns_of(
        settings_of(run) | twin_settings(run, session.spared) | observed_settings(laid)
    )
    replay, twin = yield from _replays(session, start - 1)  # for the births and deaths
    columns = yield from series(replay, twin, list(range(start, stop + 1)))
    if laid:
        columns[laid.column] = _by_generation(laid, range(start, stop + 1))
    lines = ([*row, *settings.values()] for row in zip(*columns.values(), strict=True))
    return csv_for_excel([*columns, *settings], lines)


def source(context: Context) -> Work[str]:
    """The run file that a link would hold, however long it is."""
    code = yield from pack(context)
    return share_link.unpack(code) if code else (yield from save(context))


def _laid(context: Context, choice: Choice | None) -> Work[Observations | None]:
    """The chart does without those that cannot be read. The Fit panel says why."""
    try:
        return (yield from context.instance(Observing).laid(context.session, choice))
    except LifeError as error:
        if error.problem is NOT_HERE:  # The page brings the file, and asks again.
            raise
        return None


def _by_generation(observed: Observations, generations: range) -> list[float | None]:
    """Where there are several, their mean."""
    found = defaultdict(list)
    for generation, value in zip(observed.generations, observed.values, strict=True):
        found[generation].append(value)
    return [fsum(found[at]) / len(found[at]) if at in found else None for at in generations]


def _replays(session: Session, generation: int) -> Work[tuple[Replay, Replay | None]]:
    """Of the run and of its twin, apart from the board."""
    replays, generation = [], max(generation, session.run.first_generation)
    for timeline in session.timelines:
        replays.append((yield from timeline.recall(timeline.run, generation)))
    return replays[0], replays[1] if len(replays) > 1 else None
