"""Finds the chip that holds a Pi's header. On a Pi 5 it is number 0, 4 or 15, depending on the kernel."""

import contextlib
import tempfile
from pathlib import Path
from typing import Any

NO_PINS = "this computer has no GPIO pins"
_DEVICES, _DEVICE_TREE = Path("/dev"), Path("/proc/device-tree")
_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # Pi 5, Pi 4, and earlier


def header_pins() -> Any:
    """gpiozero's lgpio factory, by name: left to itself, it falls back to drivers that cannot work a Pi 5."""
    # Some kernels also offer a chip under its old number, as a link.
    names = [
        path.name.removeprefix("gpiochip") for path in _DEVICES.glob("gpiochip*") if not path.is_symlink()
    ]
    # Many laptops have a GPIO chip too, but no device tree.
    if not (names and _DEVICE_TREE.exists()):
        raise OSError(NO_PINS)
    # Importing lgpio makes a pipe in the working folder, which may be read-only or another process's.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    trouble = NO_PINS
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
