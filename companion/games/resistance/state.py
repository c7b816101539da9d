"""A position, secrets included."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal, TypeAlias

import msgspec

from companion.games.resistance.cards import MISSIONS, Character, Plot
from companion.games.resistance.events import Ended, Event, Flown, PlayedFaceUp

# In "plot" a holder is asked about a card; in "look" somebody is shown the secret that it gave them.
Phase: TypeAlias = Literal["briefing", "give", "plot", "look", "propose", "vote", "mission", "result", "over"]


class Options(msgspec.Struct, frozen=True):
    targeted: bool = False
    isolated: bool = False
    plots: bool = False
    lenient_plots: bool = False
    timer: Annotated[int, msgspec.Meta(ge=0, le=3600)] = 0  # seconds of discussion; it forces nothing


@dataclass(frozen=True)
class MissionCard:
    mission: int
    seat: int
    success: bool


@dataclass(frozen=True, kw_only=True)
class Public:
    """What everybody knows. Every view has all of it."""

    players: int
    options: Options
    characters: tuple[Character | None, ...]  # None until the briefing ends
    commander: int | None  # likewise, unless the set-up names one
    hands: tuple[tuple[Plot, ...], ...]
    history: tuple[Event, ...] = ()

    phase: Phase = "briefing"
    question: int = 0  # counts the questions put to the table
    waiting: tuple[int, ...] = ()
    round: int = 0
    rejections: int = 0
    squad: tuple[int, ...] = ()

    drawn: tuple[Plot, ...] = ()  # still to be given
    plot: Plot | None = None  # the card in question
    barred: frozenset[int] = frozenset()
    spotlit: int | None = None

    @cached_property
    def flown(self) -> tuple[Flown, ...]:
        return tuple(event for event in self.history if isinstance(event, Flown))


@dataclass(frozen=True, kw_only=True)
class State(Public):
    mission: int | None = None  # None until a squad is proposed
    next_holders: tuple[int, ...] = ()

    # Secrets, which only `view` may hand out.
    cylons: frozenset[int]
    deck: tuple[Plot, ...]
    votes: frozenset[tuple[int, bool]] = frozenset()
    mission_cards: tuple[MissionCard, ...] = ()
    success_on_left: frozenset[int] = frozenset()
    # Just after a mission: the position with every card in and none turned, for the screens to linger on.
    face_down: "State | None" = None

    @property
    def ending(self) -> Ended | None:
        last = self.history[-1] if self.history else None
        return last if isinstance(last, Ended) else None

    @property
    def open_missions(self) -> tuple[int, ...]:
        """The missions that the Commander may propose a squad for."""
        flown = self.flown
        left = [number for number in MISSIONS if all(flight.mission != number for flight in flown)]
        if not self.options.targeted:
            return tuple(left[:1])
        successes = sum(flight.success for flight in flown)
        return tuple(number for number in left if number != MISSIONS[-1] or successes >= 2)

    @property
    def cards_in(self) -> dict[int, bool]:
        """What each member of the squad has played so far."""
        return {card.seat: card.success for card in self.mission_cards if card.mission == self.mission}

    @property
    def face_up(self) -> PlayedFaceUp | None:
        played = self.cards_in
        if self.spotlit is None or self.spotlit not in played:
            return None
        return PlayedFaceUp(self.spotlit, played[self.spotlit])

    @property
    def clockwise(self) -> tuple[int, ...]:
        """Every seat, from the Commander's on."""
        first = self.commander or 0
        return tuple((first + step) % self.players for step in range(self.players))

    def noting(self, *events: Event) -> "State":
        return replace(self, history=(*self.history, *events))

    def asking(self, phase: Phase, *seats: int, plot: Plot | None = None) -> "State":
        return replace(self, phase=phase, waiting=seats, plot=plot, question=self.question + 1)

    def answered(self, seat: int) -> "State":
        return replace(self, waiting=tuple(other for other in self.waiting if other != seat))

    def handing(self, seat: int, plot: Plot) -> "State":
        return self._with_hand(seat, [*self.hands[seat], plot])

    def discarding(self, seat: int, plot: Plot) -> "State":
        hand = list(self.hands[seat])
        hand.remove(plot)
        return self._with_hand(seat, hand)

    def _with_hand(self, seat: int, hand: list[Plot]) -> "State":
        return replace(self, hands=(*self.hands[:seat], tuple(hand), *self.hands[seat + 1 :]))
