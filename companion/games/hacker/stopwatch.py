"""The clock of one run, with the sounds and the light that go with it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from companion.api.referee import Pending, Tableside
from companion.api.sounds import BUZZ, TICK, Sound, tune
from companion.games.hacker.rules.runs import LONGEST_MS
from companion.games.hacker.rules.state import State

START = tune((1568, 260))
AT_BANK = tune((2093, 40), (0, 50), (2093, 40))
ALL_CLEAR = tune((2093, 250), (0, 70), (1568, 80), (0, 70), (1319, 80), (0, 70), (1047, 450))

_TICKING = 10  # seconds before the limit
_HURRY = 5


def length(sound: Sound) -> float:
    return sum(note.seconds for note in sound)


def ticks(limit: float) -> list[float]:
    """The seconds into a run at which the buzzer ticks: about once a second at first, eight times at last."""
    moments, left = [], 0.12
    while left < min(_TICKING, limit - length(START) - 0.1):
        moments.append(limit - left)
        left += 0.11 + left / 10
    return moments[::-1]


@dataclass(frozen=True)
class Dial:
    """A stopwatch as the screens show it."""

    mood: Literal["running", "hurry", "late", "paused"]
    zero: float  # when it would have started, on the table's clock, had it never paused
    limit: float | None
    frozen: float | None  # its reading while it is paused


class Stopwatch:
    def __init__(self, table: Tableside[State], started: float, limit_ms: int | None) -> None:
        self._table, self._zero = table, started
        self._limit = None if limit_ms is None else limit_ms / 1000
        self._sounds: list[Pending] = []
        self._buzzer: Pending | None = None
        self._errands: list[tuple[float, Callable[[], None]]] = []
        self._timers: list[Pending] = []
        self._stage: Literal["running", "hurry", "late"] = "running"
        self.paused_at: float | None = None
        self.was_paused = False
        self._arm(0)
        self._sounds.append(table.sound(START))
        self._shine()
        if self._limit is not None:
            self.at(self._limit - _TICKING, self._shine)
            self.at(self._limit - _HURRY, lambda: self._enter("hurry"))
            self.at(self._limit, lambda: self._enter("late"))

    def ms(self, moment: float) -> int:
        """The reading at a moment on the table's clock."""
        return min(max(0, round((moment - self._zero) * 1000)), LONGEST_MS)

    def at(self, seconds: float, action: Callable[[], None]) -> None:
        """Do something when the watch reads `seconds`, however long it is paused."""
        errand = (seconds, action)
        self._errands.append(errand)
        if self.paused_at is None:
            self._send(errand)

    def pause(self) -> None:
        if self.paused_at is None:
            self.paused_at, self.was_paused = self._table.now(), True
            self.stop()

    def resume(self) -> None:
        if self.paused_at is not None:
            reading = self.paused_at - self._zero
            self._zero, self.paused_at = self._table.now() - reading, None
            self._arm(reading)
            self._sounds.append(self._table.sound(START))
            self._shine()
            for errand in self._errands:
                self._send(errand)

    def stop(self, late: bool = False) -> None:
        """A late runner hears the buzzer out."""
        for pending in (*self._sounds, *self._timers):
            pending.cancel()
        if self._buzzer and not (late and self._table.now() >= self._zero + (self._limit or 0)):
            self._buzzer.cancel()
        self._sounds, self._timers = [], []
        self._table.light("on")

    def when_quiet(self, sound: Sound, late: bool) -> None:
        """Play a sound, without drowning the buzzer of a runner who is late."""
        over = self._zero + (self._limit or 0) + length(BUZZ) + 0.1
        buzzing = late and 0 < over - self._table.now() < 2 * length(BUZZ)
        self._table.sound(sound, over if buzzing else None)

    def dial(self) -> Dial:
        if self.paused_at is None:
            return Dial(self._stage, self._zero, self._limit, None)
        return Dial("paused", self._zero, self._limit, self.paused_at - self._zero)

    def _arm(self, reading: float) -> None:
        """The box plays these by itself, so that neither the queue nor the disk can make them late."""
        if self._limit is not None and reading <= self._limit:
            self._buzzer = self._table.sound(BUZZ, self._zero + self._limit)
            self._sounds += [
                self._table.sound(TICK, self._zero + at) for at in ticks(self._limit) if at > reading
            ]

    def _send(self, errand: tuple[float, Callable[[], None]]) -> None:
        def run() -> None:
            self._errands.remove(errand)
            errand[1]()

        self._timers.append(self._table.later(max(0, self._zero + errand[0] - self._table.now()), run))

    def _enter(self, stage: Literal["hurry", "late"]) -> None:
        self._stage = stage
        self._shine()

    def _shine(self) -> None:
        # While it ticks the LED rests dark, so that each tick is a flash.
        ticking = self._limit is not None and self._table.now() - self._zero > self._limit - _TICKING - 0.01
        self._table.light("fast" if self._stage == "late" else "off" if ticking else "slow")
