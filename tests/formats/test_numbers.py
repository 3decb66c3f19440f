"""`read_array`, and the header and rows of any table."""

import csv
import json
import warnings
from datetime import date, timedelta

import numpy as np
import png
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from map_files import TABLES, as_csv, as_raster, as_workbook, saved

from lifelab import LifeError, read_array, read_model, simulate
from lifelab.formats.maps.table import read_table

HEIGHTS = np.random.default_rng(1).integers(-40, 3000, (6, 8))
CASES = [[0, 3], [1, 8], [2, 1250], [4, 40]]
DAYS = [date(2020, 2, 27) + timedelta(day) for day, _ in CASES]


def dated(form):
    return [[form(day), cases] for day, (_, cases) in zip(DAYS, CASES, strict=True)]


@pytest.mark.parametrize("form", TABLES)
def test_whole_numbers_are_int64_however_they_were_saved(form):
    array = read_array(TABLES[form](HEIGHTS))
    assert array.tolist() == HEIGHTS.tolist() and array.dtype == np.int64 and array.flags.writeable


def test_dates_are_data_though_pandas_gives_its_index_no_name():
    text = b",cases\n2024-03-01,3\n2024-03-02,8\n2024-03-09,26\n"
    assert read_array(text).tolist() == [[0, 3], [1, 8], [8, 26]]


def test_a_word_that_only_begins_as_a_total_does_is_a_row():
    table = read_table("season,cases\nspring,3\nsummer,8\nmeantime,5\nwinter,20\nTotals,36\n")
    assert [row[1] for row in table.rows] == ["3", "8", "5", "20"]


@settings(max_examples=100, deadline=None, derandomize=True)
@given(
    arrays(
        float, st.tuples(st.integers(1, 6), st.integers(1, 6)), elements=st.floats(-1e300, 1e300)
    ),
    st.sampled_from(", \t;"),
)
def test_what_savetxt_writes_is_read_to_the_last_bit(array, separator):
    with warnings.catch_warnings(record=True, action="always") as guesses:
        found = read_array(saved(np.savetxt, array, delimiter=separator))
    assert found.tolist() == array.tolist() or guesses


SERIES = {
    "plain": as_csv([("day", "cases"), *CASES]),
    "titled": as_csv([["Cases, by day", ""], ["", ""], ("天", "病例"), *CASES], "gbk"),
    "units": as_csv([("day", "cases"), ("-", "(people)"), *CASES], delimiter=";"),
    "savetxt": saved(np.savetxt, CASES, header="day cases"),
    "pandas": as_csv([("", "day", "cases"), *([n, *row] for n, row in enumerate(CASES))]),
    "thousands": as_csv([("day", "cases"), *((day, f"{n:,}") for day, n in CASES)]),
    "gaps": as_csv([("day", "cases"), *CASES[:2], [], ["", ""], ["# a holiday"], *CASES[2:]]),
    "ISO dates": as_csv([("date", "cases"), *dated(str)], quoting=csv.QUOTE_ALL),
    "American dates": as_csv([("date", "cases"), *dated(lambda d: f"{d.month}/{d.day}/{d.year}")]),
    "Chinese dates": as_csv([("日期", "新增"), *dated(lambda d: f"{d.month}月{d.day}日")]),
    "named months": as_csv([("date", "cases"), *dated("{:%d %b %Y}".format)], delimiter="\t"),
    "workbook": as_workbook([["Cases"], ("date", "cases"), *dated(lambda day: day)], corner=(1, 1)),
    "JSON rows": json.dumps([{"day": day, "cases": n} for day, n in CASES]).encode(),
    "JSON columns": json.dumps({"day": [0, 1, 2, 4], "cases": [3, 8, 1250, 40]}).encode(),
    "JSON dates": json.dumps({"date": DAYS, "cases": [3, 8, 1250, 40]}, default=str).encode(),
}


@pytest.mark.parametrize("name", SERIES)
def test_a_series_gives_its_numbers_and_its_header(name):
    with warnings.catch_warnings(action="error"):
        assert read_array(SERIES[name]).tolist() == CASES
    table = read_table(SERIES[name])
    assert table.header[1] in ("cases", "病例", "新增") and len(table.rows) == len(table.lines) == 4
    assert table.column(1).tolist() == [3, 8, 1250, 40]


def test_what_is_left_out_or_guessed_is_said():
    with pytest.warns(UserWarning, match="left out: town"):
        assert read_array(b"town,cases\nNew York,3\nLima,4.5\n").tolist() == [[3], [4.5]]
    with pytest.warns(UserWarning, match="Line 4 was read as a note.*Total"):
        assert read_array(b"day,cases\n1,3\n2,4\nTotal,7\n").tolist() == [[1, 3], [2, 4]]
    with pytest.warns(UserWarning, match="day or the month first"):
        assert read_array(b"date,n\n01/02/2024,3\n02/02/2024,4\n").tolist() == [[0, 3], [1, 4]]
    with pytest.warns(UserWarning, match="“1.250” was read as a decimal point"):
        read_array(b"day;n\n1;980\n2;1.250\n")
    with pytest.warns(UserWarning, match="Line 2 is blank"):
        assert read_array(b"1,2\n,\n3,4\n").tolist() == [[1, 2], [0, 0], [3, 4]]


def test_years_may_head_the_columns():
    assert read_table("town,2020,2021\nLima,3,4\nLeeds,5,6").header == ("town", "2020", "2021")


def test_decimal_commas_and_shares():
    assert read_array(b"t;share\n0,5;12%\n1.000,25;50 %\n").tolist() == [
        [0.5, 0.12],
        [1000.25, 0.5],
    ]


def test_gaps_are_nan_in_a_series_and_0_in_a_map():
    np.testing.assert_equal(read_array(b"day,n\n1,\n2,NA\n3,4"), [[1, np.nan], [2, np.nan], [3, 4]])
    assert read_array(b"1,,2\n,3,\n").tolist() == [[1, 0, 2], [0, 3, 0]]
    raster = as_raster(np.array([[0, 7], [5, 0]])).encode()
    with pytest.warns(UserWarning, match="2 cells are NODATA"):
        assert read_array(raster).tolist() == [[0, 7], [5, 0]]
    np.testing.assert_equal(read_array(raster, missing=np.nan), [[np.nan, 7], [5, np.nan]])
    assert read_array(raster, missing=-1).tolist() == [[-1, 7], [5, -1]]


@pytest.mark.parametrize("array", [np.arange(12).reshape(3, 4), np.arange(1, 81).reshape(8, 10)])
def test_numbers_that_count_up_are_no_header(array):
    assert read_array(as_csv(array)).tolist() == array.tolist()


@pytest.mark.parametrize("array", [np.float32([0.5, 2]), np.ones((2, 3, 4), bool)])
def test_an_array_keeps_its_shape_and_kind(array):
    found = read_array(saved(np.save, array))
    assert np.array_equal(found, array) and found.dtype == array.dtype


def test_colour_is_a_last_axis_and_sums_pass_32_bits():
    pixels = read_array(saved(png.Writer(2, 1, greyscale=False).write, [[1, 2, 3, 4, 5, 255]]))
    assert pixels.tolist() == [[[1, 2, 3], [4, 5, 255]]] and (pixels**4).sum() > 2**31


def test_a_model_reads_a_workbook_by_name():
    source = """
from lifelab import read_array

def start(shape):
    return read_array("land.xlsx")

def next_generation(world):
    return world
"""
    land, files = HEIGHTS % 3, {"land.xlsx": as_workbook((HEIGHTS % 3).tolist())}
    run = simulate(read_model("SHAPE = (6, 8)" + source, files), files=files)
    assert run.world(1).tolist() == land.tolist()


def test_boards_give_their_states():
    assert read_array(b"0110\n0000\n").tolist() == [[0, 1, 1, 0], [0, 0, 0, 0]]
    assert read_array(b"..#\n#..\n...").tolist() == [[0, 0, 1], [1, 0, 0], [0, 0, 0]]
    assert read_array(b"x = 3, y = 1, rule = WireWorld\nABC!").tolist() == [[1, 2, 3]]


def test_a_name_is_opened_as_open_would(tmp_path, monkeypatch):
    (tmp_path / "cases.csv").write_bytes(SERIES["plain"])
    monkeypatch.chdir(tmp_path)
    assert read_array("cases.csv").tolist() == read_array(tmp_path / "cases.csv").tolist() == CASES
    with pytest.raises(FileNotFoundError) as raised:
        read_array("city.csv")
    assert raised.value.filename == "city.csv"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"day,cases\n1,3\n2,many\n3,5\n", "Line 3: “many”"),
        (b"day,cases\n#DIV/0!,3\n2,1250\n4,40\n", "Line 2: “#DIV/0!”"),
        (b"day,cases\n1,about 3\n2,1250\n4,40\n", "Line 2: “about 3”"),
        (b"date,n\n2024-02-28,1\n2024-02-31,2\n", "not all real dates"),
        (b"name,town\nAn,Wuhan\nBo,Leeds\n", "no column of numbers"),
        (saved(np.save, np.array([{}])), "plain array"),
    ],
)
def test_a_refusal_names_its_cause(data, message):
    with pytest.raises(LifeError, match=message):
        read_array(data)
