"""Des Robots et Des Dalles on the shelf."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from companion.api.colours import SAFEST_FIRST
from companion.api.game import Choice, Game, Shelf
from companion.api.printing import Page, Sheet
from companion.api.rules import Json
from companion.api.words import Say, Text, _
from companion.games.dr2d.bot import choose
from companion.games.dr2d.floorfile import Plan
from companion.games.dr2d.library import OURS, Library, built_in, read_plan
from companion.games.dr2d.pages import floor_page, legend_page
from companion.games.dr2d.referee import RobotReferee
from companion.games.dr2d.rulebook import RULEBOOK
from companion.games.dr2d.rules.play import RobotRules
from companion.games.dr2d.sheets import floor_sheet

_TIMERS = (30, 60, 90, 120)


class _Dr2d(Game):
    id = "dr2d"
    title = "Des Robots et Des Dalles"
    blurb = _("Program five moves in secret, then watch the factory have its way with your robot.")
    credit = _("The rulebook of Des Robots et Des Dalles does not name its designer.")
    players = range(1, 8)
    rules = RobotRules(lambda: (built_in()[0].name, built_in()[0].floor))
    rulebook = RULEBOOK
    referee = RobotReferee
    bot = staticmethod(choose)
    minutes = (30, 60)
    colour = "#e0a020"
    cube_colours = SAFEST_FIRST
    order = 2

    def choices(self, shelf: Shelf) -> Sequence[Choice]:
        floors = tuple((plan.id, _label(plan)) for plan in Library(shelf.folder(self.id)).plans.values())
        starts = (
            ("quick", _("Quick start: placed fairly for you")),
            ("table", _("We place the robots and the laws")),
        )
        timers = (("0", _("No timer")), *((str(n), _("{n} seconds", n=n)) for n in _TIMERS))
        return (
            Choice("floor", _("Floor"), floors[0][0], floors),
            Choice("start", _("Starting places"), "quick", starts),
            Choice(
                "cubes",
                _("Cubes on the printed floor"),
                True,
                hint=_("Turn this off to play on the screens alone."),
            ),
            Choice("preview", _("Show my path while I program"), True),
            Choice("timer", _("Time to program"), "0", timers),
        )

    def prepare(self, chosen: Mapping[str, str | bool], players: int, shelf: Shelf) -> tuple[Json, Json]:
        library = Library(shelf.folder(self.id))
        plans = library.linked(library.find(str(chosen.get("floor", built_in()[0].id))))
        options = {
            "start": chosen.get("start", "quick"),
            "cubes": chosen.get("cubes", True),
            "preview": chosen.get("preview", True),
            "timer": next((n for n in _TIMERS if str(n) == chosen.get("timer")), 0),
        }
        return options, {
            "boards": [plan.floor.features() for plan in plans],
            "names": [p.name for p in plans],
        }

    def fit_in(self, restored: Path, shelf: Shelf) -> None:
        Library(shelf.folder(self.id)).fit_in(restored)

    def pages(self, say: Say, shelf: Shelf) -> Sequence[Page]:
        floors = [floor_page(plan, say, first=not n) for n, plan in enumerate(self._plans(shelf))]
        return [*floors, legend_page(say), *self.rulebook_pages(say)]

    def sheets(self, shelf: Shelf) -> Sequence[Sheet]:
        plans = [*Library(shelf.folder(self.id)).plans.values(), *(self._plans(shelf) if shelf.board else ())]
        return [floor_sheet(floor) for floor in dict.fromkeys(plan.floor for plan in plans)]

    def _plans(self, shelf: Shelf) -> list[Plan]:
        return (
            [read_plan(shelf.board)] if shelf.board else list(Library(shelf.folder(self.id)).plans.values())
        )


def _label(plan: Plan) -> Text | str:
    if plan.id not in OURS:
        return plan.name
    name, about = OURS[plan.id]
    return _("{name} ({about})", name=name, about=about)


GAME = _Dr2d()
