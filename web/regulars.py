"""The people who have played here: picking one's name, each one's page, and merging two."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from flask import abort, render_template, request

from companion.api.routes import Who, allow
from companion.base.errors import Refusal
from companion.base.names import name_key
from companion.base.validation import Json
from companion.store import ratings, visits
from companion.store.career import Career
from companion.store.plays import Plays, Regular
from companion.table.evening import Evening
from web.context import act, table, viewer
from web.routes import Routes

blueprint = Routes("regulars", __name__)
_OFFERED = 100  # names on the join page. Anybody else can still type theirs.
_PLOTS = 6
_PLAYS_LISTED = 10


class Offer(NamedTuple):
    regular: Regular
    own: bool  # They played on this phone last time.
    namesake: bool


def _namesakes(plays: Plays) -> set[str]:
    """Those whom a name alone does not tell apart."""
    names = Counter(name_key(each.name) for each in plays.regulars.values())
    return {each.id for each in plays.regulars.values() if names[name_key(each.name)] > 1}


@blueprint.app_template_global()
def names_to_pick(evening: Evening, phone: str) -> list[Offer]:
    """The regulars who are not at the table: this phone's own first, and then those who played last."""
    with suppress(Refusal):  # A name can be typed whatever the state of the disk.
        database = table().parts.database
        if not (plays := database.plays()).regulars:
            return []
        with database.read() as db:
            own = next(reversed(visits.visits(db, phone).values()), [])
        here = {person.player.id for person in evening.people if person.player}
        taken, twins = {name_key(person.name) for person in evening.people}, _namesakes(plays)
        return [
            Offer(each, each.id in own, each.id in twins)
            for each in sorted(plays.regulars.values(), key=lambda each: each.id not in own)[:_OFFERED]
            if each.id not in here and name_key(each.name) not in taken
        ]
    return []


@blueprint.get("/regulars")
@allow(Who.JOINED)
def everybody() -> str:
    plays = table().parts.database.plays()
    return render_template(
        "history/regulars.html",
        regulars=sorted(plays.regulars.values(), key=lambda each: name_key(each.name)),
        own={person.player.id for person in viewer().people if person.player},
        host=viewer().host,
    )


@blueprint.get("/regulars/player")
@allow(Who.JOINED)
def player() -> str:
    plays = table().parts.database.plays()
    career = Career(plays, plays.regulars.get(request.args.get("id", "")) or abort(404))
    rated = [game.key for game in career.games if game.ratings]
    page = max(request.args.get("page", 0, type=int), 0)
    return render_template(
        "history/player.html",
        career=career,
        plotted={*rated[:_PLOTS], request.args.get("game")},
        listed=career.seats[::-1][page * _PLAYS_LISTED : (page + 1) * _PLAYS_LISTED],
        next_page=page + 1 if (page + 1) * _PLAYS_LISTED < len(career.seats) else None,
        start=ratings.START,
        settled_after=ratings.SETTLED_AFTER,
    )


@blueprint.receive("/regulars/merge", Who.HOST)
def merge(*, gone: str, kept: str) -> Json:
    here = table()
    act(lambda: here.people.merge(gone, kept))
    here.parts.back_up()
    here.parts.database.plays().work_out()
    return {"reload": True}
