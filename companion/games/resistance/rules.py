"""The rules, as the table asks about them."""

from collections.abc import Sequence
from random import Random

from companion.games.resistance import bot, cards, moves, plots
from companion.games.resistance.events import Drew, Flown, PlayedFaceUp, Plotted, Voted, VotedOpenly
from companion.games.resistance.opening import opening
from companion.games.resistance.state import State
from companion.games.resistance.view import View, view
from companion.games.rules import Chance, Outcome, Rules
from companion.shape import Json
from companion.text import Text


class ResistanceRules(Rules[State]):
    def start(self, players: int, options: Json, setup: Json, chance: Chance) -> State:
        return opening(players, options, setup, chance)

    def play(self, state: State, seat: int, move: Json, chance: Chance) -> State:
        return moves.play(state, seat, moves.read_move(move), chance)

    def awaited(self, state: State) -> tuple[int, ...]:
        return state.waiting

    def prompt(self, state: State, seat: int) -> str:
        asked = state.phase if seat in state.waiting else "wait"
        return f"{asked}-{state.question}{'-take' if plots.may_take(state, seat) else ''}"

    def view(self, state: State, seat: int | None) -> View:
        return view(state, seat)

    def log(self, state: State) -> Sequence[Text]:
        return [event.line for event in state.history]

    def outcome(self, state: State) -> Outcome:
        ending, seats = state.ending, range(state.players)
        winners = tuple(s for s in seats if (s in state.cylons) == ending.cylons_won) if ending else ()
        return Outcome(ending is not None, winners, (0,) * state.players)

    def describe(self, state: State) -> Json:
        results = {flight.mission: "success" if flight.success else "failure" for flight in state.flown}
        return {
            "missions": [results.get(number) for number in cards.MISSIONS],
            "phase": state.phase,
            "awaited": list(state.waiting),
            "commander": state.commander,
            "rejections": state.rejections,
            "squad": list(state.squad),
            "cylons": sorted(state.cylons),
            "characters": [character and character.key for character in state.characters],
            "plots": [[plot.key for plot in hand] for hand in state.hands],
        }

    def bot(self, view: View, rng: Random) -> Json | None:
        return bot.choose(view, rng)

    def reveals(self, before: State, after: State) -> bool:
        return any(
            isinstance(event, Drew | VotedOpenly | Voted | PlayedFaceUp | Flown)
            or (isinstance(event, Plotted) and (event.plot == cards.CLOSE_EYE or event.plot.use == "at once"))
            for event in after.history[len(before.history) :]
        )
