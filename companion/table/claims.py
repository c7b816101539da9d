"""Requests to move a seat to another phone, and when one is granted.

The seat's own phone decides for as long as it answers. Once it is gone, every other player's phone must
agree: nothing less holds against one person with many tabs and names.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.table.evening import Person
from companion.table.presence import Presence

Witnesses = Mapping[str, tuple[str, ...]]  # phones, each with its players' names
_ENOUGH_FOR_A_SMALL_TABLE = 3


@dataclass(frozen=True)
class Claim:
    id: int
    person: Person
    phone: str  # the one that asks
    holder: str  # the one that has the seat
    code: int  # shown on every phone, so that people agree to the phone in front of them
    asked: float
    witnesses: Witnesses
    game: int | None = None  # for a seat in a game that was put aside
    agreed: frozenset[str] = frozenset()
    holder_answers: bool = False
    by_button: bool = False
    needs_another_device: bool = False  # It comes from the device of the only other player, and has secrets.

    @property
    def undecided(self) -> list[str]:
        return [phone for phone in self.witnesses if phone != self.phone and phone not in self.agreed]

    @property
    def waiting_for(self) -> list[str]:
        return [name for phone in self.undecided for name in self.witnesses[phone]]

    def asks(self, phone: str) -> bool:
        return phone == self.holder or phone in self.undecided


def granted(claim: Claim, claims: Sequence[Claim], presence: Presence) -> bool:
    if claim.holder in claim.agreed:
        return True
    if claim.needs_another_device:
        return False
    others = [other for other in claims if other.game == claim.game]
    rivals = any(other.person.id == claim.person.id and other.id != claim.id for other in others)
    if not presence.gone(claim.holder, claim.asked) or (rivals and not claim.agreed):
        return False
    if claim.game is not None and _one_device_could_fake(claim, others, presence):
        return False
    if claim.by_button or not claim.undecided:
        return True
    # Several phones may be lost at once, and all are when the box's address changes. Their seats must be
    # asked for too, and each device that asks then speaks for one of them.
    lost = {claim.holder, *claim.undecided}
    replacements = [
        other for other in others if other.holder in lost and presence.gone(other.holder, other.asked)
    ]
    if {other.holder for other in replacements} != lost:
        return False
    present = set(claim.witnesses) - lost
    devices = presence.devices(other.phone for other in replacements) - presence.devices(present)
    voices, phones = len(present) + min(len(devices), len(lost)), len(present) + len(lost)
    return 2 * voices > phones and voices >= min(phones, _ENOUGH_FOR_A_SMALL_TABLE)


def _one_device_could_fake(claim: Claim, others: Sequence[Claim], presence: Presence) -> bool:
    """A game that was on one or two phones has too few witnesses, once its players have gone home."""
    players = [*claim.witnesses, *(other.phone for other in others)]
    return len(claim.witnesses) < 2 <= len(players) and len(presence.devices(players)) < 2
