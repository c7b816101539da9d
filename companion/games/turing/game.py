"""Turing as it sits on the shelf."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from companion.api.game import Choice, Game, Shelf
from companion.api.printing import Page
from companion.api.rules import BadInput, Json, validate
from companion.api.words import Say, Text, _
from companion.games.turing.album import Album
from companion.games.turing.bot import choose
from companion.games.turing.referee import TuringReferee
from companion.games.turing.rulebook import RULEBOOK
from companion.games.turing.rules import TuringRules
from companion.games.turing.state import Options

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
    rulebook = RULEBOOK
    referee = TuringReferee
    bot = staticmethod(choose)
    minutes = (15, 30)
    colour = "#9a6ad6"
    order = 5

    def choices(self, shelf: Shelf) -> Sequence[Choice]:
        decks: list[tuple[str, Text]] = [("generated", _("The companion's 90 pictures"))]
        with suppress(BadInput):  # The pictures page says what is wrong.
            if own := Album(shelf.folder(self.id)).deck():
                decks.append(("uploaded", _("Your own {count} pictures", count=len(own))))
        decks.append(("physical", _("Physical deck, on the table")))
        return _MODE, _DIFFICULTY, Choice("deck", _("Pictures"), "generated", tuple(decks))

    def prepare(self, chosen: Mapping[str, str | bool], players: int, shelf: Shelf) -> tuple[Json, Json]:
        options = validate(dict(chosen), Options)
        setup = {"pictures": Album(shelf.folder(self.id)).deal()} if options.deck == "uploaded" else {}
        return msgspec.to_builtins(options), msgspec.json.decode(msgspec.json.encode(setup))

    def fit_in(self, restored: Path, shelf: Shelf) -> None:
        Album(shelf.folder(self.id)).fit_in(restored)

    def pages(self, say: Say, shelf: Shelf) -> Sequence[Page]:
        from companion.games.turing.pages import card_pages  # Its pictures are slow to import.

        return [*card_pages(say), *self.rulebook_pages(say)]


GAME = Turing()
