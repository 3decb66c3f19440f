"""Programs in the form of Sayama's textbook and its PyCX, which run unchanged as models.

Such a program keeps its world in globals. It is given a pylab that draws nothing and notes what it
was asked to (`canvas`). A few steps then show what the board is (`survey`), and `adapter` makes the
functions that a model has.
"""
