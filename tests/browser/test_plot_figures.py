"""A script's plot: painted, saved, and opened again from a report's link without its code."""

import re
import xml.etree.ElementTree as ET

import numpy as np
from PIL import Image
from playwright.sync_api import expect
from user import downloaded, open_tab, press, write_code

SCRIPT = """import matplotlib.pyplot as plt
from matplotlib.colors import ListedColormap
figure, (left, right) = plt.subplots(1, 2)
left.imshow([[0, 1], [2, 2]], ListedColormap(["red", "lime", "blue"]), origin="lower")
right.bar(["a", "b"], [10, 1000], color=["cyan", "magenta"], log=True, label="<b>感染者")
right.set_ylim(1, 1e4)
right.legend()
plt.savefig("火.png")
"""


def extent(pixels, colour):
    """The first and last row, and the first column, of the tallest patch of a colour."""
    matching = (pixels == colour).all(axis=2)
    rows = np.flatnonzero(matching[:, matching.sum(axis=0).argmax()])
    return rows[rows > rows[-1] - len(rows)][0], rows[-1], matching[rows[-1]].argmax()


def test_a_plot_is_painted_saved_and_reopened(open_page):
    page = open_page()
    open_tab(page, "Code")
    write_code(page, SCRIPT)
    press(page, "Run")
    expect(page.locator("figure.plot canvas")).to_be_visible(timeout=60_000)
    with page.expect_download() as saved:
        press(page, "Download 火.png")
    assert saved.value.suggested_filename == "火.png"
    pixels = np.array(Image.open(saved.value.path()).convert("RGB"))
    red, green, blue, ten, thousand = (
        extent(pixels, 255 * np.array(colour))
        for colour in ((1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 1, 1), (1, 0, 1))
    )
    assert blue[1] < red[0] == green[0] and red[2] < green[2] < ten[2] < thousand[2]
    assert abs(3 * (ten[1] - ten[0]) - (thousand[1] - thousand[0])) < 40

    def exported(kind):
        figure = page.locator("figure.plot:visible")
        if not figure.get_by_label(f"Export {kind}").is_visible():
            figure.get_by_role("button", name="Export", exact=True).click()
        with page.expect_download() as download:
            figure.get_by_label(f"Export {kind}").click()
        return download.value.path().read_text(encoding="utf-8-sig")

    assert {"<b>感染者", "10³"} <= {*ET.fromstring(exported("SVG")).itertext()}
    table = exported("CSV")
    assert "(2): <b>感染者,b,1000" in table
    page.locator("figure.plot").get_by_role("button", name="Add to report").click()
    expect(page.locator("#notices")).to_contain_text("as figure 1")
    open_tab(page, "Lab", "Report")
    (link,) = re.findall(r'href="[^"#]*(#run=[^"]+)"', downloaded(page, "Save the report"))

    page = open_page(link)
    expect(page.locator("dialog figure.plot canvas")).to_be_visible(timeout=60_000)
    assert exported("CSV") == table
