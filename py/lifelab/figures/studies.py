"""The figures of experiments, classics and kept curves.

A `study` has the sources `recipe`, `done` (its trials, as pairs of start and stop) and `kept`, and
the view `chart`, `measure`, `point`, `axes` and `held`. A figure of `curves` has `kept` alone.

A view may ask for what is not there, as a measure that no trial has given yet. The figure that
comes back says what was drawn, and has only the sources that it needs.
"""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypedDict

from lifelab.errors import Phrase, Problem
from lifelab.experiments.classics import CLASSICS
from lifelab.experiments.experiment import Experiment
from lifelab.experiments.recipes import Recipe, study_of
from lifelab.experiments.stored import may_go_on
from lifelab.experiments.study import Row, Summary
from lifelab.experiments.words import ABOUT_ERROR
from lifelab.figures import experiments
from lifelab.figures.captions import (
    Setting,
    Settings,
    caption_of,
    columns_of,
    study_settings,
    varied_in,
)
from lifelab.figures.classics import Comparison, comparison_of, draw_classic
from lifelab.figures.curves import MeanCurves, draw_curves, read_kept, worded
from lifelab.figures.drawing import Drawing, Figure, Words, joined, phrase, said
from lifelab.figures.sections import (
    Choices,
    axes_offered,
    held_offered,
    named,
    section_of,
)
from lifelab.figures.tables import rounded
from lifelab.library.titles import heading_of

NO_CURVES = Problem(
    "no_curves",
    "These kept curves are damaged, or are from a newer version of Life Lab.",
    "这些保留的曲线已损坏，或出自更新版本的生命实验室。",
)

_CHARTS = {
    "means": phrase("Means", "平均值"),
    "heat": phrase("Heat map", "热图"),
    "ranking": phrase("Ranking", "排名"),
    "fates": phrase("Fates", "结局"),
    "histogram": phrase("Histogram", "直方图"),
}
_ABOUT_RECOVERY = phrase(
    "The lifespan counts from the start, and the recovery time from the end of the event.",
    "寿命从开局算起，恢复时间从事件结束时算起。",
)
_CLOSED = phrase(
    "These trials are from an earlier version of the model or the lab. None can be added, and new "
    "ones may give other numbers.",
    "这些试验出自模型或实验室的早期版本，不能再追加；重新运行可能得到不同的数值。",
)


class BestFit(TypedDict):
    """The point of lowest mean error."""

    values: list[Phrase]
    error: str
    number: int
    """Of its trial that came closest."""


class StudyFigure(TypedDict):
    figure: Figure
    drawing: Drawing
    choices: dict[str, list[tuple[Any, Words]]]
    """For each part of the view that has a say, what it may be."""
    about: Sequence[Phrase]
    """For the screen alone."""
    comparison: Comparison | None
    curves: MeanCurves | None
    """Its own, if it has some to keep."""
    best: BestFit | None


def study_figure(figure: Figure, summary: Summary, rows: Sequence[Row]) -> StudyFigure:
    """`summary` is of the trials that are done. Only a histogram needs `rows`, of its point."""
    sources = {name: figure["sources"][name] for name in ("recipe", "done")}
    recipe, done = sources["recipe"], sum(stop - start for start, stop in sources["done"])
    study, shared = study_of(recipe), shared_settings(recipe, done)
    settings = shared | varied_in(study)
    if name := recipe.get("classic"):
        classic = CLASSICS[name]
        drawing = draw_classic(name, classic, study, summary, settings)
        found = _plain({"kind": "study", "sources": sources, "view": {}}, drawing)
        found["about"] = classic.about
        found["comparison"] = compared = comparison_of(classic, summary)
        of, ours, published = compared["of"], compared["ours"], compared["published"]
        verdict = phrase(
            f"{of['en']}: {ours}, and published: {published}. ",
            f"{of['zh']}：{ours}，文献值：{published}。",
        )
    else:
        assert isinstance(study, Experiment)
        found, verdict = _own(study, figure, summary, rows, settings), phrase("", "")
        found["figure"]["sources"] = sources | found["figure"]["sources"]
    drawing = found["drawing"]
    drawing["name"] = name or "experiment"
    drawing["settings"] = columns_of(shared) | drawing["settings"]
    drawing["caption"] = joined(verdict, caption_of(settings), drawing["caption"])
    if done < study.count:
        others = [note for note in drawing["notes"] if note != experiments.ALL_SETTLED]
        drawing["notes"] = [_unfinished(done, study.count), *others]
    if not may_go_on(recipe):
        drawing["notes"].append(_CLOSED)
    return found


def curves_figure(figure: Figure) -> StudyFigure:
    if not (kept := _readable(figure)):
        raise NO_CURVES()
    drawing = draw_curves(None, kept := _alike(kept, kept[0]))
    caption = drawing["caption"]
    drawing["caption"] = phrase(caption["en"].strip(), caption["zh"])
    return _plain({"kind": "curves", "sources": {"kept": kept}, "view": {}}, drawing)


def shared_settings(recipe: Recipe, done: int) -> Settings:
    """What its trials have in common. Until all are done it claims only those that are."""
    settings, count = dict(_settings_in(json.dumps(recipe))), study_of(recipe).count
    if done < count:
        del settings["trials"]
        settings["trials_done"] = Setting(phrase("trials done", "已完成的试验"), done)
        settings["trials_planned"] = Setting(phrase("trials planned", "计划的试验"), count)
    return settings


@lru_cache(maxsize=2)
def _settings_in(recipe: str) -> Settings:
    """They come from the runs of all its points, which is too slow for each redrawing."""
    return study_settings(study_of(json.loads(recipe)))


def _own(
    study: Experiment, figure: Figure, summary: Summary, rows: Sequence[Row], settings: Settings
) -> StudyFigure:
    """It adds to the `settings` those factors that the chart holds still."""
    measures = experiments.measures_of(study, summary, figure["view"].get("measure"))
    view, offered = _view_of(study, summary, figure["view"], measures)
    chart, measure = view["chart"], view.get("measure", "")
    section, curves, kept = section_of(study, summary, view), None, []
    points, held = (section.points, section.held) if "held" in view else (summary["points"], {})
    if held:
        words = named(study, held.items())
        settings["held"] = Setting(phrase("shown at", "图中固定"), words["en"], words["zh"])
    if chart == "fates":
        drawing = experiments.draw_fates(study, section)
    elif chart == "heat":
        drawing = experiments.draw_heat(study, section, measure, measures[measure])
    elif chart == "ranking":
        drawing = experiments.draw_ranking(study, summary, measure, measures[measure])
    elif chart == "histogram":
        title, point = measures[measure], view["point"]
        rows = [row for row in rows if study.point_of(row) == point]
        drawing = experiments.draw_histogram(study, summary, measure, title, point, rows)
        points = [one for one in points if one["number"] == point]
    else:
        curves = experiments.curves_of(study, section, measure, measures[measure], settings)
        others = _alike(_readable(figure), curves)
        kept = [one for one in others if {**one, "name": ""} != curves]
        drawing = draw_curves(curves, kept)
    drawing["settings"] |= held
    doubts = [summary["doubt"]] if summary["doubt"] else []
    best = _best_fit(study, summary["best"]) if summary["best"] else None
    note = (
        _said(best) if best and measure == "error" else experiments.unsettled_note(summary, points)
    )
    # That every trial settled is not known of the kept curves.
    drawing["notes"][:0] = doubts if kept and note == experiments.ALL_SETTLED else [*doubts, note]
    found = _plain({"kind": "study", "sources": {"kept": kept}, "view": view}, drawing)
    found["choices"], found["curves"], found["best"] = offered, curves, best
    found["about"] = [_ABOUT_RECOVERY] * study.recovers + [ABOUT_ERROR] * bool(best)
    return found


def _view_of(
    study: Experiment, summary: Summary, wished: dict[str, Any], measures: dict[str, Phrase]
) -> tuple[dict[str, Any], dict[str, Choices]]:
    """The parts of the view that have a say, and what each may be. A fit is held at its best."""
    view, offered = {}, {}

    def choose(part: str, choices: Choices, usual: object = None) -> Any:
        values, offered[part] = [value for value, _ in choices], choices
        view[part] = next(one for one in (wished.get(part), usual, values[0]) if one in values)
        return view[part]

    many, best = len(study.factors) > 2, summary["best"]["number"] if summary["best"] else 0
    absent = {"heat": len(study.factors) < 2, "ranking": not many and not study.observed}
    chart = choose("chart", [one for one in _CHARTS.items() if not absent.get(one[0])])
    if chart != "fates":
        usual = experiments.first_measure(study, summary, measures)
        choose("measure", list(measures.items()), usual)
    if chart == "histogram":
        choose("point", list(enumerate(worded(*one) for one in study.points)))
    elif many and chart != "ranking":
        axes, held = choose("axes", axes_offered(study)), wished.get("held")
        held = held if isinstance(held, int) and 0 <= held < len(study.points) else best
        choose("held", held_offered(study, axes, held), held)
    return view, offered


def _best_fit(study: Experiment, point: dict[str, Any]) -> BestFit:
    mean, margin = point["error"]["mean"], point["error"]["margin"]
    return BestFit(
        values=[
            named(study, [one])
            for one in zip(study.columns, study.points[point["number"]], strict=False)
        ],
        error=rounded(mean) + (f" ± {rounded(margin)}" if margin else ""),
        number=study.number_of(point["number"], point["closest"]),
    )


def _said(best: BestFit) -> Phrase:
    en, zh = ([said(one, language) for one in best["values"]] for language in ("en", "zh"))
    return phrase(
        f"The lowest mean error is {best['error']}, at {', '.join(en)}.",
        f"平均误差最低为 {best['error']}，此时{'，'.join(zh)}。",
    )


def _plain(figure: Figure, drawing: Drawing) -> StudyFigure:
    return StudyFigure(
        figure=figure,
        drawing=drawing,
        choices={},
        about=[],
        comparison=None,
        curves=None,
        best=None,
    )


def _readable(figure: Figure) -> list[MeanCurves]:
    kept = figure["sources"].get("kept")
    return [one for one in map(read_kept, kept if isinstance(kept, list) else ()) if one]


def _alike(kept: list[MeanCurves], like: MeanCurves) -> list[MeanCurves]:
    return [
        one for one in kept if (one["varied"], one["measure"]) == (like["varied"], like["measure"])
    ]


def _unfinished(done: int, count: int) -> Phrase:
    return phrase(
        f"Only {done:,} of the {count:,} trials are in, and short ones finish first.",
        f"{count:,} 次试验中只完成了 {done:,} 次，而且耗时短的先完成。",
    )


def title_of(recipe: Recipe) -> Phrase:
    if "classic" in recipe:
        return CLASSICS[recipe["classic"]].title
    if not isinstance(study := study_of(recipe), Experiment):
        return phrase("Sensitivity map", "敏感度图")
    varied = [study.titles[name] for name in study.columns[: len(study.factors)]]
    en, zh = (" × ".join(said(title, language) for title in varied) for language in ("en", "zh"))
    of = heading_of(study.runs[0].rule).title if study.of_model else phrase("Experiment", "实验")
    return joined(of, phrase(f": {en}", f"：{zh}"))
