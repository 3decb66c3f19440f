"""Lists of values as people type them, where a comma may part two numbers or lie within one."""

import re
import unicodedata
from collections.abc import Iterable

from lifelab.errors import Problem

MOST_VALUES = 200

VALUE_COUNT = Problem(
    "value_count",
    "List from 1 to {most} values of “{name}”, with commas between them.",
    "请列出 1 到 {most} 个“{name}”的取值，用逗号分隔。",
)
ONE_OR_TWO = Problem(
    "ambiguous_comma",
    "“{text}” may be one number or several. Write a number without commas, as 1500 or 0.5, "
    "and put a comma and a space between two.",
    "“{text}”可能是一个数，也可能是几个数。数字内部请不要用逗号（如 1500、0.5），"
    "两个数之间请用逗号加空格。",
)

_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+")


def entries_in(listed: object, name: str, words: bool, plainly: bool = False) -> list[object]:
    """`words` may have spaces in them. Read `plainly`, every comma parts two values."""
    if isinstance(listed, str) or not isinstance(listed, Iterable):
        text = unicodedata.normalize("NFKC", str(listed).replace("，", "、"))
        if words:
            listed = [entry.strip() for entry in re.findall(r"[^\s,;、][^,;、]*", text)]
        else:
            listed = re.findall(r"[^\s,;、]+", text) if plainly else _numbers_in(text)
    if not 1 <= len(entries := list(listed)) <= MOST_VALUES:
        raise VALUE_COUNT(name=name, most=MOST_VALUES)
    return entries


def _numbers_in(text: str) -> list[str]:
    chunks = [chunk for part in re.split(r"[\s;、]+", text) if (chunk := part.strip(","))]
    # No list has 000 or 050 in it, so whoever writes that groups their thousands.
    grouping = any(_THOUSANDS.fullmatch(chunk) and ",0" in chunk for chunk in chunks)
    found, among_others = [], len(chunks) > 1
    for chunk in chunks:
        thousands = bool(_THOUSANDS.fullmatch(chunk))
        one_number = among_others or chunk.count(",") == 1 or chunk[1:2] == ","
        if thousands and grouping and one_number:
            found.append(chunk.replace(",", ""))
            continue
        leading_zero = re.search(",0[0-9]", chunk)
        maybe_grouped = thousands and (among_others or re.fullmatch("[0-9],[0-9]{3}", chunk))
        pair = among_others and re.fullmatch("-?[0-9]+,[0-9]+", chunk)
        maybe_decimal = pair and (";" in text or chunk.startswith("0,"))
        if leading_zero or maybe_grouped or maybe_decimal:
            raise ONE_OR_TWO(text=chunk)
        found += filter(None, chunk.split(","))
    return found
