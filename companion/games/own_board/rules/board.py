"""A board as the rules know it: regions, each with a way of scoring."""

import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from companion.api.rules import BadInput, Json, Refusal, validate
from companion.api.words import _

MAX_REGIONS = 1000
MAX_POINTS = 1_000_000

Rule: TypeAlias = Literal["each", "present", "alone", "majority", "track"]
Ties: TypeAlias = Literal["split", "all", "none", "next"]


class Region(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=200)]
    rule: Rule
    points: tuple[Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)], ...]
    ties: Ties = "split"


class _Written(Struct):
    regions: tuple[Region, ...]
    name: Annotated[str, Meta(max_length=200)] = ""


@dataclass(frozen=True)
class Board:
    name: str
    regions: tuple[Region, ...]
    source: Json = field(repr=False, hash=False)  # as the record has it, with what only the camera needs

    @cached_property
    def _by_name(self) -> dict[str, Region]:
        return {name_key(region.name): region for region in self.regions}

    def region(self, name: str) -> Region:
        if found := self._by_name.get(name_key(name)):
            return found
        raise Refusal(_("This board has no region called “{name}”.", name=name[:40]))


def name_key(name: str) -> str:
    """Equal for one name in any letter case, spacing or form of accent."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def read_board(source: Json) -> Board:
    written = validate(source, _Written)
    if len(written.regions) > MAX_REGIONS:
        raise BadInput(_("A board has at most {limit} regions.", limit=MAX_REGIONS))
    names: set[str] = set()
    for region in written.regions:
        if not (key := name_key(region.name)):
            raise BadInput(_("Every region needs a name."))
        if key in names:
            raise BadInput(_("Two regions are called “{name}”.", name=region.name))
        if not region.points:
            raise BadInput(_("The region “{name}” needs its points.", name=region.name))
        names.add(key)
    return Board(written.name, written.regions, source)
