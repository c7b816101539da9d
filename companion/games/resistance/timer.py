"""The discussion timer. It sounds on the box, and forces nothing."""

from dataclasses import dataclass

from companion.api.countdown import Countdown
from companion.api.referee import Pending, Tableside
from companion.api.sounds import tune
from companion.games.resistance.state import State

EXTENSION = 30  # seconds
_WARNING_AT = 10
_SAVED_EVERY = 5
WARNING = tune((1760, 40), (0, 260), (1760, 40))
TIME_UP = tune((988, 250), (0, 120), (988, 250), (0, 120), (988, 250), (0, 120), (988, 600))


@dataclass(frozen=True)
class Clock:
    ends: float | None  # on the table's clock; None while stopped
    left: float  # when it was last started or stopped


class DiscussionTimer:
    def __init__(self, table: Tableside[State]) -> None:
        self._table = table
        self._countdown = Countdown(table, self._changed, TIME_UP, WARNING, [_WARNING_AT])
        self._saving: Pending | None = None
        self._discussion: list[int] | None = None
        self.clock: Clock | None = None

    @property
    def running(self) -> bool:
        return self._countdown.ends is not None

    def follow(self, discussion: list[int] | None) -> None:
        """Time this discussion, or none. One that a restart cut short goes on as it was."""
        if discussion == self._discussion:
            return
        self._discussion = discussion
        timed, left, running = self._table.recall("timer") or (None, 0, False)
        if timed != discussion:
            left, running = self._table.state.options.timer if discussion else 0, True
        (self._countdown.start if running and left else self._countdown.stop)(left)
        self._changed()

    def pause(self) -> None:
        self._countdown.stop(self._countdown.left)
        self._changed()

    def resume(self) -> None:
        """Go on from the pause, or from the top once time is up."""
        if not self.running:
            self._countdown.start(self._countdown.left or self._table.state.options.timer)
            self._changed()

    def extend(self) -> None:
        self._countdown.start(self._countdown.left + EXTENSION)
        self._changed()

    def _changed(self) -> None:
        clock = self.clock = Clock(self._countdown.ends, self._countdown.left) if self._discussion else None
        self._table.light("slow" if self.running else "fast" if clock and not clock.left else "on")
        self._save()

    def _save(self) -> None:
        self._table.remember("timer", (self._discussion, self._countdown.left, self.running))
        if self._saving:
            self._saving.cancel()
        if self.running and self._countdown.left > _SAVED_EVERY:
            self._saving = self._table.later(_SAVED_EVERY, self._save)
