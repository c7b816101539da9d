"""`companion read`"""

import json
import math
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec import Struct

from companion.api.game import Game, Shelf
from companion.api.registry import find_game, known_sheets
from companion.base.errors import BadInput, PlayerError, Refusal
from companion.base.files import MB, in_file, read_start, read_text
from companion.base.languages import Speaker
from companion.base.parsing import parse_json
from companion.base.text import _
from companion.base.validation import Json, validate
from companion.cli.common import BAD_INPUT, REFUSED, complain, data_option
from vision.reading import COLOURS
from vision.sheet import Point

if TYPE_CHECKING:
    from vision.reference import Reference

_MAX_BOARD = 10 * MB


class _Kind(Struct):
    game: str = ""
    sheets: object = None


@click.command("read")
@click.argument("photos", nargs=-1, required=True, metavar="PHOTO...")
@click.option(
    "--sheets",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Read the boards of this sheets file or board file, in place of the built-in ones.",
)
@click.option(
    "--corners",
    metavar="X,Y,X,Y,X,Y,X,Y",
    help="The page's corners in pixels, clockwise from its top left, for a board that cannot be found.",
)
@click.option("--colours", metavar="A,B,...", help=f"The colours in play, out of {', '.join(COLOURS)}.")
@data_option
def command(
    photos: tuple[str, ...], sheets: Path | None, corners: str | None, colours: str | None, data: Path
) -> int:
    """Read the cubes in photographs, and print one JSON line for each."""
    page = None if corners is None else _parse_corners(corners)
    in_play = None if colours is None else _parse_colours(colours)
    references = _references(sheets, data, cornered=page is not None)
    status = 0
    for photo in photos:
        try:
            answer = _read(Path(photo), references, page, in_play)
        except PlayerError as error:
            answer = {"error": Speaker()(error.reason)}
            status = max(status, REFUSED if isinstance(error, Refusal) else BAD_INPUT)
            if isinstance(error, BadInput):
                complain(in_file(photo, error).reason)
        click.echo(json.dumps({"photo": photo, **answer}))
    return status


def _parse_corners(text: str) -> list[Point]:
    try:
        numbers = [float(number) for number in text.split(",")]
    except ValueError:
        numbers = []
    if len(numbers) != 8 or not all(math.isfinite(n) and abs(n) < 1e6 for n in numbers):
        raise BadInput(_("--corners needs eight numbers: X,Y,X,Y,X,Y,X,Y."))
    corners = list(zip(numbers[::2], numbers[1::2], strict=True))
    for n in range(4):
        (ax, ay), (bx, by), (cx, cy) = corners[n - 2], corners[n - 1], corners[n]
        if (bx - ax) * (cy - by) - (by - ay) * (cx - bx) < 1:
            raise BadInput(
                _(
                    "--corners must go clockwise round the page, from its top left. "
                    "If they do, the photograph is mirrored."
                )
            )
    return corners


def _parse_colours(text: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(text.casefold().replace(",", " ").split()))
    known = ", ".join(COLOURS)
    if not names:
        raise BadInput(_("--colours needs some of these: {known}.", known=known))
    for name in names:
        if name not in COLOURS:
            raise BadInput(_("--colours: “{name}” is not one of {known}.", name=name[:40], known=known))
    return names


def _references(sheets: Path | None, data: Path, cornered: bool) -> list["Reference"]:
    from companion.printing.reference import references_of
    from companion.printing.sheets_file import load_sheets

    if sheets is not None:
        own = game.sheets(Shelf(data, sheets)) if (game := _game_of(sheets)) else ()
        return references_of(own) or load_sheets(sheets)
    if cornered:
        raise BadInput(_("--corners needs --sheets, to say which board this is."))
    return references_of(known_sheets(Shelf(data)))


def _game_of(path: Path) -> Game | None:
    """Of a board's file in a game's own format. A faulty file is left for `load_sheets` to explain."""
    with suppress(BadInput):
        written = validate(parse_json(read_text(path, _MAX_BOARD)), _Kind)
        return find_game(written.game) if written.game and written.sheets is None else None
    return None


def _read(
    photo: Path, references: Sequence["Reference"], page: list[Point] | None, colours: tuple[str, ...] | None
) -> Json:
    import numpy as np

    from companion.base.pictures import refusal_of
    from companion.camera.words import why_not_located
    from vision.decoding import MAX_BYTES, BadPicture
    from vision.locate import NotLocated, from_corners, identify, settle
    from vision.photograph import decode_scaled
    from vision.placement import is_marked
    from vision.pyramid import Pyramid
    from vision.reader import read
    from vision.unmarked import prepare as prepare_artwork

    try:
        image, scale = decode_scaled(read_start(photo, MAX_BYTES + 1))
    except BadPicture as error:
        raise refusal_of(error) from None

    for reference in references:
        if page is not None or not is_marked(reference):
            prepare_artwork(reference, to_search=page is None)
    start, picture = time.perf_counter(), Pyramid(image)
    try:
        if page is None:
            match = identify(picture, references)
        else:
            match = from_corners(picture, references, (np.array(page) + 0.5) * scale - 0.5)
    except NotLocated as error:
        raise Refusal(why_not_located(error)) from None
    paused = time.perf_counter()
    match.reference.prepare()  # Drawing the artwork is done once a sheet, and is no part of a reading.
    start += time.perf_counter() - paused
    pose = settle(picture, match)
    reading = read(picture, pose, colours=colours or ())
    answer: Json = {
        "sheet": reading.sheet,
        "cubes": [{"cell": cube.cell, "colour": cube.colour} for cube in reading.cubes],
        "unsure": list(reading.unsure),
    }
    if page is None and not match.markers:
        answer["corners"] = np.round((pose.outline.astype(float) + 0.5) / scale - 0.5, 1).tolist()
    return {**answer, "ms": round(1000 * (time.perf_counter() - start), 1)}
