"""Finished games that go straight into the history, of a package that is not installed."""

import html
import re
from itertools import count

from companion.api.record import Record
from companion.api.results import ranks_by
from companion.api.seats import Seat
from companion.store import games
from companion.store.details import Details
from companion.store.games import Result, Summary

_numbers = count(1)


def store(bench, scores, evening=1, date="2026-11-06 20:30", bots=(), helped=(), **details):
    """`scores` go by name. Returns the game's number."""
    names, points = list(scores), list(scores.values())
    ranks = ranks_by(points, details.get("best") == "lowest")
    told = Details(**{"ranks": ranks, "best": "highest", "name": "Azul", **details})
    winners = [seat for seat, rank in enumerate(told.ranks) if rank == 1]
    seats = tuple(Seat(name, bot=name in bots) for name in names)
    result = Result(winners, points, told, list(helped))
    summary = Summary(0, f"play-{next(_numbers)}", "absent", evening, date, "finished", seats, 0, result)
    with bench.database.write() as db:
        return games.add_game(db, summary, Record(game="absent", players=names, helped=list(helped)), {}).id


def ratings(bench, game="named/azul"):
    plays = bench.database.plays()
    rated = plays.ratings.get(game)
    return {plays.regulars[player].name: rated.history(player)[-1] for player in rated.now} if rated else {}


def words(response):
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.text)).split())
