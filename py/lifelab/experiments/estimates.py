"""Means with 95% confidence intervals, from exact sums."""

from fractions import Fraction
from math import ldexp, sqrt
from typing import TypedDict

Exact = int | Fraction

_NORMAL = 1.959964
_STUDENT = {1: 12.706205, 2: 4.302653, 3: 3.182446, 4: 2.776445}


class Estimate(TypedDict):
    mean: float
    margin: float | None
    """Half the width of the interval. One trial gives none."""


def mean_of(count: int, total: Exact, squares: Exact, unit: int = 1) -> Estimate:
    """The mean of `count` numbers, in this unit, given their sum and the sum of their squares."""
    deviations = Fraction(count * squares - total**2, count)
    # The square of a tiny or a vast number is no float, so its power of two is set aside.
    half = (deviations.numerator.bit_length() - deviations.denominator.bit_length()) // 2
    error = _standard_error(count, float(deviations / Fraction(4) ** half))
    margin = None if error is None else ldexp(error, half) * student_t(count - 1) / unit
    return {"mean": float(total / count / unit), "margin": margin}


def share_of(count: int, part: tuple[int, int], whole: tuple[int, int], products: int) -> Estimate:
    """The share of one total in another; each is given as a sum and a sum of squares over trials.

    Things from one trial are not independent (blinkers come in fours), so the spread is taken
    between trials, of how far each is from the overall share.
    """
    (some, some_squares), (total, total_squares) = part, whole
    residuals = some_squares * total**2 - 2 * products * some * total + total_squares * some**2
    error = _standard_error(count, residuals / total**2)
    margin = None if error is None else error * student_t(count - 1) * count / total
    return {"mean": some / total, "margin": margin}


def student_t(freedom: int) -> float:
    """How many standard errors a 95% interval reaches either way; from 5 on, by Fisher's series."""
    z = _NORMAL
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return _STUDENT.get(freedom) or sum(term / freedom**i for i, term in enumerate(terms))


def _standard_error(count: int, squared_deviations: float) -> float | None:
    return sqrt(squared_deviations / (count - 1) / count) if count > 1 else None
