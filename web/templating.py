"""What every template can use."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from flask import Flask
from markupsafe import Markup

from companion.demo.simulation import Simulation
from companion.games import find_game
from companion.locales import LANGUAGES
from companion.printing.drawing import Shape
from companion.printing.svg import svg_points, svg_shapes
from companion.text import Player, Text, Value
from web import charts
from web.context import optional_service, say, speaker

_STATIC = Path(__file__).parent / "static"
_WORDS = (Text, Player)


def install(app: Flask) -> None:
    def gettext(english: str, /, **values: Value) -> str:
        return say(Text(english, values))

    def ngettext(singular: str, plural: str, n: int, /, **values: Value) -> str:
        return say(Text(singular, {**values, "n": n}, plural))

    def shapes(drawn: Iterable[Shape]) -> Markup:
        return Markup(svg_shapes(drawn))

    app.jinja_options = {
        "finalize": lambda value: say(value) if isinstance(value, _WORDS) else value,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.jinja_env.globals.update(
        _=gettext,
        ngettext=ngettext,
        say=say,
        shapes=shapes,
        points=svg_points,
        Player=Player,
        players=lambda seats: [Player(seat) for seat in seats],
        charts=charts,
        find_game=find_game,
        demo=lambda: optional_service(Simulation) is not None,
        game_files=_game_files,
        language=lambda: speaker().language,
        languages=LANGUAGES,
    )


@cache
def _game_files(suffix: str) -> list[str]:
    return [f"/static/games/{path.name}" for path in sorted((_STATIC / "games").glob(f"*{suffix}"))]
