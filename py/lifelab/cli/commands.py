"""What `lifelab run`, `lifelab outcome` and `lifelab sweep` do."""

import argparse
from dataclasses import asdict, replace

from lifelab.api.outcome import with_census
from lifelab.cli.files import check_writable, load, load_rule, look_for_tables, save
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

_NOT_CSV = (".xlsx", ".xls", ".ods", ".tsv", ".json", ".gz")


def _run(arguments: argparse.Namespace) -> None:
    given = arguments.generations
    generations = None if given is None else whole(given, "--generations", 0)
    look_for_tables(arguments.file, arguments.rules)
    rule = load_rule(arguments.rule)
    if arguments.out is not None:
        format_of(arguments.out)
        check_writable(arguments.out)
    saved = load(arguments.file)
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
    rule, run = load_rule(arguments.rule), load(arguments.file).run
    run = _under(rule, run) if rule else run
    _tell_faults(run)
    ending = with_progress(ending_of_run(run, limit))
    result = asdict(with_progress(with_census(ending, tell)))
    if run.events:
        result["recovery"] = ending.outcome.recovery(run.calm_from)
    show(result, arguments.json)


def _sweep(arguments: argparse.Namespace) -> None:
    from lifelab.experiments.design import experiment_from
    from lifelab.experiments.executors import run_trials
    from lifelab.formats.spreadsheet import csv_lines

    settings = {key: getattr(arguments, key) for key in ("size", "trials", "seed", "limit")}
    look_for_tables("-", arguments.rules)
    settings["rule"] = load_rule(arguments.rule)
    experiment = experiment_from({"vary": "density", "values": arguments.density, **settings})
    if arguments.out == "-" or arguments.out.lower().endswith(_NOT_CSV):
        raise ONLY_CSV(name=arguments.out)
    check_writable(arguments.out)
    columns, rows = experiment.table(with_progress(run_trials(experiment)))
    save(arguments.out, "".join(csv_lines(columns, rows)).encode())


def _under(rule: Rule, run: Run) -> Run:
    start = run.start
    if rule.source is not None:
        if run.rule.source == rule.source:
            return run  # Naming the file has allowed the run's own code.
        own = rule.own_grid or Grid("torus", 64, 64)
        rule = rule.on(run.rule.grid if run.rule.grid.bounded else own)
    if isinstance(start, CorePattern):
        start = under(rule, replace(start, rule=run.rule, notices=()))
        for notice in start.notices:
            tell(notice["en"])
    return replace(run, start=start, rule=rule)


def _tell_faults(run: Run) -> None:
    for fault in run.faults():
        tell(str(fault))


COMMANDS = {"run": _run, "outcome": _outcome, "sweep": _sweep}
