"""A PyCX program that has been loaded: its three functions, its setters and its globals."""

from collections.abc import Callable, Collection
from types import ModuleType
from typing import Any, NamedTuple

from lifelab.errors import Problem
from lifelab.rules.model.pycx.canvas import Canvas, Marks, Sketch
from lifelab.rules.model.pycx.dots import place_of
from lifelab.rules.model.pycx.tables import Path, variables_in
from lifelab.rules.programs.kinds import PYCX_FUNCTIONS

NO_FUNCTIONS = Problem(
    "no_function",
    "A PyCX program needs three functions, as in: "
    "pycxsimulator.GUI().start(func=[initialize, observe, update])",
    "PyCX 程序需要三个函数，例如：pycxsimulator.GUI().start(func=[initialize, observe, update])",
)

_KEY = "the program"


class Textbook(NamedTuple):
    top: dict[str, Any]
    used: Collection[str]
    """The names that its source reads."""
    canvas: Canvas
    held: ModuleType
    """Whatever is put here is part of the state."""

    def hold(self) -> None:
        functions = [*(self.canvas.functions or map(self.top.get, PYCX_FUNCTIONS))]
        if len(functions) != len(PYCX_FUNCTIONS) or not all(map(callable, functions)):
            raise NO_FUNCTIONS()
        setters = {setter.__name__: setter for setter in self.canvas.setters}
        kept = dict(zip(PYCX_FUNCTIONS, functions, strict=True))
        setattr(self.held, _KEY, {**kept, "setters": setters, "set": {}})

    @property
    def kept(self) -> dict[str, Any]:
        """That of the state whose code is running."""
        return vars(self.held)[_KEY]  # type: ignore[no-any-return]

    @property
    def variables(self) -> dict[Path, Any]:
        return variables_in(self.top, self.used)

    def observed(self, on_error: Callable[[Exception], object]) -> Sketch:
        """If it draws nothing, its `agents` are taken as drawn."""
        sketch = self.canvas.sketch = Sketch()
        try:
            self.kept["observe"]()
        except Exception as error:  # It is for the eye, so the run can go on
            on_error(error)
        self.canvas.sketch = Sketch()
        agents = self.top.get("agents") if not (sketch.images or sketch.points) else None
        if isinstance(agents, list) and (places := [*filter(None, map(place_of, agents))]):
            xs, ys = zip(*places, strict=True)
            sketch.points.append(Marks(None, xs, ys, None, None))
        return sketch
