"""Sheets as the reader needs them."""

from collections.abc import Iterable

from companion.printing.forms import Form, forms_of, layout_in, sheet_in
from companion.printing.pdf import to_pixels
from companion.printing.sheet import Sheet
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
