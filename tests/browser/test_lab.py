"""From the first screen to an answer: the timeline, the fate, the census, events and twins."""

from playwright.sync_api import expect
from user import (
    cell_point,
    expect_readouts,
    expect_state,
    fill_in,
    open_tab,
    press,
    red_cells,
    serious_violations,
    unfold,
)

COUNT_COLOUR = """([selector, red, green, blue]) => {
  const canvas = document.querySelector(selector);
  if (!canvas?.width) return false;
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let count = 0;
  for (let i = 0; i < data.length; i += 4) {
    count += data[i] == red && data[i + 1] == green && data[i + 2] == blue;
  }
  return count > 40;
}"""


def expect_colour(page, selector, colour):
    page.wait_for_function(COUNT_COLOUR, arg=[selector, *bytes.fromhex(colour)], polling=200)


def test_the_r_pentomino_from_start_to_census(open_page):
    page = open_page("pattern=r-pentomino")
    open_tab(page, "Lab")
    press(page, "Run to the end")
    expect(page.locator(".fate")).to_contain_text("generation 1,103, with 6 gliders leaving")
    expect_readouts(page, generation=1103, population=116)
    expect_colour(page, "#dock canvas", "ff5a52")
    expect(page.locator(".census b")).to_have_text(["8", "6", "4", "4", "1", "1", "1"])
    page.get_by_role("button", name="Block 方块").click()
    expect_colour(page, "#board", "ffd166")
    assert not serious_violations(page)

    page.get_by_label("Go back to a generation").fill("2")
    expect_readouts(page, generation=2, population=7)
    press(page, "Step back")
    expect_readouts(page, generation=1, population=6)


def test_the_census_and_the_twins_sentence_keep_up_with_the_board(open_page):
    page = open_page("pattern=r-pentomino&size=64")
    open_tab(page, "Lab")
    panel = page.locator("#panel-timeline")
    press(page, "Count what is here now")
    expect(panel).to_contain_text("Objects at generation 0")
    press(page, "Run to the end")
    expect(panel).to_contain_text("Objects at generation 795")
    expect(page.locator(".fate")).to_contain_text("reached the edge of the board")
    press(page, "Step back")
    expect(panel).not_to_contain_text("Objects at")
    press(page, "Step")

    open_tab(page, "Events")
    fill_in(page, generation=10, radius=30)
    press(page, "Add")
    both = "With the meteor at 10 it died at generation 10; without it, it repeats"
    expect(page.locator(".fate")).to_contain_text(both)
    press(page, "Edit: Meteor at 10")
    fill_in(page, generation=12)
    press(page, "Save")
    expect(page.locator(".fate")).to_contain_text("died at generation 12")
    press(page, "Undo")
    expect(page.locator(".fate")).to_contain_text(both)


def test_on_a_phone_the_panel_and_then_the_answer_come_into_view(open_page):
    page = open_page("pattern=diehard", viewport={"width": 390, "height": 844})
    open_tab(page, "Lab")
    expect(page.get_by_role("button", name="Run to the end")).to_be_in_viewport(ratio=1)
    press(page, "Run to the end")
    expect_readouts(page, generation=130)
    page.wait_for_function("""() => {
      const { x, y } = document.querySelector(".fate").getBoundingClientRect();
      return document.elementFromPoint(x + 20, y + 10).matches(".fate");
    }""")


def test_it_pauses_where_it_settles(open_page):
    page = open_page("pattern=diehard&speed=250")
    open_tab(page, "Lab")
    unfold(page, "More settings")
    page.get_by_label("Pause when it settles").check()
    press(page, "Start")
    expect(page.locator(".fate")).to_have_text("It died at generation 130.")
    expect_state(page, "paused")
    expect_readouts(page, generation=130, population=0)


def test_an_event_is_placed_compared_edited_and_removed(open_page):
    page = open_page("pattern=block&size=16")
    open_tab(page, "Lab", "Events")
    fill_in(page, x=99)
    press(page, "Add")
    expect(page.locator("input[name=x]")).to_have_accessible_description(
        "(99, 0) is off the board, where x runs from -8 to 7. Read more"
    )
    fill_in(page, generation=20)
    press(page, "Place on the board")
    page.mouse.click(*cell_point(page, 9, 8, 16))
    expect(page.locator(".events")).to_contain_text("generation 20 · (1, 0)")
    press(page, "Run both to the end")
    expect(page.locator(".fate")).to_contain_text(
        "With the meteor at 20 it died at generation 20; without it, it stays still"
    )
    expect(page.locator(".twin-labels b")).to_have_text(["0", "4"])
    expect_colour(page, "#dock canvas", "ff5a52")
    page.get_by_label("Show the cells that differ").check()
    expect_colour(page, "#board", "5cb8ff")
    assert not serious_violations(page)

    press(page, "Edit: Meteor at 20")
    fill_in(page, generation=25)
    press(page, "Save")
    expect_readouts(page, generation=20, population=4)
    press(page, "Remove: Meteor at 25")
    expect(page.locator(".twin-labels")).to_be_hidden()
    assert len(red_cells(page, 16)) == 4


def test_a_chinese_form_blames_a_field_without_its_english_name(open_page):
    page = open_page("size=16&lang=zh")
    open_tab(page, "实验室", "事件")
    fill_in(page, radius="")
    press(page, "添加")
    expect(page.get_by_label("半径")).to_have_accessible_description("此项必须填写。 查看说明")
    fill_in(page, radius=2)
    expect(page.get_by_label("半径")).to_have_accessible_description("")
