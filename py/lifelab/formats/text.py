"""Bytes as text, however they were saved, and long text in pieces that take little time each."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from lifelab.characters import plain
from lifelab.errors import Problem
from lifelab.work import Work

PIECE = 32_768
LONGEST_LINE = 1_000_000
_MOST_LINES = 4096

LONG_LINE = Problem(
    "long_line",
    f"Line {{line}} is too long: the limit in this format is {LONGEST_LINE:,} characters.",
    f"第 {{line}} 行太长：此格式每行最多 {LONGEST_LINE:,} 个字符。",
)

# In order of preference. Western text seldom fits GB2312, but often its extension GB18030.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb2312", "cp1252", "gb18030", "latin_1"]
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\u00ad"


def decode_text(data: bytes | str) -> str:
    """The text of a file in any usual encoding, without a byte-order mark, lines ending in LF."""
    text = data if isinstance(data, str) else _decoded(data)
    text = text.removeprefix("\ufeff").replace("\0", "")  # padding, or UTF-16 with no mark
    if "\r" not in text:
        return text
    # CR CR LF is what Windows makes of CR LF written in text mode.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def decode_source(data: bytes | str) -> str:
    """Like `decode_text`, for Python source, which may name its encoding in a `coding` line."""
    return decode_text(data if isinstance(data, str) else _as_declared(data) or data)


def cleaning(data: bytes | str) -> Work[str]:
    """Like `decode_text`, and without the invisible characters that web pages leave in a copy."""
    text = decode_text(data)
    yield 1
    if not text.isascii():
        for character in _INVISIBLE:
            text = text.replace(character, "")
            yield 1
        text = text.replace("\u2028", "\n").replace("\u2029", "\n")
    return text.rstrip("\x1a")  # the end-of-file mark of DOS


def _decoded(data: bytes) -> str:
    from charset_normalizer import CharsetMatch, from_bytes  # only now, to start sooner

    def rank(match: CharsetMatch) -> tuple[bool, float, int]:
        # Not by language, as keywords make any reading look like English, and squares like none.
        place = min(map(_ENCODINGS.index, match.could_be_from_charset))
        return place > 0, match.chaos, place

    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    return str(min(matches, key=rank))


def _as_declared(data: bytes) -> str | None:
    """None if the bytes do not fit their `coding` line, or UTF-8 where they have none."""
    from tokenize import detect_encoding

    # It would refuse a first line that is not UTF-8.
    lines = iter(data[:PIECE].decode("ascii", "replace").encode().splitlines())
    with suppress(SyntaxError, LookupError, UnicodeError):
        declared, _ = detect_encoding(lines.__next__)
        with suppress(UnicodeError):
            # Editors, the page's too, save such a file again as UTF-8 and leave the line as it is.
            (text := data.decode()).encode(declared)
            return text
        return data.decode(declared)
    return None


class Piece(NamedTuple):
    text: str
    start: int
    line: int
    """The number of the line that it starts in."""
    progress: float

    def line_at(self, offset: int) -> int:
        return self.line + self.text.count("\n", 0, offset)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line, with its number."""
        return enumerate(self.text.removesuffix("\n").split("\n"), self.line)


def pieces(
    text: str, start: int = 0, *, cut_lines: bool = False, size: int = PIECE
) -> Iterator[Piece]:
    """The text in pieces of whole lines. `cut_lines` lets a long line be cut, if no comment."""
    line = line_at(text, start)
    while start < len(text):
        # Most readers pay by the line, so a piece of short lines is kept small.
        crowded = text.count("\n", start, start + PIECE // 16) > _MOST_LINES // 16
        stop = start + (PIECE // 16 if crowded else size)
        if stop < len(text) and (last_break := text.rfind("\n", start, stop)) >= 0:
            stop = last_break + 1
        elif plain(text[start : start + 80]).lstrip().startswith(("#", "!")):
            stop = text.find("\n", stop) + 1 or len(text)
        elif not cut_lines:
            stop = text.find("\n", stop) + 1 or len(text)
            if stop - start > LONGEST_LINE:
                raise LONG_LINE(line=line)
        piece = Piece(text[start:stop], start, line, start / len(text))
        yield piece
        start, line = stop, piece.line_at(len(piece.text))


def line_at(text: str, offset: int) -> int:
    return 1 + text.count("\n", 0, offset)
