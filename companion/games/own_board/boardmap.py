"""A board as the camera and the screens know it: its picture, its outlines and its colours of cube."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from companion.api.colours import COLOUR_NAMES
from companion.api.pictures import SHORTEST, UNITS, Layout, Marker, PicturedSheet, longest_for
from companion.api.printing import Cell, Drawing, Point, Shape
from companion.api.rules import BadInput, Json, validate
from companion.api.watching import Colour, too_alike
from companion.api.words import Text, _, tidy
from companion.games.own_board.outlines import Outline, area_of, box_of, crosses_itself, overlaps, width_of
from companion.games.own_board.rules.board import Region, name_key

MAX_REGIONS = 400
MAX_CORNERS, MAX_CORNERS_IN_ALL = 100, 12_000
MAX_CUBES = 300
MAX_COLOURS = 9
MAX_NAME = 40
MAX_PLACES = 7  # that a majority pays, since no more can play
TOO_MANY_REGIONS = _("A board with a picture has at most {limit} regions.", limit=MAX_REGIONS)
_THINNEST = 4  # thousandths
_ROOM = 250  # square mm, for a cube and the gap round it
_MOST_FAULTS = 8

Along = Annotated[float, Meta(ge=0, le=UNITS)]
_Level = Annotated[int, Meta(ge=0, le=255)]


class MapRegion(Region, frozen=True, kw_only=True):
    outline: Annotated[tuple[tuple[Along, Along], ...], Meta(min_length=3)]


class MapMarker(Struct, frozen=True):
    id: Annotated[int, Meta(ge=100, le=999)]
    corners: Annotated[tuple[tuple[Along, Along], ...], Meta(min_length=4, max_length=4)]


class MapColour(Struct, frozen=True):
    name: str
    paint: tuple[_Level, _Level, _Level] | None = None
    side: Annotated[float, Meta(ge=0, le=50)] = 0.0  # mm, of the cube that was shown


class BoardMap(Struct, frozen=True):
    """This is `setup.board` in a record, where the rules read the names and the points alone."""

    name: Annotated[str, Meta(max_length=200)]
    shape: tuple[Along, Along]
    picture: str  # its id
    regions: tuple[MapRegion, ...]
    length: float = 0.0  # millimetres along the longer side, or 0 if no cube has been shown
    colours: tuple[MapColour, ...] = ()
    markers: Annotated[tuple[MapMarker, ...], Meta(max_length=40)] = ()

    @property
    def cube_colours(self) -> list[Colour]:
        return [Colour(colour.name, colour.paint) for colour in self.colours]

    @property
    def size(self) -> Point:
        return self.in_mm([self.shape])[0]

    def in_mm(self, places: Iterable[Point]) -> tuple[Point, ...]:
        scale = self.length / UNITS
        return tuple((round(x * scale, 2), round(y * scale, 2)) for x, y in places)

    def as_json(self) -> Json:
        written: Json = msgspec.json.decode(msgspec.json.encode(self))
        return written

    def sheet(self, artwork: Sequence[Shape]) -> PicturedSheet:
        markers = tuple(Marker(marker.id, self.in_mm(marker.corners)) for marker in self.markers)
        outlines = {region.name: self.in_mm(region.outline) for region in self.regions}
        cells = tuple(Cell(name, each, max(1, int(area_of(each) / _ROOM))) for name, each in outlines.items())
        layout = Layout(f"own-board/{self.name}", self.size, markers, cells)
        return PicturedSheet(layout, Drawing(self.size, tuple(artwork)))


@dataclass(frozen=True)
class Fault:
    words: Text
    regions: tuple[int, ...] = ()


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def edition_of(board: BoardMap) -> str:
    """Any change gives another."""
    return digest(msgspec.json.encode(board))


def tidied(board: BoardMap) -> BoardMap:
    regions = tuple(msgspec.structs.replace(region, name=tidy(region.name)) for region in board.regions)
    colours = tuple(
        msgspec.structs.replace(each, name=each.name.strip().casefold()) for each in board.colours
    )
    return msgspec.structs.replace(board, name=tidy(board.name), regions=regions, colours=colours)


def map_in(source: Json) -> BoardMap | None:
    """Of a record's board. One that came from elsewhere may have no outlines, or faulty ones."""
    try:
        check_limits(board := validate(source, BoardMap))
    except BadInput:
        return None
    return board if board.regions else None


def check_limits(board: BoardMap) -> None:
    """What even an unfinished board must keep to."""
    if len(board.regions) > MAX_REGIONS:
        raise BadInput(TOO_MANY_REGIONS)
    for region in board.regions:
        if len(region.outline) > MAX_CORNERS:
            reason = _(
                "The outline of “{name}” has more than {limit} corners.", name=region.name, limit=MAX_CORNERS
            )
            raise BadInput(reason)
    if sum(len(region.outline) for region in board.regions) > MAX_CORNERS_IN_ALL:
        raise BadInput(_("The outlines have more than {limit} corners in all.", limit=MAX_CORNERS_IN_ALL))
    if max(board.shape) != UNITS or min(board.shape) < UNITS / 5:
        raise BadInput(_("`shape` must be 1000 along the longer side, and 200 or more along the other."))
    if board.length and not SHORTEST <= board.length <= (most := longest_for(board.shape)):
        raise BadInput(_("`length` must be from {least} to {most}.", least=SHORTEST, most=most))
    if len(board.colours) > MAX_COLOURS or any(each.name not in COLOUR_NAMES for each in board.colours):
        names = ", ".join(COLOUR_NAMES)
        raise BadInput(
            _("`colours` has at most {limit} cubes, each one of {names}.", limit=MAX_COLOURS, names=names)
        )
    if len({marker.id for marker in board.markers}) < len(board.markers):
        raise BadInput(_("Two markers have the same number."))


def check(board: BoardMap) -> None:
    """Raises the first thing that keeps it off the shelf."""
    check_limits(board)
    if not board.name:
        raise BadInput(_("Give the board a name."))
    if len(board.name) > MAX_NAME:
        raise BadInput(_("A name has at most {limit} characters.", limit=MAX_NAME))
    if not board.regions:
        raise BadInput(_("Mark at least one region."))
    if faults := region_faults(board):
        raise BadInput(faults[0].words)
    if alike := too_alike(board.cube_colours):
        raise BadInput(one_colour(*alike, board.colours[alike[0]].name))


def one_colour(one: int, other: int, name: str) -> Text:
    return _(
        "Cubes {one} and {other} are one colour to the camera ({colour}). Two players cannot share a colour: "
        "give one of them other cubes.",
        one=one + 1,
        other=other + 1,
        colour=COLOUR_NAMES[name],
    )


def region_faults(board: BoardMap) -> list[Fault]:
    """The first few."""
    return [fault for _number, fault in zip(range(_MOST_FAULTS), _faults(board), strict=False)]


def _faults(board: BoardMap) -> Iterator[Fault]:
    named: dict[str, int] = {}
    for number, region in enumerate(board.regions):
        first = named.setdefault(name_key(region.name), number)
        if words := _name_fault(region, first != number) or _outline_fault(
            region.name, region.outline, board.shape
        ):
            yield Fault(words, tuple({first: None, number: None}))
    for one, other in overlaps([region.outline for region in board.regions], board.shape):
        words = _(
            "“{one}” and “{other}” overlap, so a cube could be in both. Delete one, or move its corners.",
            one=board.regions[one].name,
            other=board.regions[other].name,
        )
        yield Fault(words, (one, other))


def _name_fault(region: MapRegion, twice: bool) -> Text | None:
    if not region.name:
        return _("Every region needs a name.")
    if len(region.name) > MAX_NAME:
        return _("A name has at most {limit} characters.", limit=MAX_NAME)
    if twice:
        return _("Two regions are called “{name}”.", name=region.name)
    if not region.points:
        return _("The region “{name}” needs its points.", name=region.name)
    if len(region.points) > MAX_PLACES:
        return _("“{name}” pays more than {limit} places.", name=region.name, limit=MAX_PLACES)
    if len(region.points) > 1 and region.rule != "majority":
        return _(
            "The rule of “{name}” takes one number of points. Only a majority takes several.",
            name=region.name,
        )
    return None


def _outline_fault(name: str, outline: Outline, shape: Point) -> Text | None:
    _left, _top, right, bottom = box_of(outline)
    if right > shape[0] + 0.5 or bottom > shape[1] + 0.5:
        return _("“{name}” lies outside the board.", name=name)
    if crosses_itself(outline):
        return _("The outline of “{name}” crosses itself. Draw it again, once round.", name=name)
    if width_of(outline) < _THINNEST:
        return _("“{name}” is too thin to hold a cube.", name=name)
    return None
