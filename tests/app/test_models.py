"""A model, through the page's commands."""

import json
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import lifelab
from driving import Page
from lifelab import LifeError
from lifelab.runs.event_data import event_kinds
from student_code import FORMULA, LOOPS

SUDDEN = [name for name, kind in event_kinds().items() if kind["about"]]
SMALL = "import numpy as np\nSHAPE = (8, 8)\ndef start(shape): return np.zeros(shape, int)\n"
COUNTER = (
    SMALL + "n = 0\ndef next_generation(w):\n    global n\n    n += 1\n    return w * 0 + n % 200\n"
)


def running(source, **address):
    page = Page(**address)
    page("models.run", source=source)
    return page


def values(page):
    return page.session.world.as_python()


@pytest.mark.parametrize("source", [FORMULA, LOOPS])
def test_a_bare_next_generation_takes_over_the_cells_at_hand(source):
    page, life = running(source, size=12, soup=0.4), Page(size=12, soup=0.4)
    for each in (page, life):
        each("timeline.run_to_the_end", limit="2000")
    assert np.array_equal(page.picture(), life.picture())
    assert page.reading["outcome"]["lifespan"] == life.reading["outcome"]["lifespan"]


def test_states_give_colours_a_palette_and_curves_and_numbers_give_curves():
    page = Page(model="epidemic", size=40)
    page("board.draw", points=[["0", "0"]], fresh=True, state=2)
    assert page("rules.value", x="0", y="0")["zh"] == "(0, 0)：免疫"
    page.go_to(30)
    series = [
        one
        for of in ("states", "numbers")
        for one in page("chart.draw", measure=of)["drawing"]["series"]
    ]
    assert [(one["column"], one.get("colour")) for one in series] == [
        ("ill", "orange"), ("immune", "grey"), ("healthy", "#3b82c4"), ("new_cases", None),
        ("cases", None),
    ]  # fmt: skip
    columns = {one["column"]: one["y"] for one in series}
    assert [columns[name][-1] for name in ("healthy", "ill", "immune")] == np.bincount(
        page.picture().ravel()
    ).tolist()
    assert columns["new_cases"][-30:] == (-np.diff(columns["healthy"])).tolist()


def test_a_slider_is_an_event_in_mid_run_and_a_new_start_if_only_start_takes_it():
    page = Page(model="epidemic", size=60)
    page.go_to(20)
    healthy = page.reading["measures"]["healthy"]
    for value in ("0.5", "0"):
        page("models.set_parameter", name="contagion", value=value)
    (event,) = page("events.listing")
    page("events.compare", event=event["id"])
    page.go_to(40)
    assert (
        page.reading["measures"]["healthy"] == healthy > page.reading["twin"]["measures"]["healthy"]
    )
    page("models.set_parameter", name="ill", value="1")
    assert (page.reading["generation"], page.reading["measures"]["ill"]) == ("0", 3600)


@pytest.mark.parametrize("kind", SUDDEN)
@pytest.mark.parametrize("name", ["ising", "gray-scott", "traffic"])
def test_every_event_strikes_and_the_twin_shares_the_randomness(name, kind):
    page, plain = Page(model=name, size=24), Page(model=name, size=24)
    usual = {field["name"]: field["value"] for field in event_kinds()[kind]["fields"]}
    stronger = {"noise": {"rate": 0.5}, "plague": {"share": 0.9}, "out_of_step": {"share": 0.1}}
    stronger |= {"invasion": {"invader": "11o$" * 11 + "!"}, "meteor": {"radius": 12}}
    page.put(kind, twin=True, generation=3, **usual | stronger.get(kind, {}))
    for each in (page, plain):
        each.go_to(3 if kind == "flip" else 6)
    assert np.array_equal(page.session.twin.world.as_python(), values(plain))
    assert page.curves("damage")["damage"][page.session.generation] > 0
    other = Page()
    other("saves.open_file", text=page("saves.save", exact=False))
    assert np.array_equal(other.pictures()[0], page.pictures()[0])


@pytest.mark.parametrize("kind", ["meteor", "flip", "seeding", "invasion", "plague", "noise"])
def test_an_event_writes_the_state_that_it_is_given(kind):
    page = running(SMALL + "def next_generation(world): return world")
    usual = {field["name"]: field["value"] for field in event_kinds()[kind]["fields"]}
    page.put(
        kind, generation=1, **usual | {"state": 7} | ({"rate": 0.3} if kind == "noise" else {})
    )
    page.go_to(2)
    assert set(page.picture().flat) - {0} == {7}


@pytest.mark.parametrize(
    "draw", ["rng.integers(9)", "np.random.randint(9)", "random.randrange(9)", "choice(9)"]
)
def test_all_three_sources_of_randomness_follow_the_seed_and_the_generation(draw):
    imports = "import random\nfrom numpy.random import choice\n"
    source = f"{imports}{SMALL}def next_generation(world, rng): return world * 0 + {draw}"
    runs = [
        lifelab.history([[0]], 20, lifelab.read_model(source), seed=s).ravel().tolist()
        for s in (1, 1, 2)
    ]
    assert runs[0] == runs[1] != runs[2]
    assert len(set(runs[0])) > 3
    page = running(source)
    page("timeline.run_to_the_end", limit="300")
    assert page.reading["outcome"]["fate"] == "unsettled"  # A repeat by chance is no cycle.


@pytest.mark.parametrize(
    "source",
    [
        SMALL + "import os\ndef next_generation(w): return w * 0 + os.urandom(1)[0]",
        SMALL
        + "import time\ndef next_generation(w): return w * 0 + time.perf_counter_ns() // 7 % 251",
    ],
)
def test_code_that_is_not_repeatable_is_noticed_and_still_steps_back(source):
    page, seen = running(source), []
    assert page.reading["model"]["cautions"][0]["line"] == 5
    for generation in range(8):
        page.go_to(generation)
        seen.append(page.picture()[0, 0])
    for generation in reversed(range(8)):
        page.go_to(generation)
        assert page.picture()[0, 0] == seen[generation]


def test_a_float_world_has_a_scale_channels_and_values():
    page = Page(model="gray-scott", size=32)
    frames = []
    for name in ("channel 0", "channel 1"):
        page("models.show", layer=name)
        frames.append(page("board.scene", view=page.view())["frame"])
    assert [frame["scale"] for frame in frames] == [[0, 1], [0, 0.5]]
    y, x = np.argwhere(values(page)[..., 1] == 0.5)[0] - 16
    assert page("rules.value", x=str(x), y=str(y))["en"].endswith(
        ": channel 0 = 0.25 · channel 1 = 0.5"
    )


def test_an_error_names_its_line_and_generation_and_keeps_the_run():
    page = running(
        SMALL + "def next_generation(world):\n    return world + 5 // int(4 - world[0, 0]) * 0 + 1"
    )
    with pytest.raises(LifeError, match=r"Line 5: ZeroDivisionError.*generation 5"):
        page.go_to(9)
    assert (page.reading["generation"], page.picture()[0, 0]) == ("4", 4)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import nonesuch", "Here are numpy"),
        ("STATES = {'a': 'black', 'b': '\"><x'}\ndef next_generation(w): return w", "CSS colour"),
        ("SHAPE = (9999, 9)\ndef next_generation(w): return w", "SHAPE must"),
        ("RANGES = {'q': (0, 1)}\ndef next_generation(w, p=1): return w", "“q” does not fit"),
        (
            "def start(shape): return [[1]]\ndef next_generation(w): return w",
            "returned an array of shape",
        ),
    ],
)
def test_a_faulty_model_says_why_and_leaves_the_board_alone(source, words):
    page = Page(pattern="glider")
    with pytest.raises(LifeError, match=words):
        page("models.run", source=source)
    assert (page.reading["rule"], page.reading["population"]) == ("B3/S23", "5")


def test_reading_a_run_never_runs_its_code(tmp_path):
    mark = tmp_path / "ran"
    data = json.loads(Page(model="ising", size=8)("saves.save"))
    source = data["rule"]["model"] = data["rule"]["model"] + f"\nopen({str(mark)!r}, 'w').close()"
    page, saved = Page(pattern="glider"), lifelab.read_run(json.dumps(data))
    for opening in (lambda: page("saves.open_file", text=json.dumps(data)), lambda: saved.at(1)):
        with pytest.raises(LifeError, match="only when you allow it"):
            opening()
    assert (mark.exists(), page.reading["population"], saved.code) == (False, "5", source)
    page("models.allow", source=source)
    page("saves.open_file", text=json.dumps(data))
    assert mark.exists()


def test_a_saved_run_opens_as_it_was_left_even_if_its_code_now_does_otherwise():
    page = running(COUNTER + "# saved")
    page.go_to(5)
    text = page("saves.save").replace("n % 200", "0")
    other = Page()
    other("models.allow", source=json.loads(text)["rule"]["model"])
    other("saves.open_file", text=text)
    assert np.array_equal(other.picture(), page.picture())


def test_finished_is_a_fate_and_its_generation_is_the_first():
    page = Page(model="forest-fire", size=24)
    burning = (lifelab.history(values(page), 99, lifelab.model("forest-fire")) == 2).any(
        axis=(1, 2)
    )
    page.put("meteor", generation=90, x=0, y=0)
    page("timeline.run_to_the_end", limit="500")
    outcome = page.reading["outcome"]
    assert (outcome["fate"], int(outcome["lifespan"])) == ("finished", burning.argmin())


def test_an_experiments_rows_are_the_runs_own_numbers_on_any_executor():
    model = lifelab.read_model(lifelab.model("epidemic").code + "# mine")
    settings = {"rule": model, "vary": "contagion", "values": [0.05, 0.3], "size": 24, "trials": 2}
    settings |= {"parameters": {"ill": 0.05}}
    with ThreadPoolExecutor(2) as threads, ProcessPoolExecutor(1) as processes:
        rows, again = (
            lifelab.run_experiment(executor=each, **settings) for each in (threads, processes)
        )
    assert rows == again
    row = rows[-1]
    page = Page(model="epidemic", size=24, seed=row["seed"])
    for name, value in (("ill", "0.05"), ("contagion", "0.3")):
        page("models.set_parameter", name=name, value=value)
    page.go_to(row["lifespan"])
    ill = lifelab.read_run(page("saves.save")).series()["ill"]
    assert (row["fate"], ill[-1], ill[-2] > 0) == ("finished", 0, True)
    assert (row["final_ill"], row["peak_ill"], row["mean_ill"]) == (
        0,
        ill.max(),
        pytest.approx(ill[len(ill) // 2 :].mean()),
    )
    assert pickle.loads(pickle.dumps(model)) == model


def test_a_repeatable_models_trials_end_as_lifes_do():
    settings = {"values": [0.2, 0.5], "size": 10, "trials": 6, "limit": 900}
    ours = lifelab.run_experiment(rule=lifelab.read_model(FORMULA), **settings)
    lifes = lifelab.run_experiment(**settings)
    assert [row["lifespan"] for row in ours] == [row["lifespan"] for row in lifes]
