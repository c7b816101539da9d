"""What a referee is given to work with. All of it stops when its game leaves the table."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from companion.api.sounds import Sound
from companion.api.watching import Camera
from companion.base.text import Text
from companion.base.validation import Json
from companion.table.announcer import Announcer
from companion.table.consent import Consent
from companion.table.match import Match
from companion.table.notes import Notes
from companion.table.parts import TableParts, TablesCamera
from hardware.signals import Pending
from vision.reading import Sighting


class _GamesCamera:
    """The camera, less the answers that come after the game has left the table."""

    def __init__(self, camera: TablesCamera, closed: Callable[[], bool]) -> None:
        self._camera, self._closed = camera, closed
        self.watch, self.keep = camera.watch, camera.keep

    @property
    def working(self) -> bool:
        return self._camera.working

    def look(self, on_sighting: Callable[[Sighting], None]) -> None:
        self._camera.look(lambda sighting: None if self._closed() else on_sighting(sighting))


class RefereesTable:
    """This is the API's `Tableside`, which describes each part."""

    state = property(attrgetter("_match.state"))
    states = property(attrgetter("_match.states"))
    moves = property(attrgetter("_match.moves"))
    names = property(attrgetter("_match.names"))
    seats = property(attrgetter("_match.seats"))
    awaited = property(attrgetter("_match.awaited"))
    box_parts = property(attrgetter("_parts.box.parts"))

    def __init__(
        self, parts: TableParts, announcer: Announcer, match: Match, play: Callable[[int, Json], None]
    ) -> None:
        self._parts, self._announcer, self._match = parts, announcer, match
        self.options, self.setup, self.bots = match.options, match.setup, match.bots
        self.rng, self.pace, self.folder = parts.rng, parts.pace, parts.shelf.folder(match.game.id)
        self.now, self.light = parts.loop.now, parts.box.light
        self.camera: Camera = _GamesCamera(parts.camera, lambda: self._closed)
        self.consent = Consent(match, self.announce)
        self.play, self.ask, self.withdraw = play, self.consent.ask, announcer.withdraw
        self.bots_held: Pending | None = None
        self._evenings_notes = Notes(parts.database, f"evening/{match.summary.evening}/{match.game.id}")
        self._sounds: list[tuple[float, Pending]] = []
        self._news: set[Text] = set()
        self._closed = False

    def later(self, seconds: float, action: Callable[[], None]) -> Pending:
        return self._parts.loop.later(seconds, lambda: None if self._closed else action())

    def hold_bots(self, seconds: float) -> None:
        if self.bots_held:
            self.bots_held.cancel()
        self.bots_held = self.later(seconds, lambda: self.hold_bots(0)) if seconds else None

    def sound(self, sound: Sound, at: float | None = None) -> Pending:
        playing = self._announcer.sound(sound, at)
        if at is not None:
            self._sounds = [(due, each) for due, each in self._sounds if due > self.now()] + [(at, playing)]
        return playing

    def announce(self, news: Text) -> None:
        self._news.add(news)
        self._announcer.announce(news)

    def remember(self, key: str, value: Any, evening: bool = False) -> None:
        (self._evenings_notes if evening else self._match.notes).keep(key, value)

    def recall(self, key: str, evening: bool = False) -> Any:
        return (self._evenings_notes if evening else self._match.notes).kept.get(key)

    def close(self) -> None:
        self._closed = True
        for _due, playing in self._sounds:
            playing.cancel()
        for news in self._news:  # It names seats, which are other people's in the next game.
            self._announcer.withdraw(news)
        self.camera.watch()
        self.light("on")
