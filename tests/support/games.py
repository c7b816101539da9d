"""Any game, played at random by way of its `cases.py`."""

import json
from importlib import import_module
from random import Random

import msgspec
import pytest

from companion.games import GAME_IDS
from companion.games.record import Playthrough, to_record

every_game = pytest.mark.parametrize("game", GAME_IDS, ids=[game.replace("-", "_") for game in GAME_IDS])


def cases(game):
    return import_module(f"tests.games.{game.replace('-', '_')}.cases")


def as_record(record):
    return to_record(json.loads(json.dumps(msgspec.to_builtins(record))))


def openings(game):
    return [as_record(opening) for opening in cases(game).OPENINGS]


def played_out(opening, seed, limit=3000):
    played, rng = Playthrough(msgspec.structs.replace(opening, seed=seed)), Random(seed)
    while not played.outcome.over:
        assert len(played.moves) < limit, "Random play does not end."
        played.play(json.loads(json.dumps(cases(opening.game).random_move(played.state, rng))))
    return played


def finished_record(game, seed=0, opening=0):
    return played_out(openings(game)[opening], seed).record()


def first_moves(record, count):
    return msgspec.structs.replace(record, moves=record.moves[:count], result=None)


def play_at(table, move):
    """Make a record's move at a table, as its referee would."""
    details = {key: value for key, value in move.items() if key != "seat"}
    table.call(lambda: table.match.play(move["seat"], details))
