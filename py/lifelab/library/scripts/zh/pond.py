"""雨落池塘"""
import numpy as np

from lifelab import neighbours

SHAPE = (160, 160)


def start(shape, rng):  # 每个格子有两个数，所以有两个图层。
    return {"height": np.zeros(shape), "speed": np.zeros(shape)}


def next_generation(world, rng, generation, rain=0.08, damping=0.01):
    height, speed = world["height"], world["speed"]
    if generation == 1 or rng.random() < rain:  # 落下一滴雨
        y, x = np.indices(height.shape)
        row, column = rng.integers(height.shape)
        # 试一试：改成 distance = abs(x - column)，波纹就变直了。
        distance = np.hypot(y - row, x - column)
        height += 3 * np.cos(distance / 1.6) * np.exp(-distance**2 / 28)
    # 水面被拉向邻居的平均高度。
    speed += neighbours(height) / 8 - height - damping * speed
    height += speed
    return world, {"waves": height.std()}


def picture(world):  # 红、绿、蓝，各在 0 到 1 之间
    level = world["height"] - world["height"].mean()
    return np.clip([0.05, 0.3, 0.55] + 0.8 * level[:, :, None], 0, 1)
