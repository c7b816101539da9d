"""Where the camera is, which says how far a cube's top seems to lie from its foot."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats, Points, medians
from vision.candidates import Candidates
from vision.pose import Pose

_PLAINLY_OFF = 0.1  # mm for each mm of height; the finder measures a lean more closely than this
_ENOUGH = 3  # cubes, so that a stack or a thing cannot mislead


@dataclass(frozen=True)
class Viewpoint:
    nadir: Points  # the spot under the camera
    height: float

    def lean(self, places: Points) -> Points:
        """How far a thing seems to move for each millimetre above the sheet."""
        return np.asarray((places - self.nadir) / self.height)

    def slant(self, places: Points) -> Floats:
        """The length of each lean."""
        return np.asarray(np.hypot(*self.lean(places).T))


def viewpoint(found: Candidates, pose: Pose) -> Viewpoint:
    """The sheet's outline leaves the lens open, and the cubes' visible sides settle it."""
    nadirs, heights, costs = pose.viewpoints
    trust = found.chances**4
    expected = (found.tops - nadirs[:, None]) / heights[:, None, None] * found.sides[:, None]
    best = np.argmin(costs + 3 * np.log1p(((expected - found.rises) ** 2).sum(2) / 3) @ trust)
    nadir, height = nadirs[best], float(heights[best])
    # A cropped picture's middle is not its lens's, which shifts every lean alike.
    misses = ((found.rises - expected[best]) / found.sides[:, None])[trust > 0.3]
    if len(misses) >= _ENOUGH and np.hypot(*(shift := medians(misses.T))) > _PLAINLY_OFF:
        nadir = nadir - shift * height
    return Viewpoint(nadir, height)
