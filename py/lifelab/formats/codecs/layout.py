"""How the lines of a picture or a table hold their cells: separators, labels, frames, comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from lifelab.formats.codecs.symbols import KNOWN, symbol_of

SIZE = re.compile(r"[1-9][0-9]{0,4}+(?:[\s,;x×]++[1-9][0-9]{0,4}+){0,2}[\s,;]*+")
"""A line that may give the size of the board below it."""
SHEET_ERROR = re.compile(r"#(?:[A-Z/0]{3,6}[!?]|N/A)")
"""What a spreadsheet writes in a cell that it cannot compute. It is no comment."""
_FILLER = frozenset(" \t,;|\"'")
_LABEL = re.compile(
    r"""(?i)[\s|"'\[]*+(?:row ?|r|第)?([0-9]{1,6}+|[a-z])(?:行|\.0++(?=[,;\t]))?"""
    r"""(?:,\]|["'\])]?(?:[:.]? *+[,;|\t]|[:.]? |:))"""
)
COLUMN_NUMBERS = re.compile(r"\D{0,12}(?:0\D{0,12})?1\D{0,12}2\D{0,12}3|\D{0,12}0\D*1\D*2\D*$")
_CORNER = re.compile(r'(?:"")?[,;\t]"?(?:0\W+1(?:\W+2|"?$)|V?1\W+V?2|A\W+B)')
"""The columns' labels, after the blank above those of the rows."""
_BOX = re.compile(r"\s*+[─-╿][─-╿|\s]*+|[\s|]*+(?::?--++:?\s*+\|\s*+){2,}+")  # or Markdown's rule
_BAR = re.compile(r"\s*+[-=+_][-=+_|\s]*+")
_NEXT_BRACKET = re.compile(r"\] ?\[")
_OPENING = re.compile(r"""\s*+(?:(?:\w++ ){0,2}\w++\s*+=\s*+|[-+] )?[\[({"']++""")


@dataclass(frozen=True)
class Layout:
    separator: str
    """Empty if the cells follow each other directly."""
    labelled: bool
    framed: bool
    beside_hash: frozenset[str]
    """A line that starts with "#" is a row if it holds only these, and else a comment."""

    def is_comment(self, line: str) -> bool:
        line = line.lstrip()
        if not line.startswith("#") or SHEET_ERROR.match(line):
            return line.startswith("!")
        return not set(line) <= self.beside_hash

    def row(self, line: str) -> str | None:
        """A symbol for each cell. Nothing for a comment, a heading or a piece of a frame."""
        if self.is_comment(line) or COLUMN_NUMBERS.match(line) or _BOX.fullmatch(line):
            return None
        if (self.framed and _BAR.fullmatch(line)) or (self.labelled and _CORNER.match(line)):
            return None
        fields = self.fields(line)
        return fields if isinstance(fields, str) else "".join(map(symbol_of, fields))

    def fields(self, line: str) -> str | list[str]:
        if label := self.labelled and _LABEL.match(line):
            line = line[label.end() :]
        if opening := _OPENING.match(line):
            line = line[opening.end() :]
        if (bare := line.rstrip(" ,;+")).endswith(tuple("])}\"'")):
            line = bare.rstrip("])}\"'").removesuffix("\\n")
        line = _NEXT_BRACKET.sub(",", line)
        if self.framed and self.separator != "|" and "|" in line:
            line = line.rstrip().removesuffix("|")
            line = line.replace("|", "", line.lstrip().startswith("|"))
        if not self.separator:
            return line.expandtabs()
        return line.split(self.separator.strip(" ") or None) if line.strip(" ") else []


def layouts(sample: list[str]) -> Iterator[Layout]:
    """The layouts that these lines may have, the likeliest first."""
    lines = [line for line in sample if not line.lstrip().startswith(("#", "!"))]
    traits = _is_labelled(lines), sum("|" in line for line in lines) > 1, _beside_hash(lines)
    text = _NEXT_BRACKET.sub(",", "\n".join(sample))
    for separator in ";|\t, ":
        if separator in text:
            yield Layout(separator, *traits)
    yield Layout("", *traits)


def _is_labelled(lines: list[str]) -> bool:
    """Whether the lines begin with numbers or letters that count up or down."""
    rows = (line for line in lines if not (COLUMN_NUMBERS.match(line) or _CORNER.match(line)))
    labels = map(_LABEL.match, rows)
    numbers = [int(label[1]) if label[1].isdigit() else ord(label[1]) for label in labels if label]
    steps = [after - before for before, after in pairwise(numbers)]
    has_corner = any(map(_CORNER.match, lines))
    counting = 3 * max(steps.count(1), steps.count(-1)) >= 2 * len(steps)
    return counting and len(set(numbers)) > 2 - has_corner


def _beside_hash(lines: list[str]) -> frozenset[str]:
    """What may follow "#" in a row of cells; nothing, if the board is drawn without "#"."""
    marks = [set(line) - _FILLER for line in lines if not SIZE.fullmatch(line)]
    beside = [found for found in marks if "#" in found and (len(found) <= 2 or found <= KNOWN)]
    if not beside and any(len(found) == 2 and found <= KNOWN for found in marks):
        return frozenset()
    return _FILLER.union(KNOWN - set("1生死活空"), *beside)
