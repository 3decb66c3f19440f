"""The observations that lie over the run on the board. They are read from one of its files."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from lifelab.app.session.session import Session
from lifelab.engine.measure import Measure
from lifelab.experiments.fitting import comparable_curves, error_of
from lifelab.experiments.observations import NO_TIME, Choice, Observations
from lifelab.runs.run import Run
from lifelab.runs.time_series import column_of, measures_in
from lifelab.work import Work

if TYPE_CHECKING:
    from lifelab.experiments.observed_table import ObservedTable


class Observing:
    """It remembers what takes a replay or a reading, since the chart is drawn again and again."""

    def __init__(self) -> None:
        self._curves: tuple[object, dict[str, Measure]] | None = None
        self._laid: tuple[object, Observations] | None = None
        self._error: tuple[Run, Observations, float] | None = None

    def curves(self, session: Session) -> Work[dict[str, Measure]]:
        run = session.run
        deciding = run.rule.source, run.files
        if not self._curves or self._curves[0] != deciding:
            self._curves = deciding, (yield from comparable_curves(run))
        later = measures_in(session.time_series.samples).items()
        return self._curves[1] | {column_of(name): one for name, one in later}

    def laid(self, session: Session, given: Choice | None) -> Work[Observations | None]:
        """None unless the run has the file."""
        if not given or not (table := table_in(session, given)):
            return None
        curves, start = (yield from self.curves(session)), session.run.first_generation
        asked = table, given, list(curves), start
        if not self._laid or self._laid[0] != asked:
            choice = table.completed(still_possible(given, table, curves), curves, start)
            self._laid = asked, table.observations(choice)
        self._laid[1].check_from(start)
        return self._laid[1]

    def error(self, run: Run, observed: Observations) -> Work[float]:
        if not self._error or self._error[0] is not run or self._error[1] != observed:
            self._error = run, observed, (yield from error_of(run, observed))
        return self._error[2]


def table_in(session: Session, choice: Choice) -> ObservedTable | None:
    name = str(choice.get("file"))
    return _table(name, session.run.files[name]) if name in session.run.files else None


def still_possible(given: Choice, table: ObservedTable, curves: dict[str, Measure]) -> Choice:
    """The model or the file may have changed since the user chose. What is gone is guessed."""
    given = {name: str(text) for name, text in given.items()}
    times = [*table.times, NO_TIME]
    known = {"curve": list(curves), "time": times, "column": table.columns(given.get("time", ""))}
    return {name: text for name, text in given.items() if text in known.get(name, [text])}


@lru_cache(maxsize=1)
def _table(name: str, data: bytes) -> ObservedTable:
    from lifelab.experiments.observed_table import ObservedTable  # Most charts need no table.

    return ObservedTable(name, data)
