"""The rules, as the table asks about them."""

from collections.abc import Hashable, Iterator, Sequence
from typing import ClassVar

from companion.api.rules import Json, Outcome, Rules
from companion.api.words import Text, _
from companion.games.resistance import cards, moves, plots
from companion.games.resistance.opening import opening
from companion.games.resistance.state import State
from companion.games.resistance.view import View, view


class ResistanceRules(Rules[State]):
    start = staticmethod(opening)
    play = staticmethod(moves.play)
    view = staticmethod(view)
    move_names: ClassVar = {
        "ready": _("{who}’s “I know my side”"),
        "propose": _("{who}’s squad"),
        "vote": _("{who}’s vote"),
        "mission": _("{who}’s mission card"),
        "give": _("the plot card that {who} handed out"),
        "plot": _("{who}’s plot card"),
    }

    def awaited(self, state: State) -> tuple[int, ...]:
        return state.waiting

    def prompt(self, state: State, seat: int) -> str:
        asked = state.phase if seat in state.waiting else "wait"
        return f"{asked}-{state.question}{'-take' if plots.may_take(state, seat) else ''}"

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

    def secrets(self, view: View) -> Iterator[Hashable]:
        yield from enumerate(ballot.vote for ballot in view.ballots)
        yield from ((len(view.ballots), *vote) for vote in view.open_votes)
        yield from ((len(view.flown), card) for card in [view.face_up] if card)
        yield from enumerate(event for event in view.history if event.kind == "drew")
        yield from view.flown
        if view.dossier:
            yield from (view.dossier.cylon, view.dossier.allies, *view.dossier.glimpses)
        yield view.truth
