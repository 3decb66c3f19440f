"""From the first screen to a changed model, through the gallery."""

from playwright.sync_api import expect
from user import (
    expect_readouts,
    expect_state,
    fill_in,
    keys,
    press,
    serious_violations,
    wait_for_generation,
    write_code,
)

# How many of them are in the window from top to bottom, with nothing over them.
IN_VIEW = """elements => elements.filter((element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const shows = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
  return bottom > top && right <= innerWidth && shows(top + 2) && shows(bottom - 2);
}).length"""
ALL_ILL = '''"""Everyone falls ill

How soon?"""
STATES = ["well", "ill"]

def start(shape):
    return [[0] * shape[1]] * shape[0]

def next_generation(world):
    return world * 0 + 1
'''


def in_view(page, selector):
    return page.locator(selector).evaluate_all(IN_VIEW)


def cards(page):
    return page.locator("#gallery li:visible button")


def test_a_changed_model_runs_after_four_clicks_and_then_comes_first(open_page):
    page = open_page(viewport={"width": 1440, "height": 900})
    press(page, "Models")
    expect(cards(page)).to_have_count(38)
    assert in_view(page, "#gallery li") >= 12 and in_view(page, "#board")
    assert not serious_violations(page)
    press(page, "Wolves and sheep")
    wait_for_generation(page, 2)
    for part in ".model-view h2", ".model-view .slider", "#dock canvas":
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("How to play")).to_be_hidden()
    press(page, "Edit this model")
    expect(page.locator(".cm-content")).to_contain_text("class")
    assert in_view(page, ".cm-line") >= 30 and in_view(page, "#board, #dock canvas") == 2
    write_code(page, ALL_ILL)
    press(page, "Run")
    expect(page.locator("#legend")).to_contain_text("well")
    expect_state(page, "running")

    press(page, "Models")
    expect(cards(page).first).to_have_text("Everyone falls ill")
    press(page, "Rule 30")
    expect(page.locator("#panel-rules h2").first).to_contain_text("Rule 30")
    press(page, "Models")
    press(page, "Everyone falls ill")
    expect(page.locator(".model-view")).to_contain_text("Everyone falls ill")
    expect_state(page, "running")
    press(page, "Undo")
    expect(page.locator("#panel-rules h2").first).to_contain_text("Rule 30")


def test_working_beside_the_manual(open_page):
    page = open_page("model=epidemic", viewport={"width": 1440, "height": 900})
    press(page, "Start")
    fill_in(page, ill=0.0005)
    press(page, "Manual")  # Leaving the box sends its value, which starts the model again.
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    wait_for_generation(page, 5)
    expect_state(page, "running")

    press(page, "Edit this model")
    write_code(page, ALL_ILL + "\n" * 20)
    page.keyboard.type("next_gen")
    expect(page.get_by_role("option").first).to_be_visible()
    press(page, "Run")
    expect(page.get_by_role("option")).to_have_count(0)
    press(page, "Read more")
    expect(page.get_by_role("heading", name="Mend an error")).to_be_in_viewport()
    expect(page.locator(".cm-line.faulty")).to_be_in_viewport(ratio=0.9)
    assert in_view(page, "#board, .verdict") == 2
    press(page, "New")
    page.get_by_role("button", name="Agents").click()
    expect(page.get_by_text("On the board: Epidemic (SIR)")).to_be_visible()
    press(page, "Run")
    expect(page.get_by_text("On the board:")).to_be_hidden()
    press(page, "Present")
    expect(page.locator("#manual")).to_be_hidden()


def test_on_a_phone_by_keyboard_and_in_both_languages(open_page):
    page = open_page("theme=light", viewport={"width": 390, "height": 844})
    assert (
        in_view(page, "#masthead button:visible")
        == page.locator("#masthead button:visible").count()
    )
    keys(page, "Tab Enter")
    expect(cards(page).first).to_be_visible()
    assert in_view(page, "#gallery li") >= 4
    keys(page, "Escape")
    expect(page.get_by_role("button", name="Models")).to_be_focused()
    keys(page, "Enter")
    search = page.locator("#gallery input")
    expect(search).to_be_focused()
    page.go_back()
    expect(search).to_be_hidden()
    keys(page, "Enter")
    for query, found in {
        "传染": ["Epidemic (SIR)", "Incubation (SEIR)"],
        "predator": ["Wolves and sheep"],
        "gray-scott": ["Gray–Scott"],
        "b36/s23": ["HighLife"],
        "elementary": ["Rule 30", "Rule 110"],
        "no such thing": [],
        "ＦＯＲＥＳＴ 火": ["Forest fire"],
    }.items():
        search.fill(query)
        expect(cards(page)).to_have_text(found)
    assert not serious_violations(page)
    keys(page, "Tab Tab Enter")
    wait_for_generation(page, 2)
    together = "#board, .main-buttons > :first-child, .model-view :is(h2, canvas, [type=range])"
    expect(page.locator(".model-view canvas")).to_be_in_viewport(ratio=1)
    assert in_view(page, together) == 5
    expect(page.get_by_role("button", name="Models")).to_be_focused()
    press(page, "中文")
    press(page, "模型库")
    expect(cards(page)).to_have_text(["森林火灾"])


def test_an_embed_with_the_rules_still_reaches_the_models(open_page):
    page = open_page("embed=1&panels=rules&autoplay=1", viewport={"width": 800, "height": 500})
    press(page, "Other rules")
    press(page, "Models")
    press(page, "Traffic")
    expect(page.locator(".model-view h2")).to_have_text("Traffic")
    press(page, "Back to start")
    expect_readouts(page, generation=0)
