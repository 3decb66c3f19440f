"""The colours that a PyCX program's `cmap` gives its states."""

import numpy as np

from lifelab.errors import LifeError


def shades_of(colour_map: object, count: int) -> list[str] | None:
    """From a map's name or list of colours. Greys were chosen for paper, and are not taken."""
    from lifelab.standins.matplotlib import cm, colors

    try:
        listed = isinstance(colour_map, list)
        found = colors.ListedColormap(colour_map) if listed else cm.get_cmap(str(colour_map))
    except (LifeError, ValueError, IndexError):  # It is for the eye, so the run can go on.
        return None
    shades = found(np.linspace(0, 1, count))[:, :3]
    return [*map(colors.to_hex, shades)] if np.ptp(shades, axis=1).any() else None
