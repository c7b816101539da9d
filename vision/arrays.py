"""Names for arrays, and sampling them. Like OpenCV's stubs, they do not keep track of element types."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Image: TypeAlias = NDArray[Any]  # bytes, BGR or grey
Floats: TypeAlias = NDArray[Any]
Points: TypeAlias = NDArray[Any]  # x and y along the last axis
Mask: TypeAlias = NDArray[Any]


def as_complex(places: Points) -> Floats:
    """Each place as x + iy, since numpy is slow along an axis of two."""
    return np.ascontiguousarray(places, float).view(complex)[..., 0]


def as_points(places: Floats) -> Points:
    """The other way, as precise as they are."""
    pairs = np.asarray(places, order="C")[..., None]
    return pairs.view(pairs.real.dtype)


def medians(values: Floats) -> Floats:
    """Along the last axis. For a few hundred values, numpy's own spends ten times as long on its checks."""
    ordered, count = np.sort(values), values.shape[-1]
    return np.asarray(ordered[..., (count - 1) // 2] / 2 + ordered[..., count // 2] / 2)


def sample(image: Image, pixels: Points) -> Image:
    """The picture's values at a grid of places, given as 32-bit floats."""
    no_second_map: Any = None
    return cv2.remap(image, pixels, no_second_map, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
