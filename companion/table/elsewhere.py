"""Plays that happened away from this table, and go straight into the history."""

import uuid
from itertools import islice

from msgspec.structs import replace

from companion.api.record import Playthrough, Record
from companion.api.seats import Identity, Seat
from companion.base.errors import Refusal
from companion.base.names import checked_name, name_key
from companion.base.text import _
from companion.store import games, merged, merging
from companion.store.games import Summary
from companion.table.ending import ending
from companion.table.table import Table

_OFFERED = 50


def other_players(table: Table) -> list[str]:
    """Names from the history that nobody at the table has."""
    known = (regular.name for regular in islice(table.parts.database.plays().regulars.values(), _OFFERED))
    return [name for name in dict.fromkeys(known) if not table.evening.named(name)]


def keep_play(table: Table, record: Record) -> int:
    """Runs on the table's thread, and gives the play's number. It belongs to no evening."""
    seats = tuple(_seat(table, name) for name in record.players)
    names, players = {name_key(seat.name) for seat in seats}, {seat.identity.id for seat in seats}
    if not len(names) == len(players) == len(seats):
        raise Refusal(_("Each player needs a name of their own."))
    played = Playthrough.of(replace(record, players=[seat.name for seat in seats]))
    if not played.outcome.over:
        raise Refusal(_("Only a finished game can be kept."))
    uid, date = record.uid or uuid.uuid4().hex, record.date or table.parts.wall().isoformat(" ", "minutes")
    summary, story = ending(played, Summary(0, uid, played.game.id, 0, date, "unfinished", seats))
    with table.parts.database.write() as db:
        again = games.summaries(db, "uid = ?", uid)
        # A play of another day goes among that day's, since ratings follow the history's order.
        [spot] = merging.spots(db, [merging.Arrival(uid, date, 0, True)], table.evening.number)
        place = spot.place if record.date else None
        kept = again[0] if again else games.add_game(db, summary, played.record(), story, place)
    table.parts.back_up()
    return kept.id


def _seat(table: Table, typed: str) -> Seat:
    name = checked_name(typed)
    person = table.evening.named(name)
    if person and not person.bot:
        return replace(person.seat, person=None)
    for regular in table.parts.database.plays().regulars.values():
        if name_key(regular.name) == name_key(name):
            return Seat(name, player=Identity(regular.id, regular.name))
    with table.parts.database.read() as db:
        return Seat(name, player=merged.merges(db).get(name_key(name)))
