"""The users' manual, as the page and the tests read it from docs/ and docs/zh/."""

import re
from dataclasses import dataclass
from itertools import chain, zip_longest

from tools.project import ROOT

FOLDERS = {"en": ROOT / "docs", "zh": ROOT / "docs" / "zh"}
CONTENTS = "README"

_BLOCK = re.compile(r"^```(\S*) *(\S*)\n(.*?)^```\n", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r"^(#+) (.*)\n", re.MULTILINE)
_STANDS_ALONE = re.compile(r"\A\w+\.(rle|cells|json|toml)|def next_generation")


@dataclass(frozen=True)
class Block:
    """Fenced text. With a file name after its language, it is an example or an example's file."""

    language: str
    file: str
    text: str


@dataclass(frozen=True)
class Section:
    """A heading and what stands under it, up to the next heading of any level."""

    level: int
    title: str
    text: str

    @property
    def anchor(self) -> str:
        """As GitHub makes it."""
        return re.sub(r"[^\w\- ]", "", self.title.lower()).replace(" ", "-")

    @property
    def blocks(self) -> list[Block]:
        return [Block(*found) for found in _BLOCK.findall(self.text)]

    @property
    def parts(self) -> list[str | Block]:
        """Its prose and its blocks, in their order."""
        prose = _BLOCK.split(self.text)[:: _BLOCK.groups + 1]
        mixed = chain.from_iterable(zip_longest(prose, self.blocks))
        return [part for part in mixed if isinstance(part, Block) or (part and part.strip())]

    @property
    def examples(self) -> list[Block]:
        """The named blocks, but for the helpers and the data that only serve another."""
        served = {file for block in self.blocks if block.file for file in self.files_of(block)}
        return [
            block
            for block in self.blocks
            if block.file and (block not in served or _STANDS_ALONE.search(block.file + block.text))
        ]

    def files_of(self, example: Block) -> list[Block]:
        """The section's other files that the example names or imports."""
        return [
            other
            for other in self.blocks
            if other.file and other != example and _is_named(other.file, example.text)
        ]


def _is_named(file: str, text: str) -> bool:
    module = re.escape(file.removesuffix(".py"))
    return file in text or bool(re.search(rf"^(from|import) {module}\b", text, re.MULTILINE))


def sections_of(markdown: str) -> list[Section]:
    # A comment in a block of code is no heading.
    masked = _BLOCK.sub(lambda block: " " * (len(block[0]) - 1) + "\n", markdown)
    headings = list(_HEADING.finditer(masked))
    ends = [heading.start() for heading in headings[1:]] + [len(markdown)]
    return [
        Section(len(heading[1]), heading[2], markdown[heading.end() : end])
        for heading, end in zip(headings, ends, strict=True)
    ]


def pages(language: str) -> dict[str, list[Section]]:
    """By name. The pages that have a Chinese version are the users'."""
    return {
        path.stem: sections_of((FOLDERS[language] / path.name).read_text(encoding="utf-8"))
        for path in sorted(FOLDERS["zh"].glob("*.md"))
    }
