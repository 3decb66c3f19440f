"""Functions as students write them, right and wrong."""

from pathlib import Path

FORMULA = (Path(__file__).parents[1] / "js" / "code" / "formula.py").read_text(encoding="utf-8")
HIGHLIFE = FORMULA.replace("return (n == 3)", "return ((world == 0) & (n == 6)) | (n == 3)")
COUNTS_ITSELF = FORMULA.replace("(i, j) != (0, 0)", "True")
LOOPS = """
def next_generation(world):
    height, width = world.shape
    new = world.copy()
    for y in range(height):
        for x in range(width):
            n = -world[y][x]
            for row in (y - 1, y, y + 1):
                for column in (x - 1, x, x + 1):
                    n += world[row % height][column % width]
            new[y][x] = n == 3 or (n == 2 and world[y][x])
    return new
"""


def function(*lines):
    return "import numpy as np\ndef next_generation(world):\n    " + "\n    ".join(lines) + "\n"
