"""Reading RLE: hash lines, a header such as "x = 3, y = 3, rule = B3/S23", then runs up to "!"."""

import re
from dataclasses import replace

from lifelab.characters import plain
from lifelab.core.pattern import CorePattern
from lifelab.errors import LifeError, Problem
from lifelab.formats.codecs.run_lengths import LETTERS, Alphabet, RunDecoder
from lifelab.formats.draft import FIRST_OF_SEVERAL, Draft, rule_named_in, whole_number
from lifelab.formats.problems import CUT_OFF
from lifelab.formats.text import PIECE, line_at, pieces
from lifelab.rules.grid import Grid
from lifelab.rules.parse import LONGEST_RULE
from lifelab.work import Work, part

PREFIXES = "pqrstuvwxy"
HEADER = re.compile(
    r"(?<![a-z0-9])x\s*+=\s*+(-?[0-9]{1,99}+)[\s,;]*+y\s*+=\s*+(-?[0-9]{1,99}+)", re.I | re.A
)
RUNS = re.compile(r"(?m)(?:^(?:[0-9bo]++\n){0,50}+|(?<![0-9A-Za-z$]))[0-9bo]++\$[0-9bo$\n]*+!")
"""A pattern with no header, among words."""
_SETTING = re.compile(r"[\s,;]*+([a-z]{1,12})[ \t]*+[=:]\s*+([^\s,;]*+)", re.I)
_RULE_BEFORE = re.compile(r"\brule\s*=\s*(\S+)[\s,;]*$", re.I)
_HASH_LINE = re.compile(r"#[^\n]*")
_RLE = Alphabet("RLE", "b.", "oz", "$", " \t\n\\", LETTERS, PREFIXES)  # Markdown escapes "$".
_RLE_IN_CAPITALS = replace(_RLE, dead="bB.", alive="oOzXYZ")

NO_END = Problem(
    "no_end_mark",
    "The pattern has no closing “!”. If its last row looks wrong, it may have been cut off.",
    "图案末尾没有“!”。如果最后一行看起来不对，它可能被截断了。",
)


def reading(text: str, draft: Draft, start: int = 0) -> Work[CorePattern]:
    """`start` is where the header begins, or the runs if there is no header."""
    hashes = _HashLines(draft)
    for piece in pieces(text[:start], cut_lines=True):
        for number, line in piece.lines():
            hashes.read(line.strip(), number)
        yield 0
    start, width, height = _read_header(text, start, draft)
    if hashes.rule and not draft.names_rule:
        draft.set_rule(*hashes.rule)
    left, top = _corner(draft.rule.grid, hashes, width, height)
    decoder = RunDecoder(_alphabet(text[start : start + PIECE], draft), draft, left, top)
    end = yield from part(_feeding(text, start, decoder, hashes), 0, 0.9)
    if end is not None:
        _read_afterword(text[end : end + 8 * PIECE], hashes)
    elif decoder.ends_in_count or decoder.rows < height:
        raise CUT_OFF(line=line_at(text, len(text) - 1))
    else:
        draft.notify(NO_END())
    return draft.pattern((yield from part(decoder.finishing(), 0.9, 1)))


class _HashLines:
    """Reads "#" lines and any that name a rule, into the draft or for the reader to weigh."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.rule: tuple[str, int] | None = None
        self.position: tuple[int, int] | None = None
        self.exact = False
        """Whether the position is from #CXRLE, which alone counts on a bounded grid."""

    def read(self, line: str, number: int) -> None:
        mark = plain(line[:6])
        if not mark.startswith("#") or mark.lower().startswith("#rule"):
            if rule := rule_named_in(line):
                self.rule = rule, number
            if rule or not mark.startswith("#"):
                return
        if mark.startswith("#C "):
            self.draft.comment(line[2:])
        elif mark.upper() == "#CXRLE":
            self._read_extended(plain(line[:PIECE]), number)
        elif place := re.fullmatch(r"#[PR]\s+([+-]?[0-9]+)\s+([+-]?[0-9]+)", plain(line[:80])):
            self.position = self.position or (int(place[1]), int(place[2]))
        elif re.match(r"#r\s|#R\s+[BbSs0-9/]", mark):
            self.rule = line[2:], number
        elif re.match(r"#[Nn](\s|$)", mark):
            self.draft.set_name(line[2:])
        else:
            self.draft.comment(line[2:] if re.match(r"#[CcDO](?![a-z])", mark) else line[1:])

    def _read_extended(self, line: str, number: int) -> None:
        if place := re.search(r"(?i)pos\s*=\s*([^\s,]*)\s*,?\s*(\S*)", line):
            self.position = whole_number(place[1], number), whole_number(place[2], number)
            self.exact = True
        if generation := re.search(r"(?i)gen\s*=\s*(\S*)", line):
            digits = generation[1].replace(",", "")
            self.draft.generation = whole_number(digits, number, signed=False)


def _read_header(text: str, start: int, draft: Draft) -> tuple[int, int, int]:
    """Where the runs begin, and the stated width and height. The sizes are only hints."""
    head, line = plain(text[start : start + LONGEST_RULE + 300]), line_at(text, start)
    header = HEADER.match(head)
    if not header:
        return start, 0, 0
    before = plain(text[max(0, start - 200) : start]).rpartition("\n")[2]
    if rule := _RULE_BEFORE.search(before):
        draft.set_rule(rule[1].rstrip(",;"), line)
    end = header.end()
    while setting := _SETTING.match(head, end):
        is_rule = setting[1].lower() in ("rule", "rules") or re.match(r"(?i)b.*/s", setting[2])
        end = _read_rule(head, setting.start(2), draft, line) if is_rule else setting.end()
    end += len(head[end:]) - len(head[end:].lstrip(",; \t"))
    return start + end, int(header[1]), int(header[2])


def _read_rule(head: str, start: int, draft: Draft, line: int) -> int:
    """Returns where the rule ends. It may hold spaces, or share its line with the runs."""
    rest = head[start:].partition("\n")[0]
    word = re.split(r"\s", rest)[0]
    if re.match(r"(?i)B3/S23[123bo][0-9bo]*[$!]", word):  # A one-line field ate the line break.
        word = word[: len("B3/S23")]
    if word != rest and not re.search(r"[$!=]", rest):
        try:
            draft.set_rule(rest.rstrip(",; \t"), line)
            return start + len(rest)
        except LifeError:
            if not re.fullmatch(r"[\s0-9]*[bo][\s0-9bo]*|\s*", rest[len(word) :]):
                raise
    draft.set_rule(word.rstrip(",;"), line)
    return start + len(word)


def _corner(grid: Grid, hashes: _HashLines, width: int, height: int) -> tuple[int, int]:
    """Where the first cell goes, as in Golly."""
    if grid.edges == "open" or hashes.exact:
        return hashes.position or (0, 0)
    if 0 < width <= (grid.width or width) and 0 < height <= (grid.height or height):
        return -(width // 2), -(height // 2)
    return grid.left, grid.top


def _alphabet(beginning: str, draft: Draft) -> Alphabet:
    """With two states, B and O are b and o in capitals, unless other states are written too."""
    runs = _HASH_LINE.sub("", plain(beginning)).partition("!")[0]
    many = draft.states > 2 and (draft.names_rule or "O" not in runs)
    return _RLE if many or "A" in runs or "." in runs else _RLE_IN_CAPITALS


def _feeding(text: str, start: int, decoder: RunDecoder, hashes: _HashLines) -> Work[int | None]:
    """Feeds the runs to the decoder. Returns the place after their "!", if they have one."""
    for piece in pieces(text, start, cut_lines=True, size=2 * PIECE):
        runs, comments = plain(piece.text), []
        if "#" in runs:
            comments = list(_HASH_LINE.finditer(runs))
            runs = _HASH_LINE.sub(lambda comment: " " * len(comment[0]), runs)
        runs, ended, _ = runs.partition("!")
        for comment in comments:
            if comment.start() < len(runs):
                hashes.read(piece.text[comment.start() : comment.end()], piece.line)
        decoder.feed(runs, piece.line)
        if ended:
            return piece.start + len(runs) + 1
        yield piece.progress
    return None


def _read_afterword(text: str, hashes: _HashLines) -> None:
    """Whatever follows the "!" is commentary, up to a second pattern."""
    for index, line in enumerate(text.split("\n")):
        mark = plain(line.lstrip()[:200])
        if not mark.startswith("#") and (HEADER.search(mark) or RUNS.search(mark)):
            hashes.draft.notify(FIRST_OF_SEVERAL())
            return
        if index or any(map(str.isalnum, mark)):
            hashes.draft.comment(line.lstrip()[2:] if re.match(r"#[CcDON ]", mark) else line)
