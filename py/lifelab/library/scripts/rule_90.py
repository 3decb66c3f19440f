"""Rule 90 draws Sierpinski's triangle. What is its dimension?"""

import matplotlib.pyplot as plt
import numpy as np

import lifelab

ROWS = 512

line = np.zeros(2 * ROWS + 1, int)
line[ROWS] = 1
diagram = lifelab.history(line, ROWS - 1, rule="W90")

# If n rows hold about n ** d cells, then d is the slope on log axes.
rows = 2 ** np.arange(1, 10)
cells = np.array([diagram[:n].sum() for n in rows])
dimension, offset = np.polyfit(np.log(rows), np.log(cells), 1)
print(f"dimension = {dimension:.3f}")
print(f"log 3 / log 2 = {np.log(3) / np.log(2):.3f}")

plt.imshow(diagram[:128, ROWS - 128 : ROWS + 129], cmap="binary")
plt.xlabel("cell")
plt.ylabel("generation")
plt.title("Rule 90 from one cell")
plt.show()

plt.loglog(rows, cells, "o", label="counted")
fitted = np.exp(offset) * rows**dimension
plt.loglog(rows, fitted, "--", label=f"slope {dimension:.3f}")
plt.xlabel("rows")
plt.ylabel("live cells")
plt.title("The dimension of Rule 90")
plt.legend()
plt.show()
