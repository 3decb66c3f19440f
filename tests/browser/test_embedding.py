"""Embeds in a page of another site: their manners, their messages, the docs and the sample."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from user import (
    cell_point,
    expect_eventually,
    expect_readouts,
    expect_state,
    press,
    readout,
    red_cells,
    serious_violations,
    wait_for_generation,
)

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE_SITE = "https://USER.github.io/life-lab/"
SPACE = "<div style='height: 3000px'></div>"
HEARING = """<script>
  const heard = [];
  addEventListener("message", ({data}) => heard.push(data));
  const send = (message) => new Promise((resolve) => {
    const id = Math.random();
    addEventListener("message", ({data}) => data.id === id && resolve(data));
    frames[0].postMessage({lifeLab: 1, id, ...message}, "*");
  });
</script>"""


@pytest.fixture
def host(new_context, site, other_site):
    """Opens a page of another site with this HTML, in which Life Lab is at EXAMPLE_SITE."""

    def open_(html, **options):
        html = "<!doctype html><meta charset=utf-8><body style='margin: 0'>" + html
        file = other_site.folder / "index.html"
        file.write_text(html.replace(EXAMPLE_SITE, site.url), encoding="utf-8")
        page = new_context(**options).new_page()
        page.goto(other_site.url)
        return page

    return open_


def iframe(query, attributes="width=640 height=420"):
    return f'<iframe style="border: 0" src="{EXAMPLE_SITE}?embed=1&{query}" {attributes}></iframe>'


def send(page, type_, **fields):
    return page.evaluate("message => send(message)", {"type": type_, **fields})


def swipe(page, start, dx, dy):
    touch, (x, y) = page.context.new_cdp_session(page), start
    for step in range(11):
        points = [{"x": x + dx * step / 10, "y": y + dy * step / 10}]
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_idle_embeds_fit_their_frames_and_download_no_python(host, site):
    sizes = ["width=320 height=420", "width=640 height=420"]
    choices = ["lang=en", "lang=zh", "panels=all", "controls=sped&panels=ruls", "autoplay=1"]
    site.sent.clear()
    html = "".join(iframe(choice, size) for choice in choices for size in sizes)
    page = host(html, reduced_motion="reduce", viewport={"width": 1940, "height": 1300})
    for embed in page.frames[1:]:
        expect(embed.locator("#wake")).to_be_visible()
        assert embed.evaluate("""() => [...document.querySelectorAll("html, #masthead, #side")]
            .every((box) => box.scrollWidth <= box.clientWidth)
            && document.body.scrollHeight <= innerHeight""")
    for embed in page.frames[1:3]:
        assert not serious_violations(embed)
    alerts = page.frames[7].get_by_role("alert")
    expect(alerts).to_contain_text(["controls=sped", "panels=ruls"])
    assert page.evaluate("document.activeElement === document.body")
    assert not [name for name, _ in site.sent if name.endswith(".bin")]


def test_a_sandboxed_embed_starts_on_a_tap_and_traps_nothing(host):
    sandbox = "width=640 height=420 sandbox=allow-scripts"
    embedded = iframe("size=8&rle=2o$2o!&controls=buttons,readouts", sandbox)
    page = host(f"{embedded}<button id=after>after</button>{SPACE}", has_touch=True)
    embed = page.frames[1]
    press(embed, "Start")
    wait_for_generation(embed, 2)
    press(embed, "Pause")
    expect_state(embed, "paused")

    embed.get_by_role("link", name="Full page").click()
    expect(embed.get_by_role("textbox")).to_have_value(re.compile("#run=1"))
    press(embed, "Close")
    embed.locator("#board").focus()
    for _ in range(4):
        page.keyboard.press("Tab")
    expect(page.locator("#after")).to_be_focused()

    swipe(page, cell_point(embed, 0, 7, 8), 0, -150)
    page.wait_for_function("scrollY > 50")
    page.wait_for_timeout(500)  # for the fling to end
    page.evaluate("scrollTo(0, 0)")
    page.mouse.click(*cell_point(embed, 0, 0, 8))
    expect_readouts(embed, population=5)
    assert red_cells(embed, 8) == {(0, 0), (3, 3), (3, 4), (4, 3), (4, 4)}
    expect(embed.get_by_text("Not saving")).to_be_visible()
    page.mouse.wheel(0, 200)
    page.wait_for_function("scrollY > 50")


def test_autoplay_waits_to_be_seen_and_rests_off_screen(host):
    page = host(SPACE + iframe("pattern=glider&autoplay=1&speed=60") + HEARING)
    embed = page.frames[1]
    assert send(page, "state")["state"] == "asleep"
    page.locator("iframe").scroll_into_view_if_needed()
    wait_for_generation(embed, 5)
    assert page.evaluate("document.activeElement === document.body")
    page.evaluate("scrollTo(0, 0)")

    def rests():
        before = readout(embed, "generation")
        page.wait_for_timeout(700)
        return readout(embed, "generation") == before

    expect_eventually(rests)
    resting = readout(embed, "generation")
    page.locator("iframe").scroll_into_view_if_needed()
    wait_for_generation(embed, resting + 5)


def test_the_parent_alone_commands_and_bad_messages_get_errors(host):
    page = host(iframe("size=8") + "<iframe srcdoc=''></iframe>" + HEARING)
    for code, type_, fields in [
        ("bad_version", "state", {"lifeLab": 2}),
        ("bad_message", "constructor", {}),
        ("bad_message", "step", {"generations": "many"}),
        ("bad_message", "load", {"patern": "glider"}),
        ("bad_setting", "load", {"pattern": "glider", "size": 1}),
        ("broken_run_file", "load", {"file": "{"}),
        ("link_cut_short", "load", {"run": "1.abc"}),
    ]:
        reply = send(page, type_, **fields)
        assert (reply["type"], reply["code"]) == ("error", code)
    assert send(page, "state")["rule"] == "B3/S23:T8,8"

    code = re.search(r"#run=(1\S+)", (DOCS / "sharing.md").read_text(encoding="utf-8"))[1]
    assert send(page, "load", run=code)["population"] == "7"
    page.frames[2].evaluate("parent.frames[0].postMessage({lifeLab: 1, type: 'step'}, '*')")
    assert send(page, "step", generations=129)["population"] == "2"
    file = send(page, "state", file=True)["file"]
    assert send(page, "step")["fate"] == "dies"
    assert send(page, "load", file=file)["generation"] == "129"
    assert send(page, "step", generations="-29")["generation"] == "100"
    assert send(page, "start")["state"] == "running"
    assert send(page, "pause")["state"] == "paused"
    assert {"listening", "ready", "fate"} <= set(page.evaluate("heard.map(({type}) => type)"))

    send(page, "load", soup=0.4, size=512, rule="B2/S")
    page.evaluate("void send({type: 'step', generations: 1e12})")
    assert send(page, "pause")["state"] == "paused"
    assert page.evaluate("heard.findLast(({type}) => type === 'error').code") == "cancelled"


def test_twin_embeds_keep_their_own_work_and_none_of_the_visitors(open_page, site):
    # On the site's own origin, where the browser does not partition storage for us.
    page = open_page("size=8")
    page.mouse.click(*cell_point(page, 7, 7, 8))
    expect_readouts(page, population=1)
    html = iframe("size=8") * 2 + iframe("lang=en") + HEARING.replace("frames[0]", "frames[to]")
    body = html.replace(EXAMPLE_SITE, site.url)
    page.route("**/host.html", lambda route: route.fulfill(body=body, content_type="text/html"))
    page.goto(site.url + "host.html")

    def populations(*places):
        asking = "place => (window.to = place, send({type: 'step', generations: 0}))"
        return [page.evaluate(asking, place)["population"] for place in places]

    assert populations(0, 2) == ["0", "96"]  # empty, and the welcome pattern
    embed = page.frames[1]
    for x in (1, 2):
        page.mouse.click(*cell_point(embed, x, 1, 8))
    expect_readouts(embed, population=2)
    expect(embed.locator("#full-page")).to_have_attribute("href", re.compile("#run="))
    page.reload()
    assert populations(0, 1) == ["2", "0"]

    link = page.frames[1].locator("#full-page")
    expect(link).to_have_attribute("href", re.compile("#run="))
    with page.context.expect_page() as opened:
        link.click()
    opened.value.wait_for_selector("html[data-state=paused]")
    expect_readouts(opened.value, population=2)
    expect(opened.value.get_by_role("button", name="Share")).to_be_visible()


def test_the_examples_in_the_docs_work(host):
    text = (DOCS / "embedding.md").read_text(encoding="utf-8")
    plain, element, messages = re.findall(r"```html\n(.*?)```", text, re.DOTALL)
    embed = host(plain).frames[1]
    embed.click("#board")
    embed.wait_for_selector("html[data-state=paused]")
    expect_readouts(embed, population=5)
    for example, result in ((element, "oscillates"), (messages, "8")):
        assert host(example).wait_for_selector("#result:not(:empty)").inner_text() == result


def test_the_sample_course_page_works_from_another_site(host, dist):
    html = (dist / "course.html").read_text(encoding="utf-8")
    page = host(f"<base href='{EXAMPLE_SITE}'>{html}", locale="zh-CN")
    page.locator("#gun").scroll_into_view_if_needed()
    page.frame_locator("#gun").locator("html[data-state=running]").wait_for()
    press(page, "顽固分子")
    page.locator("#fate [lang=zh]", has_text="130").wait_for()
    assert not serious_violations(page)

    press(page, "English")
    lesson = page.frame_locator("#exercise iframe")
    press(lesson, "Tap to load")
    cells = lesson.get_by_role("button", name="now alive")
    cells.nth(1).click()  # of three on a diagonal, the middle one lives on
    press(lesson, "Check")
    expect(page.locator("#passed")).to_have_text("1")
