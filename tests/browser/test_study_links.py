"""A report's link opens an experiment as its figure showed it."""

from charts import exported
from playwright.sync_api import expect
from user import downloaded, fill_in, open_tab, press, unfold, write_code

MODEL = """import numpy as np
SHAPE = (20,)
def start(shape): return np.zeros(shape, int)
def next_generation(world, rng, rate=0.5):
    return world | (rng.random(world.shape) < rate / 50), {"draw": rng.random()}
"""


def links_of_report(page):
    open_tab(page, "Report")
    report = page.context.new_page()
    report.set_content(downloaded(page, "Save the report"))
    return [
        link.get_attribute("href").partition("#")[2] for link in report.get_by_role("link").all()
    ]


def test_a_cancelled_experiment_on_ones_own_model_reopens_with_its_view_and_form(open_page):
    page = open_page("lang=en&size=8")
    open_tab(page, "Code")
    write_code(page, MODEL)
    press(page, "Run")
    open_tab(page, "Lab", "Experiments")
    expect(page.get_by_label("What to vary")).to_have_value("rate", timeout=60_000)
    unfold(page, "More settings")
    fill_in(page, values="0.2, 0.7", trials=2, limit=20)
    press(page, "Run the experiment")
    expect(page.locator(".job")).to_contain_text("All 4 trials", timeout=60_000)
    page.get_by_label("What is measured").select_option("peak_draw")
    press(page, "Keep this curve")
    fill_in(page, trials=9000, seed=4)
    press(page, "Run the experiment")
    page.wait_for_function("() => document.querySelector('.job progress')?.value > 4")
    press(page, "Cancel")
    page.get_by_label("What is measured").select_option("peak_draw")
    expect(page.locator("section.result")).to_contain_text("Kept 1 – ")
    numbers = exported(page, "CSV")
    done = page.locator(".job progress").evaluate("bar => bar.value")
    assert f",{done},18000" in numbers
    press(page, "Add to report")
    expect(page.locator("#notices")).to_contain_text("as figure 1")

    again = open_page("lang=en#" + links_of_report(page)[0])
    press(again, "Run this code")
    expect(again.locator(".job")).to_contain_text(f"Paused at {done:,} / 18,000", timeout=60_000)
    assert exported(again, "CSV") == numbers
    expect(again.get_by_label("What is measured")).to_have_value("peak_draw")
    for name, value in {
        "vary": "rate",
        "values": "0.2, 0.7",
        "trials": "9000",
        "seed": "4",
    }.items():
        expect(again.locator(f"#panel-experiments [name={name}]")).to_have_value(value)
    press(again, "Resume")
    again.wait_for_function(
        "done => document.querySelector('.job progress').value > done", arg=done
    )
