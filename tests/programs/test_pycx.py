"""Programs in the form of Sayama's textbook run unchanged as models."""

import sys

import numpy as np
import png
import pytest
from textbook_programs import HEAD, POND, REACTION, RUMOUR, TAIL, TRAILS, VOTE, plain_run

from driving import Page
from lifelab import LifeError, read_model, read_run, run_experiment, simulate, step


def program(initialize, observe, update, top=""):
    functions = {"initialize": initialize, "observe": observe, "update": update}
    body = "".join(
        f"def {name}():\n    global a, b\n    {code}\n" for name, code in functions.items()
    )
    return f"{HEAD}{top}\n{body}{TAIL}"


def on_the_board(source):
    page = Page()
    assert page("programs.prepare", text=source, files={})["kind"] == "model"
    page("models.run", source=source)
    return page


def cautions_of(page):
    return " ".join(each["message"]["en"] for each in page.session.world.rule.cautions)


@pytest.mark.parametrize(
    ("source", "layers"),
    [(VOTE, ["config"]), (RUMOUR, ["town"]), (REACTION, ["u", "v"]), (TRAILS, ["scent"])],
    ids=["swap", "lists", "fields", "agents"],
)
def test_runs_asked_in_turns_and_backwards_are_the_plain_program(source, layers):
    runs = {seed: simulate(read_model(source), seed=seed) for seed in (1, 2)}
    for generation in (0, 4, 1, 5):
        for seed, run in runs.items():
            world, plain = run.world(generation), plain_run(source, seed, generation)
            for name in layers:
                ours = world[name] if isinstance(world, dict) else world
                assert np.array_equal(ours, getattr(plain, name))


def test_it_needs_no_matplotlib_and_no_window(monkeypatch):
    for name in ("matplotlib", "pylab", "tkinter", "pycxsimulator"):
        monkeypatch.setitem(sys.modules, name, None)
    assert simulate(read_model(f"{VOTE}# again")).world(1).shape == (12, 12)


def test_points_are_agents_where_observe_puts_them():
    agents = simulate(read_model(TRAILS)).world(3)["agents"]
    plain = plain_run(TRAILS, 1, 3).agents
    assert [(a["x"], a["y"], a["kind"]) for a in agents] == [(a.y, a.x, "green") for a in plain]

    run, plain = simulate(read_model(POND)), plain_run(POND, 1, 6)
    places = sorted((a["kind"], a["x"], a["y"]) for a in run.world(6)["agents"])
    cells = [(a.type, min(99, int(a.x * 100)), int(a.y * 100)) for a in plain.agents]
    assert places == sorted(cells)
    series = run.series(6)
    assert series["fish"][1:].tolist() == plain.history
    assert series["pike"][-1] == sum(a.type == "pike" for a in plain.agents)


def test_states_have_the_programs_names_and_observe_keeps_its_records():
    series, plain = simulate(read_model(RUMOUR)).series(5), plain_run(RUMOUR, 1, 5)
    assert series["bored"].tolist() == [0, *series["told"][1:]] == plain.told
    assert plain.told[-1] > 1


LABS = ["#000000", "#ff2a2a", "#2aff68"]


@pytest.mark.parametrize(
    ("options", "colours"),
    [
        ("cmap=cm.bwr, vmin=0, vmax=2", ["#0000ff", "#fffefe", "#ff0000"]),
        ("cmap='bwr_r', vmin=0, vmax=2", ["#ff0000", "#fefeff", "#0000ff"]),
        ("cmap=own", ["#000000", "#008000", "#ffa500"]),
        ("cmap=cm.binary, vmin=0, vmax=2", LABS),
        ("cmap='nonesuch', vmin=0, vmax=2", LABS),
    ],
)
def test_states_have_the_colours_of_a_cmap_that_is_not_grey(options, colours):
    top = "own = matplotlib.colors.ListedColormap(('k', 'green', 'orange'))"
    update = "b += 1; a = eye(4) * (2 if b < 9 else 7)"
    source = program("a = eye(4); b = 0", f"imshow(a, {options})", update, top)
    page = on_the_board(source)
    assert [state.colour for state in page.session.world.rule.palette][:3] == colours
    page.go_to(9)  # A state past the last colour is no error.
    assert page.session.world.as_python().max() == 7


def test_constants_and_setters_are_parameters_unless_something_was_made_from_them():
    assert read_model(VOTE).parameters == {"p": 0.45, "quorum": 5}
    assert read_model(RUMOUR).parameters == {"eagerness": 0.7}
    assert read_model(VOTE).takers("p") == ("start",)
    changed = simulate(read_model(VOTE), parameters={"p": 0.3, "quorum": 4}).world(2)
    edited = VOTE.replace("0.45", "0.3").replace("quorum = 5", "quorum = 4")
    assert np.array_equal(changed, plain_run(edited, 1, 2).config)
    shy = simulate(read_model(RUMOUR), parameters={"eagerness": 0}).series(5)
    assert shy["bored"][-1] == 1


def test_an_experiment_varies_a_constant():
    settings = {"vary": "p", "values": [0, 1], "trials": 2, "limit": 20}
    rows = run_experiment(rule=read_model(VOTE), **settings)
    assert [row["final_population"] for row in rows] == [0, 0, 144, 144]


@pytest.mark.parametrize("source", [VOTE, RUMOUR], ids=["array", "lists"])
def test_a_given_board_is_written_into_the_programs_array(source):
    model = read_model(source)
    assert not step(np.zeros(model.declared.shape, int), 2, model).any()
    with pytest.raises(LifeError, match="board is set in its code"):
        step(np.zeros((5, 5), int), 1, model)


def test_the_pencil_and_events_reach_the_program_and_the_run_file_replays():
    page = on_the_board(VOTE.replace("0.45", "0").replace("quorum = 5", "quorum = 1"))
    page.draw((0, 0))
    page.go_to(1)
    assert page.session.world.population == 9
    page.put("meteor", twin=True, generation=2, x=0, y=0, radius=20)
    page.go_to(3)
    assert page.session.world.population == 0
    assert [int(np.count_nonzero(pane)) > 0 for pane in page.pictures()][:2] == [False, True]
    page.go_to(1)
    assert page.session.world.population == 9
    run = read_run(page("saves.keep")["current"]["text"])
    assert run.series(3)["population"].tolist() == [1, 9, 0, 0]


def test_a_meteor_takes_agents_out_of_the_programs_list():
    page = on_the_board(POND)
    page.put("meteor", generation=1, x=0, y=0, radius=40)
    page.go_to(1)
    left = len(page.session.world.agents)
    page.go_to(2)
    assert 0 < left < 21
    assert page.session.world.measures()["fish"].value == left + 1
    assert not cautions_of(page)


def test_an_event_that_cannot_reach_the_program_says_so():
    page = on_the_board(program("a, b = rand(9), rand(9)", "plot(a, b, '.')", "a = a * 0.9"))
    page.put("meteor", generation=1, x=0, y=0, radius=200)
    page.go_to(2)
    assert "last only until the next step" in cautions_of(page)


@pytest.mark.parametrize(
    ("observe", "update", "warned"),
    [
        ("imshow(b)", "a = roll(a, 1); b = a.copy()", True),
        ("b.fill(0); b[a > 0] = 1; imshow(b.T)", "a = roll(a, 1)", True),
        ("imshow(b)", "b[0, 0] = b[1, 1]", False),
        ("imshow(b)", "b[0][0] += 1", False),
    ],
)
def test_the_pencil_on_an_array_that_is_only_drawn_says_so(observe, update, warned):
    page = on_the_board(program("a, b = eye(6), eye(6)", observe, update))
    page.go_to(1)
    assert not cautions_of(page)
    page.draw((0, -3))
    page.go_to(2)
    assert ("no step reads it" in cautions_of(page)) == warned


def test_a_still_board_is_proven_unless_update_may_draw():
    assert read_model(VOTE).deterministic
    assert not read_model(VOTE.replace(">= quorum", ">= quorum or random() < 1e-9")).deterministic
    warmed = program("a = eye(4); update()", "imshow(a)", "a[0, 0] += random() < 1e-9")
    assert not read_model(warmed).deterministic
    rows = run_experiment(rule=read_model(VOTE), vary="p", values=[1], trials=1, limit=50)
    assert rows[0]["fate"] == "still"


@pytest.mark.parametrize(
    ("initialize", "observe", "update", "expected"),
    [
        ("a = eye(4, 6)", "imshow(a.T)", "a = roll(a, 1, 0)", np.roll(np.eye(4, 6), 1, 0).T),
        ("a = eye(4); b = [[1, 2]]", "pass", "a = b[0][0] - a", 1 - np.eye(4)),
        ("a = eye(4)", "imshow(a * 2)", "a = 1 - a", 1 - np.eye(4)),
        ("a = {'grid': eye(4)}", "pcolor(a['grid'])", "a['grid'] += 1", np.eye(4) + 1),
        ("a = eye(4); b = imshow(a)", "b.set_data(a)", "a = -a", -np.eye(4)),
        ("a = [0, 1, 0, 0]; b = []", "b.append(a); imshow(b)", "a = a[1:] + a[:1]", [1, 0, 0, 0]),
    ],
    ids=["transposed", "unshown", "worked out", "in a dictionary", "set_data", "a line"],
)
def test_the_board_is_found(initialize, observe, update, expected):
    world = simulate(read_model(program(initialize, observe, update))).world(1)
    assert np.array_equal(world, expected)


def test_a_picture_is_read_as_matplotlib_reads_it(tmp_path):
    png.from_array([[0, 255, 0, 0]] * 4, "L").save(path := tmp_path / "map.png")
    source = program(f"a = imread({str(path)!r})", "imshow(a)", "a = roll(a, 1, 1)")
    assert simulate(read_model(source)).world(1).tolist() == [[0, 0, 1, 0]] * 4


def test_fractions_that_come_late_are_kept_and_named():
    late = program("a = eye(4); b = 0", "imshow(a)", "b += 1; a = roll(a, 2) + 0.5 * (b > 2)")
    page = on_the_board(late)
    page.go_to(4)
    assert np.array_equal(page.session.world.as_python(), np.roll(np.eye(4), 8) + 1)
    assert "drop its fractions" in cautions_of(page)


def test_a_program_of_equations_has_nothing_to_put_on_a_board():
    curve = program("a = [0.1]", "plot(a)", "a.append(3 * a[-1] * (1 - a[-1]))")
    with pytest.raises(LifeError, match="nothing to put on a board"):
        read_model(curve)
    script = curve.replace(TAIL, "initialize()\nfor t in range(9):\n    update()\nobserve()\n")
    assert Page()("programs.prepare", text=script, files={})["kind"] == "script"


@pytest.mark.parametrize(
    "loop",
    [
        "initialize()\nwhile True:\n    update()\n    observe()\n    pause(0.1)",
        "def frame(n):\n    update()\nFuncAnimation(figure(), frame)\nshow()",
    ],
)
def test_a_loop_of_the_programs_own_gives_way_to_the_labs(loop):
    page = on_the_board(VOTE.replace(TAIL, loop))
    page.go_to(2)
    assert np.array_equal(page.session.world.as_python(), plain_run(VOTE, 1, 2).config)


def test_mistakes_have_their_lines_and_one_in_observe_does_not_stop_the_run():
    with pytest.raises(LifeError, match="Line 13: NameError"):
        read_model(program("a = eye(4)", "imshow(a)", "a = rol(a, 1)"))
    page = on_the_board(program("a = eye(4)", "imshow(a); titel('a')", "a = roll(a, 1)"))
    page.go_to(3)
    assert "Line 10: NameError" in cautions_of(page)


@pytest.mark.parametrize(
    ("top", "prefix"), [("import scipy as SP", "SP."), ("from scipy import *", "")]
)
def test_scipy_has_numpys_names_as_in_the_first_programs(top, prefix):
    first, update = f"a = {prefix}zeros([4, 4]); a[0, 0] = 1", f"a = {prefix}roll(a, 1, 1)"
    run = simulate(read_model(program(first, "imshow(a)", update, top)))
    assert np.argwhere(run.world(2)).tolist() == [[0, 2]]
