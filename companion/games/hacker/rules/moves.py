"""The moves of a record."""

from typing import Annotated, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from companion.games.hacker.rules.state import DECK

LONGEST_MS = 10**9
Milliseconds: TypeAlias = Annotated[int, Meta(ge=0, le=LONGEST_MS)]
Limit: TypeAlias = Annotated[int, Meta(ge=1, le=LONGEST_MS)]
HowMany: TypeAlias = Annotated[int, Meta(ge=0, le=99)]
Marker: TypeAlias = Annotated[int, Meta(ge=0, lt=len(DECK))]


class _Move(Struct, frozen=True, tag_field="do", tag=str.lower):
    pass


class Leave(_Move, frozen=True):
    limit_ms: Limit | UnsetType | None = UNSET
    exact: bool = True


class Bank(_Move, frozen=True):
    ms: Milliseconds
    exact: bool = True


class Back(_Move, frozen=True):
    ms: Milliseconds
    exact: bool = True


class Void(_Move, frozen=True):
    pass


class Credit(_Move, frozen=True):
    account: int


class Infect(_Move, frozen=True):
    account: int


class Defend(_Move, frozen=True):
    account: int
    suspect: int


class Steal(_Move, frozen=True):
    bill: int


class Protected(_Move, frozen=True):
    pass


class Declare(_Move, frozen=True):
    bills: tuple[HowMany, HowMany, HowMany]
    markers: Annotated[tuple[Marker, ...], Meta(max_length=len(DECK))] = ()
    override: bool = False


class Recount(_Move, frozen=True):
    pass


Move: TypeAlias = (
    Leave | Bank | Back | Void | Credit | Infect | Defend | Steal | Protected | Declare | Recount
)
