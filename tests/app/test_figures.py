"""The figures of a run: each showing agrees with the others, and with a plain replay."""

import csv
import io
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lifelab
from driving import Page
from figure_checks import check_drawing, check_figure
from lifelab.errors import LifeError

STARTS = [
    {"soup": 0.35, "size": 16},
    {"soup": 0.4, "size": 12, "rule": "B2/S/C3"},
    {"pattern": "r-pentomino"},
    {"model": "epidemic", "size": 12},
    {"model": "wolves-and-sheep", "size": 12},
]
MOVES = st.lists(
    st.tuples(
        st.sampled_from(["go", "step", "meteor", "twin", "compare", "remove", "undo", "reload"]),
        st.integers(0, 40),
    ),
    max_size=6,
)


def played(start, moves):
    page = Page(**start)
    for move, number in moves:
        events = page("events.listing")
        if move == "go":
            page.go_to(number)
        elif move == "step":
            page("board.step", generations=1)
        elif move in ("meteor", "twin"):
            page.put("meteor", twin=move == "twin", generation=number, x=0, y=0, radius=3)
        elif move in ("compare", "remove") and events:
            page(f"events.{move}", event=events[number % len(events)]["id"])
        elif move == "undo":
            page("board.undo")
        elif move == "reload":
            page = opened(page("saves.keep")["current"]["text"])
    return page


def opened(text):
    page = Page(size=3)
    page("saves.open_file", text=text)
    page("board.restore")
    return page


def figure_of(page, kind, **view):
    return {"kind": kind, "sources": {"run": page("chart.source")}, "view": view}


def reopened_chart(text, figure):
    page = opened(text)
    page("chart.reopen", view=figure["view"])
    return page("chart.draw", measure=figure["view"]["measure"])["drawing"]


def curves(drawing):
    return {one["column"]: dict(zip(one["x"], one["y"], strict=True)) for one in drawing["series"]}


def rows_in(file):
    return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))


@given(st.sampled_from(STARTS), MOVES, st.integers(0, 4))
def test_a_runs_chart_equals_its_csv_its_table_and_its_link(start, moves, which):
    page = played(start, moves)
    offered = list(page("chart.draw")["measures"])
    charted = page("chart.draw", measure=offered[which % len(offered)])
    drawing = charted["drawing"]
    check_figure(figure_of(page, "run", **charted["view"]), drawing, reopened_chart)
    rows = rows_in(page("chart.rows", first="0", last=str(drawing["x"]["most"])))
    for column, points in curves(drawing).items():
        assert points == {at: float(rows[at][column]) for at in points}
    assert any(curves(drawing).values()) or not page.session.generation


@pytest.mark.parametrize(
    ("start", "stops"),
    [({"soup": 0.35, "size": 16}, [7, 1000, 1003, 5000, 20]), ({"pattern": "glider"}, [5, 2**70])],
)
def test_a_link_samples_a_long_run_just_as_it_was_played(start, stops):
    page = Page(**start)
    for generation in stops:
        page.go_to(generation)
    charted = page("chart.draw")
    straight = opened(page("chart.source"))("chart.draw")
    assert straight["drawing"] != charted["drawing"]
    check_figure(figure_of(page, "run", **charted["view"]), charted["drawing"], reopened_chart)


def test_a_view_from_a_link_may_not_ask_for_endless_samples():
    with pytest.raises(LifeError, match="generations"):
        Page(size=8)("chart.reopen", view={"generations": "1*1000000000"})


def test_damage_is_nil_until_the_event_that_the_twin_is_spared_and_all_name_it():
    page = Page(soup=0.35, size=64)
    page.put("meteor", twin=True, generation=100, x=0, y=0, radius=10)
    page.go_to(400)
    assert page.curves("damage")["damage"][399] > 100
    only_first = lifelab.read_run(page("saves.save").encode())
    page.put("meteor", twin=True, generation=400, x=5, y=5, radius=20)
    page.go_to(450)
    drawing = page("chart.draw", measure="damage")["drawing"]
    damage = curves(drawing)["damage"]
    assert [damage[at] for at in range(400)] == [0] * 400
    both = lifelab.read_run(page("saves.save").encode())
    assert damage[450] == np.count_nonzero(both.world(450) != only_first.world(450)) > 0
    table = page("figures.numbers", drawing=drawing)
    assert table[0][1]["en"] == "Damage from the meteor at 400"
    assert table[-1] == ["450", str(damage[450])]
    assert "the twin is spared: the meteor at 400." in drawing["caption"]["en"]
    names = page.reading["twin"]["names"]
    assert names[1] == {"en": "Without the meteor at 400", "zh": "没有第 400 代的陨石"}
    assert [one["label"] for one in page("chart.draw")["drawing"]["series"]] == names
    assert (
        rows_in(page("chart.rows", first="0", last="0"))[0]["twin_without"] == "the meteor at 400"
    )


def test_two_events_of_a_kind_at_one_generation_are_told_apart():
    page = Page(size=16)
    for x in (1, 2):
        page.put("flip", twin=True, generation=3, x=x, y=0)
    assert page.reading["twin"]["names"][1]["en"] == "Without the flip #2 at 3"


@settings(max_examples=8)
@given(st.sampled_from(STARTS[:1] + STARTS[2:3]), MOVES)
def test_a_census_equals_its_csv_its_table_and_its_link(start, moves):
    def reopened(text, figure):
        page = opened(text)
        page.go_to(figure["view"]["generation"])
        return page("timeline.census")["drawing"]

    page = played(start, [*moves, ("go", 300)])
    census = page("timeline.census")
    drawing = census["drawing"]
    assert drawing["series"][0]["y"] == [row["count"] for row in census["rows"]]
    check_figure(figure_of(page, "census", generation=census["generation"]), drawing, reopened)


def test_a_census_charts_its_commonest_kinds_and_its_csv_has_them_all(monkeypatch):
    monkeypatch.setattr("lifelab.figures.census.MOST_CHARTED", 2)
    page = Page(pattern="r-pentomino")
    page.go_to(1103)
    drawing = page("timeline.census")["drawing"]
    assert [row[1:] for row in page("figures.numbers", drawing=drawing)[1:]] == [
        ["8", "xs4_33"],
        ["6", "xq4_153"],
    ]
    assert drawing["notes"][0]["en"] == "These are the 2 commonest of 7 kinds."
    rows = rows_in(page("figures.csv", drawing=drawing, language="en"))
    assert sum(int(row["count"]) for row in rows) == 25
    assert {row["generation"] for row in rows} == {"1103"}


def pictured(page, generations):
    if not generations:
        return page("export.of_view")
    strip = page("export.start_strip", view=["-8", "-8", "16", "16"], generations=generations)
    for generation in strip["generations"]:
        page("export.frame_at", generation=generation)
    return page("export.of_strip")


@given(st.sampled_from(STARTS), MOVES, st.lists(st.integers(0, 30), max_size=4))
def test_a_picture_of_the_board_equals_its_table_and_its_link(start, moves, listed):
    page, generations = played(start, moves), " ".join(map(str, listed))
    check_figure(
        figure_of(page, "board", generations=generations),
        pictured(page, generations),
        lambda text, figure: pictured(opened(text), figure["view"]["generations"]),
    )


def test_a_strip_names_its_generations():
    drawing = pictured(Page(pattern="r-pentomino"), "0, 1, 2, 1103")
    assert drawing["caption"]["en"].endswith("Seen at generations 0; 1; 2 and 1,103.")
    assert drawing["caption"]["zh"].endswith("所示为第 0、1、2、1,103 代。")
    assert curves(drawing) == {"population": {0: 5, 1: 6, 2: 7, 1103: 116}}


def mapped(recipe, numbers, measure):
    page, rows = Page(size=3), []
    while len(rows) < len(numbers):
        done = page("experiments.work", recipe=recipe, dealt=[] if rows else numbers, more=False)
        rows += [some[0] for _, some in done["finished"]]
    return rows, page("sensitivity.draw", recipe=recipe, rows=rows, measure=measure)


@given(
    st.sampled_from(["blinker", "block"]),
    st.sampled_from(["lifespan", "final_population"]),
    st.sets(st.integers(0, 34), min_size=1),
)
def test_a_map_equals_its_trials_its_table_and_its_link(pattern, measure, done):
    page = Page(pattern=pattern, size=10)
    recipe = page("sensitivity.survey")["recipe"]
    rows, drawing = mapped(recipe, sorted(done), measure)
    sources = {"recipe": recipe, "done": sorted(done)}

    def reopened(_, figure):
        again = figure["sources"]
        return mapped(again["recipe"], again["done"][::-1], figure["view"]["measure"])[1]

    check_figure(
        {"kind": "map", "sources": sources, "view": {"measure": measure}}, drawing, reopened
    )
    change = page("experiments.plan", recipe=recipe)["columns"].index(f"{measure}_change")
    squares = {
        (x, y): one["column"]
        for one in drawing["series"][:-1]
        for x, y in zip(one["x"], one["y"], strict=True)
    }
    assert squares == {(row[0], row[1]): row[change] for row in rows}
    assert f"trials done: {len(done)};" in drawing["caption"]["en"]


def test_a_cancelled_map_says_how_much_of_it_was_done():
    recipe = Page(pattern="block", size=10)("sensitivity.survey")["recipe"]
    part, whole = (mapped(recipe, list(range(count)), "lifespan")[1] for count in (5, 36))
    assert part["notes"][0]["en"].startswith("Only 5 of the 36 cells were flipped.")
    assert whole["notes"] == []
    check_drawing(whole)


def test_a_figure_too_long_for_a_link_has_none_but_keeps_its_run():
    cells = np.random.default_rng(1).integers(0, 2, (500, 500))
    page = Page(rle="$".join("".join("bo"[cell] for cell in row) for row in cells) + "!")
    figure = figure_of(page, "run")
    assert page("figures.link", figure=figure) is None
    assert json.loads(figure["sources"]["run"])["format"] == "life-lab-run"
    assert opened(figure["sources"]["run"]).reading["population"] == str(cells.sum())
