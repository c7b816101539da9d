"""A score pad: a column for each side, and a row for each round or category."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.api.rules import BadInput
from companion.api.words import _, tidy
from companion.games.own_board.rules.board import name_key

MAX_NAME = 60
MAX_CATEGORIES = 30
MAX_ROUNDS = 200
MAX_SCORE = 1_000_000_000  # in one box of the pad, or in one adjustment

Points: TypeAlias = Annotated[int, Meta(ge=-MAX_SCORE, le=MAX_SCORE)]
Sides: TypeAlias = tuple[tuple[int, ...], ...]
Row: TypeAlias = tuple[int | None, ...]  # by side: its points, once they are written


class Pad(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    categories: tuple[str, ...] = ()  # With none, the rows are rounds.
    teams: Sides = ()  # A seat that is in none plays alone.
    cooperative: bool = False

    def sides(self, players: int) -> Sides:
        """The seats that score together, in the order of their first seats."""
        if self.cooperative:
            return (tuple(range(players)),)
        alone = set(range(players)).difference(*self.teams)
        return tuple(sorted([*(tuple(sorted(team)) for team in self.teams), *((seat,) for seat in alone)]))


def checked(pad: Pad, players: int) -> Pad:
    """With its words tidied, or `BadInput`."""
    name, *categories = map(tidy, (pad.name, *pad.categories))
    if any(len(words) > MAX_NAME for words in (name, *categories)):
        raise BadInput(_("The name of a game or a category has at most {limit} characters.", limit=MAX_NAME))
    if len(categories) > MAX_CATEGORIES:
        raise BadInput(_("A pad has at most {limit} categories.", limit=MAX_CATEGORIES))
    if not all(categories) or len(set(map(name_key, categories))) < len(categories):
        raise BadInput(_("Give each category a name of its own."))
    seats = [seat for team in pad.teams for seat in team]
    if not all(pad.teams) or len(set(seats)) < len(seats) or not set(seats) <= set(range(players)):
        raise BadInput(_("A team lists seats from 0 to {last}, and no seat is in two.", last=players - 1))
    if pad.teams and pad.cooperative:
        raise BadInput(_("A co-operative game has no teams."))
    if pad.teams and len(pad.sides(players)) == 1:
        raise BadInput(_("Everyone is in one team. Make two, or choose a co-operative game."))
    return replace(pad, name=name, categories=tuple(categories))
