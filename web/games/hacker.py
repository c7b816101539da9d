"""The cards' pictures, for Hacker's screens."""

from functools import cache

from flask import Blueprint, Response

from companion.games.hacker.art import COLOURS, badge, pirate, safe, virus
from companion.printing.svg import svg_shapes
from web.access import Who, allow

blueprint = Blueprint("hacker", __name__)


@blueprint.get("/games/hacker/art.svg")
@allow(Who.ANYONE)
def art() -> Response:
    return Response(_symbols(), mimetype="image/svg+xml", headers={"Cache-Control": "max-age=3600"})


@cache
def _symbols() -> str:
    pictures = {"safe": safe("#8fa3c4"), "virus": virus("#9be15d")}
    for seat, colour in enumerate(COLOURS):
        pictures |= {f"badge-{seat}": [badge(colour, 12)], f"pirate-{seat}": pirate(colour.paint)}
    symbols = "".join(
        f'<symbol id="{name}" viewBox="-13 -13 26 26">{svg_shapes(shapes)}</symbol>'
        for name, shapes in pictures.items()
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg">{symbols}</svg>'
