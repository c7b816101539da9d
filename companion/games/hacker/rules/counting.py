"""The count that ends a game with cards."""

from dataclasses import replace
from typing import Annotated, TypeAlias

from msgspec import Meta

from companion.api.rules import Refusal
from companion.api.words import Player, Text, _, ngettext
from companion.games.hacker.rules.state import DEALT, IN_DECK, VALUES, Count, State, Tally, swapped, worth

_HowMany: TypeAlias = Annotated[int, Meta(ge=0, le=99)]
_Bills: TypeAlias = tuple[_HowMany, _HowMany, _HowMany]
_Marker: TypeAlias = Annotated[int, Meta(ge=0, lt=sum(IN_DECK))]
_Markers: TypeAlias = Annotated[tuple[_Marker, ...], Meta(max_length=sum(IN_DECK))]


def bills_in_play(state: State) -> int:
    kept = [run for run in state.runs if run.round and not (run.late and state.options.forfeit)]
    return DEALT * state.players + len(kept)


def doubt(state: State, seat: int, bills: Tally) -> Text | None:
    """Why the deck cannot have produced this count, beside those already made."""
    others = [count.bills for other, count in enumerate(state.counts) if count and other != seat]
    totals = [sum(column) for column in zip(bills, *others, strict=True)]
    for value, own, total, most in zip(VALUES, bills, totals, IN_DECK, strict=True):
        if own and total > most:
            return _(
                "That makes {total} bills of {value} at the table, and the deck has only {most}.",
                total=total,
                value=value,
                most=most,
            )
    given, last = bills_in_play(state), len(others) == state.players - 1
    if (any(bills) and sum(totals) > given) or (last and sum(totals) != given):
        return ngettext(
            "That makes {n} bill at the table, but the bank gave out {given}.",
            "That makes {n} bills at the table, but the bank gave out {given}.",
            sum(totals),
            given=given,
        )
    return None


def declare(
    state: State, seat: int, *, bills: _Bills, markers: _Markers = (), override: bool = False
) -> State:
    """A player may count again until the last count is in."""
    if state.phase != "counting":
        raise Refusal(_("The money is counted after the fourth round."), rule="count")
    problem = doubt(state, seat, bills)
    if problem and not override:
        raise Refusal(problem, rule="bills")
    who, money = Player(seat), worth(bills)
    if problem:
        news = _("{who} counts {money}, overruling the companion.", who=who, money=money)
    else:
        news = _("{who} counts {money}.", who=who, money=money)
    counts = swapped(state.counts, seat, Count(bills, markers))
    return replace(state, counts=counts, phase="over" if all(counts) else "counting").noting(news)


def recount(state: State, seat: int) -> State:
    """Withdraw a count, so that the game cannot end on it."""
    if state.phase != "counting" or not state.counts[seat]:
        raise Refusal(_("You have no count to withdraw."))
    news = _("{who} counts again.", who=Player(seat))
    return replace(state, counts=swapped(state.counts, seat, None)).noting(news)
