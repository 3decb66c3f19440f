"""What went wrong in a script: Python's own traceback through the user's files, and the cause."""

import traceback
from collections.abc import Container
from typing import TypedDict

from lifelab.errors import LifeError, Phrase, Problem
from lifelab.rules.model.faults import IN_FILE, cause_of

CONSOLE = "<console>"

NO_INPUT = Problem(
    "no_input",
    "input() has nothing to read here. Put the value into the code instead, as in: size = 50",
    "这里不能使用 input()。请把数值直接写进代码，例如：size = 50",
)


class ScriptFault(TypedDict):
    message: Phrase
    file: str | None
    line: int | None


def traceback_of(error: BaseException, files: Container[str]) -> str:
    """As Python prints it, without the frames of the lab and of libraries."""
    whole = traceback.TracebackException.from_exception(error)
    waiting = [whole]
    while waiting:
        one = waiting.pop()
        one.stack[:] = [frame for frame in one.stack if frame.filename in files]
        waiting += filter(None, [one.__cause__, one.__context__])
    text = "".join(whole.format())
    if isinstance(error, LifeError):  # The fault says it, in the user's language.
        return text.removesuffix("".join(whole.format_exception_only()))
    return text


def fault_of(error: BaseException, files: Container[str]) -> ScriptFault:
    """It blames the innermost of the user's lines, even if NumPy raised the error."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    file, line = next(((f, n) for f, n in reversed(places) if f in files), (None, None))
    cause = cause_of(error)
    if file and file != CONSOLE:
        cause = IN_FILE(file=file, line=line, cause=cause).phrase
    return {"message": cause, "file": file, "line": line}
