"""What the stand-ins show, note and refuse, in scripts and in models."""

import gc

import numpy as np
import pytest

from lifelab import read_model, simulate
from lifelab.errors import LifeError
from lifelab.standins import output, plotting
from lifelab.standins.matplotlib._artists import Artist
from standin_checks import standing_in, with_standins

HEAD = "import numpy as np, matplotlib.pyplot as plt\n"
NOTEBOOK = "from IPython.display import clear_output, display\n"


def titles(source):
    return [panels[0]["title"] for panels in with_standins(HEAD + source).plotted]


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("plt.title('a'); plt.show(); plt.title('b'); plt.show(); plt.show()", "ab"),
        ("plt.title('a'); plt.figure(); plt.title('b')", "ab"),
        ("plt.figure(2); plt.title('b'); plt.figure(1); plt.title('a'); plt.show()", "ab"),
        ("plt.figure(1); plt.figure(2); plt.title('b'); plt.figure(1); plt.title('a')", "ab"),
        ("plt.title('a'); plt.close(); plt.figure()", ""),
        ("plt.title('a'); plt.savefig('a'); plt.savefig('a.svg'); plt.show()", "a"),
        ("for t in 'abc': plt.clf(); plt.title(t); plt.savefig(t)", "abc"),
        ("for t in 'abc': plt.cla(); plt.title(t); plt.pause(9)\nplt.close()", "c"),
        ("plt.ion()\nfor t in 'abc': plt.title(t); plt.show()", "c"),
        ("plt.gca().title.set_text('a')", "a"),
        (NOTEBOOK + "for t in 'abc': plt.title(t); display(plt.gcf())", "abc"),
        (NOTEBOOK + "for t in 'abc': clear_output(); plt.title(t); plt.show()", "c"),
        (NOTEBOOK + "for t in 'abc': plt.title(t); display(plt.gcf()); clear_output(True)", "ac"),
        (NOTEBOOK + "clear_output()\nfor t in 'ab': plt.title(t); plt.show()", "ab"),
        (NOTEBOOK + "for t in 'ab': clear_output(); plt.title(t); plt.savefig(t)", "ab"),
    ],
)
def test_each_figure_is_shown_once(source, shown):
    assert titles(source) == list(shown)


def test_a_console_goes_on_with_the_figure_and_a_new_run_does_not():
    sent = []
    with standing_in():
        for line, keep in [("plt.plot([1])", False), ("plt.plot([2])", True), ("1", True)] * 2:
            with plotting(sent.append, print, keep):
                exec(HEAD + line, {})
    assert [len(one["plot"]["panels"][0]["layers"]) for one in sent] == [1, 2, 1, 2]


@pytest.mark.parametrize(("end", "error"), [("", LifeError), ("1 / 0", ZeroDivisionError)])
def test_a_figure_that_cannot_be_shown_hides_no_other_and_no_error(end, error):
    source = "plt.imshow([[1]]); plt.yscale('log'); plt.figure(); plt.title('b')\n"
    sent = []
    with standing_in(), pytest.raises(error), plotting(sent.append, print):
        exec(HEAD + source + end, {})
    assert [one["plot"]["panels"][0]["title"] for one in sent] == ["b"]


def test_a_plot_holds_the_array_as_it_was():
    ran = with_standins(HEAD + "a = np.ones((2, 2)); plt.imshow(a); plt.plot(a[0]); a[:] = 7")
    (panel,) = ran.plotted[0]
    assert panel["pictures"][0]["cells"].max() == panel["lines"][0]["points"].max() == 1


def test_saved_files_keep_their_names():
    names = ["out/火.PNG", "C:\\\\a\\\\b.svg", "p_0.5", "c.pdf"]
    ran = with_standins(HEAD + f"plt.plot([1])\nfor name in {names}: plt.savefig(name)")
    assert [one["file"] for one in ran.sent] == ["火.PNG", "b.svg", "p_0.5.png", "c.svg"]
    assert "“c.pdf” is offered as “c.svg”" in ran.notes[0]["en"]


def test_style_is_passed_over_in_one_note_and_chinese_fonts_need_none():
    fonts = "plt.rcParams['font.sans-serif'] = ['SimHei']; plt.rc('axes', unicode_minus=False)\n"
    assert not with_standins(HEAD + fonts + "plt.plot([1], 'r', lw=2); plt.tight_layout()").notes
    (note,) = with_standins(f"""{HEAD}
import matplotlib.dates as dates
from matplotlib.font_manager import FontProperties
from mpl_toolkits.axes_grid1 import make_axes_locatable
from mpl_toolkits.mplot3d import Axes3D
plt.style.use('ggplot')
figure, ax = plt.subplots(dpi=200, constrained_layout=True)
bars = ax.bar(['a', 'b'], [1, 2], hatch='//'); ax.legend(bars, 'ab'); ax.bar_label(bars)
ax.set_xticklabels(ax.get_xticklabels(), rotation=45); plt.setp(ax.get_xticklabels(), ha='right')
ax.spines['top'].set_visible(False); ax.xaxis.set_major_formatter(dates.DateFormatter('%b'))
ax.set_xlabel('天', fontproperties=FontProperties(fname='simhei.ttf')); ax.set_facecolor('k')
figure.colorbar(ax.imshow([[1]]), cax=make_axes_locatable(ax).append_axes('right'))
""").notes
    for name in ("stand-in", "style.use", "dpi", "hatch", "rotation", "spines", "set_facecolor"):
        assert name in note["en"]


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("from IPython.display import HTML", "IPython.display.HTML"),
        ("plt.pie([1])", "pyplot.pie"),
        ("plt.gca().contour([[1]])", "Axes.contour"),
        ("import matplotlib.widgets", "matplotlib.widgets"),
        ("from scipy import optimize", "scipy.optimize"),
        ("from scipy.stats import linregress", "scipy.stats"),
        ("from scipy.signal import find_peaks", "scipy.signal.find_peaks"),
        ("import scipy; scipy.ndimage.zoom", "scipy.ndimage.zoom"),
        ("import scipy; scipy.ndimage.convolve([1], [1], axes=0)", "axes"),
        ("plt.imshow([[1]], cmap='nonesuch')", "nonesuch"),
        ("import io; plt.imread(io.BytesIO(b'BM'))", "PNG"),
        ("plt.hist([1], bottom=2)", "bottom"),
        ("plt.hist([1], normed=True)", "normed"),
        ("plt.errorbar([1], [1], 1, uplims=True)", "uplims"),
        ("plt.plot([1], transform=plt.gca().transAxes)", "transform"),
        ("plt.yscale('symlog')", "symlog"),
        ("plt.imshow([[1]]); plt.yscale('log')", "log"),
        ("plt.subplot(projection='3d')", "3d"),
        ("plt.pcolormesh([0, 1, 9], [0, 1], [[1, 2]])", "X, Y"),
        ("plt.gca().set_xticklabels(['a'])", "set_xticks"),
        ("plt.gca().xaxis.set_major_formatter(lambda x, _: 2 * x)", "formatter"),
        ("from matplotlib.animation import FuncAnimation as F; F(plt.gcf(), 0)", "next_generation"),
        ("plt.subplots(20, 20)", "256"),
    ],
)
def test_what_is_lacking_is_refused_by_name(source, named):
    with pytest.raises(LifeError) as refused:
        with_standins(HEAD + source)
    said = refused.value.phrase
    assert named in said["en"] and "stand-in" in said["en"]
    assert named in said["zh"] and "替身" in said["zh"]


def test_a_run_shows_only_so_many_plots():
    ran = with_standins(HEAD + "for n in range(65): plt.title(n); plt.show()")
    assert len(ran.sent) == 60
    assert "the other 5" in ran.notes[0]["en"]


MODEL = """
import matplotlib
matplotlib.use("TkAgg")
import matplotlib.animation
from matplotlib.colors import ListedColormap
from pylab import *
from scipy.signal import convolve2d

fig, ax = subplots()

def next_generation(world):
    ax.plot(world[0]); figure(); subplot(121); hist(world.ravel())
    imshow(world, cmap=ListedColormap([cm.binary(0.0), "r"])); colorbar(); show(); savefig("a.png")
    near = convolve2d(world, ones((3, 3), int), "same", "wrap") - world
    return (near == 3) | (world & (near == 2))
"""


def test_a_model_may_plot_and_nothing_piles_up():
    start = np.random.default_rng(1).integers(0, 2, (12, 12))
    with standing_in():
        run = simulate(read_model(MODEL), start)
        gc.collect()
        before = sum(isinstance(one, Artist) for one in gc.get_objects())
        world = run.world(30)
        gc.collect()
        assert sum(isinstance(one, Artist) for one in gc.get_objects()) < before + 5
        assert len(output.open_figures) <= 1
    assert (world == simulate("B3/S23:T12,12", start).world(30)).all()


@pytest.mark.parametrize("pylab", ["pylab import *", "matplotlib.pylab import randint"])
def test_convolving_is_no_luck_and_pylabs_luck_follows_the_seed(pylab):
    with standing_in():
        head = "from scipy import ndimage\ndef next_generation(world):\n    return "
        assert read_model(head + "ndimage.convolve(world, [[1, 0]])").deterministic
        lucky = read_model(f"from {pylab}\n{head}randint(2, size=world.shape)")
        worlds = [simulate(lucky, np.zeros((9, 9), int), seed=seed).world(2) for seed in (1, 1, 2)]
    assert (worlds[0] == worlds[1]).all() and (worlds[0] != worlds[2]).any()
