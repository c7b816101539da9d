"""Webcams, through OpenCV."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from hardware.cameras import v4l2
from hardware.cameras.source import FRAMES_A_SECOND, CameraError, Picture, Source

_SIZE = (1920, 1080)  # The driver picks the nearest that it has.
_STEADY, _MAX_SETTLING = 1.5, 10.0  # seconds
_LEVEL_DRIFT, _SHARPNESS_DRIFT = 0.02, 0.1
_TRIES = 3
_BLOCK = 8  # pixels, as in a JPEG
_BLOCK_CHANGE, _CHANGED_SHARE = 10, 0.001
_BUFFERS = 2
_SYSTEM = Path("/sys/class/video4linux")


class UsbCamera:
    def __init__(self, source: Source) -> None:
        self.name = "USB camera"
        self._due = 0.0
        self._last: Picture | None = None  # the last frame, shrunk
        self._device: Path | None = None
        if sys.platform == "linux":
            self._capture = self._open_on_linux(source.number)
        else:
            self._capture = cv2.VideoCapture(source.number or 0)
            if not self._capture.isOpened():
                raise CameraError("missing", "No USB camera was found.")
        # Uncompressed, USB 2 carries only five such frames a second.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, _SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _SIZE[1])
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, _BUFFERS)
        self._control(v4l2.MAINS, 1 if source.mains == 50 else 2)
        try:
            self.meter(focus=True)
            height, width = self.read().shape[:2]
        except CameraError:
            self.close()
            raise
        self.name += f", {width}×{height}"

    def read(self) -> Picture:
        # Frames are taken and dropped, undecoded, until one is due and had to be waited for.
        queued = 0
        while True:
            asked = time.monotonic()
            self._grab()
            now = time.monotonic()
            queued = queued + 1 if now - asked < 0.004 else 0
            if now >= self._due and not 0 < queued <= _BUFFERS:
                break
        self._due = now + 0.9 / FRAMES_A_SECOND
        return self._confirmed()

    def meter(self, focus: bool = False) -> None:
        """Only focus is locked: most webcams do not tell the exposure and colour that they chose."""
        if focus:
            self._control(v4l2.AUTOFOCUS, 1)
        if self._settle() and focus:  # A lens that is still searching is left to finish.
            self._control(v4l2.AUTOFOCUS, 0)

    def close(self) -> None:
        self._capture.release()

    def _confirmed(self) -> Picture:
        """A busy bus now and then spoils a JPEG, which OpenCV decodes without a word.

        So a frame that shows a change is passed on only if the next shows it too, or if things keep moving.
        """
        picture, known = None, [] if self._last is None else [self._last]
        for attempt in range(_TRIES):
            if attempt:
                self._grab()
            if (decoded := self._decode()) is not None:
                picture, self._last = decoded, _shrunk(decoded)
                if any(_alike(self._last, other) for other in known):
                    break
                known.append(self._last)
        if picture is None:
            raise CameraError("silent", "The USB camera sends damaged pictures.")
        return picture

    def _settle(self) -> bool:
        """Wait until brightness, colour and sharpness have held for a while. Says whether they did."""
        began = since = time.monotonic()
        held = np.zeros(4)
        drift = np.array([_LEVEL_DRIFT] * 3 + [_SHARPNESS_DRIFT])
        while time.monotonic() - began < _MAX_SETTLING:
            picture = self.read()
            sharpness = cv2.meanStdDev(cv2.Laplacian(picture[::2, ::2, 1], cv2.CV_16S))[1].item()
            now = np.array([*cv2.mean(picture)[:3], sharpness]) + 1
            if (abs(now - held) > drift * held).any():
                held, since = now, time.monotonic()
            elif time.monotonic() - since >= _STEADY:
                return True
        return False

    def _open_on_linux(self, number: int | None) -> cv2.VideoCapture:
        cameras = _listed(number)
        if not cameras:
            raise CameraError("missing", "No USB camera was found.")
        for index, name in cameras:
            self.name, self._device = name, Path(f"/dev/video{index}")
            if (capture := cv2.VideoCapture(index, cv2.CAP_V4L2)).isOpened():
                return capture
        if self._device and self._device.exists() and not os.access(self._device, os.R_OK | os.W_OK):
            raise CameraError("software", f"This user may not open {self._device}: join the group video.")
        if self._device and _is_metadata(self._device):
            detail = (
                f"{self._device} carries a webcam's metadata, not its pictures. Try the number before it."
            )
            raise CameraError("missing", detail)
        raise CameraError("busy", "Another program is using the USB camera.")

    def _grab(self) -> None:
        try:
            grabbed = self._capture.grab()
        except cv2.error:
            grabbed = False
        if not grabbed:
            raise CameraError("silent", "The USB camera sends no pictures.")

    def _decode(self) -> "Picture | None":
        try:
            decoded, picture = self._capture.retrieve()
        except cv2.error:
            return None
        return picture.astype("uint8", copy=False) if decoded and picture is not None else None

    def _control(self, control: int, value: int) -> None:
        if self._device:
            v4l2.set_control(self._device, control, value)


def _shrunk(picture: Picture) -> Picture:
    size = max(picture.shape[1] // _BLOCK, 1), max(picture.shape[0] // _BLOCK, 1)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA).astype("uint8", copy=False)


def _alike(one: Picture, other: Picture) -> bool:
    return one.shape == other.shape and (cv2.absdiff(one, other) > _BLOCK_CHANGE).mean() <= _CHANGED_SHARE


def _is_metadata(device: Path) -> bool:
    if (takes_pictures := v4l2.takes_pictures(device)) is not None:
        return not takes_pictures
    with suppress(OSError):
        return (_SYSTEM / device.name / "index").read_text().strip() != "0"
    return False


def _is_built_in(index: int) -> bool:
    with suppress(OSError):
        return (_SYSTEM / f"video{index}/device/../removable").read_text().strip() == "fixed"
    return False


def _listed(number: int | None) -> list[tuple[int, str]]:
    """A Pi has dozens of /dev/video devices that are no cameras, and each camera has two."""
    cameras = []
    for node in _SYSTEM.glob("video*"):
        try:
            index = int(node.name.removeprefix("video"))
            on_usb = (node / "device/subsystem").resolve().name == "usb"
            if index == number or (number is None and on_usb and (node / "index").read_text().strip() == "0"):
                cameras.append((index, (node / "name").read_text(errors="replace").strip()))
        except (OSError, ValueError):  # It has just been unplugged.
            continue
    # A laptop's own camera looks at its owner, so one that was plugged in comes first.
    return sorted(cameras, key=lambda camera: (_is_built_in(camera[0]), camera))
