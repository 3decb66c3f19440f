"""The rule tables that a name can stand for, since a pattern file gives no more than that.

As in Golly, a table that the user opens is known from then on. A run never depends on this: it
holds its own tables.
"""

from pathlib import Path

from lifelab.rules.table import wireworld

_loaded: dict[str, str] = {}
_from_runs: dict[str, str] = {}
_files: dict[str, Path] = {}


def load(name: str, text: str) -> None:
    _loaded[name.casefold()] = text


def load_from_run(name: str, text: str) -> None:
    """A table from somebody's run, which may take only a name that means nothing else."""
    _from_runs[name.casefold()] = text


def look_in(folder: Path) -> None:
    """Know the .rule files in a folder by their names, unless an earlier folder had those."""
    for file in sorted(folder.glob("*.[rR][uU][lL][eE]")):
        _files.setdefault(file.stem.casefold(), file)


def all_texts() -> list[dict[str, str]]:
    """For another Python to `adopt`."""
    return [_loaded, _from_runs]


def adopt(texts: list[dict[str, str]]) -> None:
    for known, more in zip(all_texts(), texts, strict=True):
        known.update(more)


def forget() -> None:
    for known in (_loaded, _from_runs, _files):
        known.clear()


def text_of(name: str) -> str | None:
    key = name.casefold()
    if key not in _loaded and key in _files:
        return _files[key].read_text("utf-8-sig", "replace")
    return _loaded.get(key) or (wireworld.TEXT if key == "wireworld" else _from_runs.get(key))
