"""What a reader learns about a pattern besides its cells, and the checks that end every read."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from lifelab.characters import plain
from lifelab.core.pattern import CorePattern, Guess, Meaning
from lifelab.core.rect import Rect, clip
from lifelab.core.shape import Shape
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.formats.problems import AT_LINE, BAD_STATE
from lifelab.rules.layer import Layer
from lifelab.rules.parse import LIFE, LONGEST_RULE, names_a_table, parse_rule
from lifelab.rules.presets import spelling_of_name
from lifelab.rules.rule import Rule
from lifelab.work import Work

MOST_COMMENTS = 10_000
LONGEST_COMMENT = 4_000
_HISTORY_STATES = {"history": 7, "super": 26}
_AROUND_A_RULE = "\"'.\\"  # quotes, a full stop, and the line end of a rich-text file

BAD_NUMBER = Problem(
    "bad_number",
    "Line {line}: “{text}” should be a whole number, of at most 4,000 digits.",
    "第 {line} 行：“{text}”应为整数，且不超过 4,000 位。",
)
HISTORY = Problem(
    "history_as_life",
    "{name} was opened as {rule}: live cells are kept; history, marks and barriers are not.",
    "{name} 已按 {rule} 打开：保留了活细胞，未保留历史痕迹、标记和屏障。",
)
OFF_GRID = Problem(
    "off_grid",
    "Cells outside the grid of the rule {rule} were dropped: {count:,} of them.",
    "有 {count:,} 个细胞位于规则 {rule} 的网格之外，已被舍弃。",
)
COMMENTS_CUT = Problem(
    "comments_cut",
    f"Only the first {MOST_COMMENTS:,} lines of comments were kept.",
    f"只保留了前 {MOST_COMMENTS:,} 行注释。",
)
FIRST_OF_SEVERAL = Problem(
    "first_of_several",
    "The text holds more than one pattern; the first was opened.",
    "文本中有不止一个图案，已打开第一个。",
)
NO_KEY = Problem(
    "no_key",
    "A key is for a picture or a table, but this file says itself which state each cell has.",
    "图例只用于图片或表格，而这个文件已经写明了每个细胞的状态。",
)

_RULE_LINE = re.compile(
    r"(?i)(?:^[\s!#]*+|[,;]\s*+)(?:rule|规则)\s*+[:=]\s*+(?P<named>[^(]+)"
    r"|^#r(?:ule)?\s++(?P<marked>[^(]+)|^(?P<bare>b[0-9]++/s[0-9]*+\S*+)$"
)


@dataclass
class Draft:
    rule: Rule = LIFE
    names_rule: bool = False
    history: int = 0
    """How many states there are, if they are LifeHistory's or LifeSuper's. The odd ones live."""
    name: str = ""
    comments: list[str] = field(default_factory=list)
    generation: int = 0
    notices: list[Phrase] = field(default_factory=list)
    swapped: bool = False
    """Whether the user wants the opposite of the reader's guess."""
    guessed: Guess | None = None
    key: Mapping[str, int | str] = field(default_factory=dict)
    """The state, by number or name, that the user gives each of a map's symbols."""
    meanings: tuple[Meaning, ...] = ()
    frame: Rect | None = None
    any_states: bool = False
    """Whether a map may have states that its rule lacks, as it is read for its numbers alone."""

    @property
    def layer(self) -> Layer:
        """What a map is to fill."""
        return next(iter(() if self.any_states else self.rule.layers), Layer())

    @property
    def states(self) -> int:
        """How many states the file may use."""
        return self.history or self.rule.states

    def set_rule(self, text: str, line: int) -> None:
        name, colon, grid = plain(text).strip().strip(_AROUND_A_RULE).partition(":")
        base, suffix = _without_history(name)
        try:
            self.rule = parse_rule(base + colon + grid)
        except LifeError as error:
            raise AT_LINE(line=line, cause=error, details=error.arguments.get("details")) from None
        self.names_rule, self.history = True, _HISTORY_STATES.get(suffix, 0)
        if suffix:
            self.notify(HISTORY(name=name, rule=self.rule.spelling))

    def bad_state(self, state: int, line: int) -> LifeError:
        return BAD_STATE(line=line, state=state, rule=str(self.rule), last=self.states - 1)

    def comment(self, text: str) -> None:
        """Keeps a line of comment, or takes the name from one such as "Name: Glider"."""
        text = text.removeprefix(" ").rstrip()
        if not self.name and plain(text[:5]).lower() == "name:":
            self.set_name(text[5:])
            return
        for start in range(0, len(text) or 1, LONGEST_COMMENT):
            if len(self.comments) > MOST_COMMENTS:
                break
            self.comments.append(text[start : start + LONGEST_COMMENT])

    def set_name(self, text: str) -> None:
        if self.name:
            self.comment(text)
        else:
            self.name = text.strip()[:LONGEST_COMMENT]

    def notify(self, notice: LifeError) -> None:
        if notice.phrase not in self.notices[-8:]:
            self.notices.append(notice.phrase)

    def guess(self, notice: LifeError, opposite: Phrase | None = None) -> None:
        self.notify(notice)
        self.guessed = Guess(notice=notice.phrase, opposite=opposite)

    def pattern(self, shape: Shape) -> CorePattern:
        """The finished pattern, without any cells that its grid has no room for."""
        bounds = shape.bounds if self.rule.grid.edges != "open" else None
        if bounds and (room := clip(bounds, self.rule.grid)) != bounds:
            whole, shape = shape, shape.cropped(room)
            self.notify(OFF_GRID(count=whole.population - shape.population, rule=str(self.rule)))
        if self.comments[MOST_COMMENTS:]:
            self.comments.pop()
            self.notify(COMMENTS_CUT())
        filled = [index for index, comment in enumerate(self.comments) if comment]
        comments = tuple(self.comments[filled[0] : filled[-1] + 1]) if filled else ()
        about = self.name, comments, self.generation, tuple(self.notices), self.names_rule
        if self.key and not self.meanings:
            raise NO_KEY()
        return CorePattern(shape, self.rule, *about, self.guessed, self.meanings, self.frame)


Reader = Callable[[Draft], Work[CorePattern]]


def _without_history(name: str) -> tuple[str, str]:
    """LifeHistory is Life and a suffix, unless it is a table's whole name."""
    suffix = next((s for s in _HISTORY_STATES if name[1:].lower().endswith(s)), "")
    if suffix and not names_a_table(name):
        base = name[: -len(suffix)]
        with suppress(LifeError):
            rule = parse_rule(spelling_of_name(base) or base)
            if rule.states == 2 and not rule.has_transitions:
                return rule.spelling, suffix
    return name, ""


def rule_named_in(line: str) -> str | None:
    """The rule in a line such as "Rule: B36/S23 (HighLife)", but not in "Rule: be kind"."""
    match = _RULE_LINE.search(plain(line[: LONGEST_RULE + 100]).strip())
    if not match or not match.lastgroup or not (words := match[match.lastgroup].split()):
        return None
    # Many rules are named by a common word, as in "Rule: move one cell".
    is_word = words[0].isalpha() and not re.search("(?i)life", words[0])
    for text in (" ".join(words), "" if is_word else words[0].rstrip(",;")):
        with suppress(LifeError):
            parse_rule(text)
            return text
    return words[0] if len(words) == 1 else None  # One word is a name, to be refused as such.


def whole_number(text: str, line: int, *, signed: bool = True) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,4000}" if signed else r"[0-9]{1,4000}", text):
        raise BAD_NUMBER(line=line, text=text)
    return int(text)


def remarks(pattern: CorePattern, name_mark: str, comment_mark: str) -> str:
    """The lines that give a pattern's name and comments in a file; none can pass for cells."""
    name = " ".join(pattern.name.split())[:LONGEST_COMMENT]
    lines = [name_mark + name] if name else []
    for comment in pattern.comments:
        for line in re.split("\r\n|[\r\n\u2028\u2029]", comment):
            starts = range(0, len(line) or 1, LONGEST_COMMENT)  # Golly cuts long lines blindly
            lines += [comment_mark + line[start : start + LONGEST_COMMENT] for start in starts]
    return "".join(line.rstrip() + "\n" for line in lines)
