"""The doctor's checks that need nobody's help. None of them changes anything."""

import errno
import os
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from companion.api import registry
from companion.api.kit import needs_of
from companion.api.teaching import teaching_of
from companion.base.causes import system_cause
from companion.base.errors import in_a_row
from companion.base.files import MB, UNREADABLE
from companion.base.text import _
from companion.box import commands
from companion.box.address import local_name, own_address
from companion.box.findings import Finding
from companion.box.radio import NOT_YET_LOADED
from companion.box.settings import FILE_NAME, load_settings
from companion.box.wifi import Wifi
from companion.camera.process import CameraProcess
from companion.camera.words import ADVICE, FAULTS
from companion.store.checking import read_only
from companion.store.database import NAME, check_database

_LOW_DISK = 200 * MB
_UNDER_VOLTAGE, _TOO_HOT, _WAS_UNDER_VOLTAGE = 1 << 0, 1 << 1 | 1 << 2 | 1 << 3, 1 << 16
_SENSORS = Path("/sys/class/hwmon")
_REINSTALL = _("Run the installer again. It keeps your games and settings.")
_CABLE = _(
    "For a Pi camera, shut the box down, then push the ribbon fully home at both ends, the right way round."
)
_CAMERA_FIXES = {
    "missing": _CABLE,
    "silent": _CABLE,
    "busy": _("Close that program, or restart the box."),
    "software": _REINSTALL,
}
_SUPPLY = _("Use the official supply (15 W for a Pi 4, 27 W for a Pi 5), with no extension to its lead.")


def check_camera(camera: CameraProcess | None) -> Finding:
    if camera is None:
        return Finding("camera", "absent", FAULTS["off"])
    if camera.working:
        preview = camera.preview()
        for advice in preview[0].advice if preview else ():
            if advice.problem in ("too dark", "too bright", "out of focus"):  # The rest are about a sheet.
                problem, fix = ADVICE[advice.problem]
                detail = _("It is sending pictures, but: {problem}.", problem=problem)
                return Finding("camera", "warn", detail, fix)
        return Finding("camera", "good", _("It is sending pictures ({name}).", name=camera.name))
    fault = camera.fault
    if fault is None:
        return Finding("camera", "warn", _("It is still starting."), _("Check again in half a minute."))
    if fault.fault == "off":
        return Finding("camera", "absent", FAULTS["off"])
    detail = _("{what} ({cause})", what=FAULTS[fault.fault], cause=fault.detail.rstrip("."))
    telling = fault.fault == "software" or "video" in fault.detail
    if not commands.installed() and fault.fault == "missing":
        fix = _("Plug in a webcam, and let the terminal use it. Or photograph the board with a phone.")
        return Finding("camera", "bad", detail if telling else FAULTS["missing"], fix)
    return Finding("camera", "bad", detail if telling else FAULTS[fault.fault], _CAMERA_FIXES[fault.fault])


def check_disk(data: Path) -> Finding:
    room = _("Download a backup, then delete what you do not need from the card, or use a larger one.")
    try:
        folder = next(path for path in (data, *data.absolute().parents) if path.exists())
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(bytes(65536))
            os.fsync(probe.fileno())
        free = shutil.disk_usage(folder).free
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return Finding("disk", "bad", _("It is full, so no move can be saved."), room)
        fix = _("Download a backup and restart the box. If this happens again, replace the card.")
        if isinstance(error, PermissionError):
            fix = _("Give {folder} back to the user that runs the companion.", folder=str(data))
        return Finding("disk", "bad", _("It cannot be written ({cause}).", cause=system_cause(error)), fix)
    if free < _LOW_DISK:
        return Finding("disk", "warn", _("Only {size} MB is free.", size=free // MB), room)
    return Finding("disk", "good", _("It can be written, and {size} GB is free.", size=round(free / 1e9, 1)))


def check_store(data: Path) -> Finding:
    try:
        problem, exists = check_database(data), (data / NAME).exists()
    except OSError as error:
        problem = UNREADABLE.given(cause=system_cause(error))
    if problem:
        return Finding("database", "bad", problem, _("Keep the file: the companion never overwrites it."))
    if aside := sorted(path.name for path in data.glob("damaged-*")):
        detail = _("It is sound, but a damaged one was once set aside, in {folders}.", folders=aside)
        fix = _("The card may be wearing out: download a backup. Delete that folder to end this warning.")
        return Finding("database", "warn", detail, fix)
    return Finding(
        "database", "good", _("It is sound.") if exists else _("It will be made at the first start.")
    )


def check_settings(data: Path) -> Finding:
    if mistakes := load_settings(data / FILE_NAME).mistakes:
        fix = _("Correct the file, then restart the companion.")
        return Finding("settings", "bad", in_a_row(mistakes), fix)
    return Finding("settings", "good", _("There is no mistake in them."))


def check_games(data: Path) -> Finding:
    for game in registry.installed_games():
        # The table loads these late, and takes a game off the shelf if one fails.
        for name in ("routes", "announcements", "results"):
            registry.optional_file(game, name)
        teaching_of(game)
        needs_of(game)
    stored: set[str] = set()
    with suppress(sqlite3.Error), closing(read_only(data / NAME)) as db:  # The database has its own finding.
        stored = {
            str(game) for (game,) in db.execute("SELECT DISTINCT game FROM games WHERE status != 'discarded'")
        }
    sound = [game.id for game in registry.installed_games()]
    problems = [
        *(registry.cannot_load(game) for game in registry.faults),
        *(
            _("“{name}” was played here, and is not installed.", name=game)
            for game in sorted(stored - {*sound, *registry.faults})
        ),
    ]
    if problems:
        fix = _("Install that game again, then restart the companion. Its stored games are kept meanwhile.")
        return Finding("games", "bad" if registry.faults else "warn", in_a_row(problems), fix)
    return Finding("games", "good", _("These are installed: {games}.", games=sound))


def check_network(wifi: Wifi | None) -> Finding:
    """`wifi` is None on a computer whose network is not ours to run."""
    link = wifi.link() if wifi else None
    if wifi is None or link is None:
        if address := own_address():
            return Finding(
                "network", "good", _("Phones can reach this computer at {address}.", address=address)
            )
        fix = _("Connect it to the same network as the phones.")
        return Finding("network", "bad", _("This computer is on no network."), fix)
    match link.kind:
        case "hotspot":
            detail = _("The hotspot “{name}” is on, at {address}.")
        case "home" | "other":
            detail = _("The box is on “{name}”, at {address} and {local}.", local=local_name())
            if wifi.hotspot() is None:
                return Finding("network", "warn", _("The box has no hotspot to fall back on."), _REINSTALL)
        case "down":
            fix = _("The hotspot should come back within a minute. If not, run the installer again.")
            return Finding("network", "bad", _("The Wi-Fi is not connected."), fix)
        case "blocked":
            fix = _("Run the installer again with your country, as in --country FR.")
            return Finding("network", "bad", _("The Wi-Fi is switched off."), fix)
        case "no radio":
            fix = _("Remove disable-wifi from config.txt on the boot partition, then restart the box.")
            return Finding("network", "bad", _("No Wi-Fi radio was found."), fix)
        case "unmanaged":
            fix = _("Restart the box. If that does not help, run the installer again.")
            return Finding("network", "bad", _("NetworkManager does not answer."), fix)
    return Finding("network", "good", detail.given(name=link.name, address=link.address))


def check_firmware(wifi: Wifi) -> Finding:
    firmware = wifi.radio.firmware()
    if not firmware:
        return Finding("phones", "absent", _("This Wi-Fi does not say how many phones it takes."))
    few = _("The hotspot takes only 7 to 10 phones.")
    if firmware != "minimal":
        return Finding("phones", "warn", few, _REINSTALL)
    if NOT_YET_LOADED.exists():
        return Finding("phones", "warn", few, _("Restart the box, to load the firmware that takes 19."))
    return Finding("phones", "good", _("The hotspot takes 19 phones."))


def check_power(run: commands.Run) -> Finding:
    flags = _throttling(run)
    if flags is None:
        return Finding("power", "absent", _("This computer does not report on its power supply."))
    if flags & _UNDER_VOLTAGE:
        return Finding(
            "power", "bad", _("The voltage is too low, which can damage the card's files."), _SUPPLY
        )
    if flags & _TOO_HOT:
        fix = _("Let air into the box, or fit a heat sink or a fan.")
        return Finding("power", "warn", _("The Pi is so hot that it has slowed down."), fix)
    if flags & _WAS_UNDER_VOLTAGE:
        return Finding("power", "warn", _("The voltage has dipped since the box started."), _SUPPLY)
    return Finding("power", "good", _("The voltage is good."))


def _throttling(run: commands.Run) -> int | None:
    if found := re.match("throttled=(0x[0-9a-fA-F]+)", run(["vcgencmd", "get_throttled"], 3).output):
        return int(found[1], 16)
    for sensor in _SENSORS.glob("hwmon*"):
        try:
            if (sensor / "name").read_text().strip() == "rpi_volt":
                return int((sensor / "in0_lcrit_alarm").read_text())
        except (OSError, ValueError):
            continue
    return None
