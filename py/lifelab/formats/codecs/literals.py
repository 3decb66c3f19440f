"""Boards in JSON and in programs: each literal is rewritten as JSON, loaded, and searched for rows.

Python, JavaScript, C, Java, MATLAB and NumPy's prints differ only in brackets, quotes and commas.
A run of bare values such as `0, 1, True` becomes one string, so no loop here sees a single cell.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from lifelab.characters import plain
from lifelab.formats.codecs.symbols import DEAD, FOREIGN, symbol_of
from lifelab.formats.maps.times import unit_named
from lifelab.formats.problems import CUT_OFF
from lifelab.formats.text import PIECE, line_at
from lifelab.work import Work, finish

_MOST_TRIED = 50
_DEEPEST = 12
_COMMENT = r"(?://|[#%] )[^\n]*+|/\*(?s:.){0,2000}?\*/"
_CALL = r"(?:new )?[A-Za-z][\w.]{0,40}+!?(?:\[\])*+ ?(?=[\[({])"
_WORD = r"[\w.+*-]++(?!\s*+[:=]|!?[\[(])"
_NAME = re.compile(r"[^\W\d]{2,}+(?: [^\W\d]{2,}+){1,2}")
_OPENING = re.compile(
    rf"""(?m)^[ \t]*+[#!].*+|(?P<literal>\{{\s*+["']?\w++["']?\s*+:|\[[^][;\n]{{1,9999}}+[;\n]"""
    rf"""|[\[({{](?:\s|{_COMMENT})*+(?:{_CALL})?[\[({{"'])"""
)
_TOKEN = re.compile(
    rf"""(?:[\s,;]|{_COMMENT}|{_CALL})*+(?:(?P<open>[\[({{])|(?P<close>[])}}])|(?P<end>\Z)|(?:"""
    rf""""(?P<double>(?:[^"\\\n]|\\.)*+)"|'(?P<single>[^'\n]*+)'"""
    rf"""|(?P<bare>{_WORD}(?:[\s,]++{_WORD})*+|\w++))(?P<key>\s*+[:=])?)"""
)


def tables(text: str) -> Work[Iterator[str]]:
    """Each list of rows in the text's literals, as lines of text below what preceded it."""
    marks, position, found = plain(text), 0, []
    for _ in range(_MOST_TRIED):
        openings = _OPENING.finditer(marks, position, position + PIECE)
        if not (opening := next((match for match in openings if match["literal"]), None)):
            break
        spelling, end = yield from _respelling(marks, text, opening.start())
        position = opening.start() + 1
        with suppress(ValueError):
            value = json.loads(spelling, strict=False)
            above = text[: text.rfind("\n", 0, min(opening.start(), PIECE)) + 1]
            found.append((value, re.sub(r"(?m)^(?!#[A-Z] |!)#?(?=.)", "! ", above)))
            position = end
    return (above + lines for value, above in found for lines in _tables_in(value))


def as_lines(text: str) -> str:
    """The first table of a file that is a literal. Any other text stays as it is."""
    return next(finish(tables(text)), text) if re.match(r"\s*+[\[{]", text) else text


def _respelling(marks: str, text: str, start: int) -> Work[tuple[str, int]]:
    """The literal that opens here as JSON, and where it ends; no JSON if it is no literal."""
    parts: list[str] = []
    opened: list[int] = []
    position = start
    while len(opened) < _DEEPEST and (token := _TOKEN.match(marks, position)):
        if token.start() // (PIECE // 8) < (position := token.end()) // (PIECE // 8):
            yield 0
        if token["end"] is not None:
            if len(parts) > 3 and re.match(r"""[\[{]\s*+[\[{"']""", marks[start : start + 200]):
                raise CUT_OFF(line=line_at(text, len(text) - 1))
            break
        if token["close"]:
            parts.append("}" if parts[opened.pop()] == "{" else "]")
            if not opened:
                return "".join(parts), position
            continue
        if parts and parts[-1] not in ("[", "{", ":"):
            parts.append(",")
        if token["open"]:
            opened.append(len(parts))
            parts.append("[")
        elif token["double"] is not None:
            parts.append(f'"{text[slice(*token.span("double"))]}"')
        else:
            parts.append(json.dumps(token["bare"] or token["single"] or ""))
        if token["key"]:
            parts[opened[-1]] = "{"
            parts.append(":")
    return "", position


def _tables_in(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        said = {"#N ": value.get("name"), "#rule ": value.get("rule")}
        about = "".join(
            f"{m}{' '.join(v.split())}\n" for m, v in said.items() if isinstance(v, str)
        )
        width = next((value[key] for key in ("width", "cols", "columns") if key in value), None)
        if len(value) > 1 and (columns := _columns(value)):
            yield about + columns
        for item in value.values():
            yield from (about + rows for rows in _tables_in(_folded(item, width)))
    elif isinstance(value, str) and "\n" in value.strip():
        yield value
    elif isinstance(value, list) and value:
        if all(isinstance(item, str) for item in value):
            if max(map(len, value)) > 1 and "\n" in (lines := "\n".join(value).strip("\n")):
                yield lines
        elif value[1:] and all(isinstance(item, list) and _are_words(item) for item in value):
            yield "\n".join(",".join(_cells(item)) for item in value)
        elif records := _records(value):
            yield records
        else:
            for item in value:
                yield from _tables_in(item)


def _records(items: list[object]) -> str:
    """A list of objects as a table. Rows of objects that do not say where they are get x and y."""
    rows = [item for item in items if isinstance(item, list)]
    if len(rows) == len(items) and all(isinstance(cell, dict) for row in rows for cell in row):
        places = ((x, y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row))
        items = [
            c if {"x", "row"} & {*c} else {"x": str(x), "y": str(y), **c} for x, y, c in places
        ]
    records = [item for item in items if isinstance(item, dict)]
    named = (name for item in records for name, field in item.items() if isinstance(field, str))
    names = list(dict.fromkeys(named))[:_MOST_TRIED]
    is_flat = all(_are_words(item.values()) for item in records) or {"x", "y"} <= set(names)
    holds_boards = any(
        isinstance(f, list) and isinstance(f[0], list) for r in records[:1] for f in r.values() if f
    )
    if len(records) < len(items) or not is_flat or holds_boards:
        return ""
    lines = ([str(item.get(name, "")).replace(",", " ") for name in names] for item in records)
    return "\n".join(map(",".join, (names, *lines)))


def _columns(value: dict[str, object]) -> str:
    """Coordinates, as {"x": [1], "y": [3]} or {"1,3": 1}, or a series, as {"day": [1], …}."""
    if all(re.fullmatch(r"\(?-?[0-9]+, ?-?[0-9]+\)?", key) for key in value):
        symbols = {key: symbol_of(str(state)) for key, state in value.items()}
        if set(symbols.values()) <= DEAD | {"1"}:
            return "\n".join(key for key, symbol in symbols.items() if symbol not in DEAD)
        return "x,y,state\n" + "\n".join(f"{k.strip('()')},{state}" for k, state in value.items())
    lists = {name: v for name, v in value.items() if isinstance(v, list) and v and _are_words(v)}
    columns = {name: [name, *",".join(_cells(words)).split(",")] for name, words in lists.items()}
    leading = ["x", "y"] if {"x", "y"} <= {*columns} else [*filter(unit_named, columns)][:1]
    heights = {len(columns[name]) for name in leading}
    even = [column for column in columns.values() if heights == {len(column)}]
    return "\n".join(map(",".join, zip(*even, strict=True))) if even[1:] else ""


def _folded(item: object, width: object) -> object:
    """A flat list of cells as its rows, where the object that holds it gives their width."""
    size = int(width) if isinstance(width, str) and width.isdecimal() and len(width) < 8 else 0
    if size and isinstance(item, list) and len(item) == 1 and isinstance(item[0], str):
        cells = item[0].replace(",", " ").split()
        return [cells[start : start + size] for start in range(0, len(cells), size)]
    return item


def _are_words(items: Iterable[object]) -> bool:
    return all(isinstance(item, str) for item in items)


def _cells(words: list[str]) -> Iterator[str]:
    """A run of values is parted, but not a name such as "deep water"."""
    for word in words:
        parts = word.replace(",", " ").split()
        is_name = _NAME.fullmatch(word) and symbol_of(parts[0]) == FOREIGN
        yield word if is_name else ",".join(parts)
