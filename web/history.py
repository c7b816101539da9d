"""Finished games: the list, the leaderboards, deleting a play, and the exports."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from sqlite3 import Connection
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.dates import format_date
from babel.numbers import get_decimal_symbol
from flask import Response, abort, render_template, request
from msgspec.structs import replace

from companion.api.registry import title_of
from companion.api.routes import Who, allow, language, speaker
from companion.api.seats import Identity
from companion.base.validation import Json
from companion.store import bgstats, deleted, exports, history
from companion.store.database import Database
from companion.store.details import Words, said
from companion.store.history import Finished
from companion.store.play import Play
from companion.store.plays import Plays
from web.context import act, snapshot, table, viewer
from web.replay import replay_page
from web.routes import Routes

blueprint = Routes("history", __name__)


@blueprint.app_template_global()
def stored_words(words: Words) -> str:
    return said(words, speaker().language)


@blueprint.app_template_global()
def long_date(date: str) -> str:
    """Empty for a box that had never been told the date."""
    with suppress(ValueError):
        if (day := datetime.fromisoformat(date)).year >= 2000:
            return format_date(day, "long", {"en": "en_GB"}.get(speaker().language, speaker().language))
    return ""


@blueprint.app_template_global()
def play_title(play: Play) -> str:
    """Only a typed name needs the whole history, for its commonest spelling."""
    return _database().plays().title(play) if play.named else title_of(play.key)


def _database() -> Database:
    return table().parts.database


def mended() -> history.Wait:
    """Waits for the table's thread, on which a damaged database is mended."""
    here = table()
    return lambda: here.call(lambda: None)


def _finished(game: int) -> Finished:
    return history.finished(_database(), game) or abort(404)


def download(content: Any, name: str, mimetype: str) -> Response:
    return Response(
        content, headers={"Content-Disposition": f"attachment; filename={name}"}, mimetype=mimetype
    )


@blueprint.get("/history")
@allow(Who.JOINED)
def games() -> str:
    listed = history.recent(_database(), request.args.get("before", type=int), history.PAGE + 1)
    with _database().read() as db:
        gone = deleted.plays(db) if viewer().host else []
    return render_template(
        "history/games.html",
        games=list(map(Play, listed[: history.PAGE])),
        more=len(listed) > history.PAGE,
        deleted=list(map(Play, gone)),
        host=viewer().host,
        tonight=history.evening_leaders(_database(), snapshot().evening.number),
        ever=history.all_time_leaders(_database()),
        semicolons=_list_separator() == ";",
    )


@blueprint.get("/history/<int:game>")
@allow(Who.JOINED)
def replay(game: int) -> str:
    return replay_page(_finished(game), joined=True)


@blueprint.receive("/history/delete", Who.HOST)
def delete(*, id: int) -> Json:
    return _correct(deleted.delete, id)


@blueprint.receive("/history/bring-back", Who.HOST)
def bring_back(*, id: int) -> Json:
    return _correct(deleted.bring_back, id)


def _correct(change: Callable[[Connection, int], None], game: int) -> Json:
    here = table()

    def correct() -> None:
        # A deleted game leaves the table, where Undo would otherwise reopen it.
        on_table = here.match is not None and here.match.summary.id == game
        evening = replace(here.evening, playing=None) if on_table else here.evening
        here.tonight.save(evening, lambda db: change(db, game))
        if on_table:
            here.tonight.clear()

    act(correct)
    here.parts.back_up()
    _database().plays().work_out()
    return {"reload": True}


@blueprint.get("/history/<int:game>.json")
@allow(Who.JOINED)
def record(game: int) -> Response:
    stored = _finished(game)
    return download(
        exports.record_json(stored.record) + "\n", f"{stored.summary.game}-{game}.json", "application/json"
    )


@blueprint.get("/history/games.json")
@allow(Who.JOINED)
def export_json() -> Response:
    records = (game.record for game in history.all_finished(_database(), mended()))
    return download(exports.as_json(records), "games.json", "application/json")


@blueprint.get("/history/games.csv")
@allow(Who.JOINED)
def export_csv() -> Response:
    separator = {"comma": ",", "semicolon": ";"}.get(request.args.get("with", ""), _list_separator())
    listed = history.all_summaries(_database(), mended())
    return download(exports.as_csv(listed, separator), "games.csv", "text/csv")


@blueprint.get("/history/plays.bgsplay", defaults={"ending": "bgsplay"})
@blueprint.get("/history/plays.json", defaults={"ending": "json"})
@allow(Who.JOINED)
def export_bgstats(ending: str) -> Response:
    plays = _database().plays()
    return bgstats_file(plays, plays.all, [], ending)


def bgstats_file(plays: Plays, chosen: Sequence[Play], had: Sequence[str], ending: str) -> Response:
    """Its owner is whoever is on this phone, or else a player that the phone `had`."""
    now = [person.player for person in viewer().people]
    then = [Identity(each, plays.regulars[each].name) for each in had if each in plays.regulars]
    moment = table().parts.wall()
    text = bgstats.as_bgstats(plays, chosen, next(iter(now + then), None), language(), moment)
    # Safari would add ".json" to the name of a file of that type.
    kind = "application/json" if ending == "json" else "application/octet-stream"
    return download(text, f"companion-{moment.date()}.{ending}", kind)


def _list_separator() -> str:
    """Excel splits a CSV on semicolons wherever numbers are written with a decimal comma."""
    for tag in (language(), request.accept_languages.best or "en"):
        with suppress(ValueError, UnknownLocaleError):
            if get_decimal_symbol(Locale.parse(tag.replace("-", "_"))) == ",":
                return ";"
    return ","
