"""A drawing's table and CSV file are read off its series."""

from typing import Any

from figure_checks import check_drawing
from lifelab.figures.tables import csv_of, table_of


def drawing_of(*series: dict[str, Any], **x: Any) -> Any:
    return {
        "name": "test",
        "title": "Test",
        "x": {"column": "x", "title": "X", **x},
        "y": {"column": "y", "title": "Y"},
        "series": [{"label": one["column"].upper(), "style": "line", **one} for one in series],
        "caption": {"en": "", "zh": ""},
        "settings": {"seed": 7},
    }


def lines(drawing: Any) -> list[str]:
    check_drawing(drawing)
    return csv_of(drawing).decode("utf-8-sig").splitlines()


def test_curves_stand_side_by_side_and_a_reference_adds_no_rows_to_the_table() -> None:
    drawing = drawing_of(
        {"column": "a", "x": [1, 2], "y": [0.123456, 12345.6], "low": [0, None], "high": [1, None]},
        {"column": "b", "x": [0, 2], "y": [5, 6], "reference": True},
    )
    assert lines(drawing) == [
        "x,a,low,high,b,seed",
        "0,,,,5,7",
        "1,0.123456,0,1,,7",
        "2,12345.6,,,6,7",
    ]
    assert table_of(drawing)[1:] == [["1", "0.1235", "0", "1", "–"], ["2", "12,346", "–", "–", "6"]]


def test_squares_have_a_row_each_and_many_are_counted() -> None:
    mean = {"column": "mean", "title": "Mean", "values": [0.5]}
    few = {"column": "a", "style": "squares", "x": [1], "y": [3], "details": [mean]}
    assert lines(drawing_of(few, categories=["p", "=q"])) == ["key,x,y,mean,seed", "A,'=q,3,0.5,7"]
    many = drawing_of(few, {"column": "b", "style": "squares", "x": [0] * 30, "y": [*range(30)]})
    assert len(lines(many)) == 32
    assert table_of(many)[1:] == [["A", "1"], ["B", "30"]]


def test_a_long_table_keeps_evenly_spaced_rows_with_both_ends() -> None:
    drawing = drawing_of({"column": "a", "x": [*range(101)], "y": [*range(1, 102)]})
    check_drawing(drawing)
    assert table_of(drawing)[1:] == [[f"{x}", f"{x + 1}"] for x in range(0, 101, 10)]
