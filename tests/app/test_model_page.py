"""What the page shows of layers, pictures and agents, and what it keeps of them."""

import json

import numpy as np
import pytest

import lifelab
from driving import Page
from keepers import KEEPERS
from lifelab import LifeError

FARM = """
import numpy as np
SHAPE = (8, 8)
STATES = {"land": {"bare": "black", "grass": "green", "rock": "grey"}}
RANGES = {"water": (0, 50), "cells": (0, 2000), "mode": ["calm", "panic"]}

def start(shape, cells=5):
    return {
        "land": np.arange(64).reshape(shape) < cells,
        "heat": np.zeros(shape),
        "water": np.full(shape, 10),
        "agents": [{"x": 4, "y": 4, "kind": "sheep"},
                   {"x": 0.5, "y": -1, "kind": "dog", "colour": "red"}],
    }

def next_generation(world, rate=0.5, mode="calm"):
    world["heat"] *= rate
    return world, {"fear": len(mode)}
"""


def running(source):
    page = Page()
    page("models.run", source=source)
    return page


def frame_of(page):
    return page("board.scene", view=page.view())["frame"]


def world_of(page):
    return page.session.world.as_python()


def stroke(page, x, y, **more):
    page("board.draw", points=[[str(x), str(y)]], fresh=True, **more)


def test_the_pencil_and_events_write_the_layer_that_is_shown_and_record_it():
    page = running(FARM)
    stroke(page, 1, 1, state=2)
    page("models.show", layer="heat")
    stroke(page, 1, 1, amount="-2.5")
    page("models.show", layer="water")
    page.put("meteor", x=0, y=0, radius=0, amount=300)
    world = lifelab.read_run(text := page("saves.save")).world()
    assert (world["land"][5, 5], world["heat"][5, 5], world["water"][4, 4]) == (2, -2.5, 300)
    assert [event["layer"] for event in json.loads(text)["events"]] == ["land", "heat", "water"]
    assert (
        page("rules.value", x="0", y="0")["en"]
        == "(0, 0): land = bare · heat = 0 · water = 300 · sheep × 1"
    )
    with pytest.raises(LifeError, match="must be a whole number"):
        stroke(page, 1, 1, amount="0.5")


@pytest.mark.parametrize("channel", [0, 1])
def test_a_stroke_goes_to_the_channel_that_is_shown(channel):
    page = Page(model="gray-scott", size=16)
    before = world_of(page)
    page("models.show", layer=f"channel {channel}")
    stroke(page, 0, 0, amount="0.7")
    assert np.argwhere(world_of(page) != before).tolist() == [[8, 8, channel]]


def test_agents_are_drawn_counted_and_struck():
    page = running(FARM)
    (crowd,) = frame_of(page)["agents"]
    spots = np.frombuffer(crowd["spots"], "<i4").reshape(-1, 3).tolist()
    assert [(x, y) for x, y, _ in spots] == [(0, 0), (-4, 3)]
    assert crowd["colours"][spots[1][2]] == "red"
    for kind, values, sheep in [
        ("meteor", {"x": 0, "y": 0, "radius": 1, "state": 2}, 1),
        ("seeding", {"x": 0, "y": 0, "state": 0}, 1),
        ("meteor", {"x": 0, "y": 0, "radius": 1}, 0),
    ]:
        page.put(kind, **values)
        assert (page.reading["measures"]["sheep"], page.reading["measures"]["dog"]) == (sheep, 1)
    page.put("plague", share=1)
    assert world_of(page)["agents"] == []
    with pytest.raises(LifeError, match="cannot hold back a model's agents"):
        page.put("out_of_step", share=0.5)


def test_a_kind_that_comes_later_has_its_own_colour_in_the_legend():
    page = Page(model="sugarscape", size=20)
    page.go_to(60)
    kinds = {kind["measure"]: kind["colour"] for kind in page.reading["model"]["kinds"]}
    assert kinds == {"poor": "#22d3ee", "rich": "white"}


def test_a_meteor_of_version_2_spares_agents_even_once_saved_again():
    page = running(KEEPERS["top-level agents"])
    page.put("meteor", x=0, y=0, radius=9, generation=1)
    old, page = {**json.loads(page("saves.save", exact=False)), "version": 2}, Page()
    for _ in "12":
        page("saves.open_file", text=json.dumps(old), generation="2")
        assert page.reading["measures"]["agents"] == 6
        old = json.loads(page("saves.save", exact=False))
    assert old["version"] == 3


def test_a_scale_follows_the_data_is_shared_by_twins_and_can_be_fixed():
    page = running(FARM)
    page("models.show", layer="heat")
    stroke(page, 0, 0, amount="1000")
    page.go_to(20)
    assert frame_of(page)["scale"] == [0, 0.001]
    page.put("meteor", twin=True, x=2, y=2, radius=0, amount=0.004)
    assert frame_of(page)["scale"] == [0, 0.005]
    assert [pane[4, 4] for pane in page.pictures()] == [round(1000 / 2**20 / 0.005 * 255)] * 2
    page("models.fix_scale", least="-1", most="1")
    assert frame_of(page)["scale"] == [-1, 1]
    page("models.show", layer="water")
    assert frame_of(page)["scale"] == [0, 50]
    assert page.curves("damage")["damage"][page.session.generation] == 1


@pytest.mark.parametrize(
    ("drawn", "colour", "scaled"),
    [
        ("world['land'] * 0 + 2", "grey", False),
        ("world['water']", None, True),
        ("np.dstack([world['land'], world['heat'], world['heat'] + 0.2])", "#ff0033", False),
        ("np.dstack([world['water']] * 3)", "#0a0a0a", False),
        ("print('my own')", "green", False),
    ],
)
def test_a_picture_is_states_numbers_or_colours(drawn, colour, scaled):
    page = running(FARM + f"def picture(world): return {drawn}")
    frame = frame_of(page)
    assert ("scale" in frame) == scaled
    assert scaled or frame["colours"][frame["panes"][0][0]] == colour
    stroke(page, 0, 0, state=2)
    assert world_of(page)["land"][4, 4] == 2


def test_a_picture_that_fails_is_named_and_the_run_goes_on():
    page = running(FARM + "def picture(world): return plt.imshow(world)")
    page.go_to(2)
    assert page.picture()[0, 0] == 1
    assert page.reading["model"]["cautions"][0]["line"] == FARM.count("\n") + 1


def test_code_that_keeps_its_own_board_gets_the_drawing():
    page = running("""
import numpy as np
SHAPE = (4, 4)
grid = np.zeros(SHAPE, np.int8)
def start(shape): return grid
def next_generation(world):
    grid[:] = np.roll(grid, 1, 1)
    return grid
""")
    page.go_to(1)
    stroke(page, -2, -2)
    page.go_to(3)
    assert np.argwhere(page.picture()).tolist() == [[0, 2]]


@pytest.mark.parametrize(
    ("start", "generation"),
    [("{'trail': trail}", 0), ("{'all': (both := np.zeros((2, 4, 2))), 'u': both[..., 0]}", 2)],
)
def test_layers_that_share_memory_still_do_after_a_reload(start, generation):
    step = "trail[:] += 1" if "trail" in start else "world['all'] += 1"
    page, other = running(
        f"import numpy as np\nSHAPE = (2, 4)\ntrail = np.zeros(SHAPE)\n"
        f"def start(shape): return {start}\n"
        f"def next_generation(world):\n    {step}\n    return world"
    ), Page()  # fmt: skip
    page.go_to(generation)
    other("saves.open_file", text=page("saves.save"))
    other.go_to(5)
    assert all((layer == 5).all() for layer in world_of(other).values())


def test_a_layer_that_only_a_slider_makes_can_be_drawn_on():
    page = running(
        "import numpy as np\ndef next_generation(world): return world\n"
        "def start(shape, kinds=1): return {f's{n}': np.zeros(shape) for n in range(kinds)}"
    )
    page("models.set_parameter", name="kinds", value="2")
    page("models.show", layer="s1")
    stroke(page, 0, 0, amount="3")
    assert world_of(page)["s1"].sum() == 3


def test_run_after_an_edit_keeps_what_applies_and_names_the_rest():
    page = running(FARM)
    for name, value in (("cells", "40"), ("rate", "0.25"), ("mode", "panic")):
        page("models.set_parameter", name=name, value=value)
    stroke(page, 3, 3, state=2)
    page("models.show", layer="heat")
    page.put("meteor", x=0, y=0, generation=5, amount=9)
    page.go_to(2)
    page("models.set_parameter", name="mode", value="calm")
    before = page.session.run
    assert page("models.run", source=FARM + "# a comment")["notices"] == []
    drawing, _, meteor = before.events
    assert (page.reading["population"], page.session.run.events) == ("41", (drawing, meteor))
    edited = FARM.replace('"grass": "green", "rock": "grey"', '"rock": "grey", "grass": "green"')
    (notice,) = page("models.run", source=edited.replace("heat", "warmth").replace("0.5,", "0.9,"))[
        "notices"
    ]
    assert "rate = 0.25, meteor at generation 5." in notice["en"]
    assert page.session.run.rule.parameters == {"cells": 40, "rate": 0.9, "mode": "calm"}
    assert page("rules.value", x="3", y="3")["en"].startswith("(3, 3): land = rock")


def test_a_fixed_scale_is_saved_with_the_run():
    page, other = running(FARM), Page()
    page("models.show", layer="heat")
    page("models.fix_scale", least="-1e-9", most="7")
    other("saves.open_file", text=page("saves.save", exact=False))
    assert frame_of(other)["scale"] == [-1e-9, 7]


def test_a_new_twin_leaves_nothing_of_the_last_in_the_chart():
    page = Page(soup=0.4, size=32)
    page.put("meteor", twin=True, generation=3, x=0, y=0, radius=9)
    page.go_to(20)
    page.put("flip", twin=True, x=0, y=0)
    damage = page.curves("damage")["damage"].values()
    assert [*damage] == [0] * 20 + [1]


@pytest.mark.parametrize(
    "closing",
    [
        ("board.reset", {}),
        ("world.reshape", {"edges": "torus", "width": "16", "height": "4"}),
        ("models.run", {"source": FARM + "#"}),
    ],
)
def test_a_twin_outlives_an_edit_and_comes_back_with_undo(closing):
    page = running(FARM)
    page.put("meteor", twin=True, generation=1, x=0, y=0, radius=9)
    page.go_to(2)
    twin = page.reading["twin"]
    page(closing[0], **closing[1])
    assert bool(page.reading["twin"]) == (closing[0] == "models.run")
    page("board.undo")
    assert page.reading["twin"] == twin


def test_a_slider_reads_thousands_or_refuses():
    page = running(FARM)
    page("models.set_parameter", name="cells", value="1,500")
    assert page.session.run.rule.parameters["cells"] == 1500
    for name, value, words in (
        ("rate", "1,500", "two ways"),
        ("mode", "sleepy", "one of calm, panic"),
    ):
        with pytest.raises(LifeError, match=words):
            page("models.set_parameter", name=name, value=value)


def test_reset_gives_the_models_start_with_the_sliders_in_force():
    page = running(FARM)
    stroke(page, 3, 3)
    page.go_to(3)
    page("models.set_parameter", name="rate", value="0.1")
    for _ in "12":
        page("board.reset")
    assert (page.reading["generation"], page.reading["population"]) == ("0", "5")
    assert page.session.run.rule.parameters["rate"] == 0.1
    page("board.undo")
    assert page.reading["generation"] == "3"


def test_a_board_of_any_side_and_hexagons():
    page = running(
        FARM.replace("np.arange(64).reshape(shape) < cells", "np.ones(shape, int)")
        + "GRID = 'hexagonal'"
    )
    page("world.reshape", edges="torus", width="1", height="2")
    assert (page.reading["population"], page.reading["hexagonal"]) == ("2", True)


def test_a_save_shows_at_once_and_replays_the_rest_for_both_twins():
    page = running(KEEPERS["linked agents"])
    page.put("meteor", twin=True, generation=2, x=0, y=0, radius=1)
    page.go_to(30)
    other = Page()
    other("saves.open_file", text=(text := page("saves.save")))
    assert other.reading["model"]["partial"]
    assert frame_of(other) == frame_of(page)
    assert other("saves.save") == text
    other("board.restore")
    assert not other.reading["model"]["partial"]
    assert other.curves("damage")["damage"] == page.curves("damage")["damage"]


def test_a_cancelled_replay_leaves_the_save_in_view_and_goes_on_later():
    page, other = running(KEEPERS["closure"]), Page()
    page.go_to(300)
    other("saves.open_file", text=page("saves.save"))
    work = other.session.restore()
    for _ in range(50):
        next(work)
    work.close()
    assert (other.reading["generation"], other.reading["model"]["partial"]) == ("300", True)
    for each in (page, other):
        each.go_to(303)
    assert np.array_equal(other.picture(), page.picture())


def test_a_model_that_keeps_only_layers_needs_no_replay():
    page, other = Page(model="forest-fire", size=8), Page()
    page.go_to(2)
    far = json.loads(page("saves.save"))
    far["generation"] = far["snapshot"]["generation"] = 10**9
    other("saves.open_file", text=json.dumps(far))
    for each in (page, other):
        each("board.step", generations=1)
    assert np.array_equal(other.picture(), page.picture())


@pytest.mark.parametrize("exact", [True, False])
def test_a_replay_that_misses_says_so_and_is_another_piece_of_work(exact):
    page, other = running(KEEPERS["closure"]), Page()
    page.go_to(9)
    text = page("saves.save", exact=exact).replace("n += int", "n += 1 + 2 * int")
    other("models.allow", source=json.loads(text)["rule"]["model"])
    number = other("saves.open_file", text=text, replay=False)["number"]
    other.go_to(9)
    other("board.restore")
    assert other.reading["model"]["missed"]
    assert other("saves.keep")["current"]["number"] != number
    assert np.array_equal(other.picture(), page.picture()) == exact
    with pytest.warns(UserWarning, match="does not give the world that was saved"):
        lifelab.read_run(text).world()


@pytest.mark.parametrize(
    "damage",
    [
        {"dtype": "object"},
        {"shape": [10**6, 10**6]},
        {"values": "AAAA"},
        {"shape": [2, 2]},
        {"stored": 3},
    ],
)
def test_a_damaged_snapshot_is_refused(damage):
    page = running(FARM)
    data = json.loads(page("saves.save"))
    data["snapshot"]["layers"]["land"] |= damage
    with pytest.raises(LifeError, match="“snapshot” holds the wrong kind of value"):
        page("saves.open_file", text=json.dumps(data))
    assert page.reading["population"] == "5"
