"""The notations of Larger than Life: Golly's with ranges, HROT with lists, and their relatives.

A rule keeps the notation that it came in, as in Golly. Evans's and Catagolue's become one of those.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from lifelab.errors import Problem
from lifelab.rules.larger.neighbourhoods import KINDS, Neighbourhood
from lifelab.rules.larger.rule import Counts, LargerThanLife

_N = "([0-9]{1,8})"
_SPAN = r"[0-9]{1,8}(?:(?:-|\.\.)[0-9]{1,8})?"
_LIST = rf"(?:{_SPAN}(?:,{_SPAN})*)?"
_SPELLING = re.compile(
    rf"R{_N},C{_N}(?:,M(?P<middle>[01]))?,S(?P<survival>{_LIST}),B(?P<birth>{_LIST})"
    r"(?:,N(?P<around>.+))?"
)
_LISTED = re.compile(r"(@|W)([0-9A-F]+)(?:,([0-9A-F]+))?([HL]?)")
_EVANS = re.compile(",".join([_N] * 5))
_CATAGOLUE_RANGES = re.compile(rf"(?:G{_N})?R{_N}B{_N}T{_N}S{_N}T{_N}")
_CATAGOLUE_BITS = re.compile(rf"(?:G{_N})?R([1-7])B([0-9A-F]+)S([0-9A-F]+)(Z?)")

BAD_SPELLING = Problem(
    "bad_larger_rule",
    "“{rule}” is not a Larger than Life rule. Those look like R5,C0,M1,S34..58,B34..45,NM or "
    "R2,C0,S5-8,11,B7,9-10.",
    "“{rule}”不是有效的大范围生命规则。它应写成 R5,C0,M1,S34..58,B34..45,NM 或 "
    "R2,C0,S5-8,11,B7,9-10 的形式。",
)
OUT_OF_RANGE = Problem(
    "larger_out_of_range",
    "In the rule “{rule}”, {letter} must be from {least:,} to {most:,}, smaller end first.",
    "规则“{rule}”中的 {letter} 必须在 {least:,} 到 {most:,} 之间，且较小的一端写在前面。",
)
BAD_NEIGHBOURHOOD = Problem(
    "larger_neighbourhood",
    "In the rule “{rule}”, the neighbourhood “N{text}” is not supported. N can be followed by: "
    + " ".join(KINDS),
    "不支持规则“{rule}”中的邻域“N{text}”。N 后面可以是：" + " ".join(KINDS),
)
DIGIT_COUNT = Problem(
    "larger_digits",
    "In the rule “{rule}”, “{part}” needs {wanted:,} hexadecimal digits, but has {found:,}.",
    "规则“{rule}”中的“{part}”需要 {wanted:,} 个十六进制数字，实际有 {found:,} 个。",
)


@lru_cache(maxsize=8)
def parse_larger(name: str, text: str) -> LargerThanLife:
    if not (match := _SPELLING.fullmatch(_as_golly_writes(name.upper(), text))):
        raise BAD_SPELLING(rule=text)
    if ".." in name and not match["middle"]:  # Nothing says whether the cell counts itself.
        raise BAD_SPELLING(rule=text)
    radius, states = int(match[1]), max(int(match[2]), 2)
    _check(text, "C", 0, states, states, 256)
    around = _neighbourhood(match["around"] or "M", radius, match["middle"] == "1", states, text)
    # Golly lets the older notation go as far as the cell itself would take the count.
    most = around.highest_count + (match["middle"] == "0")
    survival, birth = (_counts(match[part], part, most, text) for part in ("survival", "birth"))
    start = f"R{radius},C{states if states > 2 else 0}"
    if match["middle"] and len(survival) == len(birth) == 1:
        s, b = (f"{span[0]}..{span[-1]}" for span in (*survival, *birth))
        spelling = f"{start},M{match['middle']},S{s},B{b},{around}"
        return LargerThanLife(spelling, around, states - 2, survival, birth)
    if match["middle"]:  # Lists never count the cell itself.
        less = int(around.counts_itself and around.letter != "W")
        around = _neighbourhood(match["around"] or "M", radius, False, states, text)
        survival, birth = _lowered(survival, less, around), _lowered(birth, 0, around)
    end = "" if around.letter == "M" else f",{around}"
    spelling = f"{start},S{_spell(survival)},B{_spell(birth)}{end}"
    return LargerThanLife(spelling, around, states - 2, survival, birth)


def _as_golly_writes(name: str, text: str) -> str:
    if evans := _EVANS.fullmatch(name):
        return "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*evans.groups())
    if ranges := _CATAGOLUE_RANGES.fullmatch(name):
        return "R{1},C{0},M1,S{4}..{5},B{2}..{3},NM".format(*ranges.groups("0"))
    if not (bits := _CATAGOLUE_BITS.fullmatch(name)):
        return name
    states, radius, birth, survival, alone = bits.groups("0")
    for part, digits in (("b", birth), ("s", survival)):
        _check_digits(text, part, digits, int(radius) * (int(radius) + 1))
    # The lowest bit stands for one neighbour, and a closing z for survival with none.
    s, b = _set_bits(2 * int(survival, 16) + bool(alone)), _set_bits(2 * int(birth, 16))
    return f"R{radius},C{states},S{s},B{b}"


def _set_bits(number: int) -> str:
    return ",".join(str(place) for place in range(number.bit_length()) if number >> place & 1)


def _neighbourhood(code: str, radius: int, middle: bool, states: int, text: str) -> Neighbourhood:
    listed, kind = _LISTED.fullmatch(code), KINDS.get(code[0])
    if not kind or not (listed or code in KINDS) or (listed and listed[1] == "@" and listed[3]):
        raise BAD_NEIGHBOURHOOD(rule=text, text=code)
    _check(text, "R", 1, radius, radius, kind.longest_range)
    if kind.weigh:
        return Neighbourhood(code, radius, middle)
    letter, digits, state_digits, tiling = listed.groups("") if listed else (code, "", "", "")
    cells = (2 * radius + 1) ** 2
    wanted = cells // 4 if letter == "@" else cells * (1 + (len(digits) > cells * 3 // 2))
    _check_digits(text, f"N{letter}", digits, wanted)
    if state_digits:
        _check_digits(text, f",{state_digits}", state_digits, states)
    return Neighbourhood(letter, radius, middle, digits, state_digits, tiling)


def _counts(listed: str, part: str, most: int, text: str) -> Counts:
    spans = []
    for span in re.findall(_SPAN, listed):
        ends = [int(end) for end in re.findall("[0-9]+", span)]
        _check(text, part[0].upper(), 0, ends[0], ends[-1], most)
        spans.append(range(ends[0], ends[-1] + 1))
    return _joined(spans)


def _joined(spans: Iterable[range]) -> Counts:
    joined: list[range] = []
    for span in sorted(filter(None, spans), key=lambda span: span.start):
        if joined and span.start <= joined[-1].stop:
            joined[-1] = range(joined[-1].start, max(joined[-1].stop, span.stop))
        else:
            joined.append(span)
    return tuple(joined)


def _lowered(spans: Counts, by: int, around: Neighbourhood) -> Counts:
    """Without the counts that cannot occur."""
    stop = around.highest_count + 1
    return _joined(range(max(span.start - by, 0), min(span.stop - by, stop)) for span in spans)


def _spell(spans: Counts) -> str:
    return ",".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)


def _check(text: str, letter: str, least: int, low: int, high: int, most: int) -> None:
    if not least <= low <= high <= most:
        raise OUT_OF_RANGE(rule=text, letter=letter, least=least, most=most)


def _check_digits(text: str, part: str, digits: str, wanted: int) -> None:
    if len(digits) != wanted:
        raise DIGIT_COUNT(rule=text, part=part, wanted=wanted, found=len(digits))
