"""An experiment: seeded trials at every combination of the values of some settings.

Trial n has the same seed at every point, so that points are compared on like starts, and adding a
value or more trials leaves the other rows as they were.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, get_args

from lifelab.analysis.fate import Fate, Outcome
from lifelab.core.randomness import key_of
from lifelab.core.rect import Rect
from lifelab.engine.measure import mean_name
from lifelab.errors import Phrase
from lifelab.experiments.estimates import Estimate, mean_of
from lifelab.experiments.fitting import error_of
from lifelab.experiments.measuring import (
    Measured,
    cells_for,
    columns_for,
    measured_trial,
    titles_for,
)
from lifelab.experiments.observations import Observations
from lifelab.experiments.settling import batch_for, events_end, fate_of, settle_in_lanes
from lifelab.experiments.study import Report, Row, Study, Table, Tally, trial_seed
from lifelab.rules.model.words import in_both
from lifelab.runs.events import Placed
from lifelab.runs.run import Resumed, Run
from lifelab.work import Work

Point = tuple[float | str, ...]

_ENDING = ("fate", "lifespan", "period", "final_population", "final_density")
_CURVE = "curve "
"""In a tally, this begins the key that says that a model has such a curve."""


@dataclass(frozen=True)
class Experiment(Study):
    """A model may return any number at any time, so its rows end with their curves, by name."""

    factors: tuple[str, ...]
    """The fields that are varied: the experiment's own, its event's or its model's."""
    points: tuple[Point, ...]
    runs: tuple[Run, ...]
    """For each point, what its trials are but for their seeds."""
    trials: int
    seed: int
    limit: int
    """Counted from the end of the event."""
    places: tuple[Rect, ...] = ()
    """For each point, the area in which the event strikes at random, if it does."""
    observed: Observations | None = None
    """With them, each trial has an error."""

    @property
    def count(self) -> int:
        return self.trials * len(self.points)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        recovery = ("recovery",) if self.recovers else ()
        place = ("x", "y") if self.places else ()
        own = ("trial", "seed", *_ENDING, *recovery, *place, *["error"] * bool(self.observed))
        # A model's parameter may have any name, such as the epidemic's "recovery".
        return (*(f"{name}_value" if name in own else name for name in self.factors), *own)

    @property
    def titles(self) -> dict[str, Phrase]:
        varied, own = zip(self.columns, self.factors, strict=False), self.runs[0].rule.parameters
        return super().titles | {column: in_both(name) for column, name in varied if name in own}

    @property
    def of_model(self) -> bool:
        return self.runs[0].rule.keeps_state

    @property
    def recovers(self) -> bool:
        return bool(self.runs[0].events)

    @cached_property
    def doubt(self) -> Phrase | None:
        run = self.runs[0]
        resumed = isinstance(run.start, Resumed)
        return run.rule.doubt_about_trials(resumed) if self.trials > 1 else None

    def table(self, rows: Sequence[Row], measured: Measured | None = None) -> Table:
        if not self.of_model:
            return self.columns, rows
        if measured is None:
            measured = {name: curve[3] for row in rows for name, curve in row[-1].items()}
        own = columns_for(measured)
        columns = [f"{name}_value" if name in own else name for name in self.columns]
        return (*columns, *own), [(*row[:-1], *cells_for(row[-1], measured)) for row in rows]

    @cached_property
    def batch(self) -> int:
        return 1 if self.observed else min(map(batch_for, self.runs))

    @property
    def _takes_turns(self) -> bool:
        """Points do, unless they cannot share lanes."""
        return not {"size", "rule"} & set(self.factors) or self.of_model

    @property
    def efforts(self) -> list[float]:
        """How long a trial takes at each point, relatively; one number if the points take turns."""
        areas = [max(run.rule.grid.width * run.rule.grid.height, 1024) for run in self.runs]
        return (
            [1] if self._takes_turns else [area**1.25 for area in areas]
        )  # Large ones live longer.

    def _place(self, number: int) -> tuple[int, int]:
        """Which point and which trial."""
        if self._takes_turns:
            return number % len(self.points), number // len(self.points)
        return divmod(number, self.trials)

    def number_of(self, point: int, trial: int) -> int:
        """`trial` counts from 1, as in the rows."""
        if self._takes_turns:
            return (trial - 1) * len(self.points) + point
        return point * self.trials + trial - 1

    def table_order(self) -> Iterable[int]:
        if not self._takes_turns:
            return range(self.count)
        turn = len(self.points)
        return (number for first in range(turn) for number in range(first, self.count, turn))

    def run(self, number: int) -> Run:
        point, trial = self._place(number)
        run, seed = self.runs[point], trial_seed(self.seed, trial + 1)
        events = run.events
        if self.places and isinstance(event := events[0], Placed):
            area = self.places[point]
            y, x = divmod(key_of(seed, event.id, 1) % area.area, area.width)
            events = (replace(event, x=area.x + x, y=area.y + y),)
        return Run(run.start, run.rule, seed, events)

    def run_of(self, number: int) -> Work[Run]:
        yield from ()
        return self.run(number)

    def examples(self) -> Sequence[Run]:
        return self.runs

    def trial(self, number: int) -> Work[list[Row]]:
        run, observed = self.run(number), self.observed
        if not self.of_model:
            row = self._row(number, (yield from fate_of(run, self.limit)))
            return [(*row, (yield from error_of(run, observed))) if observed else row]
        outcome, curves, simulated = yield from measured_trial(run, self.limit, observed)
        error = [observed.error(simulated)] if observed else []
        return [(*self._row(number, outcome), *error, curves)]

    def together(self, waiting: deque[int], report: Report) -> Work[None]:
        if not self.of_model and not self.observed:
            yield from settle_in_lanes(
                waiting, self.run, self.limit, lambda n, outcome: report(n, [self._row(n, outcome)])
            )

    def _row(self, number: int, outcome: Outcome) -> Row:
        (point, trial), run = self._place(number), self.run(number)
        density = outcome.population / cells if (cells := self._cells(point)) else None
        row: list[object] = [*self.points[point], trial + 1, run.seed]
        row += [outcome.fate, outcome.lifespan, outcome.period, outcome.population, density]
        for event in run.events:
            row.append(outcome.recovery(run.calm_from))
            row += [event.x, event.y] if self.places and isinstance(event, Placed) else []
        return tuple(row)

    @cached_property
    def _numbers(self) -> dict[Point, int]:
        return {point: number for number, point in enumerate(self.points)}

    def point_of(self, row: Row) -> int:
        return self._numbers[tuple(row[: len(self.factors)])]

    def generation_of(self, row: Row) -> int:
        """An unsettled trial lasted at least so long; dropping it would hide the longest lives."""
        lifespan = row[self.columns.index("lifespan")]
        run = self.runs[self.point_of(row)]
        return events_end(run) + self.limit if lifespan is None else int(lifespan)

    def _cells(self, point: int) -> int:
        return Rect.of(self.runs[point].rule.grid).area

    def values_of(
        self, rows: Sequence[Row], measure: str, measured: Measured | None = None
    ) -> list[float]:
        """What the rows add to the mean of a column."""
        if measure == "lifespan" or (measure == "recovery" and self.recovers):
            return [self._duration(row, measure) for row in rows]
        columns, cells = self.table(rows, measured)
        at = columns.index(measure)
        return [row[at] for row in cells if row[at] is not None]

    def _duration(self, row: Row, measure: str) -> int:
        since = self.runs[self.point_of(row)].calm_from if measure == "recovery" else 0
        return max(self.generation_of(row) - (since or 0), 0)

    @cached_property
    def durations(self) -> tuple[str, ...]:
        return ("lifespan", "recovery") if self.recovers else ("lifespan",)

    def add(self, tally: Tally, row: Row) -> None:
        point = self.point_of(row)
        tally[f"{point} {row[self.columns.index('fate')]}"] += 1
        values: dict[str, Any] = {name: self._duration(row, name) for name in self.durations}
        values["final_population"] = row[self.columns.index("final_population")]
        if self.observed:
            values["error"] = error = row[self.columns.index("error")]
            _note_closest(tally, point, error, row[self.columns.index("trial")])
        for name, (*summed, counts) in row[-1].items() if self.of_model else ():
            tally[_CURVE + name] |= counts
            values |= zip(columns_for([name]), summed, strict=True)
        for name, value in values.items():
            if value is not None:
                exact: Any = value if isinstance(value, int) else Fraction(value)
                for power in range(3):
                    tally[f"{point} {name}^{power}"] += exact**power if power else 1

    def summary(self, tally: Tally) -> dict[str, Any]:
        curves = (key for key in tally if key.startswith(_CURVE))
        measured = {key.removeprefix(_CURVE): bool(tally[key]) for key in curves}
        found = (self._point(tally, point, measured) for point in range(len(self.points)))
        points, names = list(filter(None, found)), isinstance(self.points[0][0], str)
        layers = {mean_name(layer) for layer in self.runs[0].rule.layers}
        # What a model returns is what it was written for, so the last of that is offered first.
        made = [name for name in measured if name not in layers]
        own = [*made, *(name for name in made if not measured[name])][-1:]
        fitted = (point for point in points if point["error"])
        return {
            "varied": self.columns[0],
            "best": min(fitted, key=lambda point: point["error"]["mean"], default=None),
            "limit": self.limit,
            "doubt": self.doubt,
            "endless": self.runs[0].calm_from is None,
            "points": points if names else sorted(points, key=lambda point: point["value"]),
            "curves": list(measured.items()),
            "measures": titles_for(own + [name for name in measured if name not in own]),
        }

    def _point(self, tally: Tally, point: int, measured: Measured) -> dict[str, Any] | None:
        fates = {fate: count for fate in get_args(Fate) if (count := tally[f"{point} {fate}"])}
        if not (trials := sum(fates.values())):
            return None

        def mean(name: str, unit: int = 1, in_all: bool = False) -> Estimate | None:
            count, total, squares = (tally[f"{point} {name}^{power}"] for power in range(3))
            count = trials if in_all else count
            return mean_of(count, total, squares, unit) if count and unit else None

        value, *by = self.points[point]
        return {
            "number": point,
            "value": value,
            "by": by[0] if by else None,
            "trials": trials,
            "unsettled": fates.get("unsettled", 0),
            "fates": fates,
            "final_density": mean("final_population", self._cells(point)),
            **{name: mean(name) for name in (*self.durations, "final_population", "error")},
            "closest": tally[f"{point} closest"] or None,
            **{
                column: mean(column, in_all=counts)
                for name, counts in measured.items()
                for column in columns_for([name])
            },
        }


def _note_closest(tally: Tally, point: int, error: float, trial: int) -> None:
    """Keep the point's trial of least error: of equals the first, in whatever order they come."""
    least, closest = f"{point} least error", f"{point} closest"
    exact: Any = Fraction(error)
    if not tally[closest] or (exact, trial) < (tally[least], tally[closest]):
        tally[least], tally[closest] = exact, trial
