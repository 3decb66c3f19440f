"""From an experiment's settings to its runs. Numbers may be given as text."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from itertools import product
from math import prod
from typing import Any, NamedTuple

from lifelab.analysis.fate import DEFAULT_LIMIT
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.engine.world import LARGEST_SIDE
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.experiments.experiment import Experiment, Point
from lifelab.experiments.fitting import limit_for
from lifelab.experiments.measuring import LONGEST_TRIAL, MODEL_LIMIT
from lifelab.experiments.observations import Observations, observations_from
from lifelab.experiments.settings import (
    EDGES,
    OF_EVENT,
    PLACES,
    SETTINGS,
    VARIABLES,
    event_setting,
    factors_in,
)
from lifelab.experiments.values import entries_in
from lifelab.fields import choice, real, whole
from lifelab.formats.read import read_pattern
from lifelab.rules.grid import Grid
from lifelab.rules.layer import layer_named
from lifelab.rules.rule import Rule
from lifelab.runs.event_data import event_from, read_field, strength_of
from lifelab.runs.events import KINDS, Event, Placed
from lifelab.runs.placing import under
from lifelab.runs.replay import start_alike
from lifelab.runs.rule_data import rule_from
from lifelab.runs.run import OwnStart, Resumed, Run, Soup
from lifelab.runs.run_file import read_cells, run_file_from
from lifelab.work import finish

MOST_POINTS = 2500
MOST_TRIALS = 100_000_000
"""At each point."""
_LONGEST = 10**9
_DEFAULTS = {name: declared.default for name, declared in SETTINGS.items()}

UNKNOWN_SETTING = Problem(
    "unknown_setting", "An experiment has no setting “{field}”.", "实验没有“{field}”这项设置。"
)
REPEATED_VALUE = Problem(
    "repeated_value", "The value {value} is listed twice.", "取值 {value} 重复了。"
)
TOO_MANY_POINTS = Problem(
    "too_many_points",
    f"The lists make {{count:,}} combinations of values, and there may be {MOST_POINTS:,}.",
    f"各组取值共有 {{count:,}} 种组合，而最多只能有 {MOST_POINTS:,} 种。",
)
SAME_FACTOR = Problem(
    "same_factor", "Each factor must differ from the others.", "各个因素必须互不相同。"
)
TOO_SHORT = Problem(
    "too_short_for_observations",
    "The limit must be at least {least:,}, to reach the last observation at generation {last:,}.",
    "代数上限至少要有 {least:,}，才能到达第 {last:,} 代的最后一个观测值。",
)
NEEDS_AN_EVENT = Problem(
    "needs_an_event",
    "Choose an event, so that its time or strength can be varied.",
    "请先选择一种事件，才能改变它的时间或强度。",
)
NO_STRENGTH = Problem(
    "no_strength",
    "This event has no strength to vary. Choose another, or vary its time.",
    "这种事件没有可改变的强度。请换一种事件，或改变它的时间。",
)
UNHEEDED = Problem(
    "no_effect",
    "“{name}” would change nothing, since {why}.",
    "“{name}”不会有任何作用，因为{why}。",
)
_WHY: dict[str, Phrase] = {
    "soup": {"en": "the trials do not start from a random soup", "zh": "试验不是从随机汤开始的"},
    "start": {
        "en": "only the model's start takes it, and the trials begin from a given world",
        "zh": "只有模型的 start 用到它，而试验是从给定的世界开始的",
    },
    "picture": {"en": "only the model's picture takes it", "zh": "只有模型的 picture 用到它"},
    "edges": {"en": "a model's edges are up to its code", "zh": "模型的边界由它的代码决定"},
    "board": {"en": "the start has a board of its own", "zh": "开局自带棋盘"},
    "by": {"en": "“by” names no second factor", "zh": "“by”没有指定第二个因素"},
    "further": {"en": "no factor is named for these values", "zh": "没有为这些取值指定因素"},
    "event": {"en": "this kind of event has no use for it", "zh": "这种事件用不到它"},
    "vary": {"en": "“vary” has the values already", "zh": "“vary”里已经给出了取值"},
}
ONE_MODEL = Problem(
    "one_model",
    "A model cannot be one of the rules that are varied. Vary its parameters instead.",
    "模型不能作为被改变的规则之一。请改变它的参数。",
)


class _Factor(NamedTuple):
    name: str
    owner: str
    """The setting that holds it: "event", "parameters", or none."""
    values: tuple[Any, ...]
    field: str
    listed: str
    """The settings that gave its name and its values."""

    def applied(self, settings: dict[str, Any], value: object) -> dict[str, Any]:
        if self.owner:
            return {**settings, self.owner: {**settings[self.owner], self.name: value}}
        return {**settings, self.name: value}


def experiment_from(data: Mapping[str, object], stored: bool = False) -> Experiment:
    """Every setting is heeded or refused, unless they were `stored` and must open as they are."""
    further = factors_in(data)
    for name in data.keys() - {*_DEFAULTS, *further, *further.values()}:
        raise UNKNOWN_SETTING(field=name)
    settings = {**_DEFAULTS, **data, "stored": stored}
    start = settings["start"] = _read_start(settings["start"])
    given = settings["rule"] if settings["rule"] is not None else start.rule if start else "B3/S23"
    rule = settings["rule"] = read_field("rule", given)
    settings["parameters"] = dict(settings["parameters"] or {})
    settings["event"] = _event_data(settings["event"], stored)
    at_random = settings["event"].pop("place", "") == "random"
    factors = list(_factors(settings))
    for index, factor in enumerate(factors):
        if any(factor[:2] == earlier[:2] for earlier in factors[:index]):
            raise SAME_FACTOR(field=factor.field)
    if not stored:
        _heed(settings, {name for name, value in data.items() if value is not None}, factors)
    if (count := prod(len(factor.values) for factor in factors)) > MOST_POINTS:
        raise TOO_MANY_POINTS(field=factors[-1].listed, count=count)
    combinations = list(product(*(factor.values for factor in factors)))
    runs = tuple(_run(settings, factors, values) for values in combinations)
    if not stored:
        _check_parameters(settings, factors, runs[0])
    points: tuple[Point, ...] = tuple(
        tuple(v.spelling if isinstance(v, Rule) else v for v in values) for values in combinations
    )
    names = [event_setting(f.name) if f.owner == "event" else f.name for f in factors]
    usual, longest = (MODEL_LIMIT, LONGEST_TRIAL) if rule.slow else (DEFAULT_LIMIT, _LONGEST)
    observed = None if settings["observed"] is None else observations_from(settings["observed"])
    if observed:
        usual = _limit_to_cover(runs, observed, settings["limit"])
    placed = at_random and isinstance(runs[0].events[0], Placed)
    return Experiment(
        tuple(names),
        points,
        runs,
        whole(settings["trials"], "trials", 1, MOST_TRIALS),
        whole(settings["seed"], "seed", 0),
        whole(usual if settings["limit"] is None else settings["limit"], "limit", 0, longest),
        tuple(map(_area_of, runs)) if placed else (),
        observed,
    )


def _limit_to_cover(runs: tuple[Run, ...], observed: Observations, given: object) -> int:
    observed.check_from(runs[0].first_generation)
    least = max(limit_for(run, observed) for run in runs)
    if given is not None and whole(given, "limit", 0) < least:
        raise TOO_SHORT(field="limit", least=least, last=observed.last)
    return least


def _unheeded(name: str, why: str, field: str | None = None) -> LifeError:
    return UNHEEDED(field=field or name, name=name, why=_WHY[why])


def _heed(settings: dict[str, Any], given: set[str], factors: list[_Factor]) -> None:
    """Pass a model the settings that are its parameters, and refuse those that nothing uses."""
    rule, start, parameters = settings["rule"], settings["start"], settings["parameters"]
    varied = {factor.name for factor in factors if not factor.owner}
    for name in given & {"density", "edges"} & rule.parameters.keys() - parameters.keys():
        if name == "edges" or rule.starts_itself:
            parameters[name], settings[name], given = (
                settings[name],
                _DEFAULTS[name],
                given - {name},
            )
    if "density" in given and (start or rule.starts_itself):
        raise _unheeded("density", "soup")
    if (
        "edges" in given
        and rule.keeps_state
        and (rule.starts_itself or settings["edges"] != "torus")
    ):
        raise _unheeded("edges", "edges")
    sized = "size" in given | varied
    if start and sized and not isinstance(start.start, CorePattern):
        raise _unheeded("size", "board")
    if start and not sized and "edges" in given and settings["edges"] != start.rule.grid.edges:
        raise _unheeded("edges", "board")
    for field, listed in factors_in(settings).items():
        if not settings.get(field) and str(settings.get(listed, "")):
            raise _unheeded(listed, "by" if field == "by" else "further")


def _check_parameters(settings: dict[str, Any], factors: list[_Factor], first: Run) -> None:
    """A given start may have replaced all that a parameter of the model's `start` decides."""
    used = {name: ("parameters", (value,)) for name, value in settings["parameters"].items()}
    used |= {one.name: (one.field, one.values) for one in factors if one.owner == "parameters"}
    for name, (field, values) in used.items():
        takers = set(first.rule.takers(name))
        if takers == {"picture"}:
            raise _unheeded(name, "picture", field)
        if settings["start"] and takers <= {"start", "picture"}:
            tried = (settings["rule"].parameters.get(name, values[0]), *values)
            if isinstance(first.start, Resumed) or start_alike(first, name, tried):
                raise _unheeded(name, "start", field)


def _read_start(start: object) -> Run | None:
    """As a run, which says what grid it is on."""
    if start is None or isinstance(start, Run):
        return start
    if isinstance(start, Mapping) and "run" in start:  # As the page sends a model's whole state.
        saved = finish(run_file_from(start["run"]))
        return Run(Resumed(saved.run, saved.generation), saved.run.rule_at(saved.generation))
    if isinstance(start, Mapping):  # As it sends any other board.
        pattern = replace(finish(read_cells(start, "cells")), rule=rule_from(start.get("rule")))
    else:
        pattern = start if isinstance(start, CorePattern) else read_pattern(str(start))
    return Run(replace(pattern, generation=0), pattern.rule)


def _event_data(event: object, stored: bool) -> dict[str, object]:
    if not event:
        return {}
    given = dict(event) if isinstance(event, Mapping) else {"kind": event}
    sudden = tuple(name for name in KINDS if not KINDS[name].by_hand)
    kind = choice(given.get("kind"), "kind", sudden)
    place = choice(given.get("place", "fixed"), "place", tuple(PLACES))
    known = {"kind", *(field.name for field in fields(KINDS[kind]))}
    known |= {"place"} if "x" in known or place == "fixed" else set()
    for name in () if stored else sorted(given.keys() - known):
        raise _unheeded(name, "event")
    return {"generation": 0, "x": 0, "y": 0, **given, "kind": kind, "place": place}


def _factors(settings: Mapping[str, Any]) -> Iterator[_Factor]:
    lists = factors_in(settings)
    further = [field for field in lists if field != "vary" and settings.get(field)]
    if isinstance(vary := settings["vary"], Mapping) and vary:
        if further or str(settings["values"]):
            raise _unheeded(further[0] if further else "values", "vary")
        for name, listed in vary.items():
            yield _factor({**settings, "vary": name, "values": listed}, "vary", "values")
        return
    for field in ("vary", *further):
        yield _factor(settings, field, lists[field])


def _factor(settings: Mapping[str, Any], field: str, listed: str) -> _Factor:
    rule, name, event, owner = settings["rule"], str(settings[field]), settings["event"], ""
    if rule.takes(name):
        owner = "parameters"
    elif (name := choice(name, field, (*rule.parameters, *VARIABLES))) in OF_EVENT:
        if not event:
            raise NEEDS_AN_EVENT(field="kind")
        owner, varied = "event", strength_of(KINDS[event["kind"]]) if name == "strength" else name
        if not varied:
            raise NO_STRENGTH(field="kind")
        name = varied
    elif name == "density" and (settings["start"] or rule.starts_itself):
        raise _unheeded(name, "soup", field)
    words = isinstance(rule.parameters.get(name), str) if owner == "parameters" else name == "rule"
    try:
        entries = entries_in(settings.get(listed, ""), name, words, plainly=settings["stored"])
        values = tuple(_read_value(settings, owner, name, entry) for entry in entries)
    except LifeError as error:
        raise _blaming(listed, error) from error
    for index, value in enumerate(values):
        if value in values[:index]:
            raise REPEATED_VALUE(field=listed, value=str(value))
    return _Factor(name, owner, values, field, listed)


def _read_value(settings: Mapping[str, Any], owner: str, name: str, value: object) -> Any:
    rule = settings["rule"]
    if owner == "parameters":
        return _with_parameters(rule, {name: value}, settings["stored"]).parameters[name]
    if name == "size":
        return whole(value, name, rule.smallest_side, LARGEST_SIDE)
    read = whole(value, name, 0, _LONGEST) if name == "generation" else read_field(name, value)
    if isinstance(read, Rule) and (rule.keeps_state or read.keeps_state):
        raise ONE_MODEL()
    return read


def _with_parameters(rule: Rule, given: Mapping[str, object], stored: bool) -> Rule:
    for name, value in given.items():
        lax = stored and name in rule.parameters
        rule = rule.with_setting(name, value) if lax else rule.with_parameters({name: value})
    return rule


def _run(settings: dict[str, Any], factors: list[_Factor], values: tuple[Any, ...]) -> Run:
    for factor, value in zip(factors, values, strict=True):
        settings = factor.applied(settings, value)
    rule = _with_parameters(settings["rule"], settings["parameters"], settings["stored"])
    rule, given = rule.on(_grid(settings)), settings["start"]
    rule.check_grid()
    if given:
        moved = isinstance(given.start, CorePattern) and given.rule.grid != rule.grid
        run = Run(under(rule, given.start) if moved else given.start, rule)
    elif rule.starts_itself:
        run = Run(OwnStart(), rule)
    else:
        run = Run(Soup(real(settings["density"], "density"), Rect.of(rule.grid)), rule)
    return run.with_event(_event(settings["event"], rule)) if settings["event"] else run


def _grid(settings: Mapping[str, Any]) -> Grid:
    """Without a size, it is the start's own grid, or the model's SHAPE."""
    rule, start, size = settings["rule"], settings["start"], settings["size"]
    wraps = choice(settings["edges"], "edges", tuple(EDGES)) == "torus"
    if size is None and start:
        own: Grid = start.rule.grid
        return own
    width, height = (rule.own_grid.width, rule.own_grid.height) if rule.own_grid else (64, 64)
    if size is not None:
        width = height = whole(size, "size", rule.smallest_side, LARGEST_SIDE)
    line = rule.on(Grid("torus", width, 1)).line
    return Grid("torus" if wraps else "walls", width, 1 if line else height)


def _area_of(run: Run) -> Rect:
    """The board, or on the open plane the start's bounding box."""
    box = run.start.shape.bounds if isinstance(run.start, CorePattern) else None
    return Rect.of(run.rule.grid) if run.rule.grid.bounded else box or Rect(0, 0, 1, 1)


def _event(data: Mapping[str, object], rule: Rule) -> Event:
    whole(data["generation"], "generation", 0, _LONGEST)
    states = layer_named(rule.layers, str(data.get("layer", ""))).states if rule.layers else ()
    numbers = {state.name["en"]: number for number, state in enumerate(states)}
    if (state := str(data.get("state"))) in numbers:
        data = {**data, "state": numbers[state]}
    try:
        return event_from(data)
    except LifeError as error:
        raise _blaming(event_setting(str(error.arguments["field"])), error) from error


def _blaming(field: object, error: LifeError) -> LifeError:
    return error.problem(**{**error.arguments, "field": field})
