"""The game as it sits on the shelf. The entry point in pyproject.toml names `GAME`."""

from collections.abc import Mapping, Sequence

from companion.api.context import PlayContext
from companion.api.game import Game, Shelf
from companion.api.printing import Label, Page, Section, Sheet
from companion.api.words import Say, Text, _
from morris.bot import choose
from morris.referee import MorrisReferee
from morris.rules import MorrisRules
from morris.sheet import ARTWORK, PLACES, SHEET

_HOW = _("Place three cubes first, then slide one along a line to a free point.")


class Morris(Game):
    id = "morris"
    title = "Three Men's Morris"
    blurb = _("Three cubes each, and three in a row wins.")
    credit = _("A traditional game, in the public domain.")
    players = range(2, 3)
    rules = MorrisRules()
    rulebook = (Section(_("Rules"), (blurb, _HOW, _("After 40 moves, nobody wins."))),)
    referee = MorrisReferee
    bot = staticmethod(choose)
    has_secrets = False

    def seat_label(self, seat: int) -> Text:
        return (_("Red"), _("Blue"))[seat]

    def pages(self, say: Say, shelf: Shelf) -> Sequence[Page]:
        return [Page((Label(10, 10, self.title, 18, bold=True),), SHEET), *self.rulebook_pages(say)]

    def sheets(self, shelf: Shelf) -> Sequence[Sheet]:
        return [SHEET]

    def template_values(self, context: PlayContext) -> Mapping[str, object]:
        return {"artwork": ARTWORK, "places": PLACES}


GAME = Morris()
