"""Experiments, as rows of plain values."""

import warnings
from concurrent.futures import Executor
from typing import Any

import numpy as np

from lifelab.api.observations import experiment_with
from lifelab.api.patterns import Pattern
from lifelab.api.rows import Rows
from lifelab.api.rules import as_rule, warn_of
from lifelab.api.starts import run_from
from lifelab.experiments.executors import run_trials
from lifelab.rules.grid import OPEN
from lifelab.rules.rule import Rule
from lifelab.runs.run import GivenStart, Run
from lifelab.work import finish


def run_experiment(*, executor: Executor | None = None, **settings: Any) -> Rows:
    """A row for each trial, such as `run_experiment(vary="density", values=[0.1, 0.4], trials=50)`.

    Without an executor it uses a process for each core. docs/experiments.md lists the settings.
    """
    if (rule := settings.get("rule")) is not None and callable(rule):
        settings["rule"] = rule = as_rule(rule)
    if not isinstance(start := settings.get("start"), Pattern | str | None):
        settings["start"] = _on_its_own_board(
            start, as_rule(rule or "B3/S23"), settings.get("edges")
        )
    study = experiment_with(settings)
    rows = Rows(study, finish(run_trials(study, executor)))
    warn_of(study.runs[0].rule)
    if study.doubt:
        warnings.warn(study.doubt["en"], stacklevel=2)
    return rows


def _on_its_own_board(start: Any, rule: Rule, edges: object) -> Run:
    """Plain states become a pattern, which can also be put on a board of another size."""
    run = run_from(start, rule.on(OPEN), walls=edges == "walls")
    given = run.start.world if isinstance(run.start, GivenStart) else None
    first = rule.layers[0] if rule.layers else None
    if not isinstance(given, np.ndarray) or not first or not first.whole or first.values:
        return run
    if given.ndim != (1 if rule.line else 2) or not np.isin(given, range(len(first.states))).all():
        return run
    return Run(Pattern.from_array(np.atleast_2d(given), run.rule), run.rule)
