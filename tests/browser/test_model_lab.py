"""A model through the whole lab, from the page alone."""

import csv
import html
import io
import re

import numpy as np
from charts import unfold_exports
from playwright.sync_api import expect
from user import (
    downloaded,
    drag,
    expect_readouts,
    expect_state,
    exported_rows,
    fill_in,
    go_to,
    open_chooser,
    open_model,
    open_tab,
    press,
    readout,
    serious_violations,
    unfold,
    wait_for_generation,
    write_code,
)

import lifelab

ENDLESS = """\
import numpy as np

def next_generation(world, stuck=0):
    while stuck:
        pass
    return world * 0
"""
CLOCK = """\
import time

def next_generation(world):
    return (world + time.perf_counter_ns() // 1000) % 5
"""


def run_csv(page, last):
    unfold_exports(page)
    press(page, "Export CSV")
    fill_in(page, first=0, last=last)
    return list(csv.DictReader(io.StringIO(downloaded(page, "Save CSV"))))


def run_code(page, code):
    open_tab(page, "Code")
    write_code(page, code)
    page.keyboard.press("ControlOrMeta+Enter")


def test_finding_the_fires_threshold(open_page):
    page = open_page()
    open_model(page, "Forest fire")
    expect(page.locator("#legend button")).to_contain_text(["empty", "tree", "burning", "ash"])
    open_tab(page, "Lab", "Experiments")
    unfold(page, "More settings")
    settings = {"values": "0.5, 0.59, 0.68", "trials": 30, "size": 32}
    fill_in(page, **settings)
    press(page, "Run the experiment")
    expect(page.locator(".result")).to_contain_text("All 90 trials", timeout=60_000)
    rows = exported_rows(page, ["density", "trial", "fate", "lifespan", "final_crossed"])
    below, near, above = np.reshape([row["final_crossed"] for row in rows], (3, 30)).mean(axis=1)
    assert below < 0.15 < near < 0.85 < above
    on_the_desktop = lifelab.run_experiment(rule=lifelab.model("forest-fire"), **settings)
    assert rows == [{name: row[name] for name in rows[0]} for row in on_the_desktop]


def test_an_epidemics_curves_and_what_a_vaccination_changes(open_page):
    page = open_page("model=epidemic&size=48&seed=3")
    open_tab(page, "Lab", "Events")
    plain = run_csv(page, 60)
    assert {sum(int(row[state]) for state in ("healthy", "ill", "immune")) for row in plain} == {
        2304
    }
    assert [int(row["generation"]) for row in plain] == list(range(61))
    assert max(int(row["ill"]) for row in plain) > 100

    fill_in(page, generation=20, x=0, y=0, radius=15)
    page.get_by_label("Writes").select_option(label="immune")
    press(page, "Add")
    go_to(page, 60)
    open_tab(page, "Lab", "Events")
    both = run_csv(page, 60)
    assert [row["twin_ill"] for row in both] == [row["ill"] for row in plain]
    assert [row["ill"] for row in both[:20]] == [row["ill"] for row in plain[:20]]
    fewer = int(both[60]["twin_ill"]) - int(both[60]["ill"])
    assert fewer > 0
    expect(page.locator("#legend button").nth(1)).to_contain_text(f"(−{fewer})")

    page.reload()
    expect(page.locator("#legend button").nth(1)).to_contain_text(f"(−{fewer})", timeout=60_000)


def expect_animals(page, run, generation):
    """The legend gives each kind's count, and how far that is from the twin's."""
    expect_readouts(page, generation=generation)
    series = run.series(generation)
    for kind in ("sheep", "wolf"):
        count, spared = series[kind][-1], series[f"twin_{kind}"][-1]
        told = f"{count} ({count - spared:+})".replace("-", "−")
        expect(page.locator("#legend .kind", has_text=kind).locator("b")).to_have_text(told)


def test_a_meteor_among_wolves_and_sheep(open_page, new_context):
    page = open_page("seed=1")
    open_model(page, "Wolves and sheep")
    expect(page.locator("#legend .kind")).to_have_count(2)
    open_tab(page, "Lab", "Events")
    fill_in(page, generation=10, x=0, y=0, radius=20)
    press(page, "Add")
    go_to(page, 30)
    press(page, "Share")
    expect(box := page.locator("input[name=link]")).not_to_have_value("")
    run = lifelab.read_run(link := box.input_value())
    page.keyboard.press("Escape")
    expect_animals(page, run, 30)

    open_tab(page, "Lab", "Events")
    rows, model = run_csv(page, 30), lifelab.model("wolves-and-sheep")
    sheep, spared = ([int(row[name]) for row in rows] for name in ("sheep", "twin_sheep"))
    assert spared == lifelab.simulate(model).series(30)["sheep"].tolist()
    assert sheep[:10] == spared[:10] and 0.5 < sheep[10] / spared[10] < 0.8  # A third is hit.
    expect(page.get_by_role("button", name="Agents")).to_have_attribute("aria-pressed", "true")

    press(page, "Step back")
    expect_animals(page, run, 29)
    page.reload()
    page.wait_for_selector("html[data-state=paused]")
    expect_animals(page, run, 29)
    for _ in range(2):
        press(page, "Step")
    expect_animals(page, run, 31)

    page = new_context().new_page()
    page.goto(link)
    page.wait_for_selector("html[data-state=paused]")
    expect_animals(page, run, 30)
    open_tab(page, "Lab", "Experiments")
    page.get_by_label("What to vary").select_option("wolves")
    unfold(page, "More settings")
    settings = {"values": "0, 0.05", "trials": 3, "size": 20, "limit": 40}
    fill_in(page, **settings)
    press(page, "Run the experiment")
    expect(page.locator(".result")).to_contain_text("All 6 trials", timeout=60_000)
    page.get_by_label("What is measured").select_option("final_sheep")
    counts = [row["final_sheep"] for row in exported_rows(page, ["final_sheep"])]
    on_the_desktop = lifelab.run_experiment(rule=model, vary="wolves", **settings)
    assert counts == [row["final_sheep"] for row in on_the_desktop]
    assert min(counts[:3]) > max(counts[3:])


def test_drawing_on_a_chosen_layer_and_fixing_its_scale(open_page):
    page = open_page("model=sugarscape&size=10")
    page.get_by_label("The layer that is shown").select_option("capacity")
    scale = page.get_by_role("button", name="Colour scale")
    expect(scale.locator("b")).to_have_text(["0", "5"])
    fill_in(page, amount=300)
    drag(page, (5, 5), (5, 5), 10)
    expect(page.locator("output[name=cell]")).to_contain_text("capacity = 300")
    expect(scale.locator("b")).to_have_text(["0", "500"])
    scale.click()
    fill_in(page, least=-1, most=9)
    press(page, "Fix the scale")
    expect(scale.locator("b")).to_have_text(["-1", "9"])
    assert not serious_violations(page)
    page.reload()
    expect(page.get_by_label("The layer that is shown")).to_have_value("capacity", timeout=60_000)


def test_rule_30_and_rule_110_grow_downwards(open_page):
    page = open_page()
    for typed, number in (("Rule 30", 30), ("规则 110", 110)):
        open_chooser(page)
        fill_in(page, rule=typed)
        press(page, "Use rule")
        expect(page.locator("#panel-rules")).to_contain_text(f"W{number}")
        press(page, "From one cell")
        go_to(page, 40)
        line, total = np.eye(201, dtype=int)[100], 1
        for _ in range(40):
            line = number >> (4 * np.roll(line, 1) + 2 * line + np.roll(line, -1)) & 1
            total += line.sum()
        expect_readouts(page, generation=40, population=line.sum())
        page.wait_for_function(RED_AREA, arg=[int(total), 201])


# Whether the red on the canvas comes to so many cells, grid lines aside.
RED_AREA = """([cells, columns]) => {
  const canvas = document.getElementById("board");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let red = 0;
  for (let at = 0; at < data.length; at += 4) red += data[at] > 200 && data[at + 1] < 90;
  const share = red / (canvas.width / columns) ** 2 / cells;
  return share > 0.5 && share < 1.1;
}"""


def test_code_in_a_link_waits_for_a_click(open_page, new_context):
    author = open_page("size=8&soup=0.5")
    run_code(author, "def next_generation(world):\n    print('ran')\n    return world * 0 + 1")
    expect_readouts(author, population=64)
    press(author, "Pause")
    press(author, "Share")
    link = author.locator("input[name=link]")
    expect(link).not_to_have_value("")

    reader = new_context().new_page()
    for answer, population in (("Cancel", 96), ("Run this code", 64)):  # 96 is the welcome pattern.
        reader.goto("about:blank")
        reader.goto(link.input_value())
        expect(reader.get_by_role("dialog")).to_contain_text("print('ran')", timeout=60_000)
        press(reader.get_by_role("dialog"), answer)
        expect_state(reader, "paused")
        expect_readouts(reader, population=population)


def test_pause_just_after_run_holds_and_a_reports_link_asks_for_the_code(open_page, new_context):
    page = open_page("size=8&soup=0.5")
    run_code(page, ENDLESS)
    press(page, "Pause")
    open_tab(page, "Lab", "Experiments")
    page.get_by_label("What to vary").select_option("stuck")
    fill_in(page, values="0", trials=2)
    press(page, "Run the experiment")
    expect(page.locator("section.result")).to_contain_text("All 2 trials", timeout=60_000)
    expect_readouts(page, generation=0)
    press(page, "Add to report")
    open_tab(page, "Report")
    expect(page.locator("#panel-report img, #panel-report svg").first).to_be_visible()
    (link,) = re.findall(r'href="(http[^"]+run=[^"]+)"', downloaded(page, "Save the report"))
    marker = new_context().new_page()
    marker.goto(html.unescape(link))
    press(marker, "Run this code")
    expect(marker.locator(".result")).to_contain_text("All 2 trials", timeout=60_000)


def test_an_endless_step_ends_an_experiment_and_keeps_its_trials(open_page):
    page = open_page("size=8&soup=0.5")
    run_code(page, ENDLESS)
    expect_readouts(page, population=0)
    open_tab(page, "Lab", "Experiments")
    page.get_by_label("What to vary").select_option("stuck")
    fill_in(page, values="0, 1", trials=1)
    press(page, "Run the experiment")
    expect(page.locator("#notices")).to_contain_text("Line 4", timeout=60_000)
    assert exported_rows(page, ["stuck", "fate"]) == [{"stuck": 0, "fate": "dies"}]
    press(page, "Back to start")
    expect_readouts(page, generation=0)


def test_code_that_is_not_repeatable_says_so_and_still_steps_back(open_page):
    page = open_page("size=8&soup=0.5&speed=30")
    run_code(page, CLOCK)
    expect(page.locator(".caution:visible")).to_contain_text("Line 4: The clock")
    wait_for_generation(page, 8)
    press(page, "Pause")
    expect_state(page, "paused")
    now = {name: readout(page, name) for name in ("generation", "population")}
    for button in ["Step back"] * 3 + ["Step"] * 3:
        press(page, button)
    expect_readouts(page, **now)
