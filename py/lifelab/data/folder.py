"""The working directory in which a user's code finds a run's files by their names."""

import os
import sys
import tempfile
import weakref
from pathlib import Path
from shutil import rmtree
from typing import Self

from lifelab.data.files import NO_FILES, Files
from lifelab.errors import Problem

_LONG_AGO = 1_000_000_000
"""The time of each file, so that a write shows however coarse the clock is."""

NOT_WRITTEN = Problem(
    "file_not_written",
    "The data file “{name}” could not be put in a temporary folder: {cause}",
    "无法把数据文件“{name}”放入临时文件夹：{cause}",
)


class Folder:
    """`with folder:` goes there. On leaving, any of the files that the code changed is put back.

    Whatever else the code writes stays for as long as the folder does.
    """

    def __init__(self, files: Files = NO_FILES) -> None:
        self._contents: dict[str, bytes] = {}
        self._stamps: dict[str, object] = {}
        self._origins: list[str] = []
        self._path, self._process = Path(), 0
        self.hold(files)

    def hold(self, files: Files) -> None:
        """Have these files in place of the earlier ones."""
        earlier, self._contents = self._contents, dict(files)
        for name in earlier.keys() - files.keys():
            self._stamps.pop(name, None)
            (self.path / name).unlink(missing_ok=True)
        for name, data in self._contents.items():
            if earlier.get(name) != data:
                self._stamps.pop(name, None)

    @property
    def path(self) -> Path:
        if self._process != os.getpid():  # A forked process must not share its parent's.
            self._path, self._process = Path(tempfile.mkdtemp(prefix="lifelab-")), os.getpid()
            self._stamps.clear()
            _remove_after(self, self._path)
        return self._path

    def written(self) -> list[str]:
        """Within `with`: the names of the files that the code has made or changed."""
        names = (path.name for path in self.path.iterdir() if path.is_file())
        return sorted(n for n in names if self._stamps.get(n) != _stamp_of(str(self.path / n)))

    def __enter__(self) -> Self:
        path = self.path
        if len(self._stamps) < len(self._contents):
            for name in self._contents.keys() - self._stamps.keys():
                try:
                    self._write(name)
                except (OSError, UnicodeError) as error:
                    raise NOT_WRITTEN(name=name, cause=str(error)) from error
        self._origins.append(os.getcwd())  # noqa: PTH109 - at each step, where a Path is slow
        os.chdir(path)
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        os.chdir(self._origins.pop())
        if isinstance(error, FileNotFoundError):
            vars(error).setdefault("folder", self._path)  # Its message lists what is there.
        for name, stamp in list(self._stamps.items()):
            if _stamp_of(f"{self._path}/{name}") != stamp:
                del self._stamps[name]

    def _write(self, name: str) -> None:
        # A new file, since the code may still have the old one open.
        path = self._path / name
        rmtree(path, ignore_errors=True)
        path.unlink(missing_ok=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self._contents[name])
        os.utime(path, (_LONG_AGO, _LONG_AGO))
        self._stamps[name] = _stamp_of(str(path))


def _remove_after(owner: Folder, path: Path) -> None:
    if sys.platform == "emscripten":
        weakref.finalize(owner, rmtree, path, True)
    else:  # This also runs as a pool's process ends, and only in the process that asked for it.
        from multiprocessing.util import Finalize

        Finalize(owner, rmtree, (path, True), exitpriority=0)


def _stamp_of(path: str) -> object:
    try:
        status = os.stat(path)  # noqa: PTH116 - likewise
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
