"""Where the project's parts are, and what every tool needs."""

import sys
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DIST = ROOT / "dist"
JS = ROOT / "js"
PY = ROOT / "py"
REQUIREMENTS = PY / "tools" / "requirements"


class BuildError(Exception):
    """A step failed for a reason that its message explains, so no traceback is shown."""


def exit_with(main: Callable[[list[str]], bool]) -> None:
    """Run a tool on the command line's arguments, and exit with 0 if it succeeded."""
    try:
        sys.exit(0 if main(sys.argv[1:]) else 1)
    except BuildError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def choose(names: list[str], known: list[str]) -> list[str]:
    """The names that were asked for, or else all."""
    if unknown := [name for name in names if name not in known]:
        raise BuildError(f"There is no {unknown[0]}. Choose from: {', '.join(known)}.")
    return names or known


def read_tree(folder: Path, prefix: str = "") -> dict[str, bytes]:
    """The files under a folder by POSIX path, without hidden files and Python's caches."""
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))
    return {
        prefix + name: (folder / name).read_bytes()
        for name in names
        if (folder / name).is_file()
        and not any(part.startswith(".") or part == "__pycache__" for part in name.split("/"))
    }


def write_tree(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
