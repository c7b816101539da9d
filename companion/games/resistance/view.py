"""What one seat may know. This is the only way out for a secret."""

from dataclasses import dataclass, replace

from companion.api.rules import public_part
from companion.api.words import Player, Text, _
from companion.games.resistance import cards, odds, plots
from companion.games.resistance.cards import Character, Plot
from companion.games.resistance.events import Ended, Flown, PlayedFaceUp, Plotted, Voted, people
from companion.games.resistance.state import MissionCard, Public, State


@dataclass(frozen=True)
class Slot:
    """A place on the mission track."""

    number: int
    size: int
    needed: int
    flown: Flown | None
    open: bool


@dataclass(frozen=True)
class Ballot:
    """A proposal, its votes and what came of it."""

    round: int
    vote: Voted
    cancelled_by: int | None = None
    flown: Flown | None = None


@dataclass(frozen=True)
class Glimpse:
    """What a plot card showed to one player: a mission card if there is a `mission`, else an identity."""

    event: int  # its place in the history
    seer: int
    subject: int
    mission: int | None
    hostile: bool  # a Cylon, or a failure

    @property
    def line(self) -> Text:
        who = Player(self.subject)
        if self.mission is None:
            return _("{who} is a Cylon.", who=who) if self.hostile else _("{who} is a Colonist.", who=who)
        if self.hostile:
            return _("{who} played failure on mission {n}.", who=who, n=self.mission)
        return _("{who} played success on mission {n}.", who=who, n=self.mission)


@dataclass(frozen=True)
class Dossier:
    """One seat's secrets."""

    cylon: bool
    allies: tuple[Player, ...]
    vote: bool | None
    mission_cards: tuple[MissionCard, ...]
    glimpses: tuple[Glimpse, ...]
    success_on_left: bool


@dataclass(frozen=True)
class Truth:
    """Everything, once the game is over."""

    ending: Ended
    cylons: tuple[int, ...]
    mission_cards: tuple[MissionCard, ...]
    glimpses: tuple[Glimpse, ...]
    suspicion: tuple[tuple[float, ...], ...]  # by seat, at the start and after each mission
    sabotage: float = odds.SABOTAGE


@dataclass(frozen=True, kw_only=True)
class View(Public):
    seat: int | None
    cylon_count: int
    cast: tuple[Character, ...] = tuple(cards.CHARACTERS.values())
    track: tuple[Slot, ...]
    mission: Slot | None
    voted: tuple[int, ...]
    open_votes: tuple[tuple[int, bool], ...]
    played: tuple[int, ...]
    face_up: PlayedFaceUp | None
    targets: tuple[int, ...]  # for the plot card that this seat is asked about
    takeable: tuple[tuple[int, Plot], ...]  # if this seat can play Take Responsibility
    ballots: tuple[Ballot, ...]
    dossier: Dossier | None
    truth: Truth | None

    @property
    def public(self) -> "View":
        return replace(self, seat=None, targets=(), takeable=(), dossier=None)


def view(state: State, seat: int | None) -> View:
    track, shown_first = _track(state), state.plot != cards.OPINION_MAKER
    return View(
        **public_part(state, Public),
        seat=seat,
        cylon_count=cards.CYLONS[state.players],
        track=track,
        mission=track[state.mission - 1] if state.mission else None,
        voted=tuple(sorted(dict(state.votes))),
        open_votes=tuple(
            vote
            for vote in sorted(state.votes)
            if shown_first and cards.OPINION_MAKER in state.hands[vote[0]]
        ),
        played=tuple(sorted(state.cards_in)),
        face_up=state.face_up,
        targets=() if seat is None else _targets(state, seat),
        takeable=() if seat is None else _takeable(state, seat),
        ballots=_ballots(state),
        dossier=None if seat is None else _dossier(state, seat),
        truth=_truth(state),
    )


def _track(state: State) -> tuple[Slot, ...]:
    flown, available = {flight.mission: flight for flight in state.flown}, state.open_missions
    return tuple(
        Slot(
            number,
            cards.squad_size(state.players, number),
            cards.failures_needed(state.players, number),
            flown.get(number),
            number in available,
        )
        for number in cards.MISSIONS
    )


def _targets(state: State, seat: int) -> tuple[int, ...]:
    if state.phase == "plot" and state.plot and seat in state.waiting:
        return plots.targets(state, seat, state.plot)
    return ()


def _takeable(state: State, seat: int) -> tuple[tuple[int, Plot], ...]:
    if not plots.may_take(state, seat):
        return ()
    holders = plots.targets(state, seat, cards.TAKE_RESPONSIBILITY)
    return tuple((holder, plot) for holder in holders for plot in dict.fromkeys(state.hands[holder]))


def _ballots(state: State) -> tuple[Ballot, ...]:
    ballots: list[Ballot] = []
    round_number = 1
    for event in state.history:
        match event:
            case Voted():
                ballots.append(Ballot(round_number, event))
            case Plotted(plot=cards.NO_CONFIDENCE):
                ballots[-1] = replace(ballots[-1], cancelled_by=event.seat)
            case Flown():
                ballots[-1] = replace(ballots[-1], flown=event)
                round_number += 1
    return tuple(ballots)


def _glimpses(state: State) -> tuple[Glimpse, ...]:
    glimpses = []
    for place, event in enumerate(state.history):
        if not isinstance(event, Plotted) or event.target is None:
            continue
        match event.plot:
            case cards.CLOSE_EYE:
                failed = MissionCard(event.mission or 0, event.target, False) in state.mission_cards
                glimpses.append(Glimpse(place, event.seat, event.target, event.mission, failed))
            case cards.OVERHEARD:
                glimpses.append(Glimpse(place, event.seat, event.target, None, event.target in state.cylons))
            case cards.OPEN_UP | cards.ESTABLISH_CONFIDENCE:
                glimpses.append(Glimpse(place, event.target, event.seat, None, event.seat in state.cylons))
    return tuple(glimpses)


def _dossier(state: State, seat: int) -> Dossier:
    cylon = seat in state.cylons
    return Dossier(
        cylon=cylon,
        allies=people(sorted(state.cylons - {seat})) if cylon and not state.options.isolated else (),
        vote=dict(state.votes).get(seat),
        mission_cards=tuple(card for card in state.mission_cards if card.seat == seat),
        glimpses=tuple(glimpse for glimpse in _glimpses(state) if glimpse.seer == seat),
        success_on_left=seat in state.success_on_left,
    )


def _truth(state: State) -> Truth | None:
    if state.ending is None:
        return None
    by_seat = tuple(sorted(state.mission_cards, key=lambda card: card.seat))
    chart = odds.mission_by_mission(state.players, state.flown)
    return Truth(state.ending, tuple(sorted(state.cylons)), by_seat, _glimpses(state), chart)
