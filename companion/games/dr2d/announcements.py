"""What the referee says aloud. It follows the film of a turn, and tells nothing before the film shows it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeAlias

from companion.api.announcements import Announcement, Moment, Said, last_seconds, reminder
from companion.api.colours import COLOUR_NAMES
from companion.api.words import Player, Text, _
from companion.games.dr2d.check import CheckView
from companion.games.dr2d.cubes import Errand
from companion.games.dr2d.film import OPENING_SECONDS, seconds_for
from companion.games.dr2d.referee import Live
from companion.games.dr2d.rules.floor import tile_name
from companion.games.dr2d.rules.state import View
from companion.games.dr2d.rules.words import DIRECTIONS, beats

Now: TypeAlias = Moment[View, Live]
_FILM_LAGS = 0.3  # seconds, as are the next four: a phone's timers run a little late at each frame
_MISHAP_KEEPS = 2
_CUBE_SETTLES = 1.5
_HAND_LINGERS = 4
_SLOW = 30
_FAULTS_AT_ONCE = 3  # The others follow as these are put right.


# These are still worth hearing when the film has moved on.
_MILESTONES = {
    "downloaded": _("{who} downloads law {law}."),
    "finished": _("{who} has all three laws!"),
    "retired": _("{who} retires."),
    "drained": _("{who} shuts down."),
    "switched": _("The floor changes!"),
}
# A beat lasts a second and a half, so these are a few words each.
_MISHAPS = {
    "walled": _("{who} hits a wall."),
    "blocked": _("{other} blocks {who}."),
    "shoved": _("{other} pushes {who}."),
    "fell": _("{who} falls in a pothole."),
    "shot": _("A laser hits {who}."),
    "pressed": _("A press crushes {who}."),
    "repaired": _("{who} is repaired."),
    "fumbled": _("{who} fumbles."),
    "standby": _("{who} goes on standby."),
}


def news(before: Now, now: Now) -> Iterator[Said]:
    if now.live.showing and now.view.turn != before.view.turn:
        yield from _with_the_film(now, _MILESTONES)


def situation(now: Now) -> Iterator[Said]:
    view, live, check = now.view, now.live, now.live.check
    if live.showing:
        for said in _with_the_film(now, _MISHAPS):
            yield replace(said, within=_MISHAP_KEEPS, occasion=view.turn)
    elif live.start:
        yield _("Place your robots.") if live.start.placing else _("Choose three tiles for the laws.")
    elif check and check.pending:
        yield from _cubes(now, check)
    elif people := [seat for seat in now.awaited if seat not in now.bots]:
        yield _("Turn {turn}. Program your robots.", turn=view.turn)
        if not check:
            yield from _whereabouts(now)
        if len(people) == 1 < len(view.ready) - len(now.bots):
            yield from reminder(now, _SLOW)
    if live.ends is not None:
        yield from last_seconds(live.ends, 10, 3, 2, 1)


def _with_the_film(now: Now, by_kind: Mapping[str, Text]) -> Iterator[Announcement]:
    seconds = OPENING_SECONDS
    for beat in (beat for turn in now.view.latest for beat in beats(turn)):
        for event in beat.events:
            if (words := by_kind.get(event.kind)) and (event.pc or event.kind != "shot"):
                words = words.given(
                    who=Player(event.seat), other=Player(event.other or 0), law=event.number + 1
                )
                yield Announcement(words, after=(seconds + _FILM_LAGS) * now.live.pace)
        seconds += seconds_for(beat)


def _cubes(now: Now, check: CheckView) -> Iterator[Said]:
    errands = check.errands
    if errands.sheet:
        yield _("Lay down the floor that the screens show.")
    if errands.laws:
        a, b, c = map(_tile, now.view.position.laws)
        yield _("Law 1 goes on {a}, law 2 on {b}, law 3 on {c}.", a=a, b=b, c=c)
    for errand in errands.cubes:
        yield Announcement(
            _errand(errand, COLOUR_NAMES[now.live.colours[errand.seat]]), occasion=now.view.turn
        )
    if check.trouble:
        yield Announcement(check.trouble, after=_CUBE_SETTLES if check.asked else _HAND_LINGERS)
    for fault in (*check.verdict.faults, *check.verdict.doubts)[:_FAULTS_AT_ONCE]:
        yield Announcement(_tiles_aloud(fault.words), after=_CUBE_SETTLES, urgent=check.asked)


def _errand(errand: Errand, colour: Text) -> Text:
    facing = DIRECTIONS[errand.facing]
    if errand.end is None:
        return _("Take the {colour} cube away.", colour=colour)
    if errand.start == errand.end:
        return _("The {colour} cube faces {facing}.", colour=colour, facing=facing)
    return _("The {colour} cube to {tile}, {facing}.", colour=colour, tile=_tile(errand.end), facing=facing)


def _whereabouts(now: Now) -> Iterator[Text]:
    for seat, robot in enumerate(now.view.position.robots):
        if seat not in now.bots and robot.tile is not None:
            who, facing = Player(seat), DIRECTIONS[robot.facing]
            yield _("{who} is on {tile}, facing {facing}.", who=who, tile=_tile(robot.tile), facing=facing)


def _tile(tile: int) -> str:
    return _without_comma(tile_name(tile))


def _tiles_aloud(words: Text) -> Text:
    values = {name: _without_comma(v) if isinstance(v, str) else v for name, v in words.values.items()}
    return replace(words, values=values)


def _without_comma(name: str) -> str:
    """A French voice would read the tile 3,4 as a decimal."""
    return re.sub(r"(?<=\d),(?=\d)", " ", name)
