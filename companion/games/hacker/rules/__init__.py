"""The rules of Hacker. With cards they lead the rounds; without, they hold every card too."""

from collections.abc import Hashable, Iterator, Sequence
from typing import ClassVar

from companion.api.rules import Chance, Json, Moves, Outcome, Refusal, Rules, validate
from companion.api.words import Player, Text, _
from companion.games.hacker.rules import counting, rounds, runs, tracked
from companion.games.hacker.rules.state import Options, State, worth
from companion.games.hacker.rules.view import View, final_counts, task, view_for

_RUN_KEYS = ("seat", "round", "bank_ms", "ms", "late", "exact")
_RUNS = (runs.leave, runs.bank, runs.back, runs.void)
_WITH_CARDS = (rounds.protected, counting.declare, counting.recount)
_WITHOUT_CARDS = (tracked.credit, tracked.infect, tracked.defend, tracked.steal)
_MOVES = Moves[State]({move.__name__: move for move in _RUNS + _WITH_CARDS + _WITHOUT_CARDS})


class HackerRules(Rules[State]):
    view = staticmethod(view_for)
    move_names: ClassVar = {
        "back": _("{who}’s run"),
        "credit": _("the bill that {who} banked"),
        "defend": _("{who}’s guess"),
        "steal": _("{who}’s theft"),
        "protected": _("the end of {who}’s protection"),
        "declare": _("{who}’s count"),
        "recount": _("{who}’s “Count again”"),
    }

    def start(self, players: int, options: Json, setup: Json, chance: Chance) -> State:
        return rounds.opening(players, validate(options, Options), validate(setup, rounds.Setup), chance)

    def play(self, state: State, seat: int, move: Json, chance: Chance) -> State:
        kind, make = _MOVES.read(move)
        if state.holders and kind not in ("credit", "infect"):
            raise Refusal(
                _("{who} must first put a bill under an account.", who=Player(state.holders[0])),
                rule="account",
            )
        if make.func in _WITH_CARDS and not state.options.cards:
            raise Refusal(_("That move belongs to the game with cards."))
        if make.func in _WITHOUT_CARDS and state.options.cards:
            raise Refusal(_("In this game that is done with the cards."))
        return rounds.settle(make(state, seat))

    def awaited(self, state: State) -> tuple[int, ...]:
        return tuple(seat for seat in range(state.players) if task(state, seat))

    def prompt(self, state: State, seat: int) -> str:
        job = task(state, seat)
        if state.phase == "counting":
            return f"declare/{final_counts(state)[seat]}"
        if job is None:
            return "wait"
        # Every question but the two dealt bills follows a line of the log, which viruses never touch.
        return f"{job}/{len(state.log)}/{state.turn}/{len(state.hands[seat]) if state.hands else 0}"

    def log(self, state: State) -> Sequence[Text]:
        return state.log

    def outcome(self, state: State) -> Outcome:
        scores = tuple(worth(count) if count else 0 for count in final_counts(state))
        over = state.phase == "over"
        return Outcome(
            over, tuple(s for s, score in enumerate(scores) if over and score == max(scores)), scores
        )

    def describe(self, state: State) -> Json:
        described: Json = {
            "round": state.round,
            "phase": state.phase,
            "first": state.first,
            "runs": [{key: getattr(run, key) for key in _RUN_KEYS} for run in state.runs],
        }
        if state.options.cards:
            return described | {"counts": [count and list(count) for count in final_counts(state)]}
        piles = {"accounts": state.accounts, "hands": state.hands, "viruses": state.stacks}
        described |= {name: [list(pile) for pile in each] for name, each in piles.items()}
        return described | {"pile": list(state.pile)}

    def secrets(self, view: View) -> Iterator[Hashable]:
        if view.options.cards:
            return
        # A bill is the same secret in the hand as under an account.
        bills = sorted([*view.hand, *(bill for account in view.accounts for bill in account.bills or ())])
        yield from ((bill, place - bills.index(bill)) for place, bill in enumerate(bills))
        # Each defender's turn sets viruses aside, and each guess turns one over.
        yield "round", view.round
        if view.phase == "protection":
            yield view.round, view.turn, view.news, sum(account.viruses or 0 for account in view.accounts)
