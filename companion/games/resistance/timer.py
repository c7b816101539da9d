"""The discussion timer. It sounds on the box, and forces nothing."""

from dataclasses import dataclass

from companion.games.resistance.state import State
from companion.table.referee import Tableside
from companion.table.sounds import tune
from hardware.signals import Playing

EXTENSION = 30  # seconds
_WARNING_AT = 10
_SAVED_EVERY = 5
WARNING = tune((1760, 40), (0, 260), (1760, 40))
TIME_UP = tune((988, 250), (0, 120), (988, 250), (0, 120), (988, 250), (0, 120), (988, 600))


@dataclass(frozen=True)
class Countdown:
    ends: float | None  # on the table's clock; None while stopped
    left: float  # when it was last started or stopped


class DiscussionTimer:
    def __init__(self, table: Tableside[State]) -> None:
        self._table = table
        self._pending: list[Playing] = []
        self._discussion: list[int] | None = None
        self.countdown: Countdown | None = None

    def follow(self, discussion: list[int] | None) -> None:
        """Time this discussion, or none. One that a restart cut short goes on as it was."""
        if discussion == self._discussion:
            return
        self._discussion = discussion
        timed, left, running = self._table.recall("timer") or (None, 0, False)
        if discussion is None:
            self._set(None)
        elif timed != discussion:
            self.start(self._table.state.options.timer)
        elif running and left:
            self.start(left)
        else:
            self._set(Countdown(None, left))

    def start(self, seconds: float) -> None:
        table, ends = self._table, self._table.now() + seconds
        self._set(Countdown(ends, seconds))
        self._pending += [table.sound(TIME_UP, ends), table.later(seconds, self._expire)]
        if seconds > _WARNING_AT:
            self._pending.append(table.sound(WARNING, ends - _WARNING_AT))

    def pause(self) -> None:
        if self.running:
            self._set(Countdown(None, self._left()))

    def resume(self) -> None:
        """Go on from the pause, or from the top once time is up."""
        if not self.running:
            self.start(self._left() or self._table.state.options.timer)

    def extend(self) -> None:
        self.start(self._left() + EXTENSION)

    @property
    def running(self) -> bool:
        return self.countdown is not None and self.countdown.ends is not None

    def _left(self) -> float:
        if self.countdown is None:
            return 0
        ends = self.countdown.ends
        return self.countdown.left if ends is None else max(0, ends - self._table.now())

    def _expire(self) -> None:
        self._pending = []  # The alarm is sounding: let it finish.
        self._set(Countdown(None, 0))

    def _set(self, countdown: Countdown | None) -> None:
        for pending in self._pending:
            pending.cancel()
        self._pending, self.countdown = [], countdown
        self._table.light("slow" if self.running else "fast" if countdown and not countdown.left else "on")
        self._save()

    def _save(self) -> None:
        self._table.remember("timer", (self._discussion, self._left(), self.running))
        if self.running and self._left() > _SAVED_EVERY:
            self._pending.append(self._table.later(_SAVED_EVERY, self._save))
