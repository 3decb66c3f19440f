"""Seeded soups in every rule family and on every grid, and what our worlds make of them.

The comparison with bgolly, the recording of its answers and the tests all share this.
"""

import base64
import hashlib
import re
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from lifelab.core.blocks import Blocks
from lifelab.core.rect import Rect, clip
from lifelab.engine.create import create_world
from lifelab.engine.hashlife.hashlife import HashLife
from lifelab.engine.tiles.plane import Plane
from lifelab.engine.world import World
from lifelab.rules.lifelike.neighbourhood import hensel_letters
from lifelab.rules.lifelike.rule import LifeLike
from lifelab.rules.parse import parse_rule
from lifelab.rules.rule import Rule
from lifelab.rules.table.neighbourhoods import NEIGHBOURHOODS
from lifelab.rules.table.rule import RuleTable
from lifelab.work import finish


class Case(NamedTuple):
    rule: str
    """As someone might type it, with its grid."""
    seed: int
    generations: int
    table: str = ""
    """The .rule file that it names, if any."""
    same_as: str = ""
    """The rule as Golly 3.3 must be given it, if that does not know this notation."""

    @property
    def parsed(self) -> Rule:
        if self.table:
            RuleTable.load(self.table)
        return parse_rule(self.rule)

    @property
    def start(self) -> Blocks:
        """A soup that fills a bounded grid, and touches the edges of an endless one."""
        rule = self.parsed
        area = Rect.of(rule.grid) if rule.grid.bounded else clip(Rect(-45, -20, 70, 50), rule.grid)
        return soup(area, self.seed, rule.states)


def soup(rect: Rect, seed: int, states: int = 2) -> Blocks:
    """Half the cells dead, and most of the rest alive. The same on every platform."""
    noise = np.random.PCG64(seed).random_raw(rect.area).reshape(rect.height, rect.width) >> 32
    any_state = noise // 8 % (states - 1) + 1
    return Blocks.from_array(np.where(noise % 8 == 1, any_state, noise % 2), rect.x, rect.y)


def digest(cells: Blocks) -> str:
    """Of the place and state of every cell, whatever their order in memory."""
    listed = sorted(zip(*cells.cells().T.tolist(), cells.states().tolist(), strict=True))
    return hashlib.sha256(str(listed).encode()).hexdigest()[:16]


def our_results(case: Case) -> Iterator[tuple[str, Blocks]]:
    """The last generation under each world and stepper that can run the case, in Golly's terms.

    Under B0 Golly keeps the cells that differ from the background, and our boards the live ones.
    """
    rule = case.parsed
    literal = rule.b0 and rule.grid.bounded
    starts_lit = literal and not rule.flashes
    ends_lit = starts_lit or (literal and case.generations % 2 == 1)
    for full_speed in (False, True):
        worlds: list[World] = [create_world(rule)]
        if rule.grid.edges == "open" and isinstance(rule, LifeLike):
            worlds = [*worlds, Plane(rule)] if full_speed else [Plane(rule), HashLife(rule)]
        for world in worlds:
            world.write(_inverted(case.start, rule) if starts_lit else case.start)
            finish(world.advance(case.generations, full_speed))
            cells = world.shape().blocks()
            name = f"{type(world).__name__} ({world.engine})"
            yield name, _inverted(cells, rule) if ends_lit else cells


def _inverted(cells: Blocks, rule: Rule) -> Blocks:
    board = Rect.of(rule.grid)
    return Blocks.from_array(cells.to_array(board) ^ 1, board.x, board.y)


def _digits(random: Random, least: int, most: int) -> str:
    digits = [str(count) for count in range(least, most + 1) if random.random() < 0.4]
    random.shuffle(digits)
    return "".join(digits)


def _hensel(random: Random, least: int) -> str:
    terms = []
    for count in _digits(random, least, 8):
        letters = list(hensel_letters(int(count)))
        chosen = "".join(random.sample(letters, random.randint(0, len(letters))))
        terms.append(count + (random.choice(("", "-")) if chosen else "") + chosen)
    return "".join(terms)


def _totalistic(random: Random, most: int, suffix: str = "", b0: str = "") -> str:
    birth, survival = b0 + (_digits(random, 1, most) or "2"), _digits(random, 0, most)
    form = random.choice(("B{0}/S{1}{2}", "b{0}s{1}{2}", "S{1}/B{0}{2}", "{1}/{0}{2}"))
    return form.format(birth, survival, suffix)


def _map(random: Random, b0: bool = False) -> str:
    table = random.getrandbits(511) | b0 << 511
    return "MAP" + base64.b64encode(table.to_bytes(64)).decode().rstrip("=")


def _generations(random: Random, most: int, suffix: str = "") -> str:
    survival, birth = _digits(random, 0, most), _digits(random, 1, most) or "2"
    return f"{survival}/{birth}/{_states(random)}{suffix}"


def _states(random: Random) -> int:
    return random.choice((3, 3, 4, 5, 8, 9, 25, 256))


FAMILIES: dict[str, Callable[[Random], str]] = {
    "Life": lambda _: "B3/S23",
    "B/S": lambda r: _totalistic(r, 8),
    "von Neumann": lambda r: _totalistic(r, 4, "V"),
    "hexagonal": lambda r: _totalistic(r, 6, "H"),
    "Hensel": lambda r: f"B{_hensel(r, 1) or '2a'}/S{_hensel(r, 0)}",
    "MAP": _map,
    "Generations": lambda r: _generations(r, 8),
    "Generations V, H": lambda r: _generations(r, *r.choice(((4, "V"), (6, "H")))),
    "Generations Hensel": lambda r: f"{_hensel(r, 0)}/{_hensel(r, 1) or '2a'}/{_states(r)}",
    "Generations MAP": lambda r: f"{_map(r)}/{_states(r)}",
    "B0": lambda r: _totalistic(r, 8, b0="0"),
    "B0 V, H": lambda r: _totalistic(r, *r.choice(((4, "V"), (6, "H"))), b0="0"),
    "B0 Hensel, MAP": lambda r: r.choice((f"B0{_hensel(r, 1)}/S{_hensel(r, 0)}", _map(r, True))),
}

GRIDS = {
    "open": ("",),
    "torus": (":T{w},{h}", ":t{w}"),
    "walls": (":P{w},{h}", ":p{h}"),
    "Klein": (":K{w}*,{h}", ":K{w},{h}*", ":K{w},{h}"),
    "cross": (":C{w},{h}",),
    "sphere": (":S{w}",),
    "shifted torus": (":T{w}{shift:+},{h}", ":T{w},{h}{shift:+}"),
    "shifted Klein": (":K{w}*{shift:+},{h}", ":K{w},{h}*{shift:+}"),
    "tube": (":T0,{h}", ":T{w},0"),
    "strip": (":P0,{h}", ":P{w},0"),
}


def cases(each: int, longest: int) -> Iterator[tuple[str, str, Case]]:
    """For every family and grid, so many cases of up to so many generations."""
    for family, spell in FAMILIES.items():
        for grid, forms in GRIDS.items():
            if grid == "walls" and family.startswith("B0"):
                continue  # Beyond Golly's walls is its background; beyond ours all is dead.
            random = Random(f"{family} {grid}")
            for _ in range(each):
                w, h = (random.choice((random.randint(3, 140), 64, 6)) for _ in "wh")
                suffix = random.choice(forms).format(w=w, h=h, shift=random.randint(-150, 150))
                seed, generations = random.randrange(10**6), random.randint(1, longest)
                yield family, grid, Case(spell(random) + suffix, seed, generations)


def random_table(neighbourhood: str, symmetry: str, seed: int) -> str:
    """A small .rule file, with bound and free variables, under which empty space stays empty."""
    random, ring = (
        Random(f"{neighbourhood} {symmetry} {seed}"),
        len(NEIGHBOURHOODS[neighbourhood].ring),
    )
    states = random.choice((2, 3, 5))
    lines = [f"@RULE Random{seed}", "@TABLE", f"n_states:{states}"]
    lines += [f"neighborhood:{neighbourhood}", f"symmetries:{symmetry}"]
    for name in "abcdefghi":
        values = random.sample(range(states), states if name > "c" else 2)
        lines.append(f"var {name}={{{','.join(map(str, values))}}}")
    lines.append(",".join("0" * (ring + 2)))
    for _ in range(12):
        entries = random.sample("abcdefghi", ring + 1)
        for place in random.sample(range(ring + 1), min(3, ring)):
            entries[place] = random.choice((str(random.randrange(states)), "a"))
        lines.append(",".join([*entries, random.choice((str(random.randrange(states)), *entries))]))
    return "\n".join(lines) + "\n"


def other_cases(each: int, longest: int) -> Iterator[tuple[str, Case]]:
    """Tables of every neighbourhood and symmetry, Larger than Life, and Wolfram's rules."""
    random = Random("other families")

    def case(
        rule: str, table: str = "", grids: tuple[str, ...] = ("", ":T40,30", ":P30,40")
    ) -> Case:
        return Case(
            rule + random.choice(grids), random.randrange(10**6), random.randint(1, longest), table
        )

    for _ in range(each):
        for name, neighbourhood in NEIGHBOURHOODS.items():
            for symmetry in neighbourhood.symmetries:
                table = random_table(name, symmetry, seed := random.randrange(10**6))
                yield "rule tables", case(f"Random{seed}", table)
        for shape in "MNC" * 4:
            r = random.randint(1, 9)
            half = r * (r + 1)  # Of about the smallest neighbourhood.
            limits = f"S{half // 2}..{2 * half},B{half * 3 // 4}..{half * 3 // 2}"
            spelling = f"R{r},C{random.choice((0, 2, 5))},M{random.randrange(2)},{limits},N{shape}"
            yield "Larger than Life", case(spelling)
    for number in range(0, 256, 2):
        yield "elementary", case(f"W{number}", grids=("",))
    for _ in range(each):
        for spelling, same_as in _newer_notations(random):
            grids = ("", ":T40,30") if ",B0" in spelling else ("", ":T40,30", ":P30,40")
            new = case(spelling, grids=grids)
            yield "HROT and Catagolue", new._replace(same_as=same_as + new.rule[len(spelling) :])
        for loosen in LOOSE_WRITING:
            table = loosen(random_table("vonNeumann", "rotate4", seed := random.randrange(10**6)))
            yield "loosely written tables", case(f"Random{seed}", table)


def _newer_notations(random: Random) -> Iterator[tuple[str, str]]:
    """Each with the same rule in an older one. At range 1 that can be any list, and B0 too."""
    for shape in "MNC":
        r, c = random.randint(2, 6), random.choice((0, 2, 4))
        s, b = (r * r // 2, 2 * r * r), (r * r, 3 * r * r // 2)
        start, birth = f"R{r},C{c}", f"B{b[0]}..{b[1]},N{shape}"
        older = f"{start},M0,S{s[0]}..{s[1]},{birth}"
        yield f"{start},S{s[0]}-{s[1]},B{b[0]}-{b[1]},N{shape}", older
        if shape == "M":
            yield f"g3r{r}b{b[0]}t{b[1]}s{s[0]}t{s[1]}", f"R{r},C3,M1,S{s[0]}..{s[1]},{birth}"
    shapes = {"M": "", "*": "", "#": "", "N": "V", "+": "V", "B": "V", "2": "V", "@5A": "V"}
    for shape, suffix in (shapes | {"H": "H", "A": "H", "W110101011H": "H"}).items():
        most = {"": 8, "V": 4, "H": 6}[suffix]
        for b0 in ("", "0"):
            born, kept = b0 + (_digits(random, 1, most) or "2"), _digits(random, 0, most)
            lists = f"S{','.join(kept)},B{','.join(born)}"
            yield f"R1,C2,{lists},N{shape}", f"B{born}/S{kept}{suffix}"


def _after_transitions(ending: str) -> Callable[[str], str]:
    return lambda table: re.sub(r"(?m)^(\w,.*)", lambda line: line[0] + ending, table)


LOOSE_WRITING: tuple[Callable[[str], str], ...] = (
    _after_transitions(" and so it goes on"),
    _after_transitions(",1,0"),
    lambda table: re.sub(r"(?m)^(\w,.*,\d)$", r"\1;", table),
    lambda table: re.sub(r"(?m)^(\w,.*,\d)$", r"\1//born", table),
    lambda table: table + "symmetries:none\n",
    lambda table: table.replace("0,0,0,0,0,0\n", "0,0,0,0,0,0\nsymmetries:permute\n", 1),
    lambda table: re.sub(r"(n_states:\d)", r"\1 states", table),
    lambda table: table.replace("var a", "000011 birth\n1000000\nvar a", 1),
    lambda table: table.replace("\n", " by somebody\n", 1) + "@icons\nwhatever\n",
)
"""Ways of writing a table that bgolly accepts."""
