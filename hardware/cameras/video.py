"""A video file, played as if it were live."""

import time
from pathlib import Path

import cv2

from hardware.cameras.source import FRAMES_A_SECOND, CameraError, Picture


class VideoFile:
    """It keeps the film's own pace, and then holds the last picture, like a table left alone."""

    def __init__(self, path: str) -> None:
        self.name = Path(path).name
        if not Path(path).is_file():  # OpenCV would take anything else for an address or a pipeline.
            raise CameraError("missing", f"{path}: There is no such video file.")
        self._capture = cv2.VideoCapture(str(Path(path).absolute()))
        decoded, first = self._capture.read()
        if not decoded:
            self.close()
            raise CameraError("missing", f"{path}: It is not a video that OpenCV can read.")
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._rate = rate if 0 < rate <= 240 else FRAMES_A_SECOND
        self._picture: Picture = first.astype("uint8", copy=False)
        self._position = self._reads = 0
        self._due = 0.0

    def read(self) -> Picture:
        time.sleep(max(0, self._due - time.monotonic()))
        self._due = time.monotonic() + 1 / FRAMES_A_SECOND
        # A slow reader slows the film, so that a replay shows the same frames every time.
        wanted = int(self._reads * self._rate / FRAMES_A_SECOND)
        self._reads += 1
        while self._position < wanted:
            self._position += 1
            decoded, picture = self._capture.read()
            if decoded:
                self._picture = picture.astype("uint8", copy=False)
        return self._picture.copy()

    def meter(self, focus: bool = False) -> None:
        """A film's exposure is what it is."""

    def close(self) -> None:
        self._capture.release()
