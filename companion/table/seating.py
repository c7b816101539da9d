"""Joining, and moving a seat from one phone to another."""

from collections.abc import Callable
from itertools import count
from random import Random

from companion.errors import Refusal
from companion.table.evening import Evening
from companion.table.snapshot import Claim
from companion.table.voice import Voice
from companion.text import _

_MAX_CLAIMS = 10


def may_approve(evening: Evening, claim: Claim, phone: str) -> bool:
    """The host approves; for the host's own seat, so does anybody else but the phone that asks."""
    people = evening.on(phone)
    if claim.person.id == evening.host:
        return bool(people) and phone != claim.phone
    return any(person.id == evening.host for person in people)


class Seating:
    def __init__(
        self, evening: Callable[[], Evening], save: Callable[[Evening], None], voice: Voice, rng: Random
    ) -> None:
        self._evening, self._save, self._voice, self._rng = evening, save, voice, rng
        self._ids = count(1)
        self._claims: tuple[Claim, ...] = ()

    @property
    def claims(self) -> tuple[Claim, ...]:
        """Those whose seat is still where it was."""
        people = self._evening().people
        return tuple(claim for claim in self._claims if claim.person in people)

    def join(self, phone: str, name: str) -> None:
        evening = self._evening()
        if evening.named(name) in evening.on(phone):
            return  # a double tap
        if evening.locked:
            raise Refusal(_("The host has locked the table."))
        self._save(evening.join(name, phone, seated=evening.playing is None))
        self.withdraw(phone)

    def claim(self, phone: str, person_id: int) -> None:
        person = self._evening().person(person_id)
        if person.bot or person.phone == phone:
            raise Refusal(_("That seat cannot move to this phone."))
        self.withdraw(phone)
        if len(self._claims) >= _MAX_CLAIMS:
            raise Refusal(_("Too many seats are waiting to move. Ask the host to answer them."))
        self._claims += (Claim(next(self._ids), person, phone, self._rng.randrange(100, 1000)),)

    def withdraw(self, phone: str) -> None:
        self._claims = tuple(claim for claim in self.claims if claim.phone != phone)

    def answer(self, phone: str, claim_id: int, approve: bool) -> None:
        claim = next((claim for claim in self.claims if claim.id == claim_id), None)
        if claim is None:
            raise Refusal(_("That request has already been answered."))
        # A seat's own phone may always say no.
        if not may_approve(self._evening(), claim, phone) and (approve or phone != claim.person.phone):
            raise Refusal(_("Only the host can do that."))
        if approve:
            self._move(claim)
        self.withdraw(claim.phone)

    def approve_by_button(self) -> bool:
        """The box stands in for a host whose phone has died, unless two phones both say that they are it."""
        claims = [claim for claim in self.claims if claim.person.id == self._evening().host]
        if len(claims) == 1:
            self._move(claims[0])
        return len(claims) == 1

    def _move(self, claim: Claim) -> None:
        self._save(self._evening().change(claim.person.id, phone=claim.phone))
        self._voice.announce(_("{name} has moved to another phone.", name=claim.person.name), important=True)
