"""The stand-in against SciPy itself, over seeded random calls."""

import numpy as np
import pytest

from lifelab.standins.scipy import ndimage, signal
from standin_checks import with_standins

real_signal = pytest.importorskip("scipy.signal")
real_ndimage = pytest.importorskip("scipy.ndimage")

DTYPES = [bool, np.uint8, np.int8, np.int32, np.int64, np.float32, np.float64]


def some_array(rng, shape):
    dtype = np.dtype(rng.choice(DTYPES))
    if dtype.kind == "f":
        values = rng.normal(size=shape) * 3 * (rng.random(shape) < 0.8)
        return (values.round() if rng.random() < 0.3 else values).astype(dtype)
    return rng.integers(-2 * (dtype.kind == "i"), rng.choice([2, 5, 120]), shape).astype(dtype)


def check_same(ours, real, *arguments, **options):
    try:
        wanted = real(*arguments, **options)
    except (ValueError, RuntimeError) as error:
        with pytest.raises(type(error)):
            ours(*arguments, **options)
        return
    got = ours(*arguments, **options)
    said = f"{arguments} {options}"
    if wanted.dtype.kind in "fc":
        slack = 1000 * np.finfo(wanted.dtype).eps
        np.testing.assert_allclose(got, wanted, slack, slack, err_msg=said, strict=True)
    else:
        np.testing.assert_array_equal(got, wanted, said, strict=True)


@pytest.mark.parametrize("name", ["convolve2d", "correlate2d"])
def test_signal_gives_scipys_numbers_and_dtypes(name):
    rng = np.random.default_rng(1)
    for _ in range(600):
        cells, weights = (some_array(rng, rng.integers(1, most, 2)) for most in (9, 6))
        if cells.dtype.kind == "f" and rng.random() < 0.2:
            cells.flat[0] = np.nan
        if rng.random() < 0.05:
            weights = weights * (1 + 2j)
        mode, boundary = rng.choice(["full", "same", "valid"]), rng.choice(["fill", "wrap", "symm"])
        functions = getattr(signal, name), getattr(real_signal, name)
        check_same(*functions, cells, weights, str(mode), str(boundary), int(rng.integers(3)))


@pytest.mark.parametrize("name", ["convolve", "correlate"])
def test_ndimage_gives_scipys_numbers_and_dtypes(name):
    rng = np.random.default_rng(2)
    modes = ["reflect", "constant", "nearest", "mirror", "wrap", "grid-wrap", "grid-constant"]
    for _ in range(600):
        rank = rng.integers(1, 4)
        cells, weights = (some_array(rng, rng.integers(1, most, rank)) for most in (8, 5))
        options = {"mode": str(rng.choice(modes)), "cval": rng.choice([0, 0, 1, 2.5])}
        if rng.random() < 0.4:
            options["origin"] = rng.integers(-1, 2, rank).tolist() if rng.random() < 0.5 else -1
        if rng.random() < 0.3:
            options["output"] = rng.choice([np.int32, np.float32, np.float64])
        check_same(getattr(ndimage, name), getattr(real_ndimage, name), cells, weights, **options)


def test_an_output_array_is_filled_even_if_it_is_the_input():
    cells = np.arange(12).reshape(3, 4)
    wanted = real_ndimage.convolve(cells, np.ones((3, 3)))
    assert ndimage.convolve(cells, np.ones((3, 3)), cells) is cells
    assert (cells == wanted).all()
    labels = np.empty((1, 3), int)
    assert ndimage.label([[1, 0, 1]], output=labels) == 2
    assert labels.tolist() == [[1, 0, 2]]


def test_clusters_have_scipys_numbers():
    rng = np.random.default_rng(3)
    for turn in range(400):
        rank = rng.integers(1, 4)
        shape = (300, 300) if turn < 5 else rng.integers(0, 14, rank)
        cells = (rng.random(shape) < (0.59 if turn < 5 else rng.random())) * rng.choice([1, -0.5])
        odd = rng.random([3] * cells.ndim) < 0.3
        full = ndimage.generate_binary_structure(cells.ndim, 2)
        assert (full == real_ndimage.generate_binary_structure(cells.ndim, 2)).all()
        structure = [None, full, np.ones_like(odd), odd | np.flip(odd)][turn % 4]
        labels, count = ndimage.label(cells, structure)
        wanted, number = real_ndimage.label(cells, structure)
        np.testing.assert_array_equal(labels, wanted, f"{cells} {structure}", strict=True)
        assert count == number


def test_the_older_names_of_ndimages_parts_still_import():
    ran = with_standins("""
import scipy.ndimage
from scipy.ndimage.measurements import label
from scipy.ndimage import morphology
print(scipy.ndimage.filters.convolve([1, 2], [3]), label([1, 0, 1])[1])
print(morphology.generate_binary_structure(2, 1).sum())
""")
    assert ran.printed == "[3 6] 2\n5\n"
