"""Observations over the run on the board, and experiments on them, as the page drives them."""

import csv
import io
import json
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest

import lifelab
from driving import Page
from figure_checks import check_figure
from studying import Job, english, in_use

SAMPLES = Path(__file__).parents[1] / "samples"
CASES = "疫情通报\n日期,新增病例,患病人数\n3月1日,,30\n3月2日,25,60\n3月4日,70,\n3月9日,400,900\n"
LAID = {"file": "cases.csv"}
THREE = {"values": "0.5, 0.3", "by": "size", "by_values": "8, 6", "by_3": "rule"}
THREE |= {"by_3_values": "B3/S23, B36/S23", "trials": 3, "limit": 20}


def attach(page, text, name="cases.csv"):
    page("data.attach", references={name: page("data.receive", data=text.encode())})


@pytest.fixture
def page():
    page = Page(model="epidemic")
    attach(page, CASES)
    return page


def rows_of(file):
    return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))


def test_a_table_lies_over_its_namesake_before_the_run_has_begun(page):
    laid = page("fit.laid", observed=LAID)
    assert (laid["choice"]["curve"], laid["last"]) == ("new_cases", 8)
    assert "“3月1日” is generation 0, and each day is 1 generation" in laid["guesses"][0]["en"]
    (dots,) = page("chart.draw", observed=LAID)["drawing"]["series"]
    assert (dots["style"], dots["x"], dots["y"]) == ("dots", [1, 3, 8], [25, 70, 400])
    run = lifelab.read_run(page("saves.save"))
    gaps = run.series(8)["new_cases"][[1, 3, 8]] - [25, 70, 400]
    assert page("fit.error", observed=LAID)["error"] == pytest.approx(np.sqrt(np.mean(gaps**2)))
    assert page.reading["generation"] == "0"
    other = page("fit.laid", observed={**LAID, "column": "患病人数", "pace": "2", "first": "1"})
    assert (other["choice"]["curve"], other["last"]) == ("ill", 17)


def test_a_guessed_curve_is_named_as_its_menu_names_it():
    attach(page := Page(size="8"), CASES)
    laid = page("fit.laid", observed=LAID)
    ((_, name),) = laid["menus"]["curve"]
    assert f"“{name['zh']}”" in laid["guesses"][-1]["zh"]


def test_the_error_follows_the_sliders_and_the_file_and_goes_with_the_file(page):
    errors = [page("fit.error", observed=LAID)["error"]]
    page("models.set_parameter", name="contagion", value="0.5")
    errors.append(page("fit.error", observed=LAID)["error"])
    attach(page, "day,cases\n1,5\n")
    errors.append(page("fit.error", observed={**LAID, "column": "新增病例"})["error"])
    assert len(set(errors)) == 3
    page("data.attach", references={}, removed="cases.csv")
    assert page("fit.laid", observed=LAID) is None
    assert "observed" not in page("chart.draw", observed=LAID)["measures"]


def test_a_slip_is_named_and_another_column_can_be_chosen(page):
    attach(page, "day,ill,cases\n1,5,5\n2,6O,9\n3,7,12\n4,7,13\n")
    assert "Line 3" in page("fit.laid", observed=LAID)["problem"]["en"]
    assert "observed" not in page("chart.draw", observed=LAID)["measures"]
    assert page("fit.laid", observed={**LAID, "column": "cases"})["last"] == 4
    attach(page, "name,town\nLi,Wuhan\nAda,London\n")
    with pytest.raises(lifelab.LifeError, match="no column of numbers"):
        page("fit.laid", observed=LAID)


@pytest.mark.parametrize("measure", ["observed", "numbers"])
def test_the_dots_are_in_the_csv_the_report_and_the_link(page, measure):
    def reopen(text, figure):
        other, view = Page(), figure["view"]
        other("saves.open_file", text=text)
        other("chart.reopen", view=view)
        shown = other("chart.draw", measure=measure, observed=view["observed"], with_error=True)
        return shown["drawing"]

    page.go_to(5)
    shown = page("chart.draw", measure=measure, observed=LAID, with_error=True)
    figure = {"kind": "run", "sources": {"run": page("chart.source")}, "view": shown["view"]}
    check_figure(figure, shown["drawing"], reopen)
    assert shown["drawing"]["series"][-1]["y"] == [25, 70, 400]
    assert "error (RMS)" in shown["drawing"]["caption"]["en"]
    rows = rows_of(page("chart.rows", first="0", last="3", observed=LAID))
    assert [row["observed_new_cases"] for row in rows] == ["", "25", "", "70"]


def test_an_experiment_opens_on_the_error_and_its_best_run_has_the_observations(page):
    typed = {"vary": "contagion", "values": "0.5, 0.1, 0.02", "trials": "2"}
    typed = in_use(page("experiments.form"), typed)
    recipe = page("experiments.recipe_from", typed=typed, observed=LAID)
    job = Job(recipe)
    shown, errors = job.drawn(), [float(row["error"]) for row in job.every_trial()]
    assert shown["figure"]["view"]["measure"] == "error"
    assert list(map(english, shown["best"]["values"])) == ["contagion 0.1"]
    assert fmean(errors[2:4]) < min(fmean(errors[:2]), fmean(errors[4:]))
    job.check(job.drawn(chart="ranking"))

    number = shown["best"]["number"]
    row = job.rows[list(job.order).index(number)]
    text = page("experiments.run_file", recipe=job.recipe, number=number, row=row)
    observed = page("saves.open_file", text=text)["settings"]["observed"]
    assert page.reading["generation"] == "8"
    assert page("fit.error", observed=observed)["error"] == min(errors[2:4])


@pytest.mark.parametrize(
    ("address", "drawn"),
    [({"pattern": "r-pentomino"}, False), ({"size": 12}, True), ({"model": "age"}, True)],
)
def test_trials_can_start_as_the_run_began_however_far_it_has_come(address, drawn):
    page = Page(**address)
    if drawn:
        page("board.reset")
        page.draw((0, 0), (1, 0), (2, 0), (2, 1), (1, 2), (4, 4))
    attach(page, "day,population\n1,5\n9,40\n")
    page.go_to(4)
    typed = {"vary": "generation", "values": "20", "trials": "1", **page("fit.trials_like")}
    typed = in_use(page("experiments.form"), typed)
    (row,) = Job(page("experiments.recipe_from", typed=typed, observed=LAID)).every_trial()
    assert float(row["error"]) == page("fit.error", observed=LAID)["error"]


def test_a_random_start_stays_random_on_a_board_of_the_same_size():
    soup = {"start": "", "size": "20", "density": "0.3", "edges": "torus"}
    assert Page(soup=0.3, size=20)("fit.trials_like") == soup
    assert Page(model="epidemic")("fit.trials_like")["start"] == ""


def test_three_factors_are_shown_two_at_a_time_and_ranked():
    job, means = Job({"version": 3, "settings": THREE}), {}
    for row in job.every_trial():
        point = float(row["density"]), int(row["size"]), row["rule"]
        means.setdefault(point, []).append(int(row["final_population"]))
    means = {point: fmean(values) for point, values in means.items()}
    view = {"measure": "final_population", "axes": "1 0", "held": 1}
    shown = job.drawn(**view)
    assert "shown at: Rule B36/S23" in shown["drawing"]["caption"]["en"]
    assert {
        (float(english(one["label"]).split()[-1]), size, "B36/S23"): mean
        for one in shown["drawing"]["series"]
        for size, mean in zip(one["x"], one["y"], strict=True)
        if not one.get("reference")
    } == pytest.approx({point: mean for point, mean in means.items() if point[2] == "B36/S23"})
    for chart in ("means", "heat", "fates", "ranking"):
        job.check(shown := job.drawn(**view, chart=chart))
    ranked = rows_of(job.page("figures.csv", drawing=shown["drawing"], language="en"))
    found = {
        (float(r["density"]), int(r["size"]), r["rule"]): float(r["final_population"])
        for r in ranked
    }
    assert found == pytest.approx(means)
    assert list(found.values()) == sorted(found.values(), reverse=True)


@pytest.mark.parametrize("chart", ["means", "heat", "fates"])
def test_a_section_that_no_trial_has_reached_is_empty(chart):
    job = Job({"version": 3, "settings": THREE}, [[0, 1]])
    series = job.drawn(chart=chart, held=1)["drawing"]["series"]
    assert not any(one["x"] for one in series)


def test_the_form_offers_a_factor_after_each_that_is_used_and_takes_a_link_s():
    page, recipe = Page(), {"version": 3, "settings": THREE}
    form = page("experiments.form")
    assert "by_3" not in in_use(form, {})
    assert {"by_3", "by_4"} & in_use(form, {"by": "size"}).keys() == {"by_3"}
    typed = in_use(form, page("experiments.in_form", recipe=recipe))
    assert Job(page("experiments.recipe_from", typed=typed)).rows == Job(recipe).rows
    with pytest.raises(lifelab.LifeError, match="must differ") as refused:
        page(
            "experiments.plan",
            recipe={**recipe, "settings": THREE | {"by_3": "size", "by_3_values": "7"}},
        )
    assert refused.value.arguments["field"] == "by_3"


def test_frozen_results_of_version_3_are_what_their_recipe_gives():
    parts = json.loads((SAMPLES / "results-v3.json").read_text(encoding="utf-8"))
    job = Job(parts["study"]["recipe"])
    assert not job.page("experiments.restore", recipe=parts["study"]["recipe"])["closed"]
    stored = dict(parts["trials 1"])
    assert [row for number in job.order for row in stored[number]] == job.rows
    assert job.drawn()["best"]
