"""What every template can use."""

import re
from collections.abc import Callable, Hashable, Iterable, MutableMapping
from functools import cache
from pathlib import Path
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader, Template, Undefined
from jinja2.compiler import CodeGenerator
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

from companion.api.kit import kit_of
from companion.api.registry import installed_games, title_of
from companion.api.routes import say, speaker
from companion.base.languages import LANGUAGES, Speaker
from companion.base.text import Player, Text, Value
from companion.demo.simulation import Simulation
from companion.printing.drawing import Shape
from companion.printing.svg import svg_points, svg_shapes
from web import charts
from web.context import optional_service
from web.drawings import Drawings

_WORDS = (Text, Player)
_SPECIAL = re.compile("[&<>'\"]")


class _Context(Context):
    def call(self, function: Any, /, *args: Any, _loop_vars: Any = None, **values: Any) -> Any:
        """Jinja's own takes longer to find out what a function wants than most of ours take to run."""
        if hasattr(function, "jinja_pass_arg") or "_block_vars" in values:
            return super().call(function, *args, _loop_vars=_loop_vars, **values)
        return function(*args, **values)


def escaped(value: Any) -> str:
    """What MarkupSafe's `escape` gives, without its copy of every value, which may be most of a page."""
    if type(value) is Markup or (type(value) is str and not _SPECIAL.search(value)):
        return value
    return str(value) if type(value) in (int, float, Undefined) else escape(value)


class _Compiler(CodeGenerator):
    def visit_Template(self, *args: Any) -> None:
        super().visit_Template(*args)
        self.writeline(f"from {__name__} import escaped as escape")


class _Environment(Environment):
    context_class, code_generator_class = _Context, _Compiler

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dictionary: every include and import copies it, and Jinja's own ChainMap copies slowly."""
        return {**self.globals, **(d or {})}


def install(app: Flask) -> None:
    drawings = Drawings[Markup]()

    def reuse(piece: str | Macro, variant: Hashable = None, /, **values: object) -> Markup:
        """A template or macro that gets `values` and nothing else, so all who pass the same can share it."""
        reader = speaker()

        def draw() -> Markup:
            render = app.jinja_env.get_template(piece).render if isinstance(piece, str) else piece
            return Markup(render(**values))

        return drawings.get((piece, variant, reader.language), (reader, values), draw)

    def shapes(drawn: Iterable[Shape]) -> Markup:
        return Markup(svg_shapes(drawn))

    app.jinja_environment = _Environment
    games = {game.package: _GamesTemplates(game.folder / "templates") for game in installed_games()}
    ours = FileSystemLoader(Path(__file__).parent / "templates")
    app.jinja_options = {
        "loader": ChoiceLoader([ours, PrefixLoader({"games": PrefixLoader(games)})]),
        "finalize": lambda value: say(value) if isinstance(value, _WORDS) else value,
        "cache_size": -1,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    # Flask offers these to every template, and the request's `g` holds every seat's view.
    for name in ("g", "request", "session", "config"):
        del app.jinja_env.globals[name]
    app.jinja_env.globals.update(
        _words(),
        say=say,
        reuse=reuse,
        shapes=shapes,
        points=svg_points,
        Player=Player,
        players=lambda seats: [Player(seat) for seat in seats],
        charts=charts,
        kit_of=kit_of,
        title_of=title_of,
        demo=lambda: optional_service(Simulation) is not None,
        language=lambda: speaker().language,
        languages=LANGUAGES,
    )


def _words(source: str = "") -> dict[str, Callable[..., str]]:
    """`_` and `ngettext`, for templates whose catalogues are the nearest to `source`."""

    @cache
    def plain(english: str, language: str) -> str:
        return Speaker(language)(Text(english, source=source))

    def gettext(english: str, /, **values: Value) -> str:
        return say(Text(english, values, None, source)) if values else plain(english, speaker().language)

    def ngettext(singular: str, plural: str, n: int, /, **values: Value) -> str:
        return say(Text(singular, {**values, "n": n}, plural, source))

    return {"_": gettext, "ngettext": ngettext}


class _GamesTemplates(FileSystemLoader):
    def load(self, environment: Any, name: str, globals: MutableMapping[str, Any] | None = None) -> Template:
        return super().load(environment, name, {**(globals or {}), **_words(self.searchpath[0])})
