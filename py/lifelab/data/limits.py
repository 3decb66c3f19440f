"""What a run's files may be called, and how much they may hold."""

import re
import unicodedata
from collections.abc import Mapping

from lifelab.data import MOST_BYTES, MOST_FILES
from lifelab.errors import Problem

_LONGEST_NAME_BYTES = 250
_CODE = (".py", ".pyw", ".pyc", ".pyd", ".so")
_UNFIT = re.compile(
    r'[/\\:*?"<>|\0-\x1f\ud800-\udfff]|[. ]$|^$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE
)
"""Paths, and what Windows refuses: a run must replay on any computer."""

BAD_NAME = Problem(
    "bad_file_name",
    "A data file cannot be called “{name}”. "
    'Give it a short, plain name without / \\ : * ? " < > |.',
    '数据文件不能命名为“{name}”。请改用简短的普通名称，不要包含 / \\ : * ? " < > |。',
)
IS_CODE = Problem(
    "code_as_data",
    "“{name}” is code, so it cannot be a data file.",
    "“{name}”是代码，不能作为数据文件。",
)
SAME_NAME = Problem(
    "same_file_name",
    "Two data files are called “{name}”, capitals aside. Rename one of them.",
    "有两个数据文件都叫“{name}”（不区分大小写）。请给其中一个改名。",
)
TOO_MUCH = Problem(
    "too_much_data",
    f"A run's data files may have {MOST_BYTES >> 20} MB in all, and with “{{name}}” they would "
    "have {megabytes:,.1f} MB.",
    f"一次运行的数据文件总共最多 {MOST_BYTES >> 20} MB，"
    "加上“{name}”后将达到 {megabytes:,.1f} MB。",
)
TOO_MANY = Problem(
    "too_many_files",
    f"A run may have {MOST_FILES} data files, and this would make {{count:,}}.",
    f"一次运行最多可有 {MOST_FILES} 个数据文件，而这样将有 {{count:,}} 个。",
)


def as_typed(name: str) -> str:
    """macOS hands over é as e and an accent."""
    return unicodedata.normalize("NFC", name)


def check(sizes: Mapping[str, int]) -> None:
    """Refuse files that no run may have, by their names and sizes alone."""
    if len(sizes) > MOST_FILES:
        raise TOO_MANY(count=len(sizes))
    seen = set[str]()
    for name in sizes:
        if _UNFIT.search(name) or len(name.encode()) > _LONGEST_NAME_BYTES:
            raise BAD_NAME(name=name)
        if name.lower().endswith(_CODE):
            raise IS_CODE(name=name)
        if name.lower() in seen:
            raise SAME_NAME(name=name)
        seen.add(name.lower())
    if (total := sum(sizes.values())) > MOST_BYTES:
        raise TOO_MUCH(name=list(sizes)[-1], megabytes=-(-total * 10 // 2**20) / 10)
