"""Golly's .rule files, alone or in a zip. Each one that is read is known by its name thereafter."""

import re
from typing import TYPE_CHECKING

from lifelab.formats.text import decode_text
from lifelab.rules.rule import Rule

if TYPE_CHECKING:
    from zipfile import ZipFile

_MOST_IN_A_ZIP = 50
_BEGINS = re.compile(r"^[ \t]*@RULE\b", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*```.*", re.MULTILINE)


def table_in(data: bytes | str) -> Rule | None:
    """The table that a file defines, if it is a .rule file."""
    head = data[:4096]
    if not _BEGINS.search(
        head
        if isinstance(head, str)
        else head.replace(b"\0", b"").decode("latin-1").lstrip("ï»¿ÿþ")
    ):
        return None
    from lifelab.rules.table.rule import RuleTable

    return RuleTable.load(_FENCE.sub("", decode_text(data)))


def load_tables(archive: "ZipFile") -> list[str]:
    """Gives their names. A faulty one is refused when a pattern names it, not before."""
    members = [info for info in archive.infolist() if info.filename.lower().endswith(".rule")]
    found = []
    for info in members[:_MOST_IN_A_ZIP]:
        from lifelab.rules.table import known
        from lifelab.rules.table.rule_file import LONGEST_FILE

        name = info.filename.rpartition("/")[2][: -len(".rule")]
        if not name.startswith(".") and not info.flag_bits & 1:
            with archive.open(info) as file:
                known.load(name, decode_text(file.read(LONGEST_FILE + 1)))
            found.append(name)
    return found
