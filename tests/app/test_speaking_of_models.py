"""Under a model, the page speaks of that model: its title, switches, readouts and curves."""

import base64
import gzip

import numpy as np
import pytest

import lifelab
from driving import Page
from figure_checks import check_drawing
from lifelab.library import gallery
from studying import Job, in_use

LAMP = """
import numpy as np
SHAPE = (4, 4)
STATES = {"off": "black", "on": "yellow"}

def start(shape):
    return np.zeros(shape, int)

def next_generation(world, lit=False):
    assert lit is True or lit is False
    return np.full(world.shape, int(lit))
"""


def running(source):
    page = Page()
    page("models.run", source=source)
    return page


def model_view(page):
    return page("rules.explain")["model"]


@pytest.mark.parametrize(
    ("docstring", "title", "about"),
    [
        ("", "Your model", ""),
        ('"""A lamp."""', "A lamp", ""),
        ('# -*- coding: utf-8 -*-\n"""\n灯。\n\nIt is\nlit.\n"""', "灯", "It is\nlit."),
        (f'"""{"x" * 70}"""', "x" * 59 + "…", "x" * 70),
        ('"""a\\ud800"""', "a?", ""),
    ],
)
def test_a_users_model_is_called_by_its_docstring(docstring, title, about):
    page = running(docstring + LAMP)
    view = model_view(page)
    assert (view["title"]["en"], view["about"]) == (title, about)
    assert page("chart.draw")["drawing"]["caption"]["en"].startswith(f"Rule: {title};")


@pytest.mark.parametrize("ranges", ["", "RANGES = {'lit': [True, False]}"])
def test_a_boolean_is_a_switch_that_is_recorded_undone_and_saved(ranges):
    page = running(LAMP + ranges)
    [lit] = model_view(page)["parameters"]
    assert (lit["switch"], lit["slider"], lit["value"]) == (True, None, "False")
    page.go_to(2)
    page("models.set_parameter", name="lit", value="True")
    assert model_view(page)["parameters"][0]["value"] == "True"
    page.go_to(3)
    run = lifelab.read_run(page("saves.save"))
    assert [run.world(at).sum() for at in (2, 3)] == [0, 16]
    page("board.undo")
    assert model_view(page)["parameters"][0]["value"] == "False"


def experiment_of(page, **typed):
    """What the form gives when only these of its controls are touched."""
    typed = in_use(page("experiments.form"), {"trials": "2", "limit": "5"} | typed)
    return Job(page("experiments.recipe_from", typed=typed), page=page)


def test_an_experiment_varies_a_switch_and_opens_on_a_measure_that_it_moves():
    source = LAMP.replace("int(lit))", "int(lit)), {'noise': rng.random(), 'same': 7}")
    job = experiment_of(running(source.replace("world, lit", "world, rng, lit")), trials="9")
    shown = job.drawn()
    assert shown["drawing"]["x"]["categories"] == ["False", "True"]
    assert shown["figure"]["view"]["measure"] == "final_off"
    assert shown["drawing"]["series"][0]["y"] == [16, 0]
    job.check(shown)
    assert job.drawn(measure="final_same")["drawing"]["series"][0]["y"] == [7, 7]
    # The population is not offered, but the link of an earlier release may ask for it.
    assert "final_population" not in dict(shown["choices"]["measure"])
    assert job.drawn(measure="final_population")["drawing"]["series"][0]["y"] == [0, 16]


@pytest.mark.parametrize("name", [entry["id"] for entry in gallery.entries()])
def test_no_experiment_of_the_gallery_opens_on_a_flat_line(name):
    page = Page(model=name)
    values = in_use(page("experiments.form"), {})["values"].split(", ")
    some = ", ".join(dict.fromkeys([values[0], values[len(values) // 2], values[-1]]))
    limit = {"forest-fire": "1000", "evacuation": "1000", "sugarscape": "40"}.get(name, "120")
    shown = experiment_of(page, values=some, trials="1", limit=limit).drawn()
    means = shown["drawing"]["series"][0]["y"]
    assert min(means) < 0.9 * max(means)
    assert (
        shown["figure"]["view"]["measure"] == gallery.opening_of(gallery.load(name).source).measure
    )


def shown_curves(page, **asked):
    drawing = page("chart.draw", **asked)["drawing"]
    check_drawing(drawing)
    return ", ".join(one["column"] for one in drawing["series"] if not one["hidden"])


def readouts(page):
    model = page.reading["model"]
    titles = [one["title"]["en"] for one in model["readouts"]]
    return ", ".join(["Population"] * model["population"] + titles)


SPEEDS = ", ".join(f"speed {n}" for n in range(1, 6))
ANTS = ", ".join(f"{way} {ground}" for way in "↑→↓←" for ground in ("dark", "light"))
GALLERY = {
    "forest-fire": ("empty, tree, burning, ash, crossed", "tree, burning, ash"),
    "epidemic": ("healthy, ill, immune, new_cases, cases", "ill, immune"),
    "traffic": (f"road, stopped, {SPEEDS}, flow", "flow"),
    "sandpile": ("0, 1, 2, 3, avalanche, height", "avalanche"),
    "segregation": ("empty, red, blue, unhappy, alike", "alike"),
    "ising": ("down, up, magnetisation", "down, up"),
    "ant": (f"dark, light, {ANTS}", "light"),
    "age": ("dead, age 1, age 2, age 3, age 4, old", "age 1, age 2, age 3, age 4, old"),
    "gray-scott": ("channel 0 average, channel 1 average", "channel 1"),
    "lenia": ("average", "value"),
    "wolves-and-sheep": ("sheep, wolf, bare, grass", "sheep, wolf"),
    "sugarscape": ("poor, inequality", "inequality"),
    "seir": ("susceptible, exposed, infectious, recovered, new_cases",
             "exposed, infectious, recovered"),
    "evacuation": ("floor, person, wall, exit", "person"),
    "two-lanes": ("road, car, lorry, roadworks, lane_changes, flow", "flow"),
    "snowflake": ("ice", "ice"),
    "cooperation": ("defector, cooperator, cooperation", "defector, cooperator"),
    "aggregation": ("empty, stuck, radius", "stuck"),
}  # fmt: skip


@pytest.mark.parametrize("name", [entry["id"] for entry in gallery.entries()])
def test_the_readouts_and_the_opening_chart_of_the_gallery(name):
    page = Page(model=name)
    at_the_start = readouts(page)
    page.go_to(3)
    assert (at_the_start, shown_curves(page)) == GALLERY[name]
    assert readouts(page) == at_the_start


def cycling(states, start="np.arange(400).reshape(shape) % len(STATES)"):
    return running(f"""import numpy as np
SHAPE = (20, 20)
STATES = {states}
def start(shape): return {start}
def next_generation(world): return world
""")


@pytest.mark.parametrize(
    ("states", "shown"),
    [
        ({"off": "black", "on": "red"}, "on"),
        ({"dead": "lightgrey", "alive": "green"}, "alive"),
        ({"树": "green", "空地": "tan", "火": "red"}, "树, 火"),
        ({"left": "red", "right": "blue"}, "left, right"),
        ({"well": "blue", "ill": "red", "dead": "black"}, "well, ill, dead"),
    ],
)
def test_only_a_background_starts_hidden(states, shown):
    assert shown_curves(cycling(states)) == shown


def test_a_hidden_curve_comes_back_and_the_figure_says_so():
    page = Page(model="epidemic", size=40)
    page.put("meteor", twin=True, generation=1, x=0, y=0, radius=3)
    page.go_to(3)
    assert shown_curves(page) == "ill, twin_ill, immune, twin_immune"
    asked = {"healthy": True, "ill": False, "of another chart": True}
    assert shown_curves(page, shown=asked) == "immune, twin_immune, healthy, twin_healthy"
    assert page("chart.draw", shown=asked)["view"]["hidden"] == ["ill"]
    assert not shown_curves(page, shown={"ill": False, "immune": False})


def test_a_figure_reopens_with_its_curves_and_an_earlier_releases_with_all():
    page = Page(model="epidemic", size=40)
    page.go_to(3)
    view = page("chart.draw", shown={"immune": False})["view"]
    assert shown_curves(page, shown=page("chart.reopen", view=view)) == "ill"
    del view["hidden"]
    assert shown_curves(page, shown=page("chart.reopen", view=view)) == "ill, immune, healthy"


@pytest.mark.parametrize("entry", gallery.entries(), ids=lambda entry: entry["id"])
def test_an_edit_of_the_gallerys_model_is_shown_as_that_was(entry):
    source = gallery.load(entry["id"]).source
    before = Page(model=entry["id"])
    after = running(source.replace("def next_generation(", "# Mine\ndef next_generation( "))
    assert model_view(after)["title"]["en"] == f"{entry['name']['en']}, edited"
    for page in before, after:
        page.go_to(3)
    assert shown_curves(after) == shown_curves(before)
    first, second = (in_use(page("experiments.form"), {}) for page in (before, after))
    assert first["vary"] == second["vary"]
    assert after("chart.draw")["drawing"]["settings"]["rule"] == "model"


def test_a_model_with_no_states_keeps_the_population_and_one_with_200_a_few():
    page = running("def next_generation(world): return world, {'luck': 1}")
    assert readouts(page) == "Population, luck"
    page = cycling([f"s{n}" for n in range(200)], "np.arange(400).reshape(shape).clip(0, 199)")
    assert readouts(page) == ", ".join(f"s{n}" for n in range(12))
    assert len(shown := shown_curves(page).split(", ")) == 10
    assert "s199" in shown


def test_its_fate_and_its_pictures_do_not_speak_of_life():
    page = running('"""Lamp"""' + LAMP)
    page("board.examine")
    assert page.reading["outcome"]["sentence"]["en"] == "It no longer changes."
    counts = {one["column"]: one["y"] for one in page("export.of_view")["series"]}
    assert counts == {"off": [16], "on": [0]}


def test_an_embeds_poster_has_the_models_colours():
    page = Page(model="epidemic", size=40)
    size, packed, *colours = page("sharing.poster").split(".")
    bits = np.frombuffer(gzip.decompress(base64.urlsafe_b64decode(packed + "===")), np.uint8)
    assert (size, colours) == ("40x40", ["3b82c4", "orange"])
    assert np.array_equal(np.unpackbits(bits, bitorder="little"), page.picture().ravel())
    for entry in gallery.entries():
        assert Page(model=entry["id"])("sharing.poster").count(".") == 3
