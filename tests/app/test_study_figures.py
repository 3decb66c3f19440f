"""The figures of experiments, classics and kept curves, driven as the page drives them."""

import csv
import io
import json
from collections import Counter
from pathlib import Path
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lifelab
from driving import Page
from figure_checks import check_drawing, check_figure
from lifelab.experiments.classics import CLASSICS
from lifelab.figures.curves import categories_of
from lifelab.figures.tables import csv_of
from studying import MODEL, Job, english, in_use, reopen

GLIDERS = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"
METEOR = {"kind": "meteor", "generation": 9, "radius": 2}
SMALL = {"size": 8, "limit": 30, "trials": 5}
EXPERIMENTS = [
    {**SMALL, "values": "0.5, 0.2, 1"},
    {**SMALL, "vary": "rule", "values": "B3/S23, B36/S23", "by": "density", "by_values": "0.3 0.4"},
    {**SMALL, "values": "0.3, 0.5", "by": "strength", "by_values": "1, 3", "event": METEOR},
    {"start": GLIDERS, "vary": "strength", "values": "0, 3", "event": METEOR, "trials": 2},
    {"rule": {"model": MODEL}, "vary": "rate", "values": "0.1, 0.2", "by": "mood"}
    | {"by_values": "calm, wild", "limit": 6, "trials": 4},
]


def own(experiment, done=None):
    return Job({"version": 2, "settings": experiment}, done)


def plain_rows(experiment, job):
    """`run_experiment`'s rows of the trials that are done, by their point."""
    rule = {"rule": lifelab.read_model(MODEL)} if isinstance(experiment.get("rule"), dict) else {}
    rows, factors, found = lifelab.run_experiment(**experiment | rule), 1 + ("by" in experiment), {}
    for number, row in zip(job.order, rows, strict=True):
        if number in job.numbers:
            found.setdefault(tuple(row.values())[:factors], []).append(row)
    return found


def plain_values(experiment, rows, measure):
    """An unsettled trial counts up to the limit, which runs from the event."""
    limit, event = experiment.get("limit"), experiment.get("event", {}).get("generation", 0)
    unsettled = {"lifespan": limit and limit + event, "recovery": limit}.get(measure)
    values = (unsettled if row.get(measure) is None else row[measure] for row in rows)
    return [value for value in values if value is not None]


def drawn_means(drawing, plan):
    """Each mean by its point, read off the keys and the axes as a reader would."""

    def on(axis, at):
        return drawing[axis]["categories"][at] if "categories" in drawing[axis] else at

    found = {}
    for series in drawing["series"]:
        for at, (x, y) in enumerate(zip(series["x"], series["y"], strict=True)):
            key = english(series["label"])
            if series["style"] == "squares":
                found[on("x", x), on("y", y)] = series["details"][0]["values"][at]
            elif not series.get("reference") and not key.startswith("Kept"):
                found[(on("x", x), key.split()[-1])[: len(plan["points"][0])]] = y
    return {tuple(map(as_value, point)): mean for point, mean in found.items()}


def as_value(text):
    try:
        return float(text)
    except ValueError:
        return text


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.sampled_from(EXPERIMENTS), st.integers(1, 3), st.data())
def test_chart_csv_table_and_link_agree_with_each_other_and_the_rows(experiment, seed, data):
    experiment = {**experiment, "seed": seed}
    count = own(experiment, [[0, 1]]).plan["count"]
    some = st.sets(st.integers(0, count - 1), min_size=1).map(lambda s: [[n, n + 1] for n in s])
    job = own(experiment, data.draw(st.none() | some))
    choices = job.drawn(chart="histogram")["choices"]
    view = {part: data.draw(st.sampled_from(offered))[0] for part, offered in choices.items()}
    chart, measure = view["chart"], view["measure"]
    other = own({**experiment, "seed": 9}).drawn(measure=measure)["curves"]
    shown = job.drawn(data.draw(st.sampled_from([[], [other]])), **view)
    assert shown["figure"]["view"].items() <= view.items()
    job.check(shown)

    drawing, rows = shown["drawing"], plain_rows(experiment, job)
    values = {point: plain_values(experiment, some, measure) for point, some in rows.items()}
    if chart == "fates":
        for at, name in enumerate(drawing["x"]["categories"]):
            some = rows[tuple(map(as_value, name.split(", ")))]
            shares = {s["column"]: s["y"][at] for s in drawing["series"] if s["y"][at]}
            fates = Counter(f"{row['fate']}_percent" for row in some)
            assert shares == {fate: 100 * n / len(some) for fate, n in fates.items()}
    elif chart == "histogram":
        (bars,), there = drawing["series"], values.get(tuple(job.plan["points"][view["point"]]), [])
        starts, stops = (detail["values"] for detail in bars["details"])
        inside = [
            sum(a <= v < b or v == b == stops[-1] for v in there)
            for a, b in zip(starts, stops, strict=True)
        ]
        assert (bars["y"], sum(inside)) == (inside, len(there))
    else:
        means = {point: fmean(some) for point, some in values.items() if some}
        assert drawn_means(drawing, job.plan) == pytest.approx(means)
        cells, width = {}, len(job.plan["points"][0])
        for row in job.every_trial():
            if cell := row.get(f"{measure}_at_least", row.get(measure)):
                point = tuple(map(as_value, list(row.values())[:width]))
                cells.setdefault(point, []).append(float(cell))
        assert {point: fmean(some) for point, some in cells.items()} == pytest.approx(means)


@pytest.mark.parametrize("name", CLASSICS)
def test_a_classic_s_figure_agrees_with_its_link(name):
    job = Job({"version": 2, "classic": name, "seed": 1}, [[0, 2]])
    shown = job.drawn()
    job.check(shown)
    assert shown["drawing"]["series"][0]["x"]
    assert f"published: {shown['comparison']['published']}" in shown["drawing"]["caption"]["en"]
    trials = [job.rows[:1], []]
    listed = job.page(
        "experiments.listed", recipe=job.recipe, trials=trials, curves=job.summary.get("curves", [])
    )
    assert len(listed["header"]) == len(listed["cells"][0]) + 1 == len(CLASSICS[name].listed) + 1


def test_the_table_of_fates_has_fates():
    job = own(EXPERIMENTS[0])
    header, *rows = job.page("figures.numbers", drawing=job.drawn(chart="fates")["drawing"])
    assert [english(title) for title in header[:2]] == ["Start density", "dies (%)"]
    assert "Lifespan" not in str(header)
    assert rows[-1][:2] == ["1", "100"]


def test_a_cancelled_experiment_claims_only_its_trials():
    job = own(EXPERIMENTS[0], [[0, 3], [7, 8]])
    drawing = job.drawn()["drawing"]
    assert "trials done: 4; trials planned: 15" in drawing["caption"]["en"]
    assert "at each point" not in drawing["caption"]["en"]
    assert "Only 4 of the 15 trials" in drawing["notes"][0]["en"]
    assert [(row["trials_done"], row.get("trials")) for row in job.every_trial()] == [
        ("4", None)
    ] * 4


@pytest.mark.parametrize("chart", ["means", "heat", "histogram"])
def test_a_picture_with_unsettled_trials_says_that_it_is_a_lower_bound(chart):
    for limit, bounded in ((5, True), (5000, False)):
        job = own({**EXPERIMENTS[2], "limit": limit})
        drawing = job.drawn(chart=chart, measure="lifespan")["drawing"]
        assert ("lower bound" in str(drawing["notes"])) == bounded
        assert ("at least" in str([drawing["title"], drawing["x"], drawing["y"]])) == bounded


def test_a_heat_maps_values_grow_to_the_right_and_upwards():
    job = own({**SMALL, "values": "0.5, 0.2", "by": "size", "by_values": "10 6 8", "size": None})
    drawing = job.drawn(chart="heat")["drawing"]
    assert drawing["x"]["categories"] == ["0.2", "0.5"]
    assert drawing["y"]["categories"] == ["10", "8", "6"]  # They are listed from the top.


def test_two_factors_under_two_rules_have_keys_that_name_the_rule_and_two_captions():
    both = {**SMALL, "values": "0.3, 0.5", "by": "size", "by_values": "6 7 8 9 10 11", "size": None}
    life, high = own(both), own({**both, "rule": "B36/S23", "trials": 4})
    kept = life.drawn()["curves"]
    drawing = high.drawn([kept])["drawing"]
    check_drawing(drawing)
    assert [english(one["label"]) for one in drawing["series"] if not one.get("reference")] == [
        f"{rule}, Board size {size}"
        for rule in ("B36/S23", "Kept 1 (B3/S23)")
        for size in range(6, 12)
    ]
    assert [drawing["caption"]["en"].count(f"Rule: {rule};") for rule in ("B3/S23", "B36/S23")] == [
        1,
        1,
    ]
    rows = csv.DictReader(io.StringIO(csv_of(drawing).decode("utf-8-sig")))
    rules = {(row["key"].partition(",")[0], row["rule"]) for row in rows if "size" in row["key"]}
    assert rules == {("B36/S23", "B36/S23"), ("Kept 1 (B3/S23)", "")}
    assert "Every trial settled" not in str(drawing["notes"])
    assert life.drawn([kept]) == life.drawn()
    assert "Kept 1 (mine)" in str(high.drawn([{**kept, "name": "mine"}])["drawing"]["series"])


def test_a_histogram_speaks_of_its_own_point_alone():
    job = own({**SMALL, "values": "0, 0.4", "size": 16, "limit": 3})
    for point, note, density in (0, "Every trial settled", 0), (1, "No trial settled", 0.4):
        drawing = job.drawn(chart="histogram", point=point)["drawing"]
        assert note in str(drawing["notes"])
        assert drawing["settings"]["density"] == density


def test_an_experiment_on_the_open_plane_opens_on_a_measure_that_it_has():
    shown = own(EXPERIMENTS[3]).drawn()
    assert shown["figure"]["view"]["measure"] == "lifespan"
    assert shown["drawing"]["series"][0]["x"] == [0, 3]
    assert "final_density" not in dict(shown["choices"]["measure"])


def test_kept_curves_stand_alone_and_damaged_ones_are_left_out():
    job, sample = own(EXPERIMENTS[0]), Path(__file__).parents[1] / "samples" / "curve-v2.json"
    kept = json.loads(sample.read_text(encoding="utf-8"))
    damaged = [
        None,
        {},
        {**kept, "version": 3},
        {**kept, "curves": [{"label": "", "points": [{"x": 1}]}]},
    ]
    assert job.drawn(damaged) == job.drawn()
    figure = {"kind": "curves", "sources": {"kept": [*damaged, kept]}, "view": {}}
    shown = job.page("experiments.drawn_curves", figure=figure)
    check_figure(shown["figure"], shown["drawing"], reopen)
    assert shown["drawing"]["series"][0]["y"] == [p["mean"] for p in kept["curves"][0]["points"]]
    with pytest.raises(lifelab.LifeError, match="damaged"):
        job.page("experiments.drawn_curves", figure={**figure, "sources": {"kept": damaged}})


@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_the_form_of_a_link_gives_the_same_experiment_again(experiment):
    job, page = own(experiment), Page()
    page("saves.open_file", text=job.page("experiments.board_for", recipe=job.recipe))
    typed = in_use(page("experiments.form"), page("experiments.in_form", recipe=job.recipe))
    assert Job(page("experiments.recipe_from", typed=typed)).rows == job.rows


def test_the_form_does_not_show_an_experiment_on_another_model():
    assert Page()("experiments.in_form", recipe=own(EXPERIMENTS[4]).recipe) is None


@pytest.mark.parametrize(
    "address", [{}, {"rule": "/2/3"}, {"model": "forest-fire"}, {"model": "ising"}]
)
def test_whatever_the_form_suggests_can_be_planned(address):
    page = Page(**address)
    form = page("experiments.form")
    for suggestion in form["suggestions"]:
        typed = {name: values[0] for name, values in suggestion["when"].items()}
        if typed.keys() <= {"vary", "kind"} and all(suggestion["values"].values()):
            typed |= {"with_event": "1", **suggestion["values"]}
            recipe = page("experiments.recipe_from", typed=in_use(form, typed))
            assert page("experiments.plan", recipe=recipe)["count"] >= 50


@pytest.mark.parametrize("chart", ["means", "fates"])
def test_a_menus_choices_are_named_in_chinese_as_the_menu_names_them(chart):
    varied = {"vary": "doors", "values": "one wide, two narrow", "limit": 2, "trials": 1}
    job = own({"rule": {"model": lifelab.model("evacuation").source}, **varied})
    drawing = job.drawn(chart=chart)["drawing"]
    for names in drawing["x"]["categories"], job.plan["pointNames"]:
        assert [name["zh"] for name in names] == ["一扇宽门", "两扇窄门"]
    assert job.plan["title"] == {"en": "Evacuation: doors", "zh": "人员疏散：门"}
    assert "wide" not in job.plan["caption"]["zh"]


def test_choices_with_one_name_in_chinese_stay_apart():
    assert categories_of([["wolf"], ["wolves"]]) == ["wolf", "wolves"]
