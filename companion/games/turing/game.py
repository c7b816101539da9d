"""Turing as it sits on the shelf."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from companion.errors import BadInput
from companion.games.game import Choice, Game, Section, Shelf
from companion.games.turing.album import Album
from companion.games.turing.referee import TuringReferee
from companion.games.turing.rulebook import RULEBOOK
from companion.games.turing.rules import TuringRules
from companion.games.turing.state import Options, State
from companion.printing.sheet import Page
from companion.shape import Json, shaped
from companion.table.referee import Tableside
from companion.text import Say, Text, _

_MODE = Choice(
    "mode",
    _("Mode"),
    "competitive",
    (
        ("competitive", _("Competitive (3 or more)")),
        ("gnirut", _("Gnirut: the Responder misleads")),
        ("cooperative", _("Cooperative")),
    ),
)
_DIFFICULTY = Choice(
    "difficulty",
    _("Difficulty"),
    "normal",
    (("easy", _("Easy: five cards")), ("normal", _("Normal: four cards")), ("hard", _("Hard: three cards"))),
)


class Turing(Game):
    id = "turing"
    title = "Turing"
    blurb = _("Two rows of pictures: one chosen by a silent friend, one by chance. Which is which?")
    credit = _("Turing is a game by Glenn Ford (Man O' Kent Games).")
    players = range(2, 7)
    rules = TuringRules()

    def rulebook(self) -> Sequence[Section]:
        return RULEBOOK

    def referee(self, table: Tableside[State]) -> TuringReferee:
        return TuringReferee(table)

    def choices(self, shelf: Shelf) -> Sequence[Choice]:
        decks: list[tuple[str, Text]] = [("generated", _("The companion's 90 pictures"))]
        with suppress(BadInput):  # The pictures page says what is wrong.
            if own := Album(shelf.folder(self.id)).deck():
                decks.append(("uploaded", _("Your own {count} pictures", count=len(own))))
        decks.append(("physical", _("Physical deck, on the table")))
        return _MODE, _DIFFICULTY, Choice("deck", _("Pictures"), "generated", tuple(decks))

    def prepare(self, chosen: Mapping[str, str | bool], players: int, shelf: Shelf) -> tuple[Json, Json]:
        options = shaped(dict(chosen), Options)
        setup = {"pictures": Album(shelf.folder(self.id)).deal()} if options.deck == "uploaded" else {}
        return msgspec.to_builtins(options), msgspec.json.decode(msgspec.json.encode(setup))

    def fit_in(self, restored: Path, shelf: Shelf) -> None:
        Album(shelf.folder(self.id)).fit_in(restored)

    def pages(self, say: Say, shelf: Shelf) -> Sequence[Page]:
        from companion.games.turing.printout import card_pages
        from companion.printing.rulebook import rulebook_pages

        return [*card_pages(say), *rulebook_pages(self, say)]


GAME = Turing()
