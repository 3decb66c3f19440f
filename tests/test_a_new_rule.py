"""A rule that the source has never heard of gets the whole lab."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lifelab
from driving import Page
from lifelab.core.rect import Rect
from lifelab.rules.grid import Grid
from lifelab.rules.rule import LocalRule, State
from lifelab.runs.event_data import event_kinds
from lifelab.runs.run import Run, Soup
from lifelab.work import finish


class Grazing(LocalRule):
    """Grass spreads to bare ground, a sheep eats the grass to its east, and sheep move on."""

    palette = (
        State({"en": "bare", "zh": "荒地"}, "#332211"),
        State({"en": "grass", "zh": "草"}, "#00aa00"),
        State({"en": "sheep", "zh": "羊"}, "#ffffff"),
    )

    def step_inside(self, cells):
        here, west = cells[1:-1, 1:-1], cells[1:-1, :-2]
        north, south = cells[:-2, 1:-1], cells[2:, 1:-1]
        sown = (here == 0) & ((north == 1) | (south == 1))
        crowded = (here == 1) & (north == 1) & (south == 1) & (west == 0)
        eaten = (here == 1) & (west == 2)
        return np.select([eaten | crowded, sown, here == 2], np.uint8([2, 1, 0]), here)


RULE = Grazing("Grazing", grid=Grid("torus", 16, 16))
SUDDEN = [name for name, kind in event_kinds().items() if kind["about"]]


def stepped(cells, generations):
    for _ in range(generations):
        cells = RULE.step_inside(np.pad(cells, 1, "wrap"))
    return cells


@pytest.fixture
def page():
    page = Page()
    finish(page.session.begin(Run(Soup(0.3, Rect.of(RULE.grid)), RULE, seed=5)))
    return page


def test_it_plays_in_its_own_colours_and_steps_back(page):
    start = page.picture()
    page.go_to(9)
    assert np.array_equal(page.picture(), stepped(start, 9))
    assert set(page.picture().flat) == {0, 1, 2}
    assert page.reading["colours"] == ["#332211", "#00aa00", "#ffffff"]
    page("board.step", generations=-1)
    assert np.array_equal(page.picture(), stepped(start, 8))
    now, then = (RULE.palette[stepped(start, n)[8, 8]].name["en"] for n in (8, 9))
    assert page("rules.why", x="0", y="0")["summary"]["en"] == (
        f"(0, 0) is “{now}”, and next “{then}”."
    )


@pytest.mark.parametrize("kind", SUDDEN)
def test_it_takes_every_event_and_its_twin_is_spared(page, kind):
    start = page.picture()
    usual = {field["name"]: field["value"] for field in event_kinds()[kind]["fields"]}
    stronger = {"noise": {"rate": 0.2}, "invasion": {"invader": "11o$" * 11 + "!"}}
    page.put(kind, twin=True, generation=3, **usual | stronger.get(kind, {}))
    page.go_to(4)
    struck, spared = page.pictures()
    assert np.array_equal(spared, stepped(start, 4))
    assert not np.array_equal(struck, spared)


def test_its_cycle_is_found(page):
    cells, seen = page.picture(), {}
    while cells.tobytes() not in seen:
        seen[cells.tobytes()] = len(seen)
        cells = stepped(cells, 1)
    page("timeline.run_to_the_end", limit="5000")
    outcome = page.session.timeline.outcome
    first = seen[cells.tobytes()]
    assert (outcome.fate, outcome.lifespan) == ("moves", first)
    shifted = np.roll(cells, outcome.displacement[::-1], (0, 1))
    assert np.array_equal(stepped(cells, outcome.period), shifted)


def test_it_runs_in_an_experiment():
    with ThreadPoolExecutor(1) as executor:
        rows = lifelab.run_experiment(
            rule=RULE, size=8, values=[0, 0.3, 1], trials=2, executor=executor
        )
    assert [row["fate"] for row in rows if row["density"] == 0] == ["dies"] * 2
    # Unbroken grass is never crowded from the west, where Life would die at once.
    full = [(row["fate"], row["final_population"]) for row in rows if row["density"] == 1]
    assert full == [("still", 64)] * 2


def test_what_serves_only_life_like_rules_refuses_it_by_name(page):
    with pytest.raises(lifelab.LifeError, match=r"census.*Grazing"):
        page("timeline.census")


def test_it_saves_and_reopens(page):
    page.draw((0, 0), (3, 0))
    start = page.picture()
    page.go_to(5)
    for text in (page("saves.save"), page("saves.keep")["current"]["text"]):
        other = Page()
        other("saves.open_file", text=text)
        assert other.session.run.rule == RULE
        assert np.array_equal(other.picture(), stepped(start, 5))
        assert np.array_equal(lifelab.read_run(text).world(7), stepped(start, 7))
