"""A saved report is read again, whatever saved it since, or refused with the cause."""

import json
import re
from pathlib import Path

import pytest

from driving import Page
from lifelab.errors import LifeError

SAMPLES = Path(__file__).parents[1] / "samples"
FIRST = (SAMPLES / "report-file-v1.html").read_text(encoding="utf-8")
SECOND = (SAMPLES / "report-file-v2.html").read_text(encoding="utf-8")


def read(file):
    return Page(size=3)("figures.report_in", data=file.encode() if isinstance(file, str) else file)


def test_a_report_of_version_1_gives_what_it_shows_and_links_that_open():
    report, page = read(FIRST), Page(size=3)
    assert report["title"] == "Soups 汤 & <meteors>"
    assert report["notes"] == ["", "", "The meteor matters.\n陨石改变了结局。"]
    twins = report["entries"][2]
    assert (twins["title"], twins["figure"]) == ("Population", None)
    assert twins["caption"].endswith("Seen at generation 14.")
    assert twins["table"][1:] == [["With the event", "4"], ["Without it", "7"]]
    page("saves.open_file", text=page("sharing.unpack", code=twins["code"]))
    assert (page.reading["population"], page.reading["twin"]["population"]) == ("4", "7")


def test_a_report_of_version_2_gives_figures_that_make_their_tables_again():
    report, page = read(SECOND), Page(size=3)
    assert report["notes"][0] == "  The meteor <matters>.\n\n陨石改变了结局。"
    damage = report["entries"][0]
    assert damage["title"] == {"en": "Damage", "zh": "损伤"}
    view = damage["figure"]["view"]
    page("saves.open_file", text=damage["figure"]["sources"]["run"])
    page("chart.reopen", view=view)
    drawing = page("chart.draw", measure=view["measure"])["drawing"]
    assert page("figures.numbers", drawing=drawing)[1:] == damage["table"][1:]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("file", [FIRST, SECOND], ids=["1", "2"])
def test_a_report_that_a_text_editor_saved_again_is_the_same(file, encoding):
    assert read(file.replace("\n", "\r\n").encode(encoding)) == read(file)


def test_a_note_that_was_mended_in_the_file_is_the_one_that_is_read():
    assert read(SECOND.replace("陨石改变了结局。", "Mended."))["notes"][0].endswith("\nMended.")


def test_other_pages_and_patterns_are_no_reports():
    assert read("<html><body><section><h2>Gliders</h2></section></body></html>") is None
    assert read("#C <b>\nx = 1, y = 1\no!") is None


def with_entry(**changes):
    data = json.dumps(changes).replace('"', "&quot;")
    return re.sub('data-entry="[^"]*"', f'data-entry="{data}"', SECOND, count=1)


@pytest.mark.parametrize(
    ("file", "code"),
    [
        (SECOND[: len(SECOND) // 2], "report_cut_short"),
        (FIRST[:-300], "report_cut_short"),
        (SECOND.replace('content="2"', 'content="3"'), "newer_version"),
        (FIRST.replace("section>", "div>"), "report_saved_elsewhere"),
        (re.sub('src="[^"]*"', 'src="https://example.org/a.png"', SECOND), "report_damaged"),
        (SECOND.replace("image/png", "image/svg+xml"), "report_damaged"),
        (with_entry(table=5), "report_damaged"),
        (with_entry(title={"en": "only"}), "report_damaged"),
        (
            with_entry(figure={"kind": "run", "sources": {"x": float("nan")}, "view": {}}),
            "report_damaged",
        ),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_report_that_cannot_be_opened_whole_says_why(file, code):
    with pytest.raises(LifeError) as refusal:
        read(file)
    assert refusal.value.code == code
