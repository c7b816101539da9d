"""The work behind `BoardPictures`. It runs in the process that reads photographs."""

import math
from collections import defaultdict
from collections.abc import Sequence

import cv2
import numpy as np
import pypdfium2

from companion.api.pictures import (
    CUBE_SIDE,
    UNITS,
    FlatBoard,
    FoundBy,
    Photo,
    ShownCube,
    ShownCubes,
    longest_for,
    most_cubes_along,
    scale_for,
)
from companion.base.child import give_back_memory
from companion.base.errors import BadInput
from companion.base.text import _
from companion.camera import board_corners
from companion.camera.board_fill import area_round
from companion.camera.board_sightings import FINE_ENOUGH, board_in, flattened, is_blurred, is_dark
from companion.camera.pictures import as_jpeg
from companion.camera.words import photograph_advice
from vision import network
from vision.arrays import Image, Points
from vision.in_play import Colour
from vision.lens import fit_lens
from vision.locate import NotLocated, locate, settle
from vision.markers import all_markers
from vision.photograph import decode_photograph
from vision.placement import NEEDED, Placement
from vision.pose import Pose
from vision.pyramid import Pyramid
from vision.reader import read
from vision.reading import Cube
from vision.reference import Reference
from vision.sheet import FIRST_SHEET_MARKER, Cell, Layout, Marker, Point

_PHOTO = 2400  # the most pixels along a photograph that is kept
_FLAT = (800, 1800)  # the least and the most along a flattened board
_FEWEST_PIXELS = 200
_ON_A_PHONE = 420  # pixels along a board; until its scale is known, a blur must show at this size
_NARROWEST = 5  # times as long as it is wide
_MOST_MARKERS = 40
_USUAL_LENGTH = 300  # mm, until cubes have told
_TRIED_LENGTHS = (90, 125, 175, 245, 340, 480, 670)  # The reader bears the step from one to the next.
_COARSEST = 1.1  # pixels to a millimetre
_MOST_SHOWN = 8  # cubes of each colour


def open_photo(data: bytes) -> Photo:
    is_pdf = b"%PDF-" in data[:1024]
    image = _first_page(data) if is_pdf else _within(decode_photograph(data), _PHOTO)
    height, width = image.shape[:2]
    if max(width, height) < _FEWEST_PIXELS or min(width, height) < _FEWEST_PIXELS / _NARROWEST:
        raise BadInput(_("The picture is too small. Send one of {n} pixels or more.", n=_FEWEST_PIXELS))
    if is_dark(image) and not is_pdf:
        raise BadInput(photograph_advice("too dark"))
    found = board_corners.inked(image) if is_pdf else board_corners.propose(image)
    corners = _round_markers(image, found)
    if corners is None:
        return Photo(as_jpeg(image, 92), (width, height), _points(board_corners.whole(image)), "not found")
    inside = corners.clip(0, (width, height))
    cropped = abs(inside - corners).max() > 0.01 * max(width, height)
    return Photo(as_jpeg(image, 92), (width, height), _points(inside), "cropped" if cropped else "found")


def flatten(photo: bytes, corners: Sequence[Point]) -> FlatBoard:
    image, ring = _decoded(photo), np.array(corners, np.float32)
    if not cv2.isContourConvex(ring) or cv2.contourArea(ring, oriented=True) <= 0:
        raise BadInput(
            _("The sides cross, or a corner points inwards. Drag each dot to a corner of the board.")
        )
    longest = float(np.linalg.norm(ring - np.roll(ring, 1, axis=0), axis=1).max())
    if longest < _FEWEST_PIXELS:
        raise BadInput(_("The board is too small in the picture. Take another from closer."))
    wide = board_corners.proportion(ring, (image.shape[1], image.shape[0]))
    if not 1 / _NARROWEST <= wide <= _NARROWEST:
        raise BadInput(_("A board can be at most {n} times as long as it is wide.", n=_NARROWEST))
    if is_blurred(image, ring, _ON_A_PHONE / longest):
        raise BadInput(photograph_advice("out of focus"))

    shape = np.round(np.array((wide, 1)) / max(wide, 1) * UNITS, 1)
    size = np.rint(shape / UNITS * np.clip(longest, *_FLAT)).astype(int)
    to_flat = cv2.getPerspectiveTransform(ring - 0.5, (_corners_of(size) - 0.5).astype(np.float32))
    flat = cv2.warpPerspective(
        image, to_flat, size.tolist(), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    del image  # The search for the board needs its room.
    markers = tuple(
        Marker(number, _points((pixels + 0.5) / size * shape)) for number, pixels in _markers(flat).items()
    )
    board = FlatBoard(as_jpeg(flat, 88), _points([shape])[0], markers)
    return FlatBoard(board.jpeg, board.shape, markers, "markers" if markers else _found_by(board, flat))


def fill(board: FlatBoard, at: Point, taken: Sequence[Sequence[Point]]) -> tuple[Point, ...]:
    return area_round(_decoded(board.jpeg), at, taken)


def find_cubes(board: FlatBoard, data: bytes) -> ShownCubes:
    """The reader knows cubes of one size, so the board is tried at every scale until they are that size."""
    image = decode_photograph(data)
    pose, picture = board_in(image, _reference(board, _USUAL_LENGTH)), Pyramid(image)
    outline, span = pose.outline, pose.px_per_mm * _USUAL_LENGTH
    longest = min(longest_for(board.shape), span / _COARSEST)
    places = np.dstack(np.meshgrid(*[np.linspace(0, 1, 7)] * 2)).reshape(-1, 2)
    pixels, seen = pose.to_picture(places * pose.reference.layout.size), flattened(image, pose)
    del pose  # It holds all that the search needed.
    give_back_memory()

    def cubes_at(length: float, closely: bool = False) -> list[Cube]:
        reference = _reference(board, length)
        size = np.array(reference.layout.size)
        if not (lens := fit_lens(places * size, pixels, picture.size, size / 2)):
            return []
        scaled = settle(picture, Placement(reference, lens, {})) if closely else Pose(reference, lens, {})
        cubes = read(picture, scaled).cubes
        network.forget()  # No other board has this size.
        give_back_memory()
        return [cube for cube in cubes if cube.sure]

    def merit(cubes: list[Cube]) -> float:
        return sum(max(0, 1 - abs(math.log(cube.side / CUBE_SIDE))) for cube in cubes)

    tried = {length: cubes_at(length) for length in sorted({min(each, longest) for each in _TRIED_LENGTHS})}
    length, cubes = max(tried.items(), key=lambda each: merit(each[1]), default=(0.0, []))
    if cubes:
        length *= scale_for([cube.side for cube in cubes])
        cubes = cubes_at(length := min(length, longest_for(board.shape)), closely=True)
    if is_blurred(image, outline, (FINE_ENOUGH * length if cubes else _ON_A_PHONE) / span):
        raise BadInput(photograph_advice("out of focus"))
    if not cubes:
        raise BadInput(
            _(
                "No cube was found on the board. Stand them apart on its plainer parts, and take the "
                "photograph from above. A board of this shape can be at most {n} cubes long.",
                n=most_cubes_along(board.shape),
            )
        )
    flat = _decoded(board.jpeg)
    if is_blurred(flat, _corners_of(np.array(flat.shape[1::-1])), FINE_ENOUGH * length / max(flat.shape)):
        raise BadInput(
            _("The picture of the empty board is too blurred for cubes this small. Photograph it again.")
        )
    unit, by_name = UNITS / length, defaultdict(list)
    for cube in sorted(cubes, key=lambda cube: -max(cube.chances)):
        by_name[cube.colour].append(cube)
    shown = [
        ShownCube(_points([np.multiply(c.at, unit)])[0], round(c.side * unit, 2), Colour(c.colour, c.paint))
        for alike in by_name.values()
        for c in alike[:_MOST_SHOWN]
    ]
    return ShownCubes(seen, tuple(sorted(shown, key=lambda cube: cube.at)))


def _first_page(pdf: bytes) -> Image:
    try:
        with pypdfium2.PdfDocument(pdf) as document:
            page = document[0]
            return np.array(page.render(scale=_PHOTO / max(page.get_size())).to_numpy()[..., :3])
    except pypdfium2.PdfiumError:
        raise BadInput(_("This PDF is damaged, or locked with a password.")) from None


def _markers(image: Image) -> dict[int, Points]:
    """None at all, unless there are enough to find a board by."""
    found = [each for each in all_markers(image, thorough=True) if each[0] >= FIRST_SHEET_MARKER]
    return (
        dict(sorted(dict(found).items())) if NEEDED <= len(found) == len(dict(found)) <= _MOST_MARKERS else {}
    )


def _round_markers(image: Image, corners: Points | None) -> Points | None:
    """Corner markers that stick out of the board, or lie beside it, must be in its picture too."""
    squares = np.array(list(_markers(image).values())).reshape(-1, 4, 2)
    if len(squares) != 4:
        return corners
    middles = squares.mean(1, keepdims=True)
    margins = middles + 1.5 * (squares - middles)
    if corners is not None:
        ring = corners.astype(np.float32)
        if all(cv2.pointPolygonTest(ring, each, False) > 0 for each in squares.reshape(-1, 2).tolist()):
            return corners
    furthest = np.linalg.norm(margins - middles.mean(0), axis=2).argmax(1)
    return board_corners.clockwise(margins[np.arange(4), furthest])


def _found_by(board: FlatBoard, flat: Image) -> FoundBy:
    """Looks for the board in a rough picture of itself, lying the other way up on a table."""
    seen_at = np.array([(1130, 830), (150, 800), (210, 130), (1080, 110)]) - (640, 480)
    size = np.array(flat.shape[1::-1])
    seen_at = seen_at / (960, 700) * size / size.max() * 820 + (640, 480)
    small = _within(flat, 820)
    view = cv2.getPerspectiveTransform(
        _corners_of(np.array(small.shape[1::-1])).astype(np.float32), seen_at.astype(np.float32)
    )
    picture = cv2.warpPerspective(small, view, (1280, 960), borderValue=(95, 125, 160))
    try:
        pose = locate(cv2.GaussianBlur(picture, (0, 0), 1), [_reference(board, _USUAL_LENGTH)])
    except NotLocated as error:
        return "symmetric" if error.reason == "symmetric" else "plain"
    return "artwork" if abs(pose.outline - seen_at).max() < 20 else "symmetric"


def _reference(board: FlatBoard, length: float) -> Reference:
    """With one cell, which covers it."""
    size = np.multiply(board.shape, length / UNITS)
    markers = tuple(Marker(m.id, _points(np.multiply(m.corners, length / UNITS))) for m in board.markers)
    layout = Layout("board", _points([size])[0], markers, (Cell("all", _points(_corners_of(size))),))

    def draw(per_mm: float) -> Image:
        flat, pixels = _decoded(board.jpeg), np.rint(size * per_mm).astype(int).tolist()
        return cv2.resize(
            flat, pixels, interpolation=cv2.INTER_AREA if pixels[0] < flat.shape[1] else cv2.INTER_LINEAR
        )

    return Reference(layout, draw)


def _corners_of(size: Points) -> Points:
    return np.asarray(np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float) * size)


def _within(image: Image, side: int) -> Image:
    scale = side / max(image.shape[:2])
    size = [max(1, round(n * scale)) for n in image.shape[1::-1]]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA) if scale < 1 else image


def _decoded(jpeg: bytes) -> Image:
    if (image := cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)) is None:
        raise BadInput(_("This picture is damaged or incomplete."))
    return image


def _points(places: Points | Sequence[Points]) -> tuple[Point, ...]:
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in places)
