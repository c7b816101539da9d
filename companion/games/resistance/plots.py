"""Who may play which plot card, and on whom. All of it follows from public facts."""

from companion.games.resistance import cards
from companion.games.resistance.cards import Plot
from companion.games.resistance.events import Plotted
from companion.games.resistance.state import State

UNTARGETED = (cards.NO_CONFIDENCE, cards.STRONG_LEADER)


def targets(state: State, seat: int, plot: Plot) -> tuple[int, ...]:
    others = tuple(other for other in range(state.players) if other != seat)
    match plot:
        case cards.SPOTLIGHT:
            return state.squad
        case cards.CLOSE_EYE:
            seen = {
                event.target
                for event in state.history
                if isinstance(event, Plotted) and event.plot == plot and event.mission == state.mission
            }
            return tuple(member for member in state.squad if member not in {seat, state.spotlit, *seen})
        case cards.OVERHEARD:
            return (seat - 1) % state.players, (seat + 1) % state.players
        case cards.TAKE_RESPONSIBILITY:
            return tuple(other for other in others if state.hands[other])
        case cards.OPEN_UP | cards.ESTABLISH_CONFIDENCE:
            return others
    return ()


def could_play(state: State, seat: int, plot: Plot) -> bool:
    """Whether a kept card would do anything, once its moment has come. If not, its holder is not asked."""
    if plot not in state.hands[seat] or seat in state.barred:
        return False
    if plot == cards.STRONG_LEADER:
        return seat != state.commander
    return plot in UNTARGETED or bool(targets(state, seat, plot))


def may_take(state: State, seat: int) -> bool:
    """Take Responsibility keeps nobody waiting: it can be played for as long as the Commander is choosing."""
    return state.phase == "propose" and could_play(state, seat, cards.TAKE_RESPONSIBILITY)
