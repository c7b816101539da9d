"""Bringing games in from a backup or from a file of records. The slow part stays off the table's thread."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, TypeAlias

from companion.errors import BadInput, Refusal
from companion.files import decode
from companion.games.record import MAX_FILE, Playthrough, Record, read_records
from companion.names import checked_name, name_key
from companion.shape import shaped
from companion.store.archive import Backup, Date, Restored, add_if_new
from companion.store.games import Seat, Story, Summary
from companion.table.match import ending
from companion.table.table import Table
from companion.text import _

_Game: TypeAlias = tuple[Summary, Record, Story | None]
_BATCH = 50  # games a transaction, so that play goes on during a long restore


def restore_backup(table: Table, file: IO[bytes]) -> Restored:
    backup = Backup(file)
    files = backup.restore_shelf(table.gear.database.folder)
    return Restored(_add(table, backup.games()), files)


def import_records(table: Table, data: bytes) -> Restored:
    """All of the records or none. One that is not over joins the games put aside."""
    checked = []
    for number, record in enumerate(read_records(decode(data, MAX_FILE)), 1):
        try:
            if isinstance(record, BadInput):
                raise record
            checked.append(_checked(record))
        except (BadInput, Refusal) as error:
            raise BadInput(_("Record {number}: {problem}", number=number, problem=error.reason)) from None
    return Restored(_add(table, checked), 0)


def _checked(record: Record) -> _Game:
    played = Playthrough.of(record)
    names = [checked_name(name) for name in record.players]
    if len(set(map(name_key, names))) < len(names):
        raise BadInput(_("Two players have the same name."))
    try:
        date = shaped(record.date, Date)
    except BadInput:
        date = ""
    seats = tuple(Seat(name, bot=number in (record.bots or ())) for number, name in enumerate(names))
    content = json.dumps([played.game.id, record.seed, names, record.setup, played.moves], sort_keys=True)
    uid = (record.uid or hashlib.sha256(content.encode()).hexdigest())[:64]
    summary, story = ending(played, Summary(0, uid, played.game.id, 0, date, "unfinished", seats))
    return summary, played.record(), story


def _add(table: Table, games: Iterable[_Game]) -> int:
    waiting: Iterator[_Game] = iter(games)

    def add(batch: list[_Game]) -> int:
        table.shelf_changed()
        with table.gear.database.write() as db:
            return sum(add_if_new(db, *game) for game in batch)

    added = 0
    while batch := list(islice(waiting, _BATCH)):
        added += table.call(lambda: add(batch))
    table.call(table.shelf_changed)
    table.gear.back_up()
    return added
