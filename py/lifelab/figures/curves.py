"""Curves of means: one experiment's, and those that were kept to be drawn beside it.

Kept curves are plain numbers, so a link carries them whatever rule or code they came from.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from math import isfinite
from typing import Any, TypedDict

from lifelab.errors import Phrase
from lifelab.experiments.words import TITLES
from lifelab.figures.drawing import Axis, Detail, Drawing, Series, Words, joined, phrase, said
from lifelab.rules.model.words import in_both

VERSION = 2
DURATIONS = ("lifespan", "recovery")
"""The measures that an unsettled trial has not finished adding to."""
MEAN = phrase("Mean", "平均值")
_MOST_NAMED = 2
"""A key names at most so many settings, and only those that tell its experiment from another."""
_COMMA = phrase(", ", "，")
_UNCOUNTED = phrase(
    "A curve that an earlier version kept has no count of unsettled trials, "
    "and may be a lower bound.",
    "早期版本保留的曲线没有记录未稳定的试验，可能只是下限。",
)


class MeanAt(TypedDict):
    x: float | str
    mean: float
    margin: float | None
    trials: int | None
    unsettled: int | None


class MeanCurve(TypedDict):
    label: Words
    """Its value of the second factor, or nothing."""
    points: list[MeanAt]


class MeanCurves(TypedDict):
    """One experiment's means of one measure."""

    version: int
    varied: str
    measure: str
    x_title: Words
    y_title: Words
    curves: list[MeanCurve]
    flagged: bool
    """Whether a point with unsettled trials stands out. Under most models none ever settles."""
    settings: dict[str, Words]
    """Each as a key would name it."""
    caption: Phrase
    name: str
    """The user's, if any."""


def read_kept(data: Any) -> MeanCurves | None:
    """Curves from storage, a backup or a link, unless they are damaged or of a later version."""
    try:
        if data["version"] == 1:
            data = _from_version_1(data)
        found = MeanCurves(
            version=VERSION,
            varied=str(data["varied"]),
            measure=str(data["measure"]),
            x_title=_words(data["x_title"]),
            y_title=_words(data["y_title"]),
            curves=[
                {"label": _words(one["label"]), "points": list(map(_point, one["points"]))}
                for one in data["curves"]
            ],
            flagged=bool(data["flagged"]),
            settings={name: _words(words) for name, words in data["settings"].items()},
            caption=joined(_words(data["caption"])),
            name=str(data.get("name") or ""),
        )
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        return None
    return found if data["version"] == VERSION else None


def draw_curves(own: MeanCurves | None, kept: Sequence[MeanCurves], label: Words = MEAN) -> Drawing:
    """`label` is the key of a curve that needs no other. The caption is the kept curves' alone."""
    groups = [own, *kept] if own else list(kept)
    first, points = groups[0], [p for group in groups for p in _points_of(group)]
    x: Axis = {"column": first["varied"], "title": first["x_title"]}
    names = list(dict.fromkeys(spelled(point["x"]) for point in points))
    if named := any(isinstance(point["x"], str | bool) for point in points):
        x["categories"] = categories_of(zip(names))
    y = measure_axis(first["measure"], first["y_title"], any(p["unsettled"] for p in points))

    def places(some: list[MeanAt]) -> list[float]:
        return [names.index(spelled(p["x"])) if named else float(p["x"]) for p in some]

    series: list[Series] = []
    for number, (group, name) in enumerate(zip(groups, _names_of(groups, own), strict=True)):
        for curve in group["curves"]:
            parts = [part for part in (name, curve["label"]) if part]
            key = joined(parts[0], _COMMA, parts[1]) if parts[1:] else (parts or [label])[0]
            some = curve["points"]
            one: Series = {
                "column": y["column"] if not series else f"{y['column']}_{len(series) + 1}",
                "label": key,
                "style": "dots" if named else "joined_dots",
                "x": places(some),
                "y": [point["mean"] for point in some],
                "low": [interval(point["mean"], point["margin"])[0] for point in some],
                "high": [interval(point["mean"], point["margin"])[1] for point in some],
                "details": counts_of(some),
            }
            series.append({**one, "dashes": number, "kept": group is not own} if kept else one)
    if doubtful := [
        p for one in groups if one["flagged"] for p in _points_of(one) if p["unsettled"]
    ]:
        series.append(
            {
                "column": "some_unsettled",
                "label": phrase("Some unsettled", "含未稳定的试验"),
                "style": "flags",
                "x": places(doubtful),
                "y": [point["mean"] for point in doubtful],
                "colour": 3,
                "reference": True,
            }
        )
    told = [
        joined(phrase(" ", ""), _kept_name(number), " – ", one["caption"])
        for number, one in enumerate(kept, 1)
    ]
    notes: list[Words] = []
    if y["column"] != first["measure"]:
        notes = [lower_bound_note(first["measure"])]
    elif first["measure"] in DURATIONS and any(p["unsettled"] is None for p in points):
        notes = [_UNCOUNTED]
    return {
        "name": "curves",
        "title": first["y_title"],
        "x": x,
        "y": y,
        "series": series,
        "caption": joined(*told),
        "settings": {},
        "notes": notes,
        "every_row": True,
    }


def spelled(value: float | str) -> str:
    """A factor's value. JavaScript does not tell 1.0 from 1, so neither does this."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def worded(*values: float | str) -> Words:
    """Factors' values, with the choices of a model's menu as that menu has them."""
    en = ", ".join(map(spelled, values))
    zh = ", ".join(in_both(spelled(value))["zh"] for value in values)
    return en if en == zh else phrase(en, zh)


def categories_of(points: Iterable[Sequence[float | str]]) -> list[Words]:
    """They stay as they were written if two would have one name in Chinese."""
    names = [worded(*point) for point in points]
    distinct = len({said(name, "zh") for name in names}) == len(names)
    return names if distinct else [said(name, "en") for name in names]


def measure_axis(measure: str, title: Words, unsettled: bool) -> Axis:
    if measure not in DURATIONS:
        return {"column": measure, "title": title}
    if not unsettled:
        return {"column": measure, "title": joined(title, phrase(" (generations)", "（代）"))}
    unit = phrase(", at least (generations)", "的下限（代）")
    return {"column": f"{measure}_at_least", "title": joined(title, unit)}


def lower_bound_note(measure: str) -> Phrase:
    en, zh = TITLES[measure]["en"].lower(), TITLES[measure]["zh"]
    return phrase(
        f"An unsettled trial counts up to the limit, so its {en}, and any mean that includes it, "
        "is a lower bound.",
        f"未稳定的试验只计到代数上限，因此它的{zh}以及包含它的平均值都只是下限。",
    )


def interval(mean: float, margin: float | None) -> tuple[float | None, float | None]:
    if margin is None:
        return None, None
    return mean - margin if mean < 0 else max(0, mean - margin), mean + margin


def counts_of(points: Sequence[Mapping[str, Any]]) -> list[Detail]:
    titles = {"trials": phrase("Trials", "试验次数"), "unsettled": phrase("Unsettled", "未稳定")}
    return [
        {"column": name, "title": title, "values": [point[name] for point in points]}
        for name, title in titles.items()
    ]


def _points_of(group: MeanCurves) -> list[MeanAt]:
    return [point for curve in group["curves"] for point in curve["points"]]


def _kept_name(number: int) -> Phrase:
    return phrase(f"Kept {number}", f"保留 {number}")


def _names_of(groups: list[MeanCurves], own: MeanCurves | None) -> list[Words]:
    """What tells each experiment's keys from the others'."""
    differing: list[str] = []
    for name in dict.fromkeys(name for group in groups for name in group["settings"]):
        having = [one["settings"] for one in groups if name in one["settings"]]
        before, after = (
            {tuple(said(settings.get(each, ""), "en") for each in named) for settings in having}
            for named in (differing, [*differing, name])
        )
        differing += [name] * (len(after) > len(before))
    names: list[Words] = []
    for number, group in enumerate(groups, 0 if own else 1):
        told = [group["settings"][name] for name in differing if name in group["settings"]]
        parts = [part for one in told[:_MOST_NAMED] for part in (_COMMA, one)][1:]
        about = group["name"] or (joined(*parts) if parts else "")
        if number and about:
            names.append(joined(_kept_name(number), phrase(" (", "（"), about, phrase(")", "）")))
        else:
            names.append(_kept_name(number) if number else about)
    return names


def _words(words: Any) -> Words:
    return words if isinstance(words, str) else phrase(str(words["en"]), str(words["zh"]))


def _point(point: Any) -> MeanAt:
    def finite(number: Any) -> Any:
        if not isfinite(number):
            raise ValueError(number)
        return number

    margin, trials, unsettled = (
        None if point.get(name) is None else finite(point[name])
        for name in ("margin", "trials", "unsettled")
    )
    x = point["x"] if isinstance(point["x"], str) else finite(point["x"])
    return MeanAt(
        x=x, mean=finite(point["mean"]), margin=margin, trials=trials, unsettled=unsettled
    )


def _from_version_1(data: Any) -> dict[str, Any]:
    """It held the chart's own series, and had its settings only in its caption."""
    rule = re.match(r"Rule: (.+?)(; |\.$)", said(data["caption"], "en"))
    curves = [
        {
            "label": "" if said(one["label"], "en") == "Mean" else one["label"],
            "points": [{"x": point["x"], "mean": point["y"]} for point in one["data"]],
        }
        for one in data["series"]
    ]
    return {
        **data,
        "version": VERSION,
        "x_title": TITLES.get(data["varied"], data["varied"]),
        "y_title": TITLES.get(data["measure"], data["measure"]),
        "curves": curves,
        "flagged": False,
        "settings": {"rule": rule[1]} if rule else {},
    }
