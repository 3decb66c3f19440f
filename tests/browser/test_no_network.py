"""A model cannot reach the network, wherever the page is. It tries the tests' own server."""

import pytest
from playwright.sync_api import expect
from user import open_tab, press

from tools.serve import serving
from tools.site import SINGLE_FILE

MODEL = """\
import js, socket
from urllib.parse import urlsplit

URL = "{url}leak"
SCRIPT = f"import('{{URL}}')"

def request():
    call = js.XMLHttpRequest.new()
    call.open("GET", URL, False)
    call.send()

def inherited(name):
    scope = js.Object.getPrototypeOf(js.self)
    return js.Reflect.apply(js.Reflect.get(scope, name), js.self, js.Array.of(URL))

def connect():
    socket.socket().connect((urlsplit(URL).hostname, urlsplit(URL).port))

WAYS = dict(
    request=request,
    web_socket=lambda: js.WebSocket.new(URL.replace("http", "ws")),
    socket_stream=lambda: js.WebSocketStream.new(URL.replace("http", "ws")),
    events=lambda: js.EventSource.new(URL),
    fetch=lambda: inherited("fetch"),
    font=lambda: js.FontFace.new("font", f"url({{URL}})").load(),
    worker=lambda: js.Worker.new("data:text/javascript," + SCRIPT),
    channel=lambda: js.BroadcastChannel.new("channel"),
    eval=lambda: js.eval(SCRIPT),
    function=lambda: js.Object.new().constructor.constructor(SCRIPT)(),
    socket=connect,
)
js.setTimeout(SCRIPT)
opened = []
for name, way in WAYS.items():
    try:
        way()
        opened.append(name)
    except Exception:
        pass

def next_generation(world):
    print("open:", opened)
    return world * 0
"""
# Whether a script was run, by each way that only the policy stops.
SCRIPTS = """async url => {
  setTimeout("self.ran = true");
  await new Promise((resolve) => setTimeout(resolve));
  const sources = [url, `data:text/javascript,import "${url}"`];
  await Promise.allSettled(sources.map((source) => import(source)));
  return "ran" in self;
}"""
# Each is a way out in some browser, or leads to one.
GONE = """WebTransport RTCPeerConnection SharedWorker importScripts caches fonts indexedDB
    Notification ShadowRealm close"""


@pytest.mark.parametrize("place", ["site", "sandboxed embed", "single file"])
def test_a_model_reaches_no_server_though_the_page_does(new_context, dist, other_site, place):
    with serving(dist) as server:
        lab = page = new_context().new_page()
        with page.expect_worker() as started:
            if place == "sandboxed embed":
                address = f"{server.url}?embed=1&panels=python&autoplay=1&size=8"
                frame = f'<iframe sandbox=allow-scripts src="{address}" width=1100 height=650>'
                (other_site.folder / "index.html").write_text(frame)
                page.goto(other_site.url)
                lab = page.frames[1]
            else:
                page.goto(server.url if place == "site" else (dist / SINGLE_FILE).as_uri())
                open_tab(page, "Code")
        lab.locator(".cm-content:visible").fill(MODEL.format(url=server.url))
        press(lab, "Run")
        expect(lab.locator(".printed:visible")).to_contain_text("open:", timeout=60_000)
        printed = lab.locator(".printed:visible").inner_text()
        ran = started.value.evaluate(SCRIPTS, f"{server.url}leak")
        left = started.value.evaluate("names => names.filter((name) => name in self)", GONE.split())

        lab.evaluate("url => fetch(url).then(() => {})", f"{server.url}leak-by-the-page")
        own = {path.relative_to(dist).as_posix() for path in dist.rglob("*")}
        assert [name for name, _ in server.sent if name not in own] == ["leak-by-the-page"]
        assert ("open: []" in printed, ran, left) == (True, False, [])
