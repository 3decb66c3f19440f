from playwright.sync_api import expect
from user import cell_point, expect_readouts, open_tab, press, serious_violations

_COLOUR_AT = """async ([x, y]) => {
  await new Promise(requestAnimationFrame);
  const canvas = document.getElementById("board"), box = canvas.getBoundingClientRect();
  const [r, g, b] = canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data;
  return `rgb(${r}, ${g}, ${b})`;
}"""


def test_the_map_colours_each_cell_and_opens_its_twin(open_page, new_context):
    # A profile of its own, since a false clock cannot be taken out again.
    page = open_page("lang=en&size=24&rle=b2o$2o$bo!", context=new_context())
    open_tab(page, "Lab", "Map")
    page.clock.install()
    with page.expect_worker(timeout=60_000) as spare:
        press(page, "Make the map")
    expect(page.locator(".job")).to_contain_text("All 49 trials", timeout=60_000)
    assert sum(map(int, page.locator(".heat-legend b").all_inner_texts())) == 49
    assert serious_violations(page) == []

    with spare.value.expect_event("close"):
        page.clock.fast_forward("00:21")

    # The corner cell touches nothing, so its flip changes nothing.
    swatch = page.locator(".heat-legend li", has_text="No change").locator("i")
    beside_its_sign = cell_point(page, -0.3, -0.3, 7)
    expect(swatch).to_have_css("background-color", page.evaluate(_COLOUR_AT, beside_its_sign))

    page.mouse.click(*cell_point(page, 3, 3, 7))
    expect(page.locator("#stage")).to_have_attribute("data-panes", "beside")
    expect_readouts(page, generation=0, population=4)
    expect(page.locator("#panel-events")).to_be_visible()

    open_tab(page, "Map")
    expect_readouts(page, population=5)
    expect(page.get_by_role("button", name="Back to the map")).to_be_hidden()
    page.locator("#board").press("ArrowRight")
    expect(page.locator(".pointed")).to_contain_text("lifespan")
    page.keyboard.press("Enter")
    expect_readouts(page, population=6)
    expect(page.locator("#panel-events")).to_be_visible()

    press(page, "Reset")
    open_tab(page, "Map")
    expect(page.get_by_text("not of the run on the board")).to_be_visible()
    expect(page.locator(".heat-legend")).to_be_hidden()
    press(page, "Back to the map")
    expect_readouts(page, population=5)
    press(page, "Reset")
    press(page, "Undo")
    expect(page.locator(".heat-legend")).to_be_visible()

    press(page, "Reset")
    open_tab(page, "Map")
    press(page, "Make the map")
    expect(page.locator("#panel-sensitivity")).to_contain_text("The board is empty")
