"""Tables of states that look a little like something else."""

import pytest

from lifelab.formats.read import reading
from lifelab.rules.parse import parse_rule
from lifelab.work import finish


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
