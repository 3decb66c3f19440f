"""The files that a script has written, for the page to offer."""

import gc
import io
from collections.abc import Iterator
from contextlib import suppress

from lifelab.data.folder import Folder


def written_in(folder: Folder) -> Iterator[tuple[str, bytes]]:
    """Each by its path within the working directory."""
    below = (path for path in folder.path.glob("*/**/*") if path.is_file())
    names = [*folder.written(), *sorted(path.relative_to(folder.path).as_posix() for path in below)]
    if names:
        _flush_open_files()
    return ((name, (folder.path / name).read_bytes()) for name in names)


def _flush_open_files() -> None:
    """Python does so as it exits, and many a script relies on that."""
    for thing in gc.get_objects():
        if type(thing) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(ValueError, OSError):
                thing.flush()
