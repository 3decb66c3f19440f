"""Maps of several states: the same cells however they were saved, and every guess spoken."""

import json

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from map_files import (
    TABLES,
    WIRES,
    as_csv,
    as_raster,
    as_workbook,
    cells_of,
    read,
    said,
    saved,
    spelt,
    zipped,
)

import lifelab
from lifelab import LifeError
from lifelab.core.rect import Rect

MAP = np.array(
    [
        [0, 0, 3, 3, 3, 3, 0],
        [1, 3, 0, 0, 0, 0, 3],
        [2, 0, 0, 0, 0, 0, 3],
        [3, 0, 0, 0, 0, 3, 0],
        [3, 3, 2, 1, 3, 0, 0],
    ]
)
LISTED = [(x, y, int(MAP[y, x])) for y, x in np.argwhere(MAP).tolist()]
FOREST = lifelab.read_model(
    'STATES = {"bare": "tan", "tree": "green", "fire": "red"}\n'
    "def next_generation(world):\n    return world"
)


def drawn(symbols, between="", array=MAP):
    return "".join(between.join(row) + "\n" for row in spelt(array, symbols.__getitem__))


def refusal(data, rule=WIRES, **options):
    with pytest.raises(LifeError) as raised:
        read(data, rule, **options)
    assert raised.value.phrase["zh"] != raised.value.phrase["en"]
    return raised.value


@pytest.mark.parametrize("form", TABLES)
def test_a_table_gives_the_same_cells_however_it_was_saved(form):
    pattern = read(TABLES[form](MAP))
    assert cells_of(pattern) == MAP.tolist() and not pattern.guess
    assert (pattern.rule, pattern.names_rule) == (WIRES, False)
    assert [(one["count"], one["state"]) for one in pattern.key] == [
        (19, 0),
        (2, 1),
        (2, 2),
        (12, 3),
    ]


@settings(max_examples=250, deadline=None, derandomize=True)
@given(
    arrays(np.int64, st.tuples(st.integers(2, 9), st.integers(4, 9)), elements=st.integers(0, 3)),
    st.sampled_from([form for form in TABLES if "workbook" not in form]),
)
def test_any_map_opens_as_it_is_or_with_a_notice(array, form):
    assume(array.max() > 1)
    pattern = read(TABLES[form](array))
    assert cells_of(pattern) == array.tolist() or pattern.notices


@pytest.mark.parametrize("first", [[0, 1, 2, 3], [1, 2, 3, 0], [3, 2, 1, 0]])
def test_states_that_count_up_are_no_labels(first):
    array = np.array([first, [1, 0, 0, 1], [2, 0, 1, 0], [3, 0, 0, 0]])
    for cells in (array, array.T, array[1:]):
        for between in ",", " ", "\t":
            assert cells_of(read(as_csv(cells, delimiter=between))) == cells.tolist()


def test_labels_that_nothing_marks_are_left_out_with_a_notice():
    tall = np.vstack([MAP, MAP])
    pattern = read(as_csv([range(7), *MAP]))
    assert cells_of(pattern) == MAP.tolist() and "columns' numbers" in said(pattern)
    pattern = read(as_csv([y, *row] for y, row in enumerate(tall)))
    assert cells_of(pattern) == tall.tolist() and "rows' numbers" in said(pattern)


@pytest.mark.parametrize("blank", ["", "NA", "nan"])
def test_a_blank_is_state_0(blank):
    rows = spelt(MAP, lambda state: state or blank)
    assert cells_of(read(as_csv(rows))) == MAP.tolist()
    assert cells_of(read(as_workbook(spelt(MAP, lambda state: state or None)))) == MAP.tolist()


def test_a_large_table_is_read_whole_and_in_slices():
    array = np.random.default_rng(1).integers(0, 4, (500, 400))
    array[:300] &= 1  # Its other states are not among the lines that are judged.
    for form in ("commas", "pandas", "raster", "npy"):
        assert cells_of(read(TABLES[form](array))) == array.tolist()
    assert (
        cells_of(read(drawn(" @~#", array=array), key={"@": 1, "~": 2, "#": 3})) == array.tolist()
    )


ROWS = {
    "x,y,state": as_csv([("x", "y", "state"), *LISTED]),
    "another order": as_csv([("State", "Row", "Col"), *(c[::-1] for c in LISTED)], delimiter=";"),
    "Chinese": as_csv([("行", "列", "状态"), *((y, x, s) for x, y, s in LISTED)], "gbk"),
    "a title and an index": as_csv(
        [["Cells"], ("", "x", "y", "value"), *((n, *cell) for n, cell in enumerate(LISTED))]
    ),
    "more columns": as_csv(
        [("id", "x", "y", "age", "state"), *((7, x, y, 9, s) for x, y, s in LISTED)]
    ),
    "any name": as_csv([("x", "y", "cover"), *LISTED], delimiter="\t"),
    "every cell": as_csv([("x", "y", "state"), *((x, y, s) for (y, x), s in np.ndenumerate(MAP))]),
    "floats": as_csv([("x", "y", "state"), *np.array(LISTED, float)]),
    "savetxt": saved(np.savetxt, LISTED, header="x y state"),
    "no header": as_csv(LISTED),
    "npy": saved(np.save, LISTED),
    "workbook": as_workbook([("x", "y", "state"), *LISTED]),
    "JSON": json.dumps([{"x": x, "y": y, "state": s} for x, y, s in LISTED]),
    "JSON columns": json.dumps(
        dict(zip(("x", "y", "state"), zip(*LISTED, strict=True), strict=True))
    ),
    "JSON keys": json.dumps({f"{x},{y}": s for x, y, s in LISTED}),
    "JSON rows of objects": json.dumps(spelt(MAP, lambda state: {"type": state})),
    "JSON with more": json.dumps([{"x": x, "y": y, "at": [x, y], "kind": s} for x, y, s in LISTED]),
    "JSON lists": json.dumps(LISTED),
    "names": json.dumps(
        {"cells": [{"type": WIRES.palette[s].name["en"], "x": x, "y": y} for x, y, s in LISTED]}
    ),
}


@pytest.mark.parametrize("form", ROWS)
def test_rows_of_x_y_and_state(form):
    assert cells_of(read(ROWS[form])) == MAP.tolist()
    try:
        assert read(ROWS[form], None).notices
    except LifeError as error:
        assert error.code == "needs_key"


def test_a_long_list_of_cells_keeps_its_states():
    array = np.random.default_rng(2).integers(0, 4, (120, 130))
    rows = [(s, y, x) for (y, x), s in np.ndenumerate(array)]
    assert cells_of(read(as_csv([("state", "y", "x"), *rows]))) == array.tolist()


def test_the_field_that_gives_the_kinds_is_named():
    kinds = ["floor", "door", "door", "wall"]
    plan = json.dumps([{"x": x, "y": y, "type": kinds[s]} for (y, x), s in np.ndenumerate(MAP)])
    assert "“type”" in str(refusal(plan, None))
    assert "“type”" in said(pattern := read(plan)) and len(pattern.key) == 3
    walls = read(plan, None, key={"wall": 1, "door": 0, "floor": 0})
    assert cells_of(walls) == (MAP == 3).tolist()


def test_one_high_state_is_that_state_or_a_spoken_guess():
    ring = "0,2,2,0\n2,0,0,2\n0,2,2,0"
    assert cells_of(read(ring))[0] == [0, 2, 2, 0] and not read(ring).notices
    assert cells_of(life := read(ring, None))[0] == [0, 1, 1, 0] and "“2” as live" in said(life)
    assert "“255” as live" in said(read(ring.replace("2", "255")))


PICTURES = {
    "sized": "7 5\n" + drawn(" @~#"),
    "trimmed": "\n".join(map(str.rstrip, drawn(" @~#").split("\n"))),
    "dots": "! A loop\n" + drawn(".@~#"),
    "Rosetta Code's": drawn(" Ht."),
    "spread": drawn(".@~#", " "),
    "commas": drawn(".@~#", ","),
    "titled": "My own circuit\n" + drawn(".@~#") + "\n# is a wire\n",
    "words": drawn(["floor", "hd", "tl", "copper wire"], ";"),
}


@pytest.mark.parametrize("form", PICTURES)
def test_a_picture_of_symbols_keeps_every_row_and_says_its_key(form):
    pattern = read(PICTURES[form])
    assert cells_of(pattern) == MAP.tolist() and "as state 3 (wire)" in said(pattern)
    error = refusal(PICTURES[form], None)
    assert error.code == "needs_key" and len(error.arguments["details"]["key"]) == 4


@pytest.mark.parametrize("text", [drawn("0123"), drawn(".123"), drawn(".123", " ")])
def test_digits_are_their_own_states(text):
    assert cells_of(pattern := read(text)) == MAP.tolist() and not pattern.notices


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    arrays(np.int64, st.tuples(st.integers(2, 8), st.integers(4, 8)), elements=st.integers(0, 3)),
    st.sampled_from([" @~#", ".@~#", ".O0X", "#.SE", "-TFW", ".*o+", "⬜🟩🟥🟦"]),
    st.sampled_from([WIRES, None]),
)
def test_no_cell_of_a_picture_vanishes_in_silence(array, symbols, rule):
    assume(len(set(array.ravel()) | {0}) > 2 and (array == 0).any())
    try:
        pattern = read(drawn(symbols, array=array), rule)
    except LifeError:
        return
    assert pattern.notices or pattern.population == np.count_nonzero(array)


def test_walls_all_round_are_no_comments_and_no_frame():
    room = "#######\n#S..#.#\n#.#..E#\n#######\n"
    key = {"#": 3, "S": 1, "E": 2, ".": 0}
    expected = [[key[symbol] for symbol in row] for row in room.split()]
    assert cells_of(read(room, key=key)) == expected and not read(room, key=key).notices


def test_the_dots_of_a_floor_plan_are_empty_though_its_exit_is_an_e():
    key = {one["symbol"]: one["state"] for one in read("######\n#.P..E\n#..P.#\n######\n").key}
    assert key["."] == 0 and len(set(key.values())) == 4


def test_a_last_line_that_may_be_a_row_is_mentioned():
    assert "Line 3 was read as a note" in said(read("OOO.\n.O..\nabc.", None))


def test_zeros_beside_dots_do_not_vanish():
    pattern = read(".O0\n0.O\n...", None)
    assert pattern.population == 4 and "“0” and “O” as live" in said(pattern)
    assert len({one["state"] for one in read(".O0\n0.O\n...").key}) == 3


def test_a_model_lends_its_names_and_numbers():
    land = np.minimum(MAP, 2)
    assert (
        cells_of(named := read(drawn(["Bare", "tree", "fire"], ",", land), FOREST)) == land.tolist()
    )
    assert not named.notices
    assert cells_of(read(drawn(".TF", "", land), FOREST)) == land.tolist()
    key = {"0": "fire", "1": "tree", "2": 0}
    assert cells_of(read(as_csv(land), FOREST, key=key)) == (2 - land).tolist()


def test_a_key_is_heeded_or_refused():
    codes = as_csv(np.array([11, 41, 42, 300])[MAP])
    assert refusal(codes).code == "needs_key"
    assert cells_of(read(codes, key={"11": 0, "41.0": 1, "42": 2, "300": 3})) == MAP.tolist()
    assert cells_of(read(as_csv(MAP), key={"3": 0})) == (MAP % 3).tolist()
    assert cells_of(read(as_raster(MAP), key={"nodata": 3})) == np.where(MAP, MAP, 3).tolist()
    assert "names “Q”" in said(read(drawn(".@~#"), key={"Q": 1}))
    assert refusal(drawn(".@~#"), key={"#": 4}).code == "bad_key"
    assert refusal("bo$2bo$3o!", key={"o": 2}).code == "no_key"


def test_a_code_of_two_digits_may_fill_the_first_rows():
    land = np.vstack([np.zeros((250, 7), int), MAP])
    codes = as_csv(np.array([11, 41, 42, 90])[land], delimiter=" ")
    assert cells_of(read(codes, key={"11": 0, "41": 1, "42": 2, "90": 3})) == land.tolist()


def test_the_files_own_rule_wins():
    assert str(read("x = 1, y = 1, rule = B36/S23\no!").rule) == "B36/S23"
    assert cells_of(read("#rule WireWorld\n" + drawn("0123", ","), None)) == MAP.tolist()
    assert cells_of(read("x = 3, y = 1\nABC!")) == [[1, 2, 3]]
    assert cells_of(read("3O$2BO!")) == [[1, 1, 1], [0, 0, 1]]


def test_a_map_fills_a_grid_of_its_own_size():
    array = np.pad(MAP, ((0, 3), (4, 0)))
    pattern = lifelab.read_pattern(as_csv(array), rule="WireWorld:T11,8")
    assert pattern.shape.blocks().to_array(Rect.of(pattern.rule.grid)).tolist() == array.tolist()


CASES = [(day, day * day) for day in range(1, 9)]
DATA = {
    "cases by day": as_csv([("day", "cases"), *CASES]),
    "few cases": "day\tcases\n0\t1\n1\t3\n2\t2\n",
    "with spaces": as_csv([("day", "cases"), *CASES], delimiter=" "),
    "no header": as_csv(CASES),
    "dates": "date,cases\n2020-01-30,1\n2020-01-31,0\n2020-02-01,1\n",
    "curves": as_csv([("t", "S", "I", "C"), *((t, 99 - n, n, 0) for t, n in CASES)]),
    "a wrapped header": 'day,"new\ncases"\n1,5\n2,8\n3,9',
    "two curves": "time,x,y\n0,10,3\n1,12,4\n2,15,6",
    "one column": "cases\n120\n135\n150\n",
    "records": "name,mark\nAn,3\nBo,5\nCy,4",
    "words": "name,town\nAn,Wuhan\nBo,Leeds\nCy,Lima",
    "JSON records": json.dumps([{"day": day, "cases": cases} for day, cases in CASES]),
    "workbook": as_workbook([["Cases in school"], ("日期", "新增"), *CASES]),
    "points": "x,y\n0.5,1.25\n1.5,2.75\n2.5,3.5\n",
    "a track": "t,x,y,state\n0,1,1,1\n1,1,1,2\n2,1,2,2\n",
    "fractions": as_csv(MAP / 7),
    "heights": as_raster(np.arange(100, 500).reshape(20, 20)),
}


@pytest.mark.parametrize("name", DATA)
def test_data_is_no_map(name):
    assert refusal(DATA[name]).code == "not_a_map"
    assert refusal(DATA[name], None).code in ("not_a_map", "needs_key")


def test_a_zip_opens_its_map_and_not_its_data():
    assert cells_of(read(zipped({"a.csv": DATA["dates"], "b.csv": as_csv(MAP)}))) == MAP.tolist()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: drawn("0127", ","), "Line 1: “7” is no state of WireWorld"),
        (lambda: drawn("0123", ",")[:-5], "Line 5 has 5 cells"),
        (lambda: drawn("0123", ",")[4:], "Line 1 has 5 cells"),
        (lambda: drawn("0123", ",").replace("2,1", "#REF!,1"), "Line 5: “#REF!”"),
        (lambda: drawn("0123")[:-3], "Line 5 has 5 cells"),
        (lambda: as_raster(MAP)[:-12], "7 columns and 5 rows, but it holds 33"),
        (lambda: as_raster(MAP).replace("NROWS  5", "NROWS 999999999"), "holds 35"),
        (lambda: as_raster(MAP).replace(" 2 ", " two "), "Line 11: “two”"),
        (lambda: as_workbook(MAP.tolist())[:-200], "cut off or damaged"),
        (lambda: zipped({"xl/workbook.xml": "<"}), "workbook is cut off or damaged"),
        (lambda: as_workbook([]), "holds no values"),
        (lambda: as_workbook([[1, 2], [3, "=A1+1"]]), "formula in cell B2"),
        (lambda: as_workbook([[1]], corner=(16_000, 1_000)), "sheet is too large"),
        (lambda: b"MATLAB 5.0 MAT-file, Platform: posix" + bytes(200), "MATLAB.*writematrix"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(200), r"\.xls\).*\.xlsx or CSV"),
    ],
)
def test_a_refusal_names_its_cause(make, message):
    with pytest.raises(LifeError, match=message):
        read(make())


def test_other_sheets_are_mentioned():
    for sheets in ((MAP.tolist(), MAP.T.tolist()), ([["Notes"], ["by", "An"]], MAP.tolist())):
        pattern = read(as_workbook(*sheets))
        assert cells_of(pattern) == MAP.tolist() and "several sheets" in said(pattern)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(
    st.sampled_from([f for f in TABLES if "workbook" not in f]), st.binary(max_size=3), st.data()
)
def test_a_damaged_map_is_read_or_refused_but_never_crashes(form, noise, data):
    whole = TABLES[form](MAP)
    cut, resume = (data.draw(st.integers(0, len(whole))) for _ in range(2))
    for attempt in (read, lambda file: lifelab.read_array(file, missing=0)):
        try:
            attempt(whole[:cut] + noise + whole[resume:])
        except LifeError as error:
            assert "\n" not in str(error)
