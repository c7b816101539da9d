"""Leaving the table, reaching the bank and coming back."""

from dataclasses import replace
from typing import Annotated, TypeAlias

from msgspec import UNSET, Meta, UnsetType

from companion.api.rules import Refusal
from companion.api.words import Player, Text, _
from companion.games.hacker.rules.state import Run, State, swapped

LONGEST_MS = 10**9
_Milliseconds: TypeAlias = Annotated[int, Meta(ge=0, le=LONGEST_MS)]
_Limit: TypeAlias = Annotated[int, Meta(ge=1, le=LONGEST_MS)]


def seconds(ms: int) -> float:
    return round(ms / 1000, 2)


def leave(
    state: State, seat: int, *, limit_ms: _Limit | UnsetType | None = UNSET, exact: bool = True
) -> State:
    if state.phase != "hacking":
        raise Refusal(_("Nobody goes to the bank now."), rule="run")
    if state.away:
        raise Refusal(_("{who} is still away from the table.", who=Player(state.away.seat)), rule="run")
    if seat != state.current:
        raise Refusal(_("It is {who} who runs next.", who=Player(state.current)), rule="run")
    limit = state.options.limit_ms if limit_ms is UNSET else limit_ms
    run = Run(seat, 0 if state.practising else state.round, limit, exact=exact)
    return replace(state, away=run, infecting=not state.practising)


def bank(state: State, seat: int, *, ms: _Milliseconds, exact: bool = True) -> State:
    run = _run_of(state, seat)
    if run.bank_ms is not None:
        raise Refusal(_("{who} has already reached the bank.", who=Player(seat)), rule="run")
    return replace(state, away=replace(run, bank_ms=ms, exact=run.exact and exact))


def back(state: State, seat: int, *, ms: _Milliseconds, exact: bool = True) -> State:
    run = _run_of(state, seat)
    if ms < (run.bank_ms or 0):
        raise Refusal(_("A runner cannot be back before reaching the bank."))
    run = replace(run, ms=ms, exact=run.exact and exact)
    if state.practising:
        news = _("Practice run: {who} is back in {time}.", who=Player(seat), time=_time(run))
        return replace(state, away=None, runs=(run,)).noting(news)
    forfeited = run.late and state.options.forfeit
    turn = state.turn + 1
    state = replace(state, away=None, runs=(*state.runs, run), turn=turn, infecting=turn < state.players)
    state = state.noting(_told(run, forfeited))
    if state.options.cards:
        return state
    bill, *rest = state.pile
    if forfeited:
        return replace(state, pile=(*rest, bill))
    hands = swapped(state.hands, seat, (bill,))
    return replace(state, pile=tuple(rest), hands=hands)


def void(state: State, seat: int) -> State:
    _run_of(state, seat)
    return replace(state, away=None).noting(_("{who} will run again: that run is void.", who=Player(seat)))


def _run_of(state: State, seat: int) -> Run:
    if not state.away or state.away.seat != seat:
        raise Refusal(_("{who} has not left the table.", who=Player(seat)), rule="run")
    return state.away


def _time(run: Run) -> Text:
    return _("{time} s", time=seconds(run.ms)) if run.exact else _("about {time} s", time=seconds(run.ms))


def _told(run: Run, forfeited: bool) -> Text:
    who, time = Player(run.seat), _time(run)
    if forfeited:
        return _("{who} is back in {time}, too late: the bill goes under the pile.", who=who, time=time)
    if run.late:
        return _("{who} is back in {time}, late, and keeps the bill.", who=who, time=time)
    return _("{who} is back in {time}.", who=who, time=time)
