"""Boards as courses save them: pictures, tables, literals, coordinates and arrays."""

import io
import json
import pickle
import pprint
import sys
import zipfile

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from lifelab import LifeError
from lifelab.core.blocks import Blocks
from lifelab.formats.read import read_pattern, reading
from lifelab.work import finish

ROWS = ["0110000", "1000000", "0000000", "1101000", "0001101", "0000000"]
BOARD = np.array([[int(cell) for cell in row] for row in ROWS])
OTHER = BOARD[::-1]
PAIRS = [(x, y) for y, x in np.argwhere(BOARD).tolist()]


def lines(dead=".", live="O", between="", form="{row}", board=BOARD):
    rows = (between.join(live if cell else dead for cell in row) for row in board)
    return "".join(
        form.format(row=row, n=n, m=n + 1, down=len(board) - n, letter=chr(65 + n % 26)) + "\n"
        for n, row in enumerate(rows)
    )


def pairs(form, between="\n"):
    return between.join(form.format(x=x, y=y, n=n) for n, (x, y) in enumerate(PAIRS))


def saved(save, *arguments, **options):
    file = io.BytesIO()
    save(file, *arguments, **options)
    return file.getvalue()


def at_origin(shape):
    return shape.moved(-shape.bounds.x, -shape.bounds.y) if shape.bounds else shape


def check(data, notice=None, board=BOARD, swapped=False):
    pattern = finish(reading(data, swapped=swapped))
    assert at_origin(pattern.shape) == at_origin(Blocks.from_array(board))
    said = [told["en"] for told in pattern.notices]
    assert len(said) == bool(notice) and (not notice or notice in said[0]), said
    return pattern


CUSTOMARY = [".O", ".0", ".1", ".#", "-X", "-+", "_*", "01", "0X", "0#", "0O", "0o", " #", " O",
             " 1", " █", "·●", "○●", "□■", "◻◼", "░█", "☆★", ".▲", ".A", "死生", "空活", "。Ｏ",
             "-@", ".$"]  # fmt: skip
DOUBTFUL = ["XO", "OX", "ox", "⬛⬜", "⬜⬛", "⬛🟩", "🟦🟥", "⚪⚫", "口回", "DL", "FT", "-.",
            "~#", "12", " 0", " .", " ▲", "=*", "ba", "#@"]  # fmt: skip


def style(between="", form="{row}", above="", below=""):
    return lambda dead, live, board=BOARD: above + lines(dead, live, between, form, board) + below


FORMS = {
    "picture": style(),
    "indented": style(form="    {row}"),
    "commas": style(","),
    "tabs": style("\t"),
    "bars": style(" | ", "| {row} |"),
    "framed": style("", "|{row}|", "+-------+\n", "+-------+"),
    "boxed": style("", "│{row}│", "┌───────┐\n", "└───────┘"),
    "sized": style(above="6 7\n"),
    "titled": style(above="Generation 0\n", below="Population: 9\n"),
    "numbered": style("", "{n}: {row}", "   0123456\n"),
    "strings": lambda *symbols, **board: repr(lines(*symbols, **board).splitlines()),
    "characters": lambda *symbols, **board: json.dumps(
        list(map(list, lines(*symbols, **board).splitlines()))
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_customary_symbols_need_no_word(form):
    for symbols in CUSTOMARY:
        check(FORMS[form](*symbols))


@pytest.mark.parametrize("form", FORMS)
def test_of_doubtful_symbols_the_rarer_lives_and_both_are_named(form):
    for dead, live in DOUBTFUL:
        if dead == " " and form in ("commas", "tabs", "bars", "characters") and live in "0.":
            continue  # In a table these are dead cells among blank ones.
        named = "blanks" if dead == " " else f"“{dead}”"
        check(FORMS[form](dead, live), f"“{live}” as live and {named} as dead")


@pytest.mark.parametrize("symbols", ["XO", "⬛⬜", "口回", " 0"])
def test_a_guess_can_be_swapped(symbols):
    assert check(lines(*symbols), "as live").guess["opposite"]["en"] == "Swap live and dead"
    check(lines(*symbols, board=BOARD[:5]), f"“{symbols[1]}” as dead", 1 - BOARD[:5], swapped=True)


C_ROWS = lines("0", "1", ", ", "    {{{row}}},")
PLAIN = {
    "Stanford": "# A colony\n#\n# of two pieces\n6\n7\n" + lines("-", "X") + "\n#\n# Notes\n",
    "size and booleans": "6\n7\n" + lines("false", "true", " "),
    "size and turns": "6 7 100\n" + lines("0", "1", " "),
    "size with a comma": "6,7\n" + lines("0", "1", ","),
    "size with a cross": "7x6\n" + lines(".", "*"),
    "size in words": "rows: 6\ncols: 7\n" + lines("0", "1"),
    "underlined title": "My board\n--------\n" + lines(" ", "O") + "--------\n",
    "banners": "#########\n" + lines() + "=========\n",
    "legend": "Here `O` is alive and `.` is dead:\n\n" + lines(),
    "spread": lines(".", "#", " "),
    "spread squares": lines("□", "■", " ").encode("gbk"),
    "emoji with selectors": lines("◻️", "◼️"),
    "frame of hashes": "#########\n" + lines(form="#{row}#") + "#########\n",
    "frame of stars round blanks": "*********\n" + lines(" ", "O", "", "*{row}*") + "*********\n",
    "frame of bars": "---------\n" + lines("-", "X", "", "|{row}|") + "---------\n",
    "ruled": "+-+-+-+-+-+-+-+\n" + lines(" ", "X", "|", "|{row}|\n+-+-+-+-+-+-+-+"),
    "ruled inside only": lines(" ", "X", " | ", "{row}\n-------------------------"),
    "ruled by a box": "╔═╦═╗\n" + lines(" ", "●", "║", "║{row}║\n╠═╬═╣"),
    "brackets": lines("[ ]", "[X]"),
    "spaced brackets": lines("[ ]", "[X]", " "),
    "a terminal's codes": "\x1b[2J\x1b[H" + lines(".", "\x1b[31mO\x1b[0m"),
    "a flat list": json.dumps({"width": 7, "height": 6, "cells": BOARD.ravel().tolist()}),
    "a gap below the header": "row,col\n(cells),(cells)\n\n" + pairs("{y},{x}"),
    "a comment on the size": "# row col\n6 7\n" + lines("0", "1", " "),
    "Markdown": "| |A|B|C|D|E|F|G|\n" + "|---" * 8 + "|\n" + lines(" ", "x", "|", "|{m}|{row}|"),
    "axes": "  | 0 1 2 3 4 5 6\n--+--------------\n" + lines(".", "O", " ", "{n} | {row}"),
    "chess": lines(".", "*", " ", "{down} {row}") + "  a b c d e f g\n",
    "lettered rows": "  1 2 3 4 5 6 7\n" + lines("0", "1", " ", "{letter} {row}"),
    "rows in words": lines("0", "1", " ", "Row {m}: {row}"),
    "pandas print": "   0  1  2  3  4  5  6\n" + lines("0", "1", "  ", "{n}  {row}"),
    "R print": "   [,1] [,2] [,3] [,4] [,5] [,6] [,7]\n" + lines("0", "1", "    ", "[{m},] {row}"),
    "R csv": '"","V1","V2","V3","V4","V5","V6","V7"\n' + lines("0", "1", ",", '"{m}",{row}'),
    "sheet": "\tA\tB\tC\tD\tE\tF\tG\n" + lines("", "1", "\t", "{m}\t{row}"),
    "labels as decimals": ",A,B,C,D,E,F,G\n" + lines("", "1.0", ",", "{m}.0,{row}"),
    "quoted fields": lines('"FALSE"', '"TRUE"', ";"),
    "words": lines("dead", "alive", " "),
    "closing commas": lines("0", "1", ",", "{row},"),
    "255": lines("0", "255", " "),
    "printed lists": lines("0", "1", ", ", "[{row}]"),
    "printed lists of characters": lines("'.'", "'O'", ", ", "[{row}]"),
    "printed rows": "\n".join(map(str, BOARD * 1.0)),
    "savetxt 255": saved(np.savetxt, BOARD * 255),
    "savetxt with words": saved(np.savetxt, BOARD, "%.1f", "\t", header="6 7\n", footer="end"),
    "savetxt booleans": saved(np.savetxt, BOARD > 0, "%s"),
    "savetxt without gaps": saved(np.savetxt, BOARD, "%d", ""),
    "print of floats": str(BOARD * 1.0),
    "print of characters": str(np.where(BOARD, "#", ".")),
    "notebook": f"In [3]: board\nOut[3]: \n{BOARD.astype(np.float32)!r}",
    "tensor": repr(BOARD * 1.0).replace("array", "tensor"),
    "pprint": pprint.pformat((BOARD > 0).tolist(), width=30),
    "tuples": f"START = {tuple(map(tuple, BOARD.tolist()))}",
    "None": str(np.where(BOARD, 1, None).tolist()),
    "a Python program": "import numpy as np\n\nAROUND = (-1, 0, 1)\ngrid = np.array([  # start\n"
    + lines("0", "1", ", ", "    [{row}],  # row {n}")
    + "], dtype=int)\nprint(grid[0])\n",
    "triple quotes": f'board = """\n{lines()}"""\n',
    "MATLAB": "A = [" + lines("0", "1", " ").strip().replace("\n", "; ") + "];",
    "MATLAB in lines": "% start\nA = [\n" + lines("0", "1", ", ", "  {row};") + "];",
    "MATLAB without semicolons": "A = [" + lines("0", "1", " ").strip() + "];",
    "MATLAB's display": "A =\n\n" + lines("0", "1", "     ", "     {row}"),
    "C": f"#include <stdio.h>\nint board[6][7] = {{ /* start */\n{C_ROWS}}};\nint main() {{}}\n",
    "flat C": "int board[] = {\n" + lines("0", "1", ", ", "  {row},") + "};",
    "C strings": "char *rows[] = {\n" + lines(" ", "*", "", '  "{row}",') + "};",
    "Java": "class Life {\n  boolean[][] b = new boolean[][] {\n"
    + lines("false", "true", ", ", "    {{{row}}}, // row")
    + "  };\n}",
    "Java's constants": "Cell[][] b = {"
    + lines("Cell.DEAD", "Cell.ALIVE", ", ", "{{{row}}},")
    + "};",
    "Mathematica": str(BOARD.tolist()).replace("[", "{").replace("]", "}"),
    "Rust": "let b = vec![\n" + lines("0", "1", ", ", "vec![{row}],") + "];",
    "JavaScript": f"export default {{ size: [7, 6], wrap: true, cells: {BOARD.tolist()} }};",
    "JSON": json.dumps({"width": 7, "state": {"turn": 0, "rows": ROWS}}, indent=2),
    "JSON with a picture": json.dumps({"board": lines()}),
    "JSON records": json.dumps({"cells": [{"y": y, "x": x} for x, y in PAIRS]}),
    "records of every cell": json.dumps(
        [{"row": y, "col": x, "alive": bool(cell)} for (y, x), cell in np.ndenumerate(BOARD)]
    ),
    "named tuples": "[" + pairs("Cell(x={x}, y={y})", ", ") + "]",
    "x,y": "x,y\n" + pairs("{x},{y}"),
    "y x": "Live cells\nY\tX\n" + pairs("{y}\t{x}") + "\nThat is all",
    "行,列": "行，列\n" + pairs("{y}，{x}"),
    "pandas' coordinates": ",row,col\n" + pairs("{n},{y},{x}"),
    "savetxt coordinates": saved(np.savetxt, np.argwhere(BOARD), header="row col"),
    "longer names": "row_index,col_index\n" + pairs("{y},{x}"),
    "named points": pairs("x={x} y={y}"),
    "columns in JSON": json.dumps({"y": [y for _, y in PAIRS], "x": [x for x, _ in PAIRS]}),
    "YAML": "name: a\ngrid:\n" + lines("0", "1", ", ", "  - [{row}]"),
    "YAML strings": "name: a\ngrid:\n" + lines(form='  - "{row}"'),
    "joined strings": "String s = " + " +\n".join(f'"{row}\\n"' for row in ROWS) + ";",
    "P1": "P1 7 6\n" + "".join(ROWS),
    "P4": b"P4\n# made by hand\n7 6\n" + np.packbits(BOARD, axis=1).tobytes(),
    "npz": saved(np.savez_compressed, board=BOARD),
    "npy of characters": saved(np.save, np.where(BOARD, "O", ".")),
    "npy of bytes": saved(np.save, np.where(BOARD, b"1", b"0")),
    "npy with a channel": saved(np.save, BOARD[..., None] * 255),
}


@pytest.mark.parametrize("name", PLAIN)
def test_a_board_opens_without_a_word(name):
    check(PLAIN[name])


@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize("symbols", [("0", "1"), ("0", "255"), (".", "O"), ("-", "X"), ("", "x")])
@pytest.mark.parametrize("seed", range(6))
def test_a_small_sparse_board_opens_behind_its_rows_numbers(header, symbols, seed):
    luck = np.random.default_rng(seed)
    board = luck.random(luck.integers(3, 8, 2)) < 0.2
    board[0, 0] = board[-1, -1] = True
    top = ",".join(["", *map(str, range(board.shape[1]))]) + "\n"
    pattern = read_pattern(top * header + lines(*symbols, ",", "{n},{row}", board))
    assert pattern.shape == Blocks.from_array(board)


@pytest.mark.parametrize(
    "text",
    [lines("0", "1", "", "{m} {row}"), "0,1,2,3,4,5,6\n" + lines("0", "255", ",")],
)
def test_numbers_beside_or_above_a_board_of_digits_are_no_cells(text):
    assert read_pattern(text).shape == Blocks.from_array(BOARD)


def test_a_first_column_that_could_be_states_is_said_to_number_the_rows():
    assert "rows' numbers" in read_pattern("0,1,0,0\n1,0,1,1\n2,0,0,1\n").notices[0]["en"]


SEVERAL, BARE, WIDE = "more than one", "live cell's x and y", "two characters"
SPOKEN = {
    "a log": (f"Generation 0\n{lines()}\nGeneration 1\n{lines(board=OTHER)}", SEVERAL),
    "a log with blank lines": (f"{lines()}\n{lines(board=OTHER)}", SEVERAL),
    "two halves": ("O..\n.O.\nO..\n\n" * 2, "one board", [[1, 0], [0, 1], [1, 0], [0, 0]] * 2),
    "a log with bars": (f"{lines()}-------\n{lines(board=OTHER)}", SEVERAL),
    "a log with comments": (
        f"# 0\n{lines('0', '1', ',')}# 1\n{lines('0', '1', ',', board=OTHER)}",
        SEVERAL,
    ),
    "a log of frames": (
        FORMS["framed"](" ", "#") + "\n" + FORMS["framed"](" ", "#", board=OTHER),
        SEVERAL,
    ),
    "a printed history": (str(np.stack([BOARD, OTHER])), SEVERAL),
    "a saved history": (saved(np.save, np.stack([BOARD, OTHER])), SEVERAL),
    "two in JSON": (json.dumps({"start": BOARD.tolist(), "end": OTHER.tolist()}), SEVERAL),
    "offsets first": (f"NEAR = [(-1, 0), (1, 0), (0, -1)]\nboard = {BOARD.tolist()}", SEVERAL),
    "a blank line in a table": (lines("0", "1", ",").replace("\n", "\n\n", 1), "blank lines"),
    "spread blanks": (lines(" ", "*", " "), WIDE),
    "double blocks": (lines("  ", "██"), WIDE),
    "double shades": (lines("░░", "██"), WIDE),
    "0 and 2": (lines("0", "2", ","), "“2” as live and “0” as dead"),
    "a third symbol": (lines().replace("O", "0", 3), "“0” and “O” as live and “.” as dead"),
    "spins": (lines("-1", "1", " "), "“1” as live and “-1” as dead"),
    "two players": (lines().replace("O", "X", 3), "“O” and “X” as live and “.” as dead"),
    "pairs": (pairs("{x} {y}"), BARE),
    "pairs from one": ("\n".join(f"{x - 3}, {y + 100}" for x, y in PAIRS), BARE),
    "pairs below a size and a count": ("7 6\n9\n" + pairs("{x} {y}"), BARE),
    "pairs below a size": ("20 20\n" + pairs("{x} {y}"), "from line 2 on"),
    "pairs in brackets": (pairs("({x}, {y})"), BARE),
    "pairs in a line": (pairs("({x},{y})", " "), BARE),
    "a set": (f"live = {set(PAIRS)}", BARE),
    "a list in JSON": (json.dumps({"alive": PAIRS}, indent=1), BARE),
    "keys in JSON": (json.dumps([f"{x},{y}" for x, y in PAIRS]), BARE),
    "pairs with a state": (pairs("{x} {y} 1"), BARE),
    "pairs between semicolons": (pairs("{x},{y}", ";"), BARE),
    "keys of an object": (json.dumps({"9,9": 0} | {f"{x},{y}": 1 for x, y in PAIRS}), BARE),
    "assignments": (pairs("grid[{y}][{x}] = true;"), "“[0][1] = true”"),
    "NumPy assignments": ("g = np.zeros((6, 7))\n" + pairs("g[{y}, {x}] = 1"), "row and column"),
    **{f"rows parted by {gap!r}": (gap.join(ROWS), "6 rows") for gap in (" ", "/", ";", "\\n")},
    "saved pairs": (saved(np.save, np.array(PAIRS)), BARE),
}


@pytest.mark.parametrize("name", SPOKEN)
def test_a_guess_is_spoken(name):
    check(*SPOKEN[name])


def test_bare_pairs_keep_their_place_and_can_be_swapped():
    assert read_pattern("1 2\n2 3\n3 -1").cells.tolist() == [[3, -1], [1, 2], [2, 3]]
    check(pairs("{y} {x}"), "row and column", swapped=True)
    check("[(0, 0), (0, 1), (1, 0), (1, 1)]", BARE, np.ones((2, 2)))
    check("0 1\n1 1", "two cells wide", [[0, 1], [1, 1]])


def test_minus_one_ends_a_list_that_has_no_other_negative_number():
    ended = read_pattern("1 2\n2 3\n3 1\n-1 -1\n")
    assert ended.population == 3 and "end of the list" in ended.notices[1]["en"]
    assert read_pattern("1 2\n2 -3\n3 1\n-1 -1\n").population == 4


def test_a_size_of_ones_and_noughts_is_no_row():
    board = np.eye(10, 11, dtype=int)
    for size in ("10\n11\n", "10 11\n", "11,10\n"):
        for symbols in (("0", "1"), ("0", "1", " "), (".", "#"), (".", "1")):
            check(size + lines(*symbols, board=board), board=board)


def test_a_board_that_is_mostly_live_may_be_a_negative():
    check(lines("■", "□"), "“■” as live", 1 - BOARD)
    check(saved(np.save, 255 - 255 * BOARD), "“0” as live", swapped=True)
    check("⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛", "“⬛” as live", [[0, 1, 0], [0, 0, 1], [1, 1, 1]])


def test_a_literal_gives_its_name_and_rule():
    pattern = check(json.dumps({"name": "两块", "rule": "HighLife", "grid": BOARD.tolist()}))
    assert (pattern.name, str(pattern.rule)) == ("两块", "B36/S23")
    assert str(check(f"Rule: B36/S23\n{BOARD}").rule) == "B36/S23"


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["?", "u1", "i1", ">i2", "<u8", "f2", ">f8", "c8"])
def test_npy_of_any_type_and_order(dtype, order):
    check(saved(np.save, np.array(BOARD, dtype, order=order)))


def test_an_array_in_a_zip_is_found():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("notes.txt", "Open the array.\n---------------\nGood luck.")
        archive.writestr("board.npy", saved(np.save, BOARD))
    check(file.getvalue())


class Trap:
    def __reduce__(self):
        return sys.exit, ("the pickle was loaded",)


NPY = saved(np.save, BOARD)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (saved(np.save, np.array([[Trap()]])), "plain array"),
        (pickle.dumps(BOARD), "not text"),
        (NPY[:-1], "cut off"),
        (NPY[:30], "cut off"),
        (NPY.replace(b"(6, 7), }" + b" " * 14, b"(99999999, 99999999), }"), "cut off"),
        (saved(np.save, np.arange(9).reshape(3, 3)), "holds 0, 1, 2"),
        (b"P4 8 8\n\xff", "cut off"),
        (b"P4 99999 99999\n\xff", "too large"),
        ("P1 3 3\n010\n001", "cut off"),
        (str(np.eye(40)), "np.save"),
        (repr(np.eye(40, dtype=bool)), "np.save"),
        (lines().replace("OO.O", "OO?O"), "Line 4: “[?]”"),
        (lines("0", "1", " ") + "2 3 4 5 6 7 9", "Line 7: “2”"),
        (f"board = {BOARD.tolist()}"[:-30], "cut off"),
        ("x,y\n1,2\n3,4.5", "Line 3: “4.5”"),
        ("row,column\n0,\n0,\n1,\n3,\n3,\n4,", "Line 2: “0,”"),
        ("1 2\n3 4\n5 6\n7", "Line 4"),
        (json.dumps({"rule": "Codd", "grid": ROWS}), "Codd"),
        ("O.\n" * 1_000_001, "1,000,000 rows"),
        ("name,mark\nAn,3\nBo,5\nCy,4", "not a pattern"),
        ("int main() {\n  if (x) {\n    go();\n  }\n}", "not a pattern"),
        ("@RULE Mine\n@TABLE\n0,1,1,0\n1,0,0,1", "not a pattern"),
        ("0 0 1 0\n0 1 2 3\n0 1 0 0\n1 1 0 0", "Line 2: “2”"),
        ("x,y\n1,2\n#DIV/0!,4\n5,6\n7,8", "Line 3"),
        (saved(np.save, np.array([["."]]))[:-1] + b"\xff", "damaged"),
        ("Hi\nHo", "not a pattern"),
        ("Notes\n=====\n\n* one\n* two\n\n---\n", "not a pattern"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_names_its_cause(data, message):
    with pytest.raises(LifeError, match=message):
        read_pattern(data)


def test_a_large_board_is_read_whole_in_each_form():
    board = np.random.default_rng(4).random((700, 300)) < 0.1
    board[:150] = False  # Its live symbol is not among the lines that are judged.
    for data in (lines(".", "▲", board=board), str(board.tolist()), saved(np.save, board)):
        shares = []
        assert finish(reading(data), shares.append).shape == Blocks.from_array(board)
        assert len(shares) > 3 and shares == sorted(shares)


BOARDS = arrays(bool, st.tuples(st.integers(1, 9), st.integers(1, 9)))
SYMBOLS = st.sampled_from(" .-_01OoXx#*@+$~=ab□■⬛⬜口") | st.characters(categories=["L", "N", "S"])


@settings(max_examples=600, deadline=None, derandomize=True)
@given(BOARDS, SYMBOLS, SYMBOLS.filter(str.strip), st.sampled_from(list(FORMS)))
def test_no_board_with_live_marks_opens_empty_in_silence(board, dead, live, form):
    assume(board.any() and dead != live)
    try:
        pattern = read_pattern(FORMS[form](dead, live, board=board))
    except LifeError:
        return
    assert pattern.population or pattern.notices


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    arrays(bool, st.tuples(st.integers(3, 12), st.integers(3, 12))),
    st.sampled_from([".O", ".0", ".#", "-X", "01", "□■", "XO", "⬛⬜", " #"]),
    st.sampled_from(list(FORMS)),
)
def test_a_board_opens_as_it_is_or_with_a_notice(board, symbols, form):
    assume(board.any() and not board.all())
    assume(symbols != " #" or min(board.any(0).sum(), board.any(1).sum()) > 2)  # or it is a comment
    pattern = read_pattern(FORMS[form](*symbols, board=board))
    assert pattern.notices or at_origin(pattern.shape) == at_origin(Blocks.from_array(board))
