"""A PyCX program and a pygame program, dropped on the page and run."""

from playwright.sync_api import expect
from user import drop, expect_readouts, go_to, open_tab, press, wait_for_generation

from lifelab import read_model, simulate
from programs.textbook_programs import VOTE
from programs.window_programs import COURSE


def test_a_textbook_program_runs_and_a_pygame_program_is_converted(open_page):
    page = open_page("size=8&rle=3o!&seed=1")
    editor, populations = page.locator(".cm-content:visible"), simulate(read_model(VOTE)).series(2)
    drop(page, {"vote.py": VOTE})
    expect(editor).to_contain_text("quorum")
    press(page, "Run")
    wait_for_generation(page, 1)
    press(page, "Pause")
    go_to(page, 2)
    expect_readouts(page, population=populations["population"][2])

    open_tab(page, "Code")
    drop(page, {"生命游戏.py": COURSE})
    expect(editor).to_contain_text("pygame.world")
    press(page, "Run")
    press(page, "Make a model")
    expect(editor).not_to_contain_text("pygame")
    wait_for_generation(page, 3)
    press(page, "Pause")
    go_to(page, 0)
    expect_readouts(page, population=5)
    go_to(page, 1)
    expect_readouts(page, population=6)
