"""Watches the board of the game on the table, and counts what the camera or a phone shows."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from companion.api.pictures import CUBE_SIDE, UNITS, PicturedSighting
from companion.api.referee import Request, Tableside
from companion.api.rules import Refusal
from companion.api.watching import Arrangement, SheetWatcher, Sighting, Trouble
from companion.api.words import Player, Text, _, ngettext
from companion.games.own_board import closeups
from companion.games.own_board.boardmap import MAX_CUBES
from companion.games.own_board.counting import count
from companion.games.own_board.cube_colours import BoardView, swatches
from companion.games.own_board.drawn import drawn
from companion.games.own_board.library import sheet_for
from companion.games.own_board.rules.scoring import Cubes
from companion.games.own_board.seen import Seen

_TROUBLES: dict[Trouble, Text] = {
    "moving": _("The table is not still. Take your hands away."),
    "hand": _("Something is covering the board."),
    "no sheet": _("The camera cannot find the board. It sees another one, or too little of this one."),
    "wrong sheet": _("The camera sees another board's markers."),
    "two sheets": _("The camera sees markers that are not this board's. Take them away."),
}
_MOST_LAID = 60  # cubes on the simulated table


class _ColourChoice(Struct):
    player: int
    colour: int


class BoardWatcher:
    def __init__(self, table: Tableside[Any]) -> None:
        self._table = table
        source = table.setup.get("board")
        self._drawn = drawn(source) if isinstance(source, dict) else None
        self._board = self._drawn.board if self._drawn else None
        self._swatches = swatches(self._board) if self._board else ()
        players = len(table.names)
        self._colours = (
            tuple(table.recall("colours") or range(players)) if len(self._swatches) >= players else ()
        )
        self._sheet = sheet_for(self._board, table.folder) if self._board and self._colours else None
        self._looking = SheetWatcher(table.camera, lambda: self._sheet)
        self._sighting: Sighting | None = None
        self.seen: Seen | None = None

    @property
    def can_read(self) -> bool:
        return self._sheet is not None

    @property
    def complaint(self) -> Text | None:
        """What is wrong with the picture, or with the board. There may be a count all the same."""
        if not self.can_read:
            return self._why_unreadable()
        if not (sighting := self._sighting):
            return None
        if not sighting.reading:
            return _TROUBLES.get(sighting.trouble) if sighting.trouble else None
        if len(sighting.reading.cubes) > MAX_CUBES:
            return _(
                "The camera counts at most {limit} cubes, and sees more. Tap the counts in.", limit=MAX_CUBES
            )
        if not isinstance(sighting, PicturedSighting):
            return None
        if sighting.blurred:
            return _("The picture is blurred. Wipe the lens, and turn it if it has a focusing ring.")
        if sighting.cropped:
            return ngettext(
                "The picture is cropped: {n} region is not wholly in it.",
                "The picture is cropped: {n} regions are not wholly in it.",
                len(sighting.cropped),
            )
        return _("Part of the board is too far from the camera.") if sighting.distant else None

    def begin(self) -> None:
        if self._sheet:
            self._table.camera.watch([self._sheet])

    def see(self, sighting: Sighting) -> Seen | None:
        if sighting.trouble == "no camera" and self._sighting and self._sighting.from_phone:
            return None  # It says nothing against the last photograph.
        self._sighting, self.seen = sighting, self._count(sighting)
        return self.seen

    def look(self, seen: Callable[[Seen | None], None]) -> None:
        self._looking.look(lambda sighting: seen(self.see(sighting)))

    def stop_looking(self) -> None:
        self._looking.stop_looking()

    def keep(self, corrected: Cubes) -> None:
        if self._board:
            colours = [self._board.colours[n].name for n in self._colours]
            self._table.camera.keep({"board": self._board.name, "colours": colours, "cubes": dict(corrected)})

    def choose_colour(self, request: Request) -> None:
        """Whoever had that colour gets this player's, so that no two ever share one."""
        choice, colours = request.read(_ColourChoice), list(self._colours)
        if choice.player not in range(len(colours)) or choice.colour not in range(len(self._swatches)):
            raise Refusal(_("This board has no such cubes."))
        old = colours[choice.player]
        other = colours.index(choice.colour) if choice.colour in colours else choice.player
        colours[other], colours[choice.player] = old, choice.colour
        self._table.remember("colours", colours)
        self._colours = tuple(colours)
        if other != choice.player:
            news = _(
                "Two players cannot share a colour, so {other} now has {old}, and {who} has {new}.",
                who=Player(choice.player),
                new=self._swatches[choice.colour].name,
                other=Player(other),
                old=self._swatches[old].name,
            )
            self._table.announce(news)
        self.seen = self._count(self._sighting) if self._sighting else None

    def view(self) -> BoardView:
        return BoardView(self._swatches, self._colours) if self.can_read else BoardView()

    def arrangement(self, cubes: Cubes, for_bot: bool = False) -> Arrangement | None:
        """As many of these cubes as have room."""
        if not (self._drawn and self._sheet):
            return None
        board = self._drawn.board
        names = [board.colours[n].name for n in self._colours]
        laid: list[tuple[str, str]] = []
        for region in self._drawn.regions:
            room = max(1, int(region.room * board.length / UNITS / (1.6 * CUBE_SIDE)) ** 2)
            wanted = zip(names, cubes.get(region.name, ()), strict=False)
            laid += [(region.name, name) for name, many in wanted for _cube in range(many)][:room]
        return Arrangement(self._sheet, tuple(laid[:_MOST_LAID]), tuple(names), for_bot=for_bot)

    def _count(self, sighting: Sighting) -> Seen | None:
        board, reading = self._board, sighting.reading
        if not (board and self._sheet and reading and reading.sheet == self._sheet.name):
            return None
        if len(reading.cubes) > MAX_CUBES:
            return None
        seen = count(board, sighting, reading, self._colours)
        if seen.questions and isinstance(sighting, PicturedSighting) and sighting.jpeg:
            return closeups.with_pictures(seen, self._table.folder, board, sighting.jpeg)
        return seen

    def _why_unreadable(self) -> Text | None:
        if not (self._board and self._board.length):
            return None
        if self._colours:
            return _(
                "This board's picture is not on this box, so the camera cannot count. Tap the counts in."
            )
        return ngettext(
            "This board knows {n} colour of cube, too few for the players, so the camera cannot count. "
            "Edit the board to show more.",
            "This board knows {n} colours of cube, too few for the players, so the camera cannot count. "
            "Edit the board to show more.",
            len(self._swatches),
        )
