"""Data files reach each worker, are stored once, and outlive a reload and the trash."""

import json
from random import Random

from playwright.sync_api import expect
from user import (
    downloaded,
    expect_readouts,
    expect_state,
    exported_rows,
    fill_in,
    open_tab,
    press,
    stored_text,
    write_code,
)

import lifelab

MODEL = """import numpy as np
LAND = np.loadtxt("地形.csv", delimiter=",").astype(int)
SHAPE = LAND.shape
def start(shape): return LAND
def next_generation(world, steps=1): return np.roll(world, steps, 1)
"""


def add(page, name, content):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    page.locator(".data-files input[type=file]").set_input_files([file])


def test_a_model_reads_its_files_in_the_page_in_trials_and_on_the_desktop(open_page):
    page = open_page("size=8")
    open_tab(page, "Code")
    add(page, "noise.bin", Random(1).randbytes(30_000))
    expect(page.locator(".data-files li")).to_have_count(1)
    write_code(page, MODEL)
    press(page, "Run")
    expect(page.locator(".code-tab")).to_contain_text("The files here are: noise.bin")
    add(page, "地形.csv", b"1,0,0\n0,1,1\n0,0,0\n")
    press(page, "Run")
    expect_readouts(page, population=3)
    add(page, "地形.csv", b"1,1,1,0\n0,1,1,0\n0,0,0,0\n")
    expect_readouts(page, population=5)

    open_tab(page, "Lab", "Experiments")
    page.locator("#panel-experiments form details").evaluate("more => (more.open = true)")
    fill_in(page, values="1", trials=2, limit=2)
    press(page, "Run the experiment")
    expect(page.locator(".job")).to_contain_text("All 2 trials")
    assert exported_rows(page, ["final_population"]) == [{"final_population": 5}] * 2

    press(page, "Saves")
    press(page, "Move “noise.bin” to the trash")
    press(page, "Empty the trash")
    press(page, "Delete for good")
    expect(page.get_by_role("dialog", name="Still needed")).to_contain_text("noise.bin")
    assert '"contents' not in stored_text(page)
    page.reload()
    expect_state(page, "paused")
    expect_readouts(page, population=5)

    press(page, "Share")
    expect(page.get_by_role("dialog")).to_contain_text("With its data files this run does not fit")
    text = downloaded(page, "Download run file")
    run = lifelab.read_run(text)
    lifelab.read_model(run.code)
    assert ([*run.files], run.world(1).sum()) == (["noise.bin", "地形.csv"], 5)
    page.get_by_label("noise.bin").uncheck()
    link = page.get_by_label("Share link").input_value()
    assert [*lifelab.read_run(link).files] == ["地形.csv"]
    assert json.loads(text)["version"] == 4
