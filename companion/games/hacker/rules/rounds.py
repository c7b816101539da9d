"""The opening position, and what follows by itself once a move has been made."""

from dataclasses import replace

from msgspec import Struct

from companion.api.rules import BadInput, Chance, Refusal
from companion.api.words import Player, _
from companion.games.hacker.rules.runs import LONGEST_MS
from companion.games.hacker.rules.state import (
    ACCOUNTS_EACH,
    DEALT,
    DECK,
    ROUNDS,
    Options,
    State,
    viruses_each,
)
from companion.games.hacker.rules.tracked import begin_protection, to_defend


class Setup(Struct, frozen=True):
    bills: tuple[int, ...] | None = None
    first: int | None = None


def opening(players: int, options: Options, setup: Setup, chance: Chance) -> State:
    if options.limit_ms is not None and not 0 < options.limit_ms <= LONGEST_MS:
        raise BadInput(_("limit_ms must be null, or from 1 to {most}.", most=LONGEST_MS))
    if not 1 <= options.rounds <= ROUNDS:
        raise BadInput(_("A game has 1 to {most} rounds.", most=ROUNDS))
    if setup.bills is not None and tuple(sorted(setup.bills)) != DECK:
        raise BadInput(_("The set-up needs 42 bills: ten 1s, twenty 2s and twelve 3s."))
    first = chance.pick("first", players) if setup.first is None else setup.first
    if not 0 <= first < players:
        raise BadInput(_("The first player must be a seat from 0 to {last}.", last=players - 1))
    if options.cards:
        return _begin_round(State(players, options, first, "deal", counts=(None,) * players))
    bills = setup.bills or tuple(DECK[n] for n in chance.shuffle("bills", len(DECK)))
    accounts = players * ACCOUNTS_EACH
    return State(
        players,
        options,
        first,
        "deal",
        pile=bills[DEALT * players :],
        hands=tuple(bills[DEALT * seat : DEALT * (seat + 1)] for seat in range(players)),
        accounts=((),) * accounts,
        stacks=((),) * accounts,
        home=(viruses_each(players),) * players,
        layout=chance.shuffle("layout", accounts),
        tags=(chance.shuffle("face up", accounts), chance.shuffle("face down", accounts)),
        encrypted=(0,) * players,
    )


def settle(state: State) -> State:
    """Go on to the next point at which somebody has something to do."""
    if state.holders or state.thief is not None:
        return state
    if state.phase == "deal":
        return _begin_round(state)
    if state.phase == "hacking" and state.turn == state.players:
        state = replace(state, phase="protection", turn=0).noting(_("No more viruses: protection begins."))
        state = state if state.options.cards else begin_protection(state)
    while state.phase == "protection" and not state.options.cards and not to_defend(state):
        state = _next_defender(state)
    return state


def protected(state: State, seat: int) -> State:
    if state.phase != "protection" or seat != state.current:
        raise Refusal(_("It is not your turn to protect your accounts."), rule="protection")
    return _next_defender(state)


def _next_defender(state: State) -> State:
    state = replace(state, turn=state.turn + 1)
    if state.turn < state.players:
        return state if state.options.cards else begin_protection(state)
    state = replace(state, turn=0)
    if not state.options.cards:
        state = replace(state, home=(viruses_each(state.players),) * state.players, aside=())
    if state.round == state.options.rounds:
        return replace(state, phase="counting" if state.options.cards else "over")
    return _begin_round(replace(state, round=state.round + 1, first=(state.first + 1) % state.players))


def _begin_round(state: State) -> State:
    news = _("Round {number}: {who} runs first.", number=state.round, who=Player(state.first))
    state = replace(state, phase="hacking").noting(news)
    if state.face_down:
        return state.noting(_("Magnetic scrambling: the accounts turn face down, where they lie."))
    return state
