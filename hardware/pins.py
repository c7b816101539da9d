"""How the box is wired."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pins:
    """BCM numbers, or None for a part that is not fitted. Each button joins its pin to ground."""

    table: int | None = 17
    bank: int | None = 27
    undo: int | None = 22
    buzzer: int | None = 12
    led: int | None = 16
    passive: bool = False  # A passive buzzer needs a tone; an active one makes its own.
