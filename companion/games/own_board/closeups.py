"""Pictures of the regions that players are asked about. The latest are kept, outside backups."""

import io
import json
from contextlib import suppress
from dataclasses import astuple, replace
from pathlib import Path

from companion.api.pictures import CUBE_SIDE, UNITS
from companion.api.printing import Point, depth_in
from companion.games.own_board.boardfile import PICTURE_ID
from companion.games.own_board.boardmap import BoardMap, digest
from companion.games.own_board.outlines import box_of
from companion.games.own_board.seen import Seen

_FOLDER = ".seen"
_KEPT = 6
_SIZE = 480  # pixels


def with_pictures(seen: Seen, folder: Path, board: BoardMap, jpeg: bytes) -> Seen:
    """Nothing is synced, since a question can do without its picture."""
    outlines = [region.outline for region in board.regions]
    notes = json.dumps([outlines, [*map(astuple, seen.marks)], CUBE_SIDE * UNITS / board.length]).encode()
    name, kept = digest(jpeg + notes), folder / _FOLDER
    try:
        kept.mkdir(parents=True, exist_ok=True)
        for old in sorted(kept.glob("*.jpg"), key=lambda path: path.stat().st_mtime_ns)[: 1 - _KEPT]:
            old.with_suffix(".json").unlink(missing_ok=True)
            old.unlink()
        (kept / f"{name}.jpg").write_bytes(jpeg)
        (kept / f"{name}.json").write_bytes(notes)
    except OSError:
        return seen
    addresses = {region: f"/own-board/seen/{name}/{n}.jpg" for n, region in enumerate(seen.cubes)}
    return replace(seen, questions={k: replace(q, picture=addresses[k]) for k, q in seen.questions.items()})


def closeup(folder: Path, name: str, region: int) -> bytes | None:
    """With the region's outline, a dot on each cube that was counted in it, and a ring round each doubt."""
    from PIL import Image, ImageDraw

    path = folder / _FOLDER / f"{name if PICTURE_ID.fullmatch(name) else 'none'}.jpg"
    with suppress(OSError, ValueError, IndexError), Image.open(path) as board:
        outlines, marks, side = json.loads(path.with_suffix(".json").read_text())
        outline, scale = outlines[region], max(board.size) / UNITS
        left, top, right, bottom = (edge * scale for edge in box_of(outline))
        margin = side * scale  # A piece may lean so far over the border.
        left, top = max(0, left - margin), max(0, top - margin)
        right, bottom = min(board.width, right + margin), min(board.height, bottom + margin)
        zoom = _SIZE / max(right - left, bottom - top)
        size = (round((right - left) * zoom), round((bottom - top) * zoom))
        part = board.resize(size, Image.Resampling.BICUBIC, (left, top, right, bottom))

        def place(point: Point) -> Point:
            return (point[0] * scale - left) * zoom, (point[1] * scale - top) * zoom

        draw, side_shown = ImageDraw.Draw(part), side * scale * zoom
        for colour, width in (("#1d2433", 5), ("#ffd75e", 3)):
            draw.line([*map(place, (*outline, *outline[:2]))], colour, width, "curve")
        for at, seat, doubted in marks:
            if seat is not None and depth_in(outline, at) >= 0:
                draw.circle(place(at), max(5, side_shown / 6), "white", "#1d2433", 2)
            if doubted and depth_in(outline, at) > -side / 3:
                draw.circle(place(at), side_shown + 2, None, "white", 8)
                draw.circle(place(at), side_shown, None, "#d0157f", 4)
        part.save(output := io.BytesIO(), "JPEG", quality=82)
        return output.getvalue()
    return None
