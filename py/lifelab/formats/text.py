"""Bytes as text, however they were saved, and long text in pieces that take little time each."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from lifelab.errors import Problem
from lifelab.work import Work, finish

PIECE = 32_768
LONGEST_LINE = 1_000_000
_MOST_LINES = 4096
_DECODED_AT_ONCE = 8 * PIECE

LONG_LINE = Problem(
    "long_line",
    f"Line {{line}} is too long: the limit in this format is {LONGEST_LINE:,} characters.",
    f"第 {{line}} 行太长：此格式每行最多 {LONGEST_LINE:,} 个字符。",
)

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\u00ad"
_SPACES = "\v\f\u00a0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
# Full-width forms, and what a Chinese keyboard or a word processor makes of a key.
_PLAIN = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, _SPACES), ord(" "))
    | str.maketrans("。、￥¥【】《》“”‘’−–—\u2028\u2029", "./$$[]<>\"\"''---\n\n")
)


def decode_text(data: bytes | str) -> str:
    """The text of a file in any usual encoding, without a byte-order mark, lines ending in LF."""
    return _join_lines(data) if isinstance(data, str) else finish(_decoding(data))


def cleaning(data: bytes | str) -> Work[str]:
    """Like `decode_text`, and without the invisible characters that web pages leave in a copy."""
    text = _join_lines(data) if isinstance(data, str) else (yield from _decoding(data))
    if not text.isascii():
        for character in _INVISIBLE:
            text = text.replace(character, "")
            yield 1
        text = text.replace("\u2028", "\n").replace("\u2029", "\n")
    return text.rstrip("\x00\x1a")  # padding, and the end-of-file mark of DOS


def plain(text: str) -> str:
    """The text with ASCII in place of its look-alikes, character for character."""
    return text if text.isascii() else text.translate(_PLAIN)


def _join_lines(text: str) -> str:
    text = text.removeprefix("\ufeff")
    if "\r" not in text:
        return text
    # CR CR LF is what Windows makes of CR LF written in text mode.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decoding(data: bytes) -> Work[str]:
    if wide := _wide_encoding(data):
        return (yield from _decoding_as(data, wide, "replace"))
    try:
        return (yield from _decoding_as(data, "utf-8", "strict"))
    except UnicodeDecodeError as error:
        sample = error.object[error.start : error.start + PIECE]
    if data.startswith(codecs.BOM_UTF8):
        return (yield from _decoding_as(data, "utf-8", "replace"))
    # Chinese characters take two high bytes each; accented letters mostly stand alone.
    high = re.findall(rb"[\x80-\xff]+", sample)
    chinese = 2 * sum(len(run) == 1 for run in high) < len(high)
    return (yield from _decoding_as(data, "gb18030" if chinese else "cp1252", "replace"))


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:200:2].count(0), data[1:200:2].count(0)
    if abs(even - odd) > min(len(data), 200) / 4:  # ASCII in UTF-16: every other byte is 0
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decoding_as(data: bytes, encoding: str, errors: str) -> Work[str]:
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    parts, held = [], ""
    for start in range(0, len(data), _DECODED_AT_ONCE):
        stop = start + _DECODED_AT_ONCE
        text = held + decoder.decode(data[start:stop], stop >= len(data))
        whole = len(text) - text.endswith("\r") - text.endswith("\r\r")  # LF may follow
        parts.append(_join_lines(text[:whole]))
        held = text[whole:]
        yield start / len(data)
    return "".join([*parts, _join_lines(held)])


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
