"""The numbered lines of a .rule file, and the faults that any of its sections can have."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lifelab.errors import Problem

BAD_NUMBER = Problem(
    "table_number",
    "Line {line}: “{text}” should be a whole number from {least:,} to {most:,}.",
    "第 {line} 行：“{text}”应为 {least:,} 到 {most:,} 之间的整数。",
)
BAD_CHOICE = Problem(
    "table_choice",
    "Line {line}: {setting} cannot be “{text}” here. It can be: {choices}.",
    "第 {line} 行：这里的 {setting} 不能是“{text}”。可选的有：{choices}。",
)
NO_SETTING = Problem(
    "table_setting",
    "Line {line}: “{setting}” must be given before this point.",
    "第 {line} 行：在此之前必须先给出“{setting}”。",
)
ENTRIES = Problem(
    "table_entries",
    "Line {line}: “{text}” should have {wanted} entries, but has {found}.",
    "第 {line} 行：“{text}”应有 {wanted} 项，实际有 {found} 项。",
)


class Line(NamedTuple):
    number: int
    text: str

    def whole(self, text: str, least: int, most: int) -> int:
        if not re.fullmatch("[0-9]{1,9}", text) or not least <= int(text) <= most:
            raise BAD_NUMBER(line=self.number, text=text, least=least, most=most)
        return int(text)

    def leading(self, least: int, most: int) -> int:
        """The number that it begins with. As in Golly, words after that are passed over."""
        digits = re.match("[0-9]+", self.text)
        return self.whole(digits[0] if digits else self.text, least, most)

    def choice(self, setting: str, text: str, choices: Iterable[str]) -> str:
        """One of the choices, whatever its case."""
        known = {choice.lower(): choice for choice in choices}
        if text.lower() not in known:
            listed = ", ".join(known.values())
            raise BAD_CHOICE(line=self.number, setting=setting, text=text, choices=listed)
        return known[text.lower()]


def statements(section: Iterable[Line]) -> Iterator[Line]:
    """The lines that say something, without comments and with plain punctuation."""
    for number, text in section:
        if text := unicodedata.normalize("NFKC", text).partition("#")[0].strip().rstrip("; \t"):
            yield Line(number, text)
