"""What OpenCV does not reach of a webcam on Linux. The numbers are from the kernel's headers."""

import contextlib
import struct
from pathlib import Path

MAINS = 0x00980918  # V4L2_CID_POWER_LINE_FREQUENCY: 1 for 50 Hz, 2 for 60 Hz
AUTOFOCUS = 0x009A090C  # V4L2_CID_FOCUS_AUTO
_SET_CONTROL = 0xC008561C  # VIDIOC_S_CTRL
_QUERY = 0x80685600  # VIDIOC_QUERYCAP
_CAPABILITIES = struct.Struct("88xI12x")  # of this node, not of the whole camera
_CAPTURE = 1  # V4L2_CAP_VIDEO_CAPTURE


def set_control(device: Path, control: int, value: int) -> None:
    """Does nothing if the camera lacks it."""
    import fcntl

    with contextlib.suppress(OSError), device.open("r+b", buffering=0) as file:
        fcntl.ioctl(file, _SET_CONTROL, struct.pack("Ii", control, value))


def takes_pictures(device: Path) -> bool | None:
    """False for the node that carries a webcam's metadata, and None if the node does not say."""
    import fcntl

    with contextlib.suppress(OSError), device.open("r+b", buffering=0) as file:
        return bool(_CAPABILITIES.unpack(fcntl.ioctl(file, _QUERY, bytes(_CAPABILITIES.size)))[0] & _CAPTURE)
    return None
