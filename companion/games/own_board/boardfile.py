"""A board's file. On the shelf it names its picture; an exported one holds it."""

import base64
import io
import json
import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from companion.api.files import MB, about_file, parse_json, read_text
from companion.api.rules import BadInput, check_format, validate
from companion.api.words import _
from companion.games.own_board.boardmap import BoardMap, check, check_limits, digest, tidied

FORMAT = 1
GAME = "own-board"
MAX_BYTES = 8 * MB
MAX_PIXELS = 2400  # along a picture
PICTURE_ID = re.compile("[0-9a-f]{20}")
_EMBEDDED = "data:image/jpeg;base64,"


class _Kind(Struct):
    game: str = ""
    regions: list[object] | None = None


def write_board(board: BoardMap, picture: bytes | None = None) -> bytes:
    """A line for each region, and the picture last, so that the file can be edited as text."""

    def line(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    fields = {key: line(value) for key, value in {"format": FORMAT, "game": GAME, **board.as_json()}.items()}
    del fields["regions"], fields["picture"]
    fields["regions"] = "[\n  " + ",\n  ".join(map(line, board.as_json()["regions"])) + "\n ]"
    fields["picture"] = line(_EMBEDDED + base64.b64encode(picture).decode() if picture else board.picture)
    return ("{\n" + ",\n".join(f' "{key}": {value}' for key, value in fields.items()) + "\n}\n").encode()


def parse_board(text: str) -> tuple[BoardMap, bytes | None]:
    """The board, and its picture if the file holds it. Its outlines are not checked yet."""
    written = parse_json(text)
    kind = validate(written, _Kind) if isinstance(written, dict) else _Kind()
    if kind.game.strip().casefold() == GAME:
        check_format(written, FORMAT)
    if kind.game.strip().casefold() != GAME or kind.regions is None:
        raise BadInput(_("It is not a board that was exported from the companion."))
    check_limits(board := tidied(validate(written, BoardMap)))
    if PICTURE_ID.fullmatch(board.picture):
        return board, None
    picture = _embedded(board)
    return replace(board, picture=digest(picture)), picture


def read_board_file(path: Path) -> tuple[BoardMap, bytes]:
    """An exported file, or one on a shelf."""
    with about_file(path):
        board, picture = parse_board(read_text(path, MAX_BYTES))
        check(board)
        return board, picture or picture_in(path.parent, board.picture) or no_picture()


def picture_path(folder: Path, picture: str) -> Path:
    return folder / "pictures" / f"{picture}.jpg"


def picture_in(folder: Path, picture: str) -> bytes | None:
    """None if it is missing or damaged."""
    try:
        data = picture_path(folder, picture).read_bytes() if PICTURE_ID.fullmatch(picture) else b""
    except OSError:
        return None
    return data if digest(data) == picture else None


def no_picture() -> bytes:
    raise BadInput(
        _("The board's picture is missing. Use Export on the box that has it, and import that file.")
    )


def _embedded(board: BoardMap) -> bytes:
    from PIL import ExifTags, Image

    damaged = BadInput(_("The board's picture is damaged, or is not a colour JPEG."))
    try:
        data = base64.b64decode(board.picture.partition("base64,")[2])
        with Image.open(io.BytesIO(data), formats=["JPEG"]) as picture:
            if max(size := picture.size) > MAX_PIXELS:
                raise BadInput(_("The board's picture is more than {limit} pixels long.", limit=MAX_PIXELS))
            # A browser would turn a picture that asks for it, and the camera would not.
            if picture.mode != "RGB" or picture.getexif().get(ExifTags.Base.Orientation, 1) != 1:
                raise damaged
            picture.draft(None, (1, 1))
            picture.load()
    except (OSError, ValueError, Image.DecompressionBombError):
        raise damaged from None
    if abs(size[0] * board.shape[1] / (size[1] * board.shape[0]) - 1) > 0.02:
        raise BadInput(_("The board's picture does not have the board's `shape`."))
    return data
