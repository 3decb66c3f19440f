"""What a figure is of: as a caption under it, and as the columns that end its CSV."""

from collections.abc import Sequence
from dataclasses import fields
from typing import NamedTuple

from lifelab.core.pattern import CorePattern
from lifelab.errors import Phrase
from lifelab.experiments.experiment import Experiment
from lifelab.experiments.observations import Observations, curve_title
from lifelab.experiments.study import Study
from lifelab.figures.twins import event_name, spared_event
from lifelab.library.titles import heading_of
from lifelab.rules.model.words import in_both
from lifelab.rules.rule import Rule
from lifelab.runs.events import Edit, Event, Fill, GridChange
from lifelab.runs.run import Resumed, Run, Soup

_MOST_EVENTS, _MOST_VALUES = 4, 12
_EDGES = {
    "torus": "环面", "walls": "围墙", "open": "无限平面", "klein": "克莱因瓶", "cross": "交叉曲面",
    "sphere": "球面",
}  # fmt: skip


class Setting(NamedTuple):
    label: Phrase
    value: str | float
    chinese: str = ""
    """The value, if it is in words."""
    english: str = ""
    """For a caption, if that says it otherwise than a CSV file."""


Settings = dict[str, Setting]
"""By the name of its column."""


def caption_of(settings: Settings) -> Phrase:
    en = "; ".join(f"{s.label['en']}: {s.english or s.value}" for s in settings.values())
    zh = "；".join(f"{s.label['zh']}：{s.chinese or s.value}" for s in settings.values())
    return {"en": f"{en[:1].upper()}{en[1:]}.", "zh": f"{zh}。"}


def columns_of(settings: Settings) -> dict[str, str | float]:
    return {name: setting.value for name, setting in settings.items()}


def rule_settings(rule: Rule) -> Settings:
    found = {"rule": _called(rule)}
    for name, value in rule.parameter_labels.items():
        plain = value if isinstance(value, int | float) else str(value)
        found[f"parameter_{name}"] = Setting(in_both(name), plain, in_both(str(value))["zh"])
    return found | {"board": _board(rule)}


def _called(rule: Rule) -> Setting:
    spelt = _setting("rule", "规则", rule.spelling)
    if not rule.keeps_state:
        return spelt
    title = heading_of(rule).title
    return spelt._replace(english=title["en"], chinese=title["zh"])


def settings_of(run: Run) -> Settings:
    rule = run.rule
    found = rule_settings(rule) | _start(run)
    found["seed"] = _setting("seed", "种子", run.seed)
    return found | _events(run.sudden_events, rule)


def _board(rule: Rule) -> Setting:
    grid = rule.grid
    size = f"{grid.width or '∞'} × {grid.height or '∞'} " * (grid.edges != "open")
    edges = ("", "") if rule.keeps_state else (grid.edges, _EDGES[grid.edges])
    return _setting("board", "棋盘", *((size + edge).strip() for edge in edges))


def twin_settings(run: Run, spared: int) -> Settings:
    if not (event := spared_event(run, spared)):
        return {}
    name = event_name(run, event)
    return {"twin_without": _setting("the twin is spared", "对照世界没有", name["en"], name["zh"])}


def study_settings(study: Study) -> Settings:
    """Those that all its trials share. The others are columns of their own."""
    first, *others = map(settings_of, study.examples())
    shared = {name: s for name, s in first.items() if all(o.get(name) == s for o in others)}
    if (seed := getattr(study, "seed", None)) is not None:  # Each trial's is made from this.
        shared.pop("seed", None)
        shared["base_seed"] = _setting("seed", "种子", seed)
    if not isinstance(study, Experiment):
        return shared | {"trials": _setting("trials", "试验次数", study.count)}
    if study.places:
        shared = {name: s for name, s in shared.items() if name not in ("event_x", "event_y")}
        shared["event_place"] = _setting("place", "位置", "random", "随机")
    shared |= observed_settings(study.observed)
    shared["limit"] = _setting("generation limit", "代数上限", study.limit)
    return shared | {"trials": _setting("trials at each point", "每点试验次数", study.trials)}


def observed_settings(observed: Observations | None) -> Settings:
    if not observed:
        return {}
    count, ends = len(observed.values), (observed.generations[0], observed.last)
    about = (
        f"{observed.name} ({count:,} at generations {ends[0]:,} to {ends[1]:,})".lstrip(),
        f"{observed.name}（第 {ends[0]:,} 至 {ends[1]:,} 代，共 {count:,} 个）",
    )
    curve = curve_title(observed.curve)["zh"]
    return {
        "observations": _setting("observations", "观测值", *about),
        "compared_with": _setting("compared with", "对比的曲线", observed.curve, curve),
    }


def varied_in(study: Study) -> Settings:
    if not isinstance(study, Experiment):
        return {}
    found = {}
    for index, name in enumerate(study.factors):
        values = [str(value) for value in dict.fromkeys(point[index] for point in study.points)]
        listed = values if len(values) <= _MOST_VALUES else [*values[:3], "…", values[-1]]
        en, zh = ", ".join(listed), ", ".join(in_both(value)["zh"] for value in listed)
        found[name] = _setting(f"{name} varied", f"改变{in_both(name)['zh']}", en, zh)
    return found


def _setting(en: str, zh: str, value: str | float, chinese: str = "") -> Setting:
    return Setting({"en": en, "zh": zh}, value, chinese)


def _start(run: Run) -> Settings:
    start, first = run.start, run.first_generation
    drawn = any(e.generation == first and isinstance(e, Edit | Fill) for e in run.events)
    more: Settings = {}
    if isinstance(start, Soup):
        words = "random soup", "随机汤"
        more["start_density"] = _setting("density", "密度", start.density)
    elif isinstance(start, CorePattern):
        cells = f"{start.population:,} cells", f"{start.population:,} 个细胞"
        words = (start.name, start.name) if start.name else cells
    elif isinstance(start, Resumed):
        words = f"generation {start.generation:,} of a run", f"某次运行的第 {start.generation:,} 代"
    else:
        words = "the model's own", "模型自带"
    if drawn:
        words = f"{words[0]}, then drawn on", f"{words[1]}，再经手绘"
    return {"start": _setting("start", "开局", *words), **more}


def _events(events: Sequence[Event], rule: Rule) -> Settings:
    if not events:
        return {"event": _setting("event", "事件", "none", "无")}
    if len(events) == 1:
        return {"event": _setting("event", "事件", *events[0].name), **_fields(events[0], rule)}
    told = [(event.name, caption_of(_fields(event, rule))) for event in events[:_MOST_EVENTS]]
    rest = f" … ({len(events)})" * (len(events) > _MOST_EVENTS)
    en = ", ".join(
        f"{name[0]} ({about['en'][0].lower()}{about['en'][1:-1]})" for name, about in told
    )
    zh = "、".join(f"{name[1]}（{about['zh'][:-1]}）" for name, about in told)
    return {"event": _setting("events", "事件", en + rest, zh + rest)}


def _fields(event: Event, rule: Rule) -> Settings:
    found = {"event_generation": _setting("at generation", "发生代数", event.generation)}
    if isinstance(event, GridChange):
        return found | {"event_board": _board(rule.on(event.grid))}
    for field in fields(event)[2:]:
        value, declared = getattr(event, field.name), field.metadata.get("setting")
        value = value.spelling if isinstance(value, Rule) else value
        plain = value == "" or (
            field.name == "state" and (event.version < 2 or "event_amount" in found)
        )
        if isinstance(value, str | int | float) and not plain:
            zh = declared.label["zh"].split("（")[0] if declared else in_both(field.name)["zh"]
            found[f"event_{field.name}"] = _setting(
                field.name, zh, value, in_both(str(value))["zh"]
            )
    layers = [one for one in rule.layers if getattr(event, "layer", "") in (one.name, "", None)]
    states = layers[0].states if layers else ()
    if (written := found.get("event_state")) and int(written.value) < len(states):
        state = states[int(written.value)].name
        found["event_state"] = _setting("writes", "写入状态", state["en"], state["zh"])
    return found
