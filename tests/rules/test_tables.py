"""Rule tables, against their definitions and the array world, and the files that hold them."""

import io
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lifelab
from driving import Page
from lifelab.cli import main
from lifelab.core.blocks import Blocks
from lifelab.core.rect import Rect
from lifelab.engine.array import ArrayWorld
from lifelab.engine.create import create_world
from lifelab.formats.write import writing
from lifelab.rules.grid import Grid
from lifelab.rules.table import known
from lifelab.rules.table.neighbourhoods import NEIGHBOURHOODS
from lifelab.rules.table.rule import RuleTable
from lifelab.runs.ending import world_after
from lifelab.runs.run import Run
from lifelab.runs.run_file import RunFile, read_run_file, write_run_file
from lifelab.work import finish
from tools.golly_cases import random_table

DRIFT = """@RULE Drift
Everything moves east.
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b={a}
var c={a}
var d={a}
var w={a}
a,b,c,d,w,w
@COLORS
1 0 255 0
@NAMES
2 stone
@ICONS
whatever
"""
DRIFTING = "x = 2, y = 1, rule = Drift\nAB!"


@pytest.fixture(autouse=True)
def forget_tables():
    yield
    known.forget()


tables = st.builds(
    lambda name, seed, pick: RuleTable.of(
        random_table(
            name, NEIGHBOURHOODS[name].symmetries[pick % len(NEIGHBOURHOODS[name].symmetries)], seed
        )
    ),
    st.sampled_from(list(NEIGHBOURHOODS)),
    st.integers(0, 999),
    st.integers(0, 6),
)


def soup(rule, seed, side):
    rng = np.random.default_rng(seed)
    states = np.where(
        rng.random((side, side)) < 0.7, 1, rng.integers(rule.states, size=(side, side))
    )
    return (states * (rng.random((side, side)) < 0.6)).astype(np.uint8)


@settings(max_examples=40, deadline=None)
@given(
    tables,
    st.sampled_from(["open", "torus", "walls"]),
    st.integers(0, 99),
    st.lists(st.integers(1, 9), min_size=1, max_size=3),
)
def test_tables_step_as_the_array_world_does(rule, edges, seed, leaps):
    side = 24 + 2 * rule.reach * sum(leaps) if edges == "open" else 30
    grid = Grid("walls" if edges == "open" else edges, side, side)
    cells = Blocks.from_array(soup(rule, seed, 20), -9, -11)
    world, reference = (
        create_world(rule if edges == "open" else rule.on(grid), cells),
        ArrayWorld(rule.on(grid)),
    )
    reference.write(cells)
    for leap in leaps:
        for each in (world, reference):
            finish(each.advance(leap))
        assert np.array_equal(world.window(Rect.of(grid)), reference.cells)
        assert world.population == reference.population


def test_wireworld_is_its_definition():
    cells = np.random.default_rng(1).choice(4, (60, 60), p=[0.1, 0.25, 0.1, 0.55])
    heads = lifelab.neighbours(cells == 1)
    expected = np.select(
        [cells == 1, cells == 2, (cells == 3) & np.isin(heads, (1, 2))], [2, 3, 1], cells
    )
    assert np.array_equal(lifelab.step(cells, rule="WireWorld"), expected)


@pytest.mark.parametrize(
    ("name", "arrivals"),
    [("wire-diode", [1, 0]), ("wire-or", [1, 1, 1]), ("wire-xor", [1, 1, 0]), ("wire-clock", [5])],
)
def test_the_circuits_do_what_their_cards_say(name, arrivals):
    worlds = lifelab.history(np.pad(lifelab.pattern(name), 1), 60, "WireWorld")[..., -2]
    assert (worlds == 1).sum(axis=0)[worlds[0] > 0].tolist() == arrivals


def test_a_table_has_its_own_names_and_colours_and_both_formats_hold_its_states():
    rule = lifelab.read_rule(DRIFT)
    assert (rule.palette[1].colour, rule.palette[2].name["en"]) == ("#00ff00", "stone")
    later = lifelab.read_pattern(DRIFTING).after(10**6)
    assert later.cells.tolist() == [[10**6, 0], [10**6 + 1, 0]]
    for kind in ("rle", "macrocell"):
        assert np.asarray(lifelab.read_pattern(finish(writing(later, kind)))).tolist() == [[1, 2]]


def test_a_pattern_names_the_file_that_it_needs_and_a_zip_may_bring_it():
    with pytest.raises(lifelab.LifeError, match=r"needs the file Drift\.rule"):
        lifelab.read_pattern(DRIFTING)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a/drift.rle", DRIFTING)
        archive.writestr("a/Drift.rule", DRIFT)
    assert lifelab.read_pattern(packed.getvalue()).rule.spelling == "Drift"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("a,b,c,d,w,w", "a,b,c,w,w", "Line 12.*6 entries"),
        ("a,b,c,d,w,w", "a,b,c,d,w,3", "Line 12.*“3”"),
        ("vonNeumann", "Margolus", "Line 5.*Moore"),
        ("n_states:3", "n_states:300", "Line 4.*256"),
        ("@TABLE", "@TABEL", "without a @TABLE"),
    ],
)
def test_a_faulty_table_names_its_line(old, new, words):
    with pytest.raises(lifelab.LifeError, match=words):
        lifelab.read_rule(DRIFT.replace(old, new))


def test_a_table_that_would_expand_too_far_is_refused_before_it_is():
    everything = ",".join(map(str, range(256)))
    variables = "".join(f"var {name}={{{everything}}}\n" for name in "abcd")
    head = "@RULE Vast\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n"
    with pytest.raises(lifelab.LifeError, match="Line 10"):
        lifelab.read_rule(f"{head}{variables}0,a,a,b,b,c,c,d,d,1\n")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("JvN29", "von Neumann"),
        ("Nobili32", "von Neumann"),
        ("Conway++", r"needs the file Conway\+\+\.rule"),
    ],
)
def test_what_is_not_served_is_refused_by_name(text, words):
    with pytest.raises(lifelab.LifeError, match=words):
        lifelab.read_rule(text)


CINDER = """# Fire.
n_states:3
neighborhood:vonNeumann
symmetries:rotate4
var a={0,1,2}
var b={a}
var c={a}
var d={a}
1,2,a,b,c,2
2,a,b,c,d,0
"""
# A cell takes the state of the one above it.
DRIP = "num_states=2\nnum_neighbors=4\nnum_nodes=9\n"
DRIP += "1 0 0\n2 0 0\n3 1 1\n4 2 2\n1 1 1\n2 4 4\n3 5 5\n4 6 6\n5 3 7\n"
COLOURS = "# green\ncolor = 1 20 170 60 trees\n"


def fire(name="Cinder"):
    return f"#CXRLE Pos=3,0\nx = 4, y = 1, rule = {name}\nB3A!\n"


def as_rule_file(name="Cinder"):
    return f"@RULE {name}\n@TABLE\n{CINDER}"


def burns(pattern):
    later = pattern.after(1)
    return np.asarray(later).tolist() == [[2, 1, 1]] and later.cells[0].tolist() == [4, 0]


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_old_table_is_named_as_its_file_and_has_the_colours_beside_it(
    encoding, tmp_path, capsys
):
    files = {"Cinder.colors": COLOURS, "Cinder.table": CINDER.replace("\n", "\r\n")}
    files = {name: text.encode(encoding) for name, text in files.items()}
    pattern = lifelab.read_pattern(zipped({**files, "Cinder.icons": "XPM\n.O\nO.", "f": fire()}))
    assert burns(pattern) and pattern.rule.palette[1].colour == "#14aa3c"
    for order in (1, -1):
        known.forget()
        page = Page()
        for name, data in list(files.items())[::order]:
            assert page("rules.load", data=data, name=name.replace(".", " (1).")) == "Cinder"
        page("rules.choose", rule="Cinder")
        assert page.session.world.rule.key == pattern.rule.key
    for name, data in {**files, "f.rle": fire().encode()}.items():
        (tmp_path / name).write_bytes(data)
    (far := tmp_path / "far").mkdir()
    (far / "f.rle").write_text(fire())
    for arguments in ([tmp_path / "f.rle"], [far / "f.rle", "--rule", tmp_path / "Cinder.table"]):
        known.forget()
        out = ["--generations", "2", "--out", far / "end.rle"]
        assert main(["run", *map(str, arguments + out)]) == 0, capsys.readouterr()
        assert (far / "end.rle").read_text().endswith("rule = Cinder\nBA!\n")


def test_an_old_tree_is_read_and_a_rule_file_comes_before_it():
    assert lifelab.read_rule(DRIP).spelling == "Unnamed"
    lifelab.read_rule(DRIP, name="Drip")
    assert lifelab.read_pattern("x=1,y=1,rule=Drip\no!").after(5).cells.tolist() == [[0, 5]]
    files = {"Cinder.tree": DRIP, "Cinder.rule": as_rule_file(), "Cinder.table": "", "f": fire()}
    assert burns(lifelab.read_pattern(zipped(files)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CINDER.replace("1,2,a", "1,7,a"), "Line 9.*“7”"),
        (CINDER.replace("{0,1,2}", "{0-2}"), "Line 5.*“0-2”"),
        (CINDER + "neighborhood:Moore", "Line 11.*cannot change"),
        (DRIP.replace("5 3 7", "5 3 6"), "Line 12"),
        (fire() + as_rule_file().replace("1,2,a", "1,7,a"), "Line 14.*“7”"),
    ],
)
def test_a_fault_is_named_by_its_line_in_the_file_that_was_given(text, words):
    with pytest.raises(lifelab.LifeError, match=words):
        lifelab.read_rule(text)


@pytest.mark.parametrize("setting", ["neighborhood_size:5", "neighbourhood_size:9"])
def test_a_table_in_the_formats_early_draft_is_refused_as_that(setting):
    with pytest.raises(lifelab.LifeError, match=f"Line 3: “{setting}” is from an early draft"):
        lifelab.read_rule(CINDER.replace("neighborhood:vonNeumann", setting), name="Cinder.table")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("model.py", f'TABLE = """\n{as_rule_file()}"""'),
        ("", "n_states: int = 3\nprint(n_states)"),
        ("", "num_states = 3\nnum_neighbors = 4"),
        ("cases.table", "day,cases\n1,2"),
        ("both.rle", fire() + as_rule_file()),
    ],
)
def test_other_files_are_not_taken_for_tables(name, text):
    assert Page()("rules.load", data=text.encode(), name=name) is None


@pytest.mark.parametrize("name", ["Maze", "Life", "Rule30", "B9"])
def test_a_users_table_is_what_its_name_means(name):
    assert burns(lifelab.read_pattern(zipped({f"{name}.table": CINDER, "f.rle": fire(name)})))


@pytest.mark.parametrize("name", ["Life*", "Life-", "_Life", "L.i.f.e", "HighLife+", "Rule3-0"])
def test_a_mark_makes_another_name(name):
    with pytest.raises(lifelab.LifeError, match="unknown"):
        lifelab.read_pattern(f"x = 3, y = 1, rule = {name}\n3o!")


@pytest.mark.parametrize("name", ["Cinder", "Maze", "CinderHistory", "LifeSuper"])
def test_a_run_keeps_an_old_table_whatever_its_name(name):
    pattern = lifelab.read_pattern(zipped({f"{name}.table": CINDER, "f.rle": fire(name)}))
    text = finish(write_run_file(RunFile(Run(pattern, pattern.rule), 0)))
    known.forget()
    run = finish(read_run_file(text)).run
    assert run.rule == pattern.rule
    assert finish(world_after(run, 1)).window(Rect(3, 0, 4, 1)).tolist() == [[0, 2, 1, 1]]


@pytest.mark.parametrize("name", ["CinderHistory", "CinderSuper", "WireWorldHistory"])
def test_only_a_rule_of_two_states_has_a_history_without_a_table(name):
    lifelab.read_rule(CINDER, name="Cinder")
    with pytest.raises(lifelab.LifeError, match=f"needs the file {name}"):
        lifelab.read_pattern(fire(name))


@pytest.mark.parametrize(
    "text",
    [
        fire() + as_rule_file(),
        as_rule_file() + fire(),
        fire().replace(", rule = Cinder", "") + as_rule_file(),
        fire() + as_rule_file("Other") + as_rule_file(),
        f"Try this:\n[code]{as_rule_file()}[/code]\non this:\n[code]\n{fire()}[/code]",
        f"```\n{fire()}```\n\n```\n{as_rule_file()}```\nHave fun.",
        fire() + "#C Many words.\n" * 9000 + as_rule_file(),
    ],
    ids=range(7),
)
def test_an_rle_may_hold_its_own_table(text):
    lifelab.read_rule(DRIP, name="Cinder")
    assert Page()("rules.load", data=text.encode()) is None
    pattern = lifelab.read_pattern(text.encode())
    assert pattern.rule.spelling == "Cinder" and burns(pattern)
