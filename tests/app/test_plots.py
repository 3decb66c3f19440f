"""A script's plot is a figure like any other, and its value is never trusted."""

import copy
import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figure_checks import check_figure
from lifelab.app.rpc.dispatch import Dispatcher
from lifelab.errors import LifeError
from lifelab.figures.plots.mathtext import plain_text
from standin_checks import with_standins

call = Dispatcher().call
SAMPLE = json.loads((Path(__file__).parents[1] / "samples" / "plot-v1.json").read_bytes())


def value_of(source):
    return with_standins("from pylab import *\n" + source).sent[-1]["plot"]


def drawing_of(source):
    return call("plots.drawing", {"plot": value_of(source)})


def rows_of(drawing):
    file = call("figures.csv", {"drawing": drawing, "language": "en"})
    return list(csv.reader(io.StringIO(file.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    "source",
    [
        "plot([1, 2], [[3, 4], [5, nan]]); plot([1, 2], [7, 8], label='x'); axhline(2)",
        "plot([3, 1, 2], [1, 2, 3], label='=1+1'); scatter([1, 1], [2, 3], c=[5, 6], label='=1+1')",
        "hist([[1, 2, 2], [3]], 3, stacked=True); errorbar([1], [2], 0.5, 1, label='value')",
        "bar(['甲', 'b'], [1, 2]); plot(['b', 'c'], [4, 5])",
        "barh(['a', 'b'], [1, 2]); xlabel('y')",
        "subplot(121); bar(['a'], [1]); subplot(122); fill_between([0.5, 1], [1, 2], 3)",
        "plot(arange('2020-01-30', '2020-02-03', dtype='M8[D]'), [1, 2, 4, 8])",
        "loglog(arange(500), arange(500) ** 2)",
        "title('nothing')",
    ],
)
def test_chart_csv_table_and_link_agree(source):
    def drawn(_, figure):
        return call("plots.drawing", {**figure["sources"], **figure["view"]})

    figure = {"kind": "plot", "sources": {"plot": value_of(source)}, "view": {"script": "a.py"}}
    check_figure(figure, drawn("", figure), drawn)


def test_a_csv_file_has_the_numbers_that_were_plotted():
    assert rows_of(drawing_of("plot([1, 2], [3, 4.5], label='S'); plot([1, 2], [5, nan])")) == [
        ["key", "x", "y"], ["S", "1", "3"], ["S", "2", "4.5"], ["y", "1", "5"],
    ]  # fmt: skip
    assert rows_of(drawing_of("hist([0, 1, 1, 4], 2); ylabel('n')")) == [
        ["x", "n", "x_from", "x_to"], ["1", "3", "0", "2"], ["3", "1", "2", "4"],
    ]  # fmt: skip
    assert rows_of(drawing_of("errorbar(['a'], [2], [[0.5], [1]])")) == [
        ["x", "y", "y_low", "y_high"], ["a", "2", "1.5", "3"],
    ]  # fmt: skip


def test_a_pictures_csv_has_each_cell_and_its_table_counts_them():
    drawing = drawing_of("imshow([[1, 0.25], [nan, 1]], extent=(0, 4, 0, 2))")
    assert [row[1:] for row in rows_of(drawing)] == [
        ["x", "y", "value"], ["1", "1.5", "1.0"], ["3", "1.5", "0.25"],
        ["1", "0.5", ""], ["3", "0.5", "1.0"],
    ]  # fmt: skip
    table = call("figures.numbers", {"drawing": drawing})
    assert table[1:] == [["picture", "0.25", "1"], ["picture", "1", "2"]]
    mixed = rows_of(drawing_of("imshow([[[255, 0, 16]]]); errorbar([5], [6], 1, label='=a')"))
    assert mixed == [
        ["key", "x", "y", "y_low", "y_high", "value"],
        ["'=a", "5", "6", "5", "7", ""],
        ["picture", "0", "0", "", "", "#ff0010"],
    ]


def test_a_vast_plot_is_thinned_and_says_so():
    drawing = drawing_of("y = zeros(300_001); y[77_777] = 9; plot(y); plot([1, 2])")
    long, short = drawing["series"]
    assert len(long["x"]) <= 100_000 and short["y"] == [1, 2]
    assert (long["x"][-1], long["x"][np.argmax(long["y"])]) == (300_000, 77_777)
    assert "from 300,003 points" in drawing["notes"][0]["en"]
    drawing = drawing_of("imshow(ones((1500, 1001), bool))")
    (layer,) = drawing["panels"][0]["layers"]
    assert (layer["bitmap"]["height"], layer["bitmap"]["width"]) == (750, 501)
    assert "one column in 2" in drawing["notes"][0]["en"]


@pytest.mark.parametrize(
    ("source", "labels"),
    [
        ("plot([0, 1], [0, 1])", "0.0 0.2 0.4 0.6 0.8 1.0"),
        ("xlim(-3e9, 1e8)", "−3.0×10⁹ −2.5×10⁹ −2.0×10⁹ −1.5×10⁹ −1.0×10⁹ −5.0×10⁸ 0"),
        ("semilogx([0.01, 100], [1, 2])", "10⁻² 10⁻¹ 10⁰ 10¹ 10²"),
        ("semilogx([2, 16], [1, 2], base=2)", "2¹ 2² 2³ 2⁴"),
        ("semilogx([1, 20], [1, 2])", "1 2 5 10 20"),
        ("imshow(eye(3))", "0 1 2"),
        ("plot([1, 2]); xticks([0, 0.25], ['$a_1$', '乙'])", "a₁ 乙"),
    ],
)
def test_ticks(source, labels):
    ticks = drawing_of(source)["panels"][0]["x"]["ticks"]
    assert [tick["label"] for tick in ticks if not tick["minor"]] == labels.split()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"$\log N(\epsilon)$ 对 $\log_{10}(1/r)$", "log N(ε) 对 log₁₀(1/r)"),
        (r"$P(s)\sim s^{-1.2}$, $s^{-\tau}$", "P(s) ∼ s⁻¹·², s^(−τ)"),
        (r"$\frac{dN}{d t} \langle \mathrm{R_0} \rangle \Delta$", "dN/(d t) ⟨ R₀ ⟩ Δ"),
        (r"costs $5 a_b", "costs $5 a_b"),
    ],
)
def test_simple_tex_is_readable(text, shown):
    assert plain_text(text) == shown


def test_a_plot_is_drawn_layer_by_layer_and_painted_without_its_rows():
    plot = value_of("subplot(121); plot(eye(20)); subplot(122); imshow(eye(3))")
    progress = list(Dispatcher().begin("plots.drawing", {"plot": plot}))
    assert len(progress) > 20 and progress == sorted(progress) and progress[-1] == 1
    whole, bare = (call("plots.drawing", {"plot": plot, "rows": rows}) for rows in (True, False))
    assert (len(whole["series"]), bare["series"]) == (20, [])
    assert bare["panels"] == whole["panels"]


def test_the_stored_sample_opens():
    drawing = call("plots.drawing", {**SAMPLE["sources"], **SAMPLE["view"]})
    assert drawing["title"] == "火"
    assert ["(1): 感染者", "2", "4"] in [row[:3] for row in rows_of(drawing)]
    with pytest.raises(LifeError, match="newer"):
        call("plots.drawing", {"plot": {**SAMPLE["sources"]["plot"], "version": 2}})


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data())
def test_a_damaged_plot_is_drawn_or_refused_in_words(data):
    plot = part = copy.deepcopy(SAMPLE["sources"]["plot"])
    while True:
        key = data.draw(st.sampled_from([*part] if isinstance(part, dict) else range(len(part))))
        if (
            not part[key]
            or not isinstance(part[key], dict | list)
            or not data.draw(st.integers(0, 9))
        ):
            break
        part = part[key]
    part[key] = data.draw(
        st.sampled_from([None, 0, -1, 10**9, 1e308, 1e-320, "x", [], {}, [1], True])
    )
    try:
        drawing = call("plots.drawing", {"plot": plot})
    except LifeError as error:
        assert error.code in ("plot_damaged", "newer_version")
    else:
        rows_of(drawing)
        call("figures.numbers", {"drawing": drawing})
