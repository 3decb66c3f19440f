"""A pygame program of one form is converted, and any other with a window is told what to write."""

import numpy as np
import pytest
from window_programs import COURSE, HEAT, LISTS, plain_frames

from driving import Page
from lifelab import LifeError, read_model, simulate, step
from lifelab.rules.model.seeding import key_for

MODEL = "def next_generation(world):\n    return world\n"


def prepared(text, **files):
    return Page()("programs.prepare", text=text, files={f"{n}.py": t for n, t in files.items()})


def converted(text, language="en"):
    return prepared(text)["offer"]["model"][language]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("source", "array", "first", "kind"),
    [(COURSE, "pygame.world", -1, "i"), (LISTS, "grid", 1, "i"), (HEAT, "heat", 1, "f")],
    ids=["course", "lists", "heat"],
)
def test_the_model_gives_the_programs_frames(source, array, first, kind, language):
    text = converted(source, language)
    assert prepared(text)["kind"] == "model"
    assert "pygame" not in text
    for seed in (1, 2):
        run = simulate(read_model(text), seed=seed)
        frames = plain_frames(source, array, 7, key_for(seed, None))
        for number in (6, 0, 3, 4):
            world = run.world(max(0, first + number))
            assert np.array_equal(world, frames[number])
            assert world.dtype.kind == kind
        assert not np.array_equal(frames[3], frames[4])


@pytest.mark.parametrize(
    "lines", ["row = heat[0]; row[:] = 100", "row = heat[:1]; row += 100", "a = heat; a[0] = 100"]
)
def test_a_start_that_is_written_through_another_name_is_kept(lines):
    at_the_top = HEAT.replace("heat[0] = 100", "pass").replace("def flow", f"{lines}\ndef flow")
    for source in (at_the_top, HEAT.replace("heat[0] = 100", lines)):
        run = simulate(read_model(converted(source)))
        assert np.array_equal(run.world(3), plain_frames(HEAT, "heat", 3, 1)[2])


def test_the_students_comments_constants_and_helpers_stay_and_the_windows_go():
    text = converted(COURSE)
    for kept in (
        "# 第三次作业",
        "# 棋盘的大小\nCOLUMNS = 12",
        "# 不要太大",
        "# 下一代",
        "# 不算自己",
    ):
        assert text.count(kept) == 1
    for gone in (
        "Cell",
        "一个方块",
        "画出来",
        "draw(",
        "pressed",
        "last",
        "actions",
        "time",
        "sys",
    ):
        assert gone not in text
    assert "def invert():\n\tglobal grid" in converted(LISTS)
    assert "# a third rest" in converted(LISTS)
    message = prepared(COURSE)["offer"]["message"]
    assert all("next_generation()" in each and "pygame.world" in each for each in message.values())


def test_the_board_at_hand_goes_into_the_programs_array():
    soup = np.random.default_rng(1).integers(2, size=(7, 12))
    assert np.array_equal(step(soup, 3, read_model(converted(COURSE))), step(soup, 3, "B36/S23"))
    page = Page()
    page("models.run", source=converted(COURSE))
    assert page.session.world.population == 5
    page.draw((-6, -3), (-6, -2), (-5, -3), (-5, -2))
    page.go_to(1)
    assert page.session.world.as_python()[:2, :2].all()


def test_a_random_start_is_no_obstacle_to_a_proof_unless_a_step_may_draw_too():
    text = converted(COURSE.replace("world.fill(0)", "world[:] = np.random.rand(7, 12) < 0.4"))
    assert read_model(text).deterministic
    assert not read_model(text.replace("    step()", "    step() if 1 else init()")).deterministic
    assert not read_model(text.replace("    step()", "    step() if 1 else start()")).deterministic


def test_the_board_may_be_sized_by_the_sprite_and_be_none_at_first():
    made = "pygame.world = np.zeros((ROWS, 96 // Cell.side))"
    text = COURSE.replace("np.zeros((ROWS, COLUMNS))", "None").replace("pygame.world.fill(0)", made)
    world = simulate(read_model(converted(text))).world(2)
    assert np.array_equal(world, simulate(read_model(converted(COURSE))).world(2))


UNCLEAR = {
    "step with an argument": LISTS.replace("advance()", "advance(grid)"),
    "step in the loop": HEAT.replace("        tick()", "        heat[:] = heat / 2"),
    "loop that changes it too": HEAT.replace("        tick()", "        tick(); heat[2, 2] = 9"),
    "counter in the loop": LISTS.replace("\tticks += 1\n", "").replace(
        "\t\tadvance()", "\t\tadvance()\n\t\tticks += 1"
    ),
    "two arrays": LISTS.replace("str(grid[0][0])", "str(grid[0][0] + spare[0][0])"),
    "two steps": LISTS.replace("\t\tadvance()", "\t\tadvance()\n\t\tinvert()"),
    "size from the window": LISTS.replace("W // ZOOM", "screen.get_width() // ZOOM"),
    "step that reads the mouse": LISTS.replace("ticks == 4", "pg.mouse.get_pressed()[0]"),
    "step that can be paused": LISTS.replace("ticks == 4", "paused"),
    "symbols": LISTS.replace("[0, 0, start]", "['.', '#']"),
    "start from main's own variable": HEAT.replace("heat[0] = 100", "hot = 100; heat[0] = hot"),
    "no loop": HEAT.replace("while running", "if running"),
    "classes": "import pygame\nclass G:\n    def step(self): pass\nwhile True:\n    G().step()",
}


@pytest.mark.parametrize("way", UNCLEAR)
def test_nothing_else_is_guessed_at(way):
    found = prepared(UNCLEAR[way])
    assert "offer" not in found
    assert "pygame" in found["advice"]["message"]["zh"]


@pytest.mark.parametrize(
    ("text", "window"),
    [
        ("from tkinter import *\nTk().mainloop()", "tkinter"),
        ("import view\nview.show()", "tkinter"),
        (f"import pygame\n{MODEL}", "pygame"),
        ("from matplotlib import animation\na = animation.FuncAnimation(f, g)", "FuncAnimation"),
        (f"{MODEL}if __name__ == '__main__':\n    a = FuncAnimation(f, g)", "FuncAnimation"),
    ],
)
def test_the_lines_to_write_are_a_model(text, window):
    advice = prepared(text, view="import tkinter as tk")["advice"]
    for language in ("en", "zh"):
        assert window in advice["message"][language]
        assert simulate(read_model(advice["lines"][language])).world(1).shape == (40, 80)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"{MODEL}def show():\n    import pygame", "model"),
        (f"try:\n    import pygame\nexcept ImportError:\n    pass\n{MODEL}", "model"),
        ("board = [[1]]\ndef next_generation():\n    return board", "model"),
        ("next_generation = lambda world: world", "model"),
        ("def next_generation(world):\n    return world +", "model"),
        (f"{MODEL}def initialize(): pass\ndef observe(): pass\ndef update(): pass", "model"),
        ("from life import next_generation\nSHAPE = (9, 9)", "model"),
        (
            "def start(*, p=1): pass\ndef next_generation(a, p): return a\nnext_generation(0, 0)",
            "model",
        ),
        ("def next_generation():\n    print(1)\nnext_generation()", "script"),
        ("def next_generation(a, rows):\n    return a\nprint(next_generation([], 0))", "script"),
        ("from life import next_generation\nprint(next_generation([[1]]))", "script"),
        ("try:\n    import pygame\nexcept ImportError:\n    print(1)", "script"),
        ("print('import pygame')  # next_generation", "script"),
    ],
)
def test_a_model_stays_one_and_all_else_is_a_script(text, kind):
    assert prepared(text)["kind"] == kind


def test_the_desktop_opens_no_window_for_a_program_that_is_no_model():
    with pytest.raises(LifeError, match="draws with pygame"):
        read_model(COURSE)
