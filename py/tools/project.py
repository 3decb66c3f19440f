"""Where the project's parts are."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DIST = ROOT / "dist"
JS = ROOT / "js"
PY = ROOT / "py"
REQUIREMENTS = PY / "tools" / "requirements"


class BuildError(Exception):
    """A step failed for a reason that its message explains, so no traceback is shown."""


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
