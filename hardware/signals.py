"""What passes between the box and the table. Times are `time.monotonic()` seconds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

Button: TypeAlias = Literal["table", "bank", "undo"]
Light: TypeAlias = Literal["off", "on", "slow", "fast"]


@dataclass(frozen=True)
class Press:
    """A debounced edge, timed by the pin. `held` comes 3 s into a press, and `stuck` 10 s into it."""

    button: Button
    kind: Literal["down", "up", "held", "stuck"]
    at: float
    since_boot: bool = False  # It was already down when the box started.


@dataclass(frozen=True)
class Note:
    hertz: int  # 0 is a rest; an active buzzer has one pitch, so sounds must differ in rhythm too
    seconds: float


class Pending(Protocol):
    def cancel(self) -> None: ...


class Box(Protocol):
    """Three buttons, a buzzer and an LED. No method blocks, and any thread may call them."""

    @property
    def parts(self) -> frozenset[str]:
        """Which of `table`, `bank`, `undo`, `buzzer` and `led` are connected."""

    def listen(self, on_press: Callable[[Press], None]) -> None:
        """`on_press` runs on a pin's thread, and must only enqueue."""

    def play(self, notes: Sequence[Note], at: float | None = None, audible: bool = True) -> Pending:
        """Sound the notes now or at `at`, from the box's own thread. The LED flashes with them."""

    def light(self, pattern: Light) -> None:
        """What the LED does between sounds."""

    def close(self) -> None: ...
