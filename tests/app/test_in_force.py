"""What the user sees is what is in force, and no change of rule or board loses a run."""

import json
from itertools import permutations

import numpy as np
import pytest

from driving import Page
from lifelab.figures.captions import caption_of, settings_of

ADDER = """
import numpy as np

def start(shape, rng, first=1):
    return np.full(shape, first)

def next_generation(world, more=1):
    return world + more
"""


def resize(page, side, edges="torus"):
    return page("world.reshape", edges=edges, width=str(side), height=str(side), confirmed=True)


def said(reply):
    return " ".join(notice["en"] for notice in reply.get("notices", []))


def run_of(text):
    return {name: json.loads(text)[name] for name in ("start", "rule", "seed", "events")}


def reloaded(page):
    again = Page()
    again("saves.open_file", text=page("saves.keep")["current"]["text"])
    return again


def test_back_to_start_keeps_the_rule_and_the_board_and_can_replay_their_changes():
    page, direct = Page(pattern="r-pentomino", size=32), Page(pattern="r-pentomino", size=48)
    direct("rules.choose", rule="B36/S23")
    for each in page, direct:
        each.put("meteor", generation=35, x=0, y=0, radius=2)
    page.go_to(10)
    page("rules.choose", rule="B36/S23")
    page.go_to(20)
    resize(page, 48)
    page.go_to(40)
    as_it_went = page.picture()

    assert "fit" not in page("board.back_to_start")
    for generation in 0, 15, 40:
        for each in page, direct:
            each.go_to(generation)
        assert np.array_equal(page.picture(), direct.picture())
    assert [event["kind"] for event in page("events.listing")] == ["meteor"]
    assert page.reading["rewound"]

    page("board.replay_changes")
    now = page.reading
    assert (now["generation"], now["rule"], now["rewound"]) == ("0", "B3/S23", False)
    page.go_to(40)
    assert np.array_equal(page.picture(), as_it_went)


def test_back_to_start_keeps_parameters_and_so_does_any_other_new_start():
    for first, command, args in [
        (1, "board.back_to_start", {}),
        (1, "models.run", {"source": ADDER}),
        (4, "models.run", {"source": ADDER.replace("first=1", "first=4")}),
        (2, "models.set_parameter", {"name": "first", "value": "2"}),
    ]:
        page = Page(size=8)
        page("models.run", source=ADDER)
        page.go_to(3)
        page("models.set_parameter", name="more", value="2")
        page.go_to(5)
        page(command, **args)
        assert page.reading["generation"] == "0"
        page.go_to(5)
        assert (page.session.world.as_python() == first + 5 * 2).all()


def test_run_after_an_edit_forgets_where_a_slider_has_been():
    page = Page(size=8)
    page("models.run", source=ADDER)
    page("models.set_parameter", name="more", value="2")
    page.go_to(3)
    page("models.set_parameter", name="more", value="1")
    page("models.run", source=ADDER + "# edited")
    page.go_to(5)
    assert (page.session.world.as_python() == 1 + 5 * 1).all()
    assert not page.session.run.events


def test_back_to_start_says_what_the_start_loses():
    page = Page(soup=0.5, size=32)
    start = page.picture()
    page.go_to(5)
    resize(page, 16)
    reply = page("board.back_to_start")
    assert np.array_equal(page.picture(), start[8:24, 8:24])
    assert f"dropped: {start.sum() - start[8:24, 8:24].sum()}." in said(reply)


def test_back_to_start_under_a_rule_that_the_first_board_could_not_hold():
    page = Page(pattern="r-pentomino")
    page.go_to(3)
    resize(page, 20)
    page("rules.choose", rule="R2,C0,M1,S2..5,B0..1,NM")
    was = page.reading
    page("board.back_to_start")
    now = page.reading
    assert (now["rule"], now["grid"], now["population"]) == (was["rule"], was["grid"], "5")


def test_back_to_start_leaves_an_experiment_as_it_is():
    page = Page(soup=0.35)
    page.put("rule", generation=10, rule="B36/S23")
    page.go_to(20)
    assert "generation 10 changes it, the rule is B3/S23" in said(page("board.back_to_start"))

    page = Page(soup=0.35)
    page.put("meteor", generation=5, x=0, y=0, twin=True)
    page.go_to(10)
    page("rules.choose", rule="B36/S23")
    meteor, choice = (event["id"] for event in page("events.listing"))
    for command in "board.back_to_start", "board.replay_changes":
        page(command)
        assert page.reading["twin"]["event"] == meteor
    page.go_to(20)
    page("events.compare", event=choice)
    page("board.back_to_start")
    assert (page.reading["twin"]["event"], page.reading["rule"]) == (choice, "B3/S23")


@pytest.mark.parametrize("address", [{"rule": "/2/3", "soup": 0.4}, {"model": "epidemic"}])
def test_a_rule_with_fewer_states_says_how_many_cells_it_drops(address):
    page = Page(**address, size=32)
    page.go_to(12)
    count = (page.picture() > 1).sum()
    assert count
    assert f"dropped: {count:,}." in said(page("rules.choose", rule="B3/S23"))
    assert not said(page("rules.choose", rule="B36/S23"))


def test_so_does_a_sudden_change_of_rule():
    page = Page(rule="/2/3", soup=0.4, size=32)
    page.go_to(3)
    count = (page.picture() > 1).sum()
    assert f"dropped: {count}." in said(
        page("events.put", event={"kind": "rule", "rule": "B3/S23"})
    )


def test_a_resized_line_is_drawn_again_under_another_rule():
    page, direct = Page(rule="W30"), Page(rule="W90")
    for each in page, direct:
        each.go_to(10)
        each.draw((40, 0))
        each.go_to(20)
        resize(each, 301)
        each.go_to(30)
    page("rules.choose", rule="W90")
    assert (page.reading["generation"], page.reading["grid"]["width"]) == ("30", 301)
    assert np.array_equal(page.picture(), direct.picture())


def test_trying_one_line_rule_after_another_makes_one_autosave():
    page = Page(rule="W30")
    page.go_to(10)
    numbers = set()
    for case in range(4):
        page("rules.toggle", case=case)
        numbers.add(page.reading["number"])
    assert len(numbers) == 1


CHANGES = {
    "a size": lambda page: resize(page, 41),
    "the plane": lambda page: resize(page, 0, "open"),
    "a line's rule": lambda page: page("rules.choose", rule="W90"),
    "a line's rule and size": lambda page: page("rules.choose", rule="W110:T51,1", confirmed=True),
    "a board's rule": lambda page: page("rules.choose", rule="/2/3"),
    "back to start": lambda page: page("board.back_to_start"),
}


@pytest.mark.parametrize("rule", ["W30", "B3/S23"])
def test_no_change_of_rule_or_board_loses_a_run(rule):
    """The run goes on with its past as it was, or else an autosave has it. Undo always has it."""
    for changes in permutations(CHANGES.values(), 2):
        page = Page(rule=rule, size=31, soup=0.4)
        page.picture()
        for change in changes:
            page("board.step", generations=3)
            page.draw((2, 0))
            before, was = run_of(page("saves.keep")["current"]["text"]), page.reading
            change(page)
            kept = page("saves.keep")
            now = run_of(kept["current"]["text"])
            same = {**now, "events": now["events"][: len(before["events"])]}
            goes_on = same == before or (was["generation"], same["start"], same["events"]) == (
                "0",
                before["start"],
                before["events"],
            )
            assert goes_on or before in [run_of(entry["text"]) for entry in kept["replaced"]]
            if now != before:
                page("board.undo")
                assert run_of(page("saves.save")) == before
                assert page.reading["generation"] == was["generation"]
                page("board.redo")


def test_a_change_that_must_begin_anew_says_so():
    page = Page(size=16)
    page.draw((0, 0))
    assert "Undo brings yours back" in said(page("rules.choose", rule="W30"))
    assert not said(page("rules.choose", rule="B3/S23"))


def test_a_reload_keeps_the_chosen_board():
    page = Page()
    resize(page, 100)
    again = reloaded(page)
    again("patterns.open_entry", name="glider")
    assert again.reading["grid"]["width"] == 100


@pytest.mark.parametrize(
    ("address", "limit"),
    [
        ({"pattern": "r-pentomino"}, 5000),
        ({"pattern": "r-pentomino"}, 50),
        ({"pattern": "r-pentomino", "size": 24}, 5000),
        ({"pattern": "glider"}, 100),
    ],
)
def test_a_reload_keeps_the_fates(address, limit):
    page = Page(**address)
    page.put("flip", generation=2, x=9, y=9, twin=True)
    page("timeline.run_to_the_end", limit=str(limit))
    again = reloaded(page)
    assert page.reading["outcome"]
    assert [again.reading[name] for name in ("outcome", "twin")] == [
        page.reading[name] for name in ("outcome", "twin")
    ]
    assert "fates" not in page("saves.save")
    again.draw((5, 5))
    assert not again.reading["outcome"]


@pytest.mark.parametrize("fates", [7, "dies", [{"fate": "dies"}], [[1]], {"a": None}])
def test_a_save_opens_without_a_fate_that_cannot_be_read(fates):
    page = Page(pattern="glider")
    text = json.dumps({**json.loads(page("saves.save")), "settings": {"fates": fates}})
    assert page("saves.open_file", text=text)["settings"] == {}
    assert (page.reading["population"], page.reading["outcome"]) == ("5", None)


def test_the_pencil_extends_a_wire_and_a_click_takes_a_piece_out():
    page = Page(rule="WireWorld", size=12)
    wire = page("rules.explain")["pencilState"]

    def stroke(*columns):
        for index, x in enumerate(columns):
            page("board.draw", points=[[str(x - 6), "0"]], fresh=not index, state=wire)
        return "".join(map(str, page.picture()[6]))

    assert stroke(1, 4) == "033330000000"
    assert stroke(4, 6, 8) == "033333333000"
    assert stroke(2) == "030333333000"
    page("board.undo")
    page("board.undo")
    assert page.reading["population"] == "4"


def test_back_to_start_says_what_a_twin_keeps_from_holding():
    page = Page(model="epidemic", size=16)
    page.go_to(5)
    page("models.set_parameter", name="contagion", value="0.9")
    page("events.compare", event=str(page.session.run.events[-1].id))
    page.go_to(8)
    told = said(page("board.back_to_start"))
    assert told == "Until generation 5 changes it, the contagion is 0.1."

    page = Page(soup=0.4, size=16)
    page.go_to(5)
    page("rules.choose", rule="B36/S23")
    page("events.compare", event=str(page.session.run.events[-1].id))
    page.go_to(8)
    resize(page, 24)
    told = said(page("board.back_to_start"))
    assert "Until generation 8 changes it, the board is 16 × 16 torus." in told
    assert "board: 24 × 24" in caption_of(settings_of(page.session.run))["en"]


def test_back_to_start_counts_the_drawings_that_it_leaves_out():
    page = Page(pattern="blinker", size=32)
    page.go_to(2)
    page.draw((5, 5), (9, 5))
    page.go_to(5)
    page("rules.choose", rule="B36/S23")
    assert "left out (changes: 1)" in said(page("board.back_to_start"))
