"""The people at the table, who go from game to game. Every change gives a new value."""

from collections.abc import Iterable
from functools import cached_property
from itertools import count
from typing import Literal

import msgspec
from msgspec.structs import replace

from companion.api.seats import Identity, Seat
from companion.base.errors import Refusal
from companion.base.names import checked_name, look_alike, name_key
from companion.base.text import _

MAX_PEOPLE = 100
_BOT_NAMES = ("Bolt", "Cog", "Diode", "Fuse", "Gizmo", "Pixel", "Relay", "Servo", "Watt", "Zinc")


class Person(msgspec.Struct, frozen=True):
    id: int
    name: str
    phone: str | None  # a hash of the cookie; a bot has none
    seated: bool = True  # for the next game
    player: Identity | None = None  # given when the evening is saved; a bot has none
    namesake: bool = False  # The name has played here before, but never from this phone.
    was: Identity | None = None  # before a rename, until they say whether those games are theirs
    vote: str | None = None  # for the next game
    colour: str | None = None  # of their cubes, if they have chosen

    @property
    def question(self) -> Literal["namesake", "renamed"] | None:
        return "namesake" if self.namesake else "renamed" if self.was else None

    @property
    def seat(self) -> Seat:
        return Seat(self.name, self.id, self.bot, self.player)

    @property
    def bot(self) -> bool:
        return self.phone is None


class Evening(msgspec.Struct, frozen=True, dict=True):
    number: int = 1
    people: tuple[Person, ...] = ()  # clockwise
    joined: int = 0  # Ids are never used again, even on another evening.
    host: int | None = None
    locked: bool = False
    sound: bool = True
    hints: bool = False  # whether players may ask the bot for a move
    speaks: Literal["off", "screen", "box"] | int = "off"  # or the phone of the person with this id
    speaks_in: str = "en"
    game: str = ""
    chosen: dict[str, dict[str, str | bool]] = {}
    playing: str | None = None  # the uid of the game on the table
    displaced: dict[str, str] = {}  # phones that lost a seat without agreeing, each with the seat's name
    removed: dict[str, str] = {}  # phones whose player the host took off the table, each with the name
    phones_noted: bool = False  # The first release did not keep which phones had a game's seats.

    @property
    def seated(self) -> tuple[Person, ...]:
        return tuple(person for person in self.people if person.seated)

    def person(self, person_id: int) -> Person:
        for person in self.people:
            if person.id == person_id:
                return person
        raise Refusal(_("That player has left the table."))

    def named(self, name: str) -> Person | None:
        return next((person for person in self.people if name_key(person.name) == name_key(name)), None)

    def on(self, phone: str) -> tuple[Person, ...]:
        return self._by_phone.get(phone, ())

    @cached_property
    def _by_phone(self) -> dict[str | None, tuple[Person, ...]]:
        found: dict[str | None, tuple[Person, ...]] = {}
        for person in self.people:
            found[person.phone] = (*found.get(person.phone, ()), person)
        return found

    def voters(self, game: str) -> list[str]:
        return [person.name for person in self.people if person.vote == game]

    def without_votes(self) -> "Evening":
        return self._with(replace(person, vote=None) for person in self.people)

    def join(self, typed: str, phone: str | None, seated: bool) -> "Evening":
        if len(self.people) >= MAX_PEOPLE:
            raise Refusal(_("The table is full."))
        person = Person(self.joined + 1, self._free_name(typed), phone, seated)
        host = person.id if self.host is None and phone else self.host
        removed = {each: name for each, name in self.removed.items() if each != phone}
        return replace(self, removed=removed, people=(*self.people, person), joined=person.id, host=host)

    def add_bot(self) -> "Evening":
        names = (f"{name} Bot{f' {n}' if n > 1 else ''}" for n in count(1) for name in _BOT_NAMES)
        return self.join(next(name for name in names if not self._namesake(name)), None, seated=True)

    def change(self, person_id: int, **changes: object) -> "Evening":
        changed = replace(self.person(person_id), **changes)
        return self._with(changed if person.id == person_id else person for person in self.people)

    def rename(self, person_id: int, typed: str) -> "Evening":
        person, name = self.person(person_id), self._without(person_id)._free_name(typed)
        was = person.was or (None if person.namesake else person.player)
        return self.change(person_id, name=name, player=None, namesake=False, was=was)

    def move(self, person_id: int, phone: str, agreed: bool) -> "Evening":
        """The new phone may be a stand-in's, so it has no say over the games of a former name."""
        person, moved = self.person(person_id), self.told(phone).change(person_id, phone=phone, was=None)
        return moved if agreed or not person.phone else moved.displacing(person.phone, person.name)

    def displacing(self, phone: str, name: str) -> "Evening":
        """That phone is told when it comes back, on whatever evening."""
        return replace(self, displaced=dict([*self.displaced.items(), (phone, name)][-MAX_PEOPLE:]))

    def told(self, phone: str) -> "Evening":
        displaced, removed = (
            {k: v for k, v in news.items() if k != phone} for news in (self.displaced, self.removed)
        )
        return replace(self, displaced=displaced, removed=removed)

    def shift(self, person_id: int, places: int) -> "Evening":
        person, others = self.person(person_id), list(self._without(person_id).people)
        others.insert(min(max(0, self.people.index(person) + places), len(others)), person)
        return self._with(others)

    def remove(self, person_id: int) -> "Evening":
        if self.person(person_id).id == self.host:
            raise Refusal(_("Hand over hosting before you leave."))
        return self._without(person_id)

    def tell_removed(self, person: Person) -> "Evening":
        return replace(
            self, removed=dict([*self.removed.items(), (person.phone or "", person.name)][-MAX_PEOPLE:])
        )

    def hand_over(self, person_id: int) -> "Evening":
        if self.person(person_id).bot:
            raise Refusal(_("A bot cannot be the host."))
        return replace(self, host=person_id)

    def next_evening(self) -> "Evening":
        return replace(
            self, number=self.number + 1, people=(), removed={}, host=None, locked=False, playing=None
        )

    def _namesake(self, name: str) -> Person | None:
        return next((person for person in self.people if look_alike(person.name, name)), None)

    def _free_name(self, typed: str) -> str:
        name = checked_name(typed)
        if taken := self._namesake(name):
            raise Refusal(_("{name} is already at the table. Choose another name.", name=taken.name))
        return name

    def _without(self, person_id: int) -> "Evening":
        return self._with(person for person in self.people if person.id != person_id)

    def _with(self, people: Iterable[Person]) -> "Evening":
        return replace(self, people=tuple(people))
