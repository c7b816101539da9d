"""What a game's templates, announcements and help are given. None holds the state, or another seat's view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from companion.api.rules import Json, Outcome
from companion.base.text import Text

__all__ = ["LobbyContext", "PlayContext", "SeatView"]


View = TypeVar("View", covariant=True)
Live = TypeVar("Live", covariant=True)


@dataclass(frozen=True)
class SeatView:
    view: Any  # from `Rules.view`
    live: Any = None  # from `Referee.view`
    prompt: str = ""


@dataclass(frozen=True)
class Moment(Generic[View, Live]):
    """All that announcements and help are worked out from: what one viewer may know just now."""

    view: View  # from `Rules.view`. In suspense it is ahead of the screens; the log and the next two are not.
    live: Live  # from `Referee.view`
    log: Sequence[Text]
    awaited: tuple[int, ...]
    outcome: Outcome | None
    bots: frozenset[int]
    options: Json
    camera: bool  # whether one is working
    seat: int | None = None

    @property
    def pieces(self) -> bool:
        """False in a lesson that uses nothing printed."""
        return self.options.get("lesson") not in ("phones", "alone")

    @property
    def alone(self) -> bool:
        """Whether this is a lesson that one person takes on their own phone, against bots."""
        return self.options.get("lesson") == "alone"


@dataclass(frozen=True)
class PlayContext:
    """The values of `play.html`. The defaults are those of a replay from the history."""

    view: Any
    public: Any  # the view of somebody without a seat
    names: Sequence[str]
    bots: frozenset[int]
    awaited: Sequence[int]
    options: Json
    outcome: Outcome | None  # only once the game is over and no longer in suspense
    live: Any = None
    prompt: str = ""  # as `SeatView` has it
    seat: int | None = None  # None for a spectator and for the shared screen
    screen: bool = False  # The shared screen is wide, and has no buttons.
    host: bool = False
    camera: bool = False  # whether one is working
    number: int = 0  # of the game, which with `undos` makes ids that change when a drawing must
    undos: int = 0


@dataclass(frozen=True)
class LobbyContext:
    """The values of `lobby.html`."""

    chosen: Mapping[str, str | bool]
    seated: int
    bots: int
    host: bool
