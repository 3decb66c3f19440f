"""Which contagion and recovery explain an outbreak of flu?

flu.csv counts the boys in bed, of 763 at an English boarding school in 1978:
"Influenza in a boarding school", British Medical Journal, 4 March 1978.
"""

import matplotlib.pyplot as plt
import numpy as np

from lifelab import neighbours, read_array, run_experiment

HEALTHY, ILL, IMMUNE = range(3)


def one_day(world, rng, contagion=2.0, recovery=0.4):
    """A boy meets those beside him a little, and the whole school a lot."""
    ill = world == ILL
    exposure = 0.2 * neighbours(ill) / 8 + 0.8 * ill.mean()
    draws = rng.random(world.shape)
    caught = (world == HEALTHY) & (draws < 1 - np.exp(-contagion * exposure))
    cured = ill & (draws < recovery)
    world = world + caught + cured
    return world, {"in_bed": (world == ILL).sum()}


if __name__ == "__main__":
    days, in_bed = read_array("flu.csv").T
    school = np.zeros((7, 109), int)  # 763 cells
    school[3, [0, 36, 72]] = ILL
    rows = run_experiment(
        rule=one_day,
        start=school,
        vary={
            "contagion": [1.6, 2.0, 2.4, 2.8, 3.2],
            "recovery": [0.3, 0.4, 0.5, 0.6, 0.7],
        },
        trials=8,
        observed=(days, in_bed),
        curve="in_bed",
    )
    best = rows.best
    print(f"contagion = {best['contagion']}, recovery = {best['recovery']}")
    print(f"the closest trial is off by about {best['error']:.0f} boys a day")

    series = rows.run(best).series(days[-1])
    plt.plot(days, in_bed, "o", label="observed")
    plt.plot(series["generation"], series["in_bed"], label="model")
    plt.xlabel("day")
    plt.ylabel("boys in bed")
    plt.title("Flu in a boarding school")
    plt.legend()
    plt.show()
