"""Making a model of a pygame program whose step takes no arguments and changes one array.

`renaming` makes plain globals of the likes of `pygame.world`, `effects` tells the window's code
from the rest, `parts` finds the step and the start, and `writing` joins the student's lines.
Whatever is unclear is not converted.
"""
