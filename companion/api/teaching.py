"""What a game's `teaching.py` exports as `TEACHING`: help during play, a lesson and a worked turn."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from companion.api import context
from companion.api.game import Game, Shelf
from companion.api.record import Record
from companion.api.registry import loading, optional_file
from companion.base.errors import citing
from companion.base.text import Text, Value
from companion.base.validation import Json
from companion.printing.diagrams import arrow, caption, cross, side_by_side, tick
from companion.printing.drawing import Drawing
from vision.sheet import Point

__all__ = [
    "Advice",
    "Example",
    "Learners",
    "Lesson",
    "Moment",
    "Option",
    "Step",
    "Teaching",
    "Topic",
    "arrow",
    "caption",
    "citing",
    "cross",
    "side_by_side",
    "tick",
]


Moment: TypeAlias = context.Moment[Any, Any]


@dataclass(frozen=True)
class Topic:
    """One rule or one thing, in a sentence or two. `data-help` and a refusal's `rule` name it by its key."""

    key: str
    title: Value
    words: Text
    picture: Callable[[], Drawing] | None = None  # It has no words, so that it serves every language.


@dataclass(frozen=True)
class Option:
    """Something that a seat may do now, with the key of the topic that says more."""

    words: Text
    topic: str = ""


@dataclass(frozen=True)
class Advice:
    """The bot's move, in words. With a `move`, as a phone would send it, one tap plays it."""

    words: Text
    move: Json | None = None
    secret: bool = False  # A neighbour must not read it, so it shows only under a finger.


@dataclass(frozen=True)
class Step:
    """A part of setting up. It is `done` once the camera has seen it, and None if no camera is checking."""

    words: Text
    done: bool | None = None


@dataclass(frozen=True)
class Learners:
    """Who a lesson is for, and what the host had chosen."""

    players: int
    bots: frozenset[int]
    chosen: Mapping[str, str | bool]
    pieces: bool  # False if they want to use nothing printed
    shelf: Shelf

    @property
    def first_person(self) -> int:
        return min(set(range(self.players)) - self.bots, default=0)


@dataclass(frozen=True)
class Example:
    """A worked turn. Each remark is shown with the position after that many of the record's moves."""

    record: Record
    set_up: Text  # what its set-up picture shows
    remarks: Mapping[int, Text]


class Lesson(ABC):
    """A short game under the real rules. Its moments are the public ones, so it can tell no secret."""

    players: int  # Bots fill the seats up to this number.
    seat = 0  # of the first person, when there are bots to sit before them
    topics: Sequence[Topic] = ()  # those that only the lesson tells
    ending: Text  # how a full game differs

    @abstractmethod
    def prepare(self, learners: Learners) -> tuple[Json, Json]:
        """The record's `options` and `setup`, as from `Game.prepare`."""

    @abstractmethod
    def set_up(self, moment: Moment) -> Sequence[Step]:
        """What to do before the first move. The lesson goes on by itself once every step is done."""

    def printed(self, options: Json) -> bool:
        """Whether these options need something printed, which the table is then offered to do without."""
        return options.get("lesson") == "pieces"

    @abstractmethod
    def due(self, moment: Moment) -> Iterable[str]:
        """The keys of the topics that matter now. Each is told the first time that it is named."""


class Teaching:
    """Only `topics` is required. The first of them is the goal."""

    topics: Sequence[Topic]
    lesson: Lesson | None = None

    def topic(self, key: str) -> Topic | None:
        known = (*self.topics, *(self.lesson.topics if self.lesson else ()))
        return next((topic for topic in known if topic.key == key), None)

    def goal(self, moment: Moment) -> Topic:
        """Override it for a game whose modes have different goals."""
        return self.topics[0]

    def explain(self, key: str, moment: Moment, at: Point | None) -> Sequence[Topic]:
        """For a tap on `data-help="KEY"`. On an `<svg>`, `at` is the place in that drawing's own units."""
        return [*filter(None, [self.topic(key)])]

    def options(self, moment: Moment) -> Sequence[Option]:
        """The answer to "What can I do?", for a seat. A neighbour may read it."""
        return ()

    def advice(self, move: Json, moment: Moment) -> Advice | None:
        """What `Game.bot` chose from this moment's view. A game that leaves this out offers no hints."""
        return None

    def can_advise(self, moment: Moment) -> bool:
        """False for a question that no bot can answer for a person, so that no hint is offered."""
        return True

    def example(self) -> Example | None:
        return None

    def picture(self, view: Any) -> Drawing | None:
        """A position, from its public view, for the worked turn."""
        return None

    def set_up_picture(self, view: Any, options: Json) -> Drawing | None:
        """The table before the first move, from the public view and the record's options."""
        return self.picture(view)


def teaching_of(game: Game) -> Teaching | None:
    if file := optional_file(game, "teaching"):
        with loading(game.id):
            if not isinstance(file.TEACHING, Teaching) or not file.TEACHING.topics:
                raise TypeError("TEACHING must be a Teaching, with the goal as its first topic")
            return file.TEACHING
    return None
