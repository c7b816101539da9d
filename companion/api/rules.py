"""What every game's rules answer. Rules are pure: no clock, file, pin or picture."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import partial, reduce
from operator import or_
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import asdict

from companion.base.errors import BadInput, Refusal
from companion.base.growing import EMPTY, Growing
from companion.base.text import Player, Text, _
from companion.base.validation import Json, check_format, respell, shape_of, validate, validate_move

__all__ = [
    "EMPTY",
    "BadInput",
    "Chance",
    "Growing",
    "Json",
    "Moves",
    "Outcome",
    "Refusal",
    "Rules",
    "check_format",
    "kind_of",
    "public_part",
    "respell",
    "validate",
    "validate_move",
]

State = TypeVar("State")


class Chance:
    """A game's shuffles, by name. Each is drawn once and kept in the record."""

    def __init__(self, seed: int, drawn: Mapping[str, Sequence[int]] | None = None) -> None:
        self.seed = seed
        self.drawn: dict[str, list[int]] = {}
        self._recorded = {name: list(order) for name, order in (drawn or {}).items()}

    def shuffle(self, name: str, count: int) -> tuple[int, ...]:
        """The numbers below `count` in random order. The same name always gives the same order."""
        if name not in self.drawn:
            fresh = Random(f"{self.seed}/{name}").sample(range(count), count)
            self.drawn[name] = self._recorded.pop(name, fresh)
        if sorted(self.drawn[name]) != list(range(count)):
            raise BadInput(
                _("The shuffle “{name}” must list 0 to {last}, once each.", name=name, last=count - 1)
            )
        return tuple(self.drawn[name])

    def pick(self, name: str, count: int) -> int:
        return self.shuffle(name, count)[0]

    def rewind(self, shuffles_kept: int) -> None:
        """Forget the later shuffles. The seed draws them alike, so an undo is no second chance."""
        self.drawn = dict(list(self.drawn.items())[:shuffles_kept])


class Moves(Generic[State]):
    """A game's moves by their `do`. Each is a function, whose keyword-only parameters are its other keys."""

    def __init__(self, by_kind: Mapping[str, Callable[..., State]]) -> None:
        self._by_kind = by_kind
        self._shape = reduce(or_, (shape_of(by_kind[kind], tag_field="do", tag=kind) for kind in by_kind))

    def read(self, move: Json) -> tuple[str, partial[State]]:
        """Its kind, and its function with the checked keys filled in. A malformed move is refused."""
        checked = validate_move(move, self._shape)
        kind = checked.__struct_config__.tag
        return kind, partial(self._by_kind[kind], **asdict(checked))


@dataclass(frozen=True)
class Outcome:
    """The standing so far, secret scores included: nobody sees it until the game is `over`."""

    over: bool
    winners: tuple[int, ...]
    scores: tuple[int, ...]


class Rules(ABC, Generic[State]):
    """States are never changed in place, so undo and replay only have to keep the old ones."""

    version = 1
    move_names: ClassVar[Mapping[str, Text]] = {}  # for `move_words`, by kind, with `{who}` for the player

    @abstractmethod
    def start(self, players: int, options: Json, setup: Json, chance: Chance) -> State:
        """The opening position, or `BadInput`. The number of players has been checked."""

    @abstractmethod
    def play(self, state: State, seat: int, move: Json, chance: Chance) -> State:
        """The position after a move, or `Refusal`. The seat exists and the game is not over."""

    @abstractmethod
    def awaited(self, state: State) -> tuple[int, ...]:
        """The seats that the game is waiting for. Everybody sees this."""

    @abstractmethod
    def prompt(self, state: State, seat: int) -> str:
        """A short name for what this seat is being asked, from what it may know.

        An answer to an earlier prompt is refused, so the name must change with the question
        and must not change when somebody else answers the same question.
        """

    @abstractmethod
    def view(self, state: State, seat: int | None) -> Any:
        """All that a seat may know, as an immutable value. `None` is anybody without a seat."""

    @abstractmethod
    def log(self, state: State) -> Sequence[Text]:
        """What has happened, in plain words, oldest first. Everybody sees this."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome: ...

    @abstractmethod
    def describe(self, state: State) -> Json:
        """The `state` that `companion replay` prints."""

    def secrets(self, view: Any) -> Iterable[Hashable]:
        """Each hidden thing that a view shows, but for its viewer's own choices.

        Undoing a move that added one needs everyone's consent. By default every change in a view counts.
        """
        return [repr(view)]

    def move_words(self, move: Json) -> Text:
        """What Undo calls a record's move. Everybody sees this, so it gives the kind and not the choice."""
        return self.move_names.get(kind_of(move), _("{who}’s move")).given(who=Player(move["seat"]))


def secret_seen(
    rules: Rules[State], seats: Iterable[int], known: Sequence[State], since: Sequence[State]
) -> bool:
    """Whether the views of the states `since` show anybody a secret that those of `known` do not."""

    def shown(states: Sequence[State], viewer: int | None) -> set[Hashable]:
        return {secret for state in states for secret in rules.secrets(rules.view(state, viewer))}

    return any(shown(since, viewer) - shown(known, viewer) for viewer in (None, *seats))


def public_part(state: Any, public: Any) -> Json:
    """A state's values for the fields of `public`, a dataclass that both the state and the view extend."""
    return {field.name: getattr(state, field.name) for field in fields(public)}


def kind_of(move: Json) -> str:
    """A record may spell it in any letter case."""
    return str(move["do"]).strip().casefold()
