"""From figures to one file, and from that file and its links back to the same figures."""

import json
import re
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from charts import exported
from playwright.sync_api import expect
from test_saves import saves, shelf
from user import downloaded, drop, expect_readouts, fill_in, open_tab, press, put_records

from lifelab.app.rpc.dispatch import Dispatcher

MARKUP = "<img src=x onerror=alert(1)> & =1+1"
SAMPLES = Path(__file__).parents[1] / "samples"
SVG = "{http://www.w3.org/2000/svg}"


def add(page, within, number):
    page.locator(within).get_by_role("button", name="Add to report").click()
    expect(page.locator("#notices")).to_contain_text(f"as figure {number}")


def read(sample):
    return (SAMPLES / sample).read_text(encoding="utf-8")


def test_figures_go_into_one_file_and_come_back_from_it_and_from_its_links(open_page, new_context):
    page = open_page("size=32&soup=0.4&seed=5")
    open_tab(page, "Lab", "Events")
    fill_in(page, generation=30, radius=9)
    press(page, "Add")
    expect(page.locator(".twin-labels i").last).to_have_text("Without the meteor at 30")
    press(page, "Run both to the end")
    expect(page.locator(".fate")).to_contain_text("without it")
    press(page, "Damage")
    add(page, "#dock", 1)
    damage = exported(page, "SVG")
    open_tab(page, "Fate")
    expect(page.locator(".census li").first).to_be_visible()
    add(page, "#panel-timeline", 2)
    open_tab(page, "Patterns")
    press(page, "Export…")
    fill_in(page, generations="0, 29, 30")
    add(page, "dialog", 3)
    press(page, "Close")

    open_tab(page, "Lab", "Report")
    page.get_by_label("Note under figure 1").fill(f"{MARKUP}\n\n第三行")
    fill_in(page, report_title=MARKUP)
    press(page, "Move figure 2 up")
    expect(page.get_by_label("Note under figure 2")).to_have_value(f"{MARKUP}\n\n第三行")
    page.reload()
    expect(page.get_by_label("Note under figure 2")).to_have_value(
        f"{MARKUP}\n\n第三行", timeout=60_000
    )
    file = downloaded(page, "Save the report")
    report = new_context().new_page()
    report.set_content(file)
    expect(report.locator("h1")).to_have_text(MARKUP)
    expect(report.locator("section").nth(1)).to_contain_text(MARKUP)
    expect(report.locator("section").last).to_contain_text("Seen at generations 0, 29 and 30.")
    assert report.evaluate("[...document.images].map(one => one.naturalWidth > 0)") == [True] * 3
    counts = report.locator("table").first.locator("td:nth-child(2)").all_text_contents()
    # A picture that goes over to the next page leaves about a third of this one empty, at most.
    assert min(shares_of_paper_used(new_context().new_page(), file)) > 0.6

    drop(page, {"report.html": file})
    expect(page.locator("#notices")).to_contain_text("The report is open")
    press(page, "Saves")
    expect(page.get_by_role("button", name=f"Rename “{MARKUP}”")).to_have_count(1)

    again = open_page("#" + report.get_by_role("link").nth(1).get_attribute("href").split("#")[1])
    expect(again.get_by_role("button", name="Damage", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )
    assert paths_in(exported(again, "SVG")) == paths_in(damage)
    drop(again, {"report.html": file})
    expect(again.get_by_label("Note under figure 2")).to_have_value(f"{MARKUP}\n\n第三行")
    assert downloaded(again, "Save the report") == file
    press(again, "Open figure 1")
    expect(again.locator(".census b")).to_have_text(counts)
    open_tab(again, "Report")
    press(again, "Open figure 3")
    expect(again.get_by_role("img", name="The board at generations 0, 29 and 30")).to_be_visible()


def shares_of_paper_used(page, file):
    """For each of a report's figures, when it is printed twenty times over on A4."""
    width, height = (round((side - 2 * 16) * 96 / 25.4) for side in (210, 297))
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(media="print")
    for section in re.findall(r"<section.*?</section>", file, re.DOTALL):
        page.set_content(file.partition("<section")[0] + section * 20)
        sheets = len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))
        yield page.evaluate("document.body.offsetHeight") / (sheets * height)


def paths_in(svg):
    return [path.get("d") for path in ET.fromstring(svg).iter(f"{SVG}path")]


def test_a_figure_says_what_it_is_of_and_keeps_a_name_as_text(open_page):
    page = open_page("#size=16&rle=%23N <b>x</b> %26 y%0Abo$2bo$3o!")
    open_tab(page, "Lab")
    press(page, "Step")
    expect_readouts(page, generation=1)
    svg = ET.fromstring(exported(page, "SVG"))
    words = " ".join(text.text for text in svg.iter(f"{SVG}text"))
    for expected in ("Generation", "Cells", "Births", "B3/S23", "16 × 16 torus", "<b>x</b> & y"):
        assert expected in words
    paths = [path.attrib for path in svg.iter(f"{SVG}path")]
    assert [path for path in paths if (path["fill"], path.get("stroke-width")) == ("none", "2")]

    page.evaluate("""() => {
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    add(page, "#dock", 1)
    expect(page.get_by_text("Not saving").first).to_be_visible()
    open_tab(page, "Report")
    assert "data:image/png" in downloaded(page, "Save the report")


def test_two_tabs_keep_each_others_figures_and_notes_and_no_report_is_lost(open_page):
    one = open_page("size=8&soup=0.4")
    other = open_page("size=9&soup=0.4", context=one.context)
    for number, page in enumerate((one, other), start=1):
        open_tab(page, "Lab")
        add(page, "#dock", number)
        open_tab(page, "Report")
    one.get_by_label("Note under figure 2").fill("From one.")
    other.get_by_label("Note under figure 1").fill("From the other.")
    fill_in(other, report_title="Soups")
    for page in (one, other):
        expect(page.get_by_label("Note under figure 1")).to_have_value("From the other.")
        expect(page.get_by_label("Note under figure 2")).to_have_value("From one.")
    press(one, "Remove figure 1")
    expect(other.get_by_label("Note under figure 1")).to_have_value("From one.")
    press(one, "Put it back")
    expect(other.get_by_label("Note under figure 1")).to_have_value("From the other.")
    press(one, "Start a new report")
    expect(other.locator(".report li")).to_have_count(0)
    expect(one.get_by_label("Title", exact=True)).to_have_value("")
    press(one, "Saves")
    one.get_by_role("dialog").get_by_role("button", name=re.compile("^Soups")).click()
    expect(one.get_by_label("Note under figure 2")).to_have_value("From one.")

    # A figure goes back into its own report, whichever is open by then.
    press(one, "Remove figure 2")
    expect(other.locator(".report li")).to_have_count(1)
    press(other, "Start a new report")
    expect(one.locator(".report li")).to_have_count(0)
    press(one, "Put it back")
    expect(one.get_by_label("Title", exact=True)).to_have_value("Soups")
    expect(one.get_by_label("Note under figure 2")).to_have_value("From one.")

    # What comes out of the trash does not take the place of later work.
    press(one, "Start a new report")
    expect(one.locator(".report li")).to_have_count(0)
    fill_in(one, report_title="Later")
    press(one, "Saves")
    press(one, "Move “Soups” to the trash")
    press(one, "Show (1)")
    press(one, "Restore “Soups”")
    expect(shelf(one, "Reports").filter(has_text="Soups")).to_have_count(1)
    expect(shelf(one, "Reports").first).to_contain_text("Later")
    expect(other.get_by_label("Title", exact=True)).to_have_value("Later")


def test_what_earlier_versions_stored_and_saved_opens(open_page):
    page = open_page("size=8")
    put_records(page, "report-v1.json")
    page.reload()
    open_tab(page, "Lab", "Report")
    expect(page.get_by_label("Note under figure 1")).to_have_value("It dies.")
    html = downloaded(page, "Save the report")
    assert [part in html for part in ("Diehard 报告", "Generation 130", ".7267ef95")] == [True] * 3
    open_tab(page, "Experiments")
    fill_in(page, values="0.3", trials=2)
    press(page, "Run the experiment")
    expect(page.locator(".result")).to_contain_text("All 2 trials", timeout=60_000)
    assert "An earlier experiment." in exported(page, "SVG")

    drop(page, {"report.html": read("report-file-v1.html")})
    expect(page.get_by_label("Title", exact=True)).to_have_value("Soups 汤 & <meteors>")
    press(page, "Open figure 3")
    expect(page.locator(".twin-labels b")).to_have_text(["4", "7"])
    open_tab(page, "Report")
    press(page, "Open figure 1")
    expect(page.locator(".result")).to_contain_text("All 6 trials", timeout=60_000)
    open_tab(page, "Report")
    press(page, "Open figure 2")
    counts = ["10", "100", "22", "7", "5", "0", "0", "0"]
    expect(page.locator(".heat-legend b")).to_have_text(counts, timeout=60_000)


def test_a_stored_report_opens_a_cancelled_map_as_it_was_and_its_cells_are_square(open_page):
    documents = [{**json.loads(read("report-v2.json")), "file": "report"}]
    backup = Dispatcher().call("backup.write", {"documents": documents})
    page = open_page("size=8")
    press(page, "Saves")
    file = {"name": "backup.zip", "mimeType": "application/zip", "buffer": backup}
    page.locator(".backup input").set_input_files(file)
    press(page, "Restore the backup")
    page.get_by_role("dialog").get_by_role("button", name=re.compile("^Meteors")).click()
    expect(page.get_by_label("Note under figure 1")).to_have_value(re.compile("陨石改变了结局"))
    press(page, "Open figure 2")
    (entry,) = (one for one in documents[0]["parts"].values() if "'kind': 'map'" in str(one))
    counts = [count for _, count in entry["table"][1:]]
    expect(page.locator(".heat-legend b")).to_have_text(counts, timeout=60_000)
    svg = ET.fromstring(exported(page, "SVG"))
    assert "Only 50 of the 120 cells" in " ".join(text.text for text in svg.iter(f"{SVG}text"))
    sides = [sides_of(path.get("d")) for path in svg.iter(f"{SVG}path")]
    cells = [one for one in sides if one and min(one) > 15 and max(one) < 100]
    assert len(cells) == 50
    assert all(width == pytest.approx(height, rel=0.01) for width, height in cells)

    open_tab(page, "Report")
    press(page, "Open figure 2")
    expect(page.locator(".heat-legend b")).to_have_text(counts, timeout=60_000)
    expect(saves(page, "Results")).to_have_count(1)


def sides_of(outline):
    corners = [tuple(map(float, xy)) for xy in re.findall(r"[ML] (\S+) (\S+)", outline or "")]
    return [max(axis) - min(axis) for axis in zip(*corners, strict=True)]
