"""The Code tab as an editor: its room, its menus, and its help with typing."""

import inspect

import numpy as np
from playwright.sync_api import expect
from user import expect_state, keys, open_tab, press, serious_violations, write_code

import lifelab

_LINES_IN_VIEW = """() => document.querySelector(".cm-scroller").clientHeight
  / parseFloat(getComputedStyle(document.querySelector(".cm-line")).lineHeight)"""
_ACCENTED = """() => [...document.querySelectorAll("button")].filter((one) => one.offsetWidth
  && getComputedStyle(one).backgroundColor === "rgb(217, 38, 38)").map((one) => one.textContent)"""


def whole(locator):
    expect(locator).to_be_in_viewport(ratio=0.99)


def test_a_model_is_edited_beside_its_board_with_help_in_typing(open_page):
    page = open_page("model=epidemic", viewport={"width": 1440, "height": 900})
    editor, signature = page.locator(".cm-content"), page.locator(".cm-signature")
    offered, last = page.locator(".cm-completionLabel"), page.locator(".cm-line").last
    press(page, "Edit this model")
    expect(editor).to_be_focused()
    expect(page.locator(".file-names button")).to_have_text(["epidemic.py"])
    assert page.evaluate(_LINES_IN_VIEW) >= 30
    assert page.evaluate(_ACCENTED) == ["Run"]
    for part in ("#board", "#dock .chart", "output[name=generation]", ".results .sliders:visible"):
        whole(page.locator(part))

    def type_(text):
        keys(page, "ControlOrMeta+End Enter Shift+Home Delete")
        page.keyboard.type(text)

    type_("from lifelab import ")
    expect(offered).to_have_count(len(lifelab.__all__))
    assert set(offered.all_inner_texts()) == set(lifelab.__all__)
    page.keyboard.type("simulate")
    type_("simulate('life').")
    expect(offered.filter(has_text="series")).to_be_visible()
    for typed, first in [
        ("np.random.defa", "default_rng"),
        ("rng.inte", "integers"),
        ("ever_ill.ast", "astype"),
        ("ever_", "ever_ill"),
        ("neighbours(ill, edg", "edges="),
    ]:
        write_code(page, "import numpy as np\nfrom lifelab import neighbours\never_ill = f()")
        type_(typed)
        expect(offered.first).to_have_text(first)
    expect(signature).to_contain_text("neighbours(world, kind=None")
    keys(page, "Enter")
    expect(page.locator(".cm-line").nth(3)).to_have_text("neighbours(ill, edg")

    write_code(page, "import numpy as np\ndef mine(one, two=(1, 2)): pass")
    type_("np.rol")
    expect(offered.first).to_have_text("roll")
    page.wait_for_timeout(100)  # CodeMirror takes no choice from a list that has only just opened.
    keys(page, "Tab")
    page.keyboard.type("(np.zeros(")
    expect(signature.locator("b")).to_have_text("shape")
    page.keyboard.type("3), ")
    expect(signature).to_have_text(f"roll{inspect.signature(np.roll)}")
    expect(signature.locator("b")).to_have_text("shift")
    page.keyboard.type("mine(1, np.")
    expect(signature.locator("b")).to_have_text("two=(1, 2)")
    expect(offered.first).to_be_visible()
    assert not serious_violations(page)
    keys(page, "Escape Tab")
    expect(editor).not_to_be_focused()
    expect(last).to_have_text("np.roll(np.zeros(3), mine(1, np.")

    page.get_by_role("button", name="New", exact=True).press("Enter")
    expect(page.get_by_role("button", name="Blank script")).to_be_focused()
    keys(page, "ArrowDown Enter")
    expect(editor).to_contain_text("Rock, paper")
    expect(editor).to_be_focused()
    press(page, "More")
    press(page, "Find and replace")
    page.keyboard.type("needed")
    page.get_by_label("Replace with").press_sequentially("least")
    assert not serious_violations(page)
    press(page, "Replace all")
    press(page, "Run")
    expect(page.locator(".results .slider label")).to_have_text(["least"])
    expect_state(page, "running")
    press(page, "More")
    press(page, "Compare with Life")
    expect(page.locator(".verdict")).to_contain_text("It differs from Life")

    divider, side = page.get_by_role("separator"), page.locator("#side")
    divider.hover()
    page.mouse.down()
    page.mouse.move(10, 400)
    page.mouse.up()
    expect(divider).to_have_attribute("aria-valuenow", "25")
    divider.press("ArrowRight")
    page.reload()
    open_tab(page, "Code")
    expect(divider).to_have_attribute("aria-valuenow", "27")
    assert round(side.bounding_box()["x"]) == round(0.27 * 1440)


def test_a_phone_has_room_for_code_then_keys_then_the_board_and_its_curves(open_page):
    page = open_page(
        "lang=zh", viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True
    )
    open_tab(page, "代码")
    press(page, "新建")
    press(page, "个体")
    expect(page.locator(".cm-content")).to_contain_text("蚂蚁")
    assert page.evaluate(_LINES_IN_VIEW) >= 24
    page.locator(".cm-line").nth(2).tap()
    # A keyboard lowers the visual viewport, and leaves the page's layout as it is.
    lower = """(height) => {
      Object.defineProperty(visualViewport, "height", { value: height, configurable: true });
      visualViewport.dispatchEvent(new Event("resize"));
    }"""
    page.evaluate(lower, 500)
    row = page.locator(".key-bar").bounding_box()
    assert 440 < row["y"] < row["y"] + row["height"] <= 500
    page.get_by_role("button", name="(", exact=True).tap()
    page.get_by_role("button", name="运行", exact=True).tap()
    page.evaluate(lower, 844)
    whole(page.locator(".verdict"))
    page.locator(".cm-line").nth(2).tap()
    keys(page, "End Backspace")
    page.get_by_role("button", name="运行", exact=True).tap()
    expect_state(page, "running")
    for part in ("#board", ".chart:visible", ".main-buttons"):
        whole(page.locator(part))
