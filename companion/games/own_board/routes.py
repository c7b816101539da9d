"""The shelf of boards, and the pictures that the game's screens show."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from flask import Response, abort, render_template, request

from companion.api.files import about_file, decode
from companion.api.printing import AREA, Drawing, to_svg
from companion.api.routes import Routes, Who, allow, pages_response, say, table_access
from companion.api.rules import Json
from companion.api.words import _
from companion.games.own_board import islands, plays, set_up
from companion.games.own_board.boardfile import (
    GAME,
    MAX_BYTES,
    no_picture,
    parse_board,
    picture_in,
    write_board,
)
from companion.games.own_board.boardmap import BoardMap, check, edition_of
from companion.games.own_board.closeups import closeup
from companion.games.own_board.drawn import drawn, picture_address
from companion.games.own_board.library import Library, id_of
from companion.games.own_board.pages import board_page, our_page

T = TypeVar("T")
blueprint = Routes("own_board", __name__, url_prefix="/own-board")
blueprint.register_blueprint(set_up.blueprint)
blueprint.register_blueprint(plays.blueprint)
blueprint.add_app_template_global(drawn, "own_board_drawn")
_UNCHANGING = {"Cache-Control": "max-age=86400"}


def _folder() -> Path:
    return table_access().shelf().folder(GAME)


def _found(edition: str) -> BoardMap:
    return Library(_folder()).edition(edition) or abort(404)


def _change(how: Callable[[Library], T]) -> T:
    folder = _folder()
    return table_access().change_shelf(lambda: how(Library(folder)))


@blueprint.get("/boards")
@allow(Who.JOINED)
def boards() -> str:
    library = Library(_folder())
    return render_template(
        "games/own_board/boards.html",
        boards=[*library.boards, islands.board()],
        ours=islands.board(),
        faults=library.faults,
        drafts=set_up.drafts().unfinished(),
        edition_of=edition_of,
        id_of=id_of,
        picture_address=picture_address,
    )


@blueprint.post("/boards/import")
@allow(Who.PLAYER, MAX_BYTES)
def import_board() -> Json:
    with about_file(request.args.get("name", "board.json")[:80]):
        board, embedded = parse_board(decode(request.get_data(), MAX_BYTES))
        check(board)
        jpeg = embedded or picture_in(_folder(), board.picture) or no_picture()
    added = _change(lambda library: library.add(board, jpeg))
    message = _("“{name}” is on the shelf.", name=added.name)
    if added.name != board.name:
        message = _(
            "Another board is called “{name}”, so this one is “{other}”.", name=board.name, other=added.name
        )
    return {"reload": True, "message": say(message)}


@blueprint.receive("/boards/choose", Who.HOST)
def choose(*, id: str) -> None:
    table_access().offer(GAME, {"mode": id})


@blueprint.receive("/boards/delete", Who.HOST)
def delete(*, id: str) -> Json:
    _change(lambda library: library.delete(id))
    return {"reload": True}


@blueprint.receive("/boards/delete-file", Who.HOST)
def delete_faulty(*, id: str) -> Json:
    _change(lambda library: library.delete_faulty(id))
    return {"reload": True}


@blueprint.get("/boards/<edition>.json")
@allow(Who.JOINED)
def export(edition: str) -> Response:
    board = _found(edition)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(board.name, safe='')}.board.json"}
    return Response(
        write_board(board, Library(_folder()).picture(board)), headers=headers, mimetype="application/json"
    )


@blueprint.get("/boards/<edition>.pdf")
@allow(Who.JOINED)
def printout(edition: str) -> Response:
    if edition == edition_of(islands.board()):
        return pages_response(lambda _words: [our_page()], islands.NAME, GAME)
    board = _found(edition)
    page = board_page(board, Library(_folder()).picture(board))
    return pages_response(lambda _words: [page], board.name, GAME)


@blueprint.get("/pictures/islands.svg")
@allow(Who.ANYONE)
def our_picture() -> Response:
    return Response(_our_picture(), mimetype="image/svg+xml", headers=_UNCHANGING)


@cache
def _our_picture() -> str:
    return to_svg(Drawing(AREA, islands.artwork()))


@blueprint.get("/pictures/<picture_id>.jpg")
@allow(Who.ANYONE)
def picture(picture_id: str) -> Response:
    return Response(
        picture_in(_folder(), picture_id) or abort(404), mimetype="image/jpeg", headers=_UNCHANGING
    )


@blueprint.get("/seen/<name>/<int:region>.jpg")
@allow(Who.ANYONE)
def seen(name: str, region: int) -> Response:
    return Response(
        closeup(_folder(), name, region) or abort(404), mimetype="image/jpeg", headers=_UNCHANGING
    )
