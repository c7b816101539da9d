"""The parts of the table's page, drawn for one viewer."""

import threading
from collections.abc import Hashable
from typing import Any

from flask import current_app, g
from markupsafe import Markup

from companion.games import GAME_IDS, find_game
from companion.table.seating import may_approve
from companion.table.snapshot import GameView, Snapshot, Viewer
from web.context import speaker_for

_LOG_SHOWN = 300


class Screens:
    """Viewers who may know the same things share one drawing of each part."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._snapshot: Snapshot | None = None
        self._drawn: dict[Hashable, Markup] = {}

    def parts(
        self, seen: Snapshot, viewer: Viewer, language: str, screen: bool, url: str
    ) -> dict[str, Markup]:
        g.speaker = speaker_for(seen, language)
        viewer = Viewer() if screen else viewer
        with self._lock:
            if seen is not self._snapshot:
                self._snapshot, self._drawn = seen, {}
            return _Drawing(seen, viewer, screen, url, language, self._drawn).parts()


class _Drawing:
    def __init__(
        self,
        seen: Snapshot,
        viewer: Viewer,
        screen: bool,
        url: str,
        language: str,
        drawn: dict[Hashable, Markup],
    ) -> None:
        self.seen, self.viewer, self.screen, self.url = seen, viewer, screen, url
        self.language, self.drawn = language, drawn

    def parts(self) -> dict[str, Markup]:
        seen, viewer, match = self.seen, self.viewer, self.seen.match
        joining = not (viewer.people or self.screen)
        claims = tuple(
            claim
            for claim in seen.claims
            if may_approve(seen.evening, claim, viewer.phone) or claim.person.phone == viewer.phone
        )
        role = (viewer.seats, viewer.seat, viewer.host, joining)
        parts = {
            "news": self._draw(
                "table/news.html", (role, claims and viewer.phone), claims=claims, joining=joining
            ),
            "stage": Markup(),
            "log": Markup(),
            "people": Markup() if joining else self._draw("table/people.html", viewer.phone),
        }
        if joining:
            parts["stage"] = self._draw("table/join.html", viewer.phone)
        elif match is None:
            games = [find_game(game) for game in GAME_IDS]
            parts["stage"] = self._draw("table/lobby.html", viewer.phone, games=games)
        else:
            parts["stage"] = self._draw("table/game.html", role, **self._game(match))
            parts["log"] = self._draw("table/log.html", None, log=match.log, shown=_LOG_SHOWN)
        return parts

    def _game(self, match: GameView) -> dict[str, Any]:
        own = match.views[self.viewer.seat]
        return {
            "game": match.game,
            "view": own.view,
            "live": own.live,
            "prompt": own.prompt,
            "seat": self.viewer.seat,
            "names": [seat.name for seat in match.seats],
            "bots": frozenset(number for number, seat in enumerate(match.seats) if seat.bot),
            "awaited": match.awaited,
            "options": match.options,
            "outcome": match.outcome,
        }

    def _draw(self, template: str, audience: Hashable, **values: Any) -> Markup:
        """`audience` must tell apart any two viewers who would see this part differently."""
        key = (template, audience, self.language, self.screen, self.url)
        if key not in self.drawn:
            self.drawn[key] = Markup(
                current_app.jinja_env.get_template(template).render(
                    table=self.seen,
                    evening=self.seen.evening,
                    viewer=self.viewer,
                    host=self.viewer.host,
                    screen=self.screen,
                    camera=self.seen.camera,
                    url=self.url,
                    may_approve=may_approve,
                    **values,
                )
            )
        return self.drawn[key]
