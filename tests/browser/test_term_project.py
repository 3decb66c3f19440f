"""A whole project in one tab, offline: a map and cases in, a fit, a plot and a report out."""

import io
import json
import os
import re
import subprocess
import sys
from html import unescape

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from user import downloaded, drop, expect_readouts, fill_in, open_tab, press, readout, write_code

import lifelab
from tools.project import PY

MODEL = """from lifelab import neighbours, read_array

STATES = {"lake": "navy", "healthy": "green", "ill": "orange", "immune": "grey"}
TOWN = read_array("town.png")[..., 1] > 100
SHAPE = TOWN.shape

def start(shape):
    world = TOWN.astype(int)
    world[8:12, 3] = 2
    return world

def next_generation(world, rng, contagion=0.1, recovery=0.1):
    risk, draws = 1 - (1 - contagion) ** neighbours(world == 2), rng.random(world.shape)
    return world + ((world == 1) & (draws < risk)) + ((world == 2) & (draws < recovery))
"""
SCRIPT = """import matplotlib.pyplot as plt
import numpy as np
from lifelab import current_run, read_array

days, cases = read_array("cases.csv").T
ill = current_run().series(days[-1])["ill"]
print(f"slope {np.polyfit(days, ill, 1)[0]:.4f}")
plt.plot(days, cases, "o", label="病例")
plt.plot(days, ill, label="model")
plt.title("The outbreak")
plt.legend()
"""
REPLAY = """import json, pathlib, lifelab
run = lifelab.read_run(pathlib.Path("run.json"))
lifelab.read_model(run.code)
print(json.dumps([sorted(run.files), run.series()["ill"].tolist()]))
"""


def town_picture():
    colours = np.full((20, 30, 3), (40, 160, 60), np.uint8)
    colours[:6, 10:20] = 20, 40, 170
    colours[15:, :4] = 200, 200, 200
    Image.fromarray(colours).save(file := io.BytesIO(), "png")
    return file.getvalue()


def test_a_term_project_offline_from_dropped_files_to_a_report(open_page, tmp_path, monkeypatch):
    (tmp_path / "town.png").write_bytes(town := town_picture())
    monkeypatch.chdir(tmp_path)
    truth = {"contagion": 0.4, "recovery": 0.2}
    cases = lifelab.simulate(lifelab.read_model(MODEL), seed=77, parameters=truth).series(12)["ill"]
    table = "day,ill\n" + "".join(f"{day},{count}\n" for day, count in enumerate(cases))

    page = open_page("rule=WireWorld", service_workers="allow")
    expect(page.locator("html")).to_have_attribute("data-offline", "ready", timeout=60_000)
    page.context.set_offline(True)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    drop(page, {"town.png": town})
    press(page, "Choose states…")
    for colour, state in {"#28a03c": "0", "#1428aa": "3", "#c8c8c8": "1"}.items():
        page.get_by_label(colour).select_option(state)
    press(page, "Open the map")
    expect_readouts(page, population=80)

    drop(page, {"town.py": MODEL})
    press(page, "Run")
    expect_readouts(page, population=540)
    drop(page, {"cases.csv": table})
    press(page, "Lay it over the curves")
    expect(page.get_by_label("Compare with")).to_have_value("ill")
    press(page, "Find the best parameters")
    page.get_by_label("What to vary", exact=True).select_option("contagion")
    page.get_by_label("And also", exact=True).select_option("recovery")
    fill_in(page, values="0.1, 0.4, 0.9", by_values="0.2, 0.7", trials=4)
    press(page, "Run the experiment")
    expect(page.locator(".job:visible")).to_have_attribute("data-job", "finished", timeout=60_000)
    expect(page.locator(".best-fit")).to_contain_text(re.compile("contagion 0.4.*recovery 0.2"))
    press(page, "Open the best run")
    expect_readouts(page, generation=12)
    expect(page.get_by_role("tabpanel", name="Fit")).to_be_visible()

    press(page, "Add to report")
    expect(page.locator("#notices")).to_contain_text("as figure 1")

    open_tab(page, "Code")
    press(page, "New")
    press(page, "Blank script")
    expect(page.locator(".cm-content")).to_have_text("")
    write_code(page, SCRIPT)
    press(page, "Run")
    page.locator("figure.plot").get_by_role("button", name="Add to report").click()
    slope = re.search(r"slope (\S+)", page.locator("output[name=printed]").inner_text())[1]
    expect(page.locator("#notices")).to_contain_text("as figure 2")
    open_tab(page, "Lab", "Report")
    report = unescape(downloaded(page, "Save the report"))
    assert all(part in report for part in ("The outbreak", "病例", "data:image/png"))
    page.get_by_role("checkbox", name="town.png").uncheck()
    links = [text.count("#run=") for text in (report, downloaded(page, "Save the report"))]
    assert links == [2, 1]

    press(page, "Share")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (elsewhere / "run.json").write_text(downloaded(page, "Download run file"), encoding="utf-8")
    command, variables = [sys.executable, "-c", REPLAY], {**os.environ, "PYTHONPATH": str(PY)}
    files, ill = json.loads(subprocess.check_output(command, cwd=elsewhere, env=variables))
    assert files == ["cases.csv", "town.png"] and len(ill) == readout(page, "generation") + 1
    assert float(slope) == pytest.approx(np.polyfit(range(13), ill, 1)[0], abs=1e-4)
