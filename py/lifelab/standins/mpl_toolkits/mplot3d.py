"""It can be imported, but nothing is drawn in three dimensions."""

from typing import NoReturn

from lifelab.standins.refusals import NoSuchNameError

__all__ = ["Axes3D"]


def Axes3D(*arguments: object, **options: object) -> NoReturn:
    raise NoSuchNameError.of("Axes3D")
