"""The symbols that boards are drawn with, and what custom says of them."""

import re
from functools import lru_cache

from lifelab.characters import plain
from lifelab.errors import Problem

BLANK, FOREIGN = " ", "\ufffd"
"""The symbols of a field with nothing in it, and of one that cannot be a cell."""
# From the most surely dead to the least. Any other symbol is live beside one of these.
DOTS, _HOLLOW = frozenset(".-_·‧∙⋅・"), "0□◻▫☐▢○◯〇◦◇☆░死空"
LIVE = frozenset("1Oo*Xx#@+■◼▪●•◆★█▓⬛生活")
DEAD = DOTS | frozenset(_HOLLOW)
KNOWN = DEAD | LIVE | {"⬜"}
_WORDS = (
    dict.fromkeys(("", "none", "null", "nil", "nan"), BLANK)
    | dict.fromkeys(("false", "dead", "empty", "off", "no"), "0")
    | dict.fromkeys(("true", "alive", "live", "on", "yes"), "1")
)
# A number of several digits takes one character, from Unicode's private area.
_NUMBERS, _ZERO = range(-255, 256), 0xE100
_LOOKS = str.maketrans({"…": "...", "\ufe0f": "", "\ufe0e": ""} | dict.fromkeys("│┃║", "|"))

NO_CELLS = Problem(
    "no_live_cells",
    "The board is empty: it holds only {dead}, which was read as dead.",
    "棋盘是空的：其中只有{dead}，已当作死细胞。",
)


def drawn(text: str) -> str:
    """The line as it looks, without a terminal's codes or ASCII's look-alikes."""
    text = re.sub(r"\x1b\[[0-9;]*+[A-Za-z]", "", text) if "\x1b" in text else text
    return text if text.isascii() else plain(text).translate(_LOOKS)


@lru_cache(maxsize=256)
def symbol_of(field: str) -> str:
    """The one character that stands for a field such as "x", "1.0e+00", "255" or "True"."""
    word = field.strip("\"',; \t")
    if len(word) == 1:
        return word
    try:
        number = float(word.replace(",", "."))
    except ValueError:
        return _WORDS.get(word.lower().rpartition(".")[2] or word, FOREIGN)  # as in Cell.ALIVE
    if number not in _NUMBERS or not word.strip("01"):  # "0110" is four cells.
        return _WORDS.get(word.lower(), FOREIGN)
    return str(int(number)) if 0 <= number <= 9 else chr(_ZERO + int(number))


def is_number(symbol: str) -> bool:
    return symbol.isdigit() or ord(symbol) - _ZERO in _NUMBERS


def named(word: str) -> str:
    """A word is the same in capitals, but a letter is not."""
    return word.strip() if len(word.strip()) == 1 else word.strip().lower()


def spelt(field: str) -> str:
    """A field or its symbol as a key names it: "1" for "1.0" and for "True", and "255" as such."""
    if len(field) == 1:
        return str(ord(field) - _ZERO) if ord(field) - _ZERO in _NUMBERS else field
    try:
        number = float(field)
    except ValueError:
        return _WORDS.get(field.lower(), field)
    return BLANK if number != number else str(int(number) if number.is_integer() else number)
