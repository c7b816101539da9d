"""USB cameras, through OpenCV."""

import os
import sys
import time
from pathlib import Path

import cv2

from hardware.cameras import v4l2
from hardware.cameras.source import FRAMES_A_SECOND, CameraError, Picture, Source

_SIZE = (1920, 1080)  # The driver picks the nearest that it has.
_SETTLING, _FOCUSING = 0.5, 2.5  # seconds
_BUFFERS = 2
_SYSTEM = Path("/sys/class/video4linux")


class UsbCamera:
    def __init__(self, source: Source) -> None:
        self.name = "USB camera"
        self._due = 0.0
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
        except CameraError:
            self.close()
            raise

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
        for _attempt in range(3):  # A busy bus now and then spoils one JPEG.
            if (picture := self._decode()) is not None:
                return picture
            self._grab()
        raise CameraError("silent", "The USB camera sends damaged pictures.")

    def meter(self, focus: bool = False) -> None:
        """Only focus is locked: most webcams do not tell the exposure and colour that they chose."""
        if focus:
            self._control(v4l2.AUTOFOCUS, 1)
        until = time.monotonic() + (_FOCUSING if focus else _SETTLING)
        self._grab()
        while time.monotonic() < until:
            self._grab()
        if focus:
            self._control(v4l2.AUTOFOCUS, 0)

    def close(self) -> None:
        self._capture.release()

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
    return sorted(cameras)
