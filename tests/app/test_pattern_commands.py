"""Opening, listing and exporting patterns, as the page asks for them."""

import io
import zipfile

import numpy as np
import pytest

from lifelab import LifeError, library, read_pattern
from lifelab.app.rpc.dispatch import Dispatcher

GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"


def board(**address):
    call = Dispatcher().call
    call("address.open_run", {"settings": address})
    return call


def open_text(call, text, name=""):
    assert call("patterns.read", {"data": text.encode(), "name": name})["members"] == []
    return call("patterns.open_read")


@pytest.mark.parametrize(
    ("address", "text", "suffix", "notices"),
    [
        ({}, GLIDER, "", 0),
        ({"size": "8"}, GLIDER, ":T8,8", 0),
        ({"size": "8", "edges": "walls"}, "#CXRLE Pos=900,900\nx = 8, y = 1\n5o!", ":P8,8", 0),
        ({"size": "4"}, "5o!", "", 1),
        ({"size": "8"}, GLIDER.replace("S23", "S23:P20,10"), ":P20,10", 0),
    ],
)
def test_the_grid_that_a_pattern_opens_on(address, text, suffix, notices):
    call = board(**address)
    before = call("board.reading")
    assert len(open_text(call, text)["notices"]) == notices
    reading = call("board.reading")
    assert (reading["grid"]["suffix"], reading["population"]) == (suffix, "5")
    call("board.undo")
    assert call("board.reading")["grid"] == before["grid"]
    assert call("board.reading")["population"] == before["population"]


def test_a_grid_from_one_file_is_not_forced_on_the_next():
    call = board(size="8")
    open_text(call, GLIDER.replace("S23", "S23:P20,10"))
    open_text(call, GLIDER)
    assert call("board.reading")["grid"]["edges"] == "open"


def test_a_zip_lists_its_patterns_and_then_opens_one():
    file, call = io.BytesIO(), board()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("a.rle", GLIDER)
        archive.writestr("b.rle", "3o!")
    assert call("patterns.read", {"data": file.getvalue()})["members"] == ["a.rle", "b.rle"]
    call("patterns.read", {"data": file.getvalue(), "member": "b.rle"})
    call("patterns.open_read")
    about = call("patterns.about")
    assert (about["name"], about["population"]) == ("b.rle", "3")


def test_a_guess_comes_with_its_opposite():
    call, data = board(), "XOX\nXXX\nXXO"
    assert open_text(call, GLIDER)["guess"] is None
    reply = open_text(call, data)
    assert (reply["notices"], call("board.reading")["population"]) == ([], "2")
    assert reply["guess"]["notice"]["en"] == "Read “O” as live and “X” as dead."
    call("patterns.read", {"data": data.encode(), "swapped": True})
    assert (
        call("patterns.open_read")["guess"]["notice"]["zh"]
        == "已把“X”当作活细胞，把“O”当作死细胞。"
    )
    assert call("board.reading")["population"] == "7"


def test_run_files_are_known_in_any_encoding():
    call = board()
    text = call("saves.save")
    assert call("patterns.run_text", {"data": text.encode("utf-16")}).strip() == text
    assert call("patterns.run_text", {"data": GLIDER.encode()}) is None


def test_the_catalogue_shows_every_pattern_with_its_facts():
    catalogue = board()("patterns.catalogue")
    cards = {card["id"]: card for card in catalogue["cards"]}
    assert len(cards) == len(library.entries())
    assert {card["kind"] for card in cards.values()} == set(catalogue["kinds"])
    assert cards["glider"]["facts"]["en"].startswith("period 4 · speed c/4, diagonal")
    assert "寿命 1,103 代" in cards["r-pentomino"]["facts"]["zh"]
    assert sum(cards["gosper-glider-gun"]["picture"]["cells"]) == 36


@pytest.mark.parametrize(
    ("suffix", "losses"), [(".rle", 0), (".mc", 0), (".lif", 2), (".cells", 2)]
)
def test_an_export_is_the_board_as_it_is_now(suffix, losses):
    call = board()
    open_text(call, GLIDER, "My glider?.RLE")
    call("board.step", {"generations": 4})
    reply = call("export.pattern", {"suffix": suffix})
    cells = read_pattern(reply["data"]).cells + (suffix == ".cells")
    assert sorted(cells.tolist()) == [[1, 3], [2, 1], [2, 3], [3, 2], [3, 3]]
    assert len(reply["losses"]) == losses
    assert call("export.name") == "my-glider"


def animation(call, view, frames="3", step="4", speed="10"):
    settings = {"frames": frames, "step": step, "speed": speed}
    return call("export.start_animation", {"view": list(map(str, view)), **settings})


def test_an_animation_has_a_replay_of_its_own():
    call = board(size="10", rle=GLIDER)
    plan = animation(call, (-50, -50, 100, 100))
    assert (plan["area"]["width"], plan["delay"]) == ("10", 100)
    frames = [call("export.next_frame", {"first": first}) for first in (True, False)]
    first, second = (np.frombuffer(f["panes"][0], np.uint8).reshape(10, 10) for f in frames)
    assert first.sum() == 5
    assert (np.roll(first, (1, 1), (0, 1)) == second).all()
    assert call("board.reading")["generation"] == "0"


def test_an_animation_of_a_vast_view_is_small_and_misses_no_cell():
    call = board(rle="o!")
    animation(call, (-(10**20), -(10**20), 3 * 10**20, 2 * 10**20))
    frame = call("export.next_frame", {"first": True})
    assert 360 <= frame["width"] <= 720
    assert sum(frame["panes"][0]) == 1


@pytest.mark.parametrize("setting", [{"frames": "601"}, {"step": "0"}, {"speed": "fast"}])
def test_a_senseless_animation_is_refused_at_its_field(setting):
    with pytest.raises(LifeError) as refusal:
        animation(board(), (0, 0, 9, 9), **setting)
    assert refusal.value.arguments["field"] in setting
