"""The discussion timer. It sounds on the box, and forces nothing."""

from dataclasses import dataclass

from companion.games.resistance.state import State
from companion.table.referee import Tableside
from companion.table.sounds import tune
from hardware.signals import Playing

EXTENSION = 30  # seconds
_WARNING_AT = 10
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
        self.countdown: Countdown | None = None

    def start(self, seconds: float) -> None:
        table, ends = self._table, self._table.now() + seconds
        self._set(Countdown(ends, seconds))
        self._pending = [table.sound(TIME_UP, ends), table.later(seconds, self._expire)]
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

    def clear(self) -> None:
        if self.countdown:
            self._set(None)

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
