"""Putting the site together: the page, its assets, the service worker and the single file.

Whatever the page loads later (Python, libraries, the manual) is an *asset*: gzipped here and named
by its content. So it is small on any host, its MIME type does not matter, progress is in true
bytes, gzip's checksum finds damage, and the single file holds the same bytes. See
js/runtime/assets.js.
"""

import base64
import gzip
import hashlib
import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from tools import runtime
from tools.bytecode import PYODIDE
from tools.cache import cached_bytes, digest, tree_digest
from tools.manual_asset import manual_asset
from tools.notices import notices
from tools.parts import archives
from tools.project import DIST, JS, PY, ROOT, BuildError, read_tree, write_tree
from tools.toolchain import node, pyodide_packages, run

SINGLE_FILE = "life-lab.html"
_HEAD, _SCRIPTS = "<!-- build:head -->", "<!-- build:scripts -->"


@dataclass(frozen=True)
class _Page:
    """The parts of the page, which the site links to and the single file holds."""

    template: str
    script: str
    style: str
    guard: str
    service_worker: str
    poster: str

    def fill(self, head: str, scripts: str, manifest: dict[str, object]) -> bytes:
        if _HEAD not in self.template or _SCRIPTS not in self.template:
            raise BuildError(f"The page's template must contain {_HEAD} and {_SCRIPTS}.")
        data = _json_block("assets", json.dumps(manifest)) + _json_block("poster", self.poster)
        scripts = data + _inline_script(self.guard) + scripts
        return self.template.replace(_HEAD, head).replace(_SCRIPTS, scripts).encode()


def _json_block(name: str, text: str) -> str:
    escaped = text.replace("<", r"\u003c")
    return f'<script type="application/json" id="{name}">{escaped}</script>\n' if text else ""


def _inline_script(code: str) -> str:
    # esbuild escapes "</script" but not "<!--", which also changes how HTML reads a script.
    escaped = code.replace("<!--", r"\x3c!--")
    return f"<script>{escaped}</script>\n"


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _gzip(content: bytes) -> bytes:
    return cached_bytes("gzip", digest(content), lambda: gzip.compress(content, mtime=0))


def _computed(tool: str) -> bytes:
    """What the function `tool` of py/tools/`tool`.py gives on the page's own runtime."""
    script = (PY / "tools" / f"{tool}.py").read_bytes()
    wheel = f"mount:{pyodide_packages('pyodide.txt')}"
    command = runtime.pyodide_command(f"from tools.{tool} import {tool}; print({tool}())", wheel)
    key = digest(script, runtime.numpy_tar().name, runtime.lifelab_tar().name)
    return cached_bytes(tool, key, lambda: run(*command, failure=f"No {tool}.")).strip()


def _assets(bundles: dict[str, str], extra_python: dict[str, bytes] | None) -> dict[str, bytes]:
    contents = {
        "glue": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        **archives(extra_python),
        "gallery": _computed("gallery"),
        "worker": bundles["worker"].encode(),
        "manual": manual_asset(),
        "names": _computed("names"),
        **{name: code.encode() for name, code in bundles.items() if name.startswith("library-")},
    }
    return {name: _gzip(content) for name, content in contents.items()}


def _hosted(page: _Page, assets: dict[str, bytes], others: dict[str, bytes]) -> dict[str, bytes]:
    """The page as a server hands it out, with its service worker."""
    files = dict(others)

    def add(stem: str, suffix: str, content: bytes) -> str:
        url = f"assets/{stem}-{digest(content)}.{suffix}"
        files[url] = content
        return url

    # Not .gz: some servers would unpack that on the way.
    listed = {n: {"url": add(n, "bin", data), "size": len(data)} for n, data in assets.items()}
    head = f"""<link rel="stylesheet" href="{add("page", "css", page.style.encode())}">
<link rel="manifest" href="manifest.json">
<link rel="icon" href="icon.svg" type="image/svg+xml">
<link rel="apple-touch-icon" href="icon-192.png">"""
    scripts = f'<script defer src="{add("page", "js", page.script.encode())}"></script>'
    version = digest(
        tree_digest(files), page.template, page.guard, page.service_worker, page.poster
    )
    manifest: dict[str, object] = {"version": version, "assets": listed, "single": SINGLE_FILE}
    files["index.html"] = page.fill(head, scripts, manifest)
    hashes = {n: f"sha256-{_base64(hashlib.sha256(data).digest())}" for n, data in files.items()}
    site = json.dumps({"version": version, "files": hashes})
    return files | {"service-worker.js": f"const SITE = {site};\n{page.service_worker}".encode()}


def _single_file(page: _Page, assets: dict[str, bytes], others: dict[str, bytes]) -> bytes:
    head = f"""<style>{page.style}</style>
<link rel="icon" href="data:image/svg+xml;base64,{_base64(others["icon.svg"])}">"""
    # The data comes after the script, so that the page is painted while the rest is being read.
    scripts = _inline_script(page.script) + "".join(
        f'<script type="text/plain" id="asset-{name}">{_base64(data)}</script>\n'
        for name, data in assets.items()
    )
    licences = re.sub("</(?=script)|<!(?=--)", "< ", others["licences.txt"].decode(), flags=re.I)
    scripts += f'<script type="text/plain" id="licences">\n{licences}</script>'
    listed = {name: {"url": None, "size": len(data)} for name, data in assets.items()}
    return page.fill(head, scripts, {"version": None, "assets": listed, "single": None})


def build_site(
    out: Path = DIST,
    *,
    template: Path = ROOT / "index.html",
    entry: Path = JS / "main.js",
    extra_python: dict[str, bytes] | None = None,
) -> Path:
    """Write the site to `out`. The options put another page on the same runtime."""
    bundled = run(node(), JS / "tools" / "bundle.js", entry, failure="The scripts did not bundle.")
    bundles, packages = (json.loads(bundled)[key] for key in ("bundles", "packages"))
    html = template.read_text(encoding="utf-8")
    script, style, guard = bundles["page"], bundles["style"], bundles["guard"]
    poster = _computed("poster").decode()
    page = _Page(html, script, style, guard, bundles["service-worker"], poster)
    assets = _assets(bundles, extra_python)
    others = read_tree(JS / "offline" / "app") | read_tree(JS / "public")
    others["licences.txt"] = notices(packages)
    if "element" in bundles:
        others["life-lab.js"] = bundles["element"].encode()

    files = _hosted(page, assets, others) | {SINGLE_FILE: _single_file(page, assets, others)}
    shutil.rmtree(out, ignore_errors=True)
    write_tree(out, files)
    return out
