"""A model's readouts, switches and curves, on a phone."""

from charts import exported
from playwright.sync_api import expect
from user import (
    expect_readouts,
    open_tab,
    press,
    serious_violations,
    write_code,
)

LAMPS = """import numpy as np
SHAPE = (8, 8)
STATES = {"off": "black", "dim": "navy", "bright": "white"}
def start(shape): return np.zeros(shape, int)
def next_generation(world, full=False): return np.full((8, 8), 1 + full), {"watts": 0.5 + full}
"""


def test_the_page_speaks_of_the_model_on_the_board(open_page):
    page = open_page(viewport={"width": 390, "height": 844})
    pinned, tallies = page.locator(".essentials"), page.locator(".tally")
    height = pinned.bounding_box()["height"]
    open_tab(page, "Code")
    write_code(page, LAMPS)
    press(page, "Run")
    expect(tallies).to_have_count(4)
    press(page, "Pause")
    open_tab(page, "Rules")
    press(page, "Back to start")
    expect(tallies).to_have_text(["off64", "dim0", "bright0", "watts–"])
    expect(page.locator("output[name=population]")).to_be_hidden()
    assert pinned.bounding_box()["height"] == height

    press(page, "Step")
    switch = page.get_by_role("switch", name="full")
    switch.press("Space")
    press(page, "Step")
    expect(tallies).to_have_text(["off0", "dim0", "bright64", "watts1.5"])
    expect_readouts(page, generation=2, population=64)
    expect(page.get_by_text("generation 2, off 0, dim 0, bright 64, watts 1.5")).to_be_attached()

    def drawn():
        open_tab(page, "Lab")
        picture = exported(page, "SVG")
        open_tab(page, "Rules")
        return [name for name in ("off", "dim", "bright") if f">{name}<" in picture]

    off = page.get_by_role("group", name="Curves shown").get_by_role("button", name="off")
    expect(off).to_have_attribute("aria-pressed", "false")
    assert drawn() == ["dim", "bright"]
    off.press("Enter")
    expect(off).to_have_attribute("aria-pressed", "true")
    assert drawn() == ["off", "dim", "bright"]
    assert not serious_violations(page)

    expect(switch).to_be_checked()
    press(page, "Undo")
    expect(switch).not_to_be_checked()
    press(page, "Back to Life")
    expect(tallies).to_have_count(0)
    expect(page.locator("output[name=population]")).to_be_visible()
