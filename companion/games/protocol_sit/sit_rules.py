"""Protocol SIT behind the interface that all games share."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from companion.errors import Refusal
from companion.games.protocol_sit import bot
from companion.games.protocol_sit.boardfile import standard_board
from companion.games.protocol_sit.rules.board import AI, HUMANS, SIDES, to_board
from companion.games.protocol_sit.rules.moves import Move, written
from companion.games.protocol_sit.rules.play import opening, play
from companion.games.protocol_sit.rules.state import State, by_cell
from companion.games.protocol_sit.screen import View
from companion.games.rules import Chance, Outcome, Rules
from companion.shape import Json, shaped, shaped_move
from companion.text import Player, Text, _


class _Setup(Struct):
    board: Json | None = None


class SitRules(Rules[State]):
    def start(self, players: int, options: Json, setup: Json, chance: Chance) -> State:
        board = shaped(setup, _Setup).board
        return opening(standard_board() if board is None else to_board(board))

    def play(self, state: State, seat: int, move: Json, chance: Chance) -> State:
        if seat != state.side:
            raise Refusal(_("It is {who}'s turn.", who=Player(state.side)))
        return play(state, shaped_move(move, Move))

    def awaited(self, state: State) -> tuple[int, ...]:
        return () if state.over else (state.side,)

    def prompt(self, state: State, seat: int) -> str:
        return str(len(state.log))

    def view(self, state: State, seat: int | None) -> View:
        return View(state)

    def log(self, state: State) -> Sequence[Text]:
        return state.log

    def outcome(self, state: State) -> Outcome:
        leaders = tuple(side for side in (AI, HUMANS) if state.scores[side] == max(state.scores))
        return Outcome(state.over, leaders if state.over else (), state.scores)

    def describe(self, state: State) -> Json:
        return {
            "units": by_cell(state.board, state.units),
            "round": state.round,
            "placed": dict(zip(SIDES, state.placed, strict=True)),
            "actions": [{"seat": c.side, "action": c.pair, "half": c.half} for c in state.played],
        }

    def bot(self, view: View, rng: Random) -> Json:
        return written(bot.choose(view.state, rng))

    def secrets(self, view: View) -> tuple[()]:
        return ()
