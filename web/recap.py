"""An evening's recap. Its phones are signed out when it ends, so they are let in for having been there."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from flask import Blueprint, Response, abort, render_template

from companion.api.routes import Who, allow, speaker
from companion.base.errors import Refusal
from companion.base.names import isolated
from companion.base.text import Text, _, ngettext
from companion.store import history, visits
from companion.store.bests import Feat
from companion.store.details import said
from companion.store.play import Play
from companion.store.plays import Plays
from companion.table.evening import Evening
from web.context import phone, snapshot, table, viewer
from web.history import bgstats_file
from web.replay import replay_page

blueprint = Blueprint("recap", __name__)
_FRESH_FOR = timedelta(hours=18)  # from the start of the evening's last game


class Recap:
    def __init__(self, history: Plays, evening: int) -> None:
        self.history, self.evening, self.plays = history, evening, history.by_evening[evening]

    @property
    def most_wins(self) -> Text | None:
        wins = Counter(play.players[seat] for play in self.plays for seat in play.result.winners)
        most = max((count for player, count in wins.items() if player), default=0)
        who = [isolated(self.history.regulars[each].name) for each in wins if each and wins[each] == most]
        if not who or len(self.plays) < 2:
            return None
        return _("Most wins: {names}, with {n}.", names=who, n=most)

    @property
    def records(self) -> Iterator[tuple[Feat, Text]]:
        for play in self.plays:
            feats = self.history.feats.get(play.summary.id, [])
            yield from ((feat, self._beaten(play, feat)) for feat in feats if feat.beaten)
            if firsts := [feat for feat in feats if feat.kind == "first win"]:
                yield firsts[0], self._first_wins(play, [_name(play, feat.seat) for feat in firsts])

    def _first_wins(self, play: Play, who: list[str]) -> Text:
        won = ngettext(
            "{who} won {game} for the first time.", "{who} won {game} for the first time.", len(who)
        )
        return won.given(who=who, game=isolated(self.history.title(play)))

    def _beaten(self, play: Play, feat: Feat) -> Text:
        assert feat.beaten
        game, who = isolated(self.history.title(play)), _name(play, feat.seat)
        if variant := said(play.details.variant, speaker().language):
            game = f"{game} ({isolated(variant)})"
        if feat.kind == "personal best":
            words = _("{game}: {who} scored {score}, a personal best. It was {old}.")
        else:
            words = _("{game}: {who} scored {score}, the table’s record. It was {old}, by {holder}.")
        score, old = play.result.scores[feat.seat], feat.beaten.points
        return words.given(game=game, who=who, score=score, old=old, holder=_name(*feat.beaten))


def _name(play: Play, seat: int) -> str:
    return isolated(play.summary.seats[seat].name)


class Owed(NamedTuple):
    recap: Recap
    fresh: bool  # The evening has only just ended, so it comes before the way into the next.


def _visits(holder: str) -> dict[int, list[str]]:
    with table().parts.database.read() as db:
        return visits.visits(db, holder)


@blueprint.app_template_global()
def recap_owed(evening: Evening, holder: str) -> Owed | None:
    """Of the last evening with games that this phone saw to its end."""
    with suppress(Refusal):  # Joining must work whatever the state of the disk.
        here = table()
        plays, been = here.parts.database.plays(), _visits(holder)
        if ended := [number for number in been if number < evening.number and number in plays.by_evening]:
            recap, fresh = Recap(plays, ended[-1]), False
            with suppress(ValueError):
                since = here.parts.wall() - datetime.fromisoformat(
                    max(play.summary.date for play in recap.plays)
                )
                fresh = since < _FRESH_FOR and ended[-1] == max(been) == evening.number - 1
            return Owed(recap, fresh and not evening.playing)
    return None


def _recap(evening: int) -> Recap:
    plays = table().parts.database.plays()
    allowed = viewer().people or (evening < snapshot().evening.number and evening in _visits(phone()))
    return Recap(plays, evening) if allowed and evening in plays.by_evening else abort(404)


@blueprint.get("/recap/<int(signed=True):evening>")
@allow(Who.ANYONE)
def page(evening: int) -> str:
    return render_template("history/recap_page.html", recap=_recap(evening))


@blueprint.get("/recap/<int(signed=True):evening>/<int:game>")
@allow(Who.ANYONE)
def replay(evening: int, game: int) -> str:
    theirs = any(play.summary.id == game for play in _recap(evening).plays)
    stored = history.finished(table().parts.database, game) if theirs else None
    return replay_page(stored or abort(404), joined=bool(viewer().people))


@blueprint.get("/recap/<int(signed=True):evening>/plays.<any(bgsplay, json):ending>")
@allow(Who.ANYONE)
def export_bgstats(evening: int, ending: str) -> Response:
    recap = _recap(evening)
    return bgstats_file(recap.history, recap.plays, _visits(phone()).get(evening, []), ending)
