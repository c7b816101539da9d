"""A player's photograph as the reader needs it."""

import cv2
import numpy as np

from vision.arrays import Image
from vision.decoding import decoded, opened, turn_of
from vision.profiles import conversion_for

_ENOUGH = 1600  # pixels on the longer side; a picture is shrunk by whole factors towards this
_OPENCV_REFUSES_DAMAGE = cv2.getVersionMajor() >= 5  # 4.10 makes up the rest of a JPEG that was cut short.


def decode_photograph(data: bytes) -> Image:
    """BGR, the right way up. Raises `BadPicture`."""
    return decode_scaled(data)[0]


def decode_scaled(data: bytes) -> tuple[Image, float]:
    """The picture, and its size as a share of the original's."""
    with opened(data) as file:
        longer, image = max(file.size), None
        plain = (file.format, file.mode) == ("JPEG", "RGB") and longer < 2 * _ENOUGH
        if plain and _OPENCV_REFUSES_DAMAGE and turn_of(file) is None and conversion_for(file) is None:
            # Nothing is to be done to its pixels, and copying them out of Pillow would double the time.
            flags = cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION
            image = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
        if image is None:
            image = cv2.cvtColor(np.asarray(decoded(file, _ENOUGH)), cv2.COLOR_RGB2BGR)
    return image, max(image.shape[:2]) / longer
