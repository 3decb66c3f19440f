"""Saves: every kind of document, its search, names and trash, the backup, and short storage."""

from random import Random

from playwright.sync_api import expect
from test_saves import draw, go, saves, shelf
from user import (
    drop,
    expect_readouts,
    keys,
    open_tab,
    press,
    serious_violations,
    write_code,
)

from tools.bench.suites.saves import backup_of

COUNT_READS = """window.labelsRead = 0;
const ways = [[IDBObjectStore, "getAll"], [IDBIndex, "getAll"], [IDBIndex, "openCursor"]];
for (const [owner, name] of ways) {
  const read = owner.prototype[name];
  owner.prototype[name] = function (...args) {
    const request = read.apply(this, args);
    request.addEventListener("success", () => (labelsRead += request.result?.length ?? 1));
    return request;
  };
}"""
NOTE_PERSIST = "if (navigator.storage) navigator.storage.persist = async () => (self.asked = 1)"


def editor(page):
    return page.locator(".cm-content:visible")


def listed(page):
    """The rows of Saves, by heading."""
    expect(page.locator(".shelf").first).to_be_visible()
    while (more := page.locator(".shelf").get_by_role("button", name="Show")).count():
        more.first.click()
    return {
        one.get_by_role("heading").inner_text(): one.locator("li").all_inner_texts()
        for one in page.locator(".shelf").all()
    }


def restore(page, data):
    file = {"name": "backup.zip", "mimeType": "application/zip", "buffer": data}
    page.locator(".backup input").set_input_files(file)
    press(page, "Restore the backup")


def open_document(page, title):
    press(page, "Saves")
    page.get_by_role("searchbox").fill(title)
    page.locator(".saves > li").get_by_role("button").first.click()


def test_typed_code_outlives_the_gallery_a_second_tab_and_the_trash(open_page):
    page = open_page("size=8", script=NOTE_PERSIST)
    open_tab(page, "Code")
    assert not page.evaluate("window.asked")
    write_code(page, "# My draft\n")
    for number in range(3):  # Each takes the name, and the one before goes to the trash.
        drop(page, {"model.py": f"# {number}\ndef next_generation(world): return world"})
        expect(editor(page)).to_contain_text(f"# {number}")
    assert page.evaluate("window.asked")
    expect(saves(page, "Code")).to_have_count(2)
    press(page, "Move “model.py” to the trash")
    press(page, "Rename “main.py”")
    page.get_by_label("New name").fill("<b>森林</b> fire")
    keys(page, "Enter")
    press(page, "Move “<b>森林</b> fire” to the trash")
    expect(shelf(page, "Code")).to_have_count(0)
    page.get_by_role("searchbox").fill("ＦＩＲＥ 森林")
    assert not serious_violations(page)
    press(page, "Restore “<b>森林</b> fire”")
    shelf(page, "Code").get_by_role("button").first.click()
    expect(editor(page)).to_have_text("# My draft")
    editor(page).press("ControlOrMeta+Z")  # to this file's own past, not to the file before
    expect(editor(page)).to_contain_text("import numpy")

    write_code(page, "# In the first tab")
    second = open_page("size=9", context=page.context)
    open_tab(second, "Code")
    expect(editor(second)).to_have_text("# In the first tab")
    write_code(second, "# In the second tab")
    expect(saves(second, "Code")).to_have_count(2)
    expect(page.locator("#notices")).to_contain_text("Another tab has changed")
    page.reload()
    expect(editor(page)).to_have_text("# In the first tab")
    expect(page.get_by_text("This code came with a link")).to_be_hidden()
    open_document(page, "森林 second")
    expect(editor(page)).to_have_text("# In the second tab")


def test_a_named_autosave_outlives_the_next_edit(open_page):
    page = open_page("size=8")
    draw(page, (1, 1))
    saves(page, "Autosaves").get_by_role("button", name="Rename").click()
    page.get_by_label("New name").fill("One cell")
    keys(page, "Enter")
    expect(shelf(page, "Named saves")).to_contain_text("One cell")
    keys(page, "Escape")
    draw(page, (2, 2))
    open_document(page, "one cell")
    expect_readouts(page, population=1)


def test_on_a_full_disk_the_user_chooses_what_goes(open_page, site):
    page = open_page("size=8")
    browser = page.context.new_cdp_session(page)
    origin = page.evaluate("origin")
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 3_000_000})
    press(page, "Saves")
    for name in ("terrain", "cases"):
        file = {"name": f"{name}.npy", "mimeType": "", "buffer": Random(name).randbytes(2_000_000)}
        page.locator("dialog input[multiple]").set_input_files(file)
        expect(shelf(page, "Data files").first).to_contain_text(name)
    keys(page, "Escape")
    expect(page.get_by_text("Not saving")).to_be_visible()
    press(page, "Make room…")
    press(page, "Move “terrain.npy” to the trash")
    press(page, "Empty the trash")
    press(page, "Delete for good")
    expect(page.get_by_text("Not saving")).to_be_hidden()
    page.reload()
    expect(saves(page, "Data files")).to_contain_text(["cases.npy"])


def test_start_up_reads_a_few_of_many_documents(open_page, site):
    page = open_page("size=8", script=COUNT_READS)
    press(page, "Saves")
    restore(page, backup_of(300))
    expect(page.get_by_text("Added to Saves: 300")).to_be_visible()
    go(page, site.url)
    expect_readouts(page, population=3)
    assert 0 < page.evaluate("labelsRead") < 20
    press(page, "Saves")
    page.get_by_role("searchbox").fill("0007")
    expect(page.locator(".saves > li")).to_contain_text(["number 0007"])
