"""Checking a student's function, and what is said when it goes wrong."""

import math
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifelab.app.rpc.dispatch import Dispatcher
from lifelab.course import checking, timing
from lifelab.engine.formula import next_generation
from lifelab.rules.lifelike.neighbourhood import OFFSETS
from lifelab.rules.model import guards, program
from lifelab.rules.parse import LIFE
from student_code import COUNTS_ITSELF, FORMULA, HIGHLIFE, LOOPS, function

call = Dispatcher().call
WRAPPED = "n += world[row % height][column % width]"
RULE = "return (n == 3) | ((world == 1) & (n == 2))"
SHIFTS = "shifts = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]"


def check(code):
    return checking.judge(call("student.try_out", {"code": code})["trial"], LIFE)


def compare(code):
    return call("student.compare", {"trial": call("student.try_out", {"code": code})["trial"]})


def test_another_rule_differs_from_life_and_is_not_called_wrong():
    voting = compare(FORMULA.replace(RULE, "return n + world >= 5"))
    differing = sum(
        math.comb(8, n)
        for alive in (0, 1)
        for n in range(9)
        if (n + alive >= 5) != (n == 3 or (alive == 1 and n == 2))
    )
    assert f"differs from Life (B3/S23) on {differing} of" in voting["message"]["en"]
    assert voting["compared"] and "wrong" not in str(voting).lower()
    assert compare(FORMULA)["passed"]
    assert "meant to be Life: You are counting" in compare(COUNTS_ITSELF)["detail"]["en"]
    broken = compare(function("return 1 / 0"))
    assert "compared" not in broken and broken["line"]


@pytest.mark.parametrize(
    "code",
    [
        FORMULA,
        LOOPS,
        LOOPS.replace("return new", "return new.astype(float).tolist()"),
        FORMULA.replace(RULE, "world[:] = (n == 3) | world & (n == 2)\n    return world"),
        function(SHIFTS, "n = sum(np.roll(world == 1, s, (0, 1)) for s in shifts)", RULE),
        "import lifelab\nassert lifelab.read_pattern('3o!').population == 3\n" + FORMULA,
    ],
)
def test_right_functions_pass(code):
    assert check(code)["passed"]


@pytest.mark.parametrize(
    ("mistake", "code"),
    [
        ("counts_itself", COUNTS_ITSELF),
        ("counts_itself", LOOPS.replace("-world[y][x]", "0")),
        ("in_place", LOOPS.replace("world.copy()", "world")),
        ("in_place", LOOPS.replace("new = world.copy()", "new = world = world.tolist()")),
        (
            "adds_booleans",
            function(
                SHIFTS,
                "n = np.zeros(world.shape, bool)",
                "for s in shifts: n += np.roll(world > 0, s, (0, 1))",
                RULE,
            ),
        ),
        (
            "dead_edges",
            LOOPS.replace(WRAPPED, f"if 0 <= row < height and 0 <= column < width: {WRAPPED}"),
        ),
        ("wrong_edges", LOOPS.replace(WRAPPED, f"if row < height and column < width: {WRAPPED}")),
        ("wrong_edges", LOOPS.replace("range(height)", "range(1, height - 1)")),
        ("only_squares", LOOPS.replace("world.shape", "len(world), len(world)")),
        ("wrong_rule", HIGHLIFE),
        ("wrong_rule", function("return world * 0")),
    ],
)
def test_the_usual_mistakes_are_named(mistake, code):
    verdict = check(code)
    assert (verdict["passed"], verdict["code"]) == (False, mistake)


def test_the_wrong_cell_is_the_simplest_and_is_shown_among_its_neighbours():
    verdict = check(HIGHLIFE)
    cell = verdict["cell"]
    assert (cell["square"][4], sum(cell["square"]), cell["right"], cell["given"]) == (0, 6, 0, 1)
    assert "28 of the 512" in verdict["message"]["en"]  # 8 choose 6


@settings(max_examples=8)
@given(st.integers(0, 511))
def test_an_error_in_any_one_neighbourhood_is_found(square):
    code = function(
        f"square = sum(b * np.roll(world, (-y, -x), (0, 1)) for b, (x, y) in {OFFSETS}.items())",
        "from lifelab.engine.formula import next_generation as life",
        f"return life(world) ^ (square == {square})",
    )
    assert check(code)["cell"]["square"] == [int(bit) for bit in f"{square:09b}"]


def test_the_soups_try_every_cell_of_the_edges():
    for y, x in [(y, x) for y in range(8) for x in range(8) if {y, x} & {0, 7}]:
        outcomes = {next_generation(soup)[y, x] for soup in checking.trial_worlds()[1:13]}
        assert outcomes == {0, 1}, (y, x)


@pytest.mark.parametrize(
    ("code", "line", "en"),
    [
        (function("return np.roll(world，1)"), 3, "full-width comma"),
        ("def next_generation(world)：\n    pass", 1, "full-width colon"),
        (function("print（1)"), 3, "full-width parenthesis"),
        (function('print("a”)'), 3, "curly quotation mark"),
        (function("x = 1", "y =\u3000x"), 4, "full-width space"),
        (function("return world ＋ 1"), 3, "full-width plus sign"),
        (function("x = 1", " y = 2"), 4, "IndentationError"),
        (function("x = 1", "return np.roll(world, 1, 5)"), 4, "AxisError"),
        (function("return world and world"), 3, "do not work on arrays"),
        (function("return world == 3 | world == 1"), 3, "each comparison in parentheses"),
        ("def next_generation(world):\n    return np.roll(world, 1)", 2, "import numpy as np"),
        (LOOPS.replace("row % height", "row"), 10, "past the edge"),
        (function("return next_generation(world)"), 3, "keeps calling itself"),
        (function("return np.ones(2**58)"), 3, "used up the memory"),
        (function("raise SystemExit"), 3, "SystemExit"),
        (function("input()"), 3, "nothing to read"),
        (
            function("x = 1", "while True:", "    try: pass", "    except Exception: pass"),
            4,
            "ever end",
        ),
        ("x = 1", None, "must define a function"),
        (function("pass"), 2, "returned None"),
        (function("return 'world'"), 3, "not this str"),
        (function("return [[1], [1, 2]]"), 3, "not this list"),
        (function("return world[1:]"), 3, "(70, 71)"),
        (function("return world + 2.0**40"), 3, "too large"),
        (function("return world + 0.5"), 3, "is 0.5"),
        (function("return world * np.nan"), 3, "is nan"),
    ],
)
def test_errors_name_their_cause_and_the_students_line(code, line, en, monkeypatch):
    monkeypatch.setattr(guards, "WHILE_SECONDS", 0.01)
    stdout, verdict = sys.stdout, check(code)
    assert (verdict["passed"], verdict["line"]) == (False, line)
    assert en in verdict["message"]["en"]
    assert sys.stdout is stdout


def test_printing_is_shown_but_bounded():
    assert (
        call("student.try_out", {"code": "print('你好', 1)\n" + FORMULA})["printed"] == "你好 1\n"
    )
    flood = call("student.try_out", {"code": "for _ in range(9999): print('x' * 999)"})["printed"]
    assert flood.endswith("…\n")
    assert len(flood) < program.MOST_PRINTED + 10


def test_the_race_is_between_four_ways_to_do_the_same(monkeypatch):
    soup = checking.trial_worlds()[-1]
    assert timing.plain_loops(soup.tolist()) == next_generation(soup).tolist()
    monkeypatch.setattr(timing, "_LEAST_SECONDS", 0.001)
    assert list(call("student.race", {"code": FORMULA})["rates"]) == [
        "yours",
        "loops",
        "formula",
        "engine",
    ]
    assert "None" in call("student.race", {"code": function("pass")})["fault"]["message"]["en"]
