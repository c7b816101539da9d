"""The table at one moment. Pages are drawn from this, on any thread."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from companion.games.game import Choice, Game
from companion.games.rules import Outcome
from companion.shape import Json
from companion.store.games import Seat, Summary
from companion.table.camera import Arrangement
from companion.table.evening import Evening, Person
from companion.table.voice import Cue, Notice
from companion.text import Text
from hardware.signals import Light


@dataclass(frozen=True)
class SeatView:
    view: Any
    live: Any = None
    prompt: str = ""


@dataclass(frozen=True)
class GameView:
    game: Game
    id: int
    seats: tuple[Seat, ...]
    options: Json
    views: Mapping[int | None, SeatView]
    awaited: tuple[int, ...]
    log: tuple[Text, ...]
    outcome: Outcome | None
    arrangement: Arrangement | None = None
    undo_turn: str = ""

    @property
    def hides(self) -> bool:
        return self.game.hides(self.options)

    def seat_of(self, person: int) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.person == person), None)


@dataclass(frozen=True)
class Poll:
    """Something that needs everyone's consent."""

    id: int
    kind: Literal["undo", "redeal"]
    by: int | None
    waiting: tuple[int, ...]
    moves: int  # how many there were when it was asked
    kept: int = 0


@dataclass(frozen=True)
class Claim:
    """A phone's request to take over somebody's seat."""

    id: int
    person: Person
    phone: str
    code: int  # shown on both phones, so that the host approves the phone in front of them


@dataclass(frozen=True)
class Viewer:
    """Who is behind a phone."""

    phone: str = ""
    people: tuple[Person, ...] = ()
    seats: tuple[int, ...] = ()  # all that it holds in the game
    seat: int | None = None  # the one on its screen
    host: bool = False
    player: bool = False


@dataclass(frozen=True)
class Snapshot:
    evening: Evening
    number: int = 0  # It counts secret moves too, so no page may show it.
    match: GameView | None = None
    choices: Sequence[tuple[Choice, str | bool]] = ()
    aside: tuple[Summary, ...] = ()
    poll: Poll | None = None
    claims: tuple[Claim, ...] = ()
    showing: Mapping[str, int] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()
    warnings: tuple[Text, ...] = ()
    damage: Text | None = None  # one of the warnings, which the host can dismiss
    cues: tuple[Cue, ...] = ()
    light: Light = "off"
    idle: bool = False
    camera: bool = False
    box_parts: frozenset[str] = frozenset()

    def viewer(self, phone: str) -> Viewer:
        people = self.evening.on(phone)
        host = any(person.id == self.evening.host for person in people)
        if self.match is None:
            return Viewer(phone, people, host=host, player=any(person.seated for person in people))
        held = (self.match.seat_of(person.id) for person in people)
        seats = tuple(sorted(seat for seat in held if seat is not None))
        return Viewer(phone, people, seats, self._on_screen(self.match, phone, seats), host, bool(seats))

    def _on_screen(self, match: GameView, phone: str, seats: tuple[int, ...]) -> int | None:
        if len(seats) <= 1:
            return next(iter(seats), None)
        if not match.hides:
            return next((seat for seat in seats if seat in match.awaited), seats[0])
        return self.showing.get(phone) if self.showing.get(phone) in seats else None
