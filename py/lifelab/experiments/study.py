"""What the experiments, the classics and the sensitivity map have in common: numbered trials.

A trial's rows depend on the study and its number alone, so trials can be done anywhere, in any
order. Rows are summed into a tally of whole numbers and fractions, which is exact in any order too.
"""

from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, final

from lifelab.core.randomness import key_of
from lifelab.errors import Phrase
from lifelab.experiments.words import TITLES
from lifelab.runs.run import Run
from lifelab.work import Work, finish

Row = tuple[Any, ...]
Report = Callable[[int, list[Row]], None]
"""Takes a finished trial's number and rows."""
Results = dict[int, list[Row]]
"""Rows, by the numbers of their trials."""
Table = tuple[Sequence[str], Sequence[Row]]
Tally = Counter[str]
Summary = dict[str, Any]

_SEEDS = 10**11
"""A spreadsheet shows, and saves, a longer number rounded."""


class Study(ABC):
    @property
    @abstractmethod
    def count(self) -> int:
        """How many trials there are. They are numbered from 0 in the order they are best done."""

    @property
    @abstractmethod
    def columns(self) -> tuple[str, ...]: ...

    @property
    def titles(self) -> dict[str, Phrase]:
        """Of its columns."""
        return {name: TITLES.get(name, {"en": name, "zh": name}) for name in self.columns}

    @property
    def batch(self) -> int:
        """How many trials it pays to have waiting at once."""
        return 1

    def table(self, rows: Sequence[Row], measured: Mapping[str, bool] | None = None) -> Table:
        """The rows as users get them. A model's have further columns: see `Experiment`."""
        return self.columns, rows

    def table_order(self) -> Iterable[int]:
        """The trials in the order of their rows."""
        return range(self.count)

    @abstractmethod
    def trial(self, number: int) -> Work[list[Row]]:
        """One trial's rows."""

    def together(self, waiting: deque[int], report: Report) -> Work[None]:
        """Take trials from the front for as long as they are quicker side by side."""
        yield from ()

    @final
    def perform(self, waiting: deque[int], report: Report) -> Work[None]:
        """The one loop over trials. It ends when none is waiting; more may come between slices."""
        while waiting:
            before = waiting[0]
            yield from self.together(waiting, report)
            if waiting and waiting[0] == before:
                number = waiting.popleft()
                report(number, (yield from self.trial(number)))
                yield 0

    def results(self, numbers: Sequence[int]) -> Work[Results]:
        """Do these trials in this process."""
        found: Results = {}
        for _ in self.perform(deque(numbers), found.__setitem__):
            yield len(found) / len(numbers)
        return found

    @abstractmethod
    def run_of(self, number: int) -> Work[Run]:
        """A trial, to open on the board."""

    def examples(self) -> Sequence[Run]:
        """Runs that show what its trials have in common."""
        return [finish(self.run_of(0))]

    def generation_of(self, row: Row) -> int | None:
        """The generation of its trial that a row describes, if not the first."""
        return None

    @abstractmethod
    def add(self, tally: Tally, row: Row) -> None: ...

    @abstractmethod
    def summary(self, tally: Tally) -> Summary:
        """What the rows added so far come to, as plain data."""

    def summary_of(self, rows: Iterable[Row]) -> Summary:
        tally = Tally()
        for row in rows:
            self.add(tally, row)
        return self.summary(tally)


def trial_seed(seed: int, trial: int) -> int:
    """The seed of a trial's run. No two trials of one study share it."""
    return (key_of(seed) + trial) % _SEEDS
