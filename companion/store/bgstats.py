"""Plays as a play file of the BG Stats app. docs/data.md says where the format comes from."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from uuid import UUID, uuid5

from companion.api.seats import Identity
from companion.base.validation import Json
from companion.store.details import said
from companion.store.play import Play
from companion.store.plays import Plays

# The app knows a play, a player or a game again by its UUID, so this must never change.
_OURS = UUID("6b0f6c0e-5c0a-4f0e-9d53-7a1f2f6f9c41")
_ANONYMOUS = 1  # the player who stands for every bot
_UNDATED = datetime(1970, 1, 1)


def as_bgstats(
    history: Plays, plays: Sequence[Play], me: Identity | None, language: str, now: datetime
) -> str:
    """`me` is whoever asks for the file, whom the app takes for its owner."""
    names = {each: history.regulars[each].name for play in plays for each in play.players if each is not None}
    if me:
        names.setdefault(me.id, me.name)
    players = {player: number for number, player in enumerate(names, _ANONYMOUS + 1)}
    latest = {play.key: play for play in plays}
    latest |= {play.key: play for play in plays if play.scored}  # A play may be logged for its winner alone.
    games = {key: number for number, key in enumerate(latest, 1)}

    def entry(kind: str, key: str, number: int, name: str) -> Json:
        return {"id": number, "uuid": _uuid(kind, key), "name": name, "modificationDate": _moment(now)}

    anonymous = {**entry("bot", "", _ANONYMOUS, "Anonymous player"), "isAnonymous": True}
    document = {
        "about": "This is a Play file that can be read by Board Game Stats.",
        "players": [
            *([anonymous] if me is None or any(None in play.players for play in plays) else []),
            *({**entry("player", key, n, names[key]), "isAnonymous": False} for key, n in players.items()),
        ],
        "locations": [entry("location", "", 1, "Table Companion")],
        "games": [
            {**entry("game", key, games[key], history.title(play)), **_scoring(play)}
            for key, play in latest.items()
        ],
        "plays": [
            {**_play(play, players, language), "gameRefId": games[play.key], "modificationDate": _moment(now)}
            for play in plays
        ],
        "userInfo": {"meRefId": players[me.id] if me else _ANONYMOUS},
    }
    return json.dumps(document) + "\n"


def _scoring(play: Play) -> Json:
    return {
        "bggId": 0,
        "cooperative": play.details.cooperative,
        "highestWins": play.details.best != "lowest",
        "noPoints": not play.scored,
        "usesTeams": play.in_teams,
        "isBaseGame": 1,
        "isExpansion": 0,
    }


def _play(play: Play, players: dict[str, int], language: str) -> Json:
    began, seconds = _UNDATED, play.result.seconds
    with suppress(ValueError):
        began = max(datetime.fromisoformat(play.summary.date).replace(tzinfo=None), _UNDATED)
    return {
        "uuid": _uuid("play", play.summary.uid),
        "playDate": _moment(began),
        "entryDate": _moment(began),
        "durationMin": max(1, round(seconds / 60)) if seconds else 0,  # The app takes 0 for untimed.
        "locationRefId": 1,
        "board": said(play.details.variant, language),
        "usesTeams": play.in_teams,
        "manualWinner": True,  # Or the app would choose by score, which is not how every game is won.
        "ignored": "lesson" in play.result.helped,
        "rounds": 0,
        "scoringSetting": 0,
        "expansionPlays": [],
        "playerScores": [_score(play, seat, players, language) for seat in range(len(play.players))],
    }


def _score(play: Play, seat: int, players: dict[str, int], language: str) -> Json:
    player = play.players[seat]
    score: Json = {
        "playerRefId": _ANONYMOUS if player is None else players[player],
        "score": str(play.result.scores[seat]) if play.scored else "",
        "winner": play.won(seat),
        "rank": 0 if play.details.cooperative else play.ranks[seat],
        "seatOrder": seat + 1,
        "startPlayer": False,
        "newPlayer": False,
    }
    if side := said(play.side(seat), language):
        score["role"] = side
    if play.in_teams:
        score["team"] = str(sorted(set(play.teams)).index(play.teams[seat]))
    if player is None:
        score["metaData"] = '{"isNpc":1}'
    return score


def _uuid(kind: str, key: str) -> str:
    return str(uuid5(_OURS, f"{kind}/{key}")).upper()


def _moment(moment: datetime) -> str:
    return moment.isoformat(" ", "seconds")
