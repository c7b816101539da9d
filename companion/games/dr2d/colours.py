"""The colours of the robots' cubes."""

from companion.text import _

SEAT_COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "black")
COLOUR_NAMES = {
    "red": _("red"),
    "blue": _("blue"),
    "green": _("green"),
    "yellow": _("yellow"),
    "purple": _("purple"),
    "orange": _("orange"),
    "black": _("black"),
    "pink": _("pink"),
    "other": _("pale"),
}
