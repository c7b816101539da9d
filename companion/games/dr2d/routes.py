"""The shelf of floors, and the editor."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec
from flask import Response, abort, render_template, request

from companion.api.files import about_file, decode
from companion.api.routes import Routes, Who, allow, body, pages_response, say, table_access
from companion.api.rules import BadInput, Json
from companion.api.words import Text, _
from companion.games.dr2d import screen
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
from companion.games.dr2d.pages import TITLE, floor_page, legend_page
from companion.games.dr2d.rules.floor import NEUTRAL, TILES, Floor, tile_list
from companion.games.dr2d.rules.placing import check_room
from companion.games.dr2d.rules.routes import routes_of
from companion.games.dr2d.rules.state import View
from companion.games.dr2d.screen import floor_svg, floor_title, library

T = TypeVar("T")
blueprint = Routes("dr2d", __name__, url_prefix="/dr2d")
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(dr2d=screen))
blueprint.add_app_template_filter(screen.centre, "dr2d_centre")
blueprint.add_app_template_filter(screen.position, "dr2d_position")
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


def _found(floor_id: str) -> Plan:
    return library().plans.get(floor_id) or abort(404)


@blueprint.get("/floors")
@allow(Who.ANYONE)
def floors() -> str:
    chosen = table_access().chosen("dr2d").get("floor")
    return render_template(
        "games/dr2d/floors.html", library=library(), ours=OURS, in_play=_in_play(), chosen=chosen
    )


@blueprint.get("/editor")
@allow(Who.JOINED)
def editor() -> str:
    source = request.args.get("floor")
    plan = _found(source) if source else Plan("", Floor.of([NEUTRAL] * len(TILES), (), ()))
    copying = source in OURS or "copy" in request.args
    drawn = {
        "name": "" if copying else plan.name,
        "next": plan.next,
        "tiles": [SIGN_OF[tile] for tile in plan.floor.tiles],
        "walls": [edge_name(wall) for wall in plan.floor.free_walls],
        "lasers": [edge_name(laser) for laser in plan.floor.lasers],
    }
    return render_template(
        "games/dr2d/editor.html",
        plan=plan,
        drawn=drawn,
        replacing=plan.edition if source and not copying else "",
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
        advice += _advice(plan, shelved, drawn.replacing if drawn.name else "")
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
        "tiles": [say(place.words) for place in screen.places(floor)],
        "faults": [*map(say, faults)],
        "advice": [*map(say, advice)],
        "cutOff": cut_off,
    }


def _advice(plan: Plan, shelved: Library, replacing: str) -> Iterator[Text]:
    before = shelved.plans.get(replacing.partition("@")[0])
    if shelved.renamed(plan, replacing) and before:
        yield _("Saving renames “{old}” to “{new}”.", old=before.name, new=plan.name)
    if shelved.was_changed(plan, replacing) and before:
        yield _(
            "“{name}” has changed since this drawing began. Yours will be saved beside it.", name=before.name
        )
    elif before and before.floor != plan.floor:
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
    saved, news = _shelve(drawn.plan(), drawn.replacing)
    return {"id": saved.id, "name": saved.name, "edition": saved.edition, "news": news}


@blueprint.post("/floors/import")
@allow(Who.PLAYER, MAX_BYTES)
def import_floor() -> Json:
    with about_file(request.args.get("name", "floor.toml")[:80]):
        plan = parse_plan(decode(request.get_data(), MAX_BYTES))
    saved, news = _shelve(plan)
    return {"id": saved.id, "message": news, "reload": True}


def _shelve(plan: Plan, replacing: str = "") -> tuple[Plan, str]:
    """The floor as it was saved, and what to say of that."""
    old, saved = _change(lambda shelved: (shelved.renamed(plan, replacing), shelved.save(plan, replacing)))
    if old:
        if table_access().chosen("dr2d").get("floor") == old.id:
            table_access().offer("dr2d", {"floor": saved.id}, switch=False)
        return saved, say(_("“{old}” is now called “{new}”.", old=old.name, new=saved.name))
    if saved == plan:
        return saved, say(_("“{name}” is saved.", name=plan.name))
    news = _("“{name}” has changed since this drawing began, so yours is saved as “{other}”.", name=plan.name)
    return saved, say(news.given(other=saved.name))


@blueprint.receive("/floors/delete", Who.HOST)
def delete(*, id: str) -> Json:
    _change(lambda shelved: shelved.delete(id))
    return {"reload": True}


@blueprint.receive("/floors/delete-file", Who.HOST)
def delete_faulty(*, id: str) -> Json:
    _change(lambda shelved: shelved.delete_faulty(id))
    return {"reload": True}


def _change(how: Callable[[Library], T]) -> T:
    """On the table's thread, so that two phones cannot take one name."""
    folder = table_access().shelf().folder("dr2d")
    return table_access().change_shelf(lambda: how(Library(folder)))


@blueprint.get("/floors/<floor_id>.toml")
@allow(Who.ANYONE)
def download(floor_id: str) -> Response:
    # Over http, Chrome blocks a download unless its name ends like a kind of file that it knows.
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(floor_id)}.toml.txt"}
    return Response(write_plan(_found(floor_id)), headers=headers, mimetype="text/plain")


@blueprint.get("/floors/<floor_id>.pdf")
@allow(Who.ANYONE)
def printout(floor_id: str) -> Response:
    plan = _found(floor_id)
    try:
        return _printed(library().linked(plan))
    except BadInput:
        return _printed([plan])  # Its next floor is not drawn yet.


@blueprint.get("/playing.pdf")
@allow(Who.ANYONE)
def printout_in_play() -> Response:
    return _printed(_in_play() or abort(404))


def _in_play() -> list[Plan]:
    """The floors of the game on the table, as they were when it began."""
    own = table_access().seat_view()
    if not (own and isinstance(view := own.view, View)):
        return []
    names = [name or say(floor_title(view.names, board)) for board, name in enumerate(view.names)]
    return list(map(Plan, names, view.position.floors, [*names[1:], names[0]]))


def _printed(plans: Sequence[Plan]) -> Response:
    return pages_response(
        lambda words: [*(floor_page(each, words) for each in plans), legend_page(words)], TITLE, "dr2d-floor"
    )
