"""Plaintext (.cells): a picture of "." and "O", a line a row, with comments after "!"."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lifelab.core.blocks import Blocks
from lifelab.core.pattern import Pattern
from lifelab.core.rect import Rect
from lifelab.errors import Problem
from lifelab.formats.draft import Draft, remarks, rule_named_in
from lifelab.formats.runs import SKIPPED_LINE, Alphabet, RunDecoder
from lifelab.formats.text import PIECE, Piece, pieces, plain
from lifelab.formats.wrappers import LONGEST_POST
from lifelab.work import Work, part

DEAD, ALIVE = ".-_", "Oo*Xx#@"
_DOTTED = Alphabet("plaintext", DEAD, ALIVE, "\n", " \t" + SKIPPED_LINE)
_SPACED = replace(_DOTTED, dead=DEAD + " ", ignored=SKIPPED_LINE)
_SYMBOLS = str.maketrans(
    {"…": "...", "\ufe0f": ""} | dict.fromkeys("·□○⬜", ".") | dict.fromkeys("■●█⬛", "O")
)
# "#" draws a live cell too, so it starts a comment only in a line that is no row of cells.
_COMMENT = re.compile(rf"[ \t]*+(?:!|#(?=.*[^\s{re.escape(DEAD + ALIVE)}]))")
_ROWS = re.compile(rf"(?:[\s{re.escape(DEAD + ALIVE)}]|[0-9]++[.O])*+[0-9]*")
_CELLS_AT_ONCE = 2**19

DOUBLE_SPACED = Problem(
    "double_spaced",
    "Every other line was blank; those lines were skipped. Write an empty row as dots to keep it.",
    "每隔一行就有一个空行，这些空行已被跳过。要保留空行，请用点号写出。",
)


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(_drawn(line[:200])))


def is_row(line: str) -> bool:
    line = _drawn(line).strip()
    return bool(_ROWS.fullmatch(line)) and not line.strip(".").isdigit()


def _drawn(text: str) -> str:
    return text if text.isascii() else plain(text).translate(_SYMBOLS)


def reading(text: str, draft: Draft, start: int = 0) -> Work[Pattern]:
    """`start` is where the first row begins."""
    for piece in pieces(text[:start]):
        _rows(piece, draft)
        yield 0
    sample = next(pieces(text[start : start + PIECE // 8]))
    # Where dots mark the dead cells, spaces only indent or spread the picture.
    dotted = set(DEAD) & set(_rows(sample, Draft()))
    if dotted and _is_double_spaced(text[start:].rstrip() if len(text) <= LONGEST_POST else ""):
        text = text[:start] + text[start:].replace("\n\n", "\n" + SKIPPED_LINE)
        draft.notify(DOUBLE_SPACED())
    decoder = RunDecoder(_DOTTED if dotted else _SPACED, draft)
    for piece in pieces(text, start, cut_lines=True):
        rows = _rows(piece, draft)
        decoder.feed(rows if dotted else rows.expandtabs(), piece.line)
        yield 0.9 * piece.progress
    return draft.pattern((yield from part(decoder.finishing(), 0.9, 1)))


def _is_double_spaced(picture: str) -> bool:
    """Whoever fills every row with dots to one width would write an empty row with dots too."""
    lines = picture.split("\n")
    widths = {len(line.strip()) for line in lines[::2]}
    return len(lines) >= 5 and not any(lines[1::2]) and len(widths) == 1


def _rows(piece: Piece, draft: Draft) -> str:
    """The piece with a skipped line in place of each comment, which goes to the draft."""
    drawn = _drawn(piece.text)
    if "!" not in drawn and "#" not in drawn:
        return drawn
    rows = []
    for number, line in piece.lines():
        if is_comment(line):
            read_comment(line, number, draft)
            rows.append(SKIPPED_LINE)
        else:
            rows.append(_drawn(line) + "\n")
    return "".join(rows) if drawn.endswith("\n") else "".join(rows)[:-1]


def read_comment(line: str, number: int, draft: Draft) -> None:
    """A line that starts with "!" or "#". It may give the name or the rule."""
    line = line.strip()
    mark = plain(line[:200])
    if re.match(r"(?i)[!#]\s*(?:r|规则)", mark) and (rule := rule_named_in(mark)):
        draft.set_rule(rule, number)
    elif mark.startswith("#N "):
        draft.set_name(line[2:])
    else:
        draft.comment(line[2:] if re.match(r"#[CD] ", mark) else line[1:])


def chunks(pattern: Pattern, blocks: Blocks) -> Iterator[tuple[bytes, float]]:
    """The file in parts, each with the share of it that is then done."""
    yield (remarks(pattern, "!Name: ", "! ") or "!\n").encode(errors="replace"), 0
    bounds = blocks.bounds or Rect(0, 0, 1, 1)
    step = max(8, _CELLS_AT_ONCE // (bounds.width + 16))
    for top in range(0, bounds.height, step):
        band = Rect(bounds.x, bounds.y + top, bounds.width, min(step, bounds.height - top))
        rows = np.full((band.height, band.width + 1), ord("\n"), dtype=np.uint8)
        rows[:, :-1] = ord(".") + blocks.to_array(band) * (ord("O") - ord("."))
        yield rows.tobytes(), top / bounds.height
