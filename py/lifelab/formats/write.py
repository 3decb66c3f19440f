"""A pattern into a file. What a format cannot hold is refused, or else listed by `losses`."""

import io
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from lifelab.core.pattern import CorePattern
from lifelab.core.quadtree import Quadtree
from lifelab.core.rect import Rect
from lifelab.errors import Phrase, Problem
from lifelab.formats.codecs import life106, macrocell, plaintext, rle_writer
from lifelab.formats.problems import MEGABYTE, MOST_BYTES, MOST_CELLS, MOST_DIGITS, MOST_ROWS
from lifelab.formats.text import PIECE
from lifelab.rules.parse import LIFE, parse_rule
from lifelab.work import Work, finish, part

Format = Literal["rle", "cells", "life106", "macrocell"]

SUFFIXES: dict[str, Format] = {
    ".rle": "rle",
    ".cells": "cells",
    ".txt": "cells",
    ".lif": "life106",
    ".life": "life106",
    ".mc": "macrocell",
}
_WIDEST_PICTURE = 16_384  # Golly cuts lines not much longer than this.

UNKNOWN_FORMAT = Problem(
    "unknown_format",
    "“{name}” names no format that can be written. Use .rle, .cells, .lif or .mc.",
    "“{name}”不是可以写出的格式。请使用 .rle、.cells、.lif 或 .mc。",
)
ONLY_LIFE = Problem(
    "format_lacks_rule",
    "{format} files cannot hold the rule {rule}. Save as RLE or macrocell.",
    "{format} 文件无法保存规则 {rule}。请存为 RLE 或 macrocell。",
)
TOO_VAST = Problem(
    "too_vast_for_format",
    f"The pattern is too large for {{format}}, or its file would pass {MOST_BYTES // MEGABYTE} MB. "
    "RLE holds more than plaintext and Life 1.06, and macrocell suits vast, regular patterns.",
    f"图案对 {{format}} 格式来说太大，或文件将超过 {MOST_BYTES // MEGABYTE} MB。"
    "RLE 比纯文本和 Life 1.06 容纳得更多，macrocell 则适合巨大而规整的图案。",
)
LOSS = Problem(
    "format_loses",
    "{format} files do not keep {what}; RLE does.",
    "{format} 文件不保存{what}；RLE 可以。",
)
WITHOUT_MODEL = Problem(
    "file_without_model",
    "A pattern file holds the cells' states, but not the model. A run file holds both.",
    "图案文件只保存细胞的状态，不保存模型。运行文件则两者都保存。",
)


class _Traits(NamedTuple):
    title: str
    forgets: tuple[str, ...] = ()


_TRAITS = {
    "rle": _Traits("RLE"),
    "cells": _Traits("Plaintext", ("grid", "generation", "position")),
    "life106": _Traits("Life 1.06", ("grid", "generation", "remarks")),
    "macrocell": _Traits("Macrocell"),
}
_FORGOTTEN: dict[str, Phrase] = {
    "grid": {"en": "the board's size and edges", "zh": "棋盘的大小和边界"},
    "generation": {"en": "the generation", "zh": "代数"},
    "position": {"en": "the position", "zh": "位置"},
    "remarks": {"en": "the name and comments", "zh": "名称和注释"},
}


def format_of(filename: str) -> Format:
    """The format that a file's suffix names, before any ".gz"."""
    suffix = "".join(filename.lower().removesuffix(".gz").rpartition(".")[1:])
    if suffix not in SUFFIXES:
        raise UNKNOWN_FORMAT(name=filename)
    return SUFFIXES[suffix]


def to_rle(pattern: CorePattern) -> str:
    return finish(writing(pattern, "rle")).decode()


def writing_file(pattern: CorePattern, filename: str) -> Work[bytes]:
    """The contents for a file of this name: in its format, and gzipped if it ends in ".gz"."""
    work = writing(pattern, format_of(filename))
    if not filename.lower().endswith(".gz"):
        return (yield from work)
    data = yield from part(work, 0, 0.5)
    stream, packed = zlib.compressobj(wbits=31), []
    for start in range(0, len(data), PIECE):
        packed.append(stream.compress(data[start : start + PIECE]))
        yield 0.5 + start / len(data) / 2
    return b"".join([*packed, stream.flush()])


def writing(pattern: CorePattern, format: str) -> Work[bytes]:
    if pattern.rule.source is not None:  # Only a run file holds code.
        cells = pattern.shape.blocks()
        stand_in = parse_rule("/2/256") if len(cells.planes) > 1 else LIFE
        pattern = replace(pattern, shape=cells, rule=stand_in.on(pattern.rule.grid))
    file = io.BytesIO()
    for chunk, progress in (yield from part(_preparing(pattern, format), 0, 0.2)):
        file.write(chunk)
        if file.tell() > MOST_BYTES:  # It could not be read back.
            raise TOO_VAST(format=_traits(format).title)
        yield 0.2 + 0.8 * progress
    return file.getvalue()


def losses(pattern: CorePattern, format: str) -> list[Phrase]:
    """What this pattern has that its file will not, for the user to be told."""
    traits, bounds = _traits(format), pattern.shape.bounds
    has = {
        "grid": pattern.rule.grid.edges != "open",
        "generation": pattern.generation,
        "position": bounds and (bounds.x or bounds.y),
        "remarks": pattern.name or pattern.comments,
    }
    lost = (_FORGOTTEN[what] for what in traits.forgets if has[what])
    told = [LOSS(format=traits.title, what=what).phrase for what in lost]
    return [*told, WITHOUT_MODEL().phrase] if pattern.rule.source is not None else told


def _traits(format: str) -> _Traits:
    if format not in _TRAITS:
        raise UNKNOWN_FORMAT(name=format)
    return _TRAITS[format]


def _preparing(pattern: CorePattern, format: str) -> Work[Iterator[tuple[bytes, float]]]:
    """The file's parts, once the cells are in the form that the format needs."""
    title, rule, shape = _traits(format).title, pattern.rule, pattern.shape
    if format == "macrocell":
        return (yield from macrocell.preparing(pattern))
    if format != "rle" and not rule.acts_like(LIFE):
        raise ONLY_LIFE(format=title, rule=rule.spelling)
    if not _fits(pattern, format):
        raise TOO_VAST(format=title)
    blocks = (yield from shape.listing()) if isinstance(shape, Quadtree) else shape.blocks()
    writers = {"rle": rle_writer.chunks, "cells": plaintext.chunks, "life106": life106.chunks}
    return writers[format](pattern, blocks)


def _fits(pattern: CorePattern, format: str) -> bool:
    """Whether the file has a chance: a hopeless one is refused before any work."""
    bounds = pattern.shape.bounds or Rect(0, 0, 0, 0)
    if format == "cells":
        sides_fit = bounds.width <= _WIDEST_PICTURE and bounds.height < MOST_ROWS
        return sides_fit and bounds.area + bounds.height <= MOST_BYTES
    if format == "life106":
        return pattern.population * len("10 10\n") <= MOST_BYTES
    return pattern.population <= MOST_CELLS and max(bounds.width, bounds.height) < 10**MOST_DIGITS
