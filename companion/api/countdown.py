"""A timer that sounds on the box. Its alarm is armed at the start, so it never waits for the table."""

from collections.abc import Callable, Sequence
from typing import Any

from companion.api.referee import Pending, Tableside
from companion.api.sounds import BUZZ, TICK, Sound

__all__ = ["Countdown"]


class Countdown:
    """`warning` sounds at each of `warn_at` seconds before the end."""

    def __init__(
        self,
        table: Tableside[Any],
        expired: Callable[[], None],
        alarm: Sound = BUZZ,
        warning: Sound = TICK,
        warn_at: Sequence[float] = (10, 3, 2, 1),
    ) -> None:
        self._table, self._expired = table, expired
        self._alarm, self._warning, self._warn_at = alarm, warning, warn_at
        self._armed: list[Pending] = []
        self._held = 0.0
        self.ends: float | None = None  # on the table's clock, while it runs

    @property
    def left(self) -> float:
        return self._held if self.ends is None else max(0, self.ends - self._table.now())

    def start(self, seconds: float) -> None:
        self.stop()
        table = self._table
        self.ends = ends = table.now() + seconds
        self._armed = [
            *(table.sound(self._warning, ends - left) for left in self._warn_at if left < seconds),
            table.sound(self._alarm, ends),
            table.later(seconds, self._ring),
        ]

    def stop(self, left: float = 0) -> None:
        """To pause, give what is `left`, and start again with it."""
        for each in self._armed:
            each.cancel()
        self._armed, self.ends, self._held = [], None, left

    def _ring(self) -> None:
        self._armed, self.ends = [], None  # Whatever follows must not cut the alarm short.
        self._expired()
