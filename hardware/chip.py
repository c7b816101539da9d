"""Finds the chip that holds a Pi's header. On a Pi 5 it is number 0, 4 or 15, depending on the kernel."""

import contextlib
import tempfile
import threading
from pathlib import Path
from typing import Any

NO_PINS = "this computer has no GPIO pins"
_DEVICES, _MODEL = Path("/dev"), Path("/proc/device-tree/model")
_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # Pi 5, Pi 4, and earlier
_WAKE_AFTER = (0.2, 1, 5, 30)  # seconds


def header_pins() -> Any:
    """gpiozero's lgpio factory, by name: left to itself, it falls back to drivers that cannot work a Pi 5."""
    # Many laptops have a GPIO chip too.
    if not (_MODEL.exists() and b"Raspberry Pi" in _MODEL.read_bytes()):
        raise OSError(NO_PINS)
    # Some kernels also offer a chip under its old number, as a link.
    names = [
        each.name.removeprefix("gpiochip") for each in _DEVICES.glob("gpiochip*") if not each.is_symlink()
    ]
    # Importing lgpio makes a pipe in the working folder, which may be read-only or another process's.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    trouble = "no GPIO chip is labelled as the header's"
    for number in sorted(int(name) for name in names if name.isdecimal()):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            trouble = f"/dev/gpiochip{number} cannot be opened: join the group gpio"
            continue
        try:
            label = lgpio.gpio_get_chip_info(handle)[3]
        finally:
            lgpio.gpiochip_close(handle)
        if label in _LABELS:
            return LGPIOFactory(chip=number)
    raise OSError(trouble)


def wake_edge_reader(number: int, closed: threading.Event) -> None:
    """Run on a thread, once the buttons are claimed.

    On a busy computer, lgpio's thread that reads the edges can miss the signal to begin, and then no button
    ever works. Closing any handle sends that signal again.
    """
    import lgpio

    for seconds in _WAKE_AFTER:
        if closed.wait(seconds):
            return
        with contextlib.suppress(lgpio.error):
            lgpio.gpiochip_close(lgpio.gpiochip_open(number))
