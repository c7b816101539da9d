"""Telling a table that was left from one that is in use, and who may begin a new evening at it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from typing import TYPE_CHECKING

from companion.errors import Refusal
from companion.store import games
from companion.table.presence import SILENCE
from companion.text import Text, _

if TYPE_CHECKING:
    from companion.table.table import Table

IDLE_AFTER = 3 * 3600  # seconds, as are the next two
_CHECKED_EVERY = 60
_SAVED_EVERY = 600


@dataclass(frozen=True)
class Ending:
    """A request for a new evening from somebody who is not the host."""

    phone: str
    asked: float
    refusal: Text | None = None

    @property
    def due(self) -> float:
        return self.asked + SILENCE


class Idleness:
    """Time is the machine's uptime, which runs on while the table is stopped or its laptop sleeps."""

    def __init__(self, table: "Table") -> None:
        self._table, gear = table, table.gear
        self.ending: Ending | None = None
        self._regulars: frozenset[int] = frozenset()  # those who were at the table when it was left
        self._stirred = self._saved = -inf
        with suppress(Refusal), gear.database.read() as db:
            boot, stirred = games.notes(db, "table").get("stirred") or (None, -inf)
            if boot == gear.boot and stirred <= gear.uptime():  # Nothing says how long the power was off.
                self._stirred = self._saved = stirred
        self._check()

    @property
    def regulars(self) -> frozenset[str]:
        """The phones that can say that the evening goes on. There are none unless the table is idle."""
        people = self._table.evening.people
        return frozenset(person.phone for person in people if person.phone and person.id in self._regulars)

    def stir(self, phone: str | None = None) -> None:
        """Somebody did something. One who came upon the table idle cannot speak for its evening."""
        gear = self._table.gear
        if phone is not None and self.regulars and phone not in self.regulars:
            return
        was_idle, self._regulars, self.ending = bool(self._regulars), frozenset(), None
        self._stirred = gear.uptime()
        if was_idle or self._stirred - self._saved > _SAVED_EVERY:
            with suppress(Refusal), gear.database.write() as db:
                games.save_note(db, "table", "stirred", (gear.boot, self._stirred))
                self._saved = self._stirred

    def ask_to_end(self, phone: str) -> None:
        """The evening's own phones are asked first. While any answers, a stranger cannot end it."""
        if not self.regulars:
            raise Refusal(_("Only the host can do that."))
        if refusal := self._objection(phone, -inf):
            raise Refusal(refusal)
        if self.ending and not self.ending.refusal and self.ending.phone in (phone, *self.regulars):
            return
        loop = self._table.gear.loop
        ending = self.ending = Ending(phone, loop.now())
        loop.later(SILENCE, lambda: self._end(ending))

    def withdraw(self, phone: str) -> None:
        if self.ending and self.ending.phone == phone:
            self.ending = None

    def _end(self, ending: Ending) -> None:
        if self.ending is ending:
            refusal = self._objection(ending.phone, ending.asked)
            self.ending = replace(ending, refusal=refusal) if refusal else None
            if not refusal:
                self._table.new_evening()

    def _objection(self, phone: str, since: float) -> Text | None:
        table, regulars = self._table, self.regulars
        here = [
            person.name
            for person in table.evening.people
            if person.phone and person.phone in regulars and table.presence.answering(person.phone, since)
        ]
        if phone in regulars or not here:
            return None
        return _("Players of this evening are here. To begin a new one, ask {names}.", names=here)

    def _check(self) -> None:
        table = self._table
        if not self._regulars and table.gear.uptime() - self._stirred > IDLE_AFTER:
            self._regulars = frozenset(person.id for person in table.evening.people)
        table.gear.loop.later(_CHECKED_EVERY, self._check)
