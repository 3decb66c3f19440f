"""Studies and the experiments' form, driven as the page drives them."""

import csv
import io

import numpy as np

from driving import Page
from figure_checks import check_figure

MODEL = """import numpy as np
SHAPE = (12,)
RANGES = {"mood": ["calm", "wild"]}
def start(shape): return np.zeros(shape, int)
def finished(world): return world.sum() > 8
def next_generation(world, rng, rate=0.2, mood="calm"):
    world |= rng.random(world.shape) < rate * (2 if mood == "wild" else 1)
    return world, ({"rare": rng.random() - 0.7} if rng.random() < 0.15 else {})
"""


class Job:
    """Some trials of a study, dealt and tallied as js/experiments/job.js does it."""

    def __init__(self, recipe, done=None, page=None):
        self.page = page or Page()
        self.page("models.allow", source=MODEL)
        self.plan = self.page("experiments.plan", recipe=recipe)
        self.recipe, self.done = self.plan["recipe"], done or [[0, self.plan["count"]]]
        dealt, found = [number for ends in self.done for number in range(*ends)], {}
        while not found or len(found) < sum(stop - start for start, stop in self.done):
            reply = self.page("experiments.work", recipe=self.recipe, dealt=dealt, more=False)
            dealt, found = [], found | dict(reply["finished"])
        self.order = np.frombuffer(self.page("experiments.order", recipe=self.recipe), "<i4")
        self.numbers = set(found)
        self.rows = [row for number in self.order for row in found.get(number, ())]
        tally = self.page("experiments.tally", recipe=self.recipe, earlier="", rows=self.rows)
        self.summary = tally["summary"]

    def drawn(self, kept=(), **view):
        sources = {"recipe": self.recipe, "done": self.done, "kept": list(kept)}
        figure = {"kind": "study", "sources": sources, "view": view}
        return self.page("experiments.drawn", figure=figure, summary=self.summary, rows=self.rows)

    def every_trial(self):
        whole = {"curves": self.summary.get("curves", []), "done": len(self.numbers), "first": True}
        file = self.page("experiments.table", recipe=self.recipe, rows=self.rows, **whole)
        return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))

    def check(self, shown):
        figure, run = shown["figure"], self.page("experiments.board_for", recipe=self.recipe)
        sources = {**figure["sources"], **({"run": run} if run else {})}
        check_figure({**figure, "sources": sources}, shown["drawing"], reopen)


def reopen(text, figure):
    page = Page()
    page("saves.open_file", text=text)
    if figure["kind"] == "curves":
        return page("experiments.drawn_curves", figure=figure)["drawing"]
    job = Job(figure["sources"]["recipe"], figure["sources"]["done"], page)
    return job.drawn(figure["sources"].get("kept", ()), **figure["view"])["drawing"]


def english(words):
    return words["en"] if isinstance(words, dict) else words


def in_use(form, typed):
    """What the form sends: the controls that no condition puts out of use."""
    controls = [control for row in (*form["rows"], form["more"]) for control in row]
    typed = {one["name"]: typed.get(one["name"], one["value"]) for one in controls}
    return {
        one["name"]: typed[one["name"]]
        for one in controls
        if not any(all(typed[n] in values for n, values in c.items()) for c in one["unused"])
    }
