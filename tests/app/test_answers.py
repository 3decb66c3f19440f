"""Every answer is true, and says what it is of."""

import json

import numpy as np
import pytest

from driving import Page
from lifelab import read_pattern
from lifelab.engine.formula import next_generation
from lifelab.experiments.recipes import _study_in, study_of
from lifelab.library import gallery


def fate_of(page):
    page("timeline.run_to_the_end", limit="100000")
    return page.reading["outcome"]["sentence"]["en"]


@pytest.mark.parametrize(("when", "recovery"), [(5, "125 generations"), (500, "0 generations")])
def test_a_meteor_on_empty_space_leaves_the_lifespan(when, recovery):
    page = Page(pattern="diehard")
    page.put("meteor", generation=when, x=90, y=90)
    assert fate_of(page) == (
        "It died at generation 130. "
        f"Time to recover after the last event (generation {when}): {recovery}."
    )
    assert page.reading["generation"] == "130"


def test_a_late_event_on_a_settled_board_earns_no_mark_for_a_long_life():
    lesson = """format = "life-lab-lesson"
    version = 1
    title = "Late"
    [[task]]
    kind = "event"
    text = "Keep it busy."
    pattern = "beehive"
    allow = "meteor"
    lifespan = { least = 200 }
    """
    for x in (12, 0):  # a miss, and a hit
        answer = json.dumps([{"kind": "meteor", "generation": 300, "x": x, "y": 0, "radius": 3}])
        assert not Page()("lessons.check", source=lesson, index=0, answer=answer)["passed"]


def test_the_drawing_that_makes_the_start_is_nothing_to_recover_from():
    page = Page(size=16)
    page.draw((0, 0))
    assert fate_of(page) == "It died at generation 1."


def test_the_fate_says_when_the_edge_was_reached():
    page = Page(pattern="r-pentomino", size=64)
    world, generation = page.picture().astype(int), 0
    while world.sum() == world[1:-1, 1:-1].sum():
        world, generation = next_generation(world).astype(int), generation + 1
    said = fate_of(page)
    assert "from generation 795" in said
    assert f"reached the edge of the board at generation {generation};" in said


@pytest.mark.parametrize(
    "address",
    [
        {"pattern": "diehard", "size": 64},
        {"pattern": "glider", "size": 64},
        {"pattern": "r-pentomino"},
        {"soup": 0.4, "size": 16},
    ],
)
def test_edges_go_unmentioned_if_they_changed_nothing_or_were_touched_from_the_start(address):
    assert "edge" not in fate_of(Page(**address))


def test_an_event_can_bring_cells_to_the_edge():
    page = Page(pattern="block", size=64)
    page.put("flip", generation=7, x=31, y=0)
    assert "edge of the board at generation 7;" in fate_of(page)


@pytest.mark.parametrize("grid", [{}, {"size": 64}])
def test_one_look_finds_the_fates_of_twins_that_were_put_past_their_ends(grid):
    page = Page(pattern="diehard", **grid)
    page.go_to(300)
    page.put("meteor", twin=True, generation=50, x=0, y=0, radius=30)
    page("board.examine")
    assert page.reading["twin"]["sentence"]["en"].startswith(
        "With the meteor at 50 it died at generation 50; without it, it died at generation 130."
    )


def census_of(page):
    census = page("timeline.census")
    names = {(row["name"] or {"en": row["apgcode"]})["en"]: row["count"] for row in census["rows"]}
    return names, census["uncounted"]


@pytest.mark.parametrize(
    ("address", "generation", "expected"),
    [
        ({"pattern": "gosper-glider-gun"}, 0, {"Gosper glider gun": 1}),
        ({"pattern": "gosper-glider-gun"}, 307, {"Glider": 10, "Gosper glider gun": 1}),
        ({"pattern": "simkin-glider-gun"}, 0, {"Simkin glider gun": 1}),
        ({"pattern": "b-52-bomber"}, 0, {"gun_p104": 1, "Mold": 1, "Glider": 1}),
        ({}, 0, {"Gosper glider gun": 1, "Pulsar": 1, "Pentadecathlon": 1}),
    ],
)
def test_the_census_lists_guns(address, generation, expected):
    page = Page(**address)
    page.go_to(generation)
    assert census_of(page) == (expected, 0)


def test_what_is_merely_restless_is_no_gun():
    assert census_of(Page(pattern="r-pentomino")) == ({}, 5)


def test_an_export_has_the_start_s_name_only_until_something_else_happens():
    def names():
        data = page("export.pattern", suffix=".rle")["data"]
        return read_pattern(data).name, page("export.name")

    page, gun = Page(pattern="gosper-glider-gun"), ("Gosper glider gun", "gosper-glider-gun")
    page.put("plague", generation=9)
    assert names() == gun
    page.go_to(9)
    assert names() == ("", "life-lab")
    page.go_to(0)
    page.draw((50, 50))
    assert names() == ("", "life-lab")
    page("board.undo")
    assert names() == gun


def test_a_map_knows_its_run_after_undo_and_in_another_worker():
    page = Page(pattern="glider", size=16)
    page.draw((5, 5))
    recipe = json.loads(json.dumps(page("sensitivity.survey")["recipe"]))
    assert page("sensitivity.on_board", recipe=recipe) == page.reading["revision"]
    page.draw((6, 6))
    assert page("sensitivity.on_board", recipe=recipe) is None
    page("board.undo")
    assert page("sensitivity.on_board", recipe=recipe) == page.reading["revision"]

    reloaded = Page(pattern="diehard")
    assert reloaded("sensitivity.on_board", recipe=recipe) is None
    start = reloaded("sensitivity.describe", recipe=recipe)
    assert np.frombuffer(start["alive"], np.uint8).sum() == 6
    reloaded("saves.open_file", text=page("saves.save"))
    assert reloaded("sensitivity.on_board", recipe=recipe) == reloaded.reading["revision"]


@pytest.mark.parametrize("classic", ["ash", "leftovers", "avalanches", "out_of_step"])
def test_a_classic_s_trial_opens_at_the_generation_that_its_row_describes(classic):
    page, recipe = Page(size=3), {"classic": classic, "seed": 1}
    ((_, rows),) = page("experiments.work", recipe=recipe, dealt=[0], more=False)["finished"]
    row = dict(zip(study_of(recipe).columns, rows[-1], strict=True))
    page(
        "saves.open_file", text=page("experiments.run_file", recipe=recipe, number=0, row=rows[-1])
    )
    described = 1000 if classic == "out_of_step" else row.get("lifespan", row.get("generation"))
    assert int(page.reading["generation"]) == described > 0
    if "final_population" in row:
        assert int(page.reading["population"]) == row["final_population"]
    if "objects" in row:
        assert sum(census_of(page)[0].values()) == row["objects"]


def test_stored_trials_go_on_only_under_the_source_that_made_them(monkeypatch):
    classic = {"classic": "traffic", "seed": 1}
    today = Page()("experiments.plan", recipe=classic)["recipe"]
    with monkeypatch.context() as earlier_release:
        earlier_release.setitem(
            gallery._sources(), "traffic", gallery.load("traffic").source + "\nUNMENDED = True\n"
        )
        _study_in.cache_clear()
        earlier = Page()("experiments.plan", recipe=classic)["recipe"]
    _study_in.cache_clear()
    assert not Page()("experiments.restore", recipe=today)["closed"]
    restored = Page()("experiments.restore", recipe=earlier)
    assert restored["closed"]
    # The page stores this recipe again, so a second reload must not reopen it.
    assert Page()("experiments.restore", recipe=restored["plan"]["recipe"])["closed"]
