"""A model's trials: each has a state of its own, and its fate and measures are of that state."""

import random
from collections import deque
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import lifelab
from driving import Page
from keepers import KEEPERS, plain_loop
from lifelab import LifeError, read_model, run_experiment
from lifelab.experiments.design import experiment_from
from lifelab.work import finish
from student_code import FORMULA

pytestmark = pytest.mark.filterwarnings("ignore:Line", "ignore:Each trial")

LINE = """
import numpy as np
SHAPE = (20,)
STATES = {"bare": "black", "moss": "green"}
def start(shape): return np.zeros(shape, int)
"""
GROWING = (
    LINE
    + "def next_generation(world, rate=1):\n"
    + "    world[: world.sum() + rate] = 1\n    n = world.sum()\n"
)


def rows_of(source, **settings):
    rule = read_model(source) if isinstance(source, str) else source
    with ThreadPoolExecutor(1) as executor:
        return run_experiment(rule=rule, executor=executor, **{"trials": 1, **settings})


def column(rows, name):
    return [row[name] for row in rows]


def only_row(source, **settings):
    side = read_model(source).own_grid.width
    return rows_of(source, **{"vary": "size", "values": [side], "limit": 60, **settings})[0]


@pytest.fixture(scope="module")
def executors():
    from distributed import Client

    with (
        ThreadPoolExecutor(3) as threads,
        ProcessPoolExecutor(2) as processes,
        Client(n_workers=1, dashboard_address=None, threads_per_worker=2) as client,
    ):
        yield threads, processes, client.get_executor()


@pytest.mark.parametrize("way", KEEPERS)
def test_trials_are_plain_loops_in_any_order_and_on_any_executor(way, executors):
    settings = {
        "rule": read_model(KEEPERS[way]),
        "vary": "gain",
        "values": [1, 2],
        "trials": 3,
        "limit": 9,
    }
    rows, *others = (run_experiment(executor=each, **settings) for each in executors)
    assert others == [rows, rows]
    for row in rows:
        (cells, *_), _ = plain_loop(KEEPERS[way], row["seed"], 9, [(0, "gain", row["gain"])])
        assert [row[f"final_{name}"] for name in "abc"] == np.bincount(
            np.ravel(cells), minlength=3
        ).tolist()
    study, found = experiment_from(settings), {}
    finish(study.perform(deque(random.Random(1).sample(range(6), 6)), found.__setitem__))
    table = study.table([found[number][0] for number in study.table_order()])[1]
    assert [list(row) for row in table] == [list(row.values()) for row in rows]


days, calls = np.zeros((8, 8), int), []


class Clinic:
    visits = 0


def fall_ill(world):
    Clinic.visits += 1
    days[world == 1] += 1
    return (days + Clinic.visits) % 2


def bare(world, by=1):
    calls.append(by)
    return np.roll(fall_ill(world), by * len(calls))


def test_a_bare_functions_trials_copy_the_globals_that_it_names(executors):
    start = np.eye(8, dtype=int)
    settings = {"rule": bare, "vary": "by", "values": [1], "trials": 4, "limit": 7, "start": start}
    found = [
        column(run_experiment(executor=each, **settings), "final_population") for each in executors
    ]
    assert (days.any(), calls, Clinic.visits) == (False, [], 0)
    try:
        plain = lifelab.step(start, 7, bare)  # This calls it as Python would.
        assert (len(calls), Clinic.visits) == (7, 7)
    finally:
        days[...], calls[:], Clinic.visits = 0, [], 0
    assert found == [[plain.sum()] * 4] * 3


def test_a_bare_function_whose_globals_cannot_be_copied_is_refused():
    ticks = (n for n in range(99))
    with pytest.raises(LifeError, match=r"generator that cannot be copied.*read_model"):
        rows_of(lambda world: world * 0 + next(ticks), values=[0.5], size=4)


@pytest.mark.parametrize(
    "draw",
    [
        "np.random.default_rng().random(20)",
        "np.random.RandomState().rand(20)",
        "np.array([random.Random().random() for _ in world])",
        "(np.random.seed(), np.random.rand(20))[1]",
        "(random.seed(), np.array([random.random() for _ in world]))[1]",
        "OWN.random(20)",
        "np.array([DICE.random() for _ in world])",
        "1 - lifelab.step(world * 0, 1, lambda w, rng: rng.random(20) < 0.02)",
    ],
)
def test_randomness_without_a_seed_gets_one_from_the_run(draw):
    top = "import random, lifelab\nOWN, DICE = np.random.default_rng(), random.Random()\n"
    source = (
        LINE + top + f"def next_generation(world, chance=0.02): return world | ({draw} < chance)"
    )
    first, again = (rows_of(source, vary="chance", values=[0.02], trials=6, limit=30) for _ in "12")
    assert first == again
    assert len(set(column(first, "mean_moss"))) > 3
    assert not read_model(source).cautions


def test_a_cycle_is_measured_to_the_limit():
    source = """
import numpy as np
SHAPE = (40,)
def start(shape, cars=10): return np.arange(shape[0]) < cars
def next_generation(world):
    go = (world == 1) & (np.roll(world, -1) == 0)
    return world - go + np.roll(go, 1), {"moving": go.sum(), "first": world.argmax()}
"""
    settings = {"vary": "cars", "values": [1, 4, 10, 30]}
    rows = rows_of(source, **settings)
    assert column(rows, "mean_moving") == [1, 4, 10, 10]
    assert set(column(rows, "fate")) == {"oscillates"}
    stepped = rows_of(source.replace("(world):", "(world, rng):"), **settings)
    for name in ("final_first", "peak_first", "mean_first"):
        assert column(rows, name) == column(stepped, name)


def test_a_number_has_its_columns_whenever_it_is_returned():
    early = rows_of(
        GROWING + "    return world, {'young': n} if n < 4 else {}",
        vary="rate",
        values=[1],
        limit=10,
    )
    assert [early[0][f"{kind}_young"] for kind in ("final", "peak", "mean")] == [3, 3, None]
    for late in ("{'tally': n} if n % 5 == 0 else {}", "{'tally': n if n % 5 == 0 else np.nan}"):
        rows = rows_of(GROWING + f"    return world, {late}", vary="rate", values=[1, 5], limit=10)
        assert column(rows, "final_tally") == [10, 20]
    some = rows_of(
        GROWING + "    return world, {'fast': 1} if rate > 1 else {}", vary="rate", values=[1, 5]
    )
    assert column(some, "final_fast") == [None, 1]


def test_a_kind_of_agent_that_is_gone_or_never_came_counts_0():
    source = """
SHAPE = (4,)
def start(shape): return {"agents": [{"x": 0, "kind": "egg"}]}
def next_generation(world, generation, hatches=3):
    if generation == hatches: world["agents"][0]["kind"] = "hen"
    return world
"""
    rows = rows_of(source, vary="hatches", values=[99, 3], limit=9)
    assert [(row["final_egg"], row["final_hen"], row["peak_egg"]) for row in rows] == [
        (1, 0, 1),
        (0, 1, 1),
    ]
    assert lifelab.simulate(read_model(source)).series(4)["hen"].tolist() == [0, 0, 0, 1, 1]


def test_a_number_named_like_a_state_leaves_its_count_alone():
    row = rows_of(GROWING + "    return world, {'moss': -n}", vary="rate", values=[1], limit=5)[0]
    assert (row["final_moss"], row["final_moss_returned"]) == (5, -5)


def summary_of(source, **settings):
    study, found = experiment_from({"rule": read_model(source), **settings}), {}
    finish(study.perform(deque(range(study.count)), found.__setitem__))
    page, recipe = Page(), {"version": 2, "settings": {"rule": study.runs[0].rule.data, **settings}}
    tally = ""
    for rows in found.values():
        tally, summary = page("experiments.tally", recipe=recipe, earlier=tally, rows=rows).values()
    return summary, study.table([rows[0] for rows in found.values()])


@pytest.mark.parametrize("scale", [1e-15, 1e-200, 1e200])
def test_means_keep_their_digits_however_tiny_or_vast(scale):
    source = (
        LINE
        + f"def next_generation(world, rng, k=1): return world, {{'x': rng.random() * {scale}}}"
    )
    summary, (columns, rows) = summary_of(source, vary="k", values=[1], trials=4, limit=3)
    finals = np.array([row[columns.index("final_x")] for row in rows]) / scale
    mean, margin = summary["points"][0]["final_x"].values()
    assert (mean / scale, margin / scale) == pytest.approx(
        (finals.mean(), finals.std(ddof=1) / 2 * 3.182446)
    )


def test_a_parameter_named_recovery_is_not_the_recovery_time():
    source = GROWING.replace("rate", "recovery") + "    return world"
    settings = {"vary": "recovery", "values": [2], "trials": 1}
    assert "recovery" not in summary_of(source, **settings)[0]["points"][0]
    struck, _ = summary_of(
        source, **settings, event={"kind": "plague", "share": 1, "generation": 30}
    )
    assert (struck["varied"], struck["points"][0]["recovery"]["mean"]) == ("recovery_value", 10)


@pytest.mark.parametrize(
    ("keeping", "step", "fate"),
    [
        ("n = 0", "global n; n += 1; return world + (n == 5000)", "unsettled"),
        ("n = [0]", "m = n; m[0] += 1; return world + (n[0] == 5000)", "unsettled"),
        ("n = 0", "global n; n += 1; w = world; w[0] = n == 5000; return world", "unsettled"),
        ("class C: n = 0", "C.n += 1; return world + (C.n == 5000)", "unsettled"),
        ("log = []", "log.append(1); return world + (len(log) == 5000)", "unsettled"),
        (
            "w = np.zeros(20, int); held = {'w': w}; n = 0",
            "global n; n += 1; held['w'] += n == 5000; return world + w",
            "unsettled",
        ),
        ("sums = {'w': 0}", "sums['w'] += world.sum() + 1; return world", "dies"),
        ("def start(shape): return np.random.rand(*shape) < 0", "return world", "dies"),
        (
            "def start(shape):\n    global draw\n    draw = np.random.rand\n    return [0] * 20",
            "return world + (draw() < 1e-9)",
            "unsettled",
        ),
        ("from random import random as r", "return world + (r() < 1e-9)", "unsettled"),
        ("n = 0", "global n; n += 1; return world, {'time': n}", "unsettled"),
        ("n = 0", "global n; n = (n + 1) % 7; return world + (n == 9)", "oscillates"),
        ("n = 0", "global n; n += 1; print(f'step {n}'); return world", "dies"),
        ("log = []", "log.append(world.sum()); return world", "dies"),
        ("class C: n = 0", "C.n += 1; return world", "dies"),
        ("n = 0\nlog = {}", "global n; n = n + 1; log[n] = 1; return world", "dies"),
        ("n = 0", "global n; n += 1\n    if n % 9 == 0: print(n)\n    return world", "dies"),
        ("import time", "t = time.time(); print(time.time() - t); return world", "dies"),
        ("import time\ndef now(): return time.time()\nprint(now())", "return world", "dies"),
        ("from functools import cache\n@cache\ndef f(k): return k", "return world * f(1)", "dies"),
        ("BORN = {3, 9}", "return np.isin(world, list(BORN))", "dies"),
    ],
)
def test_a_fate_is_of_all_that_can_decide_anything(keeping, step, fate):
    source = f"{LINE}{keeping}\ndef next_generation(world):\n    {step}"
    page = Page()
    page("models.run", source=source)
    page("timeline.run_to_the_end", limit="200")
    assert only_row(source)["fate"] == page.reading["outcome"]["fate"] == fate


@pytest.mark.parametrize(
    ("world", "population"),
    [
        ("np.full(shape, -20.0)", 6),
        ("np.full(shape, 256)", 6),
        ("np.array([1e-9, 0, 0, 0, 0, 5])", 2),
        ("{'a': np.zeros(shape), 'b': np.ones(shape)}", 0),
        ("{'a': np.zeros(shape), 'agents': [{'x': 1}]}", 0),
    ],
)
def test_a_world_with_anything_in_it_has_not_died(world, population):
    row = only_row(
        f"import numpy as np\nSHAPE = (6,)\ndef start(shape): return {world}\n"
        "def next_generation(w): return w"
    )
    assert (row["fate"], row["final_population"]) == ("still", population)


def test_a_model_that_is_told_the_generation_is_never_proven_still():
    assert (
        only_row(LINE + "def next_generation(w, generation): return w + (generation == 99)")["fate"]
        == "unsettled"
    )


def test_life_as_a_model_settles_as_late_as_life_does():
    settings = {"values": [0.35], "size": 24, "trials": 24, "limit": 200}
    ours, lifes = (
        column(rows, "lifespan")
        for rows in (rows_of(FORMULA, **settings), rows_of(lifelab.read_rule("Life"), **settings))
    )
    assert ours == lifes
    assert None in ours and any(128 < (lifespan or 0) <= 200 for lifespan in ours)


def test_every_function_gets_the_varied_parameter():
    finishing = GROWING.replace("rate=1", "rate=1, goal=5") + "    return world\n"
    for declared in ("goal=5", "goal=3", "goal"):
        source = finishing + f"def finished(world, {declared}): return world.sum() >= goal"
        assert column(rows_of(source, vary="goal", values=[3, 5, 12]), "lifespan") == [3, 5, 12]
    sown = (
        LINE
        + "def start(shape, seeds=2): return np.arange(20) < seeds\n"
        + "def next_generation(w, seeds=10): return w"
    )
    assert column(rows_of(sown, vary="seeds", values=[9, 10, 11]), "final_moss") == [9, 10, 11]
    assert (
        "Line 6: “seeds” has the default 10 in next_generation, but 2 here"
        in read_model(sown).cautions[0]["message"]["en"]
    )


def test_a_menu_and_several_factors_give_every_combination():
    source = LINE + "RANGES = {'mode': ['calm', 'in panic']}\n"
    source += "def next_generation(w, mode='calm', a=0, b=0): return w, {'x': len(mode) + a + b}"
    rows = rows_of(source, vary={"mode": "calm, in panic", "a": [0, 10], "b": [100]}, limit=1)
    assert column(rows, "final_x") == [104, 114, 108, 118]


def test_density_is_heeded_where_the_model_has_one():
    (row,) = rows_of(lifelab.model("forest-fire"), vary="size", values=[8], density=1)
    assert row["final_ash"] == 64


FIRE = {"rule": "fire", "vary": "size", "values": [8]}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({**FIRE, "rule": "sandpile", "density": 0.3}, "“density” would change nothing"),
        ({**FIRE, "edges": "walls"}, "edges are up to its code"),
        ({**FIRE, "edges": "torus"}, "edges are up to its code"),
        ({"rule": "fire", "values": [0.1], "start": [[1, 2]]}, "only the model's start takes it"),
        ({"values": [0.1], "by_values": [3]}, "names no second factor"),
        (
            {"values": [0.1], "event": {"kind": "plague", "radius": 3}},
            "“radius” would change nothing",
        ),
        (
            {"vary": "size", "values": [8], "start": "3o!", "density": 0.2},
            "not start from a random soup",
        ),
        ({"vary": "size", "values": "1,500"}, "may be one number or several"),
        ({"vary": "size", "values": "500, 1,500"}, "may be one number or several"),
        ({"vary": "size", "values": "500,1,000"}, "may be one number or several"),
        ({"values": "0,5; 0,25"}, "may be one number or several"),
    ],
)
def test_a_setting_that_nothing_would_heed_is_refused(settings, words):
    if rule := settings.get("rule"):
        settings = {**settings, "rule": lifelab.model(rule.replace("fire", "forest-fire"))}
    with pytest.raises(LifeError, match=words):
        run_experiment(trials=1, **settings)


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("500, 1,000", [500, 1000]),
        ("1,000 2,500; 10,000", [1000, 2500, 10000]),
        ("100,200,300", [100, 200, 300]),
        ("50,100", [50, 100]),
        ("8,16, 32", [8, 16, 32]),
        ("5，100、200", [5, 100, 200]),
    ],
)
def test_values_are_read_as_they_were_meant(typed, values):
    assert experiment_from({"vary": "size", "values": typed}).points == tuple(zip(values))


@pytest.mark.parametrize("way", ["linked agents", "layers and generation", "closure"])
def test_the_board_as_it_is_means_its_whole_state(way):
    page = Page()
    page("models.run", source=KEEPERS[way].replace("rng.integers(2)", "1").replace("< 0.1", "< 0"))
    page.go_to(4)
    typed = {"start": "board", "vary": "gain", "values": "1", "trials": "1", "limit": "5"}
    recipe = page("experiments.recipe_from", typed=typed)
    ((_, (row,)),) = page("experiments.work", recipe=recipe, dealt=[0], more=False)["finished"]
    page.go_to(9)
    assert [row[-1][name][0] for name in "abc"] == [
        page.reading["measures"][name] for name in "abc"
    ]
    trial = Page()
    trial(
        "saves.open_file",
        text=page("experiments.run_file", recipe=recipe, number=0),
        generation="3",
    )
    reloaded = Page()
    reloaded("saves.open_file", text=trial("saves.save"), generation="5")
    assert np.array_equal(reloaded.picture(), page.picture())


@pytest.mark.parametrize(
    "keeping",
    [
        "seen = set()\ndef add(to): to.add(len(to))\ndef grow(): add(seen); return len(seen)",
        "seen = set()\ndef grow(): (mine := seen).add(len(mine)); return len(seen)",
        "class A: pass\nall = {A()}\n"
        "def grow():\n    for a in all: a.n = getattr(a, 'n', 0) + 1\n    return a.n",
    ],
)
def test_no_trial_inherits_a_set(keeping):
    source = f"{LINE}{keeping}\ndef next_generation(world): return world, {{'n': grow()}}"
    rows = rows_of(source, vary="size", values=[20], trials=3, limit=4)
    assert column(rows, "final_n") == [4, 4, 4]


def test_finished_first_sees_the_start_and_not_an_empty_board():
    source = """
first = None
def next_generation(world, p=1):
    world.flat[world.argmax()] = 0
    return world
def finished(world):
    global first
    first = world.sum() if first is None else first
    return world.sum() <= first / 2
"""
    (row,) = rows_of(source, vary="p", values=[1], start=np.eye(8, dtype=int))
    assert (row["fate"], row["lifespan"]) == ("finished", 4)


@pytest.mark.parametrize(("world", "name"), [("{'heat': heat}", "heat"), ("heat", "value")])
def test_a_number_named_like_a_layer_is_not_mixed_with_its_mean(world, name):
    source = (
        f"import numpy as np\nSHAPE = (2,)\nheat = np.full(2, 99.0)\ndef start(s): return {world}"
    )
    row = only_row(source + f"\ndef next_generation(world): return world, {{'{name}': 1}}")
    assert row[f"peak_{name}"] == 1


def test_a_parameter_of_start_is_heeded_beside_a_given_map_unless_that_replaces_its_work():
    given = {"values": [0, 0.5], "start": np.ones((4, 4), int), "limit": 0}
    rows = rows_of(lifelab.model("wolves-and-sheep"), vary="sheep", **given)
    assert column(rows, "final_sheep") == [0, 8]
    with pytest.raises(LifeError, match="“ill” would change nothing"):
        rows_of(lifelab.model("seir"), vary="ill", **given)


@pytest.mark.parametrize(
    ("default", "typed", "due"),
    [("None", "1, 2.5", [1, 2.5]), ("True", "True, False", [1, 0]), ("[3]", [[1], [2]], [1, 2])],
)
def test_a_parameter_that_is_no_number_can_be_varied(default, typed, due):
    source = f"{LINE}def next_generation(w, p={default}): return w, {{'p': np.sum(p or 0) * 1}}"
    assert column(rows_of(source, vary="p", values=typed, limit=1), "final_p") == due


def test_trials_that_would_share_their_randomness_say_so():
    source = LINE + "own = np.random.default_rng(42)\n"
    source += "def next_generation(world): return own.random(20) < 0.5"
    with pytest.warns(UserWarning, match="draws the same numbers"):
        rows_of(source, vary="size", values=[20], trials=2, limit=1)
    unseeded = {"rule": read_model(source.replace("42", "")), "vary": "size", "values": [20]}
    assert not experiment_from(unseeded).doubt


def bare_life(world):
    count = lifelab.neighbours(world)
    return (count == 3) | ((count == 2) & (world == 1))


def test_a_bare_function_settles_unless_it_may_draw():
    settings, draw = {"values": [0.3], "trials": 4, "size": 10, "limit": 200}, random.random
    fates = column(rows_of(lifelab.read_rule("B3/S23"), **settings), "fate")
    assert column(rows_of(bare_life, **settings), "fate") == fates != ["unsettled"] * 4
    settings |= {"trials": 1, "limit": 5}
    for drawing in (lambda w: w * (draw() < 2), lambda w: w * (random.gauss(0, 1) < 99)):
        assert column(rows_of(drawing, **settings), "fate") == ["unsettled"]


def test_a_function_that_no_other_process_can_import_is_tried_in_this_one(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    settings = {"values": [0.3], "trials": 40, "size": 8, "limit": 2}
    rows = run_experiment(rule=lambda world: bare_life(world), **settings)
    assert rows == run_experiment(rule=bare_life, **settings)
