"""The package installs, and works away from the checkout with nothing but NumPy."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import numpy as np

from tools.project import PY, ROOT, read_tree

IMPORT_EVERYTHING = """
import importlib, pkgutil, lifelab
for module in pkgutil.walk_packages(lifelab.__path__, "lifelab."):
    if module.name not in ("lifelab.__main__", "lifelab.app.browser"):
        importlib.import_module(module.name)
print(lifelab.read_pattern("bo$2bo$3o!").population)
"""


def test_the_wheel_works_with_numpy_alone(tmp_path):
    def run(*command):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        options = {"cwd": tmp_path, "env": environment, "stdout": subprocess.PIPE, "text": True}
        return subprocess.run(command, check=True, **options).stdout

    home = tmp_path / "environment"
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    python = shutil.which("python", path=paths["scripts"])
    for folder in Path(np.__file__).parents[1].glob("numpy*"):
        shutil.copytree(folder, Path(paths["purelib"], folder.name))
    pip = [sys.executable, "-m", "pip", "--isolated", "--quiet"]
    run(*pip, "wheel", "--no-index", "--no-build-isolation", "--no-deps", ROOT)
    run(*pip, "--python", python, "install", "--no-index", "--no-compile", *tmp_path.glob("*.whl"))

    assert read_tree(Path(paths["purelib"], "lifelab")) == read_tree(PY / "lifelab")
    assert run(python, "-c", IMPORT_EVERYTHING).strip() == "5"
    (tmp_path / "r.rle").write_text("b2o$2o$bo!")
    command = shutil.which("lifelab", path=paths["scripts"])
    result = json.loads(run(command, "run", "r.rle", "--generations", "1103", "--json"))
    assert (result["generation"], result["population"]) == (1103, 116)
