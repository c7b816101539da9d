"""The shelf of floors, and the editor."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from flask import Blueprint, Response, abort, g, render_template, request

from companion.errors import BadInput
from companion.files import decode, in_file
from companion.games.dr2d.art import laser_shapes, tile_shapes, wall_shape
from companion.games.dr2d.floorfile import (
    MAX_BYTES,
    MAX_NAME,
    SIGN_OF,
    SIGNS,
    Plan,
    drawn_floor,
    edge_name,
    parse_plan,
    plan_from,
    write_plan,
)
from companion.games.dr2d.library import OURS, Library, title
from companion.games.dr2d.rules.floor import NEUTRAL, TILES, Floor, tile_list
from companion.games.dr2d.rules.placing import check_room
from companion.games.dr2d.rules.routes import routes_of
from companion.locales import Speaker
from companion.printing.sheet import PAPERS
from companion.shape import Json
from companion.text import Text, _
from web.access import Who, allow
from web.context import act, body, language, say, shelf, table
from web.games.dr2d.screens import floor_svg, library

blueprint = Blueprint("dr2d", __name__, url_prefix="/dr2d")
_TILES_NAMED = 8


class _Drawn(msgspec.Struct):
    name: str
    tiles: str
    next: str = ""
    walls: list[Any] = []
    lasers: list[Any] = []
    replacing: str = ""

    def plan(self) -> Plan:
        return plan_from({key: getattr(self, key) for key in ("name", "tiles", "next", "walls", "lasers")})


class _Named(msgspec.Struct):
    id: str


@blueprint.before_request
def _in_the_games_words() -> None:
    g.speaker = Speaker(language(), game="dr2d")


def _found(floor_id: str) -> Plan:
    return library().plans.get(floor_id) or abort(404)


@blueprint.get("/floors")
@allow(Who.ANYONE)
def floors() -> str:
    return render_template("games/dr2d/floors.html", library=library(), ours=OURS)


@blueprint.get("/editor")
@allow(Who.JOINED)
def editor() -> str:
    source = request.args.get("floor")
    plan = _found(source) if source else Plan("", Floor.of([NEUTRAL] * len(TILES), (), ()))
    drawn = {
        "name": "" if source in OURS else plan.name,
        "next": plan.next,
        "tiles": [SIGN_OF[tile] for tile in plan.floor.tiles],
        "walls": [edge_name(wall) for wall in plan.floor.free_walls],
        "lasers": [edge_name(laser) for laser in plan.floor.lasers],
    }
    return render_template(
        "games/dr2d/editor.html",
        plan=plan,
        drawn=drawn,
        replacing="" if source in OURS else plan.id,
        library=library(),
        icons={
            **{sign: tile_shapes(tile) for sign, tile in SIGNS.items()},
            "wall": [*tile_shapes(NEUTRAL), wall_shape()],
            "laser": [*tile_shapes(NEUTRAL), *laser_shapes()],
        },
        max_name=MAX_NAME,
    )


@blueprint.post("/floors/check")
@allow(Who.JOINED)
def check() -> Json:
    """The drawing as it stands, what would stop it from being saved, and what its author should know."""
    drawn, shelved = body(_Drawn), library()
    floor = drawn_floor(drawn.tiles, drawn.walls, drawn.lasers)
    faults: list[Text] = []
    advice: list[Text] = []
    try:
        plan = msgspec.structs.replace(drawn, name=drawn.name or "0").plan()  # A name can come last.
        shelved.check_name(plan, drawn.replacing)
        advice += _advice(plan, shelved)
    except BadInput as error:
        faults.append(error.reason)
    cut_off = sorted(set(floor.neutral) - set(routes_of((floor,)).open_ground))
    if cut_off:
        tiles: list[str | Text] = [
            *tile_list(cut_off[:_TILES_NAMED]),
            *[_("others")] * (len(cut_off) > _TILES_NAMED),
        ]
        advice.append(_("Robots cannot get to and from {tiles}. Do not put a law there.", tiles=tiles))
    return {
        "svg": floor_svg(floor),
        "faults": [*map(say, faults)],
        "advice": [*map(say, advice)],
        "cutOff": cut_off,
    }


def _advice(plan: Plan, shelved: Library) -> Iterator[Text]:
    if plan.id in shelved.plans and shelved.plans[plan.id].floor != plan.floor:
        yield _("Once this is saved, print it again: the camera will not take the old print for it.")
    try:
        linked = shelved.linked(plan)
        check_room(tuple(each.floor for each in linked))
    except BadInput as error:
        yield error.reason
        return
    if len(linked) > 1:
        yield _("A game on this floor goes round {floors}.", floors=[title(each.name) for each in linked])
    elif plan.floor.has("actuator"):
        yield _("Its actuators bring in this same floor, so they do nothing.")


@blueprint.post("/floors/save")
@allow(Who.PLAYER)
def save() -> Json:
    drawn = body(_Drawn)
    return _shelve(drawn.plan(), drawn.replacing)


@blueprint.post("/floors/import")
@allow(Who.PLAYER, MAX_BYTES)
def import_floor() -> Json:
    try:
        plan = parse_plan(decode(request.get_data(), MAX_BYTES))
    except BadInput as error:
        raise in_file(request.args.get("name", "floor.toml")[:80], error) from None
    return {**_shelve(plan), "reload": True}


def _shelve(plan: Plan, replacing: str = "") -> Json:
    _change(lambda shelved: shelved.save(plan, replacing))
    return {"id": plan.id, "message": say(_("“{name}” is saved.", name=plan.name))}


@blueprint.post("/floors/delete")
@allow(Who.HOST)
def delete() -> Json:
    named = body(_Named)
    _change(lambda shelved: shelved.delete(named.id))
    return {"reload": True}


def _change(how: Callable[[Library], None]) -> None:
    """On the table's thread, so that two phones cannot take one name."""
    here, folder = table(), shelf().folder("dr2d")

    def change() -> None:
        how(Library(folder))
        here.shelf_changed()

    act(change)


@blueprint.get("/floors/<floor_id>.toml")
@allow(Who.ANYONE)
def download(floor_id: str) -> Response:
    headers = {"Content-Disposition": "attachment"}
    return Response(write_plan(_found(floor_id)), headers=headers, mimetype="application/toml")


@blueprint.get("/floors/<floor_id>.pdf")
@allow(Who.ANYONE)
def printout(floor_id: str) -> Response:
    from companion.games.dr2d.pages import TITLE, floor_page, legend_page  # reportlab is slow to import
    from companion.printing.kit import kit_pdf

    paper, plan = request.args.get("paper", "a4").lower(), _found(floor_id)
    if paper not in PAPERS:
        abort(404)
    try:
        plans = library().linked(plan)
    except BadInput:
        plans = [plan]  # Its next floor is not drawn yet.
    pdf = kit_pdf([*(floor_page(each, say) for each in plans), legend_page(say)], paper, TITLE)
    return Response(pdf, headers={"Content-Disposition": "inline"}, mimetype="application/pdf")
