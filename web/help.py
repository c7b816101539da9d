"""Help during a game, and the pictures that the lessons and the rules pages share with it."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from flask import Response, abort, render_template, request, url_for
from markupsafe import Markup
from msgspec.structs import replace

from companion.api.game import Game
from companion.api.record import Playthrough
from companion.api.registry import installed_game
from companion.api.routes import Who, allow, language, packed_svg, say, svg_response
from companion.api.teaching import Option, Teaching, teaching_of
from companion.base.errors import Refusal, rule_in
from companion.base.languages import Speaker
from companion.base.text import Player, Text, _
from companion.base.validation import Json
from companion.table.hints import Hints, gives_hints, has_hint, hints_allowed
from companion.table.snapshot import GameView, Viewer
from companion.table.table import Table
from web.context import phone, service, snapshot, table, viewer
from web.routes import Routes

_FOR_AN_HOUR = "max-age=3600"
blueprint = Routes("help", __name__, url_prefix="/help")
blueprint.add_app_template_global(teaching_of)
blueprint.add_app_template_global(gives_hints)
blueprint.record_once(lambda setup: setup.app.extensions["services"].append(Hints()))


@dataclass(frozen=True)
class _Frame:
    """One position of a worked turn, with the lines that the real game logged on the way to it."""

    moves: int
    remark: str
    log: list[str]


def _match() -> GameView:
    if match := snapshot().match:
        return match
    raise Refusal(_("No game is being played."))


@blueprint.get("")
@allow(Who.JOINED)
def panel() -> str:
    match, asking = _match(), viewer()
    teaching = teaching_of(match.game)
    return render_template(
        "help/panel.html",
        game=match.game,
        teaching=teaching,
        goal=teaching and teaching.goal(match.moment(asking.seat)),
        options=_options(match, teaching, asking),
        may_ask=has_hint(match, asking.seat),
        allowed=hints_allowed(snapshot()),
        rated=not match.lesson,
        host=asking.host,
    )


def _options(match: GameView, teaching: Teaching | None, asking: Viewer) -> list[Option]:
    seat = asking.seat
    if match.outcome:
        return [Option(_("The game is over."))]
    if not match.awaited:  # The views are ahead of the screens, and would give the result away.
        return [Option(_("Watch: the result is being shown."))]
    if seat is None and asking.seats:
        return [Option(_("This phone is shared. Tap your own name first."))]
    if seat is None:
        return [Option(_("You are watching this game, and can play in the next."))]
    options = list(teaching.options(match.moment(seat))) if teaching else []
    if seat in match.awaited:
        return options or [Option(_("It is your move."))]
    return [Option(_("Waiting for {names}", names=[*map(Player, match.awaited)])), *options]


@blueprint.get("/about")
@allow(Who.JOINED)
def about() -> str:
    match = _match()
    key, x, y = request.args.get("key", ""), *(request.args.get(axis, math.nan, float) for axis in "xy")
    at = (x, y) if math.isfinite(x) and math.isfinite(y) else None
    moment, teaching = match.moment(viewer().seat), teaching_of(match.game)
    topics = teaching.explain(key, moment, at) if teaching else ()
    return render_template("help/about.html", game=match.game, topics=topics)


@blueprint.receive("/hint", Who.PLAYER)
def hint() -> Json:
    return {"html": render_template("help/hint.html", advice=service(Hints).suggest(table(), phone()))}


@blueprint.change("/hints", Who.HOST)
def allow_hints(here: Table, holder: str, *, hints: bool) -> None:
    here.tonight.save(replace(here.evening, hints=hints))


@blueprint.app_template_global()
def why(reason: Text) -> Markup:
    """A button to the rule that a refusal cites, if it cites one."""
    button = Markup('<button type="button" class="why" data-explain="{}">{}</button>')
    return button.format(rule, say(_("Why?"))) if (rule := rule_in(reason)) else Markup()


def offer_of_rule(reason: Text) -> Json:
    """The same, for the JSON of a refusal."""
    rule = rule_in(reason)
    return {"offer": {"label": say(_("Why?")), "href": url_for("help.about", key=rule)}} if rule else {}


# Pictures


def _teaching(game_id: str) -> Teaching:
    return teaching_of(installed_game(game_id) or abort(404)) or abort(404)


@blueprint.get("/<game_id>/topic/<key>.svg")
@allow(Who.ANYONE)
def topic_picture(game_id: str, key: str) -> Response:
    return svg_response(_topic_picture(_teaching(game_id), key), _FOR_AN_HOUR)


@lru_cache(maxsize=256)
def _topic_picture(teaching: Teaching, key: str) -> bytes:
    topic = teaching.topic(key)
    return packed_svg(topic.picture()) if topic and topic.picture else abort(404)


@blueprint.get("/set-up.svg")
@allow(Who.ANYONE)
def set_up_picture() -> Response:
    """Of the lesson on the table, while it is being set up."""
    match = snapshot().match
    if not (match and match.lesson and match.lesson.steps):
        abort(404)
    drawing = _teaching(match.game.id).set_up_picture(match.views[None].view, match.options)
    return svg_response(packed_svg(drawing or abort(404)))


@blueprint.get("/<game_id>/example/<any('set-up'):moves>.svg")
@blueprint.get("/<game_id>/example/<int:moves>.svg")
@allow(Who.ANYONE)
def example_picture(game_id: str, moves: int | str) -> Response:
    return svg_response(_example_picture(_teaching(game_id), moves), _FOR_AN_HOUR)


@lru_cache(maxsize=64)
def _example_picture(teaching: Teaching, moves: int | str) -> bytes:
    played = _played_example(teaching) or abort(404)
    views: list[Any] = [played.rules.view(state, None) for state in played.states]
    if isinstance(moves, str):
        return packed_svg(teaching.set_up_picture(views[0], played.record().options or {}) or abort(404))
    return packed_svg((moves < len(views) and teaching.picture(views[moves])) or abort(404))


@cache
def _played_example(teaching: Teaching) -> Playthrough | None:
    example = teaching.example()
    return Playthrough.of(example.record) if example else None


@blueprint.app_template_global()
def worked_turn(game: Game) -> list[_Frame]:
    teaching = teaching_of(game)
    if not (teaching and (example := teaching.example()) and (played := _played_example(teaching))):
        return []
    reader, frames, told = Speaker(language(), example.record.players), [], 0
    for moves, remark in sorted(example.remarks.items()):
        log = played.rules.log(played.states[moves])
        frames.append(_Frame(moves, reader(remark), [reader(line) for line in log[told:]]))
        told = len(log)
    return frames
