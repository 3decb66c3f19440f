"""The form for an experiment on the board's rule, and the way between its texts and the settings.

The form answers the user without asking Python, so what depends on what is given as conditions.
"""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, TypedDict

from lifelab.app.views.rule_view import Parameter, RuleView
from lifelab.core.rect import Rect
from lifelab.errors import Phrase
from lifelab.experiments.settings import (
    EDGES,
    OF_EVENT,
    PLACES,
    SETTINGS,
    VARIABLES,
    event_setting,
    factor_settings,
    factors_in,
)
from lifelab.library.gallery import opening_of
from lifelab.runs.event_data import FormField, event_kinds
from lifelab.runs.run import OwnStart, Run, Soup

Condition = dict[str, list[str]]
"""It holds when each of these controls has one of its listed values."""
Typed = dict[str, str]


class Control(TypedDict):
    name: str
    label: Phrase
    value: str
    choices: list[tuple[str, Phrase]]
    keys: str
    placeholder: Phrase | str
    unused: list[Condition]
    """It has no say if any of these holds."""


class Suggestion(TypedDict):
    """Values to fill in when a change of one of the condition's controls makes it hold."""

    when: Condition
    values: Typed


class ExperimentForm(TypedDict):
    rows: list[list[Control]]
    more: list[Control]
    suggestions: list[Suggestion]
    factors: dict[str, str]
    """Each control that names a factor, with the one that lists its values."""
    subject: Phrase | str
    parameters: list[str]
    """The model's, which mean another thing than a setting of the same name."""


_OPTIONAL = ("size", "limit", "rule")
_USUAL: Phrase = {"en": "usual", "zh": "默认"}
_NOTHING: Phrase = {"en": "Nothing", "zh": "不改变"}
_WITH_EVENT: dict[str, Phrase] = {
    "": {"en": "Only if varied", "zh": "仅在被改变时"},
    "1": {"en": "In every trial", "zh": "每次试验都有"},
}
_AIMING = ("invader", "direction")


def form_for(rule: RuleView) -> ExperimentForm:
    model, kinds = rule["model"], _sudden_events(rule)
    own = {one["name"]: one for one in model["parameters"]} if model else {}
    absent = ["rule", "edges", *["density"] * model["ownStart"]] if model else []
    usual = {name: one for name, one in VARIABLES.items() if name not in (*own, *absent)}
    factors = {name: one["title"] for name, one in own.items()}
    factors |= {name: one.label for name, one in usual.items()}
    tried = {name: _tried(one) for name, one in own.items()}
    tried |= {name: one.tried for name, one in usual.items()}
    opening = opening_of(model["source"] if model else None)
    first = opening.vary if opening.vary in factors else next(iter(factors))
    if opening.values and first == opening.vary:
        tried[first] = opening.values

    controls = {
        name: _control(name, one.label, one.typed, one.choices, one.keys)
        for name, one in SETTINGS.items()
        if one.label and name not in absent
    }
    controls["vary"] |= {"choices": list(factors.items()), "value": first}
    controls["values"]["value"] = tried[first]
    lists = factor_settings(len(factors))
    further = {one["name"]: one for one in _further_controls(lists)}
    controls |= further
    for name in list(lists)[1:]:
        controls[name]["choices"] = [("", _NOTHING), *factors.items()]
        controls[lists[name]]["unused"].append({name: [""]})
    eventless = ["", *(name for name in factors if name in own or name not in OF_EVENT)]
    event = _event_controls(rule, kinds, dict.fromkeys(lists, eventless))
    controls |= {one["name"]: one for one in event}
    controls["with_event"] = _control(
        "with_event", {"en": "A sudden event", "zh": "突发事件"}, "", _WITH_EVENT
    )
    for name, control in controls.items():
        control["unused"] += [{factor: [name]} for factor in lists if name in usual]
        if name in ("size", "density", "edges"):
            control["unused"].append({"start": ["first", "board"]})
        if name in _OPTIONAL:
            control["placeholder"] = rule["rule"] if name == "rule" else _USUAL

    def some(*names: str) -> list[Control]:
        return [controls[name] for name in names if name in controls]

    return {
        "rows": [
            some("vary", "by"),
            *map(some, ("values", "by_values", *further)),
            event + some("trials"),
        ],
        "more": some("start", "with_event", "size", "density", "edges", "rule", "limit", "seed"),
        "suggestions": list(_suggestions(tried, kinds, lists)),
        "factors": lists,
        "subject": _subject(rule),
        "parameters": list(own),
    }


def settings_from(typed: Typed, layer: str) -> dict[str, Any]:
    """What the controls in use say, but for the start. The event writes to this layer."""
    given = {name: text for name, text in typed.items() if text.strip() or name not in _OPTIONAL}
    lists = factors_in(typed)
    known = {*SETTINGS, *lists, *lists.values()}
    event = {
        name.removeprefix("event_"): text
        for name, text in given.items()
        if name not in (*known, "with_event")
    }
    unsaid = {"start", *(name for name in lists if not given.get(name))}
    own = {name: text for name, text in given.items() if name in known - unsaid}
    return {**own, "event": event | {"layer": layer} if event and layer else event}


def typed_for(settings: Mapping[str, Any], form: ExperimentForm) -> Typed:
    """The texts that give these settings again. The rule is the board's, unless it is spelled."""
    event = dict(settings.get("event") or {})
    given = {name: one.default for name, one in SETTINGS.items()} | dict(settings)
    given |= {event_setting(name): value for name, value in event.items()}
    given |= {"start": "board" * bool(given["start"]), "with_event": "1" * bool(event)}
    if {given.get(factor) for factor in form["factors"]} & set(OF_EVENT) - set(form["parameters"]):
        given["with_event"] = ""
    controls = [control for row in (*form["rows"], form["more"]) for control in row]
    typed = {one["name"]: _text(given.get(one["name"], one["value"])) for one in controls}
    return {**typed, "rule": ""} if typed.get("rule") == form["subject"] else typed


def typed_like(run: Run) -> Typed:
    """What makes trials start as this run did, each with its own luck where the start has any."""
    start, grid = run.start, run.rule.grid
    plain = grid.edges in EDGES and (grid.width == grid.height or run.rule.line)
    if not any(event.generation == run.first_generation for event in run.events):
        if isinstance(start, OwnStart) and run.rule.own_grid == grid:
            return {"start": "", "size": ""}
        if isinstance(start, OwnStart) and plain:
            return {"start": "", "size": str(grid.width)}
        if isinstance(start, Soup) and plain and start.area == Rect.of(grid):
            soup = {"size": str(grid.width), "density": str(start.density), "edges": grid.edges}
            return {"start": "", **soup}
    return {"start": "first"}


def _text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None or isinstance(value, dict) else str(value)


def _control(
    name: str,
    label: Phrase,
    value: str,
    choices: Mapping[str, Phrase] | None = None,
    keys: str = "text",
) -> Control:
    listed = list((choices or {}).items())
    return Control(
        name=name, label=label, value=value, choices=listed, keys=keys, placeholder="", unused=[]
    )


def _further_controls(lists: Mapping[str, str]) -> Iterator[Control]:
    """For the factors from the third on. Each is offered once the one before it is in use."""
    for number, (before, name) in enumerate(pairwise(list(lists)[1:]), 3):
        named = _control(name, {"en": f"Factor {number}", "zh": f"因素 {number}"}, "")
        yield {**named, "unused": [{before: [""], name: [""]}]}
        label: Phrase = {"en": f"Values of factor {number}", "zh": f"因素 {number} 的取值"}
        yield _control(lists[name], label, "")


def _sudden_events(rule: RuleView) -> dict[str, list[FormField]]:
    """Each one's fields, under their names in the form."""

    def used(fields: list[FormField]) -> Iterator[FormField]:
        for field in fields:
            if field["name"] == "state" and rule["model"] and rule["model"]["numeric"]:
                yield {**field, "name": "amount", "label": {"en": "Writes", "zh": "写入数值"}}
            elif field["name"] not in _AIMING and (field["name"] != "state" or rule["states"]):
                yield {**field, "name": event_setting(field["name"])}

    return {
        name: list(used(kind["fields"])) for name, kind in event_kinds().items() if kind["about"]
    }


def _event_controls(
    rule: RuleView, kinds: dict[str, list[FormField]], eventless: Condition
) -> list[Control]:
    """`eventless` holds when no factor needs an event."""
    names = {name: kind["name"] for name, kind in event_kinds().items() if name in kinds}
    states = {str(number): name for number, name in enumerate(rule["states"])}
    controls = [
        _control("kind", {"en": "Event", "zh": "事件"}, next(iter(kinds)), names),
        place := _control("place", {"en": "Place", "zh": "位置"}, "fixed", PLACES),
        _control("generation", {"en": "At generation", "zh": "发生在第几代"}, "500"),
    ]
    fields = [(kind, field) for kind, its in kinds.items() for field in its]
    for name in dict.fromkeys(field["name"] for _, field in fields):
        having = {kind: field for kind, field in fields if field["name"] == name}
        first = next(iter(having.values()))
        control = _control(name, first["label"], first["value"], states if name == "state" else {})
        control["unused"].append({"kind": [kind for kind in kinds if kind not in having]})
        if name == "x":
            place["unused"] += control["unused"]
        if name in ("x", "y"):
            control["unused"].append({"place": ["random"]})
        if strong := [kind for kind, field in having.items() if field["tried"]]:
            control["unused"] += [{factor: ["strength"], "kind": strong} for factor in eventless]
        controls.append(control)
    for control in controls:
        control["unused"].append({"with_event": [""], **eventless})
    return controls


def _suggestions(
    tried: Typed, kinds: dict[str, list[FormField]], lists: Mapping[str, str]
) -> Iterator[Suggestion]:
    for factor, listed in lists.items():
        for name, values in tried.items():
            if values:
                yield {"when": {factor: [name]}, "values": {listed: values}}
                continue
            for kind, fields in kinds.items():
                values = "".join(field["tried"] for field in fields)
                yield {"when": {factor: [name], "kind": [kind]}, "values": {listed: values}}
    for kind, fields in kinds.items():
        own = (one for one in fields if one["tried"] or one["name"] in ("state", "amount"))
        yield {"when": {"kind": [kind]}, "values": {one["name"]: one["value"] for one in own}}


def _tried(parameter: Parameter) -> str:
    """Its whole menu, or nine stops along its slider."""
    if not parameter["slider"]:
        return ", ".join(choice for choice, _ in parameter["menu"])
    least, most, step = parameter["slider"]
    stops = (least + (most - least) * tenth / 10 for tenth in range(1, 10))
    rounded = (float(f"{round(stop / step) * step:.6g}") for stop in stops)
    return ", ".join(dict.fromkeys(f"{stop:.15g}" for stop in rounded))


def _subject(rule: RuleView) -> Phrase | str:
    if not rule["model"]:
        return rule["rule"]
    title = rule["model"]["title"]
    return {"en": f"the model on the board, {title['en']}", "zh": f"棋盘上的模型“{title['zh']}”"}
