"""Random walkers stick to a cluster. What is its dimension?

Witten and Sander's diffusion-limited aggregation gives about 1.71.
"""

import math
import random

import matplotlib.pyplot as plt
import numpy as np

CLUSTERS, CELLS = 16, 2000  # one cluster alone may be 0.1 off
MIDDLE, SIGHT = 200, 16
STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
DISTANCES = np.hypot(*np.ogrid[-SIGHT : SIGHT + 1, -SIGHT : SIGHT + 1])


def walk(gap, reach):
    """Where a walker from afar first comes beside the cluster."""
    y = x = math.inf
    while True:
        angle = random.uniform(0, math.tau)
        away = math.hypot(y, x)
        if away > 20 * (reach + 5):  # lost: a new one sets out
            y, x, room = 0, 0, reach + 5
        elif away > reach + SIGHT:
            room = away - reach
        else:
            room = gap.item(MIDDLE + y, MIDDLE + x)
        if room == 1:
            return y, x
        if room < 4:
            dy, dx = random.choice(STEPS)
        else:  # Many steps at once, too few to touch anything.
            dy = round((room - 2) * math.sin(angle))
            dx = round((room - 2) * math.cos(angle))
        y, x = y + dy, x + dx


def grow():
    """The y and x of each cell, in the order in which they stuck."""
    gap = np.full((2 * MIDDLE, 2 * MIDDLE), float(SIGHT))  # to the nearest cell
    cells, reach = [], 0
    while len(cells) < CELLS:
        y, x = walk(gap, reach) if cells else (0, 0)
        cells.append((y, x))
        reach = max(reach, math.hypot(y, x))
        top, left = MIDDLE + y - SIGHT, MIDDLE + x - SIGHT
        near = gap[top : top + len(DISTANCES), left : left + len(DISTANCES)]
        np.minimum(near, DISTANCES, out=near)
    return np.array(cells)


random.seed(1)
sizes = np.geomspace(100, CELLS, 12).round().astype(int)
radii = []
for number in range(1, CLUSTERS + 1):
    cells = grow()
    radii.append([np.sqrt(cells[:n].var(axis=0).sum()) for n in sizes])
    print(f"cluster {number} of {CLUSTERS}: radius {radii[-1][-1]:.1f}")

# If n cells have a radius of about n ** (1 / d), then d is 1 over the slope.
radius = np.mean(radii, axis=0)
slope, offset = np.polyfit(np.log(sizes), np.log(radius), 1)
print(f"dimension = {1 / slope:.3f}")

y, x = (cells - cells.min(axis=0)).T
arrival = np.full((y.max() + 1, x.max() + 1), np.nan)
arrival[y, x] = np.arange(CELLS)
plt.imshow(arrival, cmap="plasma")
plt.colorbar(label="order of arrival")
plt.title("The last cluster")
plt.show()

plt.loglog(sizes, radius, "o", label=f"mean of {CLUSTERS} clusters")
fitted = np.exp(offset) * sizes**slope
plt.loglog(sizes, fitted, "--", label=f"dimension {1 / slope:.2f}")
plt.xlabel("cells")
plt.ylabel("radius of gyration")
plt.title("The dimension of an aggregate")
plt.legend()
plt.show()
