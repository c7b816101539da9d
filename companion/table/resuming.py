"""Between the disk and the table: finding the evening again, and saving it from a damaged file."""

import sqlite3

import msgspec

from companion.errors import Refusal
from companion.games.record import Playthrough
from companion.store import games
from companion.store.database import Database
from companion.store.games import Summary
from companion.table.evening import Evening
from companion.table.match import Match, ending


def stored_evening(database: Database, boot: str) -> Evening:
    try:
        with database.read() as db:
            return msgspec.convert(games.notes(db, "table").get("evening", {"boot": boot}), Evening)
    except (Refusal, ValueError) as error:
        if database.notice or (isinstance(error, Refusal) and not database.is_damaged()):
            raise
        database.recover()
        return stored_evening(database, boot)


def stored_game(database: Database, uid: str) -> tuple[Summary, Playthrough]:
    with database.read() as db:
        [summary] = games.summaries(db, "uid = ?", uid)
        return summary, Playthrough.of(games.record(db, summary))


def rewrite(db: sqlite3.Connection, match: Match | None) -> None:
    """Bring a backup up to date with the game that is still in memory."""
    if match:
        games.remove(db, match.summary.uid)
        summary, story = ending(match.played, match.summary)
        games.add_game(db, summary, match.played.record(), story)
