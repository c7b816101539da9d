"""Takes close-ups of the finder's candidates from the picture itself, and gathers what they show."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from vision import closeup, edges, network
from vision.arrays import Floats, Mask, Points
from vision.closeup import CUBE, FOOT, KIND, NAMES, PAINT, STACK, TOP, WIDTH
from vision.cutter import Cutter
from vision.finder import PER_MM
from vision.light import Levelled
from vision.pose import Pose
from vision.pyramid import Pyramid
from vision.surroundings import Surroundings
from vision.viewpoint import Viewpoint

_SIDES = (5, 15)  # mm, between which a close-up is scaled
_AT_ONCE = 32  # pieces, whose close-ups take a quarter of a megabyte each
_FINEST = 6  # pixels a millimetre; with more, the picture is halved first
# Each is a scale and whether to mirror. Their mistakes seldom coincide.
_FURTHER_LOOKS = np.array([(1, True), (0.94, False), (1.06, True)])


@dataclass(frozen=True)
class Inspector:
    """Answers with a row for each cube, laid out as in `vision.closeup`, with places and widths in mm."""

    cutter_at: Callable[[Points], Cutter]
    viewpoint: Viewpoint
    surroundings: Surroundings

    def glance(self, tops: Points, sides: Floats, mirrored: Mask | bool = False) -> Floats:
        rows, mirrored = np.empty((len(tops), closeup.OUTPUTS)), np.broadcast_to(mirrored, len(tops))
        for some in _in_turns(np.arange(len(tops))):
            rows[some] = self._glance(tops[some], sides[some], mirrored[some])
        return rows

    def _glance(self, tops: Points, sides: Floats, mirrored: Mask) -> Floats:
        sides, leans = sides.clip(*_SIDES), self.viewpoint.lean(tops)
        frames = closeup.frames(tops, sides, leans, mirrored)
        cutter, rooms = self.cutter_at(tops), [self.surroundings] * len(tops)
        usual, wide = closeup.light(cutter, rooms, frames, tops - leans * sides[:, None], sides)
        taken = closeup.inputs(closeup.cut(cutter, frames, usual), wide, sides, leans)
        rows = network.run("closeup", taken)[..., 0, 0].astype(float)
        for part in (TOP, FOOT):
            rows[:, part] = tops + (closeup.steps(frames) @ rows[:, part, None])[..., 0]
        rows[:, WIDTH] = sides * np.exp(rows[:, WIDTH] / closeup.PLACE_GAIN)
        rows[:, PAINT] = rows[:, PAINT] * closeup.PAINT_UNIT + closeup.PAINT_MIDDLE
        for part in (KIND, NAMES):
            odds = np.exp(rows[:, part] - rows[:, part].max(1, keepdims=True))
            rows[:, part] = odds / odds.sum(1, keepdims=True)
        return rows

    def study(self, tops: Points, sides: Floats, glanced: Floats) -> Floats:
        """The mean of a glance and of some further looks."""
        scales, mirrored = _FURTHER_LOOKS.repeat(len(tops), 0).T
        count = len(_FURTHER_LOOKS)
        looks = self.glance(np.tile(tops, (count, 1)), np.tile(sides, count) * scales, mirrored > 0)
        return np.asarray((glanced + looks.reshape(count, *glanced.shape).sum(0)) / (count + 1))

    def overhead(self, tops: Points) -> Mask:
        return np.asarray(np.hypot(*self.viewpoint.lean(tops).T) < edges.OVERHEAD)

    def edges(self, rows: Floats) -> Floats:
        """As `edges.run` for the cubes that are seen from above, and zeros for the other rows."""
        leans, answers = self.viewpoint.lean(rows[:, TOP]), np.zeros((len(rows), 3))
        wanted = (rows[:, CUBE] + rows[:, STACK] > 0.5) & self.overhead(rows[:, TOP])
        for some in _in_turns(np.flatnonzero(wanted)):
            tops = rows[some, TOP]
            answers[some] = edges.run(self.cutter_at(tops), tops, rows[some, WIDTH], leans[some])
        return answers


def _in_turns(rows: Floats) -> list[Floats]:
    return [rows[first : first + _AT_ONCE] for first in range(0, len(rows), _AT_ONCE)]


def cutter_at(picture: Pyramid, pose: Pose, levelled: Levelled, places: Points) -> Cutter:
    field, count = pose.reference.field, len(places)
    spots = pose.to_picture(places[:, None] + [(0, 0), (1, 0), (0, 1)]).astype(float)
    axes = (spots[:, 1:] - spots[:, :1]).swapaxes(1, 2)
    halvings = max(0, int(np.ceil(np.log2(np.linalg.norm(axes, axis=1).max(1).mean() / _FINEST + 1e-6))))
    origins = spots[:, 0] - (axes @ places[..., None])[..., 0]
    to_picture = np.dstack([axes, origins + 0.5]) / 2**halvings - (0, 0, 0.5)
    to_field = np.column_stack([np.eye(2) * PER_MM, field.to_pixels(np.zeros(2))])
    gains = levelled.gains_at(field.to_pixels(places))
    return Cutter(
        [picture.colour(halvings)] * count, to_picture, gains, [levelled.expected] * count, to_field
    )
