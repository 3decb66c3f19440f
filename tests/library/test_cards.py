"""The gallery has a card for every model and named rule, and a picture is of the card's own run."""

import base64
import io
from urllib.parse import parse_qsl

import numpy as np
import pytest
from PIL import Image, ImageColor

import lifelab
from driving import Page
from lifelab.library.gallery import entries
from lifelab.rules.presets import PRESETS
from tools.gallery import card_of, listing

CARDS = {card["start"]: card for group in listing()["groups"] for card in group["cards"]}


def pixels_of(start):
    picture = card_of(CARDS[start], listing())["picture"]
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(picture.partition(",")[2]))))


def test_every_model_and_named_rule_has_one_card_that_begins_it():
    page, begun = Page(), []
    for start in CARDS:
        page("models.open_card", start=dict(parse_qsl(start)))
        assert page.reading["generation"] == "0"
        begun.append(page.reading["rule"])
    expected = [entry["id"] for entry in entries()] + [preset.spelling for preset in PRESETS]
    assert sorted(begun) == sorted(expected)


def test_a_models_picture_is_the_middle_of_its_run():
    start = "model=epidemic"
    world = lifelab.simulate(lifelab.model("epidemic")).world(CARDS[start]["pictured"])
    colours = np.array([ImageColor.getrgb(one) for one in ("#3b82c4", "orange", "grey")])
    whole = colours[world].repeat(3, axis=0).repeat(3, axis=1)
    assert np.array_equal(pixels_of(start), whole[72:-72, 32:-32])


def test_a_picture_has_the_agents():
    start = "model=wolves-and-sheep"
    world = lifelab.simulate(lifelab.model("wolves-and-sheep")).world(CARDS[start]["pictured"])
    middles = pixels_of(start)[3::6, 7::6]  # of the cells from (4, 10) on
    on_top = {(one.y - 10, one.x - 4): one.colour for one in world["agents"]}
    shown = [place for place in np.ndindex(middles.shape[:2]) if place in on_top]
    assert len(shown) > 50
    assert all(tuple(middles[place]) == ImageColor.getrgb(on_top[place]) for place in shown)


def test_a_hexagonal_picture_is_not_skewed():
    flake = pixels_of("model=snowflake").sum(axis=2) > 500
    height, width = (np.ptp(places) for places in np.nonzero(flake))
    assert height / width == pytest.approx(3**0.5 / 2, abs=0.03)
    assert (flake != flake[:, ::-1]).mean() < 0.1


def test_the_users_own_models_are_told_from_scripts_without_being_run():
    step = "def next_generation(world):\n    return world\n"
    texts = ["print(1)", f'"""Still\n\nNothing moves."""\nraise SystemExit\n{step}', step, "def ("]
    title = {"en": "Still", "zh": "Still"}
    assert Page()("programs.models_among", texts=texts) == [
        {"place": 1, "title": title, "about": "Nothing moves.", "step": step},
        {"place": 2, "title": None, "about": "", "step": step},
    ]
