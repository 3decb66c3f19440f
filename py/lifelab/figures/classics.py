"""The classics' charts, each with what was published."""

from collections.abc import Callable
from typing import TypedDict

from lifelab.errors import Phrase
from lifelab.experiments.classics.classic import Classic
from lifelab.experiments.experiment import Experiment
from lifelab.experiments.study import Study, Summary
from lifelab.figures.captions import Settings
from lifelab.figures.curves import draw_curves, interval
from lifelab.figures.drawing import Axis, Drawing, Series, Style, phrase
from lifelab.figures.experiments import (
    ALL_SETTLED,
    curves_of,
    drawing_of,
    measures_of,
    unsettled_note,
)
from lifelab.figures.sections import section_of

_YOURS, _PUBLISHED = phrase("Yours", "你的结果"), phrase("Published", "文献值")


class Comparison(TypedDict):
    of: Phrase
    ours: str
    published: str


def comparison_of(classic: Classic, summary: Summary) -> Comparison:
    measured, at = classic.measure(summary), classic.headline
    return {
        "of": classic.compared,
        "ours": format(measured[at], classic.spelling) if measured else "…",
        "published": format(classic.published[at], classic.spelling),
    }


def draw_classic(
    name: str, classic: Classic, study: Study, summary: Summary, settings: Settings
) -> Drawing:
    if not isinstance(study, Experiment):
        return _CHARTS[name](classic, summary)
    title = classic.y_title or measures_of(study, summary)[classic.charted]
    section = section_of(study, summary, {})
    drawing = draw_curves(curves_of(study, section, classic.charted, title, settings), [], _YOURS)
    drawing["title"], drawing["notes"] = classic.title, [unsettled_note(summary, section.points)]
    drawing["x"]["title"] = classic.x_title or drawing["x"]["title"]
    if classic.curve:
        x, y = map(list, zip(*classic.curve, strict=True))
        drawing["series"].append({**_reference("published", _PUBLISHED, "line", x, y), "dashes": 1})
    else:
        places = (_PUBLISHED, classic.published), (_YOURS, classic.measure(summary))
        drawing["marks"] = [{"x": x, "label": label} for label, found in places for x in found]
    return drawing


def _leftovers(classic: Classic, summary: Summary) -> Drawing:
    shares, soups, objects = summary["shares"], summary["soups"], summary["objects"]
    places: list[float] = list(range(len(shares)))
    ends = [interval(share["mean"], share["margin"]) for share in shares]
    ours = _ours("bars", places, [100 * share["mean"] for share in shares])
    ours["low"] = [low and 100 * low for low, _ in ends]
    ours["high"] = [high and 100 * high for _, high in ends]
    published = [100 * share for share in classic.published[: len(shares)]]
    counted = phrase(
        f"{soups:,} soups left {objects:,} objects.", f"{soups:,} 份汤共留下 {objects:,} 个物体。"
    )
    names = [share["name"] for share in shares]
    drawing = drawing_of(
        classic.title,
        {"column": "object", "title": phrase("Object", "物体"), "categories": names},
        {"column": "percent", "title": phrase("Share of all objects (%)", "占所有物体的比例（%）")},
        [ours, _reference("published", _PUBLISHED, "dots", places, published)],
        [counted, _unsettled(summary["unsettled"])],
    )
    return {**drawing, "sideways": True}


def _avalanches(classic: Classic, summary: Summary) -> Drawing:
    series = [_ours("dots", summary["durations"], summary["shares"])]
    if fit := summary["fit"]:
        slope, times = phrase("Published slope", "文献斜率"), fit["durations"]
        series += [
            _reference("published", slope, "line", times, fit["as_published"]),
            {**_reference("fit", phrase("Fit", "拟合"), "thin", times, fit["shares"]), "dashes": 0},
        ]
    flips = summary["flips"]
    return drawing_of(
        classic.title,
        _logarithmic("duration", "Duration (generations)", "持续时间（代）"),
        _logarithmic("share", "Share lasting this long", "持续至少这么久的比例"),
        series,
        [
            phrase(f"{flips:,} cells were flipped.", f"共翻转了 {flips:,} 次。"),
            _unsettled(summary["unsettled"]),
        ],
    )


def _sandpile(classic: Classic, summary: Summary) -> Drawing:
    grains = summary["grains"]
    return drawing_of(
        classic.title,
        _logarithmic("avalanche", "Avalanche size (topplings)", "雪崩规模（坍塌次数）"),
        _logarithmic("chance", "Chance of this size", "该规模出现的概率"),
        [_ours("joined_dots", summary["sizes"], summary["shares"])],
        [phrase(f"{grains:,} grains were dropped.", f"共落下 {grains:,} 粒沙。")],
    )


_CHARTS: dict[str, Callable[[Classic, Summary], Drawing]] = {
    "leftovers": _leftovers,
    "avalanches": _avalanches,
    "sandpile": _sandpile,
}
"""Of the classics that are no experiments."""


def _ours(style: Style, x: list[float], y: list[float]) -> Series:
    return {"column": "yours", "label": _YOURS, "style": style, "x": x, "y": y}


def _reference(column: str, label: Phrase, style: Style, x: list[float], y: list[float]) -> Series:
    return {"column": column, "label": label, "style": style, "x": x, "y": y, "reference": True}


def _logarithmic(column: str, en: str, zh: str) -> Axis:
    return {"column": column, "title": phrase(en, zh), "logarithmic": True}


def _unsettled(count: int) -> Phrase:
    if not count:
        return ALL_SETTLED
    return phrase(
        f"Unsettled, and counted as they stood: {count:,}.",
        f"未稳定（按当时状态计入）：{count:,} 次。",
    )
