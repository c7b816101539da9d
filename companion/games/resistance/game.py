"""Battlestar Galactica Résistance, as it sits on the shelf."""

from collections.abc import Mapping, Sequence

from companion.api.game import Choice, Game, Shelf
from companion.api.printing import Page
from companion.api.rules import Json
from companion.api.words import Say, _, ngettext
from companion.games.resistance.bot import choose
from companion.games.resistance.pages import reference_page
from companion.games.resistance.referee import ResistanceReferee
from companion.games.resistance.rulebook import PRINTED, RULEBOOK
from companion.games.resistance.rules import ResistanceRules

_TIMERS = tuple((str(60 * n), ngettext("{n} minute", "{n} minutes", n)) for n in (1, 2, 3, 5))
_SWITCHES = (
    Choice("targeted", _("Targeted attacks"), hint=_("The Commander also picks the mission.")),
    Choice("isolated", _("Isolated Cylons"), hint=_("The Cylons do not know each other.")),
    Choice("plots", _("Le Plan, the expansion"), hint=_("The Commander hands out plot cards each round.")),
    Choice(
        "lenient_plots",
        _("Lenient plots"),
        hint=_("With Le Plan: declining a plot card does not bar you for the rest of the round."),
    ),
)
_TIMER = Choice(
    "timer",
    _("Discussion timer"),
    "0",
    (("0", _("No timer")), *_TIMERS),
    _("For each squad. The box sounds when time is up, and forces nothing."),
)


class Resistance(Game):
    id = "resistance"
    title = "Battlestar Galactica Résistance"
    blurb = _("Choose squads, vote and bluff: Cylons are hiding among you.")
    credit = _("A fan variant of The Resistance, by Don Eskridge.")
    players = range(5, 11)
    rules = ResistanceRules()
    rulebook = RULEBOOK
    referee = ResistanceReferee
    bot = staticmethod(choose)
    minutes = (20, 40)
    colour = "#2f7fb8"
    order = 4

    def choices(self, shelf: Shelf) -> Sequence[Choice]:
        return (*_SWITCHES, _TIMER)

    def prepare(self, chosen: Mapping[str, str | bool], players: int, shelf: Shelf) -> tuple[Json, Json]:
        switches = {choice.key: bool(chosen.get(choice.key)) for choice in _SWITCHES}
        return {**switches, "timer": int(chosen.get(_TIMER.key, 0))}, {"briefing": True}

    def pages(self, say: Say, shelf: Shelf) -> Sequence[Page]:
        return [*self.rulebook_pages(say, PRINTED), reference_page(self.title, say)]


GAME = Resistance()
