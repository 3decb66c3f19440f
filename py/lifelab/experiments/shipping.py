"""Files from the working directory, for workers that have another.

Only running a model shows which files it reads. So those that its code and parameters name are
sent, and after them any other that a worker misses.
"""

import ast
import platform
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import suppress
from dataclasses import replace
from glob import escape
from pathlib import Path, PurePath
from types import CodeType

from lifelab.data import MOST_BYTES
from lifelab.data.contents import files_holding
from lifelab.data.files import NO_FILES, Files
from lifelab.data.limits import TOO_MUCH
from lifelab.experiments.experiment import Experiment
from lifelab.experiments.study import Results
from lifelab.rules.model.faults import CodeError
from lifelab.rules.model.model import Model, keeps_state
from lifelab.work import finish

_LONGEST_PATH = 250

Answer = Results | CodeError | None
"""From a worker: a batch's results, a file that it missed, or that it is elsewhere and has none."""


class Shipment:
    """It is empty until a worker turns out to be elsewhere."""

    def __init__(self, study: Experiment) -> None:
        self._origin = _whereabouts()
        self.files: Files | None = None
        self._study = study

    def submit(self, executor: Executor, batch: range) -> Future[Answer]:
        return executor.submit(_perform, self._study, batch, self._origin, self.files)

    def taken(self, answer: Answer, sent: Files) -> Results | None:
        """None if the batch is to be tried again, with more files than it was `sent`."""
        if answer is None:
            self._begin()
        if not isinstance(answer, CodeError):
            return answer
        if self.files is not None and _is_plain(name := str(answer.arguments["missing"])):
            self._add([name, *self._matching(f"{escape(name)}/*")])
            if self.files != sent:
                return None
        raise answer

    def _begin(self) -> None:
        if self.files is not None:
            return
        self.files = NO_FILES
        models = [run.rule for run in self._study.runs if keeps_state(run.rule)]
        values = {v for model in models for v in model.given.values() if isinstance(v, str)}
        words = {word for word in {*_words_in(models[0]), *values} if _is_plain(word)}
        self._add(words)
        for pattern in sorted(word for word in words if "*" in word and PurePath(word).suffix):
            names = self._matching(re.sub(r"(\[\*])+", "*", escape(pattern)))
            with suppress(ValueError):  # Too much for a guess. Those that it reads will be missed.
                self._add(names)

    def _matching(self, pattern: str) -> list[str]:
        here = Path(self._origin[1])
        return [str(path.relative_to(here)) for path in here.glob(pattern)]

    def _add(self, names: Iterable[str]) -> None:
        here, files = Path(self._origin[1]), self.files or NO_FILES
        plain = {PurePath(name).as_posix() for name in names}
        new = sorted(n for n in plain - {*files} if not n.endswith(".py") and (here / n).is_file())
        if (total := files.nbytes + sum((here / n).stat().st_size for n in new)) > MOST_BYTES:
            raise TOO_MUCH(name=new[-1], megabytes=total / 2**20)
        self.files = files | files_holding({name: (here / name).read_bytes() for name in new})


def _perform(
    study: Experiment, batch: range, origin: tuple[str, str], files: Files | None
) -> Answer:
    if files is None and _whereabouts() != origin:
        return None
    if files:
        study = replace(study, runs=tuple(run.with_files(files) for run in study.runs))
    try:
        return finish(study.results(batch))
    except CodeError as error:
        if files is None or not error.arguments.get("missing"):
            raise
        return error  # A cluster would log it as a failure.


def _whereabouts() -> tuple[str, str]:
    return platform.node(), str(Path.cwd())


def _is_plain(name: str) -> bool:
    """Whether it could be a path within the working directory."""
    path = PurePath(name)
    within = bool(path.parts) and not path.anchor and ".." not in path.parts
    return within and len(name.encode(errors="replace")) <= _LONGEST_PATH and "\0" not in name


def _words_in(model: Model) -> Iterator[str]:
    """Its texts, with a * for each gap in an f-string."""
    if not (source := model.program.source):
        function = model.program.code
        names = getattr(function, "__globals__", {})
        yield from (value for value in names.values() if isinstance(value, str))
        yield from _constants_in(getattr(function, "__code__", None))
        return
    for node in ast.walk(source.tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.JoinedStr):
            yield "".join(str(p.value) if isinstance(p, ast.Constant) else "*" for p in node.values)


def _constants_in(code: object) -> Iterator[str]:
    for constant in code.co_consts if isinstance(code, CodeType) else ():
        yield from [constant] if isinstance(constant, str) else _constants_in(constant)
