"""Larger than Life in each notation and neighbourhood, against a count of one cell at a time."""

from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lifelab
from driving import Page
from lifelab.core.blocks import Blocks
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.engine.array import ArrayWorld
from lifelab.engine.create import create_world
from lifelab.formats.read import read_pattern
from lifelab.formats.write import writing
from lifelab.rules.grid import Grid
from lifelab.rules.parse import parse_rule
from lifelab.runs.placing import under
from lifelab.work import finish

# At range 2. The cell itself is in the middle, and a digit is a weight.
PICTURES = {
    "M": "11111 11111 11.11 11111 11111",
    "N": "..1.. .111. 11.11 .111. ..1..",
    "C": ".111. 11111 11.11 11111 .111.",
    "2": "..1.. .111. 11.11 .111. ..1..",
    "B": ".1.1. 1.1.1 .1.1. 1.1.1 .1.1.",
    "D": "1.1.1 .1.1. 1...1 .1.1. 1.1.1",
    "+": "..1.. ..1.. 11.11 ..1.. ..1..",
    "X": "1...1 .1.1. ..... .1.1. 1...1",
    "*": "1.1.1 .111. 11.11 .111. 1.1.1",
    "#": ".1.1. 11111 .1.1. 11111 .1.1.",
    "H": "111.. 1111. 11.11 .1111 ..111",
    "A": "1.1.. .11.. 11.11 ..11. ..1.1",
    "3": "..1.. ..1.. 11... ...1. ....1",
    "G": "12321 24642 36963 24642 12321",
    "L": ".1111111. 111111111 1111.1111 .1111111. ..11111..",
    "@891891": "1...1 ..1.. .1.1. ..1.. 1...1",
    "@C00003L": "11... ..... ..... ..... ...11",
    "@E00100L": "111.. ..... ..... .1... .....",
}


class Sample(NamedTuple):
    text: str
    weights: dict[tuple[int, int], int]
    triangles: bool
    values: list[int]
    survival: list[int]
    birth: list[int]

    def step(self, cells):
        """On a torus, whose corner is a triangle with its flat side up."""
        values, states = np.array(self.values)[cells], len(self.values)
        up, down = (
            sum(w * np.roll(values, (-y * flip, -x), (0, 1)) for (x, y), w in self.weights.items())
            for flip in (1, -1)
        )
        counts = np.where(np.indices(cells.shape).sum(axis=0) % 2 * self.triangles, down, up)
        born, survives = np.isin(counts, self.birth), np.isin(counts, self.survival)
        lives = (cells == 0) & born | (cells == 1) & survives
        return np.where(lives, 1, np.where(cells, (cells + 1) % states, 0)).astype(np.uint8)


def sample(shape, seed, b0=False):
    random = Random(f"{shape} {seed}")
    states, r = 2 if b0 else random.choice((2, 2, 4)), 2 if shape in PICTURES else 1 + seed % 8
    values, places = [0, 1] + [0] * (states - 2), list(product(range(-r, r + 1), repeat=2))
    if shape in PICTURES:
        rows = [row.replace(".", "0") for row in PICTURES[shape].split()]
        weights = {
            (x - len(row) // 2, y - 2): int(weight)
            for y, row in enumerate(rows)
            for x, weight in enumerate(row)
        }
    elif shape == "W":
        digits = random.choice((1, 2))
        sign = 16**digits // 2
        weights = {(x, y): random.randrange(-sign // 3, sign) for y, x in places}
        shape += "".join(f"{sign - w if w < 0 else w:0{digits}x}" for w in weights.values())
        if seed % 2:
            values = [0, *(random.randint(1, 3) for _ in range(states - 1))]
            shape += "," + "".join(map(str, values))
        shape += random.choice(("", "H", "L"))
    else:
        weights = {(x, y): WIDE[shape](x, y, r) * any((x, y, shape == "g")) for x, y in places}
    most = min(sum(w for w in weights.values() if w > 0) * max(values), 10**6)
    width = most // 12 + 1
    starts = range(1, most + 1, width)
    lists = [[(a, min(a + width - 1, most)) for a in starts if random.random() < 0.4] for _ in "sb"]
    lists[0] += [(0, 0)] * random.randrange(2)
    lists[1] += [(0, 0)] * b0
    s, b = (",".join(f"{a}-{z}" if z > a else str(a) for a, z in spans) for spans in lists)
    counts = ([n for a, z in spans for n in range(a, z + 1)] for spans in lists)
    return Sample(f"R{r},C{states},S{s},B{b},N{shape}", weights, "L" in shape, values, *counts)


# At any range, since wide shapes are summed in other ways than narrow ones.
WIDE = {
    "m": lambda x, y, r: 1,
    "n": lambda x, y, r: abs(x) + abs(y) <= r,
    "c": lambda x, y, r: (x * x + y * y) ** 0.5 < r + 0.5,
    "b": lambda x, y, r: x % 2 != y % 2,
    "g": lambda x, y, r: (r + 1 - abs(x)) * (r + 1 - abs(y)),
}
SHAPES = [*PICTURES, *WIDE, "W"]
samples = st.builds(sample, st.sampled_from(SHAPES), st.integers(0, 999))


def soup(seed, states, side):
    rng = np.random.default_rng(seed)
    return rng.choice([0, 0, 0, 1, 1, states - 1], (side, side)).astype(np.uint8)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_world_counts_as_the_neighbourhood_is_drawn(shape):
    for seed, edges in zip(range(3, 8), ("open", "torus", "walls", "open", "torus"), strict=True):
        case = sample(shape, seed)
        rule, start = parse_rule(case.text), soup(seed, len(case.values), 18)
        margin = 0 if edges == "torus" else 4 * rule.reach
        grid = Grid() if edges == "open" else Grid(edges, 18, 18)
        area, cells = Rect(-9, -9, 18, 18).grown(margin), np.pad(start, margin)
        world = create_world(rule.on(grid), Blocks.from_array(start, -9, -9))
        if not margin:
            assert np.array_equal(lifelab.step(start, rule=rule), case.step(start))
        for _ in range(3):
            finish(world.advance(1))
            cells = case.step(cells) * np.pad(start < 9, margin, constant_values=edges == "open")
            assert np.array_equal(world.window(area), cells), case.text


@st.composite
def older_rules(draw):
    """In the notation with ranges, each with the count that it calls for."""
    r, shape = draw(st.integers(1, 8)), draw(st.sampled_from("MNC"))
    s, b = (sorted(draw(st.tuples(*[st.integers(1, 2 * r * (r + 1))] * 2))) for _ in "sb")
    states, middle = draw(st.sampled_from([0, 3, 7])), draw(st.integers(0, 1))
    places = product(range(-r, r + 1), repeat=2)
    weights = {at: int(WIDE[shape.lower()](*at, r) and (any(at) or middle)) for at in places}
    text = f"R{r},C{states},M{middle},S{s[0]}..{s[1]},B{b[0]}..{b[1]},N{shape}"
    counts = (list(range(least, most + 1)) for least, most in (s, b))
    return Sample(text, weights, False, [0, 1] + [0] * (states - 2), *counts)


@settings(max_examples=25, deadline=None)
@given(older_rules(), st.integers(0, 99))
def test_larger_than_life_counts_what_golly_says_it_does(case, seed):
    cells = soup(seed, len(case.values), 20)
    assert np.array_equal(lifelab.step(cells, rule=case.text), case.step(cells))


@settings(max_examples=40, deadline=None)
@given(
    older_rules(),
    st.sampled_from(["open", "torus", "walls"]),
    st.integers(0, 99),
    st.lists(st.integers(1, 9), min_size=1, max_size=3),
)
def test_leaps_end_where_the_array_world_does(case, edges, seed, leaps):
    rule = parse_rule(case.text)
    side = 24 + 2 * rule.reach * sum(leaps) if edges == "open" else 30
    grid = Grid("walls" if edges == "open" else edges, side, side)
    cells = Blocks.from_array(soup(seed, rule.states, 20), -9, -11)
    world = create_world(rule if edges == "open" else rule.on(grid), cells)
    reference = ArrayWorld(rule.on(grid))
    reference.write(cells)
    for leap in leaps:
        for each in (world, reference):
            finish(each.advance(leap))
        assert np.array_equal(world.window(Rect.of(grid)), reference.cells)
        assert world.population == reference.population


@pytest.mark.parametrize("shape", ["M", "3", "L", "G", "W"])
def test_under_b0_the_plane_holds_the_cells_that_differ_from_the_background(shape):
    for seed in range(4):
        case = sample(shape, seed, b0=True)
        rule, start = parse_rule(case.text), soup(seed, 2, 8)
        margin = 4 * rule.reach + 2
        world = create_world(rule, Blocks.from_array(start, 0, 0))
        stays_lit = case.step(np.ones((2, 2), np.uint8)).all()
        cells = np.pad(start, margin) ^ stays_lit
        for _ in range(4):
            finish(world.advance(1))
            cells = case.step(cells)
            shown = world.window(Rect(0, 0, 8, 8).grown(margin))
            assert np.array_equal(shown, cells ^ cells[0, 0]), case.text


@settings(max_examples=60, deadline=None)
@given(samples, st.sampled_from(["", ":T40,36", ":P50,33"]))
def test_a_spelling_comes_back_from_text_and_from_files(case, suffix):
    rule = parse_rule(case.text + suffix)
    assert parse_rule(str(rule)) == rule == parse_rule(str(rule).lower().replace(",", ", "))
    assert [n for span in rule.birth for n in span] == sorted(case.birth)
    pattern = CorePattern(Blocks.from_cells([(0, 0), (2, 1)]), rule)
    for kind in ("rle", "macrocell"):
        assert read_pattern(finish(writing(pattern, kind))).rule == rule
    assert read_pattern(f"!Rule: {rule}\nO..\n..O\n").rule == rule


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r5,c2,m1,s34..58,b34..45,nm", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("g4r2b7t8s5t9:T9", "R2,C4,M1,S5..9,B7..8,NM:T9,9"),
        ("r2b0000c0s000350z", "R2,C0,S0,5,7,9-10,B7-8"),
        ("g3r2b800001s000000", "R2,C3,S,B1,24"),
        ("R4,C2,S40-80,B41-80,NM:T180,180", "R4,C0,S40-80,B41-80:T180,180"),
        ("R1,C2,S1,B12,1,10,11,NL", "R1,C0,S1,B1,10-12,NL"),
        ("R2,C2,M1,S0-3,7,B4,25", "R2,C0,S0-2,6,B4"),
        ("R3,C2,M0,S24..31,B24..28,NG", "R3,C0,M0,S24..31,B24..28,NG"),
    ],
)
def test_each_notation_is_written_as_golly_writes_it(text, spelling):
    assert str(parse_rule(text)) == spelling


def test_bosco_has_three_spellings():
    bosco = parse_rule("Bosco")
    assert bosco == parse_rule("5,34,45,34,58") == parse_rule("r5,c2,m1,s34..58,b34..45,nm")


def test_the_older_notation_may_count_the_cell_itself():
    cells = soup(1, 2, 20)
    for shape in ("M", "+", "B", "L", "@891891"):
        older, lists = f"R2,C0,M1,S3..6,B3..4,N{shape}", f"R2,C0,S2-5,B3-4,N{shape}"
        assert np.array_equal(lifelab.step(cells, rule=older), lifelab.step(cells, rule=lists))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("R501,C0,M1,S1..2,B1..2,NM", "R must be from 1 to 500"),
        ("R51,C0,S1,B1,NG", "R must be from 1 to 50,"),
        ("R1,C0,M1,S1..10,B1..2,NM", "S must be from 0 to 9"),
        ("R2,C0,S1,B3,9,N+", "B must be from 0 to 8"),
        ("R2,C0,S5-3,B3", "smaller end first"),
        ("R5,C0,S1..2", "look like R5"),
        ("R5,C0,S34..58,B34..45,NM", "look like R5"),
        ("R2,C0,S2,B3,NF", "“NF” is not supported"),
        ("R2,C0,S2,B3,N@89189", "needs 6 hexadecimal digits, but has 5"),
        ("R1,C3,S2,B3,NW111101111,01", "needs 3 hexadecimal"),
        ("r2b0c0s000350", "needs 6 hexadecimal"),
        ("R2,C3,S2,B0", "needs a bounded board"),
        ("R1,C0,S2,B3,NL:T9,8", "sides are even"),
        ("R2,C0,S2,B3:K20*,20", "plain torus"),
    ],
)
def test_what_is_not_served_is_refused_by_name(text, words):
    with pytest.raises(lifelab.LifeError, match=words):
        create_world(lifelab.read_rule(text))


@pytest.mark.parametrize("shape", ["L", "W", "3"])
def test_why_gives_the_count_that_decides(shape):
    case = sample(shape, 1)
    page = Page(rule=case.text, size=12, soup=0.4)
    world = page.session.world
    after = case.step(world.window(Rect.of(world.rule.grid)))
    for x, y in product(range(-6, -2), repeat=2):
        told = page("rules.why", x=str(x), y=str(y))
        dead = world.window(Rect(x, y, 1, 1)).item() == 0
        if world.window(Rect(x, y, 1, 1)).item() < 2:
            lives = told["count"] in (case.birth if dead else case.survival)
            assert lives == (after[y + 6, x + 6] == 1) == ("next “alive”" in told["summary"]["en"])


def test_the_explanation_lists_the_counts():
    notes = [note["en"] for note in parse_rule("R2,C0,S5-8,11,B7,N*").explain()["notes"]]
    assert "star of range 2: 16 cells, without itself" in notes[0]
    assert "counts 7 is born" in notes[1] and "counts 5–8 or 11 survives" in notes[1]


def test_triangles_keep_their_way_up_on_another_board():
    rule = parse_rule("R1,C0,S1-3,B1,4,NL")
    pattern = CorePattern(Blocks.from_array(soup(2, 2, 7), 4, 1), rule)

    def later(world):
        finish(world.advance(2))
        return world.window(world.bounds).tolist()

    expected = later(create_world(rule, pattern.shape))
    for grid in (Grid("walls", 60, 60), Grid("torus", 62, 60)):
        assert later(create_world(rule.on(grid), under(rule.on(grid), pattern).shape)) == expected
        page = Page(rle=finish(writing(pattern, "rle")).decode())
        page("rules.choose", rule=str(rule.on(grid)))
        assert later(page.session.world.copy()) == expected


@pytest.mark.filterwarnings("ignore:The census")
def test_a_step_to_a_triangle_of_the_other_kind_is_no_cycle():
    # A lone cell goes to the triangle across its flat side, and so comes back.
    outcome = lifelab.read_pattern("x = 1, y = 1, rule = R1,C0,S,B1,N@40L\no!").outcome()
    assert (outcome.fate, outcome.period) == ("oscillates", 2)
