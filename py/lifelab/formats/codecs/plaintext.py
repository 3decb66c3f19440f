"""Plaintext (.cells): a picture of "." and "O", a line a row, with comments after "!".

It is read like any other picture, unless it has counts such as "3.2O", as in dblife.
"""

import re
from collections.abc import Iterator

import numpy as np

from lifelab.characters import plain
from lifelab.core.blocks import Blocks
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.formats.codecs.run_lengths import SKIPPED_LINE, Alphabet, RunDecoder
from lifelab.formats.draft import Draft, remarks, rule_named_in
from lifelab.formats.text import pieces
from lifelab.work import Work, part

ALPHABET = Alphabet("plaintext", ".", "O", "\n", " \t" + SKIPPED_LINE)
_CELLS_AT_ONCE = 2**19


def has_counts(rows: str) -> bool:
    rows = re.sub(r"(?m)^[ \t]*+[!#].*", "", rows)
    counted = re.search(r"[1-9][0-9]*+[.O]", rows) and not re.search(r"[.O] +[.O]|[^\s0-9.O]", rows)
    return bool(counted) and "O" in rows


def reading_counted(text: str, draft: Draft, start: int) -> Work[CorePattern]:
    """`start` is where the first row begins."""
    decoder = RunDecoder(ALPHABET, draft)
    for piece in pieces(text, cut_lines=True):
        for number, line in piece.lines():
            if line.lstrip().startswith(("!", "#")):
                read_comment(line, number, draft)
        rows = re.sub(
            r"(?m)^[ \t]*+[!#].*\n?", SKIPPED_LINE, piece.text[max(0, start - piece.start) :]
        )
        decoder.feed(rows, piece.line_at(max(0, start - piece.start)))
        yield 0.9 * piece.progress
    return draft.pattern((yield from part(decoder.finishing(), 0.9, 1)))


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


def chunks(pattern: CorePattern, blocks: Blocks) -> Iterator[tuple[bytes, float]]:
    """The file in parts, each with the share of it that is then done."""
    yield (remarks(pattern, "!Name: ", "! ") or "!\n").encode(errors="replace"), 0
    bounds = blocks.bounds or Rect(0, 0, 1, 1)
    step = max(8, _CELLS_AT_ONCE // (bounds.width + 16))
    for top in range(0, bounds.height, step):
        band = Rect(bounds.x, bounds.y + top, bounds.width, min(step, bounds.height - top))
        rows = np.full((band.height, band.width + 1), ord("\n"), dtype=np.uint8)
        rows[:, :-1] = ord(".") + blocks.to_array(band) * (ord("O") - ord("."))
        yield rows.tobytes(), top / bounds.height
