"""The moves, and what each does. Until the mover is known to be asked, no refusal touches a secret."""

from dataclasses import replace
from typing import TYPE_CHECKING, Literal, TypeAlias

from companion.api.rules import Chance, Json, Moves, Refusal
from companion.api.words import Player, Text, _
from companion.games.resistance import cards, flow, plots
from companion.games.resistance.cards import Plot
from companion.games.resistance.events import (
    Noted,
    PlayedFaceUp,
    Plotted,
    Proposed,
    Voted,
    people,
)
from companion.games.resistance.state import MissionCard, Phase, State

if TYPE_CHECKING:
    _PlotKey: TypeAlias = str
    _CharacterKey: TypeAlias = str
else:
    _PlotKey = Literal[tuple(cards.PLOTS)]
    _CharacterKey = Literal[tuple(cards.CHARACTERS)]


_PHASES: dict[str, Phase] = {"ready": "briefing", "decline": "plot", "seen": "look"}  # Others are as named.
# By phase: the topic of its rule, and what the table is waiting for.
_EXPECTED: dict[Phase, tuple[str, Text]] = {
    "briefing": ("identity", _("Not everybody is ready.")),
    "propose": ("squad", _("{who} is in command, and must propose a squad.")),
    "vote": ("vote", _("The vote is under way.")),
    "mission": ("mission", _("The squad is playing its mission cards.")),
    "give": ("plots", _("{who} must first hand out the plot cards.")),
    "plot": ("plots", _("{who} must first decide about “{plot}”.")),
    "look": ("plots", _("{who} is looking at a secret.")),
}
_OPEN_VOTES = {
    True: _("{who} openly votes for the squad."),
    False: _("{who} openly votes against the squad."),
}


def play(state: State, seat: int, move: Json, chance: Chance) -> State:
    kind, make = MOVES.read(move)
    state = replace(state, face_down=None)
    if make.keywords.get("card") == cards.TAKE_RESPONSIBILITY.key:
        return _take(state, seat, make.keywords["target"], make.keywords["take"])
    if state.phase != _PHASES.get(kind, kind):
        raise Refusal(_("Not now. {what}", what=_expected(state)), rule=_EXPECTED[state.phase][0])
    if seat not in state.waiting:
        raise Refusal(_not_asked(state, seat), rule=_EXPECTED[state.phase][0])
    return make(state, seat, chance)


def _expected(state: State) -> Text:
    return _EXPECTED[state.phase][1].given(
        who=people(state.waiting), plot=state.plot.title if state.plot else ""
    )


def _not_asked(state: State, seat: int) -> Text:
    who = Player(seat)
    match state.phase:
        case "briefing":
            return _("{who} is already ready.", who=who)
        case "vote" if seat in dict(state.votes):
            return _("{who} has already voted.", who=who)
        case "vote":
            return _("Whoever holds “{plot}” votes first.", plot=cards.OPINION_MAKER.title)
        case "mission" if seat not in state.squad:
            return _("{who} is not in the squad.", who=who)
        case "mission" if seat in state.cards_in:
            return _("{who} has already played a mission card.", who=who)
        case "mission":
            return _("{who} is in the spotlight, and plays first.", who=people(state.waiting))
    return _expected(state)


def _ready(state: State, seat: int, chance: Chance, *, character: _CharacterKey | None = None) -> State:
    if character:
        chosen, characters = cards.CHARACTERS[character], list(state.characters)
        if chosen in characters and (owner := characters.index(chosen)) != seat:
            raise Refusal(
                _("{who} is already playing {name}.", who=Player(owner), name=chosen.name), rule="characters"
            )
        characters[seat] = chosen
        state = replace(state, characters=tuple(characters))
    state = state.answered(seat)
    return state if state.waiting else flow.begin_game(state, chance)


def _propose(
    state: State, seat: int, chance: Chance, *, squad: list[int], mission: int | None = None
) -> State:
    mission = _target_mission(state, mission)
    if len(squad) != (size := cards.squad_size(state.players, mission)):
        raise Refusal(_("This mission needs a squad of {n}.", n=size), rule="squad")
    if any(member not in range(state.players) for member in squad):
        raise Refusal(_("A squad is made of seats from 0 to {last}.", last=state.players - 1))
    if len(set(squad)) < size:
        raise Refusal(_("Nobody can be in a squad twice."), rule="squad")
    members = tuple(sorted(squad))
    state = replace(state, mission=mission, squad=members).noting(Proposed(seat, mission, members))
    first = [other for other, hand in enumerate(state.hands) if cards.OPINION_MAKER in hand]
    if first:
        return state.asking("vote", *first, plot=cards.OPINION_MAKER)
    return state.asking("vote", *range(state.players))


def _target_mission(state: State, mission: int | None) -> int:
    if mission in state.open_missions:
        return mission
    if not state.options.targeted:
        if mission is None:
            return state.open_missions[0]
        raise Refusal(
            _("Missions are flown in order, and this is mission {n}.", n=state.open_missions[0]), rule="squad"
        )
    if mission not in cards.MISSIONS:
        raise Refusal(_("Choose a mission, from 1 to 5."), rule="targeted")
    if any(flight.mission == mission for flight in state.flown):
        raise Refusal(_("Mission {n} has already been tried.", n=mission or 0), rule="targeted")
    raise Refusal(_("The fifth mission can be tried only after two successes."), rule="targeted")


def _vote(state: State, seat: int, chance: Chance, *, yes: bool) -> State:
    state = replace(state, votes=state.votes | {(seat, yes)}).answered(seat)
    if state.waiting:
        return state
    votes = dict(sorted(state.votes))
    if rest := [other for other in range(state.players) if other not in votes]:
        lines = (_OPEN_VOTES[vote].given(who=Player(voter)) for voter, vote in votes.items())
        return state.noting(*(Noted("voted-openly", line) for line in lines)).asking("vote", *rest)
    proposal = next(event for event in reversed(state.history) if isinstance(event, Proposed))
    result = Voted(proposal, tuple(votes.values()))
    state = replace(state, votes=frozenset()).noting(result)
    return flow.offer(state, cards.NO_CONFIDENCE, chance) if result.approved else flow.reject(state, chance)


def _play_card(state: State, seat: int, chance: Chance, *, success: bool) -> State:
    assert state.mission is not None
    if not success and seat not in state.cylons:
        raise Refusal(_("A Colonist must play success."), rule="mission")
    state = replace(state, mission_cards=(*state.mission_cards, MissionCard(state.mission, seat, success)))
    if seat == state.spotlit:
        rest = (member for member in state.squad if member != seat)
        return state.noting(PlayedFaceUp(seat, success)).asking("mission", *rest)
    state = state.answered(seat)
    return state if state.waiting else flow.offer(state, cards.CLOSE_EYE, chance)


def _give(state: State, seat: int, chance: Chance, *, to: int) -> State:
    if to == seat or to not in range(state.players):
        raise Refusal(_("The Commander must give this card to another player."), rule="plots")
    plot = state.drawn[0]
    line = _("{who} gives “{plot}” to {whom}.", who=Player(seat), plot=plot.title, whom=Player(to))
    state = replace(state, drawn=state.drawn[1:]).handing(to, plot).noting(Noted("gave", line))
    return state.asking("plot", to, plot=plot) if plot.use == "at once" else flow.hand_out(state)


def _play_plot(
    state: State,
    seat: int,
    chance: Chance,
    *,
    card: _PlotKey,
    target: int | None = None,
    take: _PlotKey | None = None,
) -> State:
    plot = cards.PLOTS[card]
    if plot != state.plot:
        raise Refusal(_("Not now. {what}", what=_expected(state)))
    if plot in plots.UNTARGETED:
        state = state.discarding(seat, plot).noting(Plotted(seat, plot))
        if plot == cards.NO_CONFIDENCE:
            return flow.reject(state, chance)
        return flow.take_command(replace(state, commander=seat))
    target = _target(state, seat, plot, target)
    state = state.discarding(seat, plot).noting(Plotted(seat, plot, target, mission=state.mission))
    if plot == cards.SPOTLIGHT:
        return flow.launch(replace(state, spotlit=target), chance)
    return state.asking("look", seat if plot in (cards.CLOSE_EYE, cards.OVERHEARD) else target, plot=plot)


def _seen(state: State, seat: int, chance: Chance) -> State:
    if state.plot == cards.CLOSE_EYE:
        return flow.offer(state, cards.CLOSE_EYE, chance, (seat, *state.next_holders))
    return flow.hand_out(state)


def _target(state: State, seat: int, plot: Plot, target: int | None) -> int:
    allowed = plots.targets(state, seat, plot)
    if target is None or target not in allowed:
        raise Refusal(
            _("“{plot}” needs a target among {who}.", plot=plot.title, who=people(allowed)), rule=plot.key
        )
    return target


def _decline(state: State, seat: int, chance: Chance) -> State:
    assert state.plot is not None
    plot = state.plot
    if plot.use == "at once":
        raise Refusal(_("“{plot}” must be played at once.", plot=plot.title), rule=plot.key)
    if not state.options.lenient_plots:
        state = replace(state, barred=state.barred | {seat})
    line = _("{who} does not play “{plot}”.", who=Player(seat), plot=plot.title)
    return flow.offer(state.noting(Noted("declined", line)), plot, chance, state.next_holders)


def _take(state: State, seat: int, target: int | None, take: str | None) -> State:
    plot, who = cards.TAKE_RESPONSIBILITY, Player(seat)
    if plot not in state.hands[seat]:
        raise Refusal(_("{who} does not hold “{plot}”.", who=who, plot=plot.title))
    if seat in state.barred:
        raise Refusal(
            _("{who} declined a plot card, and can play none until the next round.", who=who), rule="plots"
        )
    if state.phase != "propose":
        raise Refusal(_("“{plot}” is played while a squad is being formed.", plot=plot.title), rule=plot.key)
    if not plots.may_take(state, seat):
        raise Refusal(_("Nobody else holds a plot card."), rule=plot.key)
    target, taken = _target(state, seat, plot, target), cards.PLOTS.get(take or "")
    if taken is None or taken not in state.hands[target]:
        raise Refusal(_("Choose a plot card that {who} holds.", who=Player(target)), rule=plot.key)
    state = state.discarding(seat, plot).discarding(target, taken).handing(seat, taken)
    return state.noting(Plotted(seat, plot, target, taken))


MOVES = Moves[State](
    {
        "ready": _ready,
        "propose": _propose,
        "vote": _vote,
        "mission": _play_card,
        "give": _give,
        "plot": _play_plot,
        "decline": _decline,
        "seen": _seen,
    }
)
