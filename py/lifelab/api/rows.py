"""What an experiment gives back."""

from collections.abc import Mapping, Sequence
from typing import Any

from lifelab.api.runs import SavedRun
from lifelab.errors import Problem
from lifelab.experiments.experiment import Experiment
from lifelab.experiments.study import Row
from lifelab.runs.run_file import RunFile

NOTHING_TO_FIT = Problem(
    "nothing_to_fit",
    "No row is the best, since the experiment was given nothing “observed” to compare with.",
    "实验没有给出用于比较的“observed”，所以没有最佳的一行。",
)


class Rows(list[dict[str, Any]]):
    """A list with a dictionary for each trial, which also knows the trials' runs."""

    def __init__(self, study: Experiment, rows: Sequence[Row]) -> None:
        columns, cells = study.table(rows)
        super().__init__(dict(zip(columns, row, strict=True)) for row in cells)
        self._study = study
        self._best: dict[str, Any] | None = None
        if study.observed:
            point = study.summary_of(rows)["best"]
            self._best = self[point["number"] * study.trials + point["closest"] - 1]

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickled rows are a plain list, which loads without the model's code and files."""
        return list, (list(self),)

    @property
    def best(self) -> dict[str, Any]:
        """Among the trials at the values of lowest mean error, the row of the closest."""
        if self._best is None:
            raise NOTHING_TO_FIT()
        return self._best

    def run(self, row: Mapping[str, Any]) -> SavedRun:
        """The run of a row's trial, as `simulate` gives one, saved at any last observation."""
        study = self._study
        run = study.run(study.number_of(study.point_of(tuple(row.values())), row["trial"]))
        return SavedRun(
            RunFile(run, study.observed.last if study.observed else run.first_generation)
        )
