"""Data files as a program gives them."""

from collections.abc import Mapping
from pathlib import Path

from lifelab.data import limits
from lifelab.data.contents import files_holding
from lifelab.data.files import NO_FILES, Files
from lifelab.errors import Problem

GivenFiles = Mapping[str, bytes | Path] | None

NOT_FILES = Problem(
    "not_files",
    '“files” must give each name its bytes or its pathlib.Path, as in {{"map.csv": b"0,1"}}.',
    '“files”必须为每个名称给出字节串或 pathlib.Path，例如 {{"map.csv": b"0,1"}}。',
)


class Code(str):
    """The source of a run's model. It knows the run's files, which it may read as it loads."""

    files = NO_FILES


def as_files(given: GivenFiles) -> Files:
    if given is None or isinstance(given, Files):
        return given or NO_FILES
    if not isinstance(given, Mapping) or not all(
        isinstance(name, str) and isinstance(one, bytes | Path) for name, one in given.items()
    ):
        raise NOT_FILES(field="files")
    limits.check(
        {n: len(v) if isinstance(v, bytes) else v.stat().st_size for n, v in given.items()}
    )
    return files_holding(
        {n: v if isinstance(v, bytes) else v.read_bytes() for n, v in given.items()}
    )
