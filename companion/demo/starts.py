"""Games that begin with one click, with bots in the empty seats."""

from collections.abc import Mapping

from msgspec.structs import replace

from companion.api.registry import find_game
from companion.base.errors import Refusal
from companion.base.text import _
from companion.table import choices
from companion.table.table import Table

_GOOD_COMPANY = 3


def start(
    table: Table, phone: str, name: str, game_id: str, watch: bool, chosen: Mapping[str, str | bool]
) -> None:
    """Runs on the table's thread. A visitor who has not joined does so as `name`."""
    game, evening = find_game(game_id), table.evening
    others = [person for person in evening.people if person.phone not in (None, phone)]
    if others and not table.snapshot.viewer(phone).host:
        raise Refusal(_("Only the host can do that."))
    choices.check(game.choices(table.parts.shelf.only_for(game.id)), chosen)
    evening = replace(evening, people=tuple(person for person in evening.people if not person.bot))
    if not evening.on(phone):
        evening = evening.join(name, phone, seated=True)
    me = evening.on(phone)[0]
    people = [] if watch else [me, *(person for person in evening.seated if person != me)][: game.players[-1]]
    for person in evening.people:
        evening = evening.change(person.id, seated=person in people)
    while len(evening.seated) < max(game.players[0], min(_GOOD_COMPANY, game.players[-1])):
        evening = evening.add_bot()
    evening = replace(evening, game=game.id, chosen={**evening.chosen, game.id: dict(chosen)})
    shelf = table.parts.shelf
    opening = choices.opening(evening, choices.values(evening, shelf), shelf, table.parts.rng.getrandbits(63))
    table.tonight.save(evening)
    table.lobby.begin(*opening)
