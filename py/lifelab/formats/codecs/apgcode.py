"""Apgcodes, such as xq4_153: a kind, then a picture in the extended Wechsler format.

The picture runs left to right in strips five rows high, a character for each column.
"""

import re

import numpy as np
from numpy.typing import ArrayLike

from lifelab.core.blocks import Blocks
from lifelab.core.pattern import CorePattern
from lifelab.errors import Problem
from lifelab.formats.draft import FIRST_OF_SEVERAL, Draft
from lifelab.work import Work

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_STRIP = 5
_LONGEST = 20_000
_LONGEST_GAP = 4 + len(_DIGITS) - 1
_CODE = re.compile(r"x([spq])([0-9]{1,18})_((?:y[0-9a-z]|[0-9a-xz])++)")
ANY_CODE = re.compile(
    r"(?i)(?<!\w)(?:x[spq][0-9]+_\w*|yl[0-9]+_\w+|ov_[spq][0-9]+|zz_\w+|(?-i:PATHOLOGICAL))", re.A
)
"""Also matches the codes that only label an object."""

NO_CELLS = Problem(
    "apgcode_without_cells",
    "The apgcode “{code}” holds no cells. Only codes that start with xs, xp or xq do.",
    "apgcode“{code}”不包含细胞。只有以 xs、xp 或 xq 开头的编码才包含。",
)
BAD_CODE = Problem(
    "bad_apgcode",
    "The apgcode “{code}” is cut off, mistyped, too long or for more than two states.",
    "apgcode“{code}”不完整、有误、过长，或属于多于两种状态的规则。",
)


def reading(text: str, draft: Draft) -> Work[CorePattern]:
    """The first apgcode in the text. In a Catagolue address, the rule follows it."""
    first, *others = ANY_CODE.finditer(text)
    if others:
        draft.notify(FIRST_OF_SEVERAL())
    if rule := re.match(r"/([\w-]+)", text[first.end() :]):
        draft.set_rule(rule[1], 1)
    draft.set_name(first[0])
    yield 0
    return draft.pattern(decode(first[0]))


def decode(code: str) -> Blocks:
    """The cells of an apgcode, with the picture's top left corner at the origin."""
    if code[:1].lower() != "x":
        raise NO_CELLS(code=code)
    match = _CODE.fullmatch(code.lower()) if len(code) <= _LONGEST else None
    if not match:
        raise BAD_CODE(code=code)
    cells, x, top = [], 0, 0
    for token in re.findall("y?.", match[3]):
        value = _DIGITS.index(token[-1])
        if token == "z":
            x, top = 0, top + _STRIP
        elif token[0] in "wxy":
            x += {"w": 2, "x": 3, "y": 4 + value}[token[0]]
        else:
            cells += [(x, top + row) for row in range(_STRIP) if value >> row & 1]
            x += 1
    if match[1] == "s" and int(match[2]) != len(cells):  # A still life states its population.
        raise BAD_CODE(code=code)
    return Blocks.from_cells(cells)


def wechsler(picture: ArrayLike) -> str:
    """The code of a picture, indexed [y, x], just as it lies: crop it to its cells first."""
    cells = np.asarray(picture) != 0
    strips = []
    for top in range(0, len(cells), _STRIP):
        columns = np.packbits(cells[top : top + _STRIP], axis=0, bitorder="little")[0]
        strips.append("".join([_DIGITS[column] for column in columns.tolist()]).rstrip("0"))
    return re.sub(f"0{{2,{_LONGEST_GAP}}}", _spell_gap, "z".join(strips)) or "0"


def _spell_gap(zeros: re.Match[str]) -> str:
    length = len(zeros[0])
    return "wx"[length - 2] if length < 4 else "y" + _DIGITS[length - 4]
