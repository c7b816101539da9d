"""Hacker on the shelf."""

from collections.abc import Mapping, Sequence

from companion.api.game import Choice, Game, Shelf
from companion.api.printing import Page
from companion.api.rules import Json
from companion.api.words import Say, Text, _
from companion.games.hacker.art import COLOURS
from companion.games.hacker.bot import choose
from companion.games.hacker.pages import card_pages
from companion.games.hacker.referee import HackerReferee
from companion.games.hacker.rulebook import RULEBOOK
from companion.games.hacker.rules import HackerRules

_LIMITS = (8, 10, 12, 15, 20, 25, 30, 45, 60)


class Hacker(Game):
    id = "hacker"
    title = "Hacker"
    blurb = _("Run to the bank against the clock, while your friends slip viruses onto your accounts.")
    credit = _("Hacker is a game by Christophe Raimbault.")
    players = range(4, 8)
    rules = HackerRules()
    rulebook = RULEBOOK
    referee = HackerReferee
    bot = staticmethod(choose)
    minutes = (20, 30)
    colour = "#2f9e63"
    order = 3

    def hides(self, options: Json) -> bool:
        return not options.get("cards")

    def seat_label(self, seat: int) -> Text | None:
        return COLOURS[seat].name if seat < len(COLOURS) else None

    def choices(self, shelf: Shelf) -> Sequence[Choice]:
        limits = tuple((str(seconds), _("{time} s", time=seconds)) for seconds in _LIMITS)
        return (
            Choice(
                "mode",
                _("Play"),
                "cards",
                (("cards", _("With cards")), ("phones", _("Without cards"))),
                _(
                    "With cards, use the published game or print ours. Without, bills and viruses are on "
                    "the phones."
                ),
            ),
            Choice(
                "limit",
                _("Time for a run"),
                "15",
                (*limits, ("none", _("No limit"))),
                _("You can change it during the game, and give any player longer."),
            ),
            Choice("forfeit", _("Forfeit"), hint=_("A late runner's bill goes under the bank's pile.")),
            Choice("scrambling", _("Magnetic scrambling"), hint=_("In round 4 the accounts are face down.")),
            Choice(
                "encryption",
                _("Encryption"),
                hint=_("Each 1 in an account stops a virus, and each 3 cancels a 1."),
            ),
        )

    def prepare(self, chosen: Mapping[str, str | bool], players: int, shelf: Shelf) -> tuple[Json, Json]:
        limit = chosen.get("limit", "15")
        options: Json = {name: bool(chosen.get(name)) for name in ("scrambling", "encryption", "forfeit")}
        options["cards"] = chosen.get("mode", "cards") == "cards"
        options["limit_ms"] = None if limit == "none" else int(limit) * 1000
        return options, {}

    def pages(self, say: Say, shelf: Shelf) -> Sequence[Page]:
        return [*self.rulebook_pages(say), *card_pages(say)]


GAME = Hacker()
