"""The database's tables. A released step is never edited: a change is a new step."""

import sqlite3
from contextlib import closing
from functools import cache

from companion.store import games, seals

_STEPS = [
    """
    CREATE TABLE notes (
        scope TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (scope, key)
    );
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,  -- the order of play; a Pi's clock cannot be trusted with it
        uid TEXT NOT NULL UNIQUE,              -- the same on every box that the game is restored to
        game TEXT NOT NULL,
        evening INTEGER NOT NULL,
        date TEXT NOT NULL,
        status TEXT NOT NULL CHECK (status IN ('unfinished', 'finished', 'discarded')),
        seats TEXT NOT NULL,
        undos INTEGER NOT NULL,
        result TEXT,
        chance TEXT NOT NULL,
        opening TEXT NOT NULL,                 -- the record, less its moves, chance and result
        log TEXT                               -- a finished game's story in each language
    );
    CREATE INDEX games_by_status ON games (status, id);
    CREATE INDEX games_by_evening ON games (evening, status);
    CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        move TEXT NOT NULL,
        answer TEXT,                           -- the tap that made it, so that a repeat counts once
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    -- Running totals, so that the leaderboard's cost does not grow with the history.
    CREATE TABLE totals (
        key TEXT PRIMARY KEY, name TEXT NOT NULL, played INTEGER NOT NULL, won INTEGER NOT NULL
    );
    CREATE INDEX totals_by_rank ON totals (won DESC, played);
    """,
    """
    CREATE TABLE ledger (
        id INTEGER PRIMARY KEY REFERENCES games,
        place REAL NOT NULL,                   -- the order in the history; a restored game goes between two
        revision INTEGER NOT NULL,             -- rises with each change, so the later of two copies is known
        summary_seal INTEGER NOT NULL,
        record_seal INTEGER NOT NULL,
        moves_seal INTEGER NOT NULL
    );
    CREATE INDEX ledger_by_place ON ledger (place);
    ALTER TABLE notes ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE notes ADD COLUMN seal INTEGER NOT NULL DEFAULT 0;
    """,
]
VERSION = len(_STEPS)
SEALED_SINCE = 2


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """All the way to today's version, or not at all."""
    found = version_of(connection)
    if found == VERSION:
        return
    with connection:
        connection.executescript(
            f"BEGIN IMMEDIATE; {''.join(_STEPS[found:])} PRAGMA user_version = {VERSION};"
        )
        if found < SEALED_SINCE:  # What SQL cannot do comes last, so that it sees today's tables.
            seals.seal_everything(connection)
        games.recount(connection)


def has_tables_of(connection: sqlite3.Connection, version: int) -> bool:
    """The tables' definitions are text in the file, and can be damaged like any other."""
    return _expected(version) <= _definitions(connection)


@cache
def _expected(version: int) -> frozenset[str]:
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.executescript("".join(_STEPS[:version]))
        return _definitions(blank)


def _definitions(connection: sqlite3.Connection) -> frozenset[str]:
    rows = connection.execute("SELECT sql FROM sqlite_master")
    return frozenset("".join(str(sql).split()) for (sql,) in rows)
