"""Cells at rest: rectangles, sparse blocks, the quadtree, and the pattern that holds them."""
