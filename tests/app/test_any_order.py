"""A student who does things in any order loses no work and meets no surprise."""

import json

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from driving import Page
from lifelab import LifeError

BY_HAND = {"edit", "fill", "rule_choice", "grid"}
AROUND = ["-32", "-32", "64", "64"]
places = st.tuples(st.integers(-5, 4), st.integers(-5, 4))


def run_in(text):
    return {name: json.loads(text)[name] for name in ("start", "rule", "seed", "events")}


class Student(RuleBasedStateMachine):
    @initialize(soup=st.sampled_from([0, 0.3]))
    def arrive(self, soup):
        self.page = Page(size=12, soup=soup)
        self.page.picture()
        self.autosaves = {}
        """By the run's number, as the page keeps them."""
        self.edited = False
        self.saved = None

    @property
    def run(self):
        return run_in(self.page("saves.save"))

    @property
    def generation(self):
        return int(self.page.reading["generation"])

    def state(self):
        reading = self.page.reading
        return self.run, reading["generation"], reading["selection"], self.cells().tolist()

    def cells(self):
        return self.page.picture(AROUND).copy()

    def autosave(self):
        kept = self.page("saves.keep")
        self.autosaves |= {entry["number"]: entry for entry in [*kept["replaced"], kept["current"]]}
        return {**kept, **kept["current"]}

    def expect_set_aside(self, run):
        self.autosave()
        assert run in [run_in(entry["text"]) for entry in self.autosaves.values() if entry["edits"]]

    def expect_one_step_of_undo(self, before):
        after = self.state()
        self.page("board.undo")
        assert self.state() == before
        self.page("board.redo")
        assert self.state() == after

    def by_hand(self, act):
        """Scheduled events stay. Later hand changes are set aside together, and can be kept."""
        before, revision = self.state(), self.page.reading["revision"]
        try:
            act()
        except LifeError:
            assert self.state() == before
        if self.page.reading["revision"] == revision:
            return
        self.edited, old, new = True, before[0]["events"], self.run["events"]
        assert all(event in new for event in old if event["kind"] not in BY_HAND)
        assert not self.later_by_hand(new)
        if later := self.later_by_hand(old):
            assert self.page.reading["setAside"] == len(later)
            self.expect_set_aside(before[0])
            self.page("board.keep_set_aside")
            assert self.later_by_hand(self.run["events"]) == later
            self.page("board.undo")
        self.expect_one_step_of_undo(before)

    def later_by_hand(self, events):
        return [e for e in events if e["kind"] in BY_HAND and e["generation"] > self.generation]

    def replace(self, command, **args):
        """What was edited is set aside. What replaces it is nobody's work yet."""
        before, number = self.state(), self.page.reading["number"]
        self.page(command, **args)
        if self.page.reading["number"] == number:
            return
        if self.edited:
            self.expect_set_aside(before[0])
        assert self.autosave()["edits"] == 0
        self.expect_one_step_of_undo(before)
        self.edited = False

        kept, reloaded = self.autosave(), Page()
        behind = self.autosaves[kept["behind"]]
        reloaded("saves.open_file", text=kept["text"])
        reloaded(
            "saves.put_behind", text=behind["text"], generation=behind["summary"]["generation"]
        )
        reloaded("board.undo")
        assert reloaded.picture(AROUND).tolist() == before[-1]

    @rule(points=st.lists(places, min_size=1, max_size=3))
    def draw(self, points):
        never_alive = not self.run["events"] and not self.run["start"].get("density")
        never_alive &= "x = 0" in self.run["start"].get("pattern", "x = 0")
        self.by_hand(lambda: self.page.draw(*points))
        if never_alive and self.cells().any():
            assert self.generation == 0

    @rule(generations=st.integers(1, 6))
    def play(self, generations):
        self.page("board.play", view=self.page.view(), generations=generations, speed=10)

    @rule(generation=st.integers(0, 15))
    def seek(self, generation):
        run = self.run
        self.page.go_to(generation)
        assert self.run == run
        replayed = Page()
        replayed("saves.open_file", text=self.page("saves.save"))
        assert (replayed.picture(AROUND) == self.cells()).all()

    @rule(rule=st.sampled_from(["B3/S23", "B36/S23", "/2/3", "B3/S23:T14,14"]))
    def change_rule(self, rule):
        self.by_hand(lambda: self.page("rules.choose", rule=rule, confirmed=True))

    @rule(side=st.sampled_from(["10", "12", "20"]), edges=st.sampled_from(["torus", "walls"]))
    def change_size(self, side, edges):
        size = {"edges": edges, "width": side, "height": side, "confirmed": True}
        self.by_hand(lambda: self.page("world.reshape", **size))

    @rule()
    def back_to_start(self):
        before, was = self.state(), self.page.reading
        self.page("board.back_to_start")
        now = self.page.reading
        assert (now["generation"], now["rule"], now["grid"]) == ("0", was["rule"], was["grid"])
        if now["number"] != was["number"]:
            assert not self.later_by_hand(self.run["events"])
            self.expect_set_aside(before[0])
            self.expect_one_step_of_undo(before)
            self.page("board.replay_changes")
            assert (self.run, self.generation) == (before[0], 0)
            self.page("board.undo")

    @rule(kind=st.sampled_from(["flip", "meteor"]), cell=places, wait=st.integers(0, 8))
    def schedule(self, kind, cell, wait):
        def put():
            self.page.put(kind, x=cell[0], y=cell[1], generation=self.generation + wait)

        if wait:
            events = self.run["events"]
            put()
            assert all(event in self.run["events"] for event in events)
            self.edited = True
        else:
            self.by_hand(put)

    @rule(
        corner=places,
        size=st.tuples(st.integers(1, 6), st.integers(1, 6)),
        how=st.sampled_from(["rotate", "flip_across"]),
        undone=st.integers(0, 4),
    )
    def select_and_turn(self, corner, size, how, undone):
        """A selection holds its own cells, also through Undo, so a full circle changes nothing."""
        area = dict(zip(("x", "y", "width", "height"), map(str, (*corner, *size)), strict=True))
        self.page("editing.select", area=area)
        before, selected = self.cells(), self.page.reading["selection"]
        for turn in range(4):
            revision = self.page.reading["revision"]
            self.by_hand(lambda: self.page("editing.turn_selection", how=how))
            if turn == undone and self.page.reading["revision"] != revision:
                self.page("board.undo")
                self.page("editing.turn_selection", how=how)
        assert np.array_equal(self.cells(), before)
        assert self.page.reading["selection"] == selected

    @rule(name=st.sampled_from(["glider", "blinker"]))
    def open_pattern(self, name):
        self.replace("patterns.open_entry", name=name)

    @rule(seed=st.integers(0, 3))
    def fill(self, seed):
        self.replace("world.fill", density="0.3", seed=str(seed))

    @rule()
    def reset(self):
        self.replace("board.reset")

    @rule()
    def save(self):
        self.saved = self.autosave()["text"], self.cells()

    @precondition(lambda self: self.saved)
    @rule()
    def restore(self):
        self.replace("saves.open_file", text=self.saved[0])
        assert np.array_equal(self.cells(), self.saved[1])

    @rule(command=st.sampled_from(["board.undo", "board.redo"]))
    def undo(self, command):
        run, number = self.run, self.page.reading["number"]
        self.page(command)
        if self.edited and self.page.reading["number"] != number:
            self.expect_set_aside(run)
        self.edited = bool(self.autosave()["edits"])


TestStudent = Student.TestCase
TestStudent.settings = settings(stateful_step_count=20)
