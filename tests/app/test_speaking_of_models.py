"""Under a model, the page speaks of that model: its title, switches, readouts and curves."""

import pytest

import lifelab
from driving import Page

LAMP = """
import numpy as np
SHAPE = (4, 4)
STATES = {"off": "black", "on": "yellow"}

def start(shape):
    return np.zeros(shape, int)

def next_generation(world, lit=False):
    assert lit is True or lit is False
    return np.full(world.shape, int(lit))
"""


def running(source):
    page = Page()
    page("models.run", source=source)
    return page


def model_view(page):
    return page("rules.explain")["model"]


@pytest.mark.parametrize(
    ("docstring", "title", "about"),
    [
        ("", "Your model", ""),
        ('"""A lamp."""', "A lamp", ""),
        ('# -*- coding: utf-8 -*-\n"""\n灯。\n\nIt is\nlit.\n"""', "灯", "It is\nlit."),
        (f'"""{"x" * 70}"""', "x" * 59 + "…", "x" * 70),
        ('"""a\\ud800"""', "a?", ""),
    ],
)
def test_a_users_model_is_called_by_its_docstring(docstring, title, about):
    page = running(docstring + LAMP)
    view = model_view(page)
    assert (view["title"]["en"], view["about"]) == (title, about)
    assert page("chart.draw")["drawing"]["caption"]["en"].startswith(f"Rule: {title};")


@pytest.mark.parametrize("ranges", ["", "RANGES = {'lit': [True, False]}"])
def test_a_boolean_is_a_switch_that_is_recorded_undone_and_saved(ranges):
    page = running(LAMP + ranges)
    [lit] = model_view(page)["parameters"]
    assert (lit["switch"], lit["slider"], lit["value"]) == (True, None, "False")
    page.go_to(2)
    page("models.set_parameter", name="lit", value="True")
    assert model_view(page)["parameters"][0]["value"] == "True"
    page.go_to(3)
    run = lifelab.read_run(page("saves.save"))
    assert [run.world(at).sum() for at in (2, 3)] == [0, 16]
    page("board.undo")
    assert model_view(page)["parameters"][0]["value"] == "False"
