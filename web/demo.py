"""The simulated table's page. Like a real table and its box, it is open to whoever is in the room."""

import time
from collections.abc import Mapping
from typing import Literal

from flask import Response, abort, g, render_template, request

from companion.api.colours import COLOUR_NAMES
from companion.api.registry import find_game, installed_games
from companion.api.routes import Who, allow, say, speaker
from companion.base.errors import Refusal
from companion.base.text import Text, _, ngettext
from companion.base.validation import Json
from companion.demo import starts
from companion.demo.simulation import Simulation
from companion.demo.tabletop import Cube, Tabletop
from companion.printing.svg import svg_points, svg_shapes
from hardware.signals import Button
from vision.reading import Sighting
from vision.sheet import Point
from web.context import act, optional_service, phone, snapshot, table
from web.routes import Routes

blueprint = Routes("demo", __name__, url_prefix="/demo")

_LONGEST_WAIT = 2  # seconds
_COLOURS = {**COLOUR_NAMES, "other": _("Bare wood")}
_MISHAPS = {
    "hand": _("Rest a hand on the sheet"),
    "die": _("Drop a die"),
    "lamp": _("Play by one lamp"),
    "knocked": _("Turn the sheet round"),
    "unplugged": _("Unplug the camera"),
}
_TROUBLES = {
    "no camera": _("The camera is not working."),
    "moving": _("The table is moving."),
    "hand": _("Something covers the sheet."),
    "no sheet": _("No sheet in view"),
    "wrong sheet": _("Another sheet"),
    "two sheets": _("Two sheets in view"),
}


def _simulation() -> Simulation:
    return optional_service(Simulation) or abort(404)


@blueprint.get("")
@allow(Who.ANYONE)
def page() -> str:
    _simulation()
    phone()  # The page and the phone inside it must share one cookie.
    g.welcome = True
    games = installed_games()
    modes = {
        game.id: [c.values for c in game.choices(table().parts.shelf.only_for(game.id)) if c.key == "mode"]
        for game in games
    }
    playing = snapshot().match is not None
    return render_template("demo/page.html", games=games, modes=modes, mishaps=_MISHAPS, playing=playing)


@blueprint.get("/state")
@allow(Who.ANYONE)
def state() -> Json:
    """Waits a little for something other than what the page has `seen`."""
    simulation, until = _simulation(), time.monotonic() + _LONGEST_WAIT
    while (stamp := _stamp(simulation)) == request.args.get("seen") and time.monotonic() < until:
        time.sleep(0.03)
    tabletop, wanted, led = simulation.tabletop, simulation.wanted, simulation.box.led_history[-1:]
    buzzer, now = simulation.box.buzzer_history[-30:], table().parts.loop.now()
    return {
        "stamp": stamp,
        "view": f"{simulation.version}.{simulation.camera.working}",
        "playing": table().snapshot.match is not None,
        "sheet": tabletop.sheet and str(hash(tabletop.sheet.layout)),
        "cubes": [_described(cube) for cube in tabletop.cubes],
        "cards": [{"id": c.id, "at": c.at, "turn": c.turn, "size": c.face.size} for c in tabletop.cards],
        "spare": [(colour, say(_COLOURS[colour]).capitalize()) for colour in wanted.spare_colours]
        if wanted
        else [],
        "mishaps": sorted(tabletop.mishaps),
        "untidy": bool(wanted and not tabletop.shows(wanted)),
        "camera": simulation.camera.working,
        "reading": say(_caption(simulation.sighting)),
        "led": bool(led and led[0].on),
        "now": now,
        "buzzer": [vars(change) for change in buzzer if change.at > now - 1 or change is buzzer[-1]],
    }


def _described(cube: Cube) -> Json:
    name = say(_COLOURS[cube.colour]).capitalize()
    return {**vars(cube), "name": name, "initial": name[0]}


def _stamp(simulation: Simulation) -> str:
    box, wanted = simulation.box, simulation.wanted
    pins = (*box.led_history[-1:], *box.buzzer_history[-1:])
    asked = wanted and (
        wanted.sheet and wanted.sheet.name,
        wanted.cubes,
        wanted.spare_colours,
        len(wanted.cards),
    )
    return str(hash((simulation.version, pins, asked, simulation.sighting, table().snapshot.match is None)))


def _caption(sighting: Sighting) -> Text:
    if sighting.trouble:
        return _TROUBLES[sighting.trouble]
    if (reading := sighting.reading) and reading.unsure:
        return _("It is unsure of {cells}.", cells=reading.unsure[:8])
    if reading:
        return ngettext("It reads {n} cube.", "It reads {n} cubes.", len(reading.cubes))
    if sighting.cards:
        return ngettext("It reads {n} card.", "It reads {n} cards.", len(sighting.cards.ids))
    return _("It has nothing to read for now.")


@blueprint.get("/sheet")
@allow(Who.ANYONE)
def sheet() -> Json:
    lying, match = _simulation().tabletop.sheet, snapshot().match
    if lying is None:
        return {"svg": "", "cells": []}
    game = match.game if match else find_game(snapshot().evening.game)
    pages = game.pages(speaker(), table().parts.shelf.only_for(game.id))
    words = next((page.shapes for page in pages if page.sheet == lying), ())
    cells = [(cell.name, svg_points(cell.outline)) for cell in lying.layout.cells]
    return {"svg": svg_shapes((*lying.printed().shapes, *words)), "cells": cells}


@blueprint.get("/cards")
@allow(Who.ANYONE)
def cards() -> Json:
    return {str(card.id): svg_shapes(card.face.shapes) for card in _simulation().tabletop.cards}


@blueprint.get("/picture.jpg")
@allow(Who.ANYONE)
def picture() -> Response:
    preview = _simulation().camera.preview()
    return Response(preview[1], mimetype="image/jpeg") if preview else Response(status=204)


@blueprint.receive("/start", Who.ANYONE)
def start(*, game: str, watch: bool = False, chosen: Mapping[str, str | bool] = {}) -> Json:
    _simulation()
    here, holder, name = table(), phone(), say(_("Guest"))
    g.welcome = True
    act(lambda: starts.start(here, holder, name, game, watch, chosen))
    return {"reload": "new_cookie" in g}


# No limit on `to`: one beside a fixed tuple crashes msgspec's collector.
@blueprint.receive("/cube", Who.ANYONE)
def move_cube(*, id: int | None = None, colour: str = "", to: Point | str | None = None) -> None:
    """A cube on the table by its `id`, or a new one by its `colour`. With no `to`, it leaves the table."""

    def move(tabletop: Tabletop) -> Tabletop:
        if id is not None:
            cube = tabletop.cube(id)
            return tabletop.remove(cube) if to is None else tabletop.move(cube, to)
        if colour not in _COLOURS:
            raise Refusal(_("There is no cube of that colour."))
        return tabletop if to is None else tabletop.add(colour, to)

    _simulation().change(move)


@blueprint.receive("/card", Who.ANYONE)
def move_card(*, id: int, to: Point | None = None) -> None:
    _simulation().change(lambda tabletop: tabletop.move_card(id, to))


@blueprint.receive("/arrange", Who.ANYONE)
def arrange() -> None:
    _simulation().arrange()


@blueprint.receive("/mishap", Who.ANYONE)
def mishap(*, mishap: Literal["hand", "die", "lamp", "knocked", "unplugged"], on: bool) -> None:
    _simulation().change(lambda tabletop: tabletop.with_mishap(mishap, on))


@blueprint.receive("/press", Who.ANYONE)
def press(*, button: Button) -> None:
    _simulation().box.tap(button)
