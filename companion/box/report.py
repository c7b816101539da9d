"""What a maintainer needs to know about a box. It holds no password, network name, address or player."""

import json
import os
import platform
import statistics
import sys
import tempfile
from collections.abc import Iterable
from contextlib import closing, suppress
from importlib import metadata
from pathlib import Path

import psutil

from companion.base.child import Child, Link
from companion.base.files import MB
from companion.box import commands
from companion.box.findings import Finding
from companion.box.wifi import Wifi
from hardware.box import PARTS, GpioBox
from hardware.laptop import LaptopBox

_MODEL = Path("/proc/device-tree/model")
_LIBRARIES = (
    *("opencv-python-headless", "numpy", "pillow", "flask", "waitress"),
    *("gpiozero", "lgpio", "picamera2", "miniaudio"),
)
_READINGS = 5
_PATIENCE = 180  # seconds


def report(camera: str, box: GpioBox, wifi: Wifi | None, findings: Iterable[Finding]) -> str:
    troubles = [f"{each.part} ({each.state})" for each in findings if each.state in ("warn", "bad")]
    lines = {
        "Companion": f"{_version('table-companion')}, {'installed box' if wifi else 'run by hand'}",
        "Model": _model(),
        "System": _system(),
        "Python": platform.python_version(),
        "Libraries": ", ".join(f"{name} {_version(name)}" for name in _LIBRARIES),
        "Camera": camera,
        "Pins": _pins(box),
        "Wi-Fi": _wifi(wifi) if wifi else "not run by the companion",
        "Reader": reader_time(),
        "Troubles": ", ".join(troubles) or "none",
    }
    return "\n".join(f"{title + ':':<11}{words}" for title, words in lines.items())


def _version(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return "absent"


def _model() -> str:
    model = platform.machine()
    with suppress(OSError):
        model = _MODEL.read_text("ascii", "replace").strip("\0\n")
    return f"{model}, {os.cpu_count()} cores, {psutil.virtual_memory().total // MB} MB"


def _system() -> str:
    with suppress(OSError, KeyError):
        return f"{platform.freedesktop_os_release()['PRETTY_NAME']}, kernel {platform.release()}"
    return platform.platform()


def _pins(box: GpioBox) -> str:
    if isinstance(box, LaptopBox):
        return f"none; {box.problems.get('buzzer') or 'keys and a loudspeaker stand in'}"
    pins = [f"{part} {box.problems.get(part) or getattr(box.pins, part) or 'none'}" for part in PARTS]
    kind = "passive" if box.pins.passive else "active"
    return f"{box.chip or 'no chip'}; {', '.join(pins)}; {kind} buzzer"


def _wifi(wifi: Wifi) -> str:
    radio = wifi.radio
    facts = {
        "country": radio.country(),
        "channel": radio.channel(),
        "firmware": radio.firmware(),
        "WPA3": "yes" if radio.lacks_wpa3() is False else "no",
    }
    return ", ".join([wifi.link().kind, *(f"{name} {value or 'unknown'}" for name, value in facts.items())])


def reader_time() -> str:
    """Of `companion read` on a simulated picture, so that every box is timed on the same one."""
    with closing(Child(__name__)) as child:
        jpeg = child.receive(_PATIENCE)
    with suppress(OSError, ValueError, KeyError, TypeError), tempfile.TemporaryDirectory() as folder:
        (photo := Path(folder, "table.jpg")).write_bytes(jpeg)
        done = commands.run([sys.executable, "-m", "companion", "read", *[str(photo)] * _READINGS], _PATIENCE)
        readings = [json.loads(line) for line in done.output.splitlines()]
        took = statistics.median(reading["ms"] for reading in readings)
        return (
            f"{took:.0f} ms a picture (median of {_READINGS}); {len(readings[0]['cubes'])} of 12 cubes found"
        )
    return "could not be timed"


def as_child(table: Link) -> None:
    """Makes the photograph that the reader is timed on."""
    import cv2

    from companion.api.game import Shelf
    from companion.api.registry import known_sheets
    from companion.demo.source import SimulatedSource
    from companion.demo.tabletop import Tabletop

    sheet = known_sheets(Shelf(Path(os.devnull)))[0]
    tabletop = Tabletop(sheet)
    for cell, colour in zip(tabletop.cells[::2], ("red", "blue", "green", "yellow") * 3, strict=False):
        tabletop = tabletop.add(colour, cell.name)
    table.send(cv2.imencode(".jpg", SimulatedSource(tabletop).open().read())[1].tobytes())
