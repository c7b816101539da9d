"""Between games: choosing one, starting it, putting it aside and taking it up again."""

import sqlite3
import uuid
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from companion.api.game import Choice
from companion.api.record import Playthrough, Record
from companion.api.registry import cannot_load, find_game, installed_game
from companion.api.seats import Seat
from companion.base.errors import PlayerError, Refusal
from companion.base.text import _
from companion.store import games
from companion.store.games import Summary
from companion.table import choices, resuming, stored_seats
from companion.table.aside import Aside
from companion.table.ending import ending
from companion.table.seating import Seating
from companion.table.tonight import Tonight


class Lobby:
    def __init__(self, tonight: Tonight, aside: Aside, seating: Seating) -> None:
        self._tonight, self._parts, self._aside, self._seating = tonight, tonight.parts, aside, seating
        self._read = False
        self.choices: Sequence[tuple[Choice, str | bool]] = ()
        self.put_aside: tuple[Summary, ...] = ()

    def shelf_changed(self) -> None:
        """Offer again what is on the shelf and what was put aside."""
        self._read, self.choices, self.put_aside = False, (), ()

    def read_shelf(self) -> None:
        if not installed_game(chosen := self._tonight.evening.game):  # Its optional files are loaded late.
            self._tonight.announcer.announce(cannot_load(chosen))
            self._tonight.adopt(self._tonight.evening)
        if self._read:
            return
        self._read = True
        try:
            with self._parts.database.read() as db:
                self.put_aside = tuple(games.put_aside(db))
            self.choices = choices.current(self._tonight.evening, self._parts.shelf)
        except PlayerError as error:
            self._tonight.announcer.announce(error.reason)

    def choose(
        self, game_id: str, chosen: Mapping[str, str | bool] | None = None, switch: bool = True
    ) -> None:
        game, evening = find_game(game_id), self._tonight.evening
        choices.check(game.choices(self._parts.shelf.only_for(game.id)), chosen or {})
        kept = {**evening.chosen, game.id: {**evening.chosen.get(game.id, {}), **(chosen or {})}}
        self._tonight.save(replace(evening, game=game.id if switch else evening.game, chosen=kept))

    def vote(self, phone: str, game_id: str) -> None:
        """Everybody on the phone votes alike. The same vote again withdraws it."""
        evening, game = self._tonight.evening, find_game(game_id)
        for person in evening.on(phone):
            evening = evening.change(person.id, vote=None if person.vote == game.id else game.id)
        self._tonight.save(evening)

    def start(self) -> None:
        self._between_games()
        evening, shelf = self._tonight.evening, self._parts.shelf
        chosen, now = evening.chosen.get(evening.game, {}), choices.values(evening, shelf)
        # The lobby has said that a choice is gone, and need not go on saying it.
        if (kept := {key: now.get(key, value) for key, value in chosen.items()}) != chosen:
            self._tonight.save(replace(evening, chosen={**evening.chosen, evening.game: kept}))
        self.begin(*choices.opening(self._tonight.evening, now, shelf, self._parts.rng.getrandbits(63)))

    def begin(self, record: Record, seats: Sequence[Seat], replacing: Summary | None = None) -> None:
        """Put a record on the table, with whatever moves it has."""
        played = Playthrough.of(record)
        date = self._parts.wall().isoformat(" ", "minutes")
        seated = stored_seats.as_they_are(seats, self._tonight.evening)
        fresh = Summary(
            0, uuid.uuid4().hex, played.game.id, self._tonight.evening.number, date, "unfinished", seated
        )
        summary, story = ending(played, fresh)

        def store(db: sqlite3.Connection) -> None:
            nonlocal summary
            summary = games.add_game(db, summary, played.record(), story)
            if replacing:
                games.update(db, replace(replacing, status="discarded"))

        self._tonight.save(
            replace(self._tonight.evening.without_votes(), game=summary.game, playing=summary.uid), store
        )
        self._lay(summary, played, resumed=bool(record.moves))

    def put_away(self) -> None:
        """Back to the lobby. A game that is not over can be resumed."""
        self._tonight.save(replace(self._tonight.evening, playing=None))
        self._tonight.clear()

    def resume(self, game: int) -> None:
        """A game with secrets waits for any seat that has changed phones to be handed over."""
        self._between_games()
        stored = self._aside.find(game)
        summary = replace(stored, evening=self._tonight.evening.number, seats=self._aside.seats_again(stored))
        played = resuming.stored_game(self._parts.database, summary.uid)[1]
        held = self._aside.holders(stored)
        if played.game.hides(played.record().options or {}) and any(each.phone != old for each, old in held):
            self._seating.claim_aside(game, held)
            return
        self._tonight.save(
            replace(self._tonight.evening, game=summary.game, playing=summary.uid),
            lambda db: games.update(db, summary),
        )
        self._lay(summary, played, resumed=True)

    def discard(self, game: int) -> None:
        summary = replace(self._aside.find(game), status="discarded")
        self._tonight.save(self._tonight.evening, lambda db: games.update(db, summary))
        self._seating.forget_aside()

    def _between_games(self) -> None:
        if self._tonight.match and not self._tonight.match.over:
            raise Refusal(_("A game is being played. Put it aside first."))

    def _lay(self, summary: Summary, played: Playthrough, resumed: bool) -> None:
        self._seating.forget_aside()
        self._tonight.lay(summary, played, resumed)
