"""Life Lab: Conway's Game of Life as a laboratory."""
