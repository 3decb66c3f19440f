"""An experiment's settings, from which `run_experiment` and the page's form are both made."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from lifelab.errors import Phrase
from lifelab.experiments.words import TITLES


class Declared(NamedTuple):
    default: Any
    label: Phrase | None = None
    """Without one, the form has no field for it."""
    typed: str = ""
    """What a fresh form holds."""
    keys: str = "text"
    """Which keyboard a phone offers."""
    choices: Mapping[str, Phrase] = {}


class Variable(NamedTuple):
    label: Phrase
    tried: str = ""
    """The values that the form suggests. An event's strength declares its own."""


EDGES: dict[str, Phrase] = {
    "torus": {"en": "Wrap round", "zh": "首尾相接"},
    "walls": {"en": "Walls", "zh": "围墙"},
}
PLACES: dict[str, Phrase] = {
    "fixed": {"en": "At x, y", "zh": "在 x、y 处"},
    "random": {"en": "At random", "zh": "随机位置"},
}
_STARTS: dict[str, Phrase] = {
    "": {"en": "At random", "zh": "随机开局"},
    "first": {"en": "As this run began", "zh": "本次运行的开局"},
    "board": {"en": "The board as it is", "zh": "当前的棋盘"},
}

SETTINGS = {
    "vary": Declared("density", {"en": "What to vary", "zh": "改变什么"}),
    "values": Declared("", {"en": "Values to try", "zh": "要尝试的取值"}),
    "by": Declared(None, {"en": "And also", "zh": "同时改变"}),
    "by_values": Declared("", {"en": "Values of the second", "zh": "第二个因素的取值"}),
    "trials": Declared(100, {"en": "Trials for each", "zh": "每个取值试验几次"}, "50", "numeric"),
    "start": Declared(None, {"en": "Start", "zh": "开局"}, choices=_STARTS),
    "size": Declared(None, TITLES["size"], keys="numeric"),
    "density": Declared(0.375, TITLES["density"], "0.375", "decimal"),
    "edges": Declared("torus", {"en": "Edges", "zh": "边界"}, "torus", choices=EDGES),
    "rule": Declared(None, TITLES["rule"]),
    "limit": Declared(None, {"en": "Generation limit", "zh": "代数上限"}, keys="numeric"),
    "seed": Declared(1, {"en": "Seed", "zh": "随机种子"}, "1", "numeric"),
    "parameters": Declared(None),
    "event": Declared(None),
    "observed": Declared(None),
}

VARIABLES = {
    "density": Variable(TITLES["density"], "0.05, 0.1, 0.2, 0.4, 0.6, 0.7, 0.8"),
    "size": Variable(TITLES["size"], "8, 16, 32, 64, 96, 128"),
    "generation": Variable({"en": "Event time", "zh": "事件的时间"}, "0, 100, 300, 1000, 3000"),
    "strength": Variable({"en": "Event strength", "zh": "事件的强度"}),
    "rule": Variable(TITLES["rule"], "B3/S23, B36/S23, B3678/S34678, B368/S245"),
}
"""What can be varied, besides a model's parameters."""
OF_EVENT = ("generation", "strength")


def factor_settings(count: int) -> dict[str, str]:
    """The setting that names each of so many factors, with the one that lists its values."""
    further = {f"by_{number}": f"by_{number}_values" for number in range(3, count + 1)}
    return {"vary": "values", "by": "by_values", **further}


def factors_in(settings: Iterable[str]) -> dict[str, str]:
    """Those of `factor_settings` that reach as far as the last that these settings speak of."""
    numbers = (re.fullmatch("by_([0-9]{1,3})(_values)?", name) for name in settings)
    return factor_settings(max((int(found[1]) for found in numbers if found), default=0))


def event_setting(field: str) -> str:
    """An event's field among an experiment's settings, which have a rule and a density too."""
    return f"event_{field}" if field in SETTINGS else field
