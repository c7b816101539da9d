"""Protocol SIT on the shelf."""

from collections.abc import Mapping, Sequence

from companion.errors import BadInput
from companion.files import in_file
from companion.games.game import Game, Section, Shelf
from companion.games.protocol_sit.boardfile import read_board, standard_board
from companion.games.protocol_sit.geometry import has_shapes
from companion.games.protocol_sit.referee import SitReferee
from companion.games.protocol_sit.rulebook import RULEBOOK
from companion.games.protocol_sit.rules.board import Board
from companion.games.protocol_sit.rules.state import State
from companion.games.protocol_sit.rules.words import side_name
from companion.games.protocol_sit.sheet import sheet_of
from companion.games.protocol_sit.sit_rules import SitRules
from companion.printing.sheet import Page, Sheet
from companion.shape import Json
from companion.table.referee import Tableside
from companion.text import Say, Text, _


class ProtocolSit(Game):
    id = "protocol-sit"
    title = "Protocol SIT"
    blurb = _("A 15-minute wargame: the AI against the humans, with cubes on one printed sheet.")
    credit = _("Protocol SIT is a game by Alexandre Weiss.")
    players = range(2, 3)
    rules = SitRules()
    has_secrets = False

    def rulebook(self) -> Sequence[Section]:
        return RULEBOOK

    def referee(self, table: Tableside[State]) -> SitReferee:
        return SitReferee(table)

    def seat_label(self, seat: int) -> Text:
        return side_name(seat)

    def prepare(self, chosen: Mapping[str, str | bool], players: int, shelf: Shelf) -> tuple[Json, Json]:
        return {}, {"board": _board(shelf).document()}

    def pages(self, say: Say, shelf: Shelf) -> Sequence[Page]:
        from companion.games.protocol_sit.page import sheet_words
        from companion.printing.rulebook import rulebook_pages

        board = _board(shelf)
        try:
            sheet = sheet_of(board)
        except BadInput as error:
            raise in_file(shelf.board, error) from None
        return [Page(sheet_words(board, say), sheet), *rulebook_pages(self, say)]

    def sheets(self, shelf: Shelf) -> Sequence[Sheet]:
        boards = dict.fromkeys([standard_board(), _board(shelf)])
        return [sheet_of(board) for board in boards if has_shapes(board)]


def _board(shelf: Shelf) -> Board:
    return read_board(shelf.board) if shelf.board else standard_board()


GAME = ProtocolSit()
