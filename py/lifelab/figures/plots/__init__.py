"""The plots of scripts as figures: their value, its check, and the drawing that is made of it."""
