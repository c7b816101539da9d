"""The webcam controls that OpenCV does not reach. The numbers are from linux/v4l2-controls.h."""

import contextlib
import struct
from pathlib import Path

MAINS = 0x00980918  # V4L2_CID_POWER_LINE_FREQUENCY: 1 for 50 Hz, 2 for 60 Hz
AUTOFOCUS = 0x009A090C  # V4L2_CID_FOCUS_AUTO
_SET_CONTROL = 0xC008561C  # VIDIOC_S_CTRL


def set_control(device: Path, control: int, value: int) -> None:
    """Does nothing if the camera lacks it."""
    import fcntl

    with contextlib.suppress(OSError), device.open("r+b", buffering=0) as file:
        fcntl.ioctl(file, _SET_CONTROL, struct.pack("Ii", control, value))
