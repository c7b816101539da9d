"""The parts of the table's page, drawn for one viewer."""

import dataclasses
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from flask import current_app, g
from markupsafe import Markup
from msgspec.structs import replace

from companion.api.context import LobbyContext, PlayContext
from companion.api.game import Game
from companion.api.registry import installed_game, installed_games
from companion.table.snapshot import GameView, Snapshot, Viewer
from web.context import speaker_for
from web.drawings import Drawings
from web.games import files_of

_LOG_SHOWN = 300


class Screens:
    """Viewers who may know the same things share one drawing of a part, until what it shows has changed."""

    def __init__(self) -> None:
        self._drawings = Drawings[str]()

    def parts(self, seen: Snapshot, viewer: Viewer, language: str, screen: bool, url: str) -> dict[str, str]:
        viewer, match = Viewer() if screen else viewer, seen.match
        joining = not (viewer.people or screen)
        role = (viewer.seats, viewer.seat, viewer.host, joining)
        players = match and (match.id, match.seats)

        game = match.game if match else installed_game(seen.evening.game)
        if game is None:  # It has failed to load since this snapshot. The next will have turned to another.
            game, seen = installed_games()[0], dataclasses.replace(seen, choices=())

        def draw(template: str, audience: Hashable, shows: object, **values: Any) -> str:
            """`audience` must tell apart viewers who see this part differently, and `shows` such moments."""

            def render() -> str:
                g.speaker = speaker_for(seen, language)
                table = seen.shown_to(viewer.seats if template == "game" else ())
                values.update(table=table, evening=seen.evening, camera=seen.camera, game=game)
                values.update(viewer=viewer, host=viewer.host, screen=screen, url=url)
                if match and template == "game":
                    return _game(match, viewer.seat, values)
                if template == "lobby":
                    values["extras"] = Markup() if screen else _lobby_extras(game, seen, viewer.host)
                return _render(f"table/{template}.html", values)

            key = (template, audience, language, screen, url, seen.private and viewer.phone)
            return self._drawings.get(key, shows, render)

        # These are worded for each phone, and are rare.
        owed_news = viewer.phone in seen.evening.displaced or viewer.phone in seen.evening.removed
        personal = bool(seen.claims or seen.idle or owed_news)
        asking = (seen.claims, seen.regulars, seen.ending)
        news = (seen.evening, players, asking, seen.warnings, seen.poll, seen.notices)
        # Each phone has a list of everybody, so that must not be drawn again at the end of every game.
        seating = match and (match.game, match.seats, viewer.host and match.outcome)
        people = (replace(seen.evening, playing=None), seating)
        parts = dict.fromkeys(("files", "news", "lesson", "stage", "log", "people"), "")
        parts["news"] = draw("news", viewer.phone if personal else role, (role, news), joining=joining)
        if joining:
            parts["stage"] = draw("join", viewer.phone, (people, asking, match and match.outcome))
            return parts
        parts["files"] = " ".join(files_of(game))
        if not seen.private:
            parts["people"] = draw("people", viewer.phone, people)
        if match and match.lesson:
            parts["lesson"] = draw("lesson", role, (players, match.lesson, match.outcome)).strip()
        if match is None:
            parts["stage"] = draw("lobby", viewer.phone, seen.number, games=installed_games())
        else:
            parts["stage"] = draw("game", role, (match, seen.evening, seen.camera))
            parts["log"] = draw("log", None, (players, match.log), log=match.log, shown=_LOG_SHOWN)
        return parts


def _render(template: str, values: Mapping[str, Any]) -> str:
    return current_app.jinja_env.get_template(template).render(values)


def draw_play(game: Game, context: PlayContext) -> Markup:
    """The game's own template is drawn apart, so it has this one seat's view and nothing of the table's."""
    values = {**vars(context), "game": game, **game.template_values(context)}
    return Markup(_render(f"games/{game.package}/play.html", values))


def _lobby_extras(game: Game, seen: Snapshot, host: bool) -> Markup:
    chosen, seated = {choice.key: value for choice, value in seen.choices}, seen.evening.seated
    context = LobbyContext(chosen, len(seated), sum(person.bot for person in seated), host)
    if (game.folder / "templates" / "lobby.html").exists():
        with _despite_faults(game):
            return Markup(_render(f"games/{game.package}/lobby.html", vars(context)))
    return Markup()


def _game(match: GameView, seat: int | None, values: dict[str, Any]) -> str:
    own = match.views[seat]
    context = PlayContext(
        view=own.view,
        public=match.views[None].view,
        names=[each.name for each in match.seats],
        bots=frozenset(number for number, each in enumerate(match.seats) if each.bot),
        awaited=match.awaited,
        options=match.options,
        outcome=match.outcome,
        live=own.live,
        prompt=own.prompt,
        seat=seat,
        screen=values["screen"],
        host=values["host"],
        camera=values["camera"],
        number=match.id,
        undos=match.undos,
    )
    with _despite_faults(match.game):
        play = draw_play(match.game, context)
        return _render("table/game.html", {**values, **vars(context), "play": play})
    return _render("table/broken.html", values)


@contextmanager
def _despite_faults(game: Game) -> Iterator[None]:
    """The menu must stay within reach, or one fault would end the evening."""
    try:
        yield
    except Exception:
        if current_app.testing:
            raise
        current_app.logger.exception("A screen of %s cannot be drawn.", game.id)
