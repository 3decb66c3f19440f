"""Experiments and the sensitivity map outlive the page."""

import csv
import io

import pytest
from charts import exported
from playwright.sync_api import expect
from user import (
    expect_readouts,
    exported_rows,
    fill_in,
    open_tab,
    press,
    put_old_records,
    put_records,
)

import lifelab

PATIENCE = 60_000


def expect_job(page, state):
    expect(page.locator(".job:visible")).to_have_attribute("data-job", state, timeout=PATIENCE)


def reload(page):
    page.reload()
    page.wait_for_selector("html[data-state]:not([data-state=loading])", state="attached")
    open_tab(page, "Lab", "Experiments")


def run_experiment(page, **settings):
    page.locator("#panel-experiments form details").evaluate("more => (more.open = true)")
    fill_in(page, **settings)
    press(page, "Run the experiment")


def expect_rows(page, **settings):
    desktop = lifelab.run_experiment(**settings)
    assert exported_rows(page, desktop[0]) == desktop


def open_saved(page, words):
    press(page, "Saves")
    page.get_by_label("Search the saves").fill(words)
    page.locator(".saves li > button", has_text=words).first.click()


def charted(page):
    """The rows of the chart's own CSV."""
    return list(csv.DictReader(io.StringIO(exported(page, "CSV"))))


def test_results_come_back_after_a_reload_and_each_tab_keeps_its_own(open_page):
    settings = {"values": "0.3, 0.4", "trials": 1000, "size": 12, "seed": 5}
    first = open_page("lang=en")
    open_tab(first, "Lab", "Experiments")
    run_experiment(first, **settings)
    first.wait_for_function("() => document.querySelector('.job progress')?.value > 0")
    press(first, "Pause trials")
    expect_job(first, "paused")
    paused = first.locator(".job .hint").inner_text()

    second = open_page("lang=en", context=first.context)
    open_tab(second, "Lab", "Experiments")
    expect(second.locator(".job .hint")).to_have_text(paused)
    # Both go on with it at once, and then the second starts another.
    for page in (second, first):
        press(page, "Resume")
    expect_job(second, "finished")
    run_experiment(second, values="0.5", trials=3, size=8, seed=9)
    expect(second.locator(".job")).to_contain_text("All 3 trials")
    expect_job(first, "finished")

    reload(first)
    expect_job(first, "finished")
    expect(first.locator(".result")).to_contain_text("12 × 12 torus")
    first.get_by_text("The numbers").click()
    expect(first.locator(".result td:nth-child(5):visible")).to_have_text(["1,000", "1,000"])
    expect_rows(first, **settings)

    second.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error('full') } }")
    expect(second.get_by_text("Not saving")).to_be_hidden()
    press(second, "Classics")
    second.locator(".classics").get_by_role("button").first.click()
    expect(second.get_by_text("Not saving")).to_be_visible()
    reload(second)
    press(second, "Back to your own experiment")
    expect(second.locator(".job")).to_contain_text("All 3 trials")


def test_the_frozen_sample_opens_goes_on_and_can_be_closed(open_page):
    page = open_page("lang=en&pattern=diehard")
    put_records(page, "results-v1.json")
    reload(page)
    open_tab(page, "Lab", "Map")
    expect(page.get_by_text("not of the run on the board")).to_be_visible()
    press(page, "Back to the map")
    expect_readouts(page, population=3)
    expect_job(page, "finished")
    expect(page.locator(".heat-legend li", has_text="2 to 9 generations")).to_be_visible()
    assert sum(map(int, page.locator(".heat-legend b").all_inner_texts())) == 35

    open_tab(page, "Experiments")
    press(page, "Classics")
    page.get_by_role("button", name="Back to its result").click()
    classic = page.locator(".result:visible", has_text="What soups leave")
    expect(classic).to_contain_text("Paused at 2 / 300")
    press(page, "All classics")
    press(page, "Back to your own experiment")
    expect(page.locator(".job:visible")).to_contain_text("Paused at 4 / 6")
    press(page, "Resume")
    expect_job(page, "finished")
    meteor = {"kind": "meteor", "radius": 2}
    expect_rows(page, vary="generation", values="0, 300", trials=3, size=16, event=meteor)
    page.get_by_label("What is measured").select_option("recovery")

    reload(page)
    expect(page.locator(".result:visible h2")).to_have_text(["Your experiment"])
    expect_job(page, "finished")
    press(page, "Close the result")
    reload(page)
    expect(page.get_by_label("What to vary")).to_be_visible()
    open_tab(page, "Map")
    expect(page.locator(".heat-legend")).to_be_visible()
    expect(page.locator("[data-view=own] .result")).to_have_count(0)
    open_saved(page, "What soups leave")
    expect(classic).to_contain_text("Paused at 2 / 300")
    open_saved(page, "Sensitivity map")
    expect(page.locator(".heat-legend")).to_be_visible()


@pytest.mark.parametrize(
    ("sample", "trials"), [("results-v1-model.json", 3), ("results-v2.json", 4)]
)
def test_a_models_frozen_results_open_and_only_the_latest_go_on(open_page, sample, trials):
    page = open_page("lang=en")
    put_records(page, sample)
    reload(page)
    press(page, "Run this code")
    if trials == 4:
        press(page, "Resume")
        expect_job(page, "finished")
    expect(page.locator(".result:visible")).to_contain_text("Your model: rate")
    expect(page.get_by_role("button", name="Resume")).to_be_hidden()
    rows = exported_rows(page, ["rate", "final_sown", "peak_left"])
    assert [list(row.values()) for row in rows] == ([[1, 5, 19]] * 2 + [[3, 15, 17]] * 2)[:trials]


def test_kept_curves_outlive_a_second_tab_a_second_click_and_the_first_version(open_page):
    first = open_page("lang=en")
    put_records(first, "kept-curves-v1.json")
    studies = [
        {"version": 1, "id": f"{n}", "used": n, "recipe": {"classic": "ash", "seed": n}}
        for n in range(20)
    ]
    put_old_records(first, {f"results:study:{study['id']}": study for study in studies})
    reload(first)
    second = open_page("lang=en", context=first.context)
    open_tab(second, "Lab", "Experiments")
    for page, rule in ((first, "B3/S23"), (second, "B368/S245")):
        page.get_by_label("And also").select_option("size")
        run_experiment(page, values="0.3", by_values="5 6 7 8 9 10", trials=2, rule=rule)
        expect_job(page, "finished")
        press(page, "Keep this curve")
        expect(page.locator("#notices")).to_contain_text("Kept in Saves")
    expect(first.locator(".result")).to_contain_text("Kept 3 – Rule: B368/S245")
    sizes = [f"Board size {size}" for size in range(5, 11)]
    assert list(dict.fromkeys(row["key"] for row in charted(first))) == [
        *(f"B3/S23, {size}" for size in sizes),
        "Kept 1 (B3/S23)",
        *(f"Kept 2 (B36/S23), Board size {size}" for size in (8, 10, 12)),
        *(f"Kept 3 (B368/S245), {size}" for size in sizes),
    ]

    press(first, "Saves")
    expect(first.locator(".shelf", has_text="Ash density")).to_contain_text("Show more (18)")
    first.keyboard.press("Escape")

    # From Saves the other tab's results fill the form, and a kept curve has a chart of its own.
    open_saved(first, "Experiment: Start density")
    expect(first.locator("#panel-experiments [name=rule]")).to_have_value("B368/S245")
    expect(first.locator(".result")).to_contain_text("Kept 3 – Rule: B3/S23")
    press(first, "Drop the kept curves")
    expect(second.locator(".result")).not_to_contain_text("Kept 1")
    press(second, "Keep this curve")
    expect(second.locator("#notices")).to_contain_text("Kept in Saves")
    open_saved(second, "Final density against")
    expect(second.locator(".result:visible")).to_contain_text("Kept 1 – Rule: B368")
