"""Taking what is still sound out of a damaged database, game by game."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from companion.store import checking, seals
from companion.store.checking import UNREADABLE
from companion.store.seals import Damaged

_GAME = "uid, game, evening, date, status, seats, undos, result, chance, opening, log"
_LEDGER = "place, revision, summary_seal, record_seal, moves_seal"


def salvage(damaged: Path, db: sqlite3.Connection) -> set[int]:
    """Copy each game and note that is sound, and later than ours. Returns the ids of the unsound games."""
    logged = checking.log_of(damaged).exists()
    address = f"{damaged.resolve().as_uri()}?mode=ro{'' if logged else '&immutable=1'}"
    unsound = set()
    try:
        with closing(sqlite3.connect(address, uri=True)) as source:
            with suppress(*UNREADABLE):
                source.execute("PRAGMA writable_schema = ON")  # Read on past a damaged definition or length.
            for game in _ids(source):
                try:
                    _copy_game(source, db, game)
                except Damaged:
                    unsound.add(game)
            _copy_notes(source, db)
    finally:
        damaged.with_name(f"{damaged.name}-shm").unlink(missing_ok=True)
    return unsound


def _rows(source: sqlite3.Connection, query: str, *values: object) -> Iterator[Any]:
    """As many as can be read before the damage. A disk that is merely full must not pass for damage."""
    try:
        yield from source.execute(query, values)
    except UNREADABLE as error:
        if checking.is_lack_of_room(error):
            raise


def _ids(source: sqlite3.Connection) -> list[int]:
    """From both ends of both tables, since a bad page stops a scan."""
    scans = [
        f"SELECT id FROM {table} ORDER BY id {way}" for table in ("games", "ledger") for way in ("", "DESC")
    ]
    return sorted({game for scan in scans for (game,) in _rows(source, scan) if isinstance(game, int)})


def _copy_game(source: sqlite3.Connection, db: sqlite3.Connection, game: int) -> None:
    line = next(_rows(source, f"SELECT {_LEDGER} FROM ledger WHERE id = ?", game), None)
    if line and db.execute(f"SELECT {_LEDGER} FROM ledger WHERE id = ?", (game,)).fetchone() == line:
        return
    try:
        if line:
            seals.check(source, game)
        else:
            checking.check_unsealed(source, game)
        row = source.execute(f"SELECT {_GAME} FROM games WHERE id = ?", (game,)).fetchone()
        moves = source.execute(
            "SELECT number, move, CAST(answer AS BLOB) FROM moves WHERE game = ?", (game,)
        ).fetchall()
    except UNREADABLE:
        raise Damaged from None
    uid, status = row[0], row[4]
    ours = db.execute(
        "SELECT id, revision FROM games JOIN ledger USING (id) WHERE uid = ?", (uid,)
    ).fetchone()
    if ours and ours[1] >= (line[1] if line else seals.first_revision(len(moves), status)):
        return
    taken = db.execute("SELECT 1 FROM games WHERE id = ?", (game,)).fetchone()
    wanted = ours[0] if ours else None if taken else game
    try:
        query = f"INSERT OR REPLACE INTO games (id, {_GAME}) VALUES ({', '.join('?' * 12)})"
        stored = db.execute(query, (wanted, *row)).lastrowid or game
    except sqlite3.IntegrityError:
        raise Damaged from None
    db.execute("DELETE FROM moves WHERE game = ?", (stored,))
    db.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?)",
        [
            (stored, number, move, answer and answer.decode(errors="replace"))
            for number, move, answer in moves
        ],
    )
    if line:
        db.execute(
            f"INSERT OR REPLACE INTO ledger (id, {_LEDGER}) VALUES (?, ?, ?, ?, ?, ?)", (stored, *line)
        )
    else:
        seals.enter(db, stored, game)


def _copy_notes(source: sqlite3.Connection, db: sqlite3.Connection) -> None:
    source.text_factory = lambda text: text.decode(errors="replace")  # One bad note must not stop the scan.
    for way in ("", "DESC"):
        for row in _rows(source, f"SELECT * FROM notes ORDER BY rowid {way}"):
            note = (
                row if len(row) > 3 else (*row, 0, seals.seal_of(*row, 0))
            )  # The first format has no seals.
            if checking.is_note(*note[:3]) and note[-1] == seals.seal_of(*note[:-1]):
                db.execute(
                    "INSERT INTO notes VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (scope, key) "
                    "DO UPDATE SET value = ?3, revision = ?4, seal = ?5 WHERE revision <= ?4",
                    note,
                )
