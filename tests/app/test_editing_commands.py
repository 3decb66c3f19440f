"""Editing, checked against NumPy's own rotations and slices, and against the rule itself."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifelab import LifeError, read_pattern
from lifelab.app.rpc.dispatch import Dispatcher
from lifelab.app.session.negative import shown
from lifelab.app.views.scene import area_data
from lifelab.core.rect import Rect

BOARD = Rect(-12, -12, 24, 24)
GLIDER = b"bo$2bo$3o!"
TURNS = {"rotate": lambda a: np.rot90(a, -1), "flip_across": np.fliplr, "flip_down": np.flipud}


class Editor(Dispatcher):
    def __init__(self, **address):
        super().__init__()
        self.call("address.open_run", {"settings": address})

    def do(self, command, area=None, **args):
        if command in ("aim", "stamp", "select"):
            args["area"] = area_data(Rect(*area))
        elif area:
            self.call("editing.select", {"area": area_data(Rect(*area))})
        reply = self.call(f"editing.{command}", args)
        return {"area": self.call("board.reading")["selection"]} if reply is None else reply

    def see(self, area=BOARD):
        return shown(self.context.session.world, Rect(*area)).copy()

    def step(self, generations=1):
        self.call("board.step", {"generations": generations})

    @property
    def population(self):
        return self.context.session.world.population


def area_of(reply):
    return Rect(*map(int, reply["area"].values()))


def soup(rule, edges="torus", generations=1):
    editor = Editor(size="24", edges=edges, rule=rule, soup="0.4")
    editor.step(generations)
    return editor


# Life, dying states, the open plane, and a board that is shown in negative.
WORLDS = [("B3/S23", "torus"), ("345/2/4", "walls"), ("345/2/4", "open"), ("B0125/S12", "torus")]
worlds = st.sampled_from(WORLDS)
areas = st.builds(Rect, *[st.integers(-6, 0)] * 2, *[st.integers(1, 7)] * 2)


@settings(max_examples=25)
@given(worlds, areas, st.sampled_from(sorted(TURNS)))
def test_turning_is_numpys_and_one_step_of_undo(world, area, how):
    editor = soup(*world)
    before = editor.see()
    after = area_of(editor.do("turn_selection", area, how=how))
    if not (cells := before[area.slices(BOARD)]).any():
        return
    expected, turned = before.copy(), TURNS[how](cells)
    expected[area.slices(BOARD)] = 0
    np.copyto(expected[after.slices(BOARD)], turned, where=turned > 0)
    assert (editor.see() == expected).all()
    assert abs(2 * after.x + after.width - 2 * area.x - area.width) <= 1
    editor.call("board.undo")
    assert (editor.see() == before).all()


@settings(max_examples=20)
@given(worlds, areas, st.integers(1, 5), st.integers(-5, 5))
def test_moving_is_cutting_and_stamping(world, area, dx, dy):
    mover, cutter = soup(*world), soup(*world)
    before = mover.see()
    if not (cells := before[area.slices(BOARD)]).any():
        return
    expected = before.copy()
    expected[area.slices(BOARD)] = 0
    np.copyto(expected[area.moved(dx, dy).slices(BOARD)], cells, where=cells > 0)
    assert area_of(mover.do("move", area, x=str(dx), y=str(dy))) == area.moved(dx, dy)
    box = area_of(cutter.do("preview", area))
    cutter.do("stamp", box.moved(dx, dy), rle=cutter.do("cut", area))
    assert (mover.see() == expected).all()
    assert (cutter.see() == expected).all()
    mover.call("board.undo")
    assert (mover.see() == before).all()


@pytest.mark.parametrize("world", WORLDS)
def test_fill_and_clear_touch_only_the_selection_and_are_saved(world):
    editor, area = soup(*world), Rect(-10, -9, 20, 18)
    cleared = editor.see()
    cleared[area.slices(BOARD)] = 0
    editor.do("fill", area)
    first = editor.see(area)
    editor.do("fill", area)
    assert 0.25 < first.mean() < 0.45
    assert (editor.see(area) != first).any()
    editor.do("clear", area)
    assert (editor.see() == cleared).all()
    editor.do("stamp", (0, 0, 3, 3), rle=GLIDER)
    reopened = Editor()
    reopened.call("saves.open_file", {"text": editor.call("saves.save")})
    assert (reopened.see() == editor.see()).all()


def test_four_rotations_end_where_they_began():
    editor, area = Editor(rle="3o$o!", edges="open"), Rect(-1, 0, 5, 2)
    before, turned = editor.see(), area
    for _ in range(4):
        turned = area_of(editor.do("turn_selection", turned, how="rotate"))
    assert turned == area
    assert (editor.see() == before).all()


@pytest.mark.parametrize(
    ("rle", "line"),
    [("3b2o$3b2o2$7o!", (-3, 1, 7, 1)), ("7o23$o!", (-3, -12, 7, 1))],
    ids=["beside a block", "on the top row"],
)
def test_a_turning_line_takes_nothing_along_and_comes_back_to_its_place(rle, line):
    editor = Editor(size="24", edges="walls", rle=rle)
    before = editor.see()
    editor.do("select", line)
    assert editor.see(line).all()
    for _ in range(4):
        after = area_of(editor.do("turn_selection", how="rotate"))
        assert editor.see(after).all()
    assert after == line
    assert (editor.see() == before).all()


def test_undo_brings_the_selection_back_with_its_cells():
    editor = Editor(size="24", pattern="pentadecathlon")
    area = editor.context.session.world.bounds
    editor.do("turn_selection", area, how="rotate")
    once = editor.see()
    editor.call("board.undo")
    assert editor.call("board.reading")["selection"] == area_data(area)
    editor.do("turn_selection", how="rotate")
    assert (editor.see() == once).all()


def test_pasted_cells_move_on_without_those_beneath_them():
    editor = Editor(size="24", rle="2o$2o!")
    block = editor.see()
    editor.do("stamp", (-1, -1, 3, 3), rle=GLIDER, select=True)
    assert read_pattern(editor.do("copy")).population == 5
    editor.do("move", x="8", y="0")
    assert editor.population == 4 + 5
    editor.do("clear")
    assert (editor.see() == block).all()


@pytest.mark.parametrize("how", sorted(TURNS))
def test_a_turned_hexagonal_pattern_lives_the_same_life(how):
    def populations(editor):
        return [editor.step() or editor.population for _ in range(8)]

    address = {"rle": "2obo$b3o$o2b2o$3o!", "rule": "B2/S34H"}
    plain, turned = Editor(**address), Editor(**address)
    turned.do("turn_selection", BOARD, how=how)
    assert (turned.see() != plain.see()).any()
    assert populations(turned) == populations(plain)


def test_cells_stop_at_the_edge_and_what_cannot_fit_is_refused():
    editor = Editor(size="24x4", rle="5o!")
    editor.do("move", BOARD, x="100", y="-100")
    assert editor.context.session.world.bounds == Rect(7, -2, 5, 1)
    assert editor.do("aim", (-50, 50, 3, 3)) == area_data(Rect(-12, -1, 3, 3))
    with pytest.raises(LifeError, match="1 × 5 cells do not fit"):
        editor.do("turn_selection", BOARD, how="rotate")
    assert editor.population == 5


def test_editing_works_beyond_64_bits():
    editor, far = Editor(rle=GLIDER.decode()), 10**30
    area = area_of(editor.do("move", (0, 0, 3, 3), x=str(far), y=str(-far)))
    editor.do("turn_selection", area, how="flip_down")
    assert editor.see((far, -far, 3, 3)).tolist() == [[1, 1, 1], [0, 0, 1], [0, 1, 0]]
    assert editor.do("copy", (0, -2 * far, 2 * far, 2 * far)).endswith(b"3o$2bo$bo!\n")
    editor.do("stamp", (0, 0, 3, 3), rle=GLIDER)
    everything = area_of(editor.do("select_all"))
    with pytest.raises(LifeError, match="too far apart"):
        editor.do("copy", everything)
    with pytest.raises(LifeError, match="at most 16,384"):
        editor.do("fill", everything)
    editor.do("clear", everything)
    assert editor.population == 0


def test_too_many_cells_are_refused_but_can_be_cleared():
    editor, board = Editor(size="1500", soup="1"), (-750, -750, 1500, 1500)
    with pytest.raises(LifeError, match="2,000,000"):
        editor.do("cut", board)
    assert editor.population == 1500**2
    editor.do("clear", board)
    with pytest.raises(LifeError, match="no live cells in the selection"):
        editor.do("copy", board)


def test_copied_text_names_the_rule_and_no_grid():
    copied = read_pattern(soup("345/2/4").do("copy", BOARD))
    assert str(copied.rule) == "345/2/4"


def test_a_ghost_turns_and_warns_of_another_rule():
    editor = Editor(rule="B36/S23")
    ghost = editor.do("ghost_of_entry", name="glider")
    assert "B3/S23" in ghost["notices"][0]["en"]
    assert editor.do("ghost", data=GLIDER)["notices"] == []
    turned = editor.do("turn_ghost", rle=GLIDER, how="rotate")
    assert list(turned["picture"]["cells"]) == [1, 0, 0, 1, 0, 1, 1, 1, 0]
    assert editor.population == 0


def test_a_wide_ghost_is_reduced_and_keeps_its_lone_cells():
    picture = Editor().do("ghost", data=b"o4094bo!")["picture"]
    assert (picture["width"], picture["shrink"]) == (1024, 2)
    assert np.flatnonzero(list(picture["cells"])).tolist() == [0, 1023]
