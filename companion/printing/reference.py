"""Sheets as the reader needs them, and the reader's refusals in the players' words."""

from collections.abc import Iterable

from companion.base.text import Text, _, ngettext
from companion.printing.forms import Form, forms_of, layout_in, sheet_in
from companion.printing.pdf import to_pixels
from companion.printing.sheet import Sheet
from vision.placement import NotLocated, Reason
from vision.reference import Reference


def reference_of(sheet: Sheet) -> Reference:
    """Cheap: the artwork is drawn when it is first needed."""
    return Reference(sheet.layout, lambda per_mm: to_pixels(sheet.printed(), per_mm))


def references_of(sheets: Iterable[Sheet]) -> list[Reference]:
    """Each sheet in every form in which it can be printed. The usual forms come first."""
    printed = sorted(
        ((form, sheet) for sheet in sheets for form in forms_of(sheet)), key=lambda pair: pair[0]
    )
    return [_reference_in(sheet, form) for form, sheet in printed]


def _reference_in(sheet: Sheet, form: Form) -> Reference:
    layout = layout_in(sheet.layout, form)
    return Reference(layout, lambda per_mm: to_pixels(sheet_in(sheet, form).printed(), per_mm))


_REASONS: dict[Reason, Text] = {
    "crooked": _(
        "The sheet is out of shape. Lay it flat, or join its pieces again so that the picture runs on."
    ),
    "no artwork": _("The board is not in view: its artwork was not found in the photograph."),
    "plain": _("The board is too plain to be found by its artwork. Give it markers, or give --corners."),
    "symmetric": _(
        "The board would look the same turned or shifted, or looks like another, so its cells cannot be "
        "told apart. Give it markers, or give --corners."
    ),
    "not between corners": _("The board is not in view between these corners."),
    "other corner first": _("These corners do not start at the board's top left."),
    "black and white": _("The photograph is in black and white. Take another, in colour."),
}


def why_not_located(error: NotLocated) -> Text:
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
