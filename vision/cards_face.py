"""What the camera relies on in a marked card's face, in millimetres from its top left corner.

The marker says which card it is. The chequered border says that a card is there even when its
marker is covered, and does so in any light and from a printer with no colour.
"""

from vision.sheet import Point

SIZE: Point = (36, 48)
SQUARE = 2  # The border is two squares wide.
MARKER_SIDE = 15.4
MARKER_AT: Point = (10.3, 24.6)
