"""The database's tables. A released step is never edited: a change is a new step."""

import sqlite3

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
]
VERSION = len(_STEPS)


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    for version in range(version_of(connection), VERSION):
        connection.executescript(
            f"BEGIN IMMEDIATE; {_STEPS[version]} PRAGMA user_version = {version + 1}; COMMIT;"
        )
