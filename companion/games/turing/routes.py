"""Turing's pictures, and the page on which the host uploads the table's own."""

import re
from functools import cache

from flask import Response, abort, jsonify, render_template, request

from companion.api.files import about_file, in_file, too_large
from companion.api.routes import (
    MAX_UPLOAD,
    Denied,
    Routes,
    Who,
    allow,
    packed_svg,
    say,
    svg_response,
    table_access,
)
from companion.api.rules import BadInput, Json, Refusal, validate
from companion.api.words import Text, _
from companion.games.turing.album import Album, too_few
from companion.games.turing.deck.plan import DECK_SIZE, plans
from companion.games.turing.state import FEWEST_PICTURES, MAX_PHOTO_BYTES, MOST_PICTURES, Setup, Upload
from companion.games.turing.view import View

blueprint = Routes("turing", __name__, url_prefix="/turing")
_FOR_EVER = "max-age=31536000, immutable"
_NAME_SHOWN = 80


def _album() -> Album:
    return Album(table_access().shelf().folder("turing"))


# Cards on the table. Their addresses say which picture it is, and nothing of who laid it.


@blueprint.get("/card/<int:number>.svg")
@allow(Who.ANYONE)
def card(number: int) -> Response:
    return svg_response(_drawn_once(number), _FOR_EVER) if number < DECK_SIZE else abort(404)


@blueprint.get("/card/<picture_id>.jpg")
@allow(Who.ANYONE)
def uploaded_card(picture_id: str) -> Response:
    return _photo(picture_id, _FOR_EVER) if re.fullmatch("[0-9a-f]{20}", picture_id) else abort(404)


@blueprint.get("/hand/<int:place>")
@allow(Who.PLAYER)
def card_in_hand(place: int) -> Response:
    """Read from the asking seat's own view. The address names no card, and the phone stores nothing."""
    own = table_access().seat_view()
    hand = (
        own.view.hand if own and isinstance(own.view, View) and own.prompt == request.args.get("at") else None
    )
    if hand is None or place >= len(hand.cards):
        abort(404)
    held = hand.cards[place]
    # Not through the cache, or another phone could tell from a quick answer that the card was in the hand.
    return _photo(held.upload) if held.upload else svg_response(_drawn(held.number))


def _drawn(number: int) -> bytes:
    from companion.games.turing.deck.pictures import picture

    return packed_svg(picture(plans()[number]))


_drawn_once = cache(_drawn)


def _photo(picture_id: str, caching: str = "no-store") -> Response:
    """No date is sent with it. A record from another box names pictures that this one never had."""
    try:
        return Response(_album().file(picture_id).read_bytes(), 200, {"Cache-Control": caching}, "image/jpeg")
    except OSError:
        return Response(render_template("games/turing/missing.svg", id=picture_id), mimetype="image/svg+xml")


# The table's own pictures


@blueprint.get("/pictures")
@allow(Who.HOST)
def pictures() -> str:
    deck: tuple[Upload, ...] = ()
    damage: Text | None = None
    try:
        deck = _album().deck()
    except BadInput as error:
        damage = error.reason
    draft = _album().draft()
    return render_template(
        "games/turing/pictures.html",
        deck=deck,
        damage=damage,
        draft=draft,
        spares=_album().spares(),
        short=too_few(len(draft)) if len(draft) < FEWEST_PICTURES else None,
        fewest=FEWEST_PICTURES,
        most=MOST_PICTURES,
        max_bytes=MAX_PHOTO_BYTES,
        too_large=too_large(MAX_PHOTO_BYTES),
    )


@blueprint.post("/pictures/add")
@allow(Who.HOST, max_bytes=MAX_UPLOAD)  # The true limit is checked below, where the file can be named.
def add() -> Response:
    name = " ".join(request.args.get("name", "").split())[:_NAME_SHOWN] or say(_("This file"))
    data = b""
    if (request.content_length or 0) > MAX_PHOTO_BYTES or len(data := request.get_data()) > MAX_PHOTO_BYTES:
        raise Denied(in_file(name, BadInput(too_large(MAX_PHOTO_BYTES))).reason, 413)
    with about_file(name):
        return jsonify(id=_album().add(data).id)


@blueprint.receive("/pictures/remove", Who.HOST)
def remove(*, id: str) -> None:
    _album().redraft(lambda draft: [each for each in draft if each.id != id])


@blueprint.receive("/pictures/clear", Who.HOST)
def clear() -> Json:
    _album().redraft(lambda _draft: ())
    return {"reload": True}


@blueprint.receive("/pictures/copy", Who.HOST)
def copy() -> Json:
    _album().add_to_draft(_album().deck())
    return {"reload": True}


@blueprint.receive("/pictures/use", Who.HOST)
def use() -> Json:
    _album().use_draft()
    return _offer_the_deck()


def _offer_the_deck() -> Json:
    table_access().change_shelf(lambda: None)
    table_access().offer("turing", {"deck": "uploaded"})
    return {"reload": True}


@blueprint.receive("/pictures/delete", Who.HOST)
def delete() -> Json:
    table_access().change_shelf(_album().discard_deck)
    return {"reload": True}


@blueprint.receive("/spares/use", Who.HOST)
def use_spare(*, id: str) -> Json:
    _album().use_spare(id)
    return _offer_the_deck()


@blueprint.receive("/spares/copy", Who.HOST)
def copy_spare(*, id: str) -> Json:
    _album().add_to_draft(_album().spare(id).pictures)
    return {"reload": True}


@blueprint.receive("/spares/delete", Who.HOST)
def delete_spare(*, id: str) -> Json:
    album, table = _album(), table_access()

    def discard() -> None:
        spare = album.spare(id)
        setups = table.unfinished_setups("turing")
        if spare.played and any(validate(setup, Setup).pictures == spare.pictures != () for setup in setups):
            raise Refusal(_("A game that is not over uses this deck. Finish or discard it first."))
        album.discard_spare(id)

    table.change_shelf(discard)  # On the table's thread, so that no game is dealt from it meanwhile.
    return {"reload": True}
