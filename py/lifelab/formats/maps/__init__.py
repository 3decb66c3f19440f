"""Tables, rasters and pictures: their numbers, and which of them is which state."""
