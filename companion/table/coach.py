"""Follows a lesson at the table: its set-up, the rules that have been told, and who has read which."""

import logging
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from companion.api.referee import Pending, Referee, Tableside
from companion.api.teaching import Lesson, Moment, Step, Teaching, Topic, teaching_of
from companion.base.text import Text, _
from companion.table.match import Match

READING_TIME = 15  # seconds for which the bots wait, for each new rule, on somebody who has not read it
_NOTE = "lesson"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LessonView:
    """It is worked out from the public view, so every screen may have all of it."""

    steps: tuple[Step, ...]  # none once the table is set up
    printed: bool
    told: tuple[tuple[Topic, ...], ...]  # Those that came to matter at one moment stay together.
    read: Mapping[int, frozenset[str]]
    bots_wait: bool
    ending: Text
    untold: tuple[Topic, ...]

    def unread(self, seats: Collection[int]) -> list[Topic]:
        """What matters now comes before anything that was skipped."""
        return [
            topic
            for topics in reversed(self.told)
            for topic in topics
            if any(topic.key not in self.read.get(seat, ()) for seat in seats)
        ]


class _Progress(msgspec.Struct):
    set_up: bool = False
    told: list[list[str]] = []
    read: dict[int, list[str]] = {}


class Coach:
    def __init__(self, teaching: Teaching, lesson: Lesson, match: Match, referee: Referee[Any]) -> None:
        self._teaching, self._lesson, self._match, self._referee = teaching, lesson, match, referee
        self._table: Tableside[Any] = referee.table
        self._progress = msgspec.convert(self._table.recall(_NOTE) or {}, _Progress, str_keys=True)
        self._people = [seat for seat in range(len(self._table.names)) if seat not in self._table.bots]
        self._steps: tuple[Step, ...] = ()
        self._printed = False
        self._awaited: tuple[int, ...] = ()
        self._moves_seen = len(self._table.moves)
        self._reading: Pending | None = None

    @classmethod
    def of(cls, match: Match, referee: Referee[Any]) -> "Coach | None":
        teaching = teaching_of(match.game) if match.options.get("lesson") else None
        return cls(teaching, teaching.lesson, match, referee) if teaching and teaching.lesson else None

    def follow(self) -> None:
        """Call it after every change, before the bots are woken."""
        table = self._table
        for seat in {move["seat"] for move in table.moves[self._moves_seen :]} - table.bots:
            # Whoever plays has done with the card that was in front of them.
            for topic in self.view().unread([seat])[:1]:
                self._progress.read.setdefault(seat, []).append(topic.key)
        self._moves_seen = len(table.moves)
        if not self._referee.suspense():
            try:
                self._tell()
            except Exception:  # The game itself must go on.
                _log.exception("The lesson of %s failed.", self._match.game.id)
                self._progress.set_up, self._steps = True, ()
        table.remember(_NOTE, self._progress)

    def finish_set_up(self) -> None:
        self._progress.set_up = True

    def mark_read(self, seats: Collection[int], key: str) -> None:
        for seat in seats:
            if any(topic.key == key for topic in self.view().unread([seat])):
                self._progress.read.setdefault(seat, []).append(key)

    @property
    def holds_bots(self) -> bool:
        """Somebody alone holds up nobody else, so the bots wait for as long as they read."""
        if self._steps:
            return bool(self._people)
        latest, read = self._progress.told[-1:], self._progress.read
        unread = any(
            key not in read.get(seat, ()) for keys in latest for key in keys for seat in self._people
        )
        return unread and (self._table.options.get("lesson") == "alone" or self._reading is not None)

    def view(self) -> LessonView:
        progress, table = self._progress, self._table
        told = tuple(tuple(filter(None, map(self._teaching.topic, keys))) for keys in progress.told)
        return LessonView(
            steps=self._steps,
            printed=self._printed,
            told=told,
            read={seat: frozenset(keys) for seat, keys in progress.read.items()},
            bots_wait=self.holds_bots and bool(self._awaited) and table.bots >= {*self._awaited},
            ending=self._lesson.ending,
            untold=tuple(topic for topic in self._teaching.topics if topic.key not in self._told),
        )

    @property
    def _told(self) -> set[str]:
        return {key for keys in self._progress.told for key in keys}

    def _tell(self) -> None:
        progress, table = self._progress, self._table
        view, live = self._match.rules.view(table.state, None), self._referee.view(None)
        log = self._match.rules.log(table.state)
        moment = Moment(view, live, log, table.awaited, None, table.bots, table.options, table.camera.working)
        self._awaited = table.awaited
        begun = progress.set_up or moment.alone or any(move["seat"] in self._people for move in table.moves)
        self._steps = () if begun else tuple(self._lesson.set_up(moment))
        self._printed = self._lesson.printed(table.options)
        if self._steps and all(step.done for step in self._steps):
            self._steps = ()
            table.announce(_("The table is set up."))
        if self._steps or not table.awaited:
            return
        progress.set_up = True
        if new := [key for key in dict.fromkeys(self._lesson.due(moment)) if key not in self._told]:
            progress.told.append(new)
            if self._reading:
                self._reading.cancel()
            self._reading = table.later(READING_TIME * len(new) * table.pace, self._stop_waiting)

    def _stop_waiting(self) -> None:
        self._reading = None
