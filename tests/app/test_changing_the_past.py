"""Hand changes in the past, on an empty board, and of the rule or the grid."""

import pytest

from driving import Page
from lifelab import LifeError


def kinds(page):
    return [(event["kind"], int(event["generation"])) for event in page("events.listing")]


def resize(page, side):
    return page("world.reshape", edges="torus", width=side, height=side, confirmed=True)


@pytest.mark.parametrize(
    "change", [resize, lambda page, side: page("rules.choose", rule=f"B3{side[-1]}/S23")]
)
def test_a_later_size_or_rule_is_set_aside_and_can_be_kept(change):
    page, untouched = Page(soup=0.35), Page(soup=0.35)
    page.put("meteor", generation=30, x=0, y=0)
    page.go_to(20)
    change(page, "16")
    later = kinds(page)[0]
    page.go_to(0)
    for each in (page, untouched):
        change(each, "128")
        each.go_to(25)
    assert (page.picture() == untouched.picture()).all()
    assert (kinds(page), page.reading["setAside"]) == ([("meteor", 30)], 1)
    page("board.keep_set_aside")
    assert (kinds(page), page.reading["setAside"]) == ([later, ("meteor", 30)], 0)


def test_later_drawings_go_together_and_come_back_together():
    page = Page(soup=0.35)
    for generation in (23, 46, 5):
        page.go_to(generation)
        page.draw((0, 0))
    assert (kinds(page), page.reading["setAside"]) == ([("edit", 5)], 2)
    page.go_to(6)
    page.draw((1, 1))
    page("board.keep_set_aside")
    assert kinds(page) == [("edit", 5), ("edit", 6), ("edit", 23), ("edit", 46)]


def test_a_drawing_on_a_board_that_has_always_been_empty_is_the_start():
    page = Page()
    page("board.reset")
    page.go_to(17)
    for cell in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]:
        page.draw(cell)
    page.go_to(8)
    page("board.back_to_start")
    assert page.reading["population"] == "5"


def test_a_drawing_after_all_has_died_keeps_the_past():
    page = Page(pattern="diehard")
    page.go_to(140)
    page.draw((0, 0))
    assert kinds(page) == [("edit", 140)]


def test_shrinking_round_an_off_centre_glider_keeps_the_history():
    page = Page(pattern="glider", size=64)
    start = page.picture()
    page.go_to(80)
    assert "loses" not in page("world.reshape", edges="torus", width="16", height="16")
    small = page.picture()
    assert (small.shape, small.sum()) == ((16, 16), 5)
    reopened = Page()
    reopened("saves.open_file", text=page("saves.save"))
    assert (reopened.picture() == small).all()
    reopened.go_to(0)
    assert (reopened.picture() == start).all()


def test_an_event_can_be_changed_only_in_its_own_run():
    page = Page(soup=0.35)
    page.put("meteor", x=0, y=0)
    (event,), number = page("events.listing"), page.reading["number"]
    page("events.remove", event=event["id"])
    with pytest.raises(LifeError, match="no longer"):
        page("events.put", event=event, run=number)
    page("patterns.open_entry", name="glider")
    page.put("flip", x=9, y=9)
    with pytest.raises(LifeError, match="no longer"):
        page("events.put", event=event, run=number)
    assert kinds(page) == [("flip", 0)]


def test_passing_through_another_rule_leaves_no_trace():
    page = Page(soup=0.35, rule="Brian's Brain")
    page.go_to(10)
    before = page.picture()
    page("rules.choose", rule="Anneal")
    page("rules.choose", rule="/2/3")
    assert (page.picture() == before).all()
    assert kinds(page) == []


def test_a_rule_with_a_grid_is_one_step_of_undo():
    page = Page(soup=0.35)
    page.go_to(3)
    page("rules.choose", rule="B36/S23:T80,80")
    page("board.undo")
    assert (page.reading["rule"], page.reading["grid"]["suffix"]) == ("B3/S23", ":T64,64")


def test_the_main_body_of_an_old_acorn_is_its_ash():
    page = Page(pattern="acorn")
    page.go_to(10**9)
    body = page("board.main_body")
    assert int(body["width"]) < 400
    assert page.picture(list(body.values())).sum() >= 633 - 13 * 5 - 41 * 3


@pytest.mark.parametrize(
    ("rule", "deaths"),
    [
        ("Seeds", {"death": "any number of"}),
        (
            "Replicator",
            {"underpopulation": "exactly 0", "death": "2, 4 or 6", "overpopulation": "exactly 8"},
        ),
    ],
)
def test_a_card_says_too_few_or_too_many_only_where_that_is_so(rule, deaths):
    cards = Page(rule=rule)("rules.explain")["cards"]
    said = {card["id"]: card["text"]["en"] for card in cards if "dies" in card["text"]["en"]}
    assert said == {
        name: f"A live cell with {counts} live neighbours dies." for name, counts in deaths.items()
    }
