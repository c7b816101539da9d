"""Takes close-ups of the finder's candidates from the picture itself, and gathers what they show."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from vision import closeup
from vision.arrays import Floats, Points
from vision.closeup import FOOT, KIND, NAMES, PAINT, PIXELS, SIDE, TOP
from vision.finder import PER_MM
from vision.light import Levelled
from vision.pose import Pose
from vision.pyramid import Pyramid
from vision.viewpoint import Viewpoint

_SIDES = (5, 15)  # mm, between which a close-up is scaled
_FINEST = 1.5  # pixels of the picture to one of a close-up; with more, the picture is halved first
# Each is a scale and whether to mirror. Their mistakes seldom coincide.
_FURTHER_LOOKS = ((1, True), (0.94, False), (1.06, True))


@dataclass(frozen=True)
class Inspector:
    """Answers with a row for each cube, laid out as in `vision.closeup`, with places and sides in mm."""

    close_ups: Callable[[Floats], Floats]
    viewpoint: Viewpoint

    def glance(self, tops: Points, sides: Floats, mirrored: bool = False) -> Floats:
        if not len(tops):
            return np.zeros((0, closeup.OUTPUTS))
        sides, leans = sides.clip(*_SIDES), self.viewpoint.lean(tops)
        frames = closeup.frames(tops, sides, leans, mirrored)
        rows = closeup.run(self.close_ups(frames), closeup.views(sides, leans)).astype(float)
        for part in (TOP, FOOT):
            rows[:, part] = tops + (closeup.steps(frames) @ rows[:, part, None])[..., 0]
        rows[:, SIDE] = sides * np.exp(rows[:, SIDE] / closeup.PLACE_GAIN)
        rows[:, PAINT] = rows[:, PAINT] * closeup.PAINT_UNIT + closeup.PAINT_MIDDLE
        for part in (KIND, NAMES):
            odds = np.exp(rows[:, part] - rows[:, part].max(1, keepdims=True))
            rows[:, part] = odds / odds.sum(1, keepdims=True)
        return rows

    def study(self, tops: Points, sides: Floats, glanced: Floats) -> Floats:
        """The mean of a glance and of some further looks."""
        looks = [self.glance(tops, sides * scale, mirrored) for scale, mirrored in _FURTHER_LOOKS]
        return np.asarray(np.mean([glanced, *looks], axis=0))


def close_ups(picture: Pyramid, pose: Pose, levelled: Levelled, frames: Floats) -> Floats:
    """Six planes for each frame: the picture at its full sharpness in even light, then the empty sheet."""
    field, middles = pose.reference.field, frames @ (PIXELS / 2, PIXELS / 2, 1)
    # Over so small a patch, the way from the sheet to the picture is as good as straight.
    spots = pose.to_picture(np.stack([middles, middles + frames[..., 0], middles + frames[..., 1]], 1))
    axes = (spots[:, 1:] - spots[:, :1]).swapaxes(1, 2)
    halvings = max(0, int(np.ceil(np.log2(np.linalg.norm(axes, axis=1).mean() / _FINEST + 1e-6))))
    in_picture = np.dstack([axes, spots[:, 0] - axes.sum(2) * PIXELS / 2 + 0.5]) / 2**halvings - (0, 0, 0.5)
    in_field = np.dstack([frames[..., :2] * PER_MM, field.to_pixels(frames[..., 2])])
    planes = np.empty((len(frames), 6, PIXELS, PIXELS), np.float32)
    for n, each in enumerate(planes):
        each[:3] = closeup.cut(picture.colour(halvings), in_picture[n]).transpose(2, 0, 1)
        each[3:] = closeup.cut(levelled.expected, in_field[n]).transpose(2, 0, 1)
    planes[:, :3] *= levelled.gains_at(field.to_pixels(middles))[..., None, None]
    return np.minimum(planes, 255, out=planes)
