"""`matplotlib.style`. Plots have one look here."""

from contextlib import AbstractContextManager, nullcontext

from lifelab.standins.output import pass_over

__all__ = ["available", "context", "use"]

available = ["default"]


def use(style: object) -> None:
    pass_over("style.use")


def context(style: object) -> AbstractContextManager[None]:
    pass_over("style.context")
    return nullcontext()
