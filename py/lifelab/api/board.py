"""The run on the page's board, for a script."""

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

run_file: str | None = None
"""The page hands it over before it runs a script."""


def current_run() -> SavedRun:
    """In the page, a copy of the run on the board, as it was when Run or Enter was pressed."""
    if run_file is None:
        raise NO_BOARD()
    saved = finish(read_run_file(run_file))
    for source in saved.run.sources:
        allow(source)  # It could not be on the board otherwise.
    return SavedRun(saved)
