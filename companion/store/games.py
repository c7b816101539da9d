"""Games and notes as rows. The caller supplies the connection, and so decides what is one transaction."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

import msgspec
from msgspec.structs import replace

from companion.games.record import Record
from companion.names import name_key
from companion.shape import Json

Status: TypeAlias = Literal["unfinished", "finished", "discarded"]
Story: TypeAlias = dict[str, list[str]]  # the log's lines, by language


class Seat(msgspec.Struct, frozen=True):
    name: str
    person: int | None = None
    bot: bool = False


class Result(msgspec.Struct, frozen=True):
    winners: list[int]
    scores: list[int]


class Summary(msgspec.Struct, frozen=True):
    """What anybody may know about a stored game."""

    id: int
    uid: str
    game: str
    evening: int
    date: str
    status: Status
    seats: tuple[Seat, ...]
    undos: int = 0
    result: Result | None = None

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]


_SUMMARY = "SELECT id, uid, game, evening, date, status, seats, undos, result FROM games"


def _json(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value), separators=(",", ":"))


def summaries(db: sqlite3.Connection, where: str, *values: object) -> list[Summary]:
    rows = db.execute(f"{_SUMMARY} WHERE {where}", values)
    return [
        Summary(
            number,
            uid,
            game,
            evening,
            date,
            status,
            seats=msgspec.json.decode(seats, type=tuple[Seat, ...]),
            undos=undos,
            result=msgspec.json.decode(result, type=Result) if result else None,
        )
        for number, uid, game, evening, date, status, seats, undos, result in rows
    ]


def summary(db: sqlite3.Connection, game: int) -> Summary | None:
    return next(iter(summaries(db, "id = ?", game)), None) if 0 <= game < 2**63 else None


def record(db: sqlite3.Connection, game: Summary) -> Record:
    opening, chance = db.execute("SELECT opening, chance FROM games WHERE id = ?", (game.id,)).fetchone()
    moves = db.execute("SELECT move FROM moves WHERE game = ? ORDER BY number", (game.id,))
    return replace(
        msgspec.convert(json.loads(opening), Record),
        players=game.names,
        chance=json.loads(chance),
        moves=[json.loads(move) for (move,) in moves],
        result={"over": True, **msgspec.to_builtins(game.result)} if game.result else None,
        uid=game.uid,
        bots=[number for number, seat in enumerate(game.seats) if seat.bot],
        date=game.date,
    )


def story(db: sqlite3.Connection, game: int) -> Story:
    return dict(json.loads(db.execute("SELECT log FROM games WHERE id = ?", (game,)).fetchone()[0] or "{}"))


def answers(db: sqlite3.Connection, game: int) -> set[str]:
    return {answer for (answer,) in db.execute("SELECT answer FROM moves WHERE game = ?", (game,)) if answer}


def add_game(db: sqlite3.Connection, game: Summary, played: Record, told: Story | None = None) -> Summary:
    """Store a game with its moves so far. One whose id is 0 comes back with the next."""
    opening = replace(played, moves=[], chance={}, result=None, uid=None, bots=None, date=None)
    row = db.execute(
        "INSERT INTO games (id, uid, game, evening, date, status, seats, undos, chance, opening) "
        "VALUES (nullif(?, 0), ?, ?, ?, ?, 'unfinished', '[]', 0, ?, ?)",
        (game.id, game.uid, game.game, game.evening, game.date, _json(played.chance), _json(opening)),
    ).lastrowid
    db.executemany(
        "INSERT INTO moves (game, number, move) VALUES (?, ?, ?)",
        [(row, number, _json(move)) for number, move in enumerate(played.moves)],
    )
    stored = replace(game, id=row)
    update(db, stored, told)
    return stored


def update(db: sqlite3.Connection, game: Summary, told: Story | None = None) -> None:
    """Store a changed summary, and keep the leaderboard's totals in step with it."""
    for before in summaries(db, "id = ?", game.id):
        _count(db, before, -1)
    _count(db, game, +1)
    db.execute(
        "UPDATE games SET evening = ?, status = ?, seats = ?, undos = ?, result = ?, log = coalesce(?, log) "
        "WHERE id = ?",
        (
            game.evening,
            game.status,
            _json(game.seats),
            game.undos,
            _json(game.result) if game.result else None,
            _json(told) if told else None,
            game.id,
        ),
    )


def _count(db: sqlite3.Connection, game: Summary, sign: int) -> None:
    for name, won in showings([game]):
        db.execute(
            "INSERT INTO totals VALUES (?1, ?2, ?3, ?4) "
            "ON CONFLICT (key) DO UPDATE SET name = ?2, played = played + ?3, won = won + ?4",
            (name_key(name), name, sign, sign * won),
        )
        db.execute("DELETE FROM totals WHERE key = ? AND played = 0", (name_key(name),))


def showings(games: Iterable[Summary]) -> list[tuple[str, bool]]:
    """Each person's name, and whether they won, for each finished game. Bots are not ranked."""
    return [
        (seat.name, number in game.result.winners)
        for game in games
        if game.result
        for number, seat in enumerate(game.seats)
        if not seat.bot
    ]


def add_move(db: sqlite3.Connection, game: int, number: int, move: Json, answer: str | None) -> None:
    # A commit whose sync failed was refused, yet may have reached the disk.
    db.execute("INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?)", (game, number, _json(move), answer))


def drop_moves(db: sqlite3.Connection, game: int, kept: int) -> None:
    db.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (game, kept))


def save_chance(db: sqlite3.Connection, game: int, drawn: dict[str, list[int]]) -> None:
    db.execute("UPDATE games SET chance = ? WHERE id = ?", (_json(drawn), game))


def remove(db: sqlite3.Connection, uid: str) -> None:
    for game in summaries(db, "uid = ?", uid):
        _count(db, game, -1)
        drop_moves(db, game.id, 0)
        db.execute("DELETE FROM games WHERE id = ?", (game.id,))


def rename(db: sqlite3.Connection, evening: int, person: int, name: str) -> None:
    for game in summaries(db, "evening = ?", evening):
        update(db, replace(game, seats=renamed(game.seats, person, name)))


def renamed(seats: Sequence[Seat], person: int, name: str) -> tuple[Seat, ...]:
    return tuple(replace(seat, name=name) if seat.person == person else seat for seat in seats)


def notes(db: sqlite3.Connection, scope: str) -> Json:
    rows = db.execute("SELECT key, value FROM notes WHERE scope = ?", (scope,))
    return {key: json.loads(value) for key, value in rows}


def save_note(db: sqlite3.Connection, scope: str, key: str, value: Any) -> None:
    db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", (scope, key, _json(value)))
