"""The Python that the page runs: Pyodide, its standard library, lifelab and what it needs."""

import io
import re
import tarfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from tools.bytecode import PYODIDE, compile_sources, compiler_version
from tools.cache import cached, digest, tree_digest
from tools.project import JS, PY, read_tree
from tools.toolchain import node, pyodide_packages, say

# What only serves to test NumPy, to check types or to compile against it.
_NUMPY_EXTRAS = re.compile(
    r"/(tests|f2py|include|_examples|_pyinstaller|pkgconfig)/|/conftest\.py$"
    r"|_tests\.cpython|/_simd\.|\.(pyi|pxd|a|md|rst|txt)$"
)
# Bytecode is twice as big as bare source, so what the page hardly ever imports stays source.
_SELDOM_IMPORTED = re.compile(
    r"(_pydatetime|_pyrepl|_pyio|argparse|asyncio|bdb|concurrent|configparser|doctest|email|ftplib"
    r"|html|http|imaplib|ipaddress|logging/(config|handlers)|mailbox|modulefinder|multiprocessing"
    r"|optparse|pdb|pickletools|plistlib|pstats|pydoc|smtplib|subprocess|tarfile|trace|unittest"
    r"|urllib/request|wave|wsgiref|xml|xmlrpc)[./]"
)
_FOR_READING = re.compile(r"lifelab/library/(models|scripts)/")
# What a user can ask `help` about.
_PUBLIC = re.compile(r"lifelab/(__init__\.py|errors\.py|core/pattern\.py|api/|standins/)")


def _archive(kind: str, key: str, make: Callable[[], bytes]) -> Path:
    """A cached archive, which is made anew when the compiler or this recipe changes."""
    key = digest(key, compiler_version(), Path(__file__).read_bytes())
    return cached(kind, key, lambda path: path.write_bytes(make()))


def _as_bytecode(
    files: dict[str, bytes], *, docstrings: bool, stdlib: Path | None = None
) -> dict[str, bytes]:
    """The same files, with bytecode in place of each source."""
    sources = {name: content for name, content in files.items() if name.endswith(".py")}
    compiled = compile_sources(sources, "bytecode" if docstrings else "bare bytecode", stdlib)
    others = {name: content for name, content in files.items() if name not in sources}
    return others | {name + "c": content for name, content in compiled.items()}


def _as_bare_source(files: dict[str, bytes]) -> dict[str, bytes]:
    sources = {name: content for name, content in files.items() if name.endswith(".py")}
    return files | compile_sources(sources, "bare source")


def tar_of(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def zip_of(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def stdlib_zip() -> Path:
    """The whole standard library. It is stored, not deflated: one gzip over it all packs better."""
    customization = Path(__file__).with_name("sitecustomize_in_pyodide.py").read_bytes()

    def make() -> bytes:
        say("Compiling Python's standard library (once)...")
        with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as stock:
            files = {name: stock.read(name) for name in sorted(stock.namelist())}
        files["sitecustomize.py"] = customization
        # Pyodide reads its own docstrings as it starts.
        own = {n: files.pop(n) for n in list(files) if n.startswith(("pyodide/", "_pyodide/"))}
        seldom = {n: files.pop(n) for n in list(files) if _SELDOM_IMPORTED.match(n)}
        files = _as_bytecode(files, docstrings=False) | _as_bytecode(own, docstrings=True)
        return zip_of(files | _as_bare_source(seldom))

    return _archive("stdlib", digest(customization), make)


def numpy_tar() -> Path:
    """NumPy, and the other packages that lifelab depends on."""
    packages = pyodide_packages("pyodide.txt")

    def make() -> bytes:
        say("Compiling NumPy (once)...")
        files = read_tree(packages / "numpy", "numpy/")
        needed = {name: data for name, data in files.items() if not _NUMPY_EXTRAS.search(name)}
        # These only attach docstrings to what is written in C.
        needed |= {f"numpy/_core/_add_newdocs{part}.py": b"" for part in ("", "_scalars")}
        for name in ("charset_normalizer", "tomli_w"):
            needed |= read_tree(packages / name, f"{name}/")
        seldom = {"png.py": (packages / "png.py").read_bytes()}
        for name in ("openpyxl", "et_xmlfile"):
            seldom |= read_tree(packages / name, f"{name}/")
        return tar_of(_as_bytecode(needed, docstrings=False) | _as_bare_source(seldom))

    return _archive("numpy", packages.name, make)


def lifelab_tar(extra_files: dict[str, bytes] | None = None) -> Path:
    """The package as bytecode. Its models and examples are text, for students to read."""
    files = read_tree(PY / "lifelab", "lifelab/") | (extra_files or {})

    def make() -> bytes:
        rest, stdlib = dict(files), stdlib_zip()
        text = {name: rest.pop(name) for name in files if _FOR_READING.match(name)}
        public = {name: rest.pop(name) for name in files if _PUBLIC.match(name)}
        return tar_of(
            _as_bytecode(public, docstrings=True, stdlib=stdlib)
            | _as_bytecode(rest, docstrings=False, stdlib=stdlib)
            | text
        )

    return _archive("lifelab", tree_digest(files), make)


def pyodide_command(source: str, *arguments: str) -> list[str | Path]:
    """The command that runs Python source under Node, on the very runtime that the page gets.

    The checkout is its working directory, and the packages in py/ can be imported.
    """
    runner = JS / "tools" / "run.js"
    return [node(), runner, stdlib_zip(), numpy_tar(), lifelab_tar(), source, *arguments]
