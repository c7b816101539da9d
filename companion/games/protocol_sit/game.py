"""Protocol SIT on the shelf."""

from collections.abc import Mapping, Sequence

from companion.api.colours import SAFEST_FIRST
from companion.api.context import PlayContext
from companion.api.files import about_file
from companion.api.game import Game, Shelf
from companion.api.printing import Page, Sheet
from companion.api.rules import Json
from companion.api.words import Say, Text, _
from companion.games.protocol_sit.boardfile import read_board, standard_board
from companion.games.protocol_sit.bot import choose_written
from companion.games.protocol_sit.geometry import has_shapes
from companion.games.protocol_sit.kit import SHEET
from companion.games.protocol_sit.pages import sheet_words
from companion.games.protocol_sit.referee import SitReferee
from companion.games.protocol_sit.rulebook import RULEBOOK
from companion.games.protocol_sit.rules.answers import SitRules
from companion.games.protocol_sit.rules.board import AI, Board
from companion.games.protocol_sit.screen import View
from companion.games.protocol_sit.sheet import sheet_of


class ProtocolSit(Game):
    id = "protocol-sit"
    title = "Protocol SIT"
    blurb = _("A 15-minute wargame: the AI against the humans, with cubes on one printed sheet.")
    credit = _("Protocol SIT is a game by Alexandre Weiss.")
    players = range(2, 3)
    rules = SitRules(standard_board)
    rulebook = RULEBOOK
    referee = SitReferee
    bot = staticmethod(choose_written)
    minutes = (15, 20)
    colour = "#d9534a"
    cube_colours = SAFEST_FIRST
    order = 1
    takes_board = True
    has_secrets = False

    def seat_label(self, seat: int) -> Text:
        return _("plays the AI") if seat == AI else _("plays the humans")

    def prepare(self, chosen: Mapping[str, str | bool], players: int, shelf: Shelf) -> tuple[Json, Json]:
        return {}, {"board": _board(shelf).document()}

    def pages(self, say: Say, shelf: Shelf) -> Sequence[Page]:
        board = _board(shelf)
        with about_file(shelf.board):
            sheet = sheet_of(board)
        return [Page(sheet_words(board, say), sheet, SHEET), *self.rulebook_pages(say)]

    def template_values(self, context: PlayContext) -> Mapping[str, object]:
        return {"view": View(context.view)}

    def sheets(self, shelf: Shelf) -> Sequence[Sheet]:
        boards = dict.fromkeys([standard_board(), _board(shelf)])
        return [sheet_of(board) for board in boards if has_shapes(board)]


def _board(shelf: Shelf) -> Board:
    return read_board(shelf.board) if shelf.board else standard_board()


GAME = ProtocolSit()
