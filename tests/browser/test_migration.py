"""Whole browser profiles: one that 12b6082 filled, one of today's, and their backups."""

import json

from playwright.sync_api import expect
from test_documents import editor, listed, open_document, restore
from test_saves import FILL_DATABASE, SAMPLES, go, sample, saves
from user import drop, expect_readouts, keys, press

# Storage takes so many records, and then no more: as if the page had been closed.
CUT_SHORT = """const put = IDBObjectStore.prototype.put;
let left = Number((location.host && sessionStorage.room) || Infinity);
IDBObjectStore.prototype.put = function (...args) {
  if (left-- <= 0) throw new DOMException("", "QuotaExceededError");
  return put.apply(this, args);
}"""
FILL_STORE = """async (records) => {
  const request = indexedDB.open("life-lab /courses/life-lab/ documents");
  await new Promise((resolve) => (request.onsuccess = resolve));
  const transaction = request.result.transaction("records", "readwrite");
  for (const key in records) transaction.objectStore("records").put(records[key], key);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
}"""
SHELVES = {
    "Named saves": 1, "Code": 2, "Lessons": 2, "Answers": 1, "Marks": 1, "Kept curves": 1,
    "Reports": 1, "Results": 1, "Autosaves": 1,
}  # fmt: skip


def expect_the_work(page, hand_in):
    """What was done to fill each of the frozen profiles."""
    open_document(page, "My blinker")
    expect_readouts(page, population=3)
    for title, code in (("My first try", "return world"), ("第二稿", "return 1 - world")):
        open_document(page, title)
        expect(editor(page)).to_contain_text(code)
    open_document(page, "Term project")
    expect(page.get_by_label("Note under figure 1")).to_have_value("Denser soups last longer.")
    open_document(page, "Results")
    expect(page.locator("section.result")).to_contain_text("All 6 trials")
    open_document(page, "Kept curves")
    expect(page.locator("section.result:visible")).to_contain_text("Kept 1")
    open_document(page, "Answers")
    expect(page.get_by_label("Your answer")).to_have_value("Each cell has three neighbours.")
    drop(page, {"a.json": hand_in})
    expect(page.get_by_role("cell", name="0.5/1")).to_be_visible()


def test_a_profile_of_12b6082_opens_whole_and_moves_by_its_backup(open_page, new_context, site):
    profile, context = sample("profile-12b6082.json"), new_context()
    context.add_init_script(CUT_SHORT)
    page = context.new_page()
    page.goto(site.url + "licences.txt")  # of the same origin, but running nothing
    page.evaluate(FILL_DATABASE, profile["indexedDB"])
    page.evaluate("texts => Object.assign(localStorage, texts)", profile["localStorage"])
    for room in (5, 9):
        page.evaluate("room => (sessionStorage.room = room)", room)
        page.goto(site.url)
        expect(page.get_by_text("Not saving")).to_be_visible()
    page.evaluate("delete sessionStorage.room")
    go(page, site.url)
    expect_readouts(page, population=4)
    press(page, "Saves")
    expect(page.get_by_role("dialog")).not_to_contain_text("A lesson")
    rows = listed(page)
    assert {heading: len(found) for heading, found in rows.items()} == SHELVES
    with page.expect_download() as download:
        press(page, "Back up everything")

    elsewhere = open_page("size=8")
    press(elsewhere, "Saves")
    for added, known in ((11, 0), (0, 11)):
        restore(elsewhere, download.value.path().read_bytes())
        expect(elsewhere.get_by_text(f"Saves: {added}. Here already: {known}.")).to_be_visible()
        assert listed(elsewhere) == rows
    keys(elsewhere, "Escape")
    expect_the_work(elsewhere, profile["handIn"])
    # In the frozen store the kept curve is the result's own, which is not drawn a second time.
    open_document(elsewhere, "Results")
    expect(elsewhere.locator("section.result", has_text="All 6 trials")).to_contain_text("Kept 1")
    open_document(elsewhere, "unfinished draft")
    expect(elsewhere.locator("[name=title]")).to_have_value("Week one, unfinished draft")


def test_a_lesson_that_12b6082_fetched_opens_from_its_link_without_being_fetched(
    open_page, new_context
):
    source, context = (SAMPLES / "lesson-v1.toml").read_text(encoding="utf-8"), new_context()
    entries = {
        "life-lab:fetched-lesson": {"version": 1, "address": "./week-one.toml", "source": source},
        "life-lab:lessons": {"version": 1, "open": source, "brought": [source]},
    }
    texts = json.dumps({name: json.dumps(entry) for name, entry in entries.items()})
    context.add_init_script(f"if (location.host) Object.assign(localStorage, {texts})")
    page = open_page("lesson=./week-one.toml", context=context)
    expect(page.get_by_role("heading", name="Week one")).to_be_visible()
    expect(page.get_by_text("Fetch the lesson again from ./week-one.toml?")).to_be_visible()
    expect(saves(page, "Lessons")).to_have_count(1)


def test_the_frozen_store_opens_and_is_what_its_frozen_backup_holds(open_page):
    profile, page = sample("documents-v1.json"), open_page("size=8")
    page.evaluate(FILL_STORE, profile["indexedDB"])
    press(page, "Saves")
    restore(page, (SAMPLES / "backup-v1.zip").read_bytes())
    expect(page.get_by_text("Saves: 0. Here already: 11.")).to_be_visible()
    keys(page, "Escape")
    expect_the_work(page, profile["handIn"])
