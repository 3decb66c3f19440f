"""Larger than Life and rule tables, against their definitions and the array world."""

import io
import zipfile
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lifelab
from lifelab.core.blocks import Blocks
from lifelab.core.rect import Rect
from lifelab.engine.array import ArrayWorld
from lifelab.engine.create import create_world
from lifelab.formats.write import writing
from lifelab.rules.grid import Grid
from lifelab.rules.parse import parse_rule
from lifelab.rules.table import known
from lifelab.rules.table.neighbourhoods import NEIGHBOURHOODS
from lifelab.rules.table.rule import RuleTable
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


@st.composite
def larger_rules(draw):
    radius, shape = draw(st.integers(1, 8)), draw(st.sampled_from("MNC"))
    size = 2 * radius * (radius + 1)
    s, b = (sorted(draw(st.tuples(*[st.integers(1, size)] * 2))) for _ in "sb")
    states, middle = draw(st.sampled_from([0, 3, 7])), draw(st.integers(0, 1))
    return parse_rule(f"R{radius},C{states},M{middle},S{s[0]}..{s[1]},B{b[0]}..{b[1]},N{shape}")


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


@settings(max_examples=25, deadline=None)
@given(larger_rules(), st.integers(0, 99))
def test_larger_than_life_counts_what_golly_says_it_does(rule, seed):
    cells, r = soup(rule, seed, 20), rule.radius
    inside = {"M": lambda x, y: True, "N": lambda x, y: abs(x) + abs(y) <= r}
    inside["C"] = lambda x, y: (x * x + y * y) ** 0.5 < r + 0.5
    offsets = [o for o in product(range(-r, r + 1), repeat=2) if inside[rule.shape](*o)]
    count = sum(
        np.roll(cells == 1, o, (0, 1)).astype(int) for o in offsets if any(o) or rule.counts_itself
    )
    lives = np.where(
        cells == 1, np.isin(count, rule.survival), (cells == 0) & np.isin(count, rule.birth)
    )
    expected = np.where(lives, 1, np.where(cells, (cells + 1) % rule.states, 0))
    assert np.array_equal(lifelab.step(cells, rule=rule), expected)


@settings(max_examples=40, deadline=None)
@given(
    larger_rules() | tables,
    st.sampled_from(["open", "torus", "walls"]),
    st.integers(0, 99),
    st.lists(st.integers(1, 9), min_size=1, max_size=3),
)
def test_both_families_step_as_the_array_world_does(rule, edges, seed, leaps):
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
        ("R501,C0,M1,S1..2,B1..2,NM", "R must be from 1 to 500"),
        ("R1,C0,M1,S1..10,B1..2,NM", "S must be from 0 to 9"),
        ("R5,C0,S1..2", "look like R5"),
    ],
)
def test_what_is_not_served_is_refused_by_name(text, words):
    with pytest.raises(lifelab.LifeError, match=words):
        lifelab.read_rule(text)


def test_bosco_has_three_spellings():
    assert (
        parse_rule("Bosco")
        == parse_rule("5,34,45,34,58")
        == parse_rule("r5,c2,m1,s34..58,b34..45,nm")
    )
