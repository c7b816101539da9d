"""The template's `view`: a position, and where to draw things on the two fields."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache

from companion.api.printing import Label, Point, Polygon, svg_points, svg_shapes
from companion.api.words import Text, Value, _, ngettext
from companion.games.protocol_sit import action_card, icons
from companion.games.protocol_sit.colours import Palette
from companion.games.protocol_sit.entry import Entry
from companion.games.protocol_sit.geometry import Place, bounds, places
from companion.games.protocol_sit.rules import units, words
from companion.games.protocol_sit.rules.board import AI, EARTH, HUMANS, MATRIX, Board, each, one
from companion.games.protocol_sit.rules.moves import written
from companion.games.protocol_sit.rules.state import Played, State
from companion.games.protocol_sit.scene import Fix, Fixes, Scene
from companion.games.protocol_sit.sheet import field_artwork

_CLEAR = 5.6  # An arrow stops this far from the middle of a piece.


@dataclass(frozen=True)
class Spot:
    number: int
    name: str
    outline: str
    at: Point
    marked: bool  # with stars or a start
    words: tuple[Text, ...]
    next_to: tuple[int, ...]  # by their places among the field's spots


@dataclass(frozen=True)
class Map:
    """One field, filling the width of a phone."""

    field: int
    name: Text
    box: str
    tall: float  # its height over its width
    floors: str  # SVG, as is the next; a lit cell is drawn between the two
    marks: str
    spots: tuple[Spot, ...]


@dataclass(frozen=True)
class Mark:
    """A cube to put on `end`, and the `path` of an arrow to there or of a cross over a cube to take away."""

    side: int
    end: Point | None
    path: str = ""


@dataclass(frozen=True)
class View:
    state: State

    words = words
    written = staticmethod(written)
    palette = staticmethod(Palette.chosen)

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def scene(self) -> Scene:
        return Scene.of(self.state)

    @property
    def symbols(self) -> dict[str, str]:
        return _symbols()

    @property
    def deployment(self) -> Entry:
        return Entry.begin(self.state, None)

    def series(self, side: int) -> list[int]:
        return [totals[side] for totals in self.state.totals]

    def income(self, side: int) -> int:
        """What this side would score if the round ended now."""
        state = self.state
        against = state.opened if state.opened and state.opened.side != side else None
        return units.income(self.board, state.units[side], state.units[1 - side], state.sabotages(against))

    def supply(self, side: int) -> int:
        return units.CUBES - self.state.placed[side]

    def pairs_left(
        self, scene: Scene, fixes: Fixes | None, chooser: int | None, correcting: bool
    ) -> list[action_card.Pair]:
        return action_card.pairs_left(self.state, scene, fixes, chooser, correcting)

    def half_words(self, slot: Played) -> Text:
        return action_card.face(self.board, slot)[0]

    def fields(self, scene: Scene, fixes: Fixes | None) -> list["Field"]:
        def field(shown: Map, cells: int) -> Field:
            here = Scene(
                (scene.units[AI] & 3 * cells, scene.units[HUMANS] & 3 * cells), (), scene.unsure & cells
            )
            mending = [fix for fix in fixes.units if cells & one(fix.cell)] if fixes else []
            return Field(self.board, shown, here, mending)

        return [*map(field, _maps(self.board), self.board.fields)]


@dataclass(frozen=True)
class Field:
    """All that one field shows. A move on the other leaves it equal, so it is not drawn again."""

    board: Board
    map: Map
    scene: Scene
    fixes: list[Fix]

    @cached_property
    def in_use(self) -> list[Spot]:
        """The cells with a unit or a doubt in them."""
        cells = (
            units.occupied(self.board, self.scene.units[AI] | self.scene.units[HUMANS]) | self.scene.unsure
        )
        return [spot for spot in self.map.spots if cells & one(spot.number)]

    def cell_words(self, spot: Spot) -> Text:
        """For those who cannot see it."""
        return _("{cell}: {units}", cell=spot.name, units=(*self._units(spot.number), *spot.words))

    def contents(self, lit: Collection[int]) -> list[tuple[str, Value]]:
        """The cells that can be tapped, and then the others that are in use, each in words."""
        tappable = [spot for spot in self.map.spots if spot.number in lit]
        return [
            (spot.name, [*self._units(spot.number), *[_("lit")] * (spot.number in lit)])
            for spot in (*tappable, *(each for each in self.in_use if each.number not in lit))
        ]

    def _units(self, cell: int) -> list[Text]:
        there = [words.a_unit(self.board, side, cell) for side in _sides(self.scene, cell)]
        return there + [_("the camera is unsure")] * self.unsure(cell)

    def unsure(self, cell: int) -> bool:
        return bool(self.scene.unsure & one(cell))

    def covered_points(self, cell: int) -> int:
        """The stars that a piece is hiding."""
        return self.board.cells[cell].points if any(self.scene.in_cell(cell)) else 0

    def pieces(self, cell: int) -> list[tuple[int, Point]]:
        place, sides = places(self.board)[cell], _sides(self.scene, cell)
        return [(side, _seat(place, n, len(sides))) for n, side in enumerate(sides)]

    def mark(self, fix: Fix) -> Mark:
        start = end = None
        if fix.origin is not None:
            start = [at for side, at in self.pieces(fix.origin) if side == fix.side][-1]
        if fix.destination is not None:
            place = places(self.board)[fix.destination]
            (x, y), (middle_x, middle_y) = place.seats[1], place.middle
            beside = self.map.field and _sides(self.scene, fix.destination)
            end = (2 * x - middle_x, 2 * y - middle_y) if beside else place.middle
        if start is None:
            return Mark(fix.side, end)
        return Mark(fix.side, end, _arrow(start, end) if end else _cross(start))


def _sides(scene: Scene, cell: int) -> list[int]:
    return [side for side, number in enumerate(scene.in_cell(cell)) for _n in range(number)]


def _seat(place: Place, number: int, among: int) -> Point:
    if among == 1:
        return round(place.middle[0], 1), round(place.middle[1], 1)
    (ax, ay), (bx, by) = place.seats
    along = number / (among - 1)
    return round(ax + (bx - ax) * along, 1), round(ay + (by - ay) * along, 1)


def _cross(at: Point) -> str:
    return f"M{at[0] - 5:.1f} {at[1] - 5:.1f}l10 10m-10 0l10 -10"


def _arrow(start: Point, end: Point) -> str:
    length = max(math.dist(start, end), 0.1)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    clear = min(_CLEAR, length / 3)
    x, y = end[0] - dx * clear, end[1] - dy * clear
    barbs = [(x - 2.6 * dx + 2 * dy * turn, y - 2.6 * dy - 2 * dx * turn) for turn in (1, -1)]
    shaft = svg_points([(start[0] + dx * clear, start[1] + dy * clear), (x, y)])
    return f"M{shaft}M{svg_points([barbs[0], (x, y), barbs[1]])}"


@lru_cache(maxsize=8)
def _maps(board: Board) -> tuple[Map, ...]:
    def one_map(field: int) -> Map:
        shapes = {cell: places(board)[cell] for cell in each(board.fields[field])}
        box = bounds(tuple(point for place in shapes.values() for point in place.outline), 2)
        spots = tuple(_spot(board, cell, list(shapes)) for cell in shapes)
        view_box = " ".join(f"{side:.1f}" for side in box)
        artwork = field_artwork(board, field)  # The screens write the cells' names themselves, larger.
        floors = svg_shapes(shape for shape in artwork if isinstance(shape, Polygon))
        marks = svg_shapes(shape for shape in artwork if not isinstance(shape, Polygon | Label))
        return Map(field, words.field_name(field), view_box, box[3] / box[2], floors, marks, spots)

    return one_map(EARTH), one_map(MATRIX)


def _spot(board: Board, number: int, field: list[int]) -> Spot:
    cell, place = board.cells[number], places(board)[number]
    about = [ngettext("{n} star", "{n} stars", cell.points) if cell.points else _("no star")]
    if cell.start:
        about.append(_("a start of the AI") if cell.start == "ia" else _("a start of the humans"))
    marked, next_to = bool(cell.points or cell.start), tuple(map(field.index, each(board.next_to[number])))
    return Spot(number, cell.name, svg_points(place.outline), place.middle, marked, tuple(about), next_to)


@lru_cache(maxsize=1)
def _symbols() -> dict[str, str]:
    """The sheet's icons, in the colour of the text around them."""
    drawn = {f"side-{side}": icons.side_icon(side) for side in (AI, HUMANS)}
    drawn |= {f"field-{field}": icons.field_icon(field) for field in (EARTH, MATRIX)}
    drawn |= {verb: icons.verb_icon(verb) for verb in ("gain", "eliminate", "sabotage")}
    drawn |= {f"points-{points}": icons.chevrons(points) for points in (1, 2, 3)}
    return {name: svg_shapes(shapes).replace(icons.LINE, "currentColor") for name, shapes in drawn.items()}
