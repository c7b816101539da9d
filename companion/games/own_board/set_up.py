"""The routes of the page on which a board is set up. Those that change a draft answer with all of it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import msgspec
from flask import Blueprint, Response, abort, redirect, render_template, request
from msgspec import Meta, Struct
from msgspec.structs import replace
from werkzeug.wrappers import Response as Redirect

from companion.api.colours import COLOUR_NAMES
from companion.api.files import MB
from companion.api.pictures import FlatBoard, Marker, board_pictures
from companion.api.routes import Who, allow, body, pages_response, say, table_access
from companion.api.rules import BadInput, Json, Refusal
from companion.api.words import _
from companion.games.own_board import boardmap, shown_cubes
from companion.games.own_board.boardfile import GAME, no_picture
from companion.games.own_board.boardmap import Along, BoardMap, MapColour, MapMarker, MapRegion
from companion.games.own_board.cube_colours import css_of, swatches
from companion.games.own_board.drafts import ID, Draft, Drafts, Step
from companion.games.own_board.library import Library, id_of
from companion.games.own_board.pages import markers_page
from companion.games.own_board.rules.words import RULE_NAMES

blueprint = Blueprint("set_up", __name__, url_prefix="/set-up")
_MAX_PICTURE = 25 * MB
_Pixel = Annotated[float, Meta(ge=0, le=10_000)]
_Corners = Annotated[tuple[tuple[_Pixel, _Pixel], ...], Meta(max_length=4)]


class _Edit(Struct):
    editor: Annotated[str, Meta(max_length=40)]
    version: int
    step: Step
    name: Annotated[str, Meta(max_length=200)]
    corners: _Corners
    regions: tuple[MapRegion, ...]
    picked: Annotated[tuple[int, ...], Meta(max_length=100)]


class _Tap(Struct):
    at: tuple[Along, Along]


@blueprint.before_request
def _check_id() -> None:
    """It names a folder."""
    if request.view_args and not ID.fullmatch(request.view_args["draft_id"]):
        abort(404)


def drafts() -> Drafts:
    return Drafts(table_access().shelf().folder(GAME))


@blueprint.get("")
@allow(Who.PLAYER)
def begin() -> Redirect:
    return redirect(f"/own-board/set-up/{secrets.token_hex(10)}")


@blueprint.get("/<draft_id>")
@allow(Who.PLAYER)
def page(draft_id: str) -> str:
    return render_template(
        "games/own_board/set_up.html",
        draft=_shown(drafts().find(draft_id)),
        camera=board_pictures().camera,
        rule_names=RULE_NAMES,
        limits=boardmap,
    )


@blueprint.get("/<draft_id>/<picture_id>.jpg")
@allow(Who.PLAYER)
def picture(draft_id: str, picture_id: str) -> Response:
    jpeg = drafts().picture(Draft(draft_id), picture_id) or abort(404)
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})


@blueprint.get("/<draft_id>/markers.pdf")
@allow(Who.PLAYER)
def markers(draft_id: str) -> Response:
    return pages_response(lambda words: [markers_page(words, draft_id)], "", "corner-markers")


@blueprint.post("/<draft_id>/photo")
@allow(Who.PLAYER, _MAX_PICTURE)
def take_photo(draft_id: str) -> Json:
    photo = board_pictures().open(_sent_picture())
    with _changing(draft_id) as draft:
        draft.photo, draft.photo_size = drafts().add_picture(draft, photo.jpeg), photo.size
        draft.corners, draft.edges, draft.step = photo.corners, photo.edges, "picture"
    return _shown(draft)


@blueprint.post("/<draft_id>/flatten")
@allow(Who.PLAYER)
def flatten(draft_id: str) -> Json:
    before = drafts().find(draft_id)
    photo = drafts().picture(before, before.photo)
    if not photo or len(before.corners) != 4:
        raise Refusal(_("Photograph the empty board first."))
    flat = board_pictures().flatten(photo, before.corners)
    with _changing(draft_id, before) as draft:
        if (picture_id := drafts().add_picture(draft, flat.jpeg)) != draft.board.picture:
            found = tuple(MapMarker(marker.id, marker.corners) for marker in flat.markers)
            draft.board = BoardMap(
                draft.board.name, flat.shape, picture_id, _refitted(draft.board, flat), markers=found
            )
            # The cubes were measured on the old picture.
            draft.cubes_picture, draft.shown, draft.picked = "", (), ()
        draft.found_by, draft.step = flat.found_by, "regions"
    return _shown(draft)


@blueprint.post("/<draft_id>/edit")
@allow(Who.PLAYER, MB)
def edit(draft_id: str) -> Json:
    sent = body(_Edit)
    with drafts().changing(draft_id) as draft:
        # A page's own last change may have arrived although its answer did not.
        if sent.version != draft.version and sent.editor != draft.editor:
            raise _changed_elsewhere()
        board = boardmap.tidied(replace(draft.board, name=sent.name, regions=sent.regions))
        boardmap.check_limits(board)
        draft.picked = tuple(n for n in range(len(draft.shown)) if n in sent.picked)
        draft.board = (
            shown_cubes.with_cubes(board, [draft.shown[n] for n in draft.picked]) if draft.shown else board
        )
        draft.step, draft.corners, draft.editor = sent.step, sent.corners, sent.editor
    return _shown(draft)


@blueprint.post("/<draft_id>/fill")
@allow(Who.PLAYER)
def fill(draft_id: str) -> Json:
    draft = drafts().find(draft_id)
    taken = [region.outline for region in draft.board.regions]
    return {"outline": board_pictures().fill(_flat(draft), body(_Tap).at, taken)}


@blueprint.post("/<draft_id>/cubes")
@allow(Who.PLAYER, _MAX_PICTURE)
def show_cubes(draft_id: str) -> Json:
    before = drafts().find(draft_id)
    found = board_pictures().find_cubes(_flat(before), _sent_picture())
    with _changing(draft_id, before) as draft:
        draft.cubes_picture, draft.shown = drafts().add_picture(draft, found.jpeg), found.cubes
        draft.picked, draft.step = shown_cubes.first_pick(found.cubes), "cubes"
        draft.board = shown_cubes.with_cubes(draft.board, [found.cubes[n] for n in draft.picked])
    return _shown(draft)


@blueprint.post("/<draft_id>/keep")
@allow(Who.PLAYER)
def keep(draft_id: str) -> Json:
    draft, table = drafts().find(draft_id), table_access()
    jpeg, folder = _flat(draft).jpeg, table.shelf().folder(GAME)
    if faults := shown_cubes.faults(draft.board, draft.shown, draft.picked):
        raise BadInput(faults[0])
    boardmap.check(draft.board)
    old = Library(folder).edition(draft_id)
    table.change_shelf(lambda: Library(folder).save(draft.board, jpeg, replacing=draft_id))
    drafts().discard(draft_id)
    if old is None or table.chosen(GAME).get("mode") == id_of(old):
        table.offer(GAME, {"mode": id_of(draft.board)}, switch=False)
    return {"message": say(_("“{name}” is on the shelf.", name=draft.board.name))}


@blueprint.post("/<draft_id>/discard")
@allow(Who.PLAYER)
def discard(draft_id: str) -> Json:
    drafts().discard(draft_id)
    return {"reload": True}


@contextmanager
def _changing(draft_id: str, before: Draft | None = None) -> Iterator[Draft]:
    """After slow work on `before`. Another page's unsent changes are then out of date."""
    with drafts().changing(draft_id) as draft:
        if before and (before.photo, before.board.picture) != (draft.photo, draft.board.picture):
            raise _changed_elsewhere()
        draft.editor = request.args.get("editor", "")[:40]
        yield draft


def _changed_elsewhere() -> Refusal:
    return Refusal(_("This set-up was changed on another page. Reload to see it."))


def _sent_picture() -> bytes:
    return board_pictures().take() if "camera" in request.args else request.get_data(cache=False)


def _flat(draft: Draft) -> FlatBoard:
    board = draft.board
    if not board.picture:
        raise Refusal(_("Photograph the empty board first."))
    found = tuple(Marker(marker.id, marker.corners) for marker in board.markers)
    return FlatBoard(drafts().picture(draft, board.picture) or no_picture(), board.shape, found)


def _refitted(board: BoardMap, flat: FlatBoard) -> tuple[MapRegion, ...]:
    """The regions, stretched over a new picture."""

    def along(value: float, axis: int) -> float:
        return min(round(value * flat.shape[axis] / board.shape[axis], 1), flat.shape[axis])

    return tuple(
        replace(r, outline=tuple((along(x, 0), along(y, 1)) for x, y in r.outline)) for r in board.regions
    )


def _shown(draft: Draft) -> Json:
    """The draft for the page's script, with what is wrong with it."""
    board = draft.board
    cubes = [
        {
            "at": cube.at,
            "side": cube.side,
            "css": css_of(MapColour(cube.colour.name, cube.colour.paint)),
            "name": say(COLOUR_NAMES[cube.colour.name]),
        }
        for cube in draft.shown
    ]
    return {
        **msgspec.to_builtins(draft),
        "shown": cubes,
        "colours": [{"name": say(each.name), "css": each.css} for each in swatches(board)],
        "faults": [{"words": say(f.words), "regions": f.regions} for f in boardmap.region_faults(board)],
        "cubeFaults": [*map(say, shown_cubes.faults(board, draft.shown, draft.picked))],
        "advice": [*map(say, shown_cubes.advice(board, draft.shown, draft.picked))],
    }
