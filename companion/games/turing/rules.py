"""The rules of Turing, in its three modes."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import ClassVar

import msgspec

from companion.api.rules import (
    BadInput,
    Chance,
    Json,
    Moves,
    Outcome,
    Refusal,
    Rules,
    validate,
)
from companion.api.words import Player, _
from companion.games.turing.deck.plan import DECK_SIZE
from companion.games.turing.log import log_of
from companion.games.turing.state import (
    FEWEST_PICTURES,
    MOST_PICTURES,
    PAIRS,
    SIDES,
    Answer,
    Length,
    Options,
    Round,
    Setup,
    Side,
    State,
)
from companion.games.turing.view import View, view_of


class TuringRules(Rules[State]):
    view = staticmethod(view_of)
    log = staticmethod(log_of)
    move_names: ClassVar = {
        "respond": _("{who}’s pair"),
        "vote": _("{who}’s vote"),
        "pass": _("{who}’s pass"),
    }

    def start(self, players: int, options: Json, setup: Json, chance: Chance) -> State:
        chosen, given = validate(options, Options), validate(setup, Setup)
        _check_table(players, chosen, given)
        none, rounds = (0,) * players, validate(options, Length).rounds
        state = State(chosen, given, scores=none, as_responder=none, rounds=rounds)
        first = chance.pick("first", players) if given.first is None else given.first
        return _deal(state, first, chance)

    def play(self, state: State, seat: int, move: Json, chance: Chance) -> State:
        _kind, make = _MOVES.read(move)
        if not state.round:
            raise Refusal(_("The game is over."))
        return make(state, state.round, seat, chance)

    def awaited(self, state: State) -> tuple[int, ...]:
        return state.awaited

    def prompt(self, state: State, seat: int) -> str:
        if not (now := state.round):
            return "over"
        return f"{'respond' if now.choosing else 'answer'}-{len(state.past) + 1}-{now.pairs + now.choosing}"

    def outcome(self, state: State) -> Outcome:
        return Outcome(state.round is None, state.winners, state.scores)

    def describe(self, state: State) -> Json:
        return {
            **msgspec.structs.asdict(state.options),
            "awaited": list(state.awaited),
            "as_responder": list(state.as_responder),
            "rounds": [{**_described(ended), "points": list(state.points(ended))} for ended in state.past],
            "round": state.round and {**_described(state.round), "hand": list(state.hand)},
        }

    def secrets(self, view: View) -> Iterator[Hashable]:
        for seen in filter(None, (*view.past, view.round)):
            # With a physical deck, the count of pairs and of hands stands for cards that no view holds.
            shown = [("pairs", seen.pairs), ("hands", seen.pairs + seen.choosing), seen.machine, seen.guide]
            votes = [vote for vote in seen.votes if vote.side and vote.seat != view.seat]
            yield from ((seen.number, each) for each in (*shown, *seen.left, *seen.right, *votes) if each)
        if view.hand:
            yield view.hand


def _check_table(players: int, options: Options, setup: Setup) -> None:
    if options.mode == "competitive" and players < 3:
        raise BadInput(_("The competitive mode needs 3 to 6 players. Two can play Gnirut or cooperative."))
    if setup.first is not None and not 0 <= setup.first < players:
        raise BadInput(_("The first Responder must be a seat from 0 to {last}.", last=players - 1))
    if options.deck == "uploaded" and not FEWEST_PICTURES <= len(setup.pictures) <= MOST_PICTURES:
        raise BadInput(
            _(
                "A deck needs {least} to {most} pictures, not {n}.",
                least=FEWEST_PICTURES,
                most=MOST_PICTURES,
                n=len(setup.pictures),
            )
        )


def _deal(state: State, responder: int, chance: Chance) -> State:
    number, fixed = len(state.past) + 1, state.setup.machine
    machine = fixed[number - 1] if number <= len(fixed) else SIDES[chance.pick(f"machine {number}", 2)]
    pile: tuple[int, ...] = ()
    if state.options.deck != "physical":
        pile = _deck(state, chance)[: 1 + PAIRS * state.hand_size]
    return replace(state, round=Round(responder, machine, pile))


def _deck(state: State, chance: Chance) -> tuple[int, ...]:
    size = len(state.setup.pictures) if state.options.deck == "uploaded" else DECK_SIZE
    return chance.shuffle(f"deck {len(state.past) + 1}", size)


def _respond(
    state: State, now: Round, seat: int, chance: Chance, *, card: int | None = None, fresh: bool = False
) -> State:
    """With `fresh`, the Machine lays a card from the deck, in place of its card in the hand."""
    if seat != now.responder:
        raise Refusal(
            _("Only the Responder, {who}, lays cards in this round.", who=Player(now.responder)),
            rule="respond",
        )
    if not now.choosing:
        raise Refusal(_("The Interrogators have not all answered this pair yet."), rule="vote")
    hand, last = list(state.hand), state.hand_size - 1
    machines = 0 if now.machine == "L" else last
    if (card is None and hand) or (card is not None and not 0 <= card <= last):
        raise Refusal(_("Choose a card of the hand, from 0 to {last}.", last=last), rule="respond")
    if card == machines:
        raise Refusal(_("That card is the Machine's. Choose one of the others."), rule="machine")
    laid = replace(now, choosing=False, pairs=now.pairs + 1)
    if card is None or not hand:
        return replace(state, round=laid)
    if fresh:  # Each choice has a card of its own, so no card is ever seen beside two others.
        hand[machines] = _deck(state, chance)[len(now.pile) + now.pairs * state.hand_size + card]
    left, right = (machines, card) if now.machine == "L" else (card, machines)
    return replace(state, round=replace(laid, left=(*now.left, hand[left]), right=(*now.right, hand[right])))


def _vote(state: State, now: Round, seat: int, chance: Chance, *, side: Side) -> State:
    return _answer(state, now, seat, chance, side)


def _answer(state: State, now: Round, seat: int, chance: Chance, side: Side | None = None) -> State:
    if seat == now.responder:
        raise Refusal(_("The Responder neither votes nor passes."), rule="respond")
    if any(vote.seat == seat for vote in now.votes):
        raise Refusal(_("You have voted in this round, and a vote is for good."), rule="vote")
    if now.choosing:
        raise Refusal(_("Wait until {who} has laid the next pair.", who=Player(now.responder)), rule="rows")
    if seat not in state.awaited:
        raise Refusal(_("You have passed on this pair. Wait for the next."), rule="pass")
    if side is None and now.pairs == PAIRS:
        raise Refusal(_("After the third pair you must vote."), rule="pass")
    now = replace(now, answers=(*now.answers, Answer(seat, now.pairs, side)))
    if len(now.votes) == state.players - 1:
        return _end_round(state, now, chance)
    state = replace(state, round=now)
    return state if state.awaited else replace(state, round=replace(now, choosing=True))


_MOVES = Moves[State]({"respond": _respond, "vote": _vote, "pass": _answer})


def _end_round(state: State, ended: Round, chance: Chance) -> State:
    points = state.points(ended)
    as_responder = list(state.as_responder)
    as_responder[ended.responder] += points[ended.responder]
    state = replace(
        state,
        scores=tuple(score + won for score, won in zip(state.scores, points, strict=True)),
        as_responder=tuple(as_responder),
        past=state.past.plus(ended),
        round=None,
    )
    if len(state.past) % (state.rounds or state.players) == 0:
        seats = tuple(range(state.players))
        if state.options.mode == "cooperative":
            return replace(state, winners=seats if sum(state.scores) >= state.target else ())
        standings = list(zip(state.scores, state.as_responder, strict=True))
        leaders = tuple(seat for seat in seats if standings[seat] == max(standings))
        if len(leaders) == 1 or state.rounds:
            return replace(state, winners=leaders)
    return _deal(state, (ended.responder + 1) % state.players, chance)


def _described(played: Round) -> Json:
    return {
        "responder": played.responder,
        "machine": played.machine,
        "guide": played.pile[0] if played.pile else None,
        "pairs": played.pairs,
        "left": list(played.left),
        "right": list(played.right),
        "votes": [{"seat": vote.seat, "side": vote.side, "pairs": vote.pairs} for vote in played.votes],
    }
