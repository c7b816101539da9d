"""Follows the cubes from one turn to the next, with the camera if there is one."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.api import sounds
from companion.api.printing import Sheet
from companion.api.referee import Request, Tableside, on_request
from companion.api.rules import BadInput, validate
from companion.api.watching import (
    Arrangement,
    Colour,
    Paint,
    Reading,
    SheetWatcher,
    Sighting,
    in_play,
    too_alike,
)
from companion.api.words import Text, _
from companion.games.dr2d.colours import colours_of, examples, with_spares
from companion.games.dr2d.cubes import CubePlaces, Errands, Verdict, alike, compare, find_cubes
from companion.games.dr2d.rules.floor import tile_name
from companion.games.dr2d.rules.state import State
from companion.games.dr2d.sheets import floor_sheet

_WRONG_SHEET = _("That sheet is not this floor, or is an old print of it.")


@dataclass(frozen=True)
class CheckView:
    pending: bool
    errands: Errands  # those to do, or the last that were done
    confirmed: bool  # by the camera
    verdict: Verdict
    trouble: Text | None
    asked: bool  # Somebody said that they were done, and the camera did not agree.


class CubeCheck:
    def __init__(self, table: Tableside[State], wanted: bool, settled: Callable[[], None]) -> None:
        self._table, self._settled = table, settled
        self.on = wanted if table.recall("cubes") is None else bool(table.recall("cubes"))
        names = table.recall("colours") or colours_of(table.options, len(table.names))
        paints = validate(table.recall("paints") or [None] * len(names), list[Paint | None])
        self._in_play = tuple(map(Colour, names, paints))
        self._laid = self._recalled_places()
        self.watcher = SheetWatcher(table.camera, lambda: self._sheet, _WRONG_SHEET)
        self._done = Errands()
        self._asked = self._confirmed = False

    def _recalled_places(self) -> CubePlaces | None:
        try:
            return validate(self._table.recall("laid"), CubePlaces)
        except BadInput:
            return None

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(colour.name for colour in self._in_play)

    @property
    def _wanted(self) -> CubePlaces:
        return CubePlaces.of(self._table.state.position)

    @property
    def _sheet(self) -> Sheet:
        return floor_sheet(self._table.state.position.floor)

    @property
    def pending(self) -> bool:
        state = self._table.state
        attended = self._table.camera.working or len(self._table.bots) < len(self._table.names)
        return self.on and attended and not (state.setting_up or state.over) and self._laid != self._wanted

    def watch(self) -> None:
        floors = dict.fromkeys(self._table.state.position.floors) if self.on else {}
        self._table.camera.watch([floor_sheet(floor) for floor in floors])

    @on_request("cubes")
    def _switch(self, request: Request, *, on: bool) -> None:
        self.on = on
        self._table.remember("cubes", on)
        self.watcher.sighting = None
        self._lay(None)
        self.watch()

    def changed(self) -> None:
        """The game has moved, so what was said about the cubes no longer holds."""
        self._asked = self._confirmed = False
        self._done = Errands()
        self.watcher.stop_looking()
        if self.watcher.sighting and self.watcher.sighting.from_phone:
            self.watcher.sighting = None

    def undone(self) -> None:
        """Some cubes may have been moved for a turn that no longer happened."""
        if self._laid == self._wanted:
            self._lay(None)

    def tiles_seen(self) -> list[int | None]:
        """Where each seat's cube is."""
        reading = self.watcher.reading
        found = find_cubes(in_play(reading, self._in_play, strangers=True)) if reading else {}
        return [found.get(colour) for colour in self.colours]

    def confirm_if_right(self) -> None:
        if not self.pending or not (reading := self.watcher.reading):
            return
        colours, verdict = self._judged(reading)
        if not (verdict.faults or verdict.doubts):
            self._confirmed = True
            self._learn(reading, colours)
            self._table.sound(sounds.CHIRP)
            self.accept()

    def _judged(self, reading: Reading) -> tuple[tuple[Colour, ...], Verdict]:
        colours, tiles = self._in_play, self._wanted.tiles
        if self._table.recall("colours") is None:
            colours = with_spares(reading, tiles, colours)
            if verdict := alike(examples(reading, tiles, colours), tiles):
                return colours, verdict
        named = in_play(reading, colours, strangers=True)
        return colours, compare(named, self._wanted, [colour.name for colour in colours])

    def _learn(self, reading: Reading, colours: tuple[Colour, ...]) -> None:
        """The cubes are known to be in place, so they are the best examples in this light."""
        self._in_play = examples(reading, self._wanted.tiles, colours)
        self._table.remember("colours", self.colours)
        self._table.remember("paints", [colour.paint for colour in self._in_play])

    @on_request("done", "skip")
    def _cubes_are_laid(self, request: Request) -> None:
        if self.pending and not request.stale:  # Otherwise somebody else got there first.
            (self.look if request.name == "done" else self._overrule)()

    def look(self) -> None:
        """Somebody says that the cubes are in place."""
        self.watcher.look(self.judge)

    def judge(self, sighting: Sighting) -> None:
        self.watcher.see(sighting)
        self.confirm_if_right()
        if not self.pending:
            return
        if sighting.trouble == "no camera":
            self.accept()
            return
        self._asked = True
        if reading := self.watcher.reading:
            wrong = bool(self._judged(reading)[1].faults)
        else:
            wrong = self.watcher.trouble == "wrong sheet"
        self._table.sound(sounds.BUZZ if wrong else sounds.NOT_NOW)

    def _overrule(self) -> None:
        if self._asked and (reading := self.watcher.reading):
            cubes = [{"cell": cell, "colour": colour} for cell, colour in self._cubes()]
            self._table.camera.keep({"sheet": self._sheet.name, "cubes": cubes})
            if not too_alike(examples(reading, self._wanted.tiles, self._in_play)):
                self._learn(reading, self._in_play)
        self.accept()

    def accept(self) -> None:
        self._done = Errands.between(self._laid, self._wanted)
        self._lay(self._wanted)
        self._settled()

    def _lay(self, places: CubePlaces | None) -> None:
        self._laid, self._asked = places, False
        self._table.remember("laid", places)

    def _cubes(self) -> tuple[tuple[str, str], ...]:
        pairs = zip(self._wanted.tiles, self.colours, strict=True)
        return tuple((tile_name(tile), colour) for tile, colour in pairs if tile is not None)

    def arrangement(self, due: bool) -> Arrangement | None:
        """The cubes are `due` to be moved once the turn has been shown."""
        if not self.on:
            return None
        bots = tuple(self.colours[seat] for seat in sorted(self._table.bots) if due and self.pending)
        everybody = len(bots) == len(self.colours)
        return Arrangement(self._sheet, self._cubes(), self.colours, for_bot=everybody, bots_colours=bots)

    def view(self) -> CheckView | None:
        if not self.on:
            return None
        if not self.pending:
            trouble = self._trouble() if self._table.state.setting_up else None
            return CheckView(False, self._done, self._confirmed, Verdict(), trouble, False)
        errands = Errands.between(self._laid, self._wanted)
        reading = self.watcher.reading
        verdict = self._judged(reading)[1] if reading else Verdict()
        if not self._asked:
            # A cube that nobody has got round to is no mistake yet.
            untouched = (None, *(self._laid.tiles if self._laid else ()))
            verdict = Verdict(verdict.right, tuple(f for f in verdict.faults if f.seen not in untouched))
        return CheckView(True, errands, False, verdict, self._trouble(), self._asked)

    def _trouble(self) -> Text | None:
        # Hands over the floor are expected until somebody says that they are done.
        expected = ("no camera",) if self._asked else ("no camera", "hand", "moving")
        return None if self.watcher.trouble in expected else self.watcher.complaint
