"""Turns each change on the shared screen into lines for the spoken referee and for screen readers."""

import logging
import math
from collections.abc import Callable, Iterable, Sequence
from itertools import count

from companion.api import announcements, registry
from companion.api.announcements import Announcement, Said
from companion.api.teaching import Moment
from companion.base.text import Text
from companion.table.announcer import Line, Notice, Speech
from companion.table.snapshot import GameView, Poll

SCREENS_FIRST = 0.25  # seconds for an update to reach the phones and be drawn, before a word of it is said
_NEWS_KEEPS = 8
_RESULT_KEEPS = 30
_log = logging.getLogger(__name__)


class Commentary:
    """Its lines change only when something public has, so their coming and going betrays no secret move."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now, self._ids = now, count(1)
        self._news: list[Line] = []
        self._situation: dict[Announcement, Line] = {}
        self._poll: dict[int, Line] = {}
        self._game: tuple[int, int] | None = None  # its id, and its count of undos
        self._moment: Moment | None = None
        self._file: object = None
        self._last_notice = 0
        self.screen = ""

    def follow(self, match: GameView | None, notices: Sequence[Notice], poll: Poll | None) -> Speech:
        game = (match.id, match.undos) if match else None
        if game != self._game:
            self._game, self._moment = game, None
            self._news, self._situation, self._poll = [], {}, {}
            self._file = match and registry.optional_file(match.game, "announcements")
        for notice in notices:
            if notice.id > self._last_notice:
                self._last_notice = notice.id
                self.say(notice.text)
        if match and (moment := match.moment(None)) != self._moment:
            before, self._moment = self._moment, moment
            self._tell(before, moment)
        if not (poll and poll.id in self._poll):
            self._poll = {poll.id: self._line(Announcement(poll.question), math.inf, True)} if poll else {}
        return Speech((*self._news, *self._situation.values(), *self._poll.values()), self.screen)

    def say(self, text: Text) -> None:
        """Say something that the pages show already."""
        self._add([text], _NEWS_KEEPS, only_aloud=True)

    def _tell(self, before: Moment | None, now: Moment) -> None:
        if before:
            self._add(self._ask("news", before, now), _NEWS_KEEPS)
            if now.outcome and not before.outcome:
                self._add(self._ask("result", now), _RESULT_KEEPS)
        self._situation = {
            said: self._situation.get(said) or self._line(said, math.inf)
            for said in self._ask("situation", now)
        }

    def _ask(self, name: str, *moments: Moment) -> list[Announcement]:
        default = getattr(announcements, name)
        try:
            return [*map(_timed, getattr(self._file, name, default)(*moments))]
        except Exception:
            _log.exception("A game's announcements failed, so the plain ones are used.")
            return [*map(_timed, default(*moments))]

    def _add(self, news: Iterable[Said], keeps: float, only_aloud: bool = False) -> None:
        if lines := [self._line(_timed(said), keeps, only_aloud) for said in news]:
            self._news = [line for line in self._news if line.until > self._now()] + lines

    def _line(self, said: Announcement, keeps: float, only_aloud: bool = False) -> Line:
        at = self._now() + SCREENS_FIRST + said.after if said.at is None else said.at
        until = at + (keeps if said.within is None else said.within)
        return Line(next(self._ids), said.text, at, until, said.urgent, only_aloud)


def _timed(said: Said) -> Announcement:
    timed = said if isinstance(said, Announcement) else Announcement(said)
    if not isinstance(timed.text, Text):
        raise TypeError(f"An announcement must be a Text, made with _(), not {timed.text!r}.")
    hash(timed)  # An occasion that cannot be a key must fail here, where the fault is caught.
    return timed
