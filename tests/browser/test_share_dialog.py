"""The Share dialog: links, QR codes, files, named saves and embed snippets."""

import json
import re
from pathlib import Path
from random import Random
from urllib.parse import quote

from playwright.sync_api import expect
from user import (
    cell_point,
    downloaded,
    drop,
    expect_cells,
    expect_readouts,
    fill_in,
    open_tab,
    press,
    readout,
    red_cells,
    serious_violations,
    wait_for_generation,
)

from lifelab.course.lesson import built_in
from lifelab.runs.share_link import unpack


def noise(side):
    random = Random(side)
    rows = ("".join(random.choices("bo", k=side)) for _ in range(side))
    return "#rle=" + quote(f"x = {side}, y = {side}\n" + "$".join(rows) + "!")


def view(page, name):
    page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()


def test_a_link_a_file_and_a_snippet_reproduce_the_run(open_page, other_site):
    page = open_page("size=16&soup=0.4&seed=3&rule=B36/S23", permissions=["clipboard-read"])
    press(page, "Step")
    expect_readouts(page, generation=1)
    population = readout(page, "population")
    page.mouse.click(*cell_point(page, 3, 3, 16))
    expect(page.locator("[name=population]")).not_to_have_attribute("data-value", str(population))
    press(page, "Step")
    expect_readouts(page, generation=2)
    cells = red_cells(page, 16)

    press(page, "Share")
    press(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    with page.expect_download() as download:
        press(page, "Download run file")
    run = json.loads(Path(download.value.path()).read_text(encoding="utf-8"))
    assert (run["rule"], run["generation"], len(run["events"])) == ("B36/S23:T16,16", 2, 1)
    press(page, "Enlarge QR code")
    assert page.locator(".projector img").bounding_box()["height"] > 600
    page.keyboard.press("Escape")
    assert not serious_violations(page)

    view(page, "Embed")
    preview = page.frame_locator("dialog iframe")
    expect(preview.get_by_role("slider")).to_be_visible()
    page.get_by_role("checkbox", name="Speed").uncheck()
    page.get_by_role("checkbox", name="Rules", exact=True).check()
    expect(preview.get_by_text("Underpopulation")).to_be_visible()
    expect(preview.get_by_role("slider")).to_be_hidden()
    assert not serious_violations(page)
    snippet = page.locator("[name=snippet]").input_value()

    other = open_page(link[link.index("#") :])
    expect_readouts(other, generation=2)
    assert red_cells(other, 16) == cells

    (other_site.folder / "index.html").write_text(snippet, encoding="utf-8")
    other.goto(other_site.url)
    expect(other.frame_locator("iframe").get_by_text("Tap to load")).to_be_visible()
    embed = other.frames[1]
    assert red_cells(embed, 16) == cells  # the poster
    press(embed, "Step")
    wait_for_generation(embed, 3)


def test_named_saves_and_long_runs_on_a_narrow_phone(open_page, site):
    page = open_page(noise(150), viewport={"width": 320, "height": 640})
    population, name = readout(page, "population"), "<img src=x> 作业"
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    press(page, "Share")
    expect(page.get_by_role("dialog")).to_contain_text("too long for a QR code")
    view(page, "Saves")
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("Give the save a name")
    fill_in(page, name=name)
    press(page, "Save")
    expect(page.locator(".saves b").first).to_have_text(name)
    assert not serious_violations(page)
    page.keyboard.press("Escape")

    page.goto(site.url + noise(500))
    expect(page.locator("[name=population]")).not_to_have_attribute("data-value", str(population))
    press(page, "Share")
    expect(page.get_by_role("dialog")).to_contain_text("too long for a link")
    expect(page.get_by_role("button", name="Download run file")).to_be_visible()
    view(page, "Saves")
    page.get_by_text(name).click()
    expect_readouts(page, population=population)

    press(page, "Share")
    view(page, "Saves")
    press(page, f"Move “{name}” to the trash")
    expect(page.get_by_text(name)).to_have_count(0)


def test_the_single_file_never_links_to_the_disk(new_context, dist, site):
    page = new_context().new_page()
    page.goto((dist / "life-lab.html").as_uri() + "#run=2.newer")
    page.wait_for_selector("html[data-state=paused]")
    expect(page.get_by_role("alert")).to_contain_text("newer version")
    press(page, "Share")
    expect(page.get_by_role("dialog")).to_contain_text("a file on your disk")
    expect(page.get_by_label("Share link")).to_have_count(0)
    fill_in(page, site=site.url + "?size=8")
    expect(page.get_by_label("Share link")).to_have_value(re.compile(f"^{site.url}#run=1"))


def test_a_lessons_embed_starts_afresh_with_its_panels_and_a_plain_link(open_page, other_site):
    page = open_page("lesson=events")
    expect_readouts(page, population=6)
    beehive = red_cells(page, 24)
    page.mouse.click(*cell_point(page, 11, 11, 24))
    expect_readouts(page, population=5)
    press(page, "Share")
    view(page, "Embed")
    snippet = page.locator("[name=snippet]").input_value()
    press(page, "Close")

    padding = "".join(Random(1).choices("abcdefghijklmnopqrstuvwxyz ", k=60_000))
    drop(page, {"long.toml": built_in("zoo").source.replace("Try a ring.", padding)})
    expect_readouts(page, population=4)
    press(page, "Share")
    view(page, "Embed")
    expect(page.get_by_role("dialog")).to_contain_text("The open lesson is too long for an embed")
    assert padding in downloaded(page, "Download lesson file")

    blocked = snippet.replace("<iframe", '<iframe sandbox=""')
    (other_site.folder / "index.html").write_text(snippet + blocked, encoding="utf-8")
    page.goto(other_site.url)
    embed = page.frames[1]
    expect_cells(embed, beehive, 24)  # the poster
    press(embed, "Tap to load")
    expect_readouts(embed, population=6)
    open_tab(embed, "Lab")
    expect(embed.get_by_role("heading", name="A sudden event")).to_be_visible()
    link = page.get_by_role("link", name="Open in Life Lab").last.get_attribute("href")
    student = open_page(link[link.index("?") :])
    expect(student.get_by_role("heading", name="Sudden events")).to_be_visible()
    expect_cells(student, beehive, 24)


def test_python_goes_along_only_if_the_box_says_so(open_page):
    page = open_page("size=8&rle=3o!")
    open_tab(page, "Code")
    page.locator(".cm-content").click()
    page.keyboard.insert_text("# private")
    box = page.get_by_role("checkbox", name="Send the open file of the Code tab too")

    def carried():
        link = page.get_by_label("Share link").input_value()
        texts = unpack(link.partition("#run=")[2]), downloaded(page, "Download run file")
        return ["# private" in text for text in texts]

    press(page, "Share")
    expect(box).to_be_checked()
    assert carried() == [True, True]
    press(page, "Close")
    open_tab(page, "Patterns")
    press(page, "Share")
    expect(box).not_to_be_checked()
    assert carried() == [False, False]
    box.check()
    assert carried() == [True, True]
