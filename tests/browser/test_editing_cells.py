"""Selecting, rearranging and stamping by mouse, keyboard and touch, seen in the canvas's pixels."""

from playwright.sync_api import expect
from user import (
    cell_point,
    drag,
    expect_cells,
    expect_readouts,
    fill_in,
    keys,
    open_tab,
    press,
    readout,
    red_cells,
    serious_violations,
)

SIDE = 16
ELL = "size=16&rle=3o$o!"  # Its top left is at (7, 7).
PICTURES = {"ell": ("ooo", "o.."), "rotated": ("oo", ".o", ".o"), "flipped": ("oo", "o.", "o.")}

# Measured on the canvas and not on the screen, since picking up a stamp scrolls the page.
_BLUE_PIXEL = """([x, y, size]) => {
  const canvas = document.getElementById("board"), { width, height } = canvas;
  const side = Math.min(width, height) / size;
  const at = [width / 2 + (x + 0.5 - size / 2) * side, height / 2 + (y + 0.5 - size / 2) * side];
  const [red, , blue] = canvas.getContext("2d").getImageData(...at, 1, 1).data;
  return blue > 200 && red < 130;
}"""


def at(name, left, top):
    rows = enumerate(PICTURES[name], top)
    return {(x, y) for y, row in rows for x, cell in enumerate(row, left) if cell == "o"}


def expect_ghost(page, x, y):
    page.wait_for_function(_BLUE_PIXEL, arg=[x, y, SIDE])


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)
    for kind, cells in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        points = [dict(zip("xy", cell_point(page, *cell, SIDE), strict=True)) for cell in cells]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_timeout(150)  # Any quicker is a fling, and Chromium swallows the next tap.


def test_by_mouse_with_the_system_clipboard(open_page):
    page = open_page(ELL, permissions=["clipboard-read", "clipboard-write"])
    bar = page.get_by_role("group", name="Edit")
    expect(bar).to_be_hidden()
    press(page, "Select")
    drag(page, (9, 8), (7, 7), SIDE)
    expect(bar).to_contain_text("3 × 2")
    assert serious_violations(page) == []
    drag(page, (8, 8), (3, 4), SIDE, release=False)
    expect_ghost(page, 2, 3)
    page.mouse.up()
    expect_cells(page, at("ell", 2, 3), SIDE)
    press(page, "Rotate")
    expect_cells(page, at("rotated", 2, 3), SIDE)
    press(page, "Flip ↔")
    expect_cells(page, at("flipped", 2, 3), SIDE)

    press(page, "Copy")
    expect(page.get_by_text("Copied as RLE.")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.splitlines() == ["x = 2, y = 3, rule = B3/S23", "2o$o$o!"]
    press(page, "Done")
    keys(page, "Control+V")  # Our own copy is stamped, whatever the tool.
    expect_ghost(page, 7, 7)
    page.mouse.click(*cell_point(page, 12, 5, SIDE))
    expect_cells(page, at("flipped", 2, 3) | at("flipped", 11, 4), SIDE)

    page.evaluate("navigator.clipboard.writeText('x = 3, y = 2\\r\\n3o$o!')")
    keys(page, "Control+V")  # So is another program's, under the select tool.
    expect_ghost(page, 9, 7)
    page.mouse.click(*cell_point(page, 0, 10, SIDE))
    expect_cells(page, at("flipped", 2, 3) | at("flipped", 11, 4) | at("ell", 0, 9), SIDE)
    for _ in range(4):
        press(page, "Undo")
    expect_cells(page, at("ell", 2, 3), SIDE)


def test_by_keyboard_with_no_clipboard_at_all(open_page):
    no_clipboard = "delete Navigator.prototype.clipboard; document.execCommand = () => 0"
    page = open_page(ELL, script=no_clipboard)
    page.locator("#board").focus()
    keys(page, "e ArrowUp ArrowLeft")  # The cursor starts at (8, 8).
    page.keyboard.down("Shift")
    keys(page, "ArrowRight ArrowRight ArrowDown")
    page.keyboard.up("Shift")
    keys(page, "Shift+ArrowUp r x")
    expect_cells(page, at("flipped", 7, 6), SIDE)
    keys(page, "Control+X")
    expect(page.get_by_text("only for this page")).to_be_visible()
    expect_readouts(page, population=0)
    keys(page, "Control+V")
    expect_ghost(page, 7, 7)
    keys(page, "x ArrowDown Enter")
    expect_cells(page, at("rotated", 8, 7), SIDE)
    keys(page, "Control+A Shift+G")
    expect(page.locator("output[name=population]")).not_to_have_attribute("data-value", "4")
    assert 60 < readout(page, "population") < 120
    keys(page, "Delete")
    expect_readouts(page, population=0)
    keys(page, "Escape ?")
    expect(page.get_by_role("dialog")).to_contain_text("Selection: Rotate")


def test_by_touch_on_a_phone(open_page):
    page = open_page(ELL, viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    page.get_by_role("button", name="Select", exact=True).tap()
    swipe(page, (6, 6), (10, 9))
    swipe(page, (8, 8), (8, 12))
    expect_cells(page, at("ell", 7, 11), SIDE)
    for name in ("Cut", "Paste"):
        page.get_by_role("button", name=name, exact=True).tap()
        expect(page.get_by_text("Copied as RLE.")).to_be_visible()
    expect_ghost(page, 9, 7)
    page.touchscreen.tap(*cell_point(page, 3, 12, SIDE))
    expect_cells(page, at("ell", 2, 11), SIDE)

    open_tab(page, "Patterns")
    fill_in(page, search="blinker")
    page.get_by_role("button", name="Stamp: Blinker", exact=True).tap()
    expect_ghost(page, 9, 8)
    page.get_by_role("button", name="Rotate").tap()
    expect_ghost(page, 8, 9)
    for x in (10, 13):
        page.touchscreen.tap(*cell_point(page, x, 12, SIDE))
    page.get_by_role("button", name="Done").tap()
    blinkers = {(x, y) for x in (10, 13) for y in (11, 12, 13)}
    expect_cells(page, at("ell", 2, 11) | blinkers, SIDE)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_rotate_undo_rotate_and_enter(open_page):
    page = open_page("size=16&pattern=pentadecathlon")
    before = red_cells(page, 16)
    page.get_by_role("button", name="Select", exact=True).click()
    board, bar = (page.locator(part).bounding_box() for part in ("#board", ".edit-bar"))
    assert bar["y"] >= board["y"] + board["height"]
    drag(page, (2, 5), (13, 10), 16)
    turned = {(15 - y, x) for x, y in before}
    for name in ("Rotate", "Undo", "Rotate"):
        press(page, name)
    expect_cells(page, turned, 16)
    keys(page, "Enter")
    expect(page.locator(".edit-bar")).to_contain_text("Drag over cells")
    assert red_cells(page, 16) == turned


def test_nothing_is_drawn_unseen(open_page):
    page = open_page("size=8", has_touch=True)
    page.mouse.click(*cell_point(page, 4, 4, 8), button="middle")
    keys(page, "Space")  # only shows the cursor
    x, y = cell_point(page, 1, 1, 8)
    touch = page.context.new_cdp_session(page)
    for kind, fingers in [
        ("touchStart", [x]),
        ("touchMove", [x + 20]),
        ("touchStart", [x + 20, x + 200]),
        ("touchEnd", []),
    ]:
        points = [{"x": across, "y": y, "id": number} for number, across in enumerate(fingers)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.mouse.click(*cell_point(page, 6, 6, 8))
    expect_cells(page, {(6, 6)}, 8)

    page.evaluate("location.hash = 'pattern=acorn&edges=open'")
    expect_readouts(page, population=7)
    open_tab(page, "Board")
    fill_in(page, generation="1e9")
    press(page, "Go")
    expect_readouts(page, population=633)
    press(page, "Fit")
    expect(page.get_by_role("button", name="Zoom to the main body")).to_be_visible()
    drag(page, (2, 2), (3, 3), 8)
    expect(page.get_by_text("Zoom in to draw")).to_be_visible()
    press(page, "Zoom to the main body")
    expect(page.get_by_role("button", name="Zoom to the main body")).to_be_hidden()
    expect_readouts(page, population=633)
    press(page, "Fit")
    press(page, "Reset")
    expect_readouts(page, population=0)
    page.mouse.click(*cell_point(page, 4, 4, 8))
    expect_readouts(page, population=1)
