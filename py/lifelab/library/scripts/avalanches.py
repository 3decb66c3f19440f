"""Grains fall on a sandpile. How common is an avalanche of each size?"""

import matplotlib.pyplot as plt
import numpy as np

import lifelab

GRAINS = 2500

run = lifelab.simulate(lifelab.model("sandpile"), seed=1)
topplings = run.series(GRAINS)["avalanche"]
sizes = topplings[topplings > 0]
print(f"{len(sizes)} of {GRAINS} grains set off an avalanche")

# Each bin is twice as wide as the last, so divide its count by its width.
edges = 2 ** np.arange(int(np.log2(sizes.max())) + 2)
chance, _ = np.histogram(sizes, edges, density=True)
middles = np.sqrt(edges[:-1] * (edges[1:] - 1.0))

# The board's size cuts the largest avalanches short, so fit the smaller ones.
small = middles < 500
slope, offset = np.polyfit(np.log(middles[small]), np.log(chance[small]), 1)
print(f"slope = {slope:.2f}")

seen = chance > 0
plt.loglog(middles[seen], chance[seen], "o", label="measured")
fitted = np.exp(offset) * middles[small] ** slope
plt.loglog(middles[small], fitted, "--", label=f"slope {slope:.2f}")
plt.xlabel("topplings in one avalanche")
plt.ylabel("probability")
plt.title("A sandpile's avalanches")
plt.legend()
plt.show()
