"""A game of DR2D between two moves, and what one player may see of it."""

from dataclasses import dataclass

from companion.api.rules import EMPTY, Growing
from companion.games.dr2d.rules.robots import Answer
from companion.games.dr2d.rules.turn import Position, Turn
from companion.games.dr2d.rules.words import Chapter


@dataclass(frozen=True)
class Public:
    """What everybody knows. Every view has all of it."""

    position: Position  # It has no laws while the players are still setting up.
    names: tuple[str, ...]  # of the floors
    preview: bool
    turn: int = 1
    latest: tuple[Turn, ...] = ()  # the last turn that was programmed, and any that then ran by itself

    @property
    def setting_up(self) -> bool:
        return not self.position.laws

    @property
    def over(self) -> bool:
        return not self.setting_up and all(robot.tile is None for robot in self.position.robots)


@dataclass(frozen=True, kw_only=True)
class State(Public):
    answers: tuple[Answer | None, ...]  # the only secret
    last_turn: int | None = None  # of a short race
    chapters: Growing[Chapter] = EMPTY

    @property
    def out_of_turns(self) -> bool:
        return self.last_turn is not None and self.turn > self.last_turn


@dataclass(frozen=True, kw_only=True)
class View(Public):
    seat: int | None
    ready: tuple[bool, ...]
    answer: Answer | None  # the viewer's own
