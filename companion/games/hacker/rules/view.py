"""What one seat, or the whole room, may know."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from companion.api.rules import public_part
from companion.api.words import Text
from companion.games.hacker.rules.counting import bills_in_play
from companion.games.hacker.rules.state import (
    ACCOUNTS_EACH,
    Public,
    State,
    Tally,
    accounts_of,
    owner,
    tally,
    viruses_each,
    worth,
)
from companion.games.hacker.rules.tracked import to_defend

Task: TypeAlias = Literal["credit", "leave", "back", "defend", "steal", "protect", "declare"]


@dataclass(frozen=True)
class Account:
    """`None` is what this viewer cannot see."""

    id: str
    owner: int | None
    size: int | None
    viruses: int | None
    bills: tuple[int, ...] | None = None
    own_number: int | None = None  # which of the viewer's three it is
    to_defend: bool = False


@dataclass(frozen=True, kw_only=True)
class View(Public):
    seat: int | None
    task: Task | None
    news: Text | None
    viruses_each: int
    bills_in_play: int
    counts: tuple[Tally | None, ...]
    money: tuple[int | None, ...]
    holders: tuple[int, ...]
    accounts: tuple[Account, ...] = ()
    hand: tuple[int, ...] = ()
    viruses: int = 0
    loot: int = 0  # how many face-down bills the thief chooses from
    encrypted: int = 0


def task(state: State, seat: int) -> Task | None:
    if state.holders:
        return "credit" if seat in state.holders else None
    if state.thief is not None:
        return "steal" if seat == state.thief else None
    if state.phase == "counting":
        return None if state.counts[seat] else "declare"
    if state.phase == "over" or seat != state.current:
        return None
    if state.phase == "hacking":
        return "back" if state.away else "leave"
    return "protect" if state.options.cards else "defend"


def final_counts(state: State) -> tuple[Tally | None, ...]:
    """Each seat's bills, secret or not."""
    if state.options.cards:
        return tuple(count.bills if count else None for count in state.counts)
    return tuple(
        tally(tuple(bill for account in accounts_of(seat) for bill in state.accounts[account]))
        for seat in range(state.players)
    )


def view_for(state: State, seat: int | None) -> View:
    job = None if seat is None else task(state, seat)
    public = state.options.cards or state.phase == "over"
    away = state.away is not None and state.away.seat == seat
    # Face down, even a player's own total would tell them whose account they had just credited.
    counts = tuple(
        count if public or (other == seat and not state.face_down and not away) else None
        for other, count in enumerate(final_counts(state))
    )
    private = seat is not None and not state.options.cards
    return View(
        **public_part(state, Public),
        seat=seat,
        task=job,
        news=state.log[-1] if state.log else None,
        viruses_each=viruses_each(state.players),
        bills_in_play=bills_in_play(state),
        counts=counts,
        money=tuple(worth(count) if count else None for count in counts),
        holders=state.holders,
        accounts=() if away else tuple(_account(state, account, seat, job) for account in state.layout),
        hand=state.hands[seat] if private and seat is not None else (),
        viruses=state.home[seat] if private and seat is not None else 0,
        loot=len(state.accounts[state.defending]) if job == "steal" and state.defending is not None else 0,
        encrypted=state.encrypted[seat] if private and seat is not None and _has_defended(state, seat) else 0,
    )


def _has_defended(state: State, seat: int) -> bool:
    return state.phase == "protection" and seat in state.order[: state.turn + 1]


def _account(state: State, account: int, seat: int | None, job: Task | None) -> Account:
    name, bills, viruses = state.opaque_id(account), state.accounts[account], len(state.stacks[account])
    defending = job == "defend" and account in to_defend(state)
    if state.face_down and not defending:
        # A pile that grows as somebody credits, or shrinks as somebody defends, would name its owner.
        return Account(name, None, None, viruses if state.phase == "hacking" else None)
    if owner(account) == seat:
        return Account(name, seat, len(bills), viruses, bills, account % ACCOUNTS_EACH, defending)
    return Account(name, owner(account), len(bills), viruses, bills if state.phase == "over" else None)
