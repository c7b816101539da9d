"""The table at one moment. Pages are drawn from this, on any thread."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from companion.api.context import Moment, SeatView
from companion.api.game import Choice, Game
from companion.api.rules import Outcome
from companion.api.seats import Seat
from companion.api.watching import Arrangement
from companion.base.text import Text
from companion.base.validation import Json
from companion.store.games import Summary
from companion.table.announcer import Cue, Notice, Speech
from companion.table.claims import Claim
from companion.table.coach import LessonView
from companion.table.evening import Evening, Person
from companion.table.presence import SILENCE


@dataclass(frozen=True)
class UndoOffer:
    """What a seat's Undo would take back."""

    what: Text
    own: bool
    token: str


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
    bots: frozenset[int]
    camera: bool
    arrangement: Arrangement | None
    undos: int
    undo: Mapping[int, UndoOffer | None]
    lesson: LessonView | None

    def moment(self, seat: int | None) -> Moment[Any, Any]:
        own, shared = self.views[seat], (self.log, self.awaited, self.outcome, self.bots, self.options)
        return Moment(own.view, own.live, *shared, self.camera, seat)

    @property
    def hides(self) -> bool:
        return self.game.hides(self.options)

    def seat_of(self, person: int) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.person == person), None)


@dataclass(frozen=True)
class Poll:
    """A question to which some players must agree."""

    id: int
    question: Text
    waiting: tuple[int, ...]


@dataclass(frozen=True)
class Ending:
    """A request for a new evening from somebody who is not the host."""

    phone: str
    asked: float
    refusal: Text | None = None

    @property
    def due(self) -> float:
        return self.asked + SILENCE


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
    speech: Speech = field(default_factory=Speech)
    regulars: frozenset[str] = frozenset()  # the phones of an evening that has been left idle
    ending: Ending | None = None
    camera: bool = False
    box_parts: frozenset[str] = frozenset()
    private: bool = False  # It is one phone's own table, for a lesson.

    @property
    def idle(self) -> bool:
        return bool(self.regulars)

    def questions(self, phone: str) -> bool:
        """Whether something hangs on this phone's being gone."""
        ending = self.ending is not None and not self.ending.refusal and phone in self.regulars
        return ending or any(claim.holder == phone for claim in self.claims)

    def knows(self, phone: str) -> bool:
        return bool(self.evening.on(phone)) or any(
            phone in (claim.phone, claim.holder, *claim.witnesses) for claim in self.claims
        )

    def viewer(self, phone: str) -> Viewer:
        people = self.evening.on(phone)
        host = any(person.id == self.evening.host for person in people)
        if self.match is None:
            return Viewer(phone, people, host=host, player=any(person.seated for person in people))
        held = (self.match.seat_of(person.id) for person in people)
        seats = tuple(sorted(seat for seat in held if seat is not None))
        return Viewer(phone, people, seats, self._on_screen(self.match, phone, seats), host, bool(seats))

    def shown_to(self, seats: Sequence[int] = ()) -> "Snapshot":
        """What the table's own templates get: nobody's view, and only these seats' offers of Undo."""
        match = self.match and replace(
            self.match,
            views={},
            arrangement=None,
            undo={seat: offer for seat, offer in self.match.undo.items() if seat in seats},
        )
        return replace(self, match=match, number=0, showing={})

    def _on_screen(self, match: GameView, phone: str, seats: tuple[int, ...]) -> int | None:
        if len(seats) <= 1:
            return next(iter(seats), None)
        if (shown := self.showing.get(phone)) in seats:
            return shown
        return None if match.hides else next((seat for seat in seats if seat in match.awaited), seats[0])
