"""Experiments and the sensitivity map outlive the page."""

import pytest
from playwright.sync_api import expect
from user import expect_readouts, exported_rows, fill_in, open_tab, press, put_records, unfold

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
    expect(first.locator(".result td:nth-child(3):visible")).to_have_text(["1,000", "1,000"])
    expect_rows(first, **settings)

    second.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error('full') } }")
    expect(second.get_by_text("Not saving")).to_be_hidden()
    unfold(second, "Classics")
    second.locator(".classics").get_by_role("button").first.click()
    expect(second.get_by_text("Not saving")).to_be_visible()
    reload(second)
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
    classic = page.locator(".result", has_text="What soups leave")
    expect(classic).to_contain_text("Paused at 2 / 300")
    classic.get_by_role("button", name="Close the result").click()
    expect(page.locator(".job:visible")).to_contain_text("Paused at 4 / 6")
    press(page, "Resume")
    expect_job(page, "finished")
    meteor = {"kind": "meteor", "radius": 2}
    expect_rows(page, vary="generation", values="0, 300", trials=3, size=16, event=meteor)
    page.get_by_label("What is measured").select_option("recovery")

    reload(page)
    expect(page.locator(".result:visible h2")).to_have_text(["Your experiment"])
    expect_job(page, "finished")
    open_tab(page, "Map")
    expect(page.locator(".heat-legend")).to_be_visible()


@pytest.mark.parametrize(("sample", "trials"), [("v1-model", 3), ("v2", 4)])
def test_a_models_frozen_results_open_and_only_the_latest_go_on(open_page, sample, trials):
    page = open_page("lang=en")
    put_records(page, f"results-{sample}.json")
    reload(page)
    press(page, "Run this code")
    if trials == 4:
        press(page, "Resume")
        expect_job(page, "finished")
    expect(page.locator(".result:visible")).to_contain_text("Your experiment")
    expect(page.get_by_role("button", name="Resume")).to_be_hidden()
    rows = exported_rows(page, ["rate", "final_sown", "peak_left"])
    assert [list(row.values()) for row in rows] == ([[1, 5, 19]] * 2 + [[3, 15, 17]] * 2)[:trials]
