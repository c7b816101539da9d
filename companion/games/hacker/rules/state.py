"""A game of Hacker at one moment, with cards or without."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, TypeVar

from companion.api.rules import EMPTY, Growing
from companion.api.words import Text

ROUNDS = 4
ACCOUNTS_EACH = 3
DEALT = 2
VALUES = (1, 2, 3)
IN_DECK = (10, 20, 12)
DECK = tuple(value for value, count in zip(VALUES, IN_DECK, strict=True) for _bill in range(count))

Phase: TypeAlias = Literal["deal", "hacking", "protection", "counting", "over"]
Tally: TypeAlias = tuple[int, int, int]  # how many 1s, 2s and 3s
T = TypeVar("T")


@dataclass(frozen=True)
class Options:
    cards: bool = False
    scrambling: bool = False
    encryption: bool = False
    forfeit: bool = False
    limit_ms: int | None = 15_000
    rounds: int = ROUNDS
    practice: bool = False  # The first player begins with a run that fetches nothing.


@dataclass(frozen=True)
class Run:
    seat: int
    round: int  # 0 for the practice run
    limit_ms: int | None
    bank_ms: int | None = None
    ms: int = 0
    exact: bool = True

    @property
    def late(self) -> bool:
        return self.limit_ms is not None and self.ms > self.limit_ms


@dataclass(frozen=True)
class Count:
    """A player's bills at the end of a game with cards."""

    bills: Tally
    markers: tuple[int, ...] = ()  # of those that the camera read


@dataclass(frozen=True)
class Public:
    """What everybody knows. Every view has all of it."""

    players: int
    options: Options
    first: int  # this round's
    phase: Phase
    round: int = 1
    turn: int = 0  # how many have run, or have protected their accounts, this round
    infecting: bool = False
    away: Run | None = None
    runs: tuple[Run, ...] = ()
    thief: int | None = None

    @property
    def order(self) -> tuple[int, ...]:
        return tuple((self.first + n) % self.players for n in range(self.players))

    @property
    def current(self) -> int:
        """Whose run or protection it is."""
        return (self.first + self.turn) % self.players

    @property
    def practising(self) -> bool:
        return self.options.practice and self.phase == "hacking" and not self.runs

    @property
    def face_down(self) -> bool:
        last = self.round == self.options.rounds
        return self.options.scrambling and last and self.phase in ("hacking", "protection")


@dataclass(frozen=True)
class State(Public):
    log: Growing[Text] = EMPTY
    counts: tuple[Count | None, ...] = ()

    # The rest is for the game without cards. A virus is its owner's seat.
    pile: tuple[int, ...] = ()  # top first
    hands: tuple[tuple[int, ...], ...] = ()
    accounts: tuple[tuple[int, ...], ...] = ()
    stacks: tuple[tuple[int, ...], ...] = ()  # the viruses on each account, top last
    home: tuple[int, ...] = ()  # how many each seat has left to lay
    aside: tuple[int, ...] = ()
    layout: tuple[int, ...] = ()  # the accounts in the order in which they lie
    tags: tuple[tuple[int, ...], ...] = ()  # what screens call each account, face up and face down
    defending: int | None = None  # the account that must be finished before another is begun
    encrypted: tuple[int, ...] = ()  # how many viruses encryption stopped for each seat this round

    @property
    def holders(self) -> tuple[int, ...]:
        return tuple(seat for seat, hand in enumerate(self.hands) if hand)

    def opaque_id(self, account: int) -> str:
        return f"{'down' if self.face_down else 'up'}-{self.tags[self.face_down][account]}"

    def noting(self, *news: Text) -> "State":
        return replace(self, log=self.log.plus(*news))


def owner(account: int) -> int:
    return account // ACCOUNTS_EACH


def accounts_of(seat: int) -> range:
    return range(seat * ACCOUNTS_EACH, (seat + 1) * ACCOUNTS_EACH)


def viruses_each(players: int) -> int:
    return 4 if players in (5, 6) else 3


def tally(bills: tuple[int, ...]) -> Tally:
    return bills.count(1), bills.count(2), bills.count(3)


def worth(bills: Tally) -> int:
    return sum(value * count for value, count in zip(VALUES, bills, strict=True))


def swapped(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
