"""The rule tables that a name can stand for, since a pattern file gives no more than that.

As in Golly, a table that the user opens is known from then on. A run never depends on this: it
holds its own tables.
"""

from collections.abc import Callable

from lifelab.rules.table import wireworld

_loaded: dict[str, str] = {}
_from_runs: dict[str, str] = {}
_colours: dict[str, str] = {}
_offered: dict[str, Callable[[], str]] = {}


def load(name: str, text: str) -> None:
    _loaded[name.casefold()] = text


def load_from_run(name: str, text: str) -> None:
    """A table from somebody's run, which may take only a name that means nothing else."""
    _from_runs[name.casefold()] = text


def load_colours(name: str, section: str) -> None:
    """For a table that has none of its own, and that may come before or after them."""
    _colours[name.casefold()] = section


def offer(name: str, read: Callable[[], str]) -> None:
    """A table that is read only if it is named. The first offer of a name stands."""
    _offered.setdefault(name.casefold(), read)


def all_texts() -> list[dict[str, str]]:
    """For another Python to `adopt`."""
    return [_loaded, _from_runs, _colours]


def adopt(texts: list[dict[str, str]]) -> None:
    for known, more in zip(all_texts(), texts, strict=True):
        known.update(more)


def forget() -> None:
    _offered.clear()
    for known in all_texts():
        known.clear()


def is_the_users(name: str) -> bool:
    """Whether the user brought a table of this name. It then hides a well-known rule's name."""
    return name.casefold() in _loaded or name.casefold() in _offered


def text_of(name: str) -> str | None:
    key = name.casefold()
    if not is_the_users(name):
        return wireworld.TEXT if key == "wireworld" else _from_runs.get(key)
    text = _loaded[key] if key in _loaded else _offered[key]()
    return text + _colours.get(key, "")  # Of two sections with one name, the first counts.
