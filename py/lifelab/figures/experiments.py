"""The charts of an experiment: means, a heat map, a ranking, fates and a histogram.

Each is drawn from the summary of the trials that are done, and `studies.py` gives it its caption.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from lifelab.errors import Phrase
from lifelab.experiments.experiment import Experiment
from lifelab.experiments.study import Row, Summary
from lifelab.experiments.words import FATES, TITLES
from lifelab.figures.captions import Settings, caption_of
from lifelab.figures.curves import (
    DURATIONS,
    VERSION,
    MeanAt,
    MeanCurve,
    MeanCurves,
    categories_of,
    counts_of,
    interval,
    lower_bound_note,
    measure_axis,
    worded,
)
from lifelab.figures.drawing import Axis, Detail, Drawing, Series, Words, joined, phrase
from lifelab.figures.sections import Section, point_named
from lifelab.library.gallery import opening_of
from lifelab.rules.model.model import UNNAMED

MOST_BINNED = 20_000
"""Enough for any histogram, and few enough to send at each redrawing."""
_MOST_BINS, _MOST_RANKED = 40, 10
_FLAT = 0.02
"""Means that differ by a smaller share look like a flat line, on an axis that starts at 0."""
_HEAT = ("#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725")
_TRIALS = phrase("Trials", "试验次数")
ALL_SETTLED = phrase("Every trial settled.", "所有试验都已稳定。")


def measures_of(study: Experiment, summary: Summary, wished: object = None) -> dict[str, Phrase]:
    """Those that have a number to show, the likeliest to be wanted first.

    Where the population means nothing it is not offered, unless a link has `wished` for it.
    """
    rule = study.runs[0].rule
    usual = ["final_density", "lifespan", *["recovery"] * study.recovers, "final_population"]
    if not rule.has_population:
        usual = [name for name in usual if name in DURATIONS or name == wished]
    titles = summary["measures"] | {name: study.titles[name] for name in usual}
    asked = opening_of(rule.source).measure
    known = [name for name in titles if any(point[name] for point in summary["points"])]
    fit = {"error": TITLES["error"]} if study.observed else {}
    return fit | {name: titles[name] for name in sorted(known, key=lambda name: name != asked)}


def first_measure(study: Experiment, summary: Summary, measures: Iterable[str]) -> str:
    """The one to open on: under a model the first that the factors are seen to move, if any is.

    Failing that it is the first whose means differ at all. A fit keeps its error.
    """
    means: dict[str, list[dict[str, Any]]] = {
        name: [p[name] for p in summary["points"] if p[name]] for name in measures
    }
    rule = study.runs[0].rule
    known_to_vary = rule.spelling != UNNAMED and study.factors[0] == opening_of(rule.source).vary
    if not study.of_model or study.observed or known_to_vary:
        return next(iter(means))

    def flatness(name: str) -> int:
        values: list[float] = [one["mean"] for one in means[name]]
        if max(values) - min(values) <= _FLAT * max(map(abs, values)):
            return 2 + (max(values) == min(values))
        lows, highs = zip(*(_about(one) for one in means[name]), strict=True)
        return int(max(lows) <= min(highs))

    return min(means, key=flatness)


def _about(estimate: dict[str, Any]) -> tuple[float, float]:
    margin = estimate["margin"] or 0
    return estimate["mean"] - margin, estimate["mean"] + margin


def curves_of(
    study: Experiment, section: Section, measure: str, title: Words, settings: Settings
) -> MeanCurves:
    points, by, endless = section.points, section.by, study.runs[0].calm_from is None
    curves = [
        MeanCurve(
            label=joined(study.titles[by], " ", worded(value)) if by else "",
            points=[
                _mean_at(p, measure) for p in points if (not by or p["by"] == value) and p[measure]
            ],
        )
        for value in dict.fromkeys(point[1] if by else "" for point in section.grid)
    ]
    named: dict[str, Words] = {
        name: phrase(
            f"{one.label['en']} {one.value}".removeprefix("rule "),
            f"{one.label['zh']} {one.chinese or one.value}".removeprefix("规则 "),
        )
        for name, one in settings.items()
        if name not in study.factors
    }
    return MeanCurves(
        version=VERSION,
        varied=section.varied,
        measure=measure,
        x_title=study.titles[section.varied],
        y_title=title,
        curves=curves,
        flagged=not endless
        and measure != "error"
        and any(p["unsettled"] < p["trials"] for p in points),
        settings=named,
        caption=caption_of(settings),
        name="",
    )


def draw_heat(study: Experiment, section: Section, measure: str, title: Words) -> Drawing:
    """The means of two factors, in six steps of colour."""
    points = [point for point in section.points if point[measure]]
    across, up = (_in_order({point[at] for point in section.grid}) for at in (0, 1))
    means = [point[measure]["mean"] for point in points]
    edges = _edges(min(means, default=0), max(means, default=0), len(_HEAT))
    steps = np.searchsorted(edges[1:-1], means, side="right")
    value = measure_axis(measure, title, any(point["unsettled"] for point in points))
    series: list[Series] = []
    for step, label in enumerate(_ranges(edges)):
        some = [point for point, its in zip(points, steps, strict=True) if its == step]
        means_and_margins: list[Detail] = [
            {"column": column, "title": words, "values": [point[measure][part] for point in some]}
            for part, column, words in (
                ("mean", value["column"], value["title"]),
                ("margin", "margin", phrase("95% interval, ±", "95% 置信区间，±")),
            )
        ]
        series.append(
            {
                "column": f"step_{step + 1}",
                "label": label,
                "style": "squares",
                "colour": _HEAT[step],
                "x": [across.index(point["value"]) for point in some],
                "y": [up[::-1].index(point["by"]) for point in some],
                "details": means_and_margins + counts_of(some),
            }
        )
    x, y = (
        Axis(column=name, title=study.titles[name], categories=categories_of(zip(values)))
        for name, values in ((section.varied, across), (str(section.by), up[::-1]))
    )
    return drawing_of(value["title"], x, y, series, _lower_bound(measure, points))


def draw_ranking(study: Experiment, summary: Summary, measure: str, title: Words) -> Drawing:
    """Every combination, from the lowest error, or from the highest of any other measure."""
    lowest = measure == "error"
    points = [point for point in summary["points"] if point[measure]]
    points.sort(key=lambda one: (one[measure]["mean"] * (1 if lowest else -1), one["number"]))
    values, factors = (
        [study.points[one["number"]] for one in points],
        study.columns[: len(study.factors)],
    )
    shown, ends = min(len(points), _MOST_RANKED), [interval(**one[measure]) for one in points]
    x: Axis = {
        "column": "combination",
        "title": joined(*[part for name in factors for part in (", ", study.titles[name])][1:]),
        "categories": categories_of(values),
        "most": shown - 1,
    }
    y = measure_axis(measure, title, any(point["unsettled"] for point in points))
    own: list[Detail] = [
        {"column": name, "title": study.titles[name], "values": [some[at] for some in values]}
        for at, name in enumerate(factors)
    ]
    means: Series = {
        "column": y["column"],
        "label": y["title"],
        "style": "dots",
        "x": list(range(len(points))),
        "y": [point[measure]["mean"] for point in points],
        "low": [low for low, _ in ends],
        "high": [high for _, high in ends],
        "details": own + counts_of(points),
    }
    en, zh = ("lowest", "最低") if lowest else ("highest", "最高")
    rest = phrase(
        f"These are the {shown} {en} of {len(points):,} combinations. The CSV has them all.",
        f"这是 {len(points):,} 种组合中{zh}的 {shown} 种，CSV 里有全部组合。",
    )
    notes = [rest] * (shown < len(points)) + _lower_bound(measure, points)
    return {**drawing_of(title, x, y, [means], notes), "sideways": True}


def draw_fates(study: Experiment, section: Section) -> Drawing:
    points, factors = section.points, [name for name in (section.varied, section.by) if name]
    x: Axis = {
        "column": "_and_".join(factors),
        "title": joined(*[part for name in factors for part in (", ", study.titles[name])][1:]),
        "categories": categories_of((one["value"], one["by"])[: len(factors)] for one in points),
    }
    title = phrase("Share of trials (%)", "占试验的比例（%）")
    series: list[Series] = [
        {
            "column": f"{fate}_percent",
            "label": joined(label, " (%)"),
            "style": "bars",
            "x": list(range(len(points))),
            "y": [100 * point["fates"].get(fate, 0) / point["trials"] for point in points],
        }
        for fate, label in FATES.items()
        if any(fate in point["fates"] for point in points)
    ]
    for last in series[-1:]:
        last["details"] = counts_of(points)[:1]
    y: Axis = {"column": "percent", "title": title, "most": 100}
    return {**drawing_of(phrase("Fates", "结局"), x, y, series), "stacked": True}


def draw_histogram(
    study: Experiment, summary: Summary, measure: str, title: Words, point: int, rows: Sequence[Row]
) -> Drawing:
    """`rows` are those of the point's first trials that are done."""
    values = study.values_of(rows[:MOST_BINNED], measure, dict(summary["curves"]))
    bins = min(max(round(len(values) ** 0.5), 5), _MOST_BINS)
    least, most = min(values, default=0), max(values, default=0)
    margin = 0 if least < most else max(0.5, abs(least) / 1e6)
    edges = _edges(least - margin, most + margin, bins)
    counts = np.histogram(values, edges)[0].tolist()
    summed = [one for one in summary["points"] if one["number"] == point]
    notes = _lower_bound(measure, summed)
    if summed and summed[0]["trials"] > MOST_BINNED:
        notes.append(
            phrase(
                f"It counts the first {MOST_BINNED:,} trials at this value.",
                f"只统计该取值的前 {MOST_BINNED:,} 次试验。",
            )
        )
    bars: Series = {
        "column": "trials",
        "label": point_named(study, point),
        "style": "bars",
        "x": [_tidy((edges[at] + edges[at + 1]) / 2, most - least) for at in range(len(counts))],
        "y": counts,
        "details": [
            {"column": "from", "title": phrase("From", "起"), "values": list(edges[:-1])},
            {"column": "to", "title": phrase("To", "止"), "values": list(edges[1:])},
        ],
    }
    x = measure_axis(measure, title, any(one["unsettled"] for one in summed))
    y: Axis = {"column": "trials", "title": _TRIALS, "whole": True}
    drawing = drawing_of(title, {**x, "least": edges[0], "most": edges[-1]}, y, [bars], notes)
    drawing["settings"] = dict(zip(study.columns, study.points[point], strict=False))
    return drawing


def unsettled_note(summary: Summary, points: list[dict[str, Any]]) -> Phrase:
    """Of the points that are drawn."""
    limit = summary["limit"]
    count = sum(point["unsettled"] for point in points)
    if summary["endless"]:
        return phrase(
            f"The disturbance never stops, so each trial is measured after {limit:,} generations "
            "of it.",
            f"扰动永不停止，因此每次试验都在扰动 {limit:,} 代后测量。",
        )
    if not count:
        return ALL_SETTLED
    if count == sum(point["trials"] for point in points):
        return phrase(
            f"No trial settled, so each is measured after {limit:,} generations.",
            f"没有试验稳定下来，因此都在 {limit:,} 代后测量。",
        )
    return phrase(
        f"{count:,} of the trials had not settled after {limit:,} generations, and were measured "
        "then.",
        f"有 {count:,} 次试验在 {limit:,} 代后仍未稳定，按当时的状态计入。",
    )


def drawing_of(
    title: Words, x: Axis, y: Axis, series: list[Series], notes: Sequence[Words] = ()
) -> Drawing:
    """As yet without the name, caption and settings of its study."""
    return Drawing(
        name="",
        title=title,
        x=x,
        y=y,
        series=series,
        caption=phrase("", ""),
        settings={},
        notes=list(notes),
        every_row=True,
    )


def _mean_at(point: dict[str, Any], measure: str) -> MeanAt:
    mean, margin = point[measure]["mean"], point[measure]["margin"]
    trials, unsettled = point["trials"], point["unsettled"]
    return MeanAt(x=point["value"], mean=mean, margin=margin, trials=trials, unsettled=unsettled)


def _lower_bound(measure: str, points: list[dict[str, Any]]) -> list[Words]:
    bounded = measure in DURATIONS and any(point["unsettled"] for point in points)
    return [lower_bound_note(measure)] if bounded else []


def _in_order(values: set[Any]) -> list[Any]:
    return sorted(values, key=lambda value: (isinstance(value, str), value))


def _edges(least: float, most: float, steps: int) -> list[float]:
    """Of equal steps, or of a single one if floats cannot tell so many apart."""
    edges: list[float] = np.linspace(float(least), float(most), steps + 1).tolist()
    edges[1:-1] = [_tidy(edge, most - least) for edge in edges[1:-1]]
    return edges if len(set(edges)) == len(edges) else [least, most]


def _tidy(number: float, span: float) -> float:
    """Without the last digits of a float's arithmetic, unless those are all that tells it apart."""
    tidy = float(f"{number:.12g}")
    return tidy if abs(tidy - number) <= span / 1e6 else number


def _ranges(edges: list[float]) -> list[str]:
    """With as few digits as keep the edges apart."""
    for digits in range(3, 18):
        texts = [f"{float(f'{edge:.{digits}g}'):,.{max(digits, 15)}g}" for edge in edges]
        if len(set(texts)) == len(set(edges)):
            break
    return [" – ".join(dict.fromkeys(texts[at : at + 2])) for at in range(len(edges) - 1)]
