"""The package installs, and works away from the checkout with nothing but its dependencies."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib import metadata
from pathlib import Path

from tools.project import PY, ROOT, read_tree

IMPORT_EVERYTHING = """
import importlib, pkgutil, lifelab
for module in pkgutil.walk_packages(lifelab.__path__, "lifelab."):
    if not module.name.endswith((".__main__", ".browser", ".drafts")):  # Two are the page's alone.
        importlib.import_module(module.name)
print(lifelab.read_pattern("bo$2bo$3o!").population)
"""


def test_the_wheel_works_with_its_dependencies_alone(tmp_path):
    def run(*command):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        options = {"cwd": tmp_path, "env": environment, "stdout": subprocess.PIPE, "text": True}
        return subprocess.run(command, check=True, **options).stdout

    home = tmp_path / "environment"
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    python = shutil.which("python", path=paths["scripts"])
    for name in "numpy", "charset-normalizer", "openpyxl", "et-xmlfile", "pypng":
        for file in metadata.files(name):
            copy = Path(paths["purelib"], file)
            if ".." not in file.parts and file.suffix != ".pyc":
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file.locate(), copy)
    pip = [sys.executable, "-m", "pip", "--isolated", "--quiet"]
    run(*pip, "wheel", "--no-index", "--no-build-isolation", "--no-deps", ROOT)
    run(*pip, "--python", python, "install", "--no-index", "--no-compile", *tmp_path.glob("*.whl"))

    assert read_tree(Path(paths["purelib"], "lifelab")) == read_tree(PY / "lifelab")
    (record,) = Path(paths["purelib"]).glob("lifelab-*.dist-info")
    assert "MIT AND CC-BY-SA-3.0" in (record / "METADATA").read_text(encoding="utf-8")
    licences = b"".join(read_tree(record / "licenses").values())
    assert all(words in licences for words in (b"MIT License", b"Life Lexicon", b"CC BY-SA 3.0"))
    assert run(python, "-c", IMPORT_EVERYTHING).strip() == "5"
    (tmp_path / "r.rle").write_text("b2o$2o$bo!")
    command = shutil.which("lifelab", path=paths["scripts"])
    result = json.loads(run(command, "run", "r.rle", "--generations", "1103", "--json"))
    assert (result["generation"], result["population"]) == (1103, 116)
