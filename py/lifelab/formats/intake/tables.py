"""Golly's rule files, alone, in a folder or a zip, or inside an RLE file.

Each one that is read is known by its name thereafter. The older .table, .tree and .colors files
become the sections of a .rule file, which is all that the rest of the lab knows.
"""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lifelab.errors import Problem
from lifelab.formats.text import PIECE, decode_text
from lifelab.rules.rule import Rule

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

TABLE_SUFFIXES = (".rule", ".table", ".tree")
"""In the order in which Golly looks for them."""
_COMPANIONS = (".colors", ".icons")
RULE_SUFFIXES = TABLE_SUFFIXES + _COMPANIONS

_UNNAMED = "Unnamed"
_MOST_BYTES_IN_A_ZIP = 200 * 2**20
_BEGINS = re.compile(r"^[ \t]*(?:\[code\])?(?P<rule>@RULE)\b", re.MULTILINE)
_DEFINES = re.compile(r"^[ \t]*@(?:TABLE|TREE)\b", re.MULTILINE)
_HEADER = r"[ \t]*(?:\[code\])?[xX] *= *[0-9]+[ ,]*[yY] *="
_PATTERN = re.compile(f"^{_HEADER}", re.MULTILINE)
_ENDS = re.compile(
    rf"\[/code\]|^[ \t]*(?:```|@RULE\b)|^(?:#CXRLE.*\n(?:#.*\n)*+)?{_HEADER}",
    re.MULTILINE,
)
_FENCE = re.compile(r"^[ \t]*```.*", re.MULTILINE)
_SETTING = re.compile(r"(?im)^[ \t]*(n_states|neighbou?rhood|symmetries) *:")
_TREE_SETTING = re.compile(r"(?m)^[ \t]*(num_states|num_neighbors|num_nodes) *=")
_FIRST_STATEMENT = re.compile(r"(?m)^[ \t]*[^#\s`]")
_COLOUR = re.compile(r"(?m)^[ \t]*(?:color *=((?:\s*[0-9]+\b){4})|gradient *=(.*))")

TOO_MANY = Problem(
    "tables_too_big",
    f"The zip file's rule tables are over {_MOST_BYTES_IN_A_ZIP >> 20} MB. Unpack it first.",
    f"这个 zip 文件里的规则表超过 {_MOST_BYTES_IN_A_ZIP >> 20} MB。请先解压。",
)


def load_file(data: bytes, file_name: str) -> str | None:
    """Know what a file says of a table, if that is all that it holds. Gives the table's name."""
    name, suffix = _parts(file_name)
    if suffix in _COMPANIONS:
        _load_companion(decode_text(data), file_name)
        return name
    if suffix == ".py" or not _is_table(data, suffix) or _holds_pattern(decode_text(data)):
        return None
    return _load(decode_text(data), file_name).spelling


def table_in(data: bytes | str, file_name: str = "") -> Rule | None:
    """The table that a file defines, if it does. A .table or .tree file is named as its file is."""
    text = decode_text(data)
    if _holds_pattern(text):
        return take_table(text)[1]
    return _load(text, file_name) if _is_table(text, _parts(file_name)[1]) else None


def take_table(text: str) -> tuple[str, Rule | None]:
    """Know the tables that stand before or after an RLE pattern. Gives the rest, and the first.

    Every line keeps its number, so that a fault is found where it is said to be.
    """
    if not (spans := list(_spans(text))) or not _PATTERN.search(text):
        return text, None
    tables = [_load("\n" * text.count("\n", 0, a) + text[a:b], "") for a, b in spans]
    if _holds_pattern(text):  # Or else the pattern is part of the table's description.
        for start, end in reversed(spans):
            text = text[:start] + "\n" * text.count("\n", start, end) + text[end:]
    return text, tables[0]


def look_in(folder: Path) -> None:
    """Know a folder's tables by their files' names, unless an earlier folder had those."""
    from lifelab.rules.table import known

    files = sorted(folder.glob("*.*"))
    for suffix in TABLE_SUFFIXES:
        for file in files:
            if file.suffix.lower() == suffix and file.is_file():
                known.offer(_parts(file.name)[0], partial(text_at, file))


def text_at(file: Path) -> str:
    """A rule file on disk as a .rule file, with the colours that lie beside it."""
    from lifelab.rules.table.rule_file import LONGEST_FILE

    with file.open("rb") as stream:
        text = _as_rule_file(decode_text(stream.read(2 * LONGEST_FILE + 4)), file.name)
    colours = file.with_suffix(".colors")
    return text + (_as_section(decode_text(colours.read_bytes())) if colours.is_file() else "")


def load_tables(archive: "ZipFile", files: Mapping[str, "ZipInfo"]) -> list[str]:
    """Gives their names. A faulty one is refused when a pattern names it, not before."""
    members = [
        (path, info)
        for suffix in (*TABLE_SUFFIXES, ".colors")
        for path, info in files.items()
        if path.lower().endswith(suffix) and "/." not in f"/{path}" and not info.flag_bits & 1
    ]
    if sum(info.file_size for _, info in members) > _MOST_BYTES_IN_A_ZIP:
        raise TOO_MANY()
    found: dict[str, str] = {}
    for path, info in members:
        from lifelab.rules.table import known
        from lifelab.rules.table.rule_file import LONGEST_FILE

        with archive.open(info) as file:
            text, (name, suffix) = decode_text(file.read(LONGEST_FILE + 1)), _parts(path)
        if suffix in _COMPANIONS:
            _load_companion(text, path)
        elif name.casefold() not in found:
            known.load(name, _as_rule_file(text, path))
            found[name.casefold()] = name
    return list(found.values())


def _parts(file_name: str) -> tuple[str, str]:
    """The name of the table that a file would hold, and its suffix."""
    stem, suffix = file_name.rpartition("/")[2], ""
    if match := re.fullmatch(r"(?i)(.*?)(\.(?:rule|table|tree|colors|icons|py))?(?:\.txt)?", stem):
        stem, suffix = match[1], (match[2] or "").lower()
    # A browser numbers a second download, and a rule's name has no spaces.
    stem = re.sub(r"\s*\([0-9]+\)$|\s", "", stem)
    return re.sub(r"[:,\\#]", "_", stem) or _UNNAMED, suffix


def _is_table(data: bytes | str, suffix: str) -> bool:
    """By its beginning, which is not decoded, since every file that is opened is asked."""
    head = data[: 2 * PIECE]
    if not isinstance(head, str):
        head = head.replace(b"\0", b"").decode("latin-1").lstrip("ï»¿ÿþ").replace("\r", "\n")
    if _BEGINS.search(head, 0, 4096) or (suffix == ".rule" and _DEFINES.search(head)):
        return True
    first = _FIRST_STATEMENT.search(head)
    return any(
        setting.search(head)
        if suffix in TABLE_SUFFIXES
        else first and setting.match(head, first.start()) and len(set(setting.findall(head))) > 2
        for setting in (_SETTING, _TREE_SETTING)
    )


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each table begins and ends."""
    end = 0 if "@RULE" in text else len(text)
    while (begins := _BEGINS.search(text, end)) and (
        defines := _DEFINES.search(text, begins.end())
    ):
        ends = _ENDS.search(text, defines.end())
        end = ends.start() if ends else len(text)
        yield begins.start("rule"), end


def _holds_pattern(text: str) -> bool:
    """Whether it has a table, and an RLE pattern outside it."""
    ends = [0, *(place for span in _spans(text) for place in span), len(text)]
    outside = zip(ends[::2], ends[1::2], strict=True)
    return len(ends) > 2 and any(_PATTERN.search(text, start, end) for start, end in outside)


def _load(text: str, file_name: str) -> Rule:
    """As in Golly, a file's name stands for its table too, whatever its @RULE line says."""
    from lifelab.rules.table import known
    from lifelab.rules.table.rule import RuleTable

    rule = RuleTable.load(_as_rule_file(_FENCE.sub("", text), file_name))
    name, suffix = _parts(file_name)
    if suffix in TABLE_SUFFIXES:
        known.load(name, rule.text)
    return rule


def _as_rule_file(text: str, file_name: str) -> str:
    from lifelab.rules.table.rule_file import with_headings

    if _BEGINS.search(text):
        return re.sub(r"\[/?code\]", "", text)
    section = "" if _DEFINES.search(text) else "@TREE" if _TREE_SETTING.search(text) else "@TABLE"
    return with_headings(_parts(file_name)[0], section, text)


def _load_companion(text: str, file_name: str) -> None:
    """Icons go unused."""
    from lifelab.rules.table import known

    name, suffix = _parts(file_name)
    if suffix == ".colors":
        known.load_colours(name, _as_section(text))


def _as_section(colours: str) -> str:
    return "\n@COLORS\n" + "".join(f"{a or b}\n" for a, b in _COLOUR.findall(colours))
