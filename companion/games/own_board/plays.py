"""Logging a play from elsewhere: a tap opens the page, one picks the game, and one names the winner."""

import uuid
from datetime import date
from typing import Annotated

from flask import Blueprint, render_template
from msgspec import Meta, Struct, to_builtins

from companion.api.record import Record
from companion.api.routes import Who, allow, body, say, table_access
from companion.api.rules import Json, Refusal
from companion.api.words import _, tidy
from companion.games.own_board.boardfile import GAME
from companion.games.own_board.pads import KnownGame, KnownGames
from companion.games.own_board.rules.pad import Pad, Points

blueprint = Blueprint("plays", __name__)
_MOST_PLAYERS = 7


class _Player(Struct):
    name: str
    won: bool = False
    score: Points | None = None


class _Play(Struct):
    uid: Annotated[str, Meta(pattern="^[0-9a-f]{32}$")]  # so that one sent twice counts once
    game: str
    players: list[_Player]
    cooperative: bool = False
    day: date | None = None


@blueprint.get("/log")
@allow(Who.HOST)
def log_page() -> str:
    seated, others = table_access().player_names()
    return render_template(
        "games/own_board/log_play.html",
        known=KnownGames(table_access().shelf().folder(GAME)).games,
        playing=seated[:_MOST_PLAYERS],
        others=[*seated[_MOST_PLAYERS:], *others],
        uid=uuid.uuid4().hex,
    )


@blueprint.post("/log")
@allow(Who.HOST)
def log_play() -> Json:
    play, table = body(_Play), table_access()
    name = tidy(play.game)
    if not name:
        raise Refusal(_("Choose the game, or type its name."))
    if not 1 <= len(play.players) <= _MOST_PLAYERS:
        raise Refusal(_("Tick from 1 to {most} players.", most=_MOST_PLAYERS))
    if not (play.cooperative or any(player.won for player in play.players)):
        raise Refusal(_("Tick whoever won."))
    folder = table.shelf().folder(GAME)
    game = KnownGames(folder).named(name) or KnownGame(name, cooperative=play.cooperative)
    number = table.keep_play(_record(play, game))
    table.change_shelf(lambda: KnownGames(folder).keep(game))
    return {"number": number, "words": say(_("Your play of {name} is in the history.", name=game.name))}


def _record(play: _Play, game: KnownGame) -> Record:
    winners = tuple(seat for seat, player in enumerate(play.players) if player.won)
    scores = tuple(player.score for player in play.players)
    moves: list[Json] = [{"seat": 0, "do": "end", "winners": winners}]
    lowest_wins = game.lowest_wins
    if given := [score for score in scores if score is not None]:
        if play.cooperative:
            scores = (sum(given),)
        elif len(given) < len(scores):
            raise Refusal(_("Give every player a score, or none."))
        elif winners and min(given) < max(given) and given[winners[0]] in (min(given), max(given)):
            # The winner's score says which way the others rank.
            lowest_wins = given[winners[0]] == min(given)
        moves.insert(0, {"seat": 0, "do": "write", "row": 0, "points": scores})
    return Record(
        game=GAME,
        players=[player.name for player in play.players],
        options={"lowest_wins": lowest_wins, "elsewhere": True},
        setup={"pad": to_builtins(Pad(game.name, cooperative=play.cooperative))},
        moves=moves,
        uid=play.uid,
        date=play.day and f"{play.day} 12:00",
    )
