"""The key of a map: which symbol, value or colour is which state.

The user's word comes first, then what the rule itself says, and then custom. A guess is spoken.
"""

import re
from collections.abc import Callable, Mapping, Sequence

from lifelab.core.pattern import Meaning
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.formats.codecs.symbols import BLANK, DEAD, DOTS, KNOWN, LIVE, NO_CELLS, spelt
from lifelab.formats.draft import Draft
from lifelab.formats.maps import colours
from lifelab.rules.layer import Layer

Counts = Mapping[str, int]
"""How many cells show each symbol."""
Key = dict[str, int]

MOST_KINDS = 32
"""Numbers that are no states, and more different ones than this, are measurements."""
_MOST_SPOKEN = 8
_BLANK_NAMES = ("blank", "space", "nodata", "空白")
_PLAINTEXT = frozenset(".Oo*")
_GROUNDS = ("floor", "ground", "air", "free", "空地")

NOT_A_MAP = Problem(
    "not_a_map",
    "This is data, and not a pattern or a map of states: {why}. Code can read it with read_array.",
    "这是数据，不是图案或状态地图：{why}。可以在代码中用 read_array 读取它。",
)
_LACKS = (
    "“{text}” is no state of {rule}, which has only 0 to {last}, and the map holds {held}. "
    "Choose the rule that it is for, or say which state each of them is.",
    "“{text}”不是 {rule} 的状态（只有 0 到 {last}），而地图中有 {held}。"
    "请先选择它所用的规则，或指定它们各自对应的状态。",
)
NEEDS_KEY = Problem("needs_key", *_LACKS)
NEEDS_KEY_AT = Problem("needs_key", "Line {line}: " + _LACKS[0], "第 {line} 行：" + _LACKS[1])
BAD_KEY = Problem(
    "bad_key",
    "The key gives “{symbol}” the state “{state}”, but {rule} has only states 0 to {last}.",
    "图例把“{symbol}”定为状态“{state}”，但 {rule} 只有 0 到 {last} 这些状态。",
)
UNUSED = Problem(
    "key_unused",
    "The key names {symbols}, but the map holds only {held}.",
    "图例中有{symbols}，但地图中只有 {held}。",
)
GUESS = Problem(
    "guessed_live_symbol",
    "Read {live} as live and {dead} as dead.",
    "已把{live}当作活细胞，把{dead}当作死细胞。",
)
GUESSED_KEY = Problem("guessed_key", "Read {key}.", "已把{key}。")
MEASUREMENTS: Phrase = {
    "en": "its numbers are fractions, or too many different ones",
    "zh": "其中的数是小数，或者种类太多",
}
_SWAP: Phrase = {"en": "Swap live and dead", "zh": "互换死活"}


def key_for(counts: Counts, draft: Draft, line_of: Callable[[str], int] | None = None) -> Key:
    """The state of each symbol. `line_of` finds the first line that holds one."""
    layer = draft.layer
    given = _given(counts, draft, layer)
    sure = _as_the_rule_says(counts, layer) or {}
    if given.keys() >= counts.keys() or (sure and not draft.swapped):
        key = sure | given
    else:
        key = _guessed(counts, given, draft, layer, line_of)
    draft.meanings = _meanings(counts, key)
    return key


def state_count(layer: Layer) -> int:
    return len(layer.states) or 256


def _meanings(counts: Counts, key: Key) -> tuple[Meaning, ...]:
    symbols = sorted(counts, key=lambda symbol: (key[symbol], _order(symbol)))
    return tuple(Meaning(symbol=s, count=counts[s], state=key[s]) for s in symbols)


def _given(counts: Counts, draft: Draft, layer: Layer) -> Key:
    """The user's key, in the map's own spelling."""
    given, unused, count = {}, [], state_count(layer)
    for said, state in draft.key.items():
        word = str(state).strip()
        found = int(word) if re.fullmatch("[0-9]{1,3}", word) else _state_named(word, layer)
        if found is None or found >= count:
            raise BAD_KEY(symbol=str(said), state=word, rule=draft.rule.spelling, last=count - 1)
        symbol = str(said).strip() or BLANK
        ways = [symbol, spelt(symbol), colours.spelt(symbol), symbol.lower()]
        ways += [BLANK] * (symbol.lower() in _BLANK_NAMES)
        if match := next((way for way in ways if way in counts), None):
            given[match] = found
        else:
            unused.append(symbol)
    if unused:
        draft.notify(UNUSED(symbols=_named(unused), held=_held(counts)))
    return given


def _state_named(word: str, layer: Layer) -> int | None:
    """By its whole name, or else by the last word of that, as "head" for "electron head"."""
    names = [[state.name["en"].lower(), state.name["zh"].lower()] for state in layer.states]
    found = [index for index, both in enumerate(names) if word.lower() in both]
    ends = [index for index, (en, _) in enumerate(names) if en.endswith(f" {word.lower()}")]
    return found[0] if found else ends[0] if len(ends) == 1 and word.isalpha() else None


def _as_the_rule_says(counts: Counts, layer: Layer) -> Key | None:
    """The key, if each symbol is the number, the name or the very colour of a state."""
    if state_count(layer) == 2 and not layer.values and counts.keys() <= KNOWN | {BLANK}:
        return None  # Custom knows these better: a "0" among blanks is live.
    if colours.are_colours(counts):
        return colours.exact_key(counts, layer)
    values = layer.values or range(state_count(layer))
    known = {BLANK: 0} | {str(value): state for state, value in enumerate(values)}
    known |= {dot: 0 for dot in DOTS if "0" not in counts}
    key = {symbol: known.get(symbol, _state_named(symbol, layer)) for symbol in counts}
    black_and_white = counts.keys() <= {"0", "255"} and not (layer.named and layer.states)
    if (black_and_white and layer.states) or counts.keys() <= DEAD | {BLANK}:
        return None
    found = {symbol: state for symbol, state in key.items() if state is not None}
    return found if len(found) == len(counts) else None


def _guessed(
    counts: Counts, given: Key, draft: Draft, layer: Layer, line_of: Callable[[str], int] | None
) -> Key:
    count, marks = state_count(layer), counts.keys() - {BLANK}
    rest = {symbol: counts[symbol] for symbol in counts if symbol not in given}
    numeric = all(_value(symbol) is not None for symbol in marks)
    if colours.are_colours(counts):
        key, sure = colours.likely_key(counts, layer), False
    elif given and (known := _as_the_rule_says(rest, layer)) is not None:
        return known | given
    elif given and rest.keys() <= DEAD | {BLANK} and len(rest) == 1:
        return dict.fromkeys(rest, 0) | given
    elif _is_two_valued(counts, count, numeric) and not (given and count > 2):
        key, sure = _live_or_dead(counts)
        sure = sure and (count == 2 or marks <= _PLAINTEXT)
    else:
        key, sure = _in_order(counts, given, layer, draft.rule.pencil_state), False
        if numeric or max(key.values()) >= count:
            raise _refusal(counts, given, key, draft, layer, line_of)
    two_states = max(key.values()) < 2 and not given
    if draft.swapped and two_states:
        key = {symbol: 1 - state for symbol, state in key.items()} | {BLANK: _blank_swapped(key)}
    if two_states and (draft.swapped or not sure):
        live, dead = ([symbol for symbol in counts if key[symbol] == state] for state in (1, 0))
        notice = (GUESS if live else NO_CELLS)(live=_named(live), dead=_named(dead or [BLANK]))
        draft.guess(notice, _SWAP)
    elif not sure:
        draft.guess(GUESSED_KEY(key=_spoken({symbol: key[symbol] for symbol in rest}, layer)))
    return key | given


def _blank_swapped(key: Key) -> int:
    """Blanks come alive only if they are all the dead cells that there are."""
    return int([symbol for symbol, state in key.items() if not state] == [BLANK])


def _is_two_valued(counts: Counts, states: int, numeric: bool) -> bool:
    marks = counts.keys() - {BLANK}
    if states == 2:
        return len(marks) < 2 or len(counts) == 2 or _are_customary(counts)
    if numeric:  # A 7 where states end at 3 is a slip, but these two pairs are customs.
        return marks <= {"0", "255"} or marks <= {"-1", "1"} or counts.keys() <= DEAD | {BLANK}
    customary = {spelt(symbol) for symbol in marks} <= KNOWN
    return customary and (len(counts) < 3 or (len(marks) == 2 and "0" in marks))


def _are_customary(counts: Counts) -> bool:
    marks = {spelt(symbol) for symbol in counts} - {BLANK}
    return marks <= KNOWN or (len(marks) == 2 and bool(marks & DEAD))


def _live_or_dead(counts: Counts) -> tuple[Key, bool]:
    """Decides from how often each symbol occurs, and says whether custom leaves no doubt."""
    ranks = {symbol: _rank(spelt(symbol)) for symbol in sorted(counts) if symbol != BLANK}
    low = min(ranks.values(), default=0)
    live = {symbol for symbol in ranks if ranks[symbol] > low} or set(ranks)
    customary = {spelt(symbol) for symbol in live} <= KNOWN - DEAD
    sure = len(live) == 1 and len(ranks) < 3 and (customary or len(ranks) > 1)
    if len(ranks) == 1 and low < 2 and BLANK not in counts:
        live, sure = set(), False
    elif len(ranks) > 1 and live == set(ranks) and not (BLANK in counts and customary):
        # Life is sparse. Where the counts are close, a symbol that is usually live wins.
        live = {min(ranks, key=lambda symbol: counts[symbol] * (3 if symbol in LIVE else 4))}
    # Another number than these may well be a state of some other rule.
    unusual = any(_value(symbol) not in (None, 0, 1, 255) for symbol in live)
    # A dark screen or a white page turns a board into its negative.
    area = sum(counts.values())
    crowded = area > 16 and 3 * sum(counts[symbol] for symbol in live) > 2 * area
    doubtful = unusual or (crowded and "." not in counts.keys() - live)
    return {symbol: int(symbol in live) for symbol in counts}, sure and not doubtful


def _rank(symbol: str) -> int:
    """From the most surely dead to the least."""
    return 0 if symbol in DOTS else 1 if symbol in DEAD or symbol.lower() in _GROUNDS else 2


def _in_order(counts: Counts, given: Key, layer: Layer, pencil: int) -> Key:
    """A state for each, perhaps beyond the rule's: by name, then the ground, then in order."""
    key = dict(given)

    def assign(symbol: str, state: int | None) -> None:
        if symbol not in key and state is not None and state not in key.values():
            key[symbol] = state

    symbols, numbers = sorted(counts, key=_order), all(_value(s) is not None for s in counts)
    initials = [state.name["en"].split()[-1:] for state in layer.states if layer.named]
    for symbol in symbols:
        is_digit = symbol in set("123456789") and not numbers and int(symbol) < state_count(layer)
        assign(symbol, int(symbol) if is_digit else _state_named(symbol, layer))
    for symbol in symbols:  # "T" for a tree, and "H" for an electron's head
        begun = [i for i, word in enumerate(initials) if word and word[0][0] == symbol.lower()]
        # A rare "E" among dots is an exit, and not what is empty.
        outnumbered = begun == [0] and any(counts.get(dot, 0) > counts[symbol] for dot in DOTS)
        if len(begun) == 1 and len(initials) > 2 and not outnumbered:
            assign(symbol, begun[0])
    by_count = sorted(symbols, key=lambda symbol: -counts[symbol])
    for symbol in [] if numbers else sorted(by_count, key=lambda s: (s != BLANK, _rank(spelt(s)))):
        assign(symbol, 0)
    for symbol in by_count if pencil > 1 and not numbers else []:
        assign(symbol, pencil)
    for symbol in symbols:
        assign(symbol, min(set(range(len(key) + 1)) - set(key.values())))
    return key


def _refusal(
    counts: Counts,
    given: Key,
    key: Key,
    draft: Draft,
    layer: Layer,
    line_of: Callable[[str], int] | None,
) -> LifeError:
    """It carries a key to start from, for the page to offer."""
    last = state_count(layer) - 1
    values = {s: value for s in counts if s not in given and (value := _value(s)) is not None}
    if len(values) > MOST_KINDS or not all(value.is_integer() for value in values.values()):
        return NOT_A_MAP(why=MEASUREMENTS)
    unfit = [s for s, value in values.items() if value not in (layer.values or range(last + 1))]
    rest = [symbol for symbol in counts if symbol not in given and symbol != BLANK] or [BLANK]
    text = min(unfit, key=_order) if unfit else min(rest, key=counts.__getitem__)
    details = {"key": _meanings(counts, {symbol: min(key[symbol], last) for symbol in counts})}
    about = {"text": text, "rule": draft.rule.spelling, "last": last, "held": _held(counts)}
    if line_of:
        return NEEDS_KEY_AT(line=line_of(text), details=details, **about)
    return NEEDS_KEY(details=details, **about)


def _value(symbol: str) -> float | None:
    is_number = re.fullmatch(r"-?(?:[0-9]++(?:\.[0-9]++)?(?:e[+-][0-9]++)?|inf)", symbol)
    return float(symbol) if is_number else None


def _order(symbol: str) -> tuple[float, str]:
    return _value(symbol) or 0, symbol


def _held(counts: Counts) -> str:
    marks = sorted(counts.keys() - {BLANK}, key=_order)
    return ", ".join(marks[:_MOST_SPOKEN]) + "…" * (len(marks) > _MOST_SPOKEN)


def _named(symbols: Sequence[str]) -> Phrase:
    if not (marks := sorted(set(symbols) - {BLANK}, key=_order)):
        return {"en": "blanks", "zh": "空白"}
    names = [f"“{symbol[:20]}”" for symbol in marks[:3]]
    if len(marks) > 3:
        more = len(marks) - 1
        return {"en": f"{names[0]} and {more} more", "zh": f"{names[0]}等 {more + 1} 种"}
    return {"en": " and ".join(names), "zh": "和".join(names)}


def _spoken(key: Key, layer: Layer) -> Phrase:
    en, zh = [], []
    for state in sorted(set(key.values()))[:_MOST_SPOKEN]:
        symbols = _named([symbol for symbol in key if key[symbol] == state])
        name = layer.states[state].name if layer.named and layer.states else None
        en.append(f"{symbols['en']} as state {state}" + (f" ({name['en']})" if name else ""))
        zh.append(f"{symbols['zh']}当作状态 {state}" + (f"（{name['zh']}）" if name else ""))
    more = "…" * (len(set(key.values())) > _MOST_SPOKEN)
    return {"en": ", ".join(en) + more, "zh": "，".join(zh) + more}
