"""A fire spreads over a picture of the land. Does the river stop it?

terrain.png is an invented landscape. Paint your own in the same colours.
"""

import matplotlib.pyplot as plt
import numpy as np

from lifelab import neighbours, read_array

# Red, green and blue, and the chance that one burning neighbour lights it.
LAND = {
    "water": ((60, 130, 200), 0.0),
    "rock": ((150, 150, 150), 0.02),
    "grass": ((190, 215, 120), 0.28),
    "forest": ((40, 120, 60), 0.55),
}
SPARK = (60, 20)  # y, x

picture = read_array("terrain.png")[..., :3]
colours = np.array([colour for colour, _ in LAND.values()])
# Each pixel is the land whose colour is nearest to its own.
land = abs(picture[:, :, None] - colours).sum(axis=-1).argmin(axis=-1)
catches = np.array([chance for _, chance in LAND.values()])[land]

rng = np.random.default_rng(1)
burning = np.zeros(land.shape, bool)
burning[SPARK] = True
caught = np.where(burning, 0, np.nan)  # the generation at which each cell did
generation = 0
while burning.any():
    generation += 1
    risk = 1 - (1 - catches) ** neighbours(burning, edges="walls")
    burning = np.isnan(caught) & (rng.random(land.shape) < risk)
    caught[burning] = generation

print(f"the fire lasted {generation} generations")
burnt = [100 * np.isfinite(caught[land == n]).mean() for n in range(len(LAND))]
for name, share in zip(LAND, burnt, strict=True):
    print(f"{name}: {share:.0f}% burnt")

plt.imshow(picture)
plt.title("The land")
plt.show()

plt.imshow(caught, cmap="inferno")
plt.colorbar(label="generation")
plt.title("When each cell caught fire")
plt.show()

plt.bar(list(LAND), burnt)
plt.ylabel("burnt (%)")
plt.title("What the fire took")
plt.show()
