"""A browser profile that serves one test after another, and is emptied in between.

Chromium shares compiled WebAssembly within a process, and gives each profile a process of its own.
Keeping both spares every test the work of compiling Python.
"""

from playwright.sync_api import Error

# With this flag, all tabs of the site share the keeper's process.
ONE_PROCESS = "--process-per-site"

_HOLD_PYTHON = """async (url) => {
  const unpacked = (await fetch(url)).body.pipeThrough(new DecompressionStream("gzip"));
  self.python = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}"""
_IS_EMPTY = """async () => {
  const [databases, locks] = [await indexedDB.databases(), await navigator.locks.query()];
  const realClock = `${setTimeout}`.includes("[native code]");
  return realClock && !localStorage.length && !databases.length && !locks.held.length;
}"""


class KeptProfile:
    """`make()` gives a new context. A tab that no test uses, the keeper, holds Python's code."""

    def __init__(self, make, site):
        self._make, self._site = make, site
        self._begin()

    def _begin(self):
        self._context = self._make()
        self._keeper = self._context.new_page()
        self._keeper.goto(f"{self._site.url}manifest.json")
        (wasm,) = self._site.folder.glob("assets/wasm-*")
        self._keeper.evaluate(_HOLD_PYTHON, f"assets/{wasm.name}")
        self._tools = self._context.new_cdp_session(self._keeper)

    def emptied(self):
        """The context, with nothing stored but the HTTP cache. A new one, if that cannot be had."""
        try:
            self._context.clear_permissions()
            self._context.set_offline(False)
            origin = {"origin": self._keeper.evaluate("origin")}
            self._tools.send("Storage.overrideQuotaForOrigin", origin)  # Lifts any such limit.
            self._tools.send("Storage.clearDataForOrigin", {**origin, "storageTypes": "all"})
            empty = self._keeper.evaluate(_IS_EMPTY)
        except Error:  # The last test crashed the process.
            empty = False
        if not empty:
            self._context.close()
            self._begin()
        return self._context

    def close_tabs(self):
        for page in self._context.pages:
            if page is not self._keeper:
                page.close()
