"""Checksums of what is stored. SQLite has none, and a move with one bad bit often still reads as a move."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

SUMMARY = "uid, game, evening, date, status, seats, undos, result, place, revision"
_RECORD = "uid, opening, chance, log"


class Damaged(sqlite3.DatabaseError):
    """A row is not as it was written."""


def seal_of(*values: object) -> int:
    return zlib.crc32(msgspec.msgpack.encode(values))


def verify(seal: object, *values: object) -> None:
    if seal != seal_of(*values):
        raise Damaged


def _row(db: sqlite3.Connection, game: int, columns: str) -> tuple[object, ...]:
    row = db.execute(f"SELECT {columns} FROM games JOIN ledger USING (id) WHERE id = ?", (game,)).fetchone()
    if row is None:
        raise Damaged
    return tuple(row)


def _seal_of_moves(db: sqlite3.Connection, game: int) -> int:
    [joined] = db.execute(
        "SELECT CAST(group_concat(number || move, '') AS BLOB) "
        "FROM (SELECT number, move FROM moves WHERE game = ? ORDER BY number)",
        (game,),
    ).fetchone()
    return zlib.crc32(joined or b"")


def check(db: sqlite3.Connection, game: int, moves: bool = True) -> None:
    verify(*_row(db, game, f"summary_seal, {SUMMARY}"))
    verify(*_row(db, game, f"record_seal, {_RECORD}"))
    if moves and _row(db, game, "moves_seal") != (_seal_of_moves(db, game),):
        raise Damaged


def first_revision(moves: int, status: str) -> int:
    """Of two copies from before the seals, the one that got further counts as the later."""
    return moves + (status != "unfinished") + 1


def enter(db: sqlite3.Connection, game: int, place: float) -> None:
    """Seal a game as it now stands."""
    query = "SELECT (SELECT count(*) FROM moves WHERE game = ?1), status FROM games WHERE id = ?1"
    revision = first_revision(*db.execute(query, (game,)).fetchone())
    db.execute("INSERT OR IGNORE INTO ledger VALUES (?, ?, ?, 0, 0, 0)", (game, place, revision - 1))
    _renew(db, game, _seal_of_moves(db, game))


@contextmanager
def changing(db: sqlite3.Connection, game: int) -> Iterator[None]:
    """The game is checked first, or the new seals would vouch for old damage."""
    check(db, game)
    yield
    _renew(db, game, _seal_of_moves(db, game))


def add_move(db: sqlite3.Connection, game: int, number: int, move: str) -> None:
    """Extend the seal without reading the earlier moves again."""
    check(db, game, moves=False)
    [so_far] = db.execute("SELECT moves_seal FROM ledger WHERE id = ?", (game,)).fetchone()
    if not isinstance(so_far, int):
        raise Damaged
    _renew(db, game, zlib.crc32(f"{number}{move}".encode(), so_far))


def _renew(db: sqlite3.Connection, game: int, moves_seal: int) -> None:
    db.execute("UPDATE ledger SET revision = revision + 1 WHERE id = ?", (game,))
    db.execute(
        "UPDATE ledger SET summary_seal = ?, record_seal = ?, moves_seal = ? WHERE id = ?",
        (seal_of(*_row(db, game, SUMMARY)), seal_of(*_row(db, game, _RECORD)), moves_seal, game),
    )


def seal_everything(db: sqlite3.Connection) -> None:
    """For a database from before the seals."""
    for (game,) in db.execute("SELECT id FROM games").fetchall():
        enter(db, game, game)
    for note in db.execute("SELECT scope, key, value, revision FROM notes").fetchall():
        db.execute("UPDATE notes SET seal = ? WHERE scope = ? AND key = ?", (seal_of(*note), *note[:2]))
