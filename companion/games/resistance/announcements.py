"""What the referee says aloud. Like the screens, it tells no result before the last card has turned."""

from collections.abc import Iterator
from typing import TypeAlias

from companion.api.announcements import Announcement, Moment, Said, last_seconds, reminder
from companion.api.words import Player, _
from companion.games.resistance.events import Flown, people
from companion.games.resistance.referee import Live
from companion.games.resistance.view import View

Now: TypeAlias = Moment[View, Live]
_SLOW = 15  # seconds, as is the next
_ALARM_LASTS = 1.5


def news(before: Now, now: Now) -> Iterator[Said]:
    for success in now.live.turned[len(before.live.turned) :]:
        yield Announcement(_("Success.") if success else _("Failure."), within=1, urgent=True)
    for event in _shown(now).history[len(_shown(before).history) :]:
        if isinstance(event, Flown):
            yield Announcement(event.line, urgent=True)
        elif event.kind not in ("round", "declined", "ended"):
            yield event.line


def situation(now: Now) -> Iterator[Said]:
    view = _shown(now)
    if view.phase == "briefing":
        yield _("Everybody, look at your identity in secret.")
    elif view.phase == "vote" and not view.plot:
        yield _("Everybody votes.")
    elif view.phase == "mission" and now.awaited:
        yield _("Squad, play your cards.")
    elif now.awaited and (view.phase == "propose" or now.awaited[0] not in now.bots):
        yield from _one_players_turn(view, Player(now.awaited[0]))
    # Never on a mission, where calling out a slow player would make a clue of it.
    if view.phase in ("briefing", "vote") and not view.plot:
        yield from reminder(now, _SLOW)
    if view.rejections == 4 and view.phase in ("propose", "vote"):
        yield _("One more rejection, and the Cylons win.")
    if (clock := now.live.countdown) and clock.ends is not None:
        yield from last_seconds(clock.ends, 10)
    elif clock and not clock.left:
        yield Announcement(_("Time is up."), after=_ALARM_LASTS)


def result(now: Now) -> Iterator[Said]:
    if truth := now.view.truth:
        yield truth.ending.line
        yield _("The Cylons were {names}.", names=people(truth.cylons))


def _shown(now: Now) -> View:
    return now.live.face_down or now.view


def _one_players_turn(view: View, who: Player) -> Iterator[Said]:
    if view.phase == "propose":
        yield Announcement(_("{who} chooses a squad.", who=who), occasion=(view.round, view.rejections))
    elif view.phase == "give":
        yield _("{who}, hand out the plot cards.", who=who)
    elif view.phase == "vote":
        yield _("{who} votes first.", who=who)
    elif view.phase == "plot" and view.plot and view.plot.use == "once":
        yield _("{who}, do you play “{plot}”?", who=who, plot=view.plot.title)
    elif view.phase == "plot" and view.plot:
        yield _("{who}, play “{plot}”.", who=who, plot=view.plot.title)
    elif view.phase == "look":
        yield _("{who}, look at your phone.", who=who)
