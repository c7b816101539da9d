"""Reads a sheets file: the boards of any PDF, for `companion read --sheets`."""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import pypdfium2
from msgspec import Meta, Struct

from companion.base.errors import BadInput
from companion.base.files import MB, UNREADABLE, about_file, read_start, read_text, too_large
from companion.base.parsing import parse_json
from companion.base.text import _
from companion.base.validation import validate
from companion.printing.drawing import POINT
from companion.printing.pdf import page_pixels
from vision.arrays import Image
from vision.markers import dictionary_named
from vision.reference import Reference
from vision.sheet import DICTIONARY, Cell, Layout, Marker, Point

_MAX_FILE, _MAX_PDF = 5 * MB, 50 * MB
_Name = Annotated[str, Meta(min_length=1, max_length=200)]
_Side = Annotated[float, Meta(ge=20, le=1000)]


class _Marker(Struct):
    id: Annotated[int, Meta(ge=0)]
    corners: tuple[Point, Point, Point, Point]


class _Cell(Struct):
    name: _Name
    outline: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=1000)]
    holds: Annotated[int, Meta(ge=0)] = 1


class _Sheet(Struct):
    name: _Name
    page: Annotated[int, Meta(ge=1)]
    size: tuple[_Side, _Side]
    cells: Annotated[list[_Cell], Meta(min_length=1, max_length=5000)]
    markers: Annotated[list[_Marker], Meta(max_length=200)] = []
    dictionary: str = DICTIONARY


class _File(Struct):
    pdf: _Name
    sheets: Annotated[list[_Sheet], Meta(max_length=200)]
    format: Literal[1] = 1


def load_sheets(path: Path) -> list[Reference]:
    with about_file(path):
        file = validate(parse_json(read_text(path, _MAX_FILE)), _File)
        if not file.sheets:
            raise BadInput(_("It describes no sheet."))
        _once_each(sheet.name for sheet in file.sheets)
        layouts = [_layout(sheet) for sheet in file.sheets]
        with about_file(path.parent / file.pdf):
            pdf, pages = _open_pdf(path.parent / file.pdf)
        for sheet in file.sheets:
            _check_page(sheet, pages)
    return [
        Reference(layout, partial(_draw, pdf, sheet.page, pages[sheet.page - 1][0] / sheet.size[0]))
        for layout, sheet in zip(layouts, file.sheets, strict=True)
    ]


def _draw(pdf: bytes, page: int, enlarged: float, per_mm: float) -> Image:
    try:
        return page_pixels(pdf, page, per_mm / enlarged)
    except pypdfium2.PdfiumError:
        raise BadInput(_("Page {page} of the PDF is damaged.", page=page)) from None


def _layout(sheet: _Sheet) -> Layout:
    dictionary = dictionary_named(sheet.dictionary)
    if dictionary is None:
        raise BadInput(_("OpenCV has no marker dictionary called “{name}”.", name=sheet.dictionary[:40]))
    _once_each(cell.name for cell in sheet.cells)
    _once_each(str(marker.id) for marker in sheet.markers)
    shapes = [(c.name, c.outline) for c in sheet.cells] + [(str(m.id), m.corners) for m in sheet.markers]
    for name, points in shapes:
        if np.min(points) < -1 or (np.max(points, axis=0) > np.add(sheet.size, 1)).any():
            raise BadInput(_("“{name}” lies outside the page of “{sheet}”.", name=name, sheet=sheet.name))
    markers = tuple(Marker(marker.id, marker.corners) for marker in sheet.markers)
    cells = tuple(Cell(cell.name, cell.outline, cell.holds) for cell in sheet.cells)
    return Layout(sheet.name, sheet.size, markers, cells, dictionary)


def _once_each(names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise BadInput(_("“{name}” is listed twice.", name=name))


def _open_pdf(path: Path) -> tuple[bytes, list[Point]]:
    """Its bytes, and each page's size in millimetres."""
    try:
        if len(pdf := read_start(path, _MAX_PDF + 1)) > _MAX_PDF:
            raise BadInput(too_large(_MAX_PDF))
        with closing(pypdfium2.PdfDocument(pdf)) as document:
            sizes = [document.get_page_size(page) for page in range(len(document))]
    except pypdfium2.PdfiumError:
        raise BadInput(_("It is not a PDF, or it is damaged.")) from None
    except ValueError as error:  # A name with a NUL in it.
        raise BadInput(UNREADABLE.given(cause=str(error))) from None
    return pdf, [(width * POINT, height * POINT) for width, height in sizes]


def _check_page(sheet: _Sheet, pages: list[Point]) -> None:
    if sheet.page > len(pages):
        raise BadInput(_("The PDF has no page {page}.", page=sheet.page))
    width, height = pages[sheet.page - 1]
    if not abs(width * sheet.size[1] - height * sheet.size[0]) < 0.03 * width * sheet.size[1]:
        raise BadInput(
            _("Page {page} of the PDF is not the shape of “{sheet}”.", page=sheet.page, sheet=sheet.name)
        )
