"""Every common spelling of a rule, read into a `Rule` that spells itself as Golly does."""

import binascii
import re
import unicodedata
from functools import lru_cache

from lifelab.errors import LifeError, Problem
from lifelab.rules.grid import OPEN, parse_grid
from lifelab.rules.lifelike import neighbourhood as cell
from lifelab.rules.lifelike.neighbourhood import (
    CENTRE,
    MOORE,
    NE,
    NW,
    SE,
    SW,
    E,
    N,
    S,
    W,
    hensel_letters,
    with_count,
)
from lifelab.rules.lifelike.rule import LifeLike
from lifelab.rules.presets import spelling_of_name
from lifelab.rules.rule import FAMILIES, Rule

UNKNOWN_RULE = Problem(
    "unknown_rule",
    "The rule “{rule}” is unknown or not supported. Rules look like B3/S23.",
    "规则“{rule}”未知或不受支持。规则应写成 B3/S23 的形式。",
)
MISSING_TABLE = Problem(
    "unknown_rule",
    "The rule “{rule}” is unknown. Rules look like B3/S23; if this is one of Golly's tables, it "
    "needs the file {rule}.rule (or .table, or .tree).",
    "规则“{rule}”未知。规则应写成 B3/S23 的形式；如果它是 Golly 的规则表，则需要文件 {rule}.rule"
    "（或 .table、.tree）。",
)
VON_NEUMANN = Problem(
    "unknown_rule",
    "The rule “{rule}” is not supported: it is one of von Neumann's, which Golly has built in.",
    "不支持规则“{rule}”：它是 Golly 内置的冯·诺伊曼规则之一。",
)
TOO_MANY_NEIGHBOURS = Problem(
    "too_many_neighbours",
    "The rule “{rule}” counts {count} neighbours, but a cell has only {most}.",
    "规则“{rule}”用到了 {count} 个邻居，但一个细胞只有 {most} 个邻居。",
)
BAD_LETTER = Problem(
    "bad_hensel_letter",
    "In the rule “{rule}”, “{term}” names no arrangement of neighbours.",
    "规则“{rule}”中的“{term}”不对应任何邻居排列。",
)
BAD_STATES = Problem(
    "bad_state_count",
    "The rule “{rule}” has {states} states; 2 to 256 are possible.",
    "规则“{rule}”有 {states} 个状态，但只能是 2 到 256 个。",
)
DYING_B0 = Problem(
    "generations_b0",
    "The rule “{rule}” is not supported: a rule with dying states cannot have B0.",
    "不支持规则“{rule}”：带衰亡状态的规则不能含 B0。",
)
NO_SUCH_NUMBER = Problem(
    "no_such_elementary_rule",
    "There is no “{rule}”: the elementary rules are W0 to W255.",
    "没有“{rule}”：初等规则只有 W0 到 W255。",
)

_LONGEST_NAME = 2000
LONGEST_RULE = _LONGEST_NAME + 100
"""With its grid."""
_LARGER = re.compile(r"(?i)r?[0-9]+,|(?:g[0-9]+)?r[0-9]+b[0-9a-ft]+s[0-9a-ft]+z?$")
_TABLE_NAME = re.compile(r"[^\s:,/\\]{1,200}")
_SUFFIXES = {"": MOORE, "v": cell.VON_NEUMANN, "h": cell.HEXAGONAL}
_TERM = r"[0-9](?:-?[aceijknqrtwyz]+)?"
_TERMS = rf"(?:{_TERM})*"
_BIRTH, _SURVIVAL = rf"(?P<birth>{_TERMS})", rf"(?P<survival>{_TERMS})"
_STATES, _SHAPE = r"(?P<states>[0-9]{1,9})", r"(?P<shape>[vh]?)"
_SPELLINGS = (
    rf"b{_BIRTH}(?:[/_]?s{_SURVIVAL}(?:/[cg]?{_STATES})?|/)?{_SHAPE}",
    rf"s{_SURVIVAL}(?:[/_]?b{_BIRTH}(?:/[cg]?{_STATES})?|/)?{_SHAPE}",
    rf"b{_BIRTH}[/_]{_SURVIVAL}(?:/[cg]?{_STATES})?{_SHAPE}",
    rf"s?{_SURVIVAL}[/_]b?{_BIRTH}(?:/[cg]?{_STATES})?{_SHAPE}",
    rf"{_BIRTH}/s{_SURVIVAL}(?:/[cg]?{_STATES})?{_SHAPE}",
    rf"g{_STATES}/?b{_BIRTH}/?s{_SURVIVAL}{_SHAPE}",
    rf"b{_BIRTH}/?s{_SURVIVAL}(?P<shape>[vh])/[cg]?{_STATES}",
)
_BASE64 = "[A-Za-z0-9+/]"
_MAP = rf"(?i:MAP)(?P<code>{_BASE64}{{86}}|{_BASE64}{{22}}|{_BASE64}{{6}})(?:==)?(?:/{_STATES})?"
# By the length of a MAP: the cells that number its bits, from the highest place down.
_MAP_CELLS: dict[int, tuple[int, ...]] = {
    86: (NW, N, NE, W, CENTRE, E, SW, S, SE),
    22: (NW, N, W, CENTRE, E, S, SE),
    6: (N, W, CENTRE, E, S),
}
# Golly takes the hexagon's rows from the bottom up, except in its Generations algorithm.
_TWO_STATE_HEXAGON = (S, SE, W, CENTRE, E, NW, N)


def parse_rule(text: str) -> Rule:
    """The rule that this text names, with its grid if it has a suffix."""
    if len(text) > LONGEST_RULE:
        raise UNKNOWN_RULE(rule=text)
    text = unicodedata.normalize("NFKC", text).strip()  # full-width letters and punctuation
    name, _, suffix = "".join(text.split()).partition(":")
    if len(name) > _LONGEST_NAME:
        raise UNKNOWN_RULE(rule=text)
    if (spelling := spelling_of_name(name)) and not names_a_table(name):
        name = spelling
    rule: Rule
    try:
        if _LARGER.match(name):
            from lifelab.rules.larger.spelling import parse_larger

            return parse_larger(name, text).as_golly_has(parse_grid(suffix) if suffix else OPEN)
        wolfram = re.fullmatch(r"(?i)(?:w|规则)([0-9]{1,9})|rule-?([0-9]{1,9})", name)
        if wolfram and not (wolfram[2] and names_a_table(name)):
            rule = _elementary(int(wolfram[1] or wolfram[2]), text)
        else:
            rule = _life_like(name, text)
    except LifeError as error:
        unknown = error.problem is UNKNOWN_RULE and _TABLE_NAME.fullmatch(name)
        if not unknown and not names_a_table(name):
            raise
        rule = _of_another_family(name) or _table(name)
    return rule.on(parse_grid(suffix) if suffix else OPEN)


def names_a_table(name: str) -> bool:
    """Whether the user has brought a table of this name."""
    from lifelab.rules.table import known

    return known.is_the_users(name)


def _of_another_family(name: str) -> Rule | None:
    return next(filter(None, (family.read(name) for family in FAMILIES.values())), None)


def _table(name: str) -> Rule:
    from lifelab.rules.table import known
    from lifelab.rules.table.rule import RuleTable

    if text := known.text_of(name):
        return RuleTable.of(text)
    if name.lower() in ("jvn29", "nobili32", "hutton32"):
        raise VON_NEUMANN(rule=name)
    raise MISSING_TABLE(rule=name, details={"table": name})


def _elementary(number: int, text: str) -> LifeLike:
    from lifelab.rules.lifelike.elementary import Elementary

    if number > 255:
        raise NO_SUCH_NUMBER(rule=text)
    return Elementary.numbered(number)


@lru_cache(maxsize=64)
def _life_like(name: str, text: str) -> LifeLike:
    rule = _parse_map(name, text) if name[:3].upper() == "MAP" else _parse_counts(name, text)
    if not 2 <= rule.states <= 256:
        raise BAD_STATES(rule=text, states=rule.states)
    if rule.b0 and rule.states > 2:
        raise DYING_B0(rule=text)
    return rule


def _parse_map(name: str, text: str) -> LifeLike:
    match = re.fullmatch(_MAP, name)
    if not match:
        raise UNKNOWN_RULE(rule=text)
    cells = _MAP_CELLS[len(match["code"])]
    if len(cells) == len(_TWO_STATE_HEXAGON) and not match["states"]:
        cells = _TWO_STATE_HEXAGON
    data = binascii.a2b_base64(match["code"] + "==")
    bits, table = "".join(f"{byte:08b}" for byte in data), 0
    for square in range(512):
        index = sum(bool(square & bit) << place for place, bit in enumerate(reversed(cells)))
        table |= int(bits[index]) << square
    states = int(match["states"] or 2)
    spelling = f"MAP{match['code']}" + (f"/{states}" if match["states"] else "")
    return LifeLike(spelling, table, sum(cells) - CENTRE, states)


def _parse_counts(name: str, text: str) -> LifeLike:
    match = next(filter(None, (re.fullmatch(form, name.lower()) for form in _SPELLINGS)), None)
    if not match:
        raise UNKNOWN_RULE(rule=text)
    neighbourhood, shape = _SUFFIXES[match["shape"]], match["shape"].upper()
    birth = _arrangements(match["birth"] or "", neighbourhood, text)
    survival = _arrangements(match["survival"] or "", neighbourhood, text)
    table = sum(1 << a for a in birth) + sum(1 << (a | CENTRE) for a in survival)
    b, s = _spell(birth, neighbourhood), _spell(survival, neighbourhood)
    if match["states"]:
        states = int(match["states"])
        return LifeLike(f"{s}/{b}/{states}{shape}", table, neighbourhood, states)
    return LifeLike(f"B{b}/S{s}{shape}", table, neighbourhood)


def _arrangements(terms: str, neighbourhood: int, text: str) -> set[int]:
    """The arrangements of neighbours that one half of a rule, such as "2-a3", lists."""
    listed = set[int]()
    for term in re.findall(_TERM, terms):
        count, letters = int(term[0]), term[1:].lstrip("-")
        if count > neighbourhood.bit_count():
            raise TOO_MANY_NEIGHBOURS(rule=text, count=count, most=neighbourhood.bit_count())
        if letters and (neighbourhood != MOORE or not set(letters) <= set(hensel_letters(count))):
            raise BAD_LETTER(rule=text, term=term)
        named = {a for letter in letters for a in hensel_letters(count)[letter]}
        listed |= named if letters and "-" not in term else with_count(count, neighbourhood) - named
    return listed


def _spell(listed: set[int], neighbourhood: int) -> str:
    terms = []
    for count in range(neighbourhood.bit_count() + 1):
        if with_count(count, neighbourhood) <= listed:
            terms.append(str(count))
        elif with_count(count, neighbourhood) & listed:
            letters = hensel_letters(count)
            present = "".join(sorted(letter for letter in letters if letters[letter] <= listed))
            absent = "-" + "".join(sorted(set(letters) - set(present)))
            terms.append(f"{count}{min(present, absent, key=len)}")
    return "".join(terms)


LIFE = _parse_counts("B3/S23", "")
