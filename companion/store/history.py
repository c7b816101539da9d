"""Finished games: the list, the leaderboards and the exports. Any thread may ask."""

import csv
import io
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import msgspec

from companion.games.record import Record
from companion.names import name_key
from companion.store import games
from companion.store.database import Database
from companion.store.games import Story, Summary

PAGE = 30
_LEADERS = 50


@dataclass(frozen=True)
class Standing:
    name: str
    played: int
    won: int


@dataclass(frozen=True)
class Finished:
    summary: Summary
    record: Record
    story: Story


def recent(database: Database, before: int | None = None, count: int = PAGE) -> list[Summary]:
    with database.read() as db:
        last = min(max(before, 0), 2**62) if before is not None else 2**62
        return games.summaries(db, "status = 'finished' AND id < ? ORDER BY id DESC LIMIT ?", last, count)


def finished(database: Database, game: int) -> Finished | None:
    """None for a game that is not over, since its record holds its secrets."""
    with database.read() as db:
        db.execute("BEGIN")  # One moment, or an undo could slip between the check and the record.
        summary = games.summary(db, game)
        if summary is None or summary.status != "finished":
            return None
        return Finished(summary, games.record(db, summary), games.story(db, game))


def all_finished(database: Database) -> Iterator[Finished]:
    with database.read() as db:
        db.execute("BEGIN")
        for summary in games.summaries(db, "status = 'finished' ORDER BY id"):
            yield Finished(summary, games.record(db, summary), games.story(db, summary.id))


def all_time_leaders(database: Database) -> list[Standing]:
    with database.read() as db:
        rows = db.execute(
            "SELECT name, played, won FROM totals ORDER BY won DESC, played LIMIT ?", (_LEADERS,)
        )
        return [Standing(*row) for row in rows]


def evening_leaders(database: Database, evening: int) -> list[Standing]:
    with database.read() as db:
        showings = games.showings(games.summaries(db, "evening = ? AND status = 'finished'", evening))
    names = {name_key(name): name for name, _won in showings}
    played = Counter(name_key(name) for name, _won in showings)
    wins = Counter(name_key(name) for name, won in showings if won)
    standings = [Standing(name, played[key], wins[key]) for key, name in names.items()]
    return sorted(standings, key=lambda standing: (-standing.won, standing.played))


def record_json(record: Record) -> str:
    return json.dumps(msgspec.to_builtins(record))


def export_json(records: Iterable[Record]) -> Iterator[str]:
    """A JSON list, which `companion replay` reads like any other file of records."""
    yield "["
    for number, record in enumerate(records):
        yield f"{',' if number else ''}\n{record_json(record)}"
    yield "\n]\n"


def export_csv(database: Database) -> bytes:
    """A row for each seat of each game. The byte-order mark tells a spreadsheet that it is UTF-8."""
    output = io.StringIO()
    rows = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(["number", "date", "evening", "game", "seat", "name", "bot", "score", "won"])
    for game in reversed(recent(database, count=-1)):
        assert game.result
        for number, (seat, score) in enumerate(zip(game.seats, game.result.scores, strict=True)):
            who = [number, _as_text(seat.name), int(seat.bot)]
            rows.writerow(
                [game.id, game.date, game.evening, game.game, *who, score, int(number in game.result.winners)]
            )
    return output.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date."""
    key = name_key(name)
    risky = key[:1].isdigit() or key[:1] in "=+-@'.,($€£#" or key in ("true", "false", "vrai", "faux")
    return f"'{name}" if risky else name
