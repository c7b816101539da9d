"""Names for arrays, and sampling them. Like OpenCV's stubs, they do not keep track of element types."""

from typing import Any, TypeAlias

import cv2
from numpy.typing import NDArray

Image: TypeAlias = NDArray[Any]  # bytes, BGR or grey
Floats: TypeAlias = NDArray[Any]
Points: TypeAlias = NDArray[Any]  # x and y along the last axis
Mask: TypeAlias = NDArray[Any]


def sample(image: Image, pixels: Points) -> Image:
    """The picture's values at a grid of places, given as 32-bit floats."""
    no_second_map: Any = None
    return cv2.remap(image, pixels, no_second_map, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
