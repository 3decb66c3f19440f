"""Programs with a window, in the forms that students bring, and a way to run one as it is."""

import copy
import random
import sys
from types import SimpleNamespace
from unittest import mock

import numpy as np

COURSE = '''# -*- coding: utf-8 -*-
# 第三次作业
import pygame, sys, time
import numpy as np
from pygame.locals import *

# 棋盘的大小
COLUMNS = 12
ROWS = 7  # 不要太大

pygame.pressed = False
pygame.world = np.zeros((ROWS, COLUMNS))

# 一个方块
class Cell(pygame.sprite.Sprite):
    side = 8

    def __init__(self, corner):
        self.image = pygame.Surface([self.side] * 2)

def draw():
    for y, x in np.argwhere(pygame.world):
        screen.blit(Cell((x, y)).image, (x * Cell.side, y * Cell.side))

# 下一代
def next_generation():
    """B36/S23"""
    上下 = sum(np.roll(pygame.world, d, 0) for d in (-1, 0, 1))
    n = sum(np.roll(上下, d, 1) for d in (-1, 0, 1)) - pygame.world  # 不算自己
    pygame.world = np.where(pygame.world, (n == 2) | (n == 3), (n == 3) | (n == 6)).astype('int')

def init():
    pygame.world.fill(0)
    pygame.world[2:5, 3] = pygame.world[2, 4] = pygame.world[3, 2] = 1
    # 画出来
    draw()
    return 'Stop'

def stop():
    for event in pygame.event.get():
        if event.type == KEYDOWN:
            return 'Move'
        if pygame.pressed:
            x, y = pygame.mouse.get_pos()
            pygame.world[y // Cell.side][x // Cell.side] = 1
    return 'Stop'

pygame.last = 0

def move():
    for event in pygame.event.get():
        if event.type == QUIT:
            sys.exit()
    if time.time() - pygame.last > -1:
        next_generation()
        draw()
        pygame.last = time.time()
    return 'Move'

if __name__ == '__main__':
    actions = {'Reset': init, 'Stop': stop, 'Move': move}
    state = 'Reset'
    pygame.init()
    screen = pygame.display.set_mode((COLUMNS * Cell.side, ROWS * Cell.side))
    while True:
        state = actions[state]()
        pygame.display.update()
'''

LISTS = '''"""Excitable cells."""
import random
import pygame as pg

pg.init()
W, H, ZOOM = 90, 60, 10
screen = pg.display.set_mode((W, H)); clock = pg.time.Clock()
cols, rows = W // ZOOM, H // ZOOM
RED = pg.Color("red")
start = 2

def blank():
\treturn [[0] * cols for _ in range(rows)]

def spark(table, y, x):
\ttable[y][x] = 1

grid, spare = blank(), blank()
for y in range(rows):
\tfor x in range(cols):
\t\tgrid[y][x] = random.choice([0, 0, start])  # a third rest
spark(grid, 3, 3)
ticks = 0

def lit(y, x):
\treturn any(grid[(y + i) % rows][(x + j) % cols] == 1 for i in (-1, 0, 1) for j in (-1, 0, 1))

def invert():
\tglobal grid
\tgrid = [[2 - cell for cell in row] for row in grid]

def advance():
\tglobal grid, spare, ticks
\tticks += 1
\tfor y in range(rows):
\t\tfor x in range(cols):
\t\t\tspare[y][x] = (grid[y][x] + 1) % 3 if grid[y][x] or lit(y, x) or ticks == 4 else 0
\t\t\tif spare[y][x]:
\t\t\t\tbox = pg.Rect(x * ZOOM, y * ZOOM, ZOOM, ZOOM)
\t\t\t\tpg.draw.rect(screen, RED, box)
\tgrid, spare = spare, grid

paused = False
while True:
\tfor e in pg.event.get():
\t\tif e.type == pg.QUIT:
\t\t\tinvert()
\t\t\tpaused = not paused
\tif not paused:
\t\tadvance()
\tpg.display.set_caption(str(grid[0][0]))
\tpg.display.update()
'''

HEAT = """import numpy
import pygame

SIZE = 6
heat: numpy.ndarray = numpy.zeros((SIZE, SIZE + 1))
frozen = False

def flow():
    heat[1:-1, 1:-1] = (heat[:-2, 1:-1] + heat[2:, 1:-1] + heat[1:-1, :-2] + heat[1:-1, 2:]) / 4

def tick():
    if not frozen:
        flow()

def main():
    global frozen
    screen = pygame.display.set_mode((60, 60))
    heat[0] = 100
    running = True
    while running:
        for event in pygame.event.get():
            frozen = event.type == pygame.QUIT
        tick()
        pygame.surfarray.blit_array(screen, heat)
        pygame.display.update()

if __name__ == "__main__":
    main()
"""


class _EnoughError(Exception):
    pass


def plain_frames(source, array, count, key):
    """The array at each `display.update()`, with a key going down in each frame."""
    pygame, names, frames = mock.MagicMock(), {"__name__": "__main__"}, []
    pygame.sprite.Sprite = object
    pygame.event.get.return_value = [SimpleNamespace(type="down")]

    def update():
        frames.append(np.array(copy.deepcopy(eval(array, names))))
        if len(frames) == count:
            raise _EnoughError

    pygame.display.update = update
    constants = SimpleNamespace(__all__=["KEYDOWN", "QUIT"], KEYDOWN="down", QUIT="quit")
    random.seed(key)
    with mock.patch.dict(sys.modules, {"pygame": pygame, "pygame.locals": constants}):
        try:
            exec(source, names)
        except _EnoughError:
            return frames
    raise AssertionError("The program ended.")
