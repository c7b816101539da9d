"""What every template can use."""

from collections.abc import Hashable, Iterable, MutableMapping
from functools import cache
from pathlib import Path
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2.runtime import Macro
from markupsafe import Markup

from companion.demo.simulation import Simulation
from companion.games import find_game
from companion.locales import LANGUAGES
from companion.printing.drawing import Shape
from companion.printing.svg import svg_points, svg_shapes
from companion.text import Player, Text, Value
from web import charts
from web.context import optional_service, say, speaker
from web.drawings import Drawings

_STATIC = Path(__file__).parent / "static"
_WORDS = (Text, Player)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dictionary: every include and import copies it, and Jinja's own ChainMap copies slowly."""
        return {**self.globals, **(d or {})}


def install(app: Flask) -> None:
    drawings = Drawings()

    def reuse(piece: str | Macro, variant: Hashable = None, /, **values: object) -> Markup:
        """A template or macro that gets `values` and nothing else, so all who pass the same can share it."""
        voice = speaker()

        def draw() -> str:
            return (app.jinja_env.get_template(piece).render if isinstance(piece, str) else piece)(**values)

        return drawings.get((piece, variant, voice.language), (voice, values), draw)

    def gettext(english: str, /, **values: Value) -> str:
        return say(Text(english, values))

    def ngettext(singular: str, plural: str, n: int, /, **values: Value) -> str:
        return say(Text(singular, {**values, "n": n}, plural))

    def shapes(drawn: Iterable[Shape]) -> Markup:
        return Markup(svg_shapes(drawn))

    app.jinja_environment = _Environment
    app.jinja_options = {
        "finalize": lambda value: say(value) if isinstance(value, _WORDS) else value,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.jinja_env.globals.update(
        _=gettext,
        ngettext=ngettext,
        say=say,
        reuse=reuse,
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
