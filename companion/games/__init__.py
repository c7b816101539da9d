"""The games. Each is a package whose `game` module exports `GAME`."""

from importlib import import_module
from typing import TYPE_CHECKING

from companion.errors import BadInput
from companion.shape import spelled
from companion.text import _

if TYPE_CHECKING:
    from companion.games.game import Game

GAME_IDS = ("protocol-sit", "dr2d", "hacker", "resistance", "turing")


def find_game(game_id: str) -> "Game":
    known = spelled(game_id, GAME_IDS)
    if known not in GAME_IDS:
        reason = _(
            "There is no game called “{name}”. The games are {games}.", name=game_id[:40], games=GAME_IDS
        )
        raise BadInput(reason)
    game: Game = import_module(f"{__name__}.{known.replace('-', '_')}.game").GAME
    return game
