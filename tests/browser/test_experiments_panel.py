import csv
import io
import re
import struct

import pytest
from charts import unfold_exports
from playwright.sync_api import expect
from user import (
    expect_readouts,
    exported_rows,
    fill_in,
    open_tab,
    press,
    serious_violations,
    unfold,
)

import lifelab

PATIENCE = 60_000


@pytest.fixture
def page(open_page):
    page = open_page("lang=en")
    open_tab(page, "Lab", "Experiments")
    return page


def expect_job(page, state):
    expect(page.locator(".job:visible")).to_have_attribute("data-job", state, timeout=PATIENCE)


def trials_done(page):
    return page.locator(".job progress").evaluate("bar => bar.value")


def wait_for_trials(page, more_than):
    done = "least => document.querySelector('.job progress')?.value > least"
    page.wait_for_function(done, arg=more_than, timeout=PATIENCE)


def saved(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_bytes()


def test_an_experiment_gives_the_desktop_s_rows_through_a_pause_and_a_dead_worker(page):
    board_workers = list(page.workers)
    unfold(page, "More settings")
    fill_in(page, values="0.2，0.4", trials=1000, size=16, seed=5)
    press(page, "Run the experiment")
    wait_for_trials(page, 0)
    press(page, "Pause trials")
    expect_job(page, "paused")
    paused_at = trials_done(page)
    press(page, "Step")
    expect_readouts(page, generation=1)
    assert trials_done(page) == paused_at < 2000

    for worker in set(page.workers) - set(board_workers):  # Each dies at its next work.
        worker.evaluate("""() => addEventListener("message", ({ data }) => {
            if (data.name === "experiments.work") throw new Error("killed by the test");
        })""")
    with page.expect_worker(timeout=PATIENCE):
        press(page, "Resume")
    expect_job(page, "finished")

    exported = saved(page, "Every trial as CSV")
    assert exported.startswith(b"\xef\xbb\xbfdensity,trial,seed,fate,")
    desktop = lifelab.run_experiment(values=[0.2, 0.4], trials=1000, size=16, seed=5)
    assert exported_rows(page, desktop[0]) == desktop
    first = next(csv.DictReader(io.StringIO(exported.decode("utf-8-sig"))))
    assert [first[name] for name in ("rule", "board", "base_seed")] == [
        "B3/S23",
        "16 × 16 torus",
        "5",
    ]
    unfold_exports(page)
    image = saved(page, "Export PNG")
    assert (image[:4], struct.unpack(">I", image[16:20])) == (b"\x89PNG", (1600,))

    page.get_by_text("Open a trial on the board").click()
    page.locator("select[name=value]").select_option(label="0.4")
    fill_in(page, first_trial=700)
    press(page, "Open 700")
    expect_readouts(page, generation=0)
    open_tab(page, "Fate")
    press(page, "Run to the end")
    trial = desktop[1699]
    expect_readouts(page, generation=trial["lifespan"], population=trial["final_population"])


def test_a_classic_takes_one_click_and_shows_the_published_value(page):
    press(page, "Classics")
    page.get_by_role("button", name="Ash density").click()
    expect_job(page, "finished")
    expect(page.locator(".comparison .theirs b")).to_have_text("0.0287")
    assert float(page.locator(".comparison .ours b").inner_text()) == pytest.approx(
        0.0287, abs=1e-3
    )
    page.get_by_text("The numbers").click()
    page.get_by_text("Open a trial on the board").click()
    assert serious_violations(page) == []
    row = page.locator("tr", has=page.get_by_role("button", name="Open 1", exact=True))
    *_, lifespan, population = (
        text.replace(",", "") for text in row.locator("td").all_inner_texts()
    )
    press(page, "Open 1")
    expect_readouts(page, generation=lifespan, population=population)

    for name, published in (("What soups", "30.9%"), ("Avalanches", "1.377"), ("Out of", "0.908")):
        press(page, "All classics")
        page.locator(".classics").get_by_role("button", name=name).click()
        expect(page.locator(".comparison .theirs b")).to_have_text(published, timeout=PATIENCE)
    press(page, "Cancel")
    expect_job(page, "cancelled")
    expect(page.locator("#dock canvas")).to_be_visible()


def test_the_form_names_its_faults_and_is_saved(page):
    def expect_blame(name, words):
        press(page, "Run the experiment")
        control = page.locator(f"#panel-experiments [name={name}]")
        expect(control).to_be_focused()
        expect(control).to_have_accessible_description(re.compile(words))

    fill_in(page, values="0.5, 2")
    expect_blame("values", "from 0 to 1, not “2”")
    page.get_by_label("What to vary").select_option("strength")
    fill_in(page, x=99)
    expect_blame("x", "off the board")
    fill_in(page, x=3, trials=0)
    expect_blame("trials", "from 1")

    fill_in(page, trials=200_000)
    expect_blame("trials", "1,200,000 trials")
    expect(page.locator(".job")).to_have_count(0)

    page.reload()
    open_tab(page, "Lab", "Experiments")
    expect(page.locator("#panel-experiments [name=x]")).to_have_value("3", timeout=PATIENCE)
    expect(page.get_by_label("What to vary")).to_have_value("strength")


def test_one_experiment_is_on_a_phones_screen_and_the_other_is_kept(page):
    page.set_viewport_size({"width": 390, "height": 844})
    unfold(page, "More settings")
    fill_in(page, values="0.3", trials=200_000, size=16)
    press(page, "Run the experiment")
    wait_for_trials(page, 0)
    expect(page.locator(".result .chart")).to_be_in_viewport(ratio=0.8)
    press(page, "Classics")
    expect(page.locator(".result:visible, form:visible")).to_have_count(0)
    expect(page.locator("#notices").get_by_role("button", name="Cancel")).to_be_visible()

    page.get_by_role("button", name="Ash density").click()
    expect_job(page, "finished")
    expect(page.locator(".result:visible h2")).to_have_text(["Ash density"])
    expect(page.locator(".result:visible .chart")).to_be_in_viewport(ratio=0.99)
    press(page, "All classics")
    page.get_by_role("button", name="Ash density").click()
    expect(page.locator(".result:visible")).to_contain_text("seed: 1;")
    press(page, "Run a fresh sample")
    expect(page.locator(".result:visible")).to_contain_text("seed: 2;", timeout=PATIENCE)

    press(page, "All classics")
    press(page, "Back to your own experiment")
    expect_job(page, "paused")
    expect(page.locator("input[name=trials]")).to_have_value("200000")
    expect(page.get_by_role("button", name="Every trial as CSV")).to_be_visible()
