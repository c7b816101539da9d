"""The live side of a game: what happens between the rules and the buttons, clock and camera."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from msgspec.structs import asdict

from companion.api.rules import State
from companion.api.seats import Seat
from companion.api.sounds import Sound
from companion.api.watching import Arrangement, Camera
from companion.base.errors import BadInput, Refusal
from companion.base.text import Text, _
from companion.base.validation import Json, shape_of, validate
from hardware.signals import Light, Pending, Press
from vision.reading import Sighting

__all__ = [
    "MOVED_ON",
    "Pending",
    "Press",
    "Referee",
    "Request",
    "Seat",
    "Tableside",
    "Unfinished",
    "on_request",
]

T = TypeVar("T")
Method = TypeVar("Method", bound=Callable[..., Json | None])
SeenState = TypeVar("SeenState", covariant=True)
MOVED_ON = _("The game has moved on since that was asked. Look again.")
_NOT_A_PLAYER = _("Only a player can do that.")


@dataclass(frozen=True)
class Request:
    """A tap that is not a move: Done, Pause, the answer to a question."""

    name: str
    data: Json  # as the phone sent it, unchecked
    seat: int | None  # None for somebody who has joined but is not playing
    host: bool = False
    stale: bool = False  # The phone's screen was from before the seat's current prompt.

    @property
    def own_seat(self) -> int:
        """For what a host who only watches may not ask either."""
        if self.seat is None:
            raise Refusal(_NOT_A_PLAYER)
        return self.seat

    def read(self, shape: type[T]) -> T:
        try:
            return validate(self.data, shape)
        except BadInput as error:
            raise Refusal(error.reason) from None


def on_request(*names: str, anybody: bool = False, fresh: bool = False) -> Callable[[Method], Method]:
    """Mark a referee's method as the answer to `data-ask="NAME"`. What it returns goes to that phone alone.

    It is given the `Request`, and the request's data as its keyword-only parameters, checked against them.
    Only the players and the host may ask, unless `anybody` may. With `fresh`, a stale request is refused.
    """

    def mark(method: Method) -> Method:
        method.__dict__["requests"] = dict.fromkeys(names, (anybody, fresh, shape_of(method)))
        return method

    return mark


@dataclass(frozen=True)
class Unfinished:
    """Somebody's work that is not yet a move, and that any undo would end."""

    seat: int
    what: Text
    on_table: bool = False  # It goes on in everybody's sight, so it is what anybody's Undo means.


class Tableside(Protocol[SeenState]):
    """What a referee may use. Timers and sounds still to come are cancelled when the game is put away."""

    moves: Sequence[Json]
    options: Json
    setup: Json
    names: Sequence[str]
    seats: Sequence[Seat]
    bots: frozenset[int]
    awaited: tuple[int, ...]
    camera: Camera
    box_parts: frozenset[str]
    folder: Path  # this game's folder on the shelf
    rng: Random  # for what does not belong in the record, such as when a bot sets off
    pace: float  # Multiply every pause that is only for show by this. Tests set it near 0.

    @property
    def state(self) -> SeenState: ...
    @property
    def states(self) -> Sequence[SeenState]:
        """The opening position, then the one after each move."""

    def play(self, seat: int, move: Json) -> None:
        """Check a move, put it on disk, then call `moved`. Raises `Refusal`, for a full disk too."""

    def ask(self, question: Text, seats: Iterable[int], agreed: Callable[[], None]) -> None:
        """Call `agreed` once the people in these seats have, unless a move is made first."""

    def now(self) -> float:
        """Monotonic seconds, on the clock of `Press.at`."""

    def later(self, seconds: float, action: Callable[[], None]) -> Pending: ...
    def sound(self, sound: Sound, at: float | None = None) -> Pending:
        """Play on the box and on phones that have sound on. It fires without waiting for the table."""

    def hold_bots(self, seconds: float) -> None:
        """Keep the bots from choosing, so that people can look. It replaces any earlier hold."""

    def light(self, pattern: Light) -> None: ...
    def announce(self, news: Text) -> None:
        """Show a passing notice on every screen."""

    def withdraw(self, news: Text) -> None:
        """Take down a notice that is no longer true."""

    def remember(self, key: str, value: Any, evening: bool = False) -> None:
        """Keep JSON across restarts, for this game or for the evening. It is in no record or view."""

    def recall(self, key: str, evening: bool = False) -> Any:
        """What was remembered, or None."""


class Referee(Generic[State]):
    """Every method runs on the table's one thread, and the screens are redrawn afterwards.

    A `Refusal` goes to the phone that asked. From a button, a timer or the camera it is
    announced to everybody.
    """

    parts: Sequence[object] = ()  # Their methods answer requests too.

    def __init__(self, table: Tableside[State]) -> None:
        self.table = table

    def begin(self, resumed: bool) -> None:
        """The game is on the table: new, or `resumed` after a restart or after being put aside."""

    def propose(self, seat: int, move: Json) -> None:
        """A phone's answer to its current prompt. Override to translate it or to keep moves for the box."""
        self.table.play(seat, move)

    def request(self, request: Request) -> Json | None:
        """Hands it to the method that is marked with `on_request`."""
        classes = ((part, kind) for part in (self, *self.parts) for kind in type(part).__mro__)
        for part, method in ((part, each) for part, kind in classes for each in vars(kind).values()):
            if rule := getattr(method, "requests", {}).get(request.name):
                anybody, fresh, shape = rule
                if request.seat is None and not (request.host or anybody):
                    raise Refusal(_NOT_A_PLAYER)
                if fresh and request.stale:
                    raise Refusal(MOVED_ON)
                reply: Json | None = method(part, request, **asdict(request.read(shape)))
                return reply
        raise Refusal(_("That is not possible in this game."))

    def moved(self, before: State, seat: int, move: Json) -> None:
        """A move is on disk."""

    def undoable(self, move: Json) -> bool:
        """Whether Undo may be meant for this move. Another goes unasked, with the one that it follows."""
        return True

    def undone_whole(self, number: int) -> tuple[int, Text] | None:
        """For a move that cannot go alone: the first of the moves that all go, and their name."""
        return None

    def unfinished(self) -> Sequence[Unfinished]:
        """Undo gives these up before it takes back a move. Everybody may be told of them."""
        return ()

    def give_up(self, work: Unfinished) -> None:
        """Undo was meant for this."""

    def ignores_undo(self) -> bool:
        return False

    def undone(self, before: State) -> None:
        """Moves were taken back, perhaps from under later ones that stay."""

    def pressed(self, press: Press) -> None:
        """Table or Bank went down."""

    def sighted(self, sighting: Sighting) -> None:
        """The camera saw a change in what `table.camera.watch` asked for."""

    def options_now(self) -> Json:
        """The record's options with what the players have changed since, for Deal again."""
        return self.table.options

    def waiting_for(self) -> tuple[int, ...]:
        """Whom the screens say that the table is waiting for. Where anybody may move, it may be nobody."""
        return self.table.awaited

    def thinking_bots(self) -> Sequence[int]:
        """The bots that should choose a move now. None is asked during `suspense` or a hold."""
        return [seat for seat in self.table.awaited if seat in self.table.bots]

    def bot_chose(self, seat: int, move: Json) -> None:
        """Called once for each of a bot's prompts."""
        self.table.play(seat, move)

    def busy(self) -> bool:
        """Whether somebody is racing the clock, so that holding Undo must not shut the box down."""
        return False

    def suspense(self) -> bool:
        """Whether a result is still being shown bit by bit. The log and the winners wait for it."""
        return False

    def view(self, seat: int | None) -> Any:
        """What a template gets as `live`: an immutable value, under the same secrecy as the rules' view."""
        return None

    def arrangement(self) -> Arrangement | None:
        return None
