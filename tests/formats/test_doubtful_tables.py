"""Tables of states that look a little like something else."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from map_files import as_workbook, cells_of, read, said

from lifelab import LifeError, read_array
from lifelab.core.rect import Rect
from lifelab.experiments.observed_table import ObservedTable
from lifelab.formats.maps.table import read_table
from lifelab.formats.read import reading
from lifelab.rules.parse import parse_rule
from lifelab.work import finish

SQUARE = [(x, y) for x in range(4) for y in range(4)]


def states_in(text):
    pattern = finish(reading(text, rule=parse_rule("WireWorld")))
    return pattern.shape.blocks().to_array(pattern.frame).tolist()


@pytest.mark.parametrize(
    "text", ["3,,3\n,3,2\n,2,2\n,1,1\n3,,\n", ",,,,,3,1\n,,,3,2,,\n,,,,2,,1\n2,,,,3,,\n"]
)
def test_two_states_among_blanks_in_each_row_are_no_coordinates(text):
    rows = [[int(field or 0) for field in line.split(",")] for line in text.splitlines()]
    assert states_in(text) == rows


def test_the_header_of_pandas_is_known_above_states_that_often_rise():
    text = "0,1,2,3,4,5,6,7\n0,1,2,1,1,2,0,1\n3,0,0,0,0,0,0,3\n"
    assert states_in(text) == [[0, 1, 2, 1, 1, 2, 0, 1], [3, 0, 0, 0, 0, 0, 0, 3]]


@pytest.mark.parametrize("rule", ["B3/S23", "WireWorld"])
@pytest.mark.parametrize(
    "text", [",0,1\n0,1,0\n1,1,1", "\t0\t1\n0\t1\t0\n1\t1\t1", '"","V1","V2"\n"1",1,0\n"2",1,1']
)
def test_the_labels_of_two_rows_and_columns_are_no_cells(text, rule):
    pattern = finish(reading(text, rule=parse_rule(rule)))
    assert pattern.shape.blocks().to_array(pattern.shape.bounds).tolist() == [[1, 0], [1, 1]]


def listed(pattern):
    return {(x, y): pattern.shape.blocks().to_array(Rect(x, y, 1, 1)).item() for x, y in SQUARE}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(SQUARE), st.integers(1, 3), min_size=2))
def test_a_list_with_no_header_is_read_as_one_or_says_how_to_have_that(cells):
    text = "".join(f"{x},{y},{state}\n" for (x, y), state in cells.items())
    if "write “x,y,state” above" in said(pattern := read(text)):
        pattern = read("x,y,state\n" + text)
    assert listed(pattern) == dict.fromkeys(SQUARE, 0) | cells


def test_the_header_also_makes_a_list_of_a_literal():
    assert "“x,y,state”" in said(read("[[1, 0, 2], [2, 0, 3]]"))
    assert cells_of(read("x,y,state\n[[1, 0, 2], [2, 0, 3]]")) == [[2, 3]]


def test_a_narrow_map_that_was_read_as_a_list_says_how_to_have_the_map():
    text = "0,1,1\n1,0,1\n0,0,1\n1,1,1\n"
    assert "write “A,B,C” above" in said(read(text))
    assert cells_of(read("A,B,C\n" + text)) == [[0, 1, 1], [1, 0, 1], [0, 0, 1], [1, 1, 1]]


def test_a_glider_is_in_no_doubt():
    assert not read("0,1,0\n0,0,1\n1,1,1\n").notices


@pytest.mark.parametrize(
    "data",
    [
        b"day,1,2,4\ncases,0,3,1\n",
        b"Flu\nday 1 2 4\ncases 0 3 1\n",
        b"Flu;;;\nt;1;2;4\ncases;0;3,0;1\n",
        b",1,2,4\ncases,0,3,1\n",
        b"| day | 1 | 2 | 4 |\n|---|---|---|---|\n| cases | 0 | 3 | 1 |\n",
        "天数,1,2,4\n病例,0,3,1\n".encode(),
        pytest.param(None, id="workbook"),
    ],
)
def test_a_series_in_rows_is_no_map_but_is_observations(data):
    data = data or as_workbook([["day", 1, 2, 4], ["cases", 0, 3, 1]])
    with pytest.raises(LifeError) as refusal:
        read(data)
    assert refusal.value.code == "not_a_map"
    table = ObservedTable("flu.csv", data)
    observed = table.observations(table.completed({}, {}))
    assert (list(observed.generations), list(observed.values)) == ([1, 2, 4], [0, 3, 1])
    assert read_array(data).tolist() == [[1, 2, 4], [0, 3, 1]]


def test_a_row_of_a_series_is_kept_however_many_gaps_it_has():
    array = read_array(b"day,1,2,3\ncases,3,8\ndeaths,,,1\n", missing=-1)
    assert array.tolist() == [[1, 2, 3], [3, 8, -1], [-1, -1, 1]]


@pytest.mark.parametrize("header", ["month,cases,deaths", "month,site1,site2"])
def test_a_table_in_columns_is_not_turned(header):
    assert read_table(f"{header}\nJan,1,2\nFeb,3,4\n").header == tuple(header.split(","))


@pytest.mark.parametrize(
    "text",
    [
        "My board\n0 0110\n1 1001\n2 0100\n",
        "My board\n1 0110\n2 1001\n3 0100\n",
        "0 0220\n1 2002\n2 0200\n",
        "3 4\n1 0220\n2 2002\n3 0200\n",
    ],
)
def test_digits_behind_the_number_of_a_row_are_cells(text):
    assert cells_of(read(text, None)) == [[0, 1, 1, 0], [1, 0, 0, 1], [0, 1, 0, 0]]


def test_two_numbered_rows_are_a_board_and_that_is_said():
    pattern = read("1,0,1,1\n2,1,0,0\n", None)
    assert cells_of(pattern) == [[0, 1, 1], [1, 0, 0]] and "rows' numbers" in said(pattern)
