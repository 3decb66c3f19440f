"""Curves can be read and told apart, by other formulas than the page's.

The page measures in Oklab, with Machado's colour blindness. This uses CIELAB, and Viénot's.
"""

import json
import subprocess
from itertools import combinations

import numpy as np
import pytest
from PIL import ImageColor

from driving import Page
from lifelab.library import gallery
from tools.project import JS
from tools.toolchain import node

THEMES = {"dark": ["#17171b", "#0f0f12"], "light": ["#f1f1f4", "#ffffff"]}
"""The surfaces that a chart lies on. The page reckons with the first."""
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
READERS = {
    "full colour vision": np.eye(3),
    "protanopia": np.array([[0.1124, 0.8876, 0], [0.1124, 0.8876, 0], [0.004, -0.004, 1]]),
    "deuteranopia": np.array([[0.2928, 0.7072, 0], [0.2928, 0.7072, 0], [-0.0223, 0.0223, 1]]),
}


def chosen(charts, theme):
    module = (JS / "libraries/curve-colours.js").as_uri()
    script = f"""import {{ curveColours }} from "{module}";
        import {{ readFileSync }} from "node:fs";
        const [charts, surface] = JSON.parse(readFileSync(0, "utf8"));
        console.log(JSON.stringify(charts.map((wishes) => curveColours(wishes, surface))));"""
    given = json.dumps([charts, ImageColor.getrgb(THEMES[theme][0])])
    command = [node(), "--input-type=module", "-e", script]
    return json.loads(subprocess.check_output(command, input=given, text=True))


def light(colour):
    parts = np.array(colour) / 255
    return np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4)


def contrast(*colours):
    darker, lighter = sorted(TO_XYZ[1] @ light(one) + 0.05 for one in colours)
    return lighter / darker


def lab(colour, reader=READERS["full colour vision"]):
    xyz = TO_XYZ @ (reader @ light(colour)).clip(0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def check(charts, theme, apart):
    for wishes, colours in zip(charts, chosen(charts, theme), strict=True):
        for surface in THEMES[theme]:
            assert min(contrast(one, ImageColor.getrgb(surface)) for one in colours) >= 3, wishes
        for name, reader in READERS.items():
            for one, other in combinations([lab(each, reader) for each in colours], 2):
                assert np.linalg.norm(one - other) >= apart, (wishes, name)


@pytest.mark.parametrize("theme", THEMES)
def test_any_few_colours_are_made_readable_and_unlike(theme):
    rng = np.random.default_rng(1)
    charts = [rng.integers(256, size=(n, 3)) for n in (2, 3, 4, 5) for _ in range(25)]
    near = [(one[:1] + one // 32).clip(0, 255) for one in charts]
    same = [[ImageColor.getrgb(name)] * 4 for name in ("navy", "black", "white", "yellow", "red")]
    check([one.tolist() for one in charts + near] + same, theme, apart=12)


@pytest.mark.parametrize("theme", THEMES)
def test_a_colour_keeps_its_hue_and_changes_only_if_it_must(theme):
    wishes = [ImageColor.getrgb(name) for name in ImageColor.colormap]
    surface = ImageColor.getrgb(THEMES[theme][0])
    for wish, [colour] in zip(wishes, chosen([[one] for one in wishes], theme), strict=True):
        assert contrast(colour, surface) >= 3
        was, now = (complex(*lab(one)[1:]) for one in (wish, colour))
        if contrast(wish, surface) > 3.2:
            assert tuple(colour) == wish
        elif abs(was) > 20:
            assert abs(np.angle(now / was, deg=True)) < 20, wish
        else:
            assert abs(now) < 25, wish


def test_the_curves_of_the_gallery():
    charts = []
    for entry in gallery.entries():
        page = Page(model=entry["id"])
        page.go_to(8)
        for measure in {"agents", "states"} & page("chart.draw")["measures"].keys():
            series = page("chart.draw", measure=measure)["drawing"]["series"]
            charts.append([ImageColor.getrgb(one["colour"]) for one in series])
    for theme in THEMES:
        check([one for one in charts if len(one) <= 7], theme, apart=10)
        check([one for one in charts if len(one) > 7], theme, apart=8)
