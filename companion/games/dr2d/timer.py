"""The optional limit on programming."""

from collections.abc import Callable
from typing import Any

from companion.table import sounds
from companion.table.referee import Tableside
from hardware.signals import Playing

_WARNINGS = (10, 3, 2, 1)  # seconds before the end


class Timer:
    def __init__(self, table: Tableside[Any], seconds: int, expired: Callable[[], None]) -> None:
        self._table, self._seconds, self._expired = table, seconds, expired
        self._armed: list[Playing] = []
        self.ends: float | None = None

    def start(self) -> None:
        if self.ends is None and self._seconds:
            self.ends = ends = self._table.now() + self._seconds
            self._armed = [
                *(self._table.sound(sounds.TICK, ends - left) for left in _WARNINGS if left < self._seconds),
                self._table.sound(sounds.BUZZ, ends),
                self._table.later(self._seconds, self._ring),
            ]

    def stop(self) -> None:
        for each in self._armed:
            each.cancel()
        self._armed, self.ends = [], None

    def _ring(self) -> None:
        self._armed, self.ends = [], None  # The buzz must not be cut short by the turn that it starts.
        self._expired()
