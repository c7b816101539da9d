"""What a picture of the board shows, in the game's terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.api.printing import Point
from companion.api.words import Text
from companion.games.own_board.rules.scoring import Cubes


@dataclass(frozen=True)
class Question:
    why: Text
    picture: str | None = None  # the address of a picture of the region


@dataclass(frozen=True)
class Mark:
    at: Point  # in thousandths of the board's longer side
    seat: int | None  # None for a cube that is nobody's, or may not be a cube
    doubted: bool = False


@dataclass(frozen=True)
class Seen:
    cubes: Cubes  # for every region; only a best guess where there is a question
    questions: Mapping[str, Question] = field(default_factory=dict)
    marks: tuple[Mark, ...] = ()
