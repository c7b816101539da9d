"""The pictures that leave the camera's process."""

from dataclasses import asdict

import cv2
import numpy as np

from companion.camera.messages import Crop
from hardware.cameras.source import Picture
from vision.arrays import Image
from vision.markers import find_markers
from vision.pose import Pose
from vision.reading import Sighting

_PREVIEW_WIDTH = 820
_FROSTED_WIDTH = 16


def as_jpeg(image: Image, quality: int) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def preview(image: Picture, frosted: bool) -> bytes:
    """A frosted picture shows where the light and the paper are, but no card or screen can be made out."""
    height, width = image.shape[:2]
    size = (_PREVIEW_WIDTH, round(_PREVIEW_WIDTH * height / width))
    if frosted:
        coarse = (_FROSTED_WIDTH, max(1, round(_FROSTED_WIDTH * height / width)))
        grey = cv2.resize(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), coarse, interpolation=cv2.INTER_AREA)
        small = cv2.resize(grey, size, interpolation=cv2.INTER_CUBIC)
    else:
        small = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    return as_jpeg(small, 80)


def crop(image: Picture, pose: Pose | None, sighting: Sighting) -> Crop | None:
    """The sheet, or the cards, in the camera's own pixels. All else that was in view is left out."""
    size = np.array(image.shape[1::-1])
    if pose:
        outline = pose.outline.mean(axis=0) + 1.05 * (pose.outline - pose.outline.mean(axis=0))
    elif markers := list(find_markers(image).values()):
        outline = np.vstack(
            [corners.mean(axis=0) + 3 * (corners - corners.mean(axis=0)) for corners in markers]
        )
    else:
        return None
    hull = cv2.convexHull(np.rint(outline).astype(np.int32)).reshape(-1, 2)
    (left, top), (right, bottom) = hull.min(axis=0).clip(0, size), hull.max(axis=0).clip(0, size)
    outside = np.ones(image.shape[:2], np.uint8)
    cv2.fillConvexPoly(outside, hull, 0)
    part = image[top:bottom, left:right].copy()
    cv2.copyTo(np.full_like(part, 128), outside[top:bottom, left:right], part)
    seen = {name: value for name, value in asdict(sighting).items() if not isinstance(value, bytes)}
    details = {"picture_size": size.tolist(), "cropped_at": [int(left), int(top)], "seen": seen}
    return Crop(as_jpeg(part, 92), details)
