"""MCell (.mcl): keyword lines, then runs in lines that start with "#L"."""

import re
from collections.abc import Iterator

from lifelab.characters import plain
from lifelab.core.blocks import Blocks
from lifelab.core.pattern import CorePattern
from lifelab.errors import Problem
from lifelab.formats.codecs.run_lengths import LETTERS, Alphabet, RunDecoder
from lifelab.formats.draft import Draft
from lifelab.formats.problems import CUT_OFF, STRAY
from lifelab.formats.text import Piece, line_at, pieces
from lifelab.rules.grid import Grid
from lifelab.work import Work, part

_MCELL = Alphabet("MCell", ".", "", "$", " \t\n", LETTERS, "abcdefghij")
_KEYWORD = re.compile(r"#(L|[A-Za-z]*)")
_SETTINGS = ("GAME", "RULE", "GOLLY", "BOARD", "WRAP")

OTHER_GAME = Problem(
    "mcell_game",
    "Line {line}: the MCell rule family “{game}” is not supported.",
    "第 {line} 行：不支持 MCell 的规则族“{game}”。",
)

Settings = dict[str, tuple[str, int]]
"""For each keyword, what follows it and in which line."""


def reading(text: str, draft: Draft) -> Work[CorePattern]:
    settings: Settings = {}
    decoder = None
    for piece in pieces(text):
        runs = "\n".join(_runs(piece, settings, draft))
        if not decoder and runs.strip():
            _set_rule(settings, draft)
            decoder = RunDecoder(_MCELL, draft, clamp=True)
        if decoder:
            decoder.feed(runs, piece.line)
        yield 0.9 * piece.progress
    if not decoder or decoder.ends_in_count:
        raise CUT_OFF(line=line_at(text, len(text) - 1))
    blocks = yield from part(decoder.finishing(), 0.9, 1)
    return draft.pattern(_centred(blocks, draft.rule.grid))


def _runs(piece: Piece, settings: Settings, draft: Draft) -> Iterator[str]:
    """The runs in each line; any other line is noted, and gives none."""
    for number, line in piece.lines():
        line = line.strip()
        match = _KEYWORD.match(plain(line[:20]))
        if not match and line:
            raise STRAY(line=number, text=line, format="MCell")
        keyword, rest = (match[1].upper(), line[match.end() :]) if match else ("", "")
        if keyword == "D":
            draft.comment(rest)
        elif keyword == "N":
            draft.set_name(rest)
        elif keyword in _SETTINGS:
            settings.setdefault(keyword, (plain(rest).strip(), number))
        yield plain(rest) if keyword == "L" else ""


def _set_rule(settings: Settings, draft: Draft) -> None:
    game, line = settings.get("GAME", ("Life", 1))
    if "GOLLY" not in settings and game.lower() not in ("life", "generations", "larger than life"):
        raise OTHER_GAME(line=line, game=game)
    if rule := settings.get("GOLLY") or settings.get("RULE"):
        draft.set_rule(*rule)
    if "BOARD" in settings and draft.rule.grid.edges == "open":
        size, line = settings["BOARD"]
        edges = "T" if settings.get("WRAP", ("0", 1))[0] == "1" else "P"
        draft.set_rule(f"{draft.rule}:{edges}{size.lower().replace('x', ',')}", line)


def _centred(blocks: Blocks, grid: Grid) -> Blocks:
    if not (bounds := blocks.bounds) or not grid.bounded:
        return blocks
    left = grid.left + (grid.width + 1 - bounds.width) // 2
    top = grid.top + (grid.height + 1 - bounds.height) // 2
    return blocks.moved(left - bounds.x, top - bounds.y)
