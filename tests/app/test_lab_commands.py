import numpy as np
import pytest

from driving import Page
from lifelab.app.session import chart_replay
from lifelab.errors import LifeError


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("diehard", "died at generation 130"),
        ("block", "stays still"),
        ("pentadecathlon", "repeats every 15"),
        ("glider", "travels at c/4 diagonally"),
        ("lwss", "travels at c/2 orthogonally"),
        ("r-pentomino", "settled at generation 1,103, with 6 gliders leaving"),
        ("gosper-glider-gun", "grows for ever"),
    ],
)
def test_the_fate_in_plain_words(pattern, words):
    page = Page(pattern=pattern)
    page("timeline.run_to_the_end", limit="100000")
    assert words in page.reading["outcome"]["sentence"]["en"]


def test_an_unsettled_run_says_so_and_can_go_on():
    page = Page(pattern="r-pentomino")
    page("timeline.run_to_the_end", limit="500")
    assert (page.reading["outcome"]["fate"], page.reading["generation"]) == ("unsettled", "500")
    page("timeline.run_to_the_end", limit="5000")
    assert (page.reading["outcome"]["fate"], page.reading["generation"]) == ("escapes", "1103")


def test_lasting_noise_never_counts_as_settled():
    page = Page(pattern="block", size=16)
    page.put("noise", rate=0.0000001)
    page("timeline.run_to_the_end", limit="50")
    assert page.reading["outcome"]["fate"] == "unsettled"


def test_no_fate_is_told_while_an_event_is_still_to_come():
    page = Page(pattern="block")
    page.put("meteor", generation=50, x=0, y=0)
    page("board.step", generations=10)
    assert page.reading["outcome"] is None
    page("timeline.run_to_the_end", limit="100")
    assert "died at generation 50" in page.reading["outcome"]["sentence"]["en"]


@pytest.mark.parametrize("pace", [{"generations": 1, "speed": 10}, {}])
def test_play_can_pause_where_it_settles_and_then_go_on(pace):
    page = Page(pattern="diehard")
    play = {"view": page.view(), "stop_on_settling": True, **pace}
    assert any(page("board.play", **play)["settled"] for _ in range(400))
    assert page.reading["generation"] == "130"
    assert not page("board.play", **play)["settled"]


def test_twins_part_at_the_event():
    page = Page(soup=0.4, size=24)
    page.put("flip", twin=True, generation=5, x=0, y=0)
    page.go_to(5)
    with_event, without = page.pictures()
    assert np.argwhere(with_event != without).tolist() == [[12, 12]]
    assert np.isin(page.picture(difference=True), (1, 2)).sum() == 1
    assert [*page.curves("damage")["damage"].values()][-2:] == [0, 1]
    page("events.remove", event=page("events.listing")[0]["id"])
    assert page.reading["twin"] is None
    assert np.array_equal(page.picture(), without)


@pytest.mark.parametrize(
    ("invader", "direction", "shift"),
    [("glider", "se", (1, 1)), ("glider", "nw", (-1, -1)), ("3o$o$bo!", "ne", (1, -1)),
     ("lwss", "se", (2, 0)), ("lwss", "sw", (0, 2))],
)  # fmt: skip
def test_an_invader_flies_where_it_is_aimed(invader, direction, shift):
    page = Page(size=30)
    page.put("invasion", x=0, y=0, invader=invader, direction=direction)
    page("events.put", event=page("events.listing")[0])  # Saving it unchanged changes nothing.
    before = page.picture()
    page.go_to(4)
    assert np.array_equal(page.picture(), np.roll(before, shift[::-1], (0, 1)))


@pytest.mark.parametrize(
    ("kind", "values", "field"),
    [
        ("meteor", {"x": 40, "y": 0}, "x"),
        ("flip", {"x": 0, "y": -9}, "y"),
        ("flip", {"x": 0, "y": 0, "generation": -1}, "generation"),
        ("seeding", {"x": 0, "y": 0, "density": 2}, "density"),
        ("meteor", {"x": 0, "y": 0, "radius": "big"}, "radius"),
        ("invasion", {"x": 0, "y": 0, "invader": "a small dog"}, "invader"),
        ("rule", {"rule": "B9/S"}, "rule"),
    ],
)
def test_a_senseless_event_is_named_at_its_field(kind, values, field):
    page = Page(size=16)
    with pytest.raises(LifeError) as refusal:
        page.put(kind, **values)
    assert refusal.value.arguments["field"] == field
    assert page.reading["blank"]


def test_lasting_events_need_a_board():
    with pytest.raises(LifeError, match="bounded board"):
        Page(pattern="glider").put("noise")


def test_the_chart_reaches_back_to_the_start_after_a_reload_or_an_undone_reset():
    played = Page(pattern="r-pentomino", size=32)
    played.go_to(60)
    whole = played.curves()["population"]
    assert [*whole] == [*range(61)]
    assert [*whole.values()][:4] == [5, 6, 7, 9]
    reloaded = Page(size=3)
    reloaded("saves.open_file", text=played("saves.keep")["current"]["text"])
    played("board.reset")
    played("board.undo")
    for page in (reloaded, played):
        assert page.curves()["population"] == whole


def test_a_past_that_is_slow_to_play_again_is_left_off_the_chart(monkeypatch):
    monkeypatch.setattr(chart_replay, "_MOST_SECONDS", -1)
    played, reloaded = Page(pattern="r-pentomino", size=32), Page(size=3)
    played.go_to(60)
    reloaded("saves.open_file", text=played("saves.keep")["current"]["text"])
    assert [*reloaded.curves()["population"]] == [60]


def test_twins_with_no_fate_yet_or_the_same_fate_say_so():
    page = Page(pattern="diehard")
    page.put("meteor", twin=True, x=500, y=500, radius=2, generation=5)
    assert page.reading["twin"]["sentence"]["en"].startswith("Neither world's fate is known")
    page("timeline.run_to_the_end", limit="1000")
    said = page.reading["twin"]["sentence"]["en"]
    assert said == "With or without the meteor at 5, it died at generation 130."


def test_a_blank_field_and_a_chinese_full_stop():
    page = Page(size=16)
    for kind, blank in (("plague", {"share": " "}), ("meteor", {"x": 0, "y": 0, "radius": ""})):
        with pytest.raises(LifeError, match="must be filled in"):
            page.put(kind, **blank)
    page.put("plague", share="0。3")
    assert float(page("events.listing")[0]["share"]) == 0.3
