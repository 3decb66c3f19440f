"""Well-known patterns, from patterns.json.

The names in Chinese and the lines about each pattern are model-written. Discoverers and years are
as given by the Life Lexicon (Stephen A. Silver, Dave Greene and David Bell, release 29).
"""

import json
import pkgutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from lifelab.core.pattern import CorePattern
from lifelab.errors import Phrase, Problem
from lifelab.formats.codecs import rle
from lifelab.formats.draft import Draft
from lifelab.work import finish

Kind = Literal[
    "still_life",
    "oscillator",
    "spaceship",
    "methuselah",
    "gun",
    "puffer",
    "eater",
    "other_rule",
    "circuit",
]

KINDS: dict[Kind, Phrase] = {
    "still_life": {"en": "Never changes (still life)", "zh": "保持不变（静物）"},
    "oscillator": {"en": "Repeats (oscillator)", "zh": "循环往复（振荡器）"},
    "spaceship": {"en": "Travels (spaceship)", "zh": "不断移动（飞船）"},
    "methuselah": {"en": "Small start, long life (methuselah)", "zh": "小开局，长寿命（长寿图案）"},
    "gun": {"en": "Fires spaceships (gun)", "zh": "发射飞船（枪）"},
    "puffer": {"en": "Leaves a trail (puffer)", "zh": "留下尾迹（喷烟列车）"},
    "eater": {"en": "Swallows or turns gliders (eater)", "zh": "吞掉或反射滑翔机（吞噬者）"},
    "other_rule": {"en": "Other rules", "zh": "其他规则"},
    "circuit": {"en": "Circuits (WireWorld)", "zh": "电路（线世界）"},
}

UNKNOWN_PATTERN = Problem(
    "unknown_pattern",
    "The library has no pattern called “{name}”.",
    "图案库里没有名为“{name}”的图案。",
)


@dataclass(frozen=True)
class Entry:
    id: str
    kind: Kind
    name: Phrase
    about: Phrase
    runs: str
    """Its cells, as the body of an RLE file."""
    rule: str = "B3/S23"
    discoverer: str | None = None
    year: int | None = None
    period: int | None = None
    """Of a gun or a puffer, apart from what it has sent out or left behind."""
    speed: str | None = None
    """Such as "c/4 diagonal" or "2c/5 orthogonal"; c is one cell a generation."""
    lifespan: int | None = None


@cache
def entries() -> Sequence[Entry]:
    data = pkgutil.get_data(__name__, "patterns.json") or b""
    return tuple(Entry(**fields) for fields in json.loads(data))


def find(name: str) -> Entry:
    """The entry with this id, or this name in either language, whatever its case and spacing."""
    for entry in entries():
        if _key(name) in map(_key, (entry.id, entry.name["en"], entry.name["zh"])):
            return entry
    raise UNKNOWN_PATTERN(name=name)


def load(name: str) -> CorePattern:
    """The pattern that `find` finds, with its top left corner at the origin."""
    entry = find(name)
    pattern = finish(rle.reading(f"x = 0, y = 0, rule = {entry.rule}\n{entry.runs}\n", Draft()))
    return replace(pattern, name=entry.name["en"])


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
