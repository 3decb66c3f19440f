"""Programs in the forms of Sayama's textbook, and a way to run one as plain Python."""

import sys
from types import SimpleNamespace
from unittest import mock

import numpy as np

from lifelab.rules.model import seeding

HEAD = "import matplotlib\nmatplotlib.use('TkAgg')\nfrom pylab import *\n"
TAIL = "\nimport pycxsimulator\npycxsimulator.GUI().start(func=[initialize, observe, update])\n"

VOTE = f"""{HEAD}
n = 12
p = 0.45
quorum = 5

def initialize():
    global config, nextconfig, time
    time = 0
    config, nextconfig = zeros([n, n]), zeros([n, n])
    for x in range(n):
        for y in range(n):
            config[x, y] = 1 if random() < p else 0

def observe():
    cla()
    imshow(config, vmin = 0, vmax = 1, cmap = cm.binary)
    title('t = ' + str(time))

def update():
    global config, nextconfig, time
    time += 1
    for x in range(n):
        for y in range(n):
            ayes = sum([config[(x + i) % n, (y + j) % n] for i in (-1, 0, 1) for j in (-1, 0, 1)])
            nextconfig[x, y] = ayes >= quorum
    config, nextconfig = nextconfig, config
{TAIL}"""

RUMOUR = """import pycxsimulator
import matplotlib.pyplot as plt
import random as RD

deaf, keen, telling, bored = range(4)
chance = 0.7

def init():
    global town, told
    town = [[keen if RD.random() < 0.9 else deaf for x in range(14)] for y in range(6)]
    town[3][0] = telling
    told = []

def draw():
    figure, (left, right) = plt.subplots(1, 2)
    left.matshow(town, vmin=0, vmax=3)
    told.append(sum(row.count(bored) for row in town))
    line, = right.plot(told, 'r-')

def step():
    for row in town:
        for x in reversed(range(14)):
            if row[x] == telling:
                row[x] = bored
            elif row[x] == keen and row[x - 1] == telling and RD.random() < eager:
                row[x] = telling

eager = chance
def eagerness(val=eager):
    global eager
    eager = val
    return val

if __name__ == "__main__":
    pycxsimulator.GUI(parameterSetters=[eagerness]).start(func=[init, draw, step])
"""

REACTION = f"""{HEAD}
rows, columns = 8, 10
Du, Dv = 0.1, 0.2

def initialize():
    global u, v
    u, v = 1 + uniform(-0.1, 0.1, (rows, columns)), ones((rows, columns))

def observe():
    for place, field in enumerate([u, v]):
        subplot(1, 2, place + 1)
        imshow(field, vmin=0, vmax=2)

def spread(a):
    return roll(a, 1, 0) + roll(a, -1, 0) + roll(a, 1, 1) + roll(a, -1, 1) - 4 * a

def update():
    global u, v
    u, v = u + Du * spread(u) + 0.1 * (1 - u * v), v + Dv * spread(v) + 0.1 * (u - v)
{TAIL}"""

TRAILS = f"""{HEAD}
class agent:
    pass

def initialize():
    global agents, scent
    agents, scent = [agent() for i in range(9)], zeros([8, 12])
    for one in agents:
        one.x, one.y = randint(8), randint(12)

def observe():
    imshow(scent, cmap=cm.hot)
    plot([one.y for one in agents], [one.x for one in agents], 'g.')

def update():
    for one in agents:
        one.x, one.y = (one.x + randint(-1, 2)) % 8, (one.y + 1) % 12
        scent[one.x, one.y] += 0.25
{TAIL}"""

POND = f"""{HEAD}
import copy

class agent:
    pass

def initialize():
    global agents, history
    agents, history = [], []
    for i in range(20):
        one = agent()
        one.type, one.x, one.y = 'carp' if i < 15 else 'pike', random(), random()
        agents.append(one)

def observe():
    subplot(2, 1, 1)
    for kind, style in [('carp', 'b.'), ('pike', 'ro')]:
        some = [one for one in agents if one.type == kind]
        plot([one.x for one in some], [one.y for one in some], style)
    axis([0, 1, 0, 1])
    subplot(2, 1, 2)
    plot(history, label='fish')

def update():
    for one in agents:
        one.x = clip(one.x + normal(0, 0.05), 0, 1)
    if agents:
        agents.append(copy.copy(choice(agents)))
    history.append(len(agents))
{TAIL}"""


def plain_run(source, seed, generations):
    """Its globals after so many, with NumPy for pylab, and with the lab's seed for each step."""
    pylab = mock.MagicMock()
    drawing = ["cla", "imshow", "title", "cm", "subplot", "plot", "axis"]
    numeric = {n: getattr(m, n) for m in (np, np.random) for n in m.__all__ if n in source}
    pylab.configure_mock(**numeric, __all__=[*numeric, *drawing])
    matplotlib, simulator, names = mock.MagicMock(), mock.Mock(), {"__name__": "__main__"}
    axes = mock.Mock(), SimpleNamespace(plot=lambda *_: [None])
    matplotlib.pyplot.subplots.return_value = None, axes
    modules = {"pylab": pylab, "matplotlib": matplotlib, "pycxsimulator": simulator}
    with mock.patch.dict(sys.modules, {**modules, "matplotlib.pyplot": matplotlib.pyplot}):
        exec(source, names)
    initialize, observe, update = simulator.GUI().start.call_args.kwargs["func"]
    for generation in (None, *range(generations)):
        with seeding.modules_seeded(seeding.key_for(seed, generation), restore=True):
            (initialize if generation is None else update)()
            observe()
    return SimpleNamespace(**names)
