"""What the page shows is what is in force: after a reload, on a phone, and under a hasty finger."""

from playwright.sync_api import expect
from user import (
    expect_eventually,
    expect_readouts,
    expect_state,
    fill_in,
    go_to,
    open_tab,
    press,
    readout,
    red_cells,
)

COVERED = """() => [...document.querySelectorAll("#toolbar button, .edit-bar button")]
  .filter((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const top = (share) => document.elementFromPoint(x + width / 2, y + share * height);
    return ![0.1, 0.5, 0.9].every((share) => button.contains(top(share)));
  })
  .map((button) => button.title)"""
COUNTERS = """() => [...document.querySelectorAll(".readout output")].map((output) => {
  const range = new Range();
  range.selectNodeContents(output);
  const [line, ...more] = range.getClientRects(), room = output.parentNode.getBoundingClientRect();
  return { fits: !more.length && line.right <= room.right + 1, top: Math.round(room.top) };
})"""


def test_a_reload_keeps_the_fitted_view_the_fate_and_the_chosen_board(open_page):
    page = open_page("pattern=r-pentomino")
    open_tab(page, "Lab")
    press(page, "Run to the end")
    expect(page.locator(".fate")).to_contain_text("settled at generation 1,103")
    go_to(page, 100_000)
    press(page, "Fit")
    press(page, "Zoom to the main body")
    expect_eventually(lambda: 200 < len(red_cells(page, 300)) < 2000)  # neither specks nor a blot
    seen = red_cells(page, 300)
    page.reload()
    expect(page.locator(".fate")).to_contain_text("settled at generation 1,103")
    expect_eventually(lambda: red_cells(page, 300) == seen)

    press(page, "Reset")
    expect_state(page, "reset")
    page.locator("select[name=edges]").select_option("walls")
    fill_in(page, width=50, height=40)
    press(page, "Apply")
    go_to(page, 1)
    page.reload()
    expect_readouts(page, generation=1)
    open_tab(page, "Patterns")
    page.locator(".card-face", has_text="Blinker").first.click()
    expect_readouts(page, population=3)
    open_tab(page, "Board")
    expect(page.locator("select[name=edges]")).to_have_value("walls")


def test_no_tool_is_covered_and_no_counter_wraps(open_page):
    page = open_page("pattern=gosper-glider-gun")
    press(page, "Select")
    for generation in 12_345, 123_456_789, 10**15 - 1, 2**100:
        go_to(page, generation)
        for width, height in (1440, 900), (800, 800), (390, 844), (320, 640), (640, 420):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(COVERED) == []
            first, second = page.evaluate(COUNTERS)
            assert first == second == {"fits": True, "top": first["top"]}, (generation, width)
    counter = page.locator("output[name=generation]")
    expect(counter).to_have_text("1.26765×10³⁰")
    expect(counter).to_have_attribute("title", f"{2**100:,}")


def test_a_double_click_acts_once_unless_the_button_repeats(open_page):
    page = open_page("size=16&rle=bo$2bo$3o!")
    page.get_by_role("button", name="Step", exact=True).dblclick()
    expect_readouts(page, generation=2)
    open_tab(page, "Lab", "Events")
    page.get_by_label("Compare with a twin").uncheck()
    fill_in(page, generation=50)
    add, listed = page.get_by_role("button", name="Add", exact=True), page.locator(".events li")

    def settled(count):
        generation = readout(page, "generation")
        press(page, "Step")  # It waits its turn behind whatever the clicks began.
        expect_readouts(page, generation=generation + 1)
        expect(listed).to_have_count(count)

    add.dblclick()
    settled(1)
    add.click()
    expect(listed).to_have_count(2)  # The first click has finished before the second comes.
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    settled(2)
    add.evaluate("button => (button.click(), button.click())")  # while it is still at work
    settled(3)
    add.focus()
    for count in 4, 4:  # Enter is held down.
        page.keyboard.down("Enter")
        expect(listed).to_have_count(count)
    page.keyboard.up("Enter")
    settled(4)
    page.get_by_role("button", name="Remove").first.click()
    expect(listed).to_have_count(3)  # Another's button has moved under the pointer.
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    settled(3)
    # As on iOS, where every tap's click is the first.
    assert add.evaluate("""(button) => {
      const other = button.form.appendChild(document.createElement("button"));
      let heard = 0;
      Object.assign(other, { type: "button", onclick: () => heard++ });
      for (const _ of [1, 2]) {
        other.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch" }));
        other.dispatchEvent(new MouseEvent("click", { detail: 1 }));
      }
      return heard === 1;
    }""")
