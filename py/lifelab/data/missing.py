"""What to say when a user's code asks for a file that is not there."""

from pathlib import Path

from lifelab.errors import LifeError, Problem

_MOST_NAMED = 12

AMONG_OTHERS = Problem(
    "no_such_file",
    "There is no file “{name}”. The files here are: {known}.",
    "没有名为“{name}”的文件。这里现有的文件：{known}。",
)
NONE_AT_ALL = Problem(
    "no_such_file",
    "There is no file “{name}”, and no other data file. Drop it on the page; on a desktop, put it "
    "in the working directory.",
    "没有名为“{name}”的文件，也没有其他数据文件。请把它拖到页面上；在电脑上运行时，"
    "请把它放进工作目录。",
)


def name_in(error: BaseException) -> str | None:
    """The file that is missing, if that is the error. NumPy's readers name it only in words."""
    if not isinstance(error, FileNotFoundError):
        return None
    if error.filename is not None:
        return str(error.filename)
    return str(error).removesuffix(" not found.") if str(error).endswith(" not found.") else None


def explained(error: BaseException) -> LifeError | None:
    from difflib import get_close_matches

    if (name := name_in(error)) is None:
        return None
    paths = (path for path in vars(error).get("folder", Path()).glob("[!.]*") if path.is_file())
    if not (there := [path.name for path in paths if path.suffix != ".py"]):
        return NONE_AT_ALL(name=name)
    nearest = sorted(get_close_matches(name, there, _MOST_NAMED, 0))
    nearest += ["…"] * (len(there) > _MOST_NAMED)
    return AMONG_OTHERS(name=name, known={"en": ", ".join(nearest), "zh": "、".join(nearest)})
