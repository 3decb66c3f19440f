"""A run's data files: their names, their bytes, and the folder in which code finds them."""

MOST_BYTES, MOST_FILES = 64 * 2**20, 200
