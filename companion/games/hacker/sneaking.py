"""Laying a virus without cards: a hold that the table times, and that everybody may catch sight of."""

from dataclasses import dataclass

from companion.api.referee import Pending, Tableside
from companion.api.rules import Refusal
from companion.api.words import _
from companion.games.hacker.rules.state import State
from companion.games.hacker.rules.tracked import check_infection

HOLD = 1.5  # seconds
_HANDS = 2


@dataclass(frozen=True)
class Hold:
    seat: int
    account: str  # its opaque id


class Sneaking:
    def __init__(self, table: Tableside[State]) -> None:
        self._table = table
        self._holds: dict[tuple[int, int], Pending] = {}

    def hold(self, seat: int, account: int, seconds: float = HOLD) -> None:
        state = self._table.state
        check_infection(state, seat)
        if (seat, account) in self._holds:
            return
        if self.hands_in_use(seat) >= _HANDS:
            raise Refusal(_("You have only two hands."), rule="virus")
        if self.hands_in_use(seat) >= state.home[seat]:
            raise Refusal(_("You have no virus left this round."), rule="virus")

        def lay() -> None:
            del self._holds[seat, account]
            self._table.play(seat, {"do": "infect", "account": account})

        self._holds[seat, account] = self._table.later(seconds, lay)

    def hands_in_use(self, seat: int) -> int:
        return sum(holder == seat for holder, _account in self._holds)

    def release(self, seat: int, account: int) -> None:
        if timer := self._holds.pop((seat, account), None):
            timer.cancel()

    def interrupt(self, only: int | None = None) -> None:
        for seat, account in list(self._holds):
            if only in (None, seat):
                self.release(seat, account)

    def holds(self, viewer: int | None) -> tuple[Hold, ...]:
        state = self._table.state
        if state.away and state.away.seat == viewer:
            return ()
        return tuple(Hold(seat, state.opaque_id(account)) for seat, account in self._holds)
