"""Code as it is pasted from a chat, a console or a notebook. Every line keeps its number."""

import ast
import re
import warnings
from collections.abc import Iterator

_TRIPLE_QUOTED = re.compile(r"(\"\"\"|''').*?\1", re.DOTALL)
_FENCE = re.compile(r"\s*(?:```+|~~~+)\s*\{?([\w+-]*)[^`]*$")
_PYTHON = re.compile(r"i?py(thon|con)?[23]?(-repl)?", re.IGNORECASE)
_PROMPT = re.compile(r"\s*(>>>|In \[\d* ?\]:)( |$)")
_GOING_ON = re.compile(r"\s*\.\.\.:?( |$)")
_FOR_THE_NOTEBOOK = re.compile(
    r"(\s*)(%%(time|timeit|capture|writefile|file)"
    r"|%(matplotlib|config|(re)?load_ext|autoreload|precision|reset|pip|conda)"
    r"|!.*\b(pip3?|conda|mamba|apt))\b.*"
)
_TIMED = re.compile(r"(\s*)%time(it)?( +-[nr] *\d+)* +")
_PYLAB = re.compile(r"%pylab\b.*")
_MOST_MAGICS = 50


def tidy(text: str) -> str:
    """The Python in a text. Valid Python is left as it is, and so is a mistake in it."""
    if parsed(text):
        return text
    lines = text.split("\n")
    for clean in (_unfenced, _without_prompts, _without_magics):
        lines = clean(lines)
    return "\n".join(lines)


def parsed(text: str) -> ast.Module | None:
    found = _parse(text)
    return found if isinstance(found, ast.Module) else None


def _parse(text: str) -> ast.Module | Exception:
    with warnings.catch_warnings(action="ignore"):  # They are for whoever runs it.
        try:
            return ast.parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return error


def _unfenced(lines: list[str]) -> list[str]:
    """Only the blocks of Python. Of those that name no language, some may be what it printed."""
    blocks = list(_blocks(lines))
    named = [rows for language, rows in blocks if _PYTHON.fullmatch(language)]
    plain = [rows for language, rows in blocks if not language]
    if not (chosen := named or [rows for rows in plain if _is_code(lines, rows)] or plain):
        return lines
    kept = [""] * len(lines)
    for rows in chosen:
        kept[rows] = _dedented(lines[rows])
    return kept


def _blocks(lines: list[str]) -> Iterator[tuple[str, slice]]:
    fences = [(row, m[1]) for row, line in enumerate(_unquoted(lines)) if (m := _FENCE.match(line))]
    if len(fences) == 1 and not fences[0][1] and _is_code(lines, slice(fences[0][0])):
        fences.insert(0, (-1, ""))  # The copy began inside the block.
    ends = [row for row, _ in fences[1::2]]
    for (first, language), end in zip(fences[::2], [*ends, len(lines)], strict=False):
        yield language, slice(first + 1, end)


def _is_code(lines: list[str], rows: slice) -> bool:
    """A word or a number alone is Python too, but is no program."""
    tree = parsed("\n".join(_without_magics(_without_prompts(lines[rows]))))
    acts = ast.Call, ast.Assign, ast.FunctionDef, ast.ClassDef, ast.alias
    return bool(tree and any(isinstance(node, acts) for node in ast.walk(tree)))


def _without_prompts(lines: list[str]) -> list[str]:
    """What was typed, without the console's greeting and answers."""
    first = next((row for row, line in enumerate(_unquoted(lines)) if _PROMPT.match(line)), None)
    if first is None:
        return lines
    greeting = lines[0].startswith(("Python ", "$ ")) or not _is_code(lines, slice(first))
    kept = [""] * first if greeting else _dedented(lines[:first])
    typed = list[str]()
    for line in lines[first:]:
        if prompt := _PROMPT.match(line):
            typed = [line[prompt.end() :]]
        elif typed and (prompt := _GOING_ON.match(line)):
            typed.append(line[prompt.end() :])
        elif typed and _goes_on(typed, line):
            typed.append(line)
        else:
            typed = []
        kept.append(typed[-1] if typed else "")
    return kept


def _goes_on(typed: list[str], line: str) -> bool:
    """IDLE has no prompt for the further lines of a statement."""
    in_a_block = line[:1].isspace() and typed[0].partition("#")[0].rstrip().endswith(":")
    unclosed = "never closed" in (said := str(_parse("\n".join(typed)))) or "triple-quoted" in said
    return unclosed or (in_a_block and bool(typed[-1].strip()))


def _without_magics(lines: list[str]) -> list[str]:
    """Only where Python stumbles, since a line may begin with the `%` of a remainder."""
    lines = _dedented(lines)
    for _ in range(_MOST_MAGICS):
        row = (getattr(_parse("\n".join(lines)), "lineno", None) or 0) - 1
        if not 0 <= row < len(lines) or (plain := _as_python(lines[row])) == lines[row]:
            break
        lines = _dedented([*lines[:row], plain, *lines[row + 1 :]])
    return lines


def _as_python(line: str) -> str:
    """Any other magic, such as %run or %cd, would change what the code does, and stays an error."""
    if magic := _FOR_THE_NOTEBOOK.fullmatch(line):
        return magic[1] and f"{magic[1]}pass"
    if timed := _TIMED.match(line):
        return timed[1] + line[timed.end() :]
    return "from pylab import *" if _PYLAB.fullmatch(line) else line


def _dedented(lines: list[str]) -> list[str]:
    """Without the first statement's indentation, if no statement has less."""
    code = [line for line in _unquoted(lines) if line.strip()[:1] not in ("", "#")]
    margin = code[0][: -len(code[0].lstrip(" \t"))] if code else ""
    if all(line.startswith(margin) for line in code):
        return [line.removeprefix(margin) for line in lines]
    return lines


def _unquoted(lines: list[str]) -> list[str]:
    """With comments in place of long strings, so that a doctest is not taken for a paste."""
    text = _TRIPLE_QUOTED.sub(lambda m: "''" + "\n#" * m[0].count("\n"), "\n".join(lines))
    return text.split("\n")
