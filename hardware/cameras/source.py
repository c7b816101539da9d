"""Which camera to use, and what every camera can do. Importing this loads no OpenCV."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Picture: TypeAlias = "NDArray[np.uint8]"  # height, width, then blue, green and red
Fault: TypeAlias = Literal["off", "missing", "busy", "silent", "software"]
FRAMES_A_SECOND = 10


@dataclass(frozen=True)
class Source:
    """`auto` is a Pi camera if there is one, and otherwise a USB camera."""

    kind: Literal["auto", "pi", "usb", "video", "none"] = "auto"
    number: int | None = None  # which Pi camera, or the N of /dev/videoN; None takes the first
    path: str = ""  # a video file
    mains: int = 50  # hertz; lamps flicker at twice this


class CameraError(Exception):
    """No picture can be had. Close the camera, and open it again later."""

    def __init__(self, fault: Fault, detail: str) -> None:
        super().__init__(fault, detail)
        self.fault, self.detail = fault, detail

    def __str__(self) -> str:
        return self.detail


class FrameSource(Protocol):
    """For one thread. A broken driver can hang any call, so use it in a process that can be killed."""

    @property
    def name(self) -> str: ...

    def read(self) -> Picture:
        """Wait for the next frame, never one that was queued. Raises `CameraError`."""

    def meter(self, focus: bool = False) -> None:
        """Set exposure and white balance, and perhaps focus, for the room as it is; then lock them."""

    def close(self) -> None: ...
