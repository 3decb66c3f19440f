"""Life Lab: Conway's Game of Life as a laboratory. docs/python.md teaches these names."""

from importlib import import_module
from typing import TYPE_CHECKING

from lifelab.errors import LifeError as LifeError

if TYPE_CHECKING:
    from lifelab.api.board import current_run as current_run
    from lifelab.api.experiments import run_experiment as run_experiment
    from lifelab.api.neighbourhoods import neighbors as neighbors
    from lifelab.api.neighbourhoods import neighbours as neighbours
    from lifelab.api.patterns import Pattern as Pattern
    from lifelab.api.patterns import pattern as pattern
    from lifelab.api.patterns import read_array as read_array
    from lifelab.api.patterns import read_pattern as read_pattern
    from lifelab.api.rules import model as model
    from lifelab.api.rules import read_model as read_model
    from lifelab.api.rules import read_rule as read_rule
    from lifelab.api.runs import read_run as read_run
    from lifelab.api.runs import simulate as simulate
    from lifelab.api.stepping import history as history
    from lifelab.api.stepping import step as step
else:
    # The page imports the package before it is ready, so each name is loaded when first used.
    _HOMES = {
        "Pattern": "patterns",
        "current_run": "board",
        "history": "stepping",
        "model": "rules",
        "neighbors": "neighbourhoods",
        "neighbours": "neighbourhoods",
        "pattern": "patterns",
        "read_array": "patterns",
        "read_model": "rules",
        "read_pattern": "patterns",
        "read_rule": "rules",
        "read_run": "runs",
        "run_experiment": "experiments",
        "simulate": "runs",
        "step": "stepping",
    }
    __all__ = ["LifeError", *_HOMES]

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'lifelab' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"lifelab.api.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*__all__, *(name for name in globals() if name.startswith("__"))})
