"""What one viewer may know. This is the only way out for a hand, a vote or the Machine's side."""

from dataclasses import dataclass, replace

from companion.api.words import Text, _
from companion.games.turing.deck.plan import plans
from companion.games.turing.state import PAIRS, Answer, Deck, Mode, Round, Side, State


@dataclass(frozen=True)
class Card:
    number: int
    words: Text
    traits: tuple[str, ...]  # Each is `kind:name`, such as `motif:moon`.
    upload: str | None = None


@dataclass(frozen=True)
class SeenRound:
    number: int  # from 1
    responder: int
    choosing: bool
    pairs: int
    guide: Card | None
    left: tuple[Card, ...]
    right: tuple[Card, ...]
    votes: tuple[Answer, ...]  # One that is face down has no side.
    passed: tuple[int, ...]  # on the latest pair
    machine: Side | None
    points: tuple[int, ...]  # by seat, once the round has ended

    @property
    def worth(self) -> int:
        """What a right vote scores now."""
        return PAIRS + 1 - self.pairs

    @property
    def may_pass(self) -> bool:
        return self.pairs < PAIRS


@dataclass(frozen=True)
class Hand:
    """Kept in one order whatever the Machine's side, so that no screen or address gives the side away."""

    machines: Card
    choices: tuple[tuple[int, Card], ...]  # each with its place in the hand, as a move names it

    @property
    def cards(self) -> tuple[Card, ...]:
        return (self.machines, *(card for _place, card in self.choices))


@dataclass(frozen=True)
class View:
    seat: int | None
    mode: Mode
    deck: Deck
    hand_size: int
    scores: tuple[int, ...]
    as_responder: tuple[int, ...]
    target: int
    last_round: int  # unless there is a tie after it
    past: tuple[SeenRound, ...]
    round: SeenRound | None
    hand: Hand | None


def view_of(state: State, seat: int | None) -> View:
    now, played = state.round, len(state.past)
    return View(
        seat=seat,
        mode=state.options.mode,
        deck=state.options.deck,
        hand_size=state.hand_size,
        scores=state.scores,
        as_responder=state.as_responder,
        target=state.target,
        last_round=state.rounds or ((played // state.players + 1) * state.players if now else played),
        past=tuple(_seen(state, ended, n, seat) for n, ended in enumerate(state.past, 1)),
        round=_seen(state, now, played + 1, seat) if now else None,
        hand=_hand(state, now) if now and seat == now.responder and state.hand else None,
    )


def _card(state: State, number: int) -> Card:
    if state.options.deck == "uploaded":
        upload = state.setup.pictures[number]
        return Card(number, _("picture {number}", number=number + 1), upload.traits, upload.id)
    plan = plans()[number]
    return Card(number, plan.words, plan.traits)


def _hand(state: State, now: Round) -> Hand:
    cards = [(place, _card(state, number)) for place, number in enumerate(state.hand)]
    _place, machines = cards.pop(0 if now.machine == "L" else -1)
    return Hand(machines, tuple(cards))


def _seen(state: State, played: Round, number: int, seat: int | None) -> SeenRound:
    ended = number <= len(state.past)
    return SeenRound(
        number=number,
        responder=played.responder,
        choosing=played.choosing,
        pairs=played.pairs,
        guide=_card(state, played.pile[0]) if played.pile else None,
        left=tuple(_card(state, card) for card in played.left),
        right=tuple(_card(state, card) for card in played.right),
        votes=tuple(
            vote if ended or vote.seat == seat else replace(vote, side=None) for vote in played.votes
        ),
        passed=tuple(a.seat for a in played.answers if not a.side and a.pairs == played.pairs),
        machine=played.machine if ended or seat == played.responder else None,
        points=state.points(played) if ended else (),
    )
