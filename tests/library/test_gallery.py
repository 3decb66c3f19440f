"""The gallery's models, each against a published figure, a conservation law or a plain formula."""

import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import lifelab
from driving import Page
from figure_checks import check_drawing
from lifelab import LifeError
from lifelab.library import gallery
from lifelab.runs.event_data import event_kinds

# Overflows and means of nothing would be printed under the editor.
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

ENTRIES = {entry["id"]: entry for entry in gallery.entries()}
ONE_ARRAY = [*ENTRIES][:10]
"""Documented calls step these as plain arrays."""
RELEASED = json.loads(
    (Path(__file__).parents[1] / "samples" / "gallery-saves-v2.json").read_text(encoding="utf-8")
)
"""A save of each model that has been mended since, and what the release made of it."""

every_model = pytest.mark.parametrize("name", ENTRIES)


def page_of(name, size=None, seed=1, **parameters):
    page = Page(model=name, seed=seed, **({"size": size} if size else {}))
    for parameter, value in parameters.items():
        page("models.set_parameter", name=parameter, value=str(value))
    return page


def values(page):
    return page.session.world.as_python()


def same(one, other):
    if isinstance(one, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    return np.array_equal(one, other) if isinstance(one, np.ndarray) else one == other


def run_of(name, start=None, seed=1, **parameters):
    return lifelab.simulate(lifelab.model(name), start, seed=seed, parameters=parameters)


def lifespan(page):
    page("timeline.run_to_the_end", limit="2000")
    assert page.reading["outcome"]["fate"] == "finished"
    return int(page.reading["outcome"]["lifespan"])


# All of them


@every_model
def test_a_model_is_short_and_replays_saves_and_steps_as_on_the_desktop(name):
    model, page = lifelab.model(name), page_of(name, seed=3)
    lines = model.code.splitlines()
    assert len(lines) <= (40 if name in ONE_ARRAY else 60)
    assert max(map(len, lines)) <= 80
    assert not page.reading["model"]["cautions"]
    start = values(page)
    page.go_to(6)
    sixth, text = values(page), page("saves.save")
    assert not same(sixth, start)
    assert isinstance(sixth, np.ndarray) or name not in ONE_ARRAY
    assert same(lifelab.step(start, 6, model, seed=3), sixth)
    page.go_to(9)
    other = Page()
    other("saves.open_file", text=text)
    assert same(values(other), sixth)
    other.go_to(9)
    assert same(values(other), values(page))
    assert other.reading["measures"] == page.reading["measures"]
    other.go_to(0)
    assert same(values(other), start)


@every_model
def test_a_models_names_have_their_chinese(name):
    page = page_of(name, 12)
    page.go_to(40)
    model = page("rules.explain")["model"]
    titles = [each["title"] for each in model["parameters"]]
    for measure in page("chart.draw")["measures"]:
        check_drawing(drawing := page("chart.draw", measure=measure)["drawing"])
        titles += [each["label"] for each in drawing["series"]]
    titles += [title for _, title in model["layers"]]
    titles += [title for each in model["parameters"] for _, title in each["menu"]]
    assert [title for title in titles if any(map(str.islower, title["zh"]))] == []


@every_model
def test_a_model_plays_on_odd_and_narrow_boards(name):
    for size in ("1x1", "9x1", "9x2", "1x9", "3x3", "35", "36", "50x7"):
        page = page_of(name, size)
        page.go_to(8)
        page.picture()
        assert not page.reading["model"]["cautions"]


@every_model
def test_a_model_plays_on_after_events_and_the_pencil_in_each_layer(name):
    model = lifelab.model(name)
    for layer in model.layers:
        page, generation = page_of(name, 15), 0
        page("models.show", layer=layer.name)
        for state, (kind, about) in product((len(layer.states) or 2, 1), event_kinds().items()):
            usual = {field["name"]: field["value"] for field in about["fields"]}
            if "state" in usual:
                page.put(
                    kind, generation=generation, layer=layer.name, **usual | {"state": state - 1}
                )
                page.go_to(generation := generation + 1)
        if not model.has_agents:
            page.put("out_of_step", generation=generation, share=0.5)
        page.draw((-7, -7), (7, 7))
        page.go_to(generation + 5)
        page.picture()
        assert not page.reading["model"]["cautions"]


@every_model
def test_a_slider_takes_its_limits_and_nothing_beyond(name):
    model, limits = lifelab.model(name), ENTRIES[name].get("limits", {})
    sliders = {key: each.slider for key, each in model.declared.parameters.items() if each.slider}
    assert limits.keys() == sliders.keys()
    for parameter, (least, most) in limits.items():
        assert least <= sliders[parameter][0] < sliders[parameter][1] <= most
        for value in (least, most):
            page_of(name, 9, **{parameter: value}).go_to(4)
        for value in (least - 1, most + 1):
            with pytest.raises(LifeError) as refusal:
                model.with_parameters({parameter: value})
            assert refusal.value.arguments["field"] == parameter


def test_a_top_speed_is_whole_and_a_density_need_not_be():
    assert page_of("traffic", density=0.25).reading["population"] == "100"
    with pytest.raises(LifeError, match="whole"):
        page_of("traffic", top_speed=2.5)


# The mended ones


@pytest.mark.parametrize("name", [name for name in ENTRIES if "earlier" in ENTRIES[name]])
def test_a_save_of_an_earlier_source_runs_that_source_unasked(name):
    save, page = RELEASED[name]["save"], Page()
    page("saves.open_file", text=json.dumps(save))
    rule = page.session.world.rule
    assert (rule.spelling, rule.source) == (name, save["rule"]["model"])
    page.go_to(20)
    assert np.allclose(values(page), json.loads(RELEASED[name]["generation_20"]), atol=1e-4)


@pytest.mark.parametrize("name", RELEASED)
def test_a_mend_keeps_the_cells_and_numbers_that_were_right(name):
    before = lifelab.read_model(RELEASED[name]["save"]["rule"]["model"])
    for start in (None, values(page_of(name, "10x2" if name == "ising" else "35x7"))):
        old, new = lifelab.simulate(before, start), run_of(name, start)
        assert np.array_equal(new.world(30), old.world(30))
        curves = old.series(30)
        np.testing.assert_equal([*new.series(30).items()][: len(curves)], [*curves.items()])


def test_the_magnet_meets_onsager_on_an_odd_board():
    curve = run_of("ising", np.ones((35, 35), int)).series(400)["magnetisation"]
    assert curve[100:].mean() == pytest.approx(0.911, abs=0.02)


@pytest.mark.parametrize("shape", [(3, 3), (3, 4), (2, 5), (1, 9), (10, 1)])
def test_a_small_magnet_meets_the_sum_over_all_its_states(shape):
    spins = np.reshape([*product((-1, 1), repeat=np.prod(shape))], (-1, *shape))
    bonds = (spins * (np.roll(spins, 1, 1) + np.roll(spins, 1, 2))).sum(axis=(1, 2))
    exact = np.average(abs(spins.mean(axis=(1, 2))), weights=np.exp(bonds / 2.5))
    hot = {"seed": 1, "parameters": {"temperature": 2.5}}
    worlds = lifelab.history(np.ones(shape, int), 2000, lifelab.model("ising"), **hot)
    assert abs(2 * worlds.mean(axis=(1, 2)) - 1).mean() == pytest.approx(exact, abs=0.04)


def test_langtons_ant_builds_its_highway():
    world = lifelab.step(values(Page(model="ant")), 10_200, lifelab.model("ant"))
    ants = [np.argwhere(w >= 2)[0] for w in (world, lifelab.step(world, 104, lifelab.model("ant")))]
    assert abs(ants[1] - ants[0]).tolist() == [2, 2]


@pytest.mark.parametrize("size", ["4x4", "5x2", "12x1", "9x9"])
def test_ants_never_merge(size):
    worlds = lifelab.history(values(page_of("ant", size, ants=10)), 200, lifelab.model("ant"))
    assert set((worlds >= 2).sum(axis=(1, 2))) == {10}


def test_the_epidemics_cases_leave_out_the_vaccinated():
    page = page_of("epidemic", 32, ill=0.02)
    page.put("meteor", twin=True, generation=4, x=0, y=0, radius=10, state=2)
    page.go_to(400)
    ours, twins = page.reading["measures"], page.reading["twin"]["measures"]
    assert (twins["ill"], twins["cases"]) == (0, twins["immune"])
    page.go_to(4)
    healthy, spared = (
        page.reading["measures"]["healthy"],
        page.reading["twin"]["measures"]["healthy"],
    )
    vaccinated = spared - healthy
    assert vaccinated > 200
    assert ours["cases"] == ours["immune"] - vaccinated


def test_each_trial_of_the_epidemic_counts_its_own_cases():
    rows = lifelab.run_experiment(
        rule=lifelab.model("epidemic"),
        vary={"strength": [4, 30]},
        event={"kind": "meteor", "generation": 1, "state": "immune"},
        parameters={"ill": 0.05, "contagion": 1},
        size=16,
        trials=2,
    )
    assert {row["final_immune"] for row in rows} == {256}
    assert [row["final_cases"] > 200 for row in rows] == [True, True, False, False]


def test_a_sandpile_of_one_row_has_a_height():
    assert 0 < run_of("sandpile", np.full((1, 8), 2)).series(1)["height"][-1] < 3


def test_gray_scott_takes_a_heavy_dose():
    world = np.zeros((16, 16, 2), np.float32)
    world[..., 0], world[4:12, 4:12, 1] = 1, 1
    assert 0 < lifelab.step(world, 10, lifelab.model("gray-scott"))[..., 1].max() <= 1


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_lenia_lives_on_from_its_own_start(seed):
    page = Page(model="lenia", seed=seed)
    page.go_to(150)
    assert page.reading["measures"]["value"] > 0.05


# Wolves and sheep


def test_wolves_follow_the_sheep_up_and_down():
    curves = run_of("wolves-and-sheep").series(1000)
    sheep, wolves = curves["sheep"][200:], curves["wolf"][200:]
    assert 50 < min(sheep.min(), wolves.min()) < max(sheep.max(), wolves.max()) < 800
    lags = np.arange(-50, 51)  # A cycle takes about 100 generations.
    alike = [np.corrcoef(sheep, np.roll(wolves, -lag))[0, 1] for lag in lags]
    assert 20 < lags[np.argmax(alike)] < 50
    assert max(alike) > 0.6


def test_sheep_gain_energy_from_grass_alone():
    run = run_of("wolves-and-sheep", wolves=0, regrowth=0)
    for generation in range(12):
        before, after = run.world(generation), run.world(generation + 1)
        eaten = before["grass"].sum() - after["grass"].sum()
        energy = [sum(each.energy for each in world["agents"]) for world in (before, after)]
        assert energy[1] == energy[0] - len(before["agents"]) + 5 * eaten


# Sugarscape


def test_sugarscapes_people_keep_their_number_and_a_cell_each_and_grow_unequal():
    run = run_of("sugarscape")
    first, last = run.world(0)["agents"], run.world(120)["agents"]
    assert len({(one["y"], one["x"]) for one in last}) == len(first) > 200
    wealth = np.array([one["wealth"] for one in last])
    gini = abs(wealth[:, None] - wealth).mean() / wealth.mean() / 2
    curve = run.series(120)["inequality"]
    assert curve[-1] == pytest.approx(gini)
    assert curve[1] < 0.3 < 0.4 < curve[-1]


@pytest.mark.parametrize(("sight", "goal", "found"), [(1, 0, 0), (2, 2, 1), (3, 3, 4), (5, 3, 4)])
def test_a_gatherer_takes_the_nearest_of_the_most_sugar_in_sight(sight, goal, found):
    sugar = np.array([[0, 0, 1, 4, 0, 4, 0, 0, 0, 0, 0, 0]])
    one = {"y": 0, "x": 0, "wealth": 9, "appetite": 2, "sight": sight, "years": 9}
    world = run_of("sugarscape", {"sugar": sugar, "capacity": sugar, "agents": [one]}).world(1)
    assert (world["agents"][0]["x"], world["agents"][0]["wealth"]) == (goal, 7 + found)
    assert world["sugar"].sum() == sugar.sum() - found


# SEIR


def test_everyone_incubates_and_is_ill_for_exactly_the_days_set():
    start = values(page_of("seir", 12, ill=0.05))
    days = {"contagion": 1, "incubation": 3, "illness": 5}
    worlds = lifelab.history(start, 60, lifelab.model("seir"), seed=1, parameters=days)
    health = np.array([world["health"] for world in worlds])
    assert np.array_equal((health == 1).sum(axis=0), 3 * (start["health"] == 0))
    assert ((health == 2).sum(axis=0) == 5).all()


@pytest.mark.parametrize(("chance", "spreads"), [(0.17, False), (0.35, True)])
def test_the_outbreak_has_the_threshold_of_bond_percolation(chance, spreads):
    """With eight neighbours that is near 1/4, for the chance over the whole illness."""
    contagion = 1 - (1 - chance) ** (1 / 2)
    page = page_of("seir", 64, ill=0.002, contagion=contagion, illness=2, contacts=1)
    page.go_to(lifespan(page))
    share = page.reading["measures"]["recovered"] / 64**2
    assert share > 0.8 if spreads else share < 0.1


def test_a_lockdown_begins_on_its_day():
    cases = run_of("seir", lockdown=30, contacts=0).series(40)["new_cases"]
    assert np.flatnonzero(cases > 0)[-1] == 29


# Evacuation


def test_nobody_leaves_but_by_the_door_and_two_doors_are_quicker():
    wide, narrow = (page_of("evacuation", "28x20", doors=d) for d in ("one wide", "two narrow"))
    times = lifespan(wide), lifespan(narrow)
    people = run_of("evacuation", values(page_of("evacuation", "28x20"))).series(times[0])["person"]
    assert set(-np.diff(people)) == {0, 1, 2, 3, 4}
    assert people[0] / 4 < times[1] < times[0]


def test_the_floor_field_leads_round_a_wall_and_not_through_it():
    room = np.array([[1, 0, 2, 3], [0, 0, 2, 0], [0, 0, 2, 0], [0, 0, 0, 0]])
    world = run_of("evacuation", room, confusion=0).world(30)
    assert world["distance"][0, 0] == pytest.approx(3 + 3 * 2**0.5)
    assert 1 not in world["room"]
    walled_in = np.pad([[1]], 1, constant_values=2)
    assert np.array_equal(run_of("evacuation", walled_in).world(5)["room"], walled_in)


# Two lanes


@pytest.mark.parametrize("lanes", [2, 5])
def test_vehicles_change_lanes_and_none_is_lost(lanes):
    road = np.random.default_rng(1).choice(4, (lanes, 100), p=[0.8, 0.15, 0.04, 0.01])
    run = run_of("two-lanes", road)
    curves, last = run.series(200), run.world(200)["vehicle"]
    assert np.array_equal(np.bincount(last.ravel()), np.bincount(road.ravel()))
    assert np.array_equal(last == 3, road == 3)
    assert curves["lane_changes"][1:].sum() > 50


@pytest.mark.parametrize("cars", [10, 40])
def test_without_chance_the_flow_is_the_lesser_of_free_and_jammed(cars):
    road = np.tile(np.arange(100) < cars, (2, 1)).astype(int)
    flow = run_of("two-lanes", road, dawdle=0).series(200)["flow"][-1]
    assert flow == pytest.approx(min(5 * cars / 100, 1 - cars / 100))


def test_cars_pass_a_lorry_only_by_changing_lanes():
    road = np.zeros((2, 100), int)
    road[0, :5] = 1, 1, 1, 1, 2
    runs = (run_of("two-lanes", road, dawdle=0, overtaking=chance) for chance in (0, 1))
    assert [run.world(100)["speed"].sum() for run in runs] == [5 * 2, 4 * 5 + 2]


# Snowflake


def test_the_snowflake_has_six_like_arms_and_mirrors():
    page = page_of("snowflake", 41, vapour=0.5)
    page.go_to(lifespan(page))
    cells = {(y, x) for y, x in (np.argwhere(values(page) >= 1) - 20).tolist()}
    assert cells == {(x, x - y) for y, x in cells} == {(x, y) for y, x in cells}
    assert (0, 18) in cells
    assert len(cells) < 0.6 * (3 * 18 * 19 + 1)  # Of the hexagon that it spans.


def test_far_from_the_rim_the_flake_gains_only_its_frost():
    start = values(page_of("snowflake", 41))
    assert run_of("snowflake", start, frost=0).world(15).sum() == pytest.approx(start.sum())
    assert run_of("snowflake", start, frost=0.01).world(1).sum() == pytest.approx(
        start.sum() + 0.07
    )


# Cooperation


@pytest.mark.parametrize("temptation", [1.3, 1.85])
def test_cooperation_is_the_game_played_cell_by_cell(temptation):
    world = (np.random.default_rng(1).random((9, 14)) < 0.8).astype(int)

    def nine(y, x):
        return [((y + a) % 9, (x + b) % 14) for a, b in product((-1, 0, 1), repeat=2)]

    def score(cell):
        return sum(world[other] for other in nine(*cell)) * (1 if world[cell] else temptation)

    copied = [world[max(nine(y, x), key=score)] for y, x in np.ndindex(world.shape)]
    assert run_of("cooperation", world, temptation=temptation).world(1).ravel().tolist() == copied


def test_one_defector_makes_a_kaleidoscope():
    world = run_of("cooperation", opening="one defector").world(60)
    assert 0.1 < world.mean() < 0.9
    assert np.array_equal(world, np.rot90(world))


# Aggregation


def test_the_clusters_dimension_is_the_published_one():
    logs = []
    for seed in range(1, 7):
        curves = run_of("aggregation", seed=seed, walkers=20).series(90)
        grown = curves["stuck"] >= 100
        logs.append(np.log([curves["radius"][grown], curves["stuck"][grown]]))
    dimensions = [np.polyfit(*each, 1)[0] for each in logs]
    assert np.mean(dimensions) == pytest.approx(1.71, abs=0.1)


def test_each_particle_sticks_beside_an_earlier_one_until_the_edge():
    page = page_of("aggregation", 31, walkers=1)
    page.go_to(last := lifespan(page))
    cluster, arrival = values(page).values()
    assert cluster[1:-1, 1:-1].sum() == cluster.sum() - 1
    assert arrival.max() == last
    for y, x in np.argwhere(arrival):
        earlier = (cluster > 0) & (arrival < arrival[y, x])
        assert lifelab.neighbours(earlier, "von_neumann")[y, x]
