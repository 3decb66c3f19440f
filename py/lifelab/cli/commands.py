"""What `lifelab run`, `lifelab outcome` and `lifelab sweep` do."""

import argparse
import warnings
from dataclasses import asdict, replace

from lifelab.analysis.fate import DEFAULT_LIMIT
from lifelab.api.outcome import with_census
from lifelab.cli.files import BAD_FILE, check_writable, load, load_rule, look_for_tables, save
from lifelab.cli.terminal import show, tell, with_progress
from lifelab.core.pattern import CorePattern
from lifelab.errors import Problem
from lifelab.fields import whole
from lifelab.formats.write import format_of, losses, writing_file
from lifelab.rules.grid import Grid
from lifelab.rules.rule import Rule
from lifelab.runs.ending import ending_of_run, world_after
from lifelab.runs.placing import under
from lifelab.runs.replay import pattern_of
from lifelab.runs.run import Run
from lifelab.work import finish

ONLY_CSV = Problem(
    "only_csv",
    "A sweep is written as a CSV file, so name one such as sweep.csv, not “{name}”.",
    "扫描结果会写成 CSV 文件，请使用 sweep.csv 这样的文件名，而不是“{name}”。",
)
WHAT_TO_VARY = Problem(
    "what_to_vary",
    "Say what to vary, as in --density 0.1,0.4 or --vary contagion=0.1,0.2.",
    "请指明要改变什么，例如 --density 0.1,0.4 或 --vary contagion=0.1,0.2。",
)

_USUAL_SIDE = 64
_NOT_CSV = (".xlsx", ".xls", ".ods", ".tsv", ".json", ".gz")


def _run(arguments: argparse.Namespace) -> None:
    given = arguments.generations
    generations = None if given is None else whole(given, "--generations", 0)
    look_for_tables(arguments.file, arguments.rules)
    if arguments.out is not None:
        format_of(arguments.out)
        check_writable(arguments.out)
    saved, rule = load(arguments.file, arguments.rule, arguments.key)
    run = _under(rule, saved.run) if rule else saved.run
    _tell_faults(run)
    if generations is None:
        generations = saved.generation - run.first_generation
    if arguments.out is not None:  # A format that cannot hold the rule should say so now.
        last_rule = run.rule_at(run.first_generation + generations)
        finish(writing_file(CorePattern(rule=last_rule), arguments.out))
    world = with_progress(world_after(run, generations))
    if arguments.out is not None:
        end = pattern_of(run, world)
        save(arguments.out, with_progress(writing_file(end, arguments.out)))
        for loss in losses(end, format_of(arguments.out)):
            tell(loss["en"])
    result = {"generation": world.generation, "population": world.population}
    show({**result, "rule": str(world.rule)}, arguments.json)


def _outcome(arguments: argparse.Namespace) -> None:
    limit = whole(arguments.limit, "--limit", 0)
    look_for_tables(arguments.file, arguments.rules)
    saved, rule = load(arguments.file, arguments.rule, arguments.key)
    run = _under(rule, saved.run) if rule else saved.run
    _tell_faults(run)
    ending = with_progress(ending_of_run(run, limit))
    result = asdict(with_progress(with_census(ending, tell)))
    if run.events:
        result["recovery"] = ending.outcome.recovery(run.calm_from)
    show(result, arguments.json)


def _sweep(arguments: argparse.Namespace) -> None:
    from lifelab.api.observations import experiment_with
    from lifelab.experiments.executors import run_trials
    from lifelab.formats.spreadsheet import csv_lines

    names = ("size", "trials", "seed", "limit", "observed", "column", "curve", "first", "pace")
    settings = {name: getattr(arguments, name) for name in names} | _factors(arguments)
    if arguments.observed and arguments.limit == DEFAULT_LIMIT:  # What is typed is a text.
        settings["limit"] = None
    look_for_tables("-", arguments.rules)
    settings["rule"] = load_rule(arguments.rule)
    with warnings.catch_warnings(record=True) as guesses:
        warnings.simplefilter("always")
        try:
            experiment = experiment_with(settings)
        except OSError as error:
            raise BAD_FILE(name=arguments.observed, cause=error.strerror) from error
    for guess in guesses:
        tell(str(guess.message))
    if arguments.out == "-" or arguments.out.lower().endswith(_NOT_CSV):
        raise ONLY_CSV(name=arguments.out)
    check_writable(arguments.out)
    rows = with_progress(run_trials(experiment))
    save(arguments.out, "".join(csv_lines(*experiment.table(rows))).encode())
    if experiment.observed:
        best = experiment.summary_of(rows)["best"]
        values = zip(experiment.columns, experiment.points[best["number"]], strict=False)
        show({**dict(values), "mean_error": best["error"]["mean"]}, False)


def _factors(arguments: argparse.Namespace) -> dict[str, str]:
    from lifelab.experiments.settings import factor_settings

    given = [f"density={arguments.density}"] * (arguments.density is not None) + arguments.vary
    if not given or not all("=" in one for one in given):
        raise WHAT_TO_VARY()
    found = {}
    for (name, listed), one in zip(factor_settings(len(given)).items(), given, strict=False):
        found[name], _, found[listed] = one.partition("=")
    return found


def _under(rule: Rule, run: Run) -> Run:
    start = run.start
    if rule.source is not None:
        if run.rule.source == rule.source:
            return run  # Naming the file has allowed the run's own code.
        own = rule.own_grid or _board_for(start)
        rule = rule.on(run.rule.grid if run.rule.grid.bounded else own)
    if isinstance(start, CorePattern):
        start = under(rule, replace(start, rule=run.rule, notices=()))
        for notice in start.notices:
            tell(notice["en"])
    return replace(run, start=start, rule=rule)


def _board_for(start: object) -> Grid:
    """A model's usual board, unless a map is too large for that."""
    frame = start.frame if isinstance(start, CorePattern) else None
    is_large = frame and max(frame.width, frame.height) > _USUAL_SIDE
    sides = (frame.width, frame.height) if frame and is_large else (_USUAL_SIDE, _USUAL_SIDE)
    return Grid("torus", *sides)


def _tell_faults(run: Run) -> None:
    for fault in run.faults():
        tell(str(fault))


COMMANDS = {"run": _run, "outcome": _outcome, "sweep": _sweep}
