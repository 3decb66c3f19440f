"""The stand-in against matplotlib itself: the same data, bins, labels, limits and colours."""

import numpy as np
import png
import pytest

from lifelab.figures.plots.drawing import plot_drawing
from lifelab.standins.matplotlib import cm, colors
from lifelab.work import finish
from standin_checks import assert_alike, check_same_plots, with_real, with_standins

matplotlib = pytest.importorskip("matplotlib")

HEAD = """
import datetime
import numpy as np
import matplotlib.pyplot as plt
from matplotlib import colors
rng = np.random.default_rng(seed)
n = int(rng.integers(2, 30))
x, y, z = rng.normal(size=(3, n)) * 10.0 ** rng.integers(-3, 5, (3, 1))
def pick(*choices):
    return choices[rng.integers(len(choices))]
"""
SCRIPTS = {
    "curves": """
plt.rcParams['font.sans-serif'] = ['SimHei']
y[rng.integers(n)] = pick(np.nan, 1)
plt.plot(x, y, pick('', 'r--', 'o', 'k.-', 'C3:', 'green', '0.5'), label='感染者')
plt.plot(z, pick('-', 'g^'), x, z, alpha=0.5)
plt.plot(x, rng.random((n, 2)), label=['a', '_b'])
plt.step(range(n), z, where='post', c='#123', label='$\\\\log N$')
plt.axhline(pick(0, 1e6), color='gray', ls='--'); plt.axvline(x[0], label='day')
plt.xlabel('代'); plt.ylabel('N'); plt.title('t', fontsize=9); plt.legend(loc='best')
pick(lambda: plt.xlim(5, -2), lambda: plt.ylim(bottom=-1e9), plt.gca().invert_yaxis, plt.grid)()
""",
    "logarithms": """
counts = dict(zip(abs(x), abs(y)))
pick(plt.loglog, plt.semilogx, plt.semilogy)(counts.keys(), counts.values(), 'o')
plt.plot([1, 2, 3], [0, 5, 7]); plt.legend(['measured', 'fitted'])
plt.figure(); plt.plot([pick(0, 3, 100)] * 2); plt.yscale(pick('linear', 'linear'))
plt.show()
""",
    "dots": """
plt.scatter(x, y, label='plain'); plt.scatter(y, x, abs(z), pick('red', ['r'] * n))
plt.scatter(x, z, c=y, cmap='hot', vmin=pick(None, y.min() - 1)); plt.colorbar(label='高度')
plt.errorbar(x, y, pick(1, abs(z), abs(np.array([x, z]))), pick(None, 2), fmt='o-', capsize=3)
plt.savefig('a.png'); plt.show()
""",
    "bars": """
figure, (left, right) = plt.subplots(1, 2, sharey=pick(True, False), figsize=(9, 4))
left.bar(['甲', 'b', 'c'], rng.random(3), yerr=pick(None, 0.1), color=['r', 'g', 'b'], label='u')
bars = left.bar(['b', 'd'], [-1, 2], 0.4, pick(None, [1, 2]), align=pick('center', 'edge'))
for bar in bars:
    left.text(bar.get_x(), bar.get_y(), f'{bar.get_height():.1f} {bar.get_width():.1f}')
pick(right.bar, right.barh)(x, y); right.set(title='右', xlabel='x'); left.legend()
""",
    "areas": """
days = [datetime.date(2020, 1, 30) + datetime.timedelta(day) for day in range(n)]
plt.subplot(211); plt.plot(days, y); plt.fill_between(days, y - 1, pick(0, y + 1), alpha=0.3)
plt.twinx().plot(days, z)
plt.subplot(2, 1, 2); plt.stackplot(range(n), abs(x), abs(y), labels=['S', 'I']); plt.legend()
plt.xticks([0, 40], ['a', 'b']); plt.annotate('peak', (1, 1), (2, 2))
""",
    "ticks": """
acts = [lambda: plt.xticks([-1e6, 0]), lambda: plt.plot(x * 1e7, y), lambda: plt.axhline(y[0])]
plt.plot(x, y); pick(plt.xlim, plt.xlim, lambda: plt.xlim(0, 1))()
for index in rng.permutation(3): acts[index]()
""",
    "pictures": """
cells = pick(rng.random((n, 5)), rng.random((4, n)) < 0.5, rng.integers(-9, 900, (n, n)),
    rng.random((n, 3, 3)), rng.integers(0, 256, (2, n, 4)), [[1, np.nan], [2, 3]])
plt.imshow(cells, origin=pick('upper', 'lower'), extent=pick(None, (0, 2, 5, -1), [3, 1, 0, 9]),
    vmax=pick(None, 1000), cmap='binary', interpolation='nearest')
if np.ndim(cells) == 2: plt.colorbar().set_label('$h$')
if pick(0, 1): plt.plot([0, 50], [1, 2])
""",
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_the_same_is_plotted(name):
    for seed in range(5):
        ours, _ = check_same_plots(HEAD + SCRIPTS[name], seed=seed)
        assert ours.plotted


@pytest.mark.parametrize(
    "first",
    [
        "bar([1], [2]",
        "errorbar([1], [2], 1",
        "hist([1]",
        "hist([1], histtype='step'",
        "scatter([1], [2]",
    ],
)
def test_a_legend_gives_each_label_to_matplotlibs_curve(first):
    for label, given in (("", "['a', 'b']"), (", label='a'", "")):
        source = (
            f"plt.{first}{label}); plt.plot([1], c='#123', label='b'); key = plt.legend({given})"
        )
        ours, real = (run(HEAD + source, seed=1) for run in (with_standins, with_real))
        legend, (panel,) = real.names["key"], ours.sent[0]["plot"]["panels"]
        assert [(key["label"], key["pen"]["colour"] == "#112233ff") for key in panel["keys"]] == [
            (text.get_text(), handle.get_color() == "#123")
            if isinstance(handle, matplotlib.lines.Line2D)
            else (text.get_text(), False)
            for text, handle in zip(legend.texts, legend.legend_handles, strict=True)
        ]


HISTOGRAMS = """
data = pick(x, list(x), rng.integers(0, 9, n), x.astype('f4'), [x, y[1:]], rng.random((n, 3)),
    [*x, np.nan], [5] * n)
lengths = [n, n - 1] if isinstance(data, list) and np.ndim(data[0]) else None
weights = pick(None, [rng.random(k) for k in lengths] if lengths else rng.random(np.shape(data)))
bins = pick(None, 3, np.linspace(-50, 50, 6), [-1e6, 0, 1, 4, 1e6],
    'sturges' if weights is None else 7)
heights, edges, _ = plt.hist(data, bins, pick(None, None, (-1e6, 1e6)), pick(False, True), weights,
    pick(False, False, True, -1), log=pick(False, False, True), stacked=pick(False, True),
    rwidth=pick(None, 0.5), align=pick('mid', 'mid', 'left'),
    orientation=pick('vertical', 'vertical', 'horizontal'))
"""


@pytest.mark.filterwarnings("ignore:invalid value")
def test_histograms_have_the_same_bins_heights_and_bars():
    for seed in range(30, 62):
        ours, real = (run(HEAD + HISTOGRAMS, seed=seed) for run in (with_standins, with_real))
        for name in ("heights", "edges"):
            np.testing.assert_array_equal(ours.names[name], real.names[name], strict=True)
        # matplotlib rounds the sides of its bars, so they are compared by their span.
        (drawn,), (wanted,) = ours.plotted[0], real.plotted[0]
        for end in (np.min, np.max):
            np.testing.assert_allclose(
                end(drawn["corners"], 0), end(wanted["corners"], 0), 1e-6, 1e-8
            )
        for name in "xy":
            assert drawn[name]["log"] == wanted[name]["log"]
            if np.nan_to_num(real.names["heights"]).any(axis=-1).all():
                np.testing.assert_allclose(drawn[name]["ends"], wanted[name]["ends"], 1e-5)


def test_a_histogram_of_a_masked_array_spans_what_is_not_masked():
    source = HEAD + "edges = plt.hist(np.ma.masked_greater([0, 1, 4, 99], 5), 2)[1]"
    for run in (with_standins, with_real):
        assert run(source, seed=1).names["edges"].tolist() == [0, 2, 4]


def test_colours_and_colour_maps_are_matplotlibs():
    for name in [*colors.KNOWN["named"], "C7", "0.25", "#abc", "#01020304", "none", "Red"]:
        assert colors.to_hex(name, True) == matplotlib.colors.to_hex(name, True)
    places = np.linspace(-0.1, 1.1, 301)
    for name in cm.colormaps:
        real = matplotlib.colormaps[name]
        assert cm.get_cmap(name).N == real.N or real.N > 256
        assert abs(cm.get_cmap(name)(places) - real(places)).max() < 10 / 255, name


@pytest.mark.parametrize(
    "norm",
    [
        "None",
        "colors.Normalize(2, 6)",
        "colors.LogNorm()",
        "colors.BoundaryNorm([0, 1, 5, 8], 5)",
        "colors.BoundaryNorm([2, 7], 5)",
    ],
)
def test_each_cell_gets_matplotlibs_colour(norm):
    ours, real = check_same_plots(
        f"""{HEAD}
cmap = colors.ListedColormap(['k', 'red', (0, 0.4, 0), '#00f', 'orange'])
cmap.set_over('pink'); cmap.set_bad('grey')
cells = np.ma.masked_equal(rng.integers(0, 10, (8, 8)), 3)
image = plt.imshow(cells, cmap, {norm})
direct = image.cmap(image.norm(np.arange(1, 10)))
""",
        seed=1,
    )
    (layer,) = finish(plot_drawing(ours.sent[0]["plot"], ""))["panels"][0]["layers"]
    wanted = real.names["image"].to_rgba(real.names["cells"]) * 255
    assert layer["bitmap"]["pixels"] == wanted.round().astype(np.uint8).tobytes()
    assert_alike(ours.names["direct"], real.names["direct"])


@pytest.mark.parametrize(
    ("planes", "form"),
    [
        *((1, {"greyscale": True, "bitdepth": depth}) for depth in (1, 8, 16)),
        (1, {"greyscale": True, "transparent": 1}),
        (1, {"palette": [(n, 9, 255 - n) for n in range(256)]}),
        (1, {"palette": [(n, 9, 255 - n, n) for n in range(256)]}),
        (2, {"greyscale": True, "alpha": True}),
        (3, {"greyscale": False}),
        (3, {"greyscale": False, "transparent": (1, 2, 3)}),
        (4, {"greyscale": False, "alpha": True, "bitdepth": 16}),
    ],
)
def test_imread_gives_matplotlibs_numbers(planes, form, tmp_path):
    rows = np.random.default_rng(1).integers(2 ** form.get("bitdepth", 8), size=(4, 5 * planes))
    with (path := tmp_path / "map.png").open("wb") as file:
        png.Writer(5, 4, **form).write(file, rows.tolist())
    source = "import matplotlib.pyplot as plt; pixels = plt.imread(path)"
    ours, real = (run(source, path=path).names["pixels"] for run in (with_standins, with_real))
    np.testing.assert_array_equal(ours, real, strict=True)


def test_pylab_has_the_real_ones_names_for_numbers():
    ours, real = (run("from pylab import *").names for run in (with_standins, with_real))
    numeric = "random", "randint", "choice", "zeros", "power", "max", "sum", "seed", "norm", "fft"
    for name in (*numeric, "time", "sys"):
        assert ours[name] is real[name]
    assert {"cm", "cla", "imshow", "plot", "subplot", "mpl", "np", "plt"} <= {*ours}
