"""Carte Blanche on the shelf: a score pad, or one of the players' own boards."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from companion.api.context import PlayContext
from companion.api.game import Choice, Game, Shelf
from companion.api.printing import Page, Sheet
from companion.api.referee import Referee, Tableside
from companion.api.rules import Json
from companion.api.words import Say, Text, _
from companion.games.own_board import library, pages, screen
from companion.games.own_board.board_referee import BoardReferee
from companion.games.own_board.bot import choose
from companion.games.own_board.pad_referee import PadReferee
from companion.games.own_board.rulebook import RULEBOOK
from companion.games.own_board.rules.play import ScoringRules
from companion.games.own_board.rules.state import State

PAD = "score pad"
_ROUNDS: tuple[tuple[str, Text | str], ...] = (
    ("0", _("Until we end the game")),
    *((str(n), str(n)) for n in range(1, 13)),
)


class _OwnBoard(Game):
    id = "own-board"
    title = "Carte Blanche"
    blurb = _("A score pad for any game on your shelf, and a camera that counts the cubes on your own board.")
    credit = _("The game that you bring belongs to its designers. The companion only keeps its score.")
    players = range(1, 8)
    rules = ScoringRules()
    rulebook = RULEBOOK
    bot = staticmethod(choose)
    has_secrets = False
    colour = "#2f8f83"
    order = 6

    def referee(self, table: Tableside[State]) -> Referee[State]:
        return BoardReferee(table, board) if (board := table.state.board) else PadReferee(table)

    def heading(self, public: State) -> str:
        return public.name or self.title

    def choices(self, shelf: Shelf) -> Sequence[Choice]:
        boards = ((key, _("Board: {name}", name=name)) for key, name in library.offered(shelf))
        return (
            Choice("mode", _("Keep score with"), PAD, ((PAD, _("A score pad, for any game")), *boards)),
            Choice("rounds", _("Number of scorings"), "0", _ROUNDS, applies=_on_a_board),
            Choice("lowest_wins", _("The lowest score wins"), applies=_on_a_board),
        )

    def prepare(self, chosen: Mapping[str, str | bool], players: int, shelf: Shelf) -> tuple[Json, Json]:
        if not _on_a_board(chosen):
            return {}, {"pad": {}}
        options = {
            "rounds": int(chosen.get("rounds", 0)) or None,
            "lowest_wins": chosen.get("lowest_wins", False),
        }
        return options, library.setup_for(str(chosen["mode"]), players, shelf)

    def fit_in(self, restored: Path, shelf: Shelf) -> None:
        library.fit_in(restored, shelf)

    def pages(self, say: Say, shelf: Shelf) -> Sequence[Page]:
        return [*pages.pages(say, shelf), *self.rulebook_pages(say)]

    def sheets(self, shelf: Shelf) -> Sequence[Sheet]:
        return library.sheets(shelf)

    def template_values(self, context: PlayContext) -> Mapping[str, object]:
        return screen.template_values(context)


def _on_a_board(chosen: Mapping[str, str | bool]) -> bool:
    return chosen.get("mode", PAD) != PAD


GAME = _OwnBoard()
