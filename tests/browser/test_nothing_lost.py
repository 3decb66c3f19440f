"""Replacing a run, reloading and changing the past lose nothing."""

from playwright.sync_api import expect
from test_saves import draw, loaded, reload, saves
from user import (
    cell_point,
    downloaded,
    drop,
    expect_cells,
    expect_eventually,
    expect_readouts,
    expect_state,
    fill_in,
    keys,
    open_chooser,
    open_tab,
    press,
    readout,
    red_cells,
    unfold,
)

PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""
# A slow device, on which Python takes this long to hand over the run for saving.
SLOW_SAVES = """const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
  const send = () => post.call(this, message, ...rest);
  if (message.name === "saves.keep") setTimeout(send, 400);
  else send();
}"""
RELOAD_ON_SIGHT = """population => {
  const output = document.querySelector("output[name=population]");
  const look = () => output.dataset.value === population && setTimeout(() => location.reload());
  new MutationObserver(look).observe(output, {attributes: true});
}"""
# Python does not get to a command until the test lets it through.
HOLD = """command => {
  const post = Worker.prototype.postMessage;
  const held = new Promise((resolve) => (window.letThrough = resolve));
  Worker.prototype.postMessage = function (message, ...rest) {
    const send = () => post.call(this, message, ...rest);
    if (message.name === command) held.then(send);
    else send();
  };
}"""
WOULD_ASK = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
CLASSMATE = """{"format": "life-lab-run", "version": 1, "rule": "B3/S23:T8,8",
  "start": {"pattern": "4o!"}, "settings": {"code": "pass"}}"""


def open_library_card(page):
    open_tab(page, "Patterns")
    page.locator(".card-face", has=page.get_by_text("Block", exact=True)).click()


def go_to(page, generation):
    page.locator("#panel-board input[name=generation]").fill(str(generation))
    press(page, "Go")
    expect_readouts(page, generation=generation)


def test_whatever_replaces_a_drawing_keeps_it_and_undo_works_after_a_reload(open_page):
    page = open_page("size=8")
    replacements = [
        lambda: press(page, "Reset"),
        lambda: press(page, "Random fill"),
        lambda: open_library_card(page),
        lambda: page.evaluate(PASTE, "3o!"),
        lambda: drop(page, {"run.json": CLASSMATE}),
    ]
    for number, replace in enumerate(replacements):
        draw(page, (number, 7))
        drawing = {(x, 7) for x in range(number + 1)}
        replace()
        expect_eventually(lambda drawing=drawing: red_cells(page, 8) != drawing)
        page.reload()
        loaded(page)
        assert red_cells(page, 8) != drawing
        press(page, "Undo")
        expect_cells(page, drawing, 8)

    open_tab(page, "Board")
    press(page, "Reset")
    unfold(page, "Advanced")
    page.get_by_label("NumPy only").check()
    expect_state(page, "reset")
    expect(saves(page, "Autosaves").filter(has_text="population 5")).not_to_have_count(0)
    keys(page, "Escape")
    press(page, "Undo")
    expect_cells(page, drawing, 8)


def test_opening_named_saves_pushes_out_no_work(open_page):
    page = open_page("size=8")
    draw(page, (0, 0))
    saves(page, "Named saves")
    fill_in(page, name="one cell")
    press(page, "Save")
    expect(page.get_by_text("one cell", exact=True)).to_be_visible()
    keys(page, "Escape")
    draw(page, (2, 2), (4, 4))
    for _ in range(22):
        saves(page, "Named saves").get_by_role("button").first.click()
        expect_readouts(page, population=1)
    expect(saves(page, "Autosaves").filter(has_text="population 3")).to_have_count(1)


def test_a_reload_keeps_the_twin_the_zoom_the_speed_and_the_tab(open_page):
    page = open_page("size=32&soup=0.4&speed=5")
    open_tab(page, "Lab", "Events")
    press(page, "Add")
    expect(page.locator(".twin-labels")).to_be_visible()
    press(page, "Step")
    expect_readouts(page, generation=1)
    press(page, "Zoom in")
    page.locator("#speed").fill("8")
    red_cells(page, 32)
    before = page.locator("#board").screenshot()
    reload(page)
    expect(page.locator(".twin-labels")).to_be_visible()
    expect(page.get_by_role("tab", name="Events")).to_have_attribute("aria-selected", "true")
    expect(page.locator(".speed")).to_contain_text("60 / s")
    expect(page.locator("ul.events li")).to_have_count(1)
    red_cells(page, 32)
    assert page.locator("#board").screenshot() == before


def test_a_stroke_while_python_loads_is_refused_and_lands_nowhere(open_page):
    page = open_page("size=8")
    draw(page, (1, 1))
    held = []
    page.route("**/*numpy*", lambda route: held.append(route))
    page.reload(wait_until="domcontentloaded")
    page.mouse.click(*cell_point(page, 5, 5, 8))
    expect(page.get_by_text("still loading")).to_be_visible()
    held[0].continue_()
    loaded(page)
    draw(page, (2, 2))
    expect_cells(page, {(1, 1), (2, 2)}, 8)


def test_an_edit_that_has_been_seen_survives_a_reload_however_slow_saving_is(open_page):
    page = open_page("size=8", script=SLOW_SAVES)
    draw(page, (1, 1))
    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.accept()))
    page.evaluate(RELOAD_ON_SIGHT, "2")
    with page.expect_navigation():
        page.mouse.click(*cell_point(page, 2, 2, 8))
    loaded(page)
    expect_cells(page, {(1, 1), (2, 2)}, 8)
    assert not questions

    # What a form has sent is seen before Python has it.
    page.evaluate(HOLD, "events.put")
    open_tab(page, "Lab", "Events")
    assert not page.evaluate(WOULD_ASK)
    press(page, "Add")
    expect_eventually(lambda: page.evaluate(WOULD_ASK))
    page.evaluate("letThrough()")
    expect(page.locator("ul.events li")).to_have_count(1)
    expect_eventually(lambda: not page.evaluate(WOULD_ASK))


def test_an_edit_of_a_large_run_shows_at_once_and_leaving_asks_until_it_is_saved(open_page):
    page = open_page("size=400&soup=0.5")
    expect_eventually(lambda: not page.evaluate(WOULD_ASK))
    page.evaluate(HOLD, "saves.keep")
    before = readout(page, "population")
    page.mouse.click(*cell_point(page, 200, 200, 400))
    expect_eventually(lambda: readout(page, "population") != before)
    edited = readout(page, "population")
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as asked:
        page.evaluate("location.reload()")
    assert asked.value.type == "beforeunload"
    page.evaluate("letThrough()")
    expect_eventually(lambda: not page.evaluate(WOULD_ASK))
    reload(page)
    expect_readouts(page, population=edited)


def test_changing_the_past_and_the_board_form(open_page):
    page = open_page("size=32&soup=0.4")
    open_tab(page, "Board")
    go_to(page, 20)
    fill_in(page, width=16, height=16)
    press(page, "Apply")
    press(page, "Cancel")
    expect(page.locator("input[name=width]")).to_have_value("32")
    fill_in(page, width=16, height=16)
    press(page, "Apply")
    press(page, "Drop them")
    expect(page.locator("input[name=width]")).to_have_value("16")
    press(page, "Back to start")
    expect_readouts(page, generation=0)
    expect(page.locator("input[name=width]")).to_have_value("16")
    press(page, "Replay the changes")
    expect(page.locator("input[name=width]")).to_have_value("32")
    page.mouse.click(*cell_point(page, 3, 20, 32))
    expect(page.get_by_text("was set aside")).to_be_visible()
    press(page, "Keep them")
    go_to(page, 21)
    expect(page.locator("input[name=width]")).to_have_value("16")

    presets = page.locator("select[name=preset]")
    open_chooser(page)
    presets.select_option("/2/3")
    press(page, "Random fill")
    open_tab(page, "Board")
    go_to(page, 4)
    open_tab(page, "Rules")
    population = readout(page, "population")
    presets.focus()
    keys(page, "ArrowUp")
    expect(page.locator("input[name=rule]")).to_have_value("B4678/S35678")
    expect(page.locator("#panel-rules code")).to_have_text("/2/3")
    keys(page, "ArrowDown ArrowDown ArrowDown Enter")
    expect(page.locator("#panel-rules code")).to_have_text("B2-a/S12")
    assert page.locator("[data-part=birth][value='2']").evaluate("box => box.indeterminate")
    presets.select_option("/2/3")
    expect_readouts(page, population=population)


def test_the_event_form_lets_go_of_an_event_that_has_gone(open_page):
    page = open_page("size=32&soup=0.4")
    open_tab(page, "Lab", "Events")
    for leave in ("Remove: Meteor at 0", "Reset"):
        press(page, "Add")
        press(page, "Edit: Meteor at 0")
        expect(page.get_by_role("button", name="Save", exact=True)).to_be_visible()
        press(page, leave)
        expect(page.get_by_role("button", name="Save", exact=True)).to_have_count(0)
    press(page, "Share")
    assert "meteor" not in downloaded(page, "Download run file")
