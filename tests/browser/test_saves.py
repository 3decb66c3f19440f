"""Autosaves: reloads, crashes, tabs, links, and storage that fails."""

import json
from pathlib import Path

from playwright.sync_api import expect
from user import (
    cell_point,
    expect_readouts,
    expect_state,
    fill_in,
    press,
    readout,
    red_cells,
    wait_for_generation,
)

SAMPLES = Path(__file__).parents[1] / "samples"
BLOCKED = """for (const name of ["indexedDB", "localStorage", "sessionStorage"])
  Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }})"""
FULL = """const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (...args) {
  if (window.full) throw new DOMException("", "QuotaExceededError");
  return put.apply(this, args);
}"""
NOTE_GENERATION = """() => addEventListener("pagehide", () =>
  localStorage.reached = document.querySelector("[name=generation]").dataset.value)"""
FILL_TAB = "memory => Object.assign(sessionStorage, memory)"
FILL_DATABASE = """async (records) => {
  const request = indexedDB.open("life-lab /courses/life-lab/");
  request.onupgradeneeded = () => request.result.createObjectStore("saves");
  await new Promise((resolve) => (request.onsuccess = resolve));
  const transaction = request.result.transaction("saves", "readwrite");
  const store = transaction.objectStore("saves");
  for (const [key, value] of Object.entries(records)) store.put(value, key);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
}"""


def draw(page, *cells):
    for x, y in cells:
        population = readout(page, "population")
        page.mouse.click(*cell_point(page, x, y, 8))
        expect_readouts(page, population=population + 1)


def go(page, address):
    page.goto(address)
    loaded(page)


def loaded(page):
    page.wait_for_selector("html:not([data-state=loading])")


def reload(page):
    page.reload()
    loaded(page)
    expect_state(page, "paused")


def saves(page, heading):
    press(page, "Saves")
    expect(page.get_by_role("searchbox")).to_be_visible()
    return shelf(page, heading)


def shelf(page, heading):
    return page.locator(".shelf", has=page.get_by_role("heading", name=heading)).locator("li")


def sample(name):
    return json.loads((SAMPLES / name).read_text(encoding="utf-8"))


def test_a_reload_goes_on_and_a_fresh_visit_shows_the_link(open_page, site):
    page = open_page("size=8")
    draw(page, (1, 1), (2, 1), (3, 1))
    reload(page)
    assert red_cells(page, 8) == {(1, 1), (2, 1), (3, 1)}

    page.evaluate(NOTE_GENERATION)
    press(page, "Start")
    wait_for_generation(page, 5)
    reload(page)
    reached = int(page.evaluate("localStorage.reached"))
    assert readout(page, "generation") == reached >= 5

    page.evaluate(NOTE_GENERATION)
    press(page, "Start")
    wait_for_generation(page, reached + 5)
    page.goto("about:blank")
    go(page, site.url + "?size=8")
    expect_state(page, "reset")
    press(page, "Continue it")
    reached = int(page.evaluate("localStorage.reached"))
    expect_readouts(page, generation=reached, population=3)


def test_duplicated_tabs_part_and_a_new_visit_resumes_the_latest(open_page):
    first = open_page("size=8")
    context = first.context
    draw(first, (0, 0))
    # Duplicating a tab copies its sessionStorage and reloads it.
    memory = first.evaluate("({...sessionStorage})")
    second = open_page("size=8", context=context)
    second.evaluate(FILL_TAB, memory)
    reload(second)
    draw(second, (5, 5))
    draw(first, (1, 0), (2, 0))
    reload(second)
    assert red_cells(second, 8) == {(0, 0), (5, 5)}
    expect(saves(second, "Autosaves")).to_contain_text(["population 2", "population 3"])

    draw(first, (3, 0))
    expect(saves(first, "Autosaves")).to_contain_text(["population 4", "population 2"])
    for page in (first, second):
        page.close()
    assert red_cells(open_page(context=context), 8) == {(0, 0), (1, 0), (2, 0), (3, 0)}


def test_a_link_followed_in_an_open_page_keeps_the_work(open_page, site):
    page = open_page("#size=8")
    draw(page, (0, 0), (7, 7))
    page.goto(site.url + "#size=8")  # the very same link
    expect_state(page, "reset")
    link = sample("share-link-1.json")
    page.goto(f"{site.url}#run={link['code']}。")
    expect_readouts(page, **link["shows"])
    press(page, "Step")
    expect_readouts(page, generation=link["shows"]["generation"] + 1)
    page.goto(f"{site.url}#run={link['code'][:-20]}")
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    expect_readouts(page, generation=link["shows"]["generation"] + 1)

    expect(saves(page, "Recently played")).to_have_count(1)
    autosaves = shelf(page, "Autosaves")
    expect(autosaves).to_have_count(1)
    autosaves.last.get_by_role("button").first.click()
    expect_readouts(page, generation=0, population=2)


def test_frozen_saves_open_and_only_played_runs_make_way(new_context, site):
    autosave, named = sample("autosave-1.json"), sample("named-save-1.json")
    label, text = autosave["indexedDB"].values()
    older = {}
    for kind, count, time in (("edited", 25, label["time"] - 1), ("played", 9, label["time"] + 1)):
        for id_ in (f"{kind}-{number}" for number in range(count)):
            changes = {"id": id_, "kind": kind, "time": time, "generation": "0"}
            older |= {f"label/{id_}": label | changes, f"run/{id_}": text}
    page = new_context().new_page()
    page.goto(site.url + "licences.txt")  # of the same origin, but running nothing
    page.evaluate(FILL_DATABASE, older | autosave["indexedDB"] | named["indexedDB"])
    go(page, site.url)
    expect_readouts(page, **autosave["shows"])

    saves(page, "Named saves").get_by_role("button").first.click()
    expect_readouts(page, **named["shows"])
    press(page, "Step")
    expect_readouts(page, generation=named["shows"]["generation"] + 1)
    expect(page.locator("#not-saving")).to_be_empty()
    saves(page, "Autosaves")
    for more in ("Show more (22)", "Show more (1)"):
        press(page, more)
    expect(shelf(page, "Autosaves")).to_have_count(25 + 1)
    expect(shelf(page, "Recently played")).to_have_count(5)


def test_a_frozen_tab_opens_and_a_slow_replay_can_be_cancelled(open_page, site):
    autosave = sample("autosave-1.json")
    page = open_page("size=32")
    page.evaluate(FILL_TAB, autosave["sessionStorage"])
    reload(page)
    expect_readouts(page, **autosave["shows"])

    page.goto("about:blank")
    go(page, f"{site.url}#run={sample('share-link-1.json')['endless']}")
    expect_state(page, "paused")
    press(page, "Cancel")
    expect(page.locator("progress")).to_have_count(0)
    generation = readout(page, "generation")
    press(page, "Step")
    wait_for_generation(page, generation + 1)


def test_blocked_storage_is_said_and_all_still_works(open_page):
    page = open_page("size=8", script=BLOCKED)
    expect(page.get_by_text("Not saving")).to_be_visible()
    draw(page, (1, 1))
    named = saves(page, "Named saves")
    fill_in(page, name="for now")
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("full or blocked")
    expect(named).to_contain_text("for now")


def test_full_storage_is_said_until_there_is_room(open_page):
    page = open_page("size=8", script=FULL)
    page.evaluate("window.full = true")
    draw(page, (1, 1))
    expect(page.get_by_text("Not saving")).to_be_visible()
    page.evaluate("window.full = false")
    draw(page, (2, 2))
    expect(page.get_by_text("Not saving")).to_be_hidden()
