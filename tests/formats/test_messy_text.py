"""However a pattern was saved or pasted, it reads like the clean file, or is refused by cause."""

import gzip
import io
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifelab import LifeError, read_pattern
from lifelab.formats.read import decode_text

PICTURE = np.array([[0, 1, 1, 0, 0], [1, 0, 0, 1, 0], [0, 0, 0, 0, 0], [0, 0, 1, 1, 1]])
HEADER = "x = 5, y = 4, rule = B3/S23\n"
RUNS = "b2o$o2bo2$2b3o!"
CLEAN = {
    "rle": f"#N Sample\n{HEADER}b2o$o2bo2$\n2b3o!\n",
    "bare runs": RUNS + "\n",
    "plaintext": "!Name: Sample\n.OO..\nO..O.\n.....\n..OOO\n",
    "life 1.05": "#Life 1.05\n#P 0 0\n.**\n*..*\n.\n..***\n",
    "life 1.06": "#Life 1.06\n1 0\n2 0\n0 1\n3 1\n2 3\n3 3\n4 3\n",
    "macrocell": "[M2]\n#R B3/S23\n.**$*..*$$..***$\n4 0 0 0 1\n",
    "mcell": "#MCell 4.20\n#RULE 23/3\n#L .2A$A2.A2$\n#L 2.3A\n",
    "apgcode": "xs7_219a8\n",
    "table": "0,1,1,0,0\n1,0,0,1,0\n0,0,0,0,0\n0,0,1,1,1\n",
}
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
CHINESE_KEYBOARD = str.maketrans(",.!$/:[]", "，。！￥、：【】")


def each_line(template):
    return lambda text: "".join(template.format(line) + "\n" for line in text.splitlines())


MESSES = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "cr cr lf": lambda text: text.replace("\n", "\r\r\n").encode(),
    "no last line end": str.rstrip,
    "blank lines around": "\n \n{}\n\n".format,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "dos end mark": "{}\x1a".format,
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
    "indented": each_line("\t  {}  "),
    "capitals": str.upper,
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "zero-width spaces": "\u200b".join,
    "full width": lambda text: text.translate(FULL_WIDTH),
    "chinese keyboard": lambda text: text.translate(CHINESE_KEYBOARD).encode("gb18030"),
    "forum": "Try this one:\n[code]{}[/code]\nThanks!".format,
    "forum quote": '[quote="someone"]Look!\n[CODE]\n{}[/CODE][/quote]\nNice.'.format,
    "markdown": "# Homework\nRun `this`:\n\n```text\n{}```\nand say what happens.".format,
    "reply": lambda text: "On Monday you wrote:\n" + each_line("> > {}")(text) + "\nThanks",
    "quoted fence": lambda text: each_line("> {}")(f"Look:\n```\n{text}```"),
    "html scrap": lambda text: "<pre><code>" + text.replace("\n", "<br>") + "</code></pre>",
    "line numbers": lambda text: "".join(
        f"{number:4}\t{line}\n" for number, line in enumerate(text.splitlines(), 1)
    ),
    "chatter": "Hello\n看看这个：\n{}\nThanks, and good luck\n".format,
}


def picture_of(data):
    shape = read_pattern(data).shape
    return shape.blocks().to_array(shape.bounds).tolist()


@pytest.mark.parametrize("mess", MESSES)
@pytest.mark.parametrize("format", CLEAN)
def test_every_format_survives_every_mess(format, mess):
    assert picture_of(MESSES[mess](CLEAN[format])) == PICTURE.tolist()


@pytest.mark.parametrize(
    "text",
    [
        f"Li: x = 5, y = 4, rule = B3/S23 {RUNS} what do you think?",
        f"#N Sample #C a note {HEADER.strip()} {RUNS}",
        f'"{HEADER}{RUNS}"',
        f"Paste `{RUNS}` into the page.",
        f"Paste {RUNS} into the page.",
        HEADER.strip() + RUNS,
        HEADER + RUNS.replace("$", "\\$"),
        f"x=5 y=4\n{RUNS}",
        f'"{HEADER.strip()}"\n{RUNS}',
        f'x = 5, y = 4, rule = "B3/S23"\n{RUNS}',
        f"试试 {HEADER.strip()}。\n{RUNS}",
        f"{{\\rtf1\\ansi\n\\f0 {HEADER.strip()}\\\n{RUNS}}}",
        f"x = 5, y = 4,\nrule = B3/S23\n{RUNS}",
        f"x = 5, y = 4, rule = B3 / S23\n{RUNS}",
        f"{HEADER}b2o$\n#C wait!\no2bo2$2b3o!",
        f"#C was x = 1, y = 1, see [code]3o![/code]\n{HEADER}{RUNS}",
        f"{HEADER.strip()}<br>b2o$o2bo2$<br/>2b3o!",
        ". O O . .\nO . . O .\n. . . . .\n. . O O O",
        "⬜⬛⬛⬜⬜\n⬛⬜⬜⬛⬜\n⬜⬜⬜⬜⬜\n⬜⬜⬛⬛⬛",
        ".OO..\nO..O.\n…..\n..OOO",
        "01100\n10010\n00000\n00111",
        "\tx\tx\t\t\nx\t\t\tx\t\n\t\t\t\t\n\t\tx\tx\tx",
        ",X,X,,\nX,,,X,\n,,,,\n,,X,X,X",
        ".\tO\tO\t.\t.\nO\t.\t.\tO\t.\n.\t.\t.\t.\t.\n.\t.\tO\tO\tO",
        ",1,1,,\n1,,,1,\n,,,,\n,,1,1,1",
        "\t1\t1\t\t\n1\t\t\t1\t\n\t\t\t\t\n\t\t1\t1\t1",
        "sep=;\n0,0;1,0;1,0;0,0;0,0\n1,0;0,0;0,0;1,0;0,0\n0;0;0;0;0\n0;0;1;1;1",
        ",0,1,2,3,4\n0,0,1,1,0,0\n1,1,0,0,1,0\n2,0,0,0,0,0\n3,0,0,1,1,1",
        "A,B,C,D,E\n" + CLEAN["table"],
        str(PICTURE),
        json.dumps(PICTURE.tolist(), indent=2),
        np.array2string(PICTURE, max_line_width=9),
        np.array_repr(PICTURE, max_line_width=18),
        str(PICTURE.tolist()),
        f"world = np.array({PICTURE.tolist()})",
        f"grid = {PICTURE.tolist()}".replace("],", "],\n       "),
        repr(PICTURE.astype(np.uint8)),
        str(PICTURE.astype(bool)),
    ],
)
def test_other_ways_to_write_it(text):
    assert picture_of(text) == PICTURE.tolist()


@pytest.mark.parametrize(
    "options", [{}, {"fmt": "%d"}, {"delimiter": ","}, {"fmt": "%3d", "header": "my world"}]
)
def test_what_savetxt_writes(options):
    file = io.BytesIO()
    np.savetxt(file, PICTURE, **options)
    assert picture_of(file.getvalue()) == PICTURE.tolist()


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("滑翔机，第１个！", "gbk"), ("Müller’s Käfer", "cp1252"), ("<b>a</b>\x85b", "utf-8")],
)
def test_names_and_comments_stay_as_written(name, encoding):
    pattern = read_pattern(f"#N {name}\n#C {name}\n{HEADER}{RUNS}\nAfterword".encode(encoding))
    assert (pattern.name, pattern.comments) == (name, (name, "Afterword"))


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (f"x = 5, y = 4, rule = Day & Night\n{RUNS}", "B3678/S34678"),
        (f"x = 5, y = 4, rule = B36/S23:T8, 6\n{RUNS}", "B36/S23:T8,6"),
        (f"rule = B36/S23, x = 5, y = 4\n{RUNS}", "B36/S23"),
        (f"x = 5, y = 4, rule = B36/S23History:P9,9\n{RUNS}", "B36/S23:P9,9"),
        ("!Rule: B36/S23\n.O\nO.", "B36/S23"),
        ("https://catagolue.hatsya.com/object/xq4_153/b36s23", "B36/S23"),
        (HEADER + RUNS, "B3/S23"),
        ("Rule: B36/S23\n.O\nO.", "B36/S23"),
        ("#Life 1.05\n#R 23/36\n#N\n#P 0 0\n*", "B36/S23"),
        (f"rule = B36/S23\n{RUNS}", "B36/S23"),
        (f"规则：B36/S23\nx = 5, y = 4\n{RUNS}", "B36/S23"),
        (f"B36/S23\n{RUNS}", "B36/S23"),
        (f"#rule B36/S23\n{RUNS}", "B36/S23"),
        (f"y = 4, x = 5, rule = B36/S23\n{RUNS}", "B36/S23"),
        (f"x: 5, y: 4, rule: B36/S23\n{RUNS}", "B36/S23"),
        (f"x = 5, y = 4, rul = B36/S23\n{RUNS}", "B36/S23"),
        ("!Rule: B36/S23 (HighLife)\n.O\nO.", "B36/S23"),
        ("!Rule: Day & Night\n.O\nO.", "B3678/S34678"),
        (f"Rule: Codd\n{HEADER}{RUNS}", "B3/S23"),
        (f"Rule: be kind to gliders\n{RUNS}", None),
        (f"Rule: move one cell at a time\n{RUNS}", None),
        (f"x = 5, y = 4, rule = B36/S23Super\n{RUNS}", "B36/S23"),
        (f"x = 5, y = 4, rule = MAPAAD//w\n{RUNS}", "MAPAAD//w"),
        (f"x = 5, y = 4, rule = Pedestrian Life\n{RUNS}", "B38/S23"),
        (RUNS, None),
    ],
)
def test_the_rule_is_found_wherever_it_is_named(text, rule):
    pattern = read_pattern(text)
    assert (str(pattern.rule), pattern.names_rule) == (rule or "B3/S23", bool(rule))


@pytest.mark.parametrize(
    "text", [f"{HEADER}{RUNS}\n{HEADER}3o!", f"[code]{RUNS}[/code] or [code]3o![/code]"]
)
def test_a_second_pattern_is_mentioned(text):
    pattern = read_pattern(text)
    assert pattern.population == 7
    assert "more than one" in pattern.notices[0]["en"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (" \n\t\n", "empty"),
        ("Dear class,\nplease bring 2 books.", "not a pattern.*Line 1"),
        ("Let x = 3, y = 4 and solve for z.", "Line 1"),
        ("Boo!", "not a pattern"),
        ("404: Not Found", "not a pattern"),
        ('{"title": "Homework", "marks": [3, 1, 4]}', "not a pattern"),
        (f"<!DOCTYPE html><html><pre>{HEADER}{RUNS}</pre></html>", "web page"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "PNG picture is cut off"),
        (f'local g = golly()\ng.putcells(g.parse("{RUNS}"))', "script"),
        (f"{HEADER}b2o$\no2b?o!", r"Line 3: “\?o”"),
        (f"[code]\n{HEADER}b2o$\no2b?o![/code]", "Line 4"),
        ("x = 2, y = 2, rule = /2/3\nAB$\nC!", "Line 3.*state 3"),
        (f"#C a\nx = 5, y = 4, rule = Codd\n{RUNS}", "Line 2.*Codd"),
        (f"rule = Codd\n{RUNS}", "Line 1.*Codd"),
        (f"#CXRLE Gen=soon\n{HEADER}{RUNS}", "Line 1.*soon"),
        ("!a\n.O.\n!b\nO.O\n.Q.\nOOO", "Line 5: “Q"),
        ("#Life 1.05\n#P 1\n*", "Line 2"),
        ("#Life 1.06\n1 1\n2 x\n3 3\n", "Line 3"),
        ("#MCell\n#GAME Margolus\n#L A", "Line 2.*Margolus"),
        ("[M2]\n.*$\n5 1 0 0 0\n", "Line 3.*node 1"),
        ("0,1,0\n\n1,7,0\n0,0,1", "Line 3: “7”"),
        ("#DIV/0!,1,0\n1,1,0\n0,0,1", "Line 1: “#DIV/0!”"),
        ("#N Glider\n#C It moves", "cut off"),
        ("#N Glider\nx = 3, y", "cut off at line 2"),
        (HEADER, "cut off"),
        (f"{HEADER}b2o$o2b", "cut off at line 2"),
        (f"{HEADER}b2o$o2bo2$2b3", "cut off"),
        ("#Life 1.06\n1 1\n2", "cut off at line 3"),
        ("[M2]\n.*$\n4 1 0 0 1\n4 0 1 1 0\n", "cut off at line 4"),
        ("[M2]\n.*$\n4 1 0", "cut off at line 3"),
        ("0 1 0\n1 1 0\n0 1", "Line 3.*cut off"),
        ("[[0 1 0]\n [1 1 0]\n [0 1", "cut off at line 3"),
        ("xs7_219", "cut off"),
    ],
)
def test_a_refusal_names_the_cause_and_the_line(data, message):
    with pytest.raises(LifeError, match=message) as refusal:
        read_pattern(data)
    assert refusal.value.phrase["zh"] != refusal.value.phrase["en"]


@pytest.mark.parametrize(
    "text", ["●○\n○●", "◻◼◼◻\n" * 6, "·O·\nOO·\n", "🟩🟥🟩\n🟩🟩🟥", "█░░█\n" * 5]
)
def test_utf_8_is_read_as_such_though_it_would_pass_for_chinese(text):
    assert decode_text(text.encode()) == text


def test_a_line_end_may_lie_anywhere_in_a_long_text():
    for length in range(2**18 - 3, 2**18 + 1):
        assert decode_text(b"a" * length + "\r\n中\r".encode()) == "a" * length + "\n中\n"


SEEDS = [file.read_bytes() for file in sorted((Path(__file__).parent / "cases").glob("*_*"))]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.sampled_from(SEEDS), st.sampled_from(SEEDS), st.binary(max_size=3), st.data())
def test_spliced_files_are_read_or_refused_but_never_crash(first, second, noise, data):
    cut, resume = (data.draw(st.integers(0, len(seed))) for seed in (first, second))
    try:
        pattern = read_pattern(first[:cut] + noise + second[resume:])
    except LifeError as error:
        assert "\n" not in str(error)
    else:
        assert pattern.shape.blocks().states().max(initial=0) < pattern.rule.states


def test_a_double_spaced_picture_is_closed_up_with_a_notice():
    spaced = CLEAN["plaintext"].replace("\n", "\r\n\r\n")
    assert picture_of(spaced) == PICTURE.tolist()
    assert "blank" in read_pattern(spaced).notices[0]["en"]
    assert picture_of("O.\n\n.O") == [[1, 0], [0, 0], [0, 1]]
    assert picture_of("O\n\n.O\n\nO") == [[1, 0], [0, 0], [0, 1], [0, 0], [1, 0]]
