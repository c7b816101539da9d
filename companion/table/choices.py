"""From the people and the host's choices to a game's opening record."""

from collections.abc import Mapping, Sequence

from companion.api.game import Choice, Shelf
from companion.api.record import Record
from companion.api.registry import find_game
from companion.api.seats import Seat
from companion.base.errors import Refusal
from companion.base.text import _
from companion.table import colours
from companion.table.evening import Evening


def current(evening: Evening, shelf: Shelf) -> list[tuple[Choice, str | bool]]:
    """The game's choices, each with its value. One that is no longer offered gives way to the default."""
    chosen = evening.chosen.get(evening.game, {})
    offered = [
        (choice, chosen[choice.key] if _offers(choice, chosen.get(choice.key)) else choice.default)
        for choice in find_game(evening.game).choices(shelf.only_for(evening.game))
    ]
    by_key = {choice.key: value for choice, value in offered}
    return [(choice, value) for choice, value in offered if not choice.applies or choice.applies(by_key)]


def values(evening: Evening, shelf: Shelf) -> dict[str, str | bool]:
    return {choice.key: value for choice, value in current(evening, shelf)}


def _offers(choice: Choice, value: object) -> bool:
    return value in [key for key, _label in choice.values] if choice.values else isinstance(value, bool)


def check(offered: Sequence[Choice], chosen: Mapping[str, str | bool]) -> None:
    for key, value in chosen.items():
        if not any(choice.key == key and _offers(choice, value) for choice in offered):
            raise Refusal(_("“{name}” cannot be set to that.", name=key[:40]))


def opening(
    evening: Evening, chosen: Mapping[str, str | bool], shelf: Shelf, seed: int
) -> tuple[Record, tuple[Seat, ...]]:
    game = find_game(evening.game)
    seats = tuple(person.seat for person in evening.seated)
    game.check_players(len(seats))
    options, setup = game.prepare(chosen, len(seats), shelf.only_for(game.id))
    options = {**options, **colours.as_options(evening, game)}
    names = [seat.name for seat in seats]
    return Record(game=game.id, players=names, options=options, seed=seed, setup=setup), seats
