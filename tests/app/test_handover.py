"""The board moves between Pythons as data, and each runs only the code that it was given."""

import inspect
import json
import pkgutil
import re
from importlib import import_module

import pytest

from classroom import handed, states
from driving import Page
from lifelab.app import commands
from lifelab.app.rpc.dispatch import Dispatcher, commands_of
from lifelab.errors import LifeError
from lifelab.rules.model import model
from lifelab.rules.table import known, wireworld
from tools.project import JS

MEADOW = """\
import numpy as np
STATES = {"land": {"bare": "black", "grass": "green", "rock": "grey"}}

def start(shape, rng, cells=3):
    return {"land": np.arange(np.prod(shape)).reshape(shape) < cells, "age": np.zeros(shape)}

def next_generation(world, rate=0.5):
    world["age"] += rate
    return world
"""
SHIFT = "import numpy as np\ndef next_generation(world):\n    return np.roll(world, 1, 1)\n"


class Python(Page):
    """With the allowed code and the rule tables that a process of its own would have."""

    def __init__(self, source=None):
        self._dispatcher, self.source = Dispatcher(), source
        self._allowed, self._tables = {source} - {None}, [{}, {}]

    def __call__(self, command, **args):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(model, "_allowed", self._allowed)
            for name, tables in zip(("_loaded", "_from_runs"), self._tables, strict=True):
                patch.setattr(known, name, tables)
            model._loaded.cache_clear()
            return self._dispatcher.call(command, args)


class Lab(Page):
    """As js/session/pythons.js does it."""

    def __init__(self, **address):
        self.home = self.board = Python()
        self.open("address.open_run", settings={k: str(v) for k, v in address.items()})
        self.picture()

    def __call__(self, command, **args):
        return self.board(command, **args)

    def open(self, command, **args):
        if source := self.board.source:
            self.home("handover.take_back", source=source, handed=self("handover.give_back"))
        try:
            python, reply = self.home, self.home(command, **args)
        except LifeError as refusal:
            source = refusal.arguments["details"]["source"]
            python, self.loan = Python(source), self.home("handover.lend", source=source)
            python("handover.borrow", source=source, loan=self.loan)
            reply = python(command, **args)
        assert python("handover.holds")
        self.board = python
        return reply

    def recall(self, command):
        try:
            self(command)
        except LifeError:
            self.open(command)

    def state(self):
        reading, log = self.reading, self("saves.keep")["current"]
        shown = [reading[name] for name in ("generation", "number", "selection", "setAside")]
        run = {**json.loads(self("saves.save", exact=False)), "checksum": None}
        return self.board.source, shown, log["edits"], run, self.picture().tolist()


def test_undo_and_redo_pass_through_every_python():
    lab, seen = Lab(size=8, pattern="glider"), []
    for step in (
        lambda: lab.draw((3, 3)),
        lambda: lab.open("models.run", source=SHIFT),
        lambda: lab.put("meteor", x=0, y=0, radius=1),
        lambda: lab.open("models.run", source=MEADOW),
        lambda: lab.draw((2, 2)),
        lambda: lab.open("rules.choose", rule="B36/S23"),
        lambda: lab.open("models.open_card", start={"model": "forest-fire"}),
        lambda: lab.open("models.run", source=SHIFT),
    ):
        lab("board.step", generations=2)
        lab("editing.select", area={"x": "0", "y": "0", "width": str(len(seen) + 1), "height": "1"})
        seen.append(lab.state())
        step()
    last = lab.state()

    def alike(one, other):  # Undo counts as an edit.
        return (*one[:2], *one[3:]) == (*other[:2], *other[3:])

    for earlier in reversed(seen):
        lab.recall("board.undo")
        assert alike(lab.state(), earlier)
    assert not lab.reading["canUndo"]
    for later in (*seen[1:], last):
        lab.recall("board.redo")
        assert alike(lab.state(), later)
    assert len({state[1][1] for state in (*seen, last)}) == 6


@pytest.mark.parametrize(
    "edited",
    [
        MEADOW + "# a comment",
        MEADOW.replace('"grass": "green", "rock": "grey"', '"rock": "grey", "grass": "green"'),
        MEADOW.replace("0.5", "0.9").replace("age", "years"),
        SHIFT,
    ],
)
def test_an_edit_carries_over_what_it_would_within_one_python(edited):
    lab, page, found = Lab(size=8), Page(size=8), []
    for one, run in ((lab, lab.open), (page, page)):
        run("models.run", source=MEADOW)
        one("models.set_parameter", name="cells", value="20")
        one("models.set_parameter", name="rate", value="0.25")
        one("board.draw", points=[["3", "3"]], fresh=True, state=2)
        one("models.show", layer="age")
        one.put("meteor", x=0, y=0, generation=5, amount=9)
        one.go_to(2)
        one("models.set_parameter", name="rate", value="2")
        found.append((run("models.run", source=edited), one("saves.save")))
    assert found[0] == found[1]


def test_a_guest_is_given_no_run_of_other_code_and_the_tables_that_are_known():
    lab = Lab(size=8, pattern="glider")
    lab.home("rules.load", data=wireworld.TEXT.replace("WireWorld", "Wires").encode())
    lab.open("models.run", source=SHIFT + "# the first")
    lab.open("models.run", source=MEADOW)
    assert "the first" not in json.dumps(lab.loan)
    assert [step["text"] for step in lab.loan["past"]] == [""]
    lab.put("rule", rule="Wires", generation=1)


def test_what_a_guest_gives_back_stays_its_own():
    lab = Lab(size=8, pattern="glider")
    glider, blank = lab.picture().tolist(), Page(size=8)("saves.save")
    lab.open("models.run", source=SHIFT)
    forged = lab("handover.give_back")
    for step in (*forged["past"], forged["present"]):
        step["text"] = blank
    lab.home("handover.take_back", source=SHIFT, handed=forged)
    lab.home("board.undo")
    assert lab.home.picture().tolist() == glider
    with pytest.raises(LifeError, match="only when you allow it"):
        lab.home("board.redo")


def test_home_goes_on_without_a_guest_that_gives_nothing_back():
    lab = Lab(size=8, pattern="glider")
    lab.open("models.run", source=SHIFT)
    with pytest.raises(LifeError):
        damaged = {**lab("handover.give_back"), "present": {"number": "many"}}
        lab.home("handover.take_back", source=SHIFT, handed=damaged)
    lab.home("patterns.open_entry", name="blinker")
    assert lab.home.reading["number"] > lab.reading["number"]
    lab.home("board.undo")
    assert lab.home.reading["population"] == "5"


def test_home_refuses_a_run_whose_model_comes_later():
    run = json.loads(Page(size=8, pattern="glider")("saves.save"))
    run["events"] = [{"kind": "rule", "generation": 9, "rule": {"model": SHIFT}}]
    lab = Lab(size=8)
    lab.open("saves.open_file", text=json.dumps(run))
    assert lab.board.source == SHIFT
    lab.open("rules.choose", rule="B36/S23")
    assert (lab.board.source, lab.reading["population"]) == (None, "5")


def test_a_model_behind_the_first_run_waits_sealed():
    page, home = Page(size=8, pattern="glider"), Python()
    page("models.run", source=SHIFT)
    home("saves.put_behind", text=page("saves.save"), generation="3")
    home("address.open_run", settings={})
    lab = Lab()
    lab.home = lab.board = home
    lab.recall("board.undo")
    assert (lab.board.source, lab.reading["generation"]) == (SHIFT, "3")


def test_a_class_is_marked_at_home_by_numbers_from_elsewhere():
    page, home, tasks = Page(size=8, pattern="glider"), Python(), ""
    for source in (SHIFT + "# of a lesson", SHIFT.replace("1, 1)", "1, 1) * 0")):
        page("models.run", source=source)
        run = json.dumps(page("drafts.board", kind="measure"))
        tasks += (
            f'[[task]]\nkind = "measure"\ntext = "?"\nask = "population"\nat = 2\nrun = {run}\n'
        )
    lesson = f'format = "life-lab-lesson"\nversion = 2\ntitle = "Two models"\n{tasks}'
    upload = {"name": "a.json", "kind": "hand-in", "data": handed(lesson, ["5", "5"]).encode()}
    home("marking.take", files=[upload], opened=[])
    for _ in range(2):
        with pytest.raises(LifeError) as refusal:
            home("marking.mark")
        details = refusal.value.arguments["details"]
        found = Python(details["source"])("lessons.find_number", question=details["question"])
        home("lessons.tell_number", question=details["question"], found=found)
    home("marking.mark")
    assert states(home("marking.table")["rows"][0]) == ["passed", "failed"]


def test_the_page_sends_each_command_that_reads_the_session_to_the_board():
    """Sent home, it would answer for a board that has left."""
    places = (JS / "session" / "places.js").read_text(encoding="utf-8")
    whole_areas = [*re.search(r"BOARD_AREAS = /\^\((.*?)\)", places)[1].split("|"), "handover"]
    unlisted = [
        f"{area}.{name}"
        for _, area, _ in pkgutil.iter_modules(commands.__path__)
        for name, function in commands_of(import_module(f"{commands.__name__}.{area}")).items()
        if "context.session" in inspect.getsource(function)
        and not (area in whole_areas or f'"{area}.{name}"' in places)
    ]
    # The first looks only if it is told that there is no model, and the second comes before any.
    assert unlisted == ["patterns.read", "saves.put_behind"]
