"""The parts of the table's page, drawn for one viewer."""

from collections.abc import Hashable
from typing import Any

from flask import current_app, g
from markupsafe import Markup
from msgspec.structs import replace

from companion.games import GAME_IDS, find_game
from companion.table.snapshot import GameView, Snapshot, Viewer
from web.context import speaker_for
from web.drawings import Drawings

_LOG_SHOWN = 300


class Screens:
    """Viewers who may know the same things share one drawing of a part, until what it shows has changed."""

    def __init__(self) -> None:
        self._drawings = Drawings()

    def parts(
        self, seen: Snapshot, viewer: Viewer, language: str, screen: bool, url: str
    ) -> dict[str, Markup]:
        viewer, match = Viewer() if screen else viewer, seen.match
        joining = not (viewer.people or screen)
        role = (viewer.seats, viewer.seat, viewer.host, joining)
        players = match and (match.id, match.seats)

        def draw(template: str, audience: Hashable, shows: object, **values: Any) -> Markup:
            """`audience` must tell apart viewers who see this part differently, and `shows` such moments."""

            def render() -> str:
                g.speaker = speaker_for(seen, language)
                values.update(table=seen, evening=seen.evening, camera=seen.camera)
                values.update(viewer=viewer, host=viewer.host, screen=screen, url=url)
                if match and template == "game":
                    return _game(match, viewer.seat, values)
                return _render(template, values)

            return self._drawings.get((template, audience, language, screen, url), shows, render)

        # These are worded for each phone, and are rare.
        personal = bool(seen.claims or seen.idle or viewer.phone in seen.evening.displaced)
        asking = (seen.claims, seen.regulars, seen.ending)
        news = (seen.evening, players, asking, seen.warnings, seen.poll, seen.notices)
        # Each phone has a list of everybody, so that must not be drawn again at the end of every game.
        seating = match and (match.game, match.seats, viewer.host and match.outcome)
        people = (replace(seen.evening, playing=None), seating)
        parts = dict.fromkeys(("news", "stage", "log", "people"), Markup())
        parts["news"] = draw("news", viewer.phone if personal else role, (role, news), joining=joining)
        if joining:
            parts["stage"] = draw("join", viewer.phone, (people, asking, match and match.outcome))
            return parts
        parts["people"] = draw("people", viewer.phone, people)
        if match is None:
            parts["stage"] = draw("lobby", viewer.phone, seen.number, games=[*map(find_game, GAME_IDS)])
        else:
            parts["stage"] = draw("game", role, (match, seen.evening, seen.camera))
            parts["log"] = draw("log", None, (players, match.log), log=match.log, shown=_LOG_SHOWN)
        return parts


def _render(template: str, values: dict[str, Any], **more: Any) -> str:
    return current_app.jinja_env.get_template(f"table/{template}.html").render(values, **more)


def _game(match: GameView, seat: int | None, values: dict[str, Any]) -> str:
    own = match.views[seat]
    try:
        return _render(
            "game",
            values,
            game=match.game,
            view=own.view,
            public=match.views[None].view,
            live=own.live,
            prompt=own.prompt,
            seat=seat,
            names=[each.name for each in match.seats],
            bots=frozenset(number for number, each in enumerate(match.seats) if each.bot),
            awaited=match.awaited,
            options=match.options,
            outcome=match.outcome,
        )
    except Exception:  # The menu must stay within reach, or one fault would end the evening.
        if current_app.testing:
            raise
        current_app.logger.exception("A screen of %s cannot be drawn.", match.game.id)
        return _render("broken", values)
