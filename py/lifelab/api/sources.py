"""A model's source on the desktop, where the files that it imports lie in folders."""

from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path

from lifelab.formats.text import decode_source
from lifelab.rules.programs.advice import refusal_of
from lifelab.rules.programs.bundles import bundle
from lifelab.rules.programs.kinds import window_instead_of_a_step


def source_of(given: str | bytes | PathLike[str]) -> str:
    """With what it imports from beside its file, or else from the working directory."""
    folders = [Path()]
    if isinstance(given, PathLike):
        folders.append(Path(given).parent)
        given = Path(given).read_bytes()
    if window := window_instead_of_a_step(text := decode_source(given)):
        raise refusal_of(window)
    return bundle(text, _Files({file.name: file for each in folders for file in each.glob("*.py")}))


class _Files(Mapping[str, str]):
    """Only those that are asked for are read."""

    def __init__(self, paths: Mapping[str, Path]) -> None:
        self._paths = paths

    def __getitem__(self, name: str) -> str:
        return decode_source(self._paths[name].read_bytes())

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)
