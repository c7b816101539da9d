"""Games that were put aside. Anybody can type a name, so their secrets stay with the phones that had them."""

import sqlite3
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from companion.errors import Refusal
from companion.names import name_key
from companion.store import games
from companion.store.games import Seat, Summary
from companion.table.evening import Evening, Person
from companion.text import _

if TYPE_CHECKING:
    from companion.table.table import Table

_PHONES = "phones"


class Aside:
    def __init__(self, table: "Table") -> None:
        self._table = table

    def find(self, game: int) -> Summary:
        with self._table.gear.database.read() as db:
            summary = games.summary(db, game)
        if summary is None or summary.status != "unfinished" or summary.uid == self._table.evening.playing:
            raise Refusal(_("That game is no longer waiting."))
        return summary

    def seats_again(self, game: Summary) -> tuple[Seat, ...]:
        found = players_of(self._table.evening, game)
        if absent := [seat.name for n, seat in enumerate(game.seats) if not seat.bot and n not in found]:
            raise Refusal(_("This game needs {names} to join first.", names=absent))
        return tuple(found[n].seat if n in found else seat for n, seat in enumerate(game.seats))

    def holders(self, game: Summary) -> list[tuple[Person, str]]:
        """Each of tonight's players, with the phone that last had their seat."""
        with self._table.gear.database.read() as db:
            phones = _phones(db, game)
        return [
            (person, phones.get(str(number), f"forgotten {number}"))
            for number, person in players_of(self._table.evening, game).items()
            if game.seats[number].person is not None  # Whoever imported a record has read all of it.
        ]

    def hand_over(self, game: int, person: Person, phone: str) -> None:
        summary = self.find(game)
        found = players_of(self._table.evening, summary)
        moved = {str(number): phone for number, each in found.items() if each.id == person.id}
        with self._table.gear.database.write() as db:
            games.save_note(db, f"game/{summary.uid}", _PHONES, {**_phones(db, summary), **moved})

    def discard(self, game: int) -> None:
        summary = replace(self.find(game), status="discarded")
        self._table.save(self._table.evening, lambda db: games.update(db, summary))
        self._table.seating.forget_aside()


def players_of(evening: Evening, game: Summary) -> dict[int, Person]:
    """By seat, those who are here: known by who they are, by their place this evening, or by their name."""
    found: dict[int, Person] = {}
    for clue in range(3):
        for number, seat in enumerate(game.seats):
            for person in evening.people:
                free = not (seat.bot or person.bot or number in found or person in found.values())
                if free and _clues(seat, person)[clue]:
                    found[number] = person
    return dict(sorted(found.items()))


def _clues(seat: Seat, person: Person) -> tuple[bool, bool, bool]:
    """The best comes first."""
    same_player = person.player is not None and seat.identity.id == person.player.id
    return same_player, seat.person == person.id, name_key(seat.name) == name_key(person.name)


def as_they_are(seats: Sequence[Seat], evening: Evening) -> tuple[Seat, ...]:
    people = {person.id: person for person in evening.people}
    return tuple(people[seat.person].seat if seat.person in people else seat for seat in seats)


def follow_people(db: sqlite3.Connection, evening: Evening) -> Summary | None:
    """Bring the stored game on the table into line with its players, and note which phones have it."""
    for game in games.summaries(db, "uid = ?", evening.playing):
        people = {person.id: person.phone for person in evening.people}
        phones = {
            str(n): phone for n, seat in enumerate(game.seats) if (phone := people.get(seat.person or 0))
        }
        if phones != _phones(db, game):
            games.save_note(db, f"game/{game.uid}", _PHONES, phones)
        if game.result is None and (seats := as_they_are(game.seats, evening)) != game.seats:
            game = replace(game, seats=seats)
            games.update(db, game)
        return game
    return None


def note_old_phones(db: sqlite3.Connection, evening: Evening) -> None:
    """A game that the first release put aside goes to the phones that could then have resumed it."""
    for game in games.summaries(db, "status = 'unfinished'"):
        if not _phones(db, game):
            phones = {str(number): person.phone for number, person in players_of(evening, game).items()}
            games.save_note(db, f"game/{game.uid}", _PHONES, phones)


def _phones(db: sqlite3.Connection, game: Summary) -> dict[str, str]:
    return dict(games.notes(db, f"game/{game.uid}").get(_PHONES) or {})
