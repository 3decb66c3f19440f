"""The run on the page's board, for a script."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from lifelab.api.runs import SavedRun
from lifelab.errors import Problem
from lifelab.rules.model.model import allow
from lifelab.runs.run_file import read_run_file
from lifelab.work import finish

NO_BOARD = Problem(
    "no_board",
    "current_run() works only in a script in the page's Code tab. Elsewhere, download the run "
    "file under Share, and open it with read_run(pathlib.Path(…)).",
    "current_run() 只能用于网页“代码”页里的脚本。在其他地方，请在“分享”中下载运行文件，"
    "再用 read_run(pathlib.Path(…)) 打开。",
)

_run_file = ContextVar[str | None]("run_file", default=None)


@contextmanager
def holding(run_file: str | None) -> Iterator[None]:
    """The page hands its run over with a script."""
    before = _run_file.set(run_file)
    try:
        yield
    finally:
        _run_file.reset(before)


def current_run() -> SavedRun:
    """In the page, a copy of the run on the board, as it was when Run or Enter was pressed."""
    if (run_file := _run_file.get()) is None:
        raise NO_BOARD()
    saved = finish(read_run_file(run_file))
    for source in saved.run.sources:
        allow(source)  # It could not be on the board otherwise.
    return SavedRun(saved)
