"""雨落池塘

每个格子有两个数，所以世界有两个图层。
"""
import numpy as np

from lifelab import neighbours

SHAPE = (160, 160)
RANGES = {"height": (-1, 1), "rain": (0, 0.5), "damping": (0, 0.1)}


def start(shape, rng):
    return {"height": np.zeros(shape), "speed": np.zeros(shape)}


def next_generation(world, rng, generation, rain=0.06, damping=0.01):
    height, speed = world["height"], world["speed"]
    if generation == 1 or rng.random() < rain:  # 落下一滴雨
        y, x = np.indices(height.shape)
        row, column = rng.integers(height.shape)
        distance = np.hypot(y - row, x - column)
        # 试一试：把上一行改成 abs(x - column)，波纹就变直了。
        height += 3 * np.cos(distance) * np.exp(-distance**2 / 16)
    # 水面被拉向邻居的平均高度。
    speed += neighbours(height) / 8 - height
    speed *= 1 - damping
    height += speed
    return world, {"waves": height.std()}
