"""Events as plain data, the same in the page's forms and in run files."""

import weakref
from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, fields, replace
from typing import Any, TypedDict

from lifelab.core.blocks import Blocks
from lifelab.core.field import Field as Numbers
from lifelab.core.pattern import CorePattern
from lifelab.core.quadtree import Quadtree
from lifelab.core.rect import Rect
from lifelab.core.shape import Shape
from lifelab.engine.world import LARGEST_SIDE
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.fields import choice, label, real, whole
from lifelab.formats.read import read_pattern
from lifelab.formats.write import writing
from lifelab.rules.grid import OPEN, Grid, parse_grid
from lifelab.rules.parse import LIFE, parse_rule
from lifelab.rules.rule import Rule
from lifelab.runs.events import DIRECTIONS, KINDS, LARGEST_RADIUS, Event, Name, Number, Setting
from lifelab.runs.field_data import field_data, values_in
from lifelab.runs.rule_data import rule_from
from lifelab.work import Work

MISSING_FIELD = Problem("missing_field", "“{field}” is missing.", "缺少“{field}”。")
IN_FIELD = Problem("in_field", "In {label}: {cause}", "{label}有误：{cause}")
BAD_AREA = Problem(
    "bad_area",
    "“{field}” must be four numbers: x, y, width and height.",
    "“{field}”必须是四个数：x、y、宽和高。",
)
BAD_INVADER = Problem(
    "bad_invader",
    "An invader needs some live cells, and must fit in {side} × {side}.",
    "入侵图案必须含有活细胞，且不能超过 {side} × {side}。",
)

ANY_STATES = parse_rule("/2/256")
_texts: dict[int, str] = {}


class FormField(TypedDict):
    name: str
    label: Phrase
    value: str
    tried: str


class EventKind(TypedDict):
    name: Phrase
    about: Phrase | None
    """Only sudden events have this, and a form."""
    fields: list[FormField]


def event_kinds() -> dict[str, EventKind]:
    """All that the page knows of events."""
    return {
        name: {
            "name": {"en": kind.name[0], "zh": kind.name[1]},
            "about": None if kind.by_hand else {"en": kind.about[0], "zh": kind.about[1]},
            "fields": [
                {
                    "name": f.name,
                    "label": s.label,
                    "value": s.typed or str(f.default),
                    "tried": s.tried,
                }
                for f in fields(kind)
                if (s := _setting(f)).label
            ],
        }
        for name, kind in KINDS.items()
    }


def strength_of(kind: type[Event]) -> str | None:
    """The field that says how hard an event strikes, if one does."""
    return next((field.name for field in fields(kind) if _setting(field).tried), None)


def event_from(data: Mapping[str, object]) -> Event:
    """The event that this data describes; numbers may be given as text."""
    kind = KINDS[choice(data.get("kind"), "kind", tuple(KINDS))]
    values = {}
    for field in fields(kind):
        if field.name in data:
            values[field.name] = read_field(field.name, data[field.name])
        elif field.default is MISSING:
            raise MISSING_FIELD(field=field.name)
    if "amount" in values and hasattr(kind, "state"):
        values["state"] = int(bool(values["amount"]))
    return kind(**values)


def data_of(event: Event) -> Work[dict[str, object]]:
    data: dict[str, object] = {"kind": event.kind}
    for field in fields(event):
        value = getattr(event, field.name)
        plain = field.name in ("layer", "amount") and value == field.default
        if plain or (field.name in ("dx", "dy", "state") and event.version == 1):
            continue
        spelt = isinstance(value, Shape) and not isinstance(value, Numbers)
        data[field.name] = (yield from spell(value)) if spelt else _plain(value)
    return data


def read_field(name: str, value: object) -> Any:
    field = next(f for kind in KINDS.values() for f in fields(kind) if f.name == name)
    try:
        if field.type is int:
            return whole(value, name, _setting(field).least, _setting(field).most)
        return _READERS[field.type](value, name)
    except LifeError as error:
        if "field" in error.arguments:
            raise
        raise IN_FIELD(field=name, label=label(name), cause=error) from error


def spell(cells: CorePattern | Shape) -> Work[str]:
    """Text that keeps the place and states of these cells, but no grid.

    Every autosave needs it and a big one is slow, so it is remembered as long as the cells live.
    """
    if id(cells) not in _texts:
        pattern = CorePattern(cells) if isinstance(cells, Shape) else cells
        rule = pattern.rule.on(OPEN)
        if isinstance(cells, Shape) or rule.version > 1:  # The run names the true rule.
            rule = ANY_STATES if _has_states(pattern.shape) else LIFE
        pattern = replace(pattern, rule=rule)
        flat = isinstance(pattern.shape, Blocks)
        _texts[id(cells)] = (yield from writing(pattern, "rle" if flat else "macrocell")).decode()
        weakref.finalize(cells, _texts.pop, id(cells), None)
    return _texts[id(cells)]


def _has_states(cells: Shape) -> bool:
    return cells.planes > 1 if isinstance(cells, Quadtree) else len(cells.blocks().planes) > 1


def _setting(field: Field[Any]) -> Setting:
    found: Setting = field.metadata.get("setting", Setting())
    return found


def _plain(value: object) -> object:
    if isinstance(value, Rect):
        return list(value)
    if isinstance(value, Numbers):
        return field_data(value)
    if isinstance(value, Grid):
        return value.suffix[1:]
    return value.data if isinstance(value, Rule) else value


def _read_area(value: object, field: str) -> Rect:
    if not isinstance(value, list) or len(value) != 4:
        raise BAD_AREA(field=field)
    most = LARGEST_SIDE if field == "area" else None
    x, y = (whole(number, field) for number in value[:2])
    return Rect(x, y, whole(value[2], field, 1, most), whole(value[3], field, 1, most))


def _read_erased(value: object, field: str) -> Blocks | Rect:
    if isinstance(value, list):
        return _read_area(value, field)
    return read_pattern(str(value)).shape.blocks()


def _read_written(value: object, field: str) -> Shape:
    if not isinstance(value, dict):
        return read_pattern(str(value)).shape
    area = _read_area(value.get("area"), "area")
    try:
        values = values_in({**value, "channels": []}, area)
    except (ValueError, TypeError, KeyError) as error:
        raise BAD_AREA(field=field) from error
    return Numbers(values, (values != 0).view("u1"), area)


def _read_invader(value: object, field: str) -> Blocks:
    shape, side = read_pattern(str(value)).shape, 2 * LARGEST_RADIUS
    if not shape.bounds or max(shape.bounds.width, shape.bounds.height) > side:
        raise BAD_INVADER(field=field, side=side)
    return shape.blocks()


def _read_grid(value: object, field: str) -> Grid:
    return parse_grid("".join(str(value).split()).removeprefix(":")) if value else OPEN


def _read_rule(value: object, field: str) -> Rule:
    return rule_from(value).on(OPEN)


def _read_number(value: object, field: str) -> float:
    return real(value, field, -(10**15), 10**15)


_READERS: dict[object, Callable[[object, str], object]] = {
    float: real,
    Name: lambda value, _: str(value),
    Name | None: lambda value, _: None if value is None else str(value),
    Number | None: _read_number,
    Number | Name: lambda value, field: (
        value if isinstance(value, str) else _read_number(value, field)
    ),
    str: lambda value, field: choice(value, field, DIRECTIONS),
    Rule: _read_rule,
    Grid: _read_grid,
    Rect: _read_area,
    Blocks | Rect: _read_erased,
    Shape: _read_written,
    Blocks: _read_invader,
}
