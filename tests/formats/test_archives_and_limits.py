"""Gzip and zip, files larger than one piece, and what is refused for its size."""

import gzip
import io
import tracemalloc
import zipfile

import numpy as np
import pytest

from lifelab import LifeError, Pattern, read_pattern
from lifelab.core.blocks import Blocks
from lifelab.core.rect import Rect
from lifelab.formats.problems import MEGABYTE, MOST_BYTES
from lifelab.formats.read import reading
from lifelab.formats.write import writing
from lifelab.work import finish

HEADER = b"x = 0, y = 0\n"
GLIDER, BLINKER = HEADER + b"bo$2bo$3o!", b"OOO\n"


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression, compresslevel=1) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def refusal(data, member=None):
    with pytest.raises(LifeError) as raised:
        finish(reading(data, member))
    return raised.value


def test_a_zip_opens_its_only_pattern():
    files = {
        "__MACOSX/a/._glider": b"\0\5",
        "a/": b"",
        "README.txt": b"This is a glider.",
        "make.py": b'g = """\n' + GLIDER + b'"""',
        "a/glider": gzip.compress(GLIDER),
    }
    assert read_pattern(zipped(files)).population == 5


def test_a_zip_of_several_lets_the_user_choose():
    data = zipped({"滑翔机.rle": GLIDER, "blinker.txt": BLINKER})
    error = refusal(data)
    assert error.code == "several_patterns"
    assert error.arguments["members"] == ["滑翔机.rle", "blinker.txt"]
    assert [finish(reading(data, name)).population for name in error.arguments["members"]] == [5, 3]
    assert refusal(data, "other").code == "no_such_member"


def test_names_in_a_zip_from_chinese_windows():
    data = zipped({"abcdef.rle": GLIDER, "b.rle": GLIDER}).replace(
        b"abcdef", "滑翔机".encode("gbk")
    )
    assert refusal(data).arguments["members"] == ["滑翔机.rle", "b.rle"]


@pytest.mark.parametrize(
    "data", [gzip.compress(GLIDER), zipped({"a.rle": GLIDER})], ids=["gz", "zip"]
)
def test_an_archive_cut_anywhere_says_so(data):
    assert {refusal(data[:length]).code for length in range(4, len(data))} == {"damaged_archive"}


def test_archives_that_cannot_be_opened_say_why():
    layered = GLIDER
    for _ in range(4):
        layered = gzip.compress(layered)
    assert refusal(layered).code == "archive_too_involved"
    assert refusal(zipped({})).code == "no_patterns"
    assert refusal(zipped({"[Content_Types].xml": b""})).code == "office_document"
    assert refusal(zipped({"a.rle": GLIDER}, zipfile.ZIP_BZIP2)).code == "locked_archive"


BOMBS = {
    "gzip": (lambda: gzip.compress(b"o" * MEGABYTE) * 10_000, "file_too_big"),
    "zip": (lambda: zipped({"a.rle": bytes(MOST_BYTES + 1)}), "file_too_big"),
    "one run": (lambda: HEADER + b"99999999999o!", "absurd_count"),
    "one count": (lambda: HEADER + b"9" * MEGABYTE + b"bo!", "absurd_count"),
    "a gap": (lambda: HEADER + b"999999999999999999b" * 20 + b"o!", "absurd_count"),
    "many runs": (lambda: HEADER + b"1000o$" * 400_000, "pattern_too_big"),
    "thin runs": (lambda: HEADER + b"9999999o8$" * 25, "pattern_too_big"),
    "position": (lambda: b"#CXRLE Pos=0," + b"9" * 30 + b"\n" + GLIDER, "too_far"),
    "coordinate": (lambda: b"#Life 1.06\n0 " + b"9" * 19, "too_far"),
    "one row": (lambda: b"0,1," * MEGABYTE, "long_line"),
}


@pytest.mark.parametrize("bomb", BOMBS)
def test_a_bomb_is_refused_before_it_unfolds(bomb):
    make, code = BOMBS[bomb]
    data = make()
    tracemalloc.start()
    try:
        assert refusal(data).code == code
        assert tracemalloc.get_traced_memory()[1] < 24 * MEGABYTE
    finally:
        tracemalloc.stop()


def test_a_macrocell_file_of_a_trillion_cells_is_counted_but_not_listed():
    levels = "".join(f"{level} {f'{level - 3} ' * 4}\n" for level in range(4, 21))
    pattern = read_pattern("[M2]\n" + "********$" * 8 + "\n" + levels)
    assert pattern.population == 2**40
    assert read_pattern(finish(writing(pattern, "macrocell"))).population == 2**40
    with pytest.raises(LifeError):
        _ = pattern.cells
    for format in ("rle", "cells", "life106"):
        with pytest.raises(LifeError, match="too large"):
            finish(writing(pattern, format))


@pytest.mark.parametrize("format", ["rle", "cells", "life106", "macrocell"])
def test_a_large_file_comes_and_goes_in_slices(format):
    soup = np.random.default_rng(1).random((1500, 1600)) < 0.04
    soup[:, 300:] &= format != "macrocell"  # which is the slowest by far
    soup[700:720, 3:] = True
    shape, shares = Blocks.from_array(soup), []
    data = finish(writing(Pattern(shape), format), shares.append)
    assert len(shares) > 5 and shares == sorted(shares) and 0 <= shares[0] < shares[-1] <= 1
    shares.clear()
    assert finish(reading(data), shares.append).shape.blocks() == shape
    assert len(shares) > 8 and shares == sorted(shares) and 0 <= shares[0] < shares[-1] <= 1


def test_cells_in_any_order_are_gathered():
    cells = np.random.default_rng(2).integers(-3000, 3000, (50_000, 2))
    text = "#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in cells.tolist())
    assert set(map(tuple, read_pattern(text).cells.tolist())) == set(map(tuple, cells.tolist()))


def test_runs_longer_than_one_step_are_whole():
    shape = read_pattern("3b700001o$o$5b300000o!").shape
    assert (shape.population, shape.bounds) == (1_000_002, Rect(0, 0, 700_004, 3))
    assert shape.cropped(Rect(0, 2, 10**6, 1)).bounds == Rect(5, 2, 300_000, 1)


def test_a_flood_of_comments_is_cut_with_a_notice():
    pattern = read_pattern(b"#C word\n" * 10_001 + GLIDER)
    assert (len(pattern.comments), len(pattern.notices), pattern.population) == (10_000, 1, 5)


@pytest.mark.parametrize(("height", "width"), [(3000, 1000), (2001, 2000), (20, 200_000)])
def test_batches_of_rows_are_joined_whatever_their_shape(height, width):
    shape = Blocks.from_array(np.random.default_rng(3).random((height, width)) < 0.03, -5, -3)
    assert read_pattern(finish(writing(Pattern(shape), "rle"))).shape == shape
