"""What players are told about the camera and their photographs."""

from typing import TYPE_CHECKING

from companion.base.text import Text, _, ngettext
from hardware.cameras.source import Fault
from vision.advice_kinds import Problem

if TYPE_CHECKING:  # The table's process does without OpenCV.
    from vision.placement import NotLocated, Reason

ADVICE: dict[Problem, tuple[Text, Text]] = {
    "too dark": (_("Too dark"), _("Switch on a light, or bring a lamp nearer.")),
    "too bright": (_("Too bright"), _("Move the lamp away, or draw the curtain.")),
    "glare": (_("Glare"), _("A lamp is reflected in the sheet. Move the lamp to one side.")),
    "out of focus": (_("Out of focus"), _("Wipe the lens, and turn it if it has a focusing ring.")),
    "too far": (_("Too far"), _("Move the camera down, until the sheet fills most of the picture.")),
    "too close": (_("A corner is out of view"), _("Move the camera up.")),
    "askew": (_("A corner is out of view"), _("Turn the sheet to lie along the picture.")),
    "corner out of view": (_("A corner is out of view"), _("Slide the sheet towards the middle.")),
    "slanted": (_("Too slanted"), _("Bring the camera more directly above the sheet.")),
    "crooked": (
        _("The sheet is out of shape"),
        _("Lay it flat. If it is taped together, join the pieces again so that the picture runs on."),
    ),
    "covered": (_("Markers are hidden"), _("Clear the black squares along the edges of the sheet.")),
    "no sheet": (_("No sheet in view"), _("Lay the printed sheet under the camera, face up.")),
    "wrong sheet": (_("Another sheet"), _("Lay down the sheet for this game, or print it again.")),
    "two sheets": (_("Two sheets in view"), _("Take one of them away.")),
    "black and white": (_("No colour"), _("The camera sees in black and white. Switch it to colour.")),
    "unrecognisable": (
        _("Which way up?"),
        _("This board looks the same when it is turned. It needs markers."),
    ),
    "hand": (_("Something is in the way"), _("Take your hand, or whatever lies there, off the sheet.")),
    "unsure": (
        _("Some cells are unclear"),
        _("Put each cube in the middle of its cell, and take away anything else."),
    ),
    "card hidden": (
        _("A card cannot be read"),
        _("Spread the cards out, so that each one's black square shows."),
    ),
    "moving": (_("Something is moving"), _("Keep the table and the camera still.")),
}

FAULTS: dict[Fault, Text] = {
    "off": _("The camera is switched off in the settings."),
    "missing": _("No camera was found. Plug one in, and it will be picked up."),
    "busy": _("Another program is using the camera."),
    "silent": _("The camera has stopped sending pictures. Check its cable; it will come back by itself."),
    "software": _("The camera's software is not working."),
}

_WHOLE_SHEET = _("The whole sheet must be in the photograph. Take another, from above.")
_PHOTOGRAPH: dict[Problem, Text] = {
    "too dark": _("The photograph is too dark. Add some light and take another."),
    "too bright": _("There is glare on the sheet. Take another photograph, without the flash."),
    "glare": _("There is glare on the sheet. Take another photograph, without the flash."),
    "out of focus": _("The photograph is blurred. Hold the phone still and take another."),
    "too far": _("The sheet is too small in the photograph. Take another from closer."),
    "crooked": _(
        "The sheet is out of shape. Lay it flat, or join its pieces again so that the picture runs on."
    ),
    "covered": _("Something covers the sheet. Clear it and take another photograph."),
    "wrong sheet": _("That is not the sheet for this game."),
    "two sheets": _("There are two sheets in the photograph. Take another with only one."),
    "black and white": _("The photograph is in black and white. Take another, in colour."),
}


def photograph_advice(problem: Problem) -> Text:
    return _PHOTOGRAPH.get(problem, _WHOLE_SHEET)


_REASONS: dict["Reason", Text] = {
    "crooked": _PHOTOGRAPH["crooked"],
    "no artwork": _("The board is not in view: its artwork was not found in the photograph."),
    "plain": _("The board is too plain to be found by its artwork. Give it markers, or give --corners."),
    "symmetric": _(
        "The board would look the same turned or shifted, or looks like another, so its cells cannot be "
        "told apart. Give it markers, or give --corners."
    ),
    "not between corners": _("The board is not in view between these corners."),
    "other corner first": _("These corners do not start at the board's top left."),
    "black and white": _PHOTOGRAPH["black and white"],
}


def why_not_located(error: "NotLocated") -> Text:
    match error.trouble:
        case "wrong sheet":
            return _("This sheet's layout is unknown, or is not the one in play. Print the sheet again.")
        case "two sheets":
            return _("Two sheets are in view. Take one away.")
    if error.reason in _REASONS:
        return _REASONS[error.reason]
    return ngettext(
        "No sheet in view: {n} marker found, {needed} needed.",
        "No sheet in view: {n} markers found, {needed} needed.",
        len(error.markers),
        needed=error.needed,
    )
