"""A file that names no rule leaves the rule or model in force, and a map fills the shown layer."""

import io
import json
from itertools import permutations

import numpy as np
import pytest
from PIL import Image

import lifelab
from driving import Page
from lifelab import LifeError

TWO_LAYERS = """
import numpy as np

STATES = {"land": {"sea": "navy", "grass": "green", "town": "red"}}

def start(shape):
    return {"land": np.zeros(shape, int), "height": np.zeros(shape), "people": np.zeros(shape, int)}

def next_generation(world):
    world["height"] += world["land"]
    return world
"""
LAND = [[0, 0, 0, 0], [0, 1, 2, 0], [0, 2, 1, 1]]


def table(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()


def drop(page, data, name="map.csv", **choices):
    """As js/patterns/pattern.js does it."""
    given = {"data": data, "name": name, **choices}
    read = page("patterns.read", model=bool(page.reading["model"]), **given)
    references = {name: page("data.receive", data=data)}
    if read["for_model"]:
        return page("patterns.lay", references=references, **given)
    return page("patterns.open_read", references=references)


def under(source):
    page = Page()
    page("models.run", source=source)
    return page


def replayed(page):
    return lifelab.read_run(page("saves.save"))


@pytest.mark.parametrize("data", [b"0,1,0\n1,1,1\n", b"bo$3o!", b".O.\nOOO\n"])
@pytest.mark.parametrize("rule", ["B36/S23", "WireWorld"])
def test_a_file_without_a_rule_leaves_the_rule_in_force(rule, data):
    page = Page(rule=rule)
    drop(page, data)
    assert (page.session.world.rule.spelling, page.session.world.population) == (rule, 4)


def test_a_row_of_cells_stays_on_the_line_of_an_elementary_rule():
    page = Page(rule="W90")
    drop(page, b"0,1,0,0,0,1\n")
    page.go_to(1)
    assert page.session.world.rule.line
    assert page.session.world.shape().blocks().cells()[:, 0].tolist() == [-3, -1, 1, 3]


def test_a_file_with_a_rule_replaces_the_model():
    page = under(TWO_LAYERS)
    drop(page, b"x = 3, y = 1, rule = B36/S23\n3o!")
    assert page.session.world.rule.spelling == "B36/S23"


def test_a_map_is_the_models_start_and_one_undo_takes_it_back():
    page = under(TWO_LAYERS)
    before = page.session.run
    assert not drop(page, table(LAND))["key"]
    page.go_to(2)
    run = replayed(page)
    assert run.world()["land"].tolist() == LAND
    assert run.world()["height"].tolist() == (2 * np.array(LAND)).tolist()
    assert dict(run.files) == {"map.csv": table(LAND)}
    page("board.undo")
    assert page.session.run == before and not page.session.run.files


@pytest.mark.parametrize(
    ("layer", "rows"),
    [
        ("height", [[0.25, -3.5, 0], [1e4, 0, 7]]),
        ("height", [[0, 1, 2], [3, 0, 1]]),
        ("people", [[0, 1200, 30], [-4, 0, 70000]]),
    ],
)
def test_a_layer_without_states_takes_the_very_numbers_and_keeps_them_over_an_edit(layer, rows):
    page = under(TWO_LAYERS)
    page("models.show", layer=layer)
    drop(page, table(rows))
    page("models.run", source=TWO_LAYERS + "\n# edited\n")
    assert json.loads(page("saves.save"))["version"] == 4
    world = replayed(page).world(0)
    assert world[layer].tolist() == rows and not world["land"].any()


def test_a_map_stays_the_start_over_an_edit_and_its_states_go_by_their_names():
    page = under(TWO_LAYERS)
    drop(page, table(LAND))
    reordered = TWO_LAYERS.replace(
        '"grass": "green", "town": "red"', '"town": "red", "grass": "green"'
    )
    (notice,) = page("models.run", source=reordered)["notices"]
    assert "still starts from the map" in notice["en"]
    assert replayed(page).world()["land"].tolist() == np.array([0, 2, 1])[LAND].tolist()
    (notice,) = page("models.run", source=reordered + "SHAPE = (2, 2)")["notices"]
    assert "left out: the map" in notice["en"] and not replayed(page).world()["land"].any()


def test_a_map_reaches_the_worker_of_the_edited_code():
    old, new, edited = under(TWO_LAYERS), Page(), TWO_LAYERS + "\n# edited\n"
    drop(old, table(LAND))
    home = Page()
    home("handover.take_back", source=TWO_LAYERS, handed=old("handover.give_back"))
    new("handover.borrow", source=edited, loan=home("handover.lend", source=edited))
    new("models.run", source=edited)
    assert replayed(new).world()["land"].tolist() == LAND


def test_a_map_stays_when_a_slider_of_start_decides_another_layer():
    source = TWO_LAYERS.replace("start(shape)", "start(shape, crowd=3, ground=0)")
    source = source.replace('"people": np.zeros(shape, int)', '"people": np.full(shape, crowd)')
    page = under(source.replace('"land": np.zeros(shape, int)', '"land": np.full(shape, ground)'))
    drop(page, table(LAND))
    page("models.set_parameter", name="ground", value="0")
    page("models.set_parameter", name="crowd", value="5")
    world = replayed(page).world()
    assert world["land"].tolist() == LAND and (world["people"] == 5).all()
    page("models.set_parameter", name="ground", value="1")
    assert (replayed(page).world()["land"] == 1).all()


@pytest.mark.parametrize("order", list(permutations(["land", "height", "people"])))
def test_each_layer_keeps_its_map_when_another_gets_one(order):
    maps = {"land": LAND, "height": [[0.5, 1, 2, 3]] * 3, "people": [[900, 0, 0, 7]] * 3}
    page = under(TWO_LAYERS)
    for layer in (*order, order[0]):
        page("models.show", layer=layer)
        drop(page, table(maps[layer]), f"{layer}.csv")
    assert {name: one.tolist() for name, one in replayed(page).world().items()} == maps
    assert len(page.session.run.events) == 2


def test_a_rasters_nodata_becomes_0_in_a_layer_with_a_notice():
    page = under(TWO_LAYERS)
    page("models.show", layer="height")
    head = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9999\n"
    (notice,) = drop(page, f"{head}-9999 1.5 2\n3 4 -9999\n".encode(), "hills.asc")["notices"]
    assert "2 cells are NODATA" in notice["en"]
    assert replayed(page).world(0)["height"].tolist() == [[0, 1.5, 2], [3, 4, 0]]


def test_a_picture_goes_by_the_layers_colours_until_a_key_says_otherwise():
    colours = np.array([(0, 0, 120), (10, 130, 10), (250, 0, 0)], np.uint8)
    Image.fromarray(colours[LAND]).save(file := io.BytesIO(), "png")
    page = under(TWO_LAYERS)
    key = drop(page, file.getvalue(), "map.png")["key"]
    assert [(one["symbol"], one["count"]) for one in key] == [
        ("#000078", 7),
        ("#0a820a", 3),
        ("#fa0000", 2),
    ]
    assert replayed(page).world()["land"].tolist() == LAND
    assert [name["en"] for name in page("patterns.states")] == ["sea", "grass", "town"]
    drop(page, file.getvalue(), "map.png", key={"#000078": "1", "#0a820a": "1", "#fa0000": "0"})
    assert replayed(page).world()["land"].tolist() == (np.array(LAND) != 2).tolist()


def test_a_pattern_lands_in_the_middle_of_the_models_board():
    page = Page(model="forest-fire")
    drop(page, b"3o!", "row.rle")
    world = replayed(page).world()
    assert world.shape == (128, 128) and np.argwhere(world).tolist() == [
        [64, x] for x in (63, 64, 65)
    ]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"day,cases\n0,1\n1,4\n2,9\n3,7\n", "not_a_map"),
        (table([[0.5, 1.5, 2], [3, 0, 1]]), "not_a_map"),
        (table([[0, 1, 2], [7, 0, 1]]), "needs_key"),
    ],
)
def test_what_is_no_map_of_the_layer_leaves_the_run_untouched(data, code):
    page = under(TWO_LAYERS)
    before = page.session.run
    with pytest.raises(LifeError) as refusal:
        drop(page, data)
    assert refusal.value.code == code and page.session.run is before
