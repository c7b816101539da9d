"""Gives each game its routes and its static files, and gives those routes a narrow way to the table."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TypeVar

from flask import Flask, Response, abort, send_from_directory

from companion.api.context import SeatView
from companion.api.game import Game, Shelf
from companion.api.record import Record
from companion.api.registry import installed_games, loading, optional_file
from companion.api.routes import Who, allow, language
from companion.base.languages import Speaker
from companion.base.validation import Json
from companion.store import games
from companion.table import elsewhere
from companion.table.table import Table
from web.context import act, snapshot, speaker_for, viewer

T = TypeVar("T")


def install(app: Flask, here: Table) -> None:
    app.extensions["table_access"] = _PhonesAccess(here)
    app.add_url_rule("/static/games/<package>/<path:name>", view_func=_static_file)
    for game in installed_games():
        if routes := optional_file(game, "routes"):
            with loading(game.id):
                app.register_blueprint(routes.blueprint)


@allow(Who.ANYONE)
def _static_file(package: str, name: str) -> Response:
    game = next((game for game in installed_games() if game.package == package), None) or abort(404)
    return send_from_directory(game.folder / "static", name)


@cache
def files_of(game: Game) -> list[str]:
    """The styles and scripts that a page loads while it shows this game."""
    paths = sorted(path for kind in ("css", "js") for path in game.folder.glob(f"static/play*.{kind}"))
    return [f"/static/games/{game.package}/{path.name}" for path in paths]


class _PhonesAccess:
    """This is the API's `TableAccess`, which describes each method."""

    def __init__(self, here: Table) -> None:
        self._table = here

    def speaker(self) -> Speaker:
        return speaker_for(snapshot(), language())

    def shelf(self) -> Shelf:
        return Shelf(self._table.parts.shelf.data)

    def seat_view(self) -> SeatView | None:
        match = snapshot().match
        return match.views[viewer().seat] if match else None

    def change_shelf(self, change: Callable[[], T]) -> T:
        lobby = self._table.lobby

        def changing() -> T:
            lobby.shelf_changed()
            return change()

        return act(changing)

    def offer(self, game_id: str, chosen: Mapping[str, str | bool], switch: bool = True) -> None:
        here = self._table
        act(lambda: here.lobby.choose(game_id, chosen, switch and here.match is None))

    def chosen(self, game_id: str) -> Mapping[str, str | bool]:
        return self._table.snapshot.evening.chosen.get(game_id, {})

    def unfinished_setups(self, game_id: str) -> Sequence[Json]:
        with self._table.parts.database.read() as db:
            return [
                games.record(db, game).setup or {} for game in games.put_aside(db) if game.game == game_id
            ]

    def player_names(self) -> tuple[Sequence[str], Sequence[str]]:
        people = [person for person in snapshot().evening.people if not person.bot]
        others = [person.name for person in people if not person.seated]
        return [person.name for person in people if person.seated], others + elsewhere.other_players(
            self._table
        )

    def keep_play(self, record: Record) -> int:
        return act(lambda: elsewhere.keep_play(self._table, record))
