"""Observations as a program gives them to an experiment: a table's file, or numbers."""

import warnings
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from lifelab.errors import Phrase, Problem
from lifelab.experiments.design import UNHEEDED, experiment_from
from lifelab.experiments.experiment import Experiment
from lifelab.experiments.fitting import check_against, comparable_curves
from lifelab.experiments.observations import Choice, observations_from
from lifelab.runs.run import Run
from lifelab.work import finish

_OF_A_TABLE = ("column", "time", "first", "pace")
_NO_TABLE: Phrase = {"en": "“observed” names no table", "zh": "“observed”没有指定数据表"}
_NOTHING_OBSERVED: Phrase = {"en": "nothing is “observed”", "zh": "没有给出“observed”"}

WHICH_CURVE = Problem(
    "which_curve",
    'Say which curve to compare with, as in curve="{first}". The run has: {curves}.',
    '请指明要比较的曲线，例如 curve="{first}"。本次运行有：{curves}。',
)
NOT_A_SERIES = Problem(
    "not_a_series",
    "“observed” must be a file's name, a number for each generation from 0, or a pair of "
    "equally long lists: the generations and their numbers.",
    "“observed”必须是文件名、从第 0 代起每代一个的数，或两个等长的列表：各代的代数和对应的数。",
)


def experiment_with(settings: Mapping[str, Any]) -> Experiment:
    """These settings may have `observed`, with the `curve` and what says how to read a table."""
    rest = dict(settings)
    observed, reading = (
        rest.pop("observed", None),
        {n: rest.pop(n, None) for n in ("curve", *_OF_A_TABLE)},
    )
    given = {name: str(value) for name, value in reading.items() if value is not None}
    from_file = isinstance(observed, str | PathLike)
    for name in given if observed is None else () if from_file else given.keys() - {"curve"}:
        why = _NOTHING_OBSERVED if name == "curve" else _NO_TABLE
        raise UNHEEDED(field=name, name=name, why=why)
    study = experiment_from(rest)
    if observed is None:
        return study
    run = study.runs[0]
    data = _in_file(Path(observed), given, run) if from_file else _in_lists(observed, given, run)
    finish(check_against(run, observations_from(data)))
    return experiment_from({**rest, "observed": data})


def _in_file(path: Path, given: Choice, run: Run) -> dict[str, Any]:
    from lifelab.experiments.observed_table import ObservedTable  # Lists need no reader.

    table, curves = ObservedTable(path.name, path.read_bytes()), finish(comparable_curves(run))
    choice = table.completed(given, curves, run.first_generation)
    observed = table.observations(choice)
    for guess in table.guesses(given, choice, plain_too=False):
        warnings.warn(str(guess), stacklevel=4)
    return vars(observed)


def _in_lists(observed: Any, given: Choice, run: Run) -> dict[str, Any]:
    """NaN and None are gaps."""
    if "curve" not in given and (curves := list(finish(comparable_curves(run))))[1:]:
        raise WHICH_CURVE(field="curve", first=curves[0], curves=", ".join(curves))
    try:
        numbers = np.array(observed, float)
    except (TypeError, ValueError) as error:
        raise NOT_A_SERIES(field="observed") from error
    if numbers.ndim == 1:
        numbers = np.array([np.arange(len(numbers)) + run.first_generation, numbers])
    if numbers.ndim != 2 or len(numbers) != 2:
        raise NOT_A_SERIES(field="observed")
    generations, values = numbers[:, ~np.isnan(numbers[1])].tolist()
    return {"generations": generations, "values": values, "curve": given.get("curve", "population")}
