"""Résistance's emblems, as one file that every screen refers to."""

from functools import cache

from flask import Blueprint, Response

from companion.games.resistance.art import SIDE, emblems
from companion.printing.svg import svg_shapes
from web.access import Who, allow

blueprint = Blueprint("resistance", __name__)


@blueprint.get("/games/resistance/emblems.svg")
@allow(Who.ANYONE)
def emblem_sheet() -> Response:
    return Response(_symbols(), mimetype="image/svg+xml", headers={"Cache-Control": "max-age=3600"})


@cache
def _symbols() -> str:
    symbols = "".join(
        f'<symbol id="{name}" viewBox="0 0 {SIDE} {SIDE}">{svg_shapes(shapes)}</symbol>'
        for name, shapes in emblems("currentColor").items()
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg">{symbols}</svg>'
