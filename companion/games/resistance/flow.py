"""The order of a round. Each step runs on to the next question that somebody must answer.

Which question comes next never depends on a secret, since everybody sees who is awaited.
"""

from dataclasses import replace

from companion.api.rules import Chance
from companion.api.words import Player, _
from companion.games.resistance import cards
from companion.games.resistance.cards import Plot
from companion.games.resistance.events import Ended, Flown, Noted
from companion.games.resistance.plots import could_play
from companion.games.resistance.state import State


def begin_game(state: State, chance: Chance) -> State:
    """Deal characters to those who have none, and find the first Commander."""
    everyone = tuple(cards.CHARACTERS.values())
    shuffled = (everyone[n] for n in chance.shuffle("characters", len(everyone)))
    spare = (character for character in shuffled if character not in state.characters)
    characters = tuple(chosen or next(spare) for chosen in state.characters)
    first = state.commander
    if first is None:
        ranked = [characters.index(senior) for senior in cards.CHAIN_OF_COMMAND if senior in characters]
        first = ranked[0] if ranked else chance.pick("first", state.players)
    return _begin_round(replace(state, characters=characters, commander=first), chance)


def _begin_round(state: State, chance: Chance) -> State:
    state = replace(state, round=state.round + 1, rejections=0, barred=frozenset())
    line = _("Round {n}: {who} is in command.", n=state.round, who=Player(state.clockwise[0]))
    return offer(state.noting(Noted("round", line)), cards.STRONG_LEADER, chance)


def _pass_command(state: State) -> State:
    return replace(state, commander=state.clockwise[1], mission=None, squad=(), spotlit=None)


def offer(state: State, plot: Plot, chance: Chance, seats: tuple[int, ...] | None = None) -> State:
    """Ask the next of `seats` who could play this card; by default, all from the Commander on."""
    able = [seat for seat in (state.clockwise if seats is None else seats) if could_play(state, seat, plot)]
    if able:
        return replace(state, next_holders=tuple(able[1:])).asking("plot", able[0], plot=plot)
    match plot:
        case cards.STRONG_LEADER:
            return take_command(state)
        case cards.NO_CONFIDENCE:
            return offer(state, cards.SPOTLIGHT, chance)
        case cards.SPOTLIGHT:
            return launch(state, chance)
    return _turn_cards(state, chance)


def take_command(state: State) -> State:
    if state.options.plots and not state.rejections:
        count = cards.plots_a_round(state.players)
        state = replace(state, drawn=state.deck[:count], deck=state.deck[count:])
        who, titles = Player(state.clockwise[0]), tuple(plot.title for plot in state.drawn)
        state = state.noting(Noted("drew", _("{who} draws the plots {plots}.", who=who, plots=titles)))
    return hand_out(state)


def hand_out(state: State) -> State:
    commander = state.clockwise[0]
    if not state.drawn:
        return state.asking("propose", commander)
    plot = state.drawn[0]
    if plot == cards.ESTABLISH_CONFIDENCE:
        state = replace(state, drawn=state.drawn[1:]).handing(commander, plot)
        return state.asking("plot", commander, plot=plot)
    return state.asking("give", commander, plot=plot)


def reject(state: State, chance: Chance) -> State:
    state = replace(state, rejections=state.rejections + 1)
    if state.rejections == cards.FATAL_REJECTION:
        return _end(state, Ended(cylons_won=True, deadlock=True))
    return offer(_pass_command(state), cards.STRONG_LEADER, chance)


def launch(state: State, chance: Chance) -> State:
    left = frozenset(seat for seat in state.squad if chance.pick(f"buttons {state.round}/{seat}", 2))
    first = state.squad if state.spotlit is None else (state.spotlit,)
    return replace(state, success_on_left=left).asking("mission", *first)


def _turn_cards(state: State, chance: Chance) -> State:
    assert state.mission is not None
    # Sorted before the shuffle, so that nothing is left of who played what, or when.
    pile = sorted(success for seat, success in state.cards_in.items() if seat != state.spotlit)
    order = chance.shuffle(f"mission {state.mission}/{len(pile)} cards", len(pile))
    needed = cards.failures_needed(state.players, state.mission)
    flight = Flown(state.mission, state.squad, tuple(pile[n] for n in order), state.face_up, needed)
    state = replace(state.noting(flight), face_down=state.asking("result"))
    if sum(other.success == flight.success for other in state.flown) == cards.MISSIONS_TO_WIN:
        return _end(state, Ended(cylons_won=not flight.success))
    return _begin_round(_pass_command(state), chance)


def _end(state: State, ending: Ended) -> State:
    return replace(state, mission=None, squad=(), spotlit=None).noting(ending).asking("over")
