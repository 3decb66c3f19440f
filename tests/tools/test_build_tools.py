"""The steps of the build: prerequisites, the cache and the server."""

import gzip
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tools import cache, chromium, toolchain
from tools.bytecode import compile_sources
from tools.project import ROOT, BuildError
from tools.runtime import stdlib_zip
from tools.serve import serving


def test_without_node_the_build_says_where_to_get_it(tmp_path):
    environment = {**os.environ, "PATH": str(tmp_path)}
    command = [sys.executable, ROOT / "build.py"]
    done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        "node was not found. Life Lab needs Node.js 20 or newer, with npm: https://nodejs.org/"
    ]


def test_an_old_node_is_named(monkeypatch):
    monkeypatch.setattr(toolchain, "run", lambda *command, **options: b"v18.19.0\r\n")
    with pytest.raises(BuildError, match=r"This is Node.js v18\.19\.0\. .* 20 or newer"):
        toolchain.node.__wrapped__()


def test_a_syntax_error_names_its_file_and_line():
    with pytest.raises(BuildError, match=r'lifelab/broken\.py", line 2'):
        compile_sources({"lifelab/broken.py": b"\ndef"}, "bytecode", stdlib_zip())


def test_a_wrong_chromium_setting_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("LIFELAB_CHROMIUM", str(tmp_path / "absent"))
    with pytest.raises(BuildError, match=r"LIFELAB_CHROMIUM is .*absent"):
        chromium.find_chromium(None)


def test_a_missing_chromium_is_installed_or_else_explained(monkeypatch, tmp_path):
    downloaded = tmp_path / "downloaded"
    playwright = SimpleNamespace(chromium=SimpleNamespace(executable_path=str(downloaded)))
    monkeypatch.delenv("LIFELAB_CHROMIUM", raising=False)
    monkeypatch.setattr(chromium.shutil, "which", lambda name: None)
    monkeypatch.setattr(chromium, "_USUAL_PLACES", [])
    monkeypatch.setattr(subprocess, "call", lambda command, **options: 1)
    with pytest.raises(BuildError, match="set LIFELAB_CHROMIUM"):
        chromium.find_chromium(playwright)
    monkeypatch.setattr(subprocess, "call", lambda command, **options: downloaded.touch())
    assert chromium.find_chromium(playwright) == str(downloaded)


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "CACHE", tmp_path)


def test_a_step_that_failed_leaves_nothing_in_the_cache(empty_cache):
    def fail_halfway(path):
        path.write_bytes(b"half")
        raise BuildError

    with pytest.raises(BuildError):
        cache.cached("step", "key", fail_halfway)
    assert cache.cached_bytes("step", "key", lambda: b"whole") == b"whole"
    assert cache.cached_bytes("step", "key", lambda: b"again") == b"whole"


def test_two_builds_can_make_the_same_entry_at_once(empty_cache):
    def make(path):
        (path / "inside").mkdir(parents=True)

    def overtaken(path):
        make(path)
        cache.cached("step", "key", make)

    assert (cache.cached("step", "key", overtaken) / "inside").exists()


def test_the_server_gives_its_folder_and_nothing_else(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_bytes(b"page")
    (tmp_path / "beside.txt").touch()
    with serving(tmp_path / "site", "/lab/") as server:
        assert gzip.decompress(server.answer("/lab/", compress=True).body) == b"page"
        for path in ["/index.html", "/lab/../beside.txt", f"/lab/{tmp_path}/beside.txt", "/lab/\0"]:
            assert server.answer(path, compress=False).status == 404
