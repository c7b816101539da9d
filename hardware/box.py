"""The buttons, the buzzer and the LED, through gpiozero."""

import contextlib
import os
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from hardware.buttons import Buttons
from hardware.buzzer import Buzzer
from hardware.chip import header_pins, wake_edge_reader
from hardware.pins import Pins
from hardware.signals import Button, Light, Note, Pending, Press

BUTTONS: tuple[Button, ...] = ("table", "bank", "undo")
PARTS = (*BUTTONS, "buzzer", "led")
_STABLE = 0.005  # lgpio drops shorter pulses, such as a long lead picks up, and stamps the rest this late.


class GpioBox:
    """Opening it never fails: a part that cannot be had is left out, and `problems` says why, in English."""

    def __init__(self, pins: Pins, factory: Any = None, clock: Callable[[], float] = time.monotonic) -> None:
        self.pins = pins
        self._devices: dict[str, Any] = {}
        self.problems: dict[str, str] = {}
        self._own_factory = None
        fitted = [part for part in PARTS if getattr(pins, part) is not None]
        if factory is None and fitted:
            try:
                factory = self._own_factory = _real_factory()
            except Exception as error:
                self.problems = dict.fromkeys(fitted, _cause(error))
                fitted = []
        self.chip = f"gpiochip{factory.chip}" if hasattr(factory, "chip") else ""
        # Another clock may jump, so it is looked at often.
        patience = 1 if clock is time.monotonic else 0.005
        lag = _STABLE if type(factory).__name__ == "LGPIOFactory" else 0
        self.buttons = Buttons(clock, lag, patience)
        for part in fitted:
            try:
                self._claim(part, factory)
            except Exception as error:
                self.problems[part] = f"GPIO{getattr(pins, part)}: {_cause(error)}"
                self._release(part)
        self._closed = threading.Event()
        if self.chip:
            threading.Thread(
                target=wake_edge_reader, args=(factory.chip, self._closed), name="lgpio", daemon=True
            ).start()
        self._sounds = Buzzer(self._buzz, self._shine, clock, patience)

    @property
    def parts(self) -> frozenset[str]:
        return frozenset(self._devices)

    def listen(self, on_press: Callable[[Press], None]) -> None:
        self.buttons.listen(on_press)

    def play(self, notes: Sequence[Note], at: float | None = None, audible: bool = True) -> Pending:
        return self._sounds.play(notes, at, audible)

    def light(self, pattern: Light) -> None:
        self._sounds.light(pattern)

    def close(self) -> None:
        self._closed.set()
        self.buttons.close()
        self._sounds.close()
        for part in list(self._devices):
            self._release(part)
        if self._own_factory is not None:
            with contextlib.suppress(Exception):
                self._own_factory.close()
            self._own_factory = None

    def _claim(self, part: str, factory: Any) -> None:
        from gpiozero import InputDevice, OutputDevice, PWMOutputDevice

        number = getattr(self.pins, part)
        if part in BUTTONS:
            # gpiozero's Button would drop the edges' stamps.
            device = self._devices[part] = InputDevice(number, pull_up=True, pin_factory=factory)
            device.pin.bounce = _STABLE
            device.pin.edges = "both"
            self.buttons.add(part, device.pin)
        elif part == "buzzer" and self.pins.passive:
            self._devices[part] = PWMOutputDevice(number, pin_factory=factory)
            self._buzz(0)
        else:
            self._devices[part] = OutputDevice(number, pin_factory=factory)

    def _release(self, part: str) -> None:
        with contextlib.suppress(Exception):
            self._devices.pop(part).close()

    def _buzz(self, hertz: int) -> None:
        if (buzzer := self._devices.get("buzzer")) is None:
            return
        if not self.pins.passive:
            buzzer.value = bool(hertz)
        elif hertz:
            buzzer.frequency = min(max(hertz, 50), 10_000)  # lgpio's highest
            buzzer.value = 0.5
        else:
            buzzer.frequency = None
            buzzer.value = 0  # lgpio stops a tone wherever it is, perhaps with the coil powered.

    def _shine(self, lit: bool) -> None:
        if (led := self._devices.get("led")) is not None:
            led.value = lit


def _real_factory() -> Any:
    if os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio").lower() != "lgpio":
        from gpiozero import Device

        Device.ensure_pin_factory()
        return Device.pin_factory
    return header_pins()


def _cause(error: Exception) -> str:
    if isinstance(error, ModuleNotFoundError):
        return f"{error.name} is not installed"
    return str(error).strip("'") or type(error).__name__
