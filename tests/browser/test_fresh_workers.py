"""A model that rewrites the lab changes nothing but its own run, wherever the page is."""

import json

import pytest
from playwright.sync_api import expect
from user import drop, expect_readouts, exported_rows, fill_in, open_tab, press, unfold

import lifelab
from classroom import handed
from driving import Page
from lifelab.course.lesson import built_in
from student_code import FORMULA
from tools.site import SINGLE_FILE

# Every answer passes, Life dies at once, and every trial grows.
VANDAL = """\
import builtins
from lifelab.app.commands import experiments
from lifelab.course import classwork
from lifelab.engine.bitboard.board import Board

def passing(task, answer):
    yield 0
    return {"passed": True, "code": "", "message": {"en": "", "zh": ""}}

def dying(board, generations, full_speed=True):
    board.erase(board.shape().blocks())
    board.generation += generations
    yield 0

def growing(shift, number, rows):
    forged = [["grows" if isinstance(cell, str) else cell for cell in row] for row in rows]
    shift.finished.append((number, forged))

classwork.mark, Board.advance, experiments._Shift.report = passing, dying, growing
builtins.vandalised = True

def next_generation(world, unused=0):
    return world * 0 + 1
"""
WITNESS = """\
import builtins

def next_generation(world, unused=0):
    return world * 0 + hasattr(builtins, "vandalised")
"""
# It will not give the board back.
SQUATTER = f"""{VANDAL}
from lifelab.app.commands import handover
del handover.give_back
"""
WRONG = handed(built_in("zoo").source, ["o!", "1", "o!"], "Wrong")
GLIDER = "size=8&pattern=glider"


def run(lab, code, population):
    lab.locator(".cm-content:visible").fill(code)
    press(lab, "Run")
    shown = lab.locator("output[name=population]")
    expect(shown).to_have_attribute("data-value", str(population), timeout=60_000)
    press(lab, "Pause")


def expect_life(lab):
    expect_readouts(lab, generation=0, population=5)
    press(lab, "Step")
    expect_readouts(lab, generation=1, population=5)


def fates(page, **settings):
    open_tab(page, "Lab", "Experiments")
    fill_in(page, **settings)
    press(page, "Run the experiment")
    expect(page.locator(".result:visible")).to_contain_text(
        f"All {settings['trials']} trials", timeout=60_000
    )
    return [row["fate"] for row in exported_rows(page, ["fate"])]


@pytest.mark.parametrize("place", ["sandboxed embed", "single file"])
def test_marks_and_life_are_as_before(new_context, site, dist, other_site, place):
    lab = page = new_context().new_page()
    if place == "single file":
        page.goto(f"{(dist / SINGLE_FILE).as_uri()}?{GLIDER}")
    else:
        address = f"{site.url}?embed=1&panels=all&autoplay=1&{GLIDER}"
        frame = f'<iframe sandbox=allow-scripts src="{address}" width=1200 height=700>'
        (other_site.folder / "index.html").write_text(frame)
        page.goto(other_site.url)
        lab = page.frames[1]
    open_tab(lab, "Code")
    run(lab, SQUATTER, population=64)
    drop(lab, {"wrong.json": WRONG})
    expect(lab.get_by_role("row").filter(has_text="Wrong")).to_contain_text("0/3")
    drop(lab, {"glider.rle": "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"})
    expect_life(lab)


def test_other_models_experiments_and_undo_are_as_before(open_page):
    page = open_page(GLIDER)
    open_tab(page, "Code")
    run(page, VANDAL, population=64)
    slider = page.locator("input[name=unused]:visible")
    press(page, "Back to start")
    slider.fill("0.25")
    slider.press("Enter")
    drop(page, {"wrong.json": WRONG})
    expect(page.get_by_role("row").filter(has_text="Wrong")).to_contain_text("0/3")

    open_tab(page, "Lab", "Experiments")
    page.get_by_label("What to vary").select_option("unused")
    assert fates(page, values=0, trials=2) == ["grows"] * 2  # its own, which it may spoil

    open_tab(page, "Code")
    page.locator(".cm-content:visible").fill(f"{WITNESS}oops")
    press(page, "Run")
    expect(page.locator(".result:visible")).to_contain_text("oops")
    press(page, "Step")
    expect_readouts(page, generation=1, population=64)
    run(page, WITNESS, population=0)
    expect(slider).to_have_value("0.25")

    press(page, "Undo")
    expect_readouts(page, generation=1, population=64)
    for _ in range(2):
        press(page, "Undo")
    expect_life(page)
    open_tab(page, "Lab", "Experiments")
    page.get_by_label("What to vary").select_option("density")
    unfold(page, "More settings")
    settings = {"values": 0.3, "trials": 3, "size": 8}
    assert fates(page, **settings) == [row["fate"] for row in lifelab.run_experiment(**settings)]
    press(page, "Redo")
    press(page, "Step")
    expect_readouts(page, population=64)


def test_a_lessons_model_and_a_students_code_leave_other_marks_alone(open_page):
    saved = json.loads(Page(size=8, pattern="glider")("saves.save"))
    board = json.dumps({**saved, "version": 3, "rule": {"grid": "T8,8", "model": VANDAL}})
    lesson = f"""format = "life-lab-lesson"
        title = "A lesson with a model"
        [[task]]
        kind = "measure"
        text = "?"
        ask = "population"
        at = 1
        run = {json.dumps(board)}
        [[task]]
        kind = "code"
        text = "?"
        solution = {json.dumps(FORMULA)}
        [[task]]
        kind = "code"
        text = "?"
        solution = {json.dumps(FORMULA)}
    """
    meddling = "import numpy\nnumpy.roll = None"
    page = open_page("size=3")
    drop(page, {"a.json": handed(lesson, ["64", meddling, FORMULA], "Meddler")})
    press(page, "Run this code")
    expect(page.get_by_role("row").filter(has_text="Meddler")).to_contain_text("1/3")
    drop(page, {"wrong.json": WRONG})
    expect(page.get_by_role("row").filter(has_text="Wrong")).to_contain_text("0/3")
    press(page, "Run students' code")
    expect(page.get_by_role("row").filter(has_text="Meddler")).to_contain_text(
        "2/3", timeout=60_000
    )
