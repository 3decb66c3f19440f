"""The stand-in for IPython, with which code from a notebook shows its plots."""

__all__ = ["get_ipython"]


def get_ipython() -> None:
    """As outside a notebook."""
