"""Takes close-ups of the finder's candidates from the picture itself, and gathers what they show."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from vision import closeup, edges, network
from vision.arrays import Floats, Mask, Points
from vision.candidates import Candidates
from vision.closeup import FOOT, KIND, NAMES, PAINT, TOP, WIDTH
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
_EVERY_LOOK = np.array([(1, False), (1, True), (0.94, False), (1.06, True)])
_FIRST_LOOK, _FURTHER_LOOKS = _EVERY_LOOK[:1], _EVERY_LOOK[1:]


@dataclass(frozen=True)
class Inspector:
    """Is asked `which` candidates by their numbers. Answers with a row for each, laid out as in
    `vision.closeup`, with places and widths in mm.
    """

    found: Candidates
    cutter: Cutter  # with a row for each candidate
    viewpoint: Viewpoint
    surroundings: Surroundings

    def glance(self, which: Floats) -> Floats:
        """One look, by the smaller network."""
        return _mean(partial(self._look, "glance"), closeup.OUTPUTS, _FIRST_LOOK, which)

    def study(self, which: Floats) -> Floats:
        """The mean of several looks, by the larger."""
        return _mean(partial(self._look, "closeup"), closeup.OUTPUTS, _EVERY_LOOK, which)

    def measure(self, which: Floats, rows: Floats) -> Floats:
        """As `edges.run`, for cubes of which the close-ups said `rows`."""
        return _mean(self._measure, edges.ANSWERS, _FIRST_LOOK, which, rows)

    def measure_again(self, which: Floats, rows: Floats, measured: Floats) -> Floats:
        further = _mean(self._measure, edges.ANSWERS, _FURTHER_LOOKS, which, rows)
        return np.asarray((measured + further * len(_FURTHER_LOOKS)) / len(_EVERY_LOOK))

    def reconsider(self, which: Floats, signs: Floats) -> Floats:
        """The logits that these are stacks, by a network that knows nothing else and by their other signs."""
        return self.weigh(which, np.hstack([signs, _mean(self._look_for_a_stack, 1, _EVERY_LOOK, which)]))

    def weigh(self, which: Floats, signs: Floats) -> Floats:
        return network.run("weigher", {"signs": signs[..., None, None]}).reshape(len(which)).astype(float)

    def turns(self, which: Floats, rows: Floats) -> Floats:
        return edges.turns(self.cutter.only(which), rows[:, TOP], rows[:, WIDTH])

    def _measure(self, scales: Floats, mirrored: Mask, which: Floats, rows: Floats) -> Floats:
        tops, widths = rows[:, TOP], rows[:, WIDTH] * np.sqrt(scales)  # The strips have less room to spare.
        return edges.run(self.cutter.only(which), tops, widths, self.viewpoint.lean(tops), mirrored)

    def _taken(
        self, scales: Floats, mirrored: Mask, which: Floats
    ) -> tuple[dict[str, Floats], Floats, Floats]:
        """A network's inputs, with the side and the frame of each close-up."""
        tops, sides = self.found.tops[which], (self.found.sides[which] * scales).clip(*_SIDES)
        leans = self.viewpoint.lean(tops)
        frames = closeup.frames(tops, sides, leans, mirrored)
        cutter, rooms = self.cutter.only(which), [self.surroundings] * len(tops)
        usual, wide = closeup.light(cutter, rooms, frames, tops - leans * sides[:, None], sides)
        return closeup.inputs(closeup.cut(cutter, frames, usual), wide, sides, leans), sides, frames

    def _look_for_a_stack(self, scales: Floats, mirrored: Mask, which: Floats) -> Floats:
        return network.run("stack", self._taken(scales, mirrored, which)[0])[..., 0, 0]

    def _look(self, name: str, scales: Floats, mirrored: Mask, which: Floats) -> Floats:
        taken, sides, frames = self._taken(scales, mirrored, which)
        rows = network.run(name, taken)[..., 0, 0].astype(float)
        for part in (TOP, FOOT):
            rows[:, part] = self.found.tops[which] + (closeup.steps(frames) @ rows[:, part, None])[..., 0]
        rows[:, WIDTH] = sides * np.exp(rows[:, WIDTH] / closeup.PLACE_GAIN)
        rows[:, PAINT] = rows[:, PAINT] * closeup.PAINT_UNIT + closeup.PAINT_MIDDLE
        for part in (KIND, NAMES):
            odds = np.exp(rows[:, part] - rows[:, part].max(1, keepdims=True))
            rows[:, part] = odds / odds.sum(1, keepdims=True)
        return rows


def _mean(look: Callable[..., Floats], answers: int, ways: Floats, *asked: Floats) -> Floats:
    """What `look` answers for each row of the `asked` arrays, on average over some ways of looking."""
    count = len(asked[0])
    rows, (scales, mirrored) = np.tile(np.arange(count), len(ways)), ways.repeat(count, 0).T
    said = np.empty((len(rows), answers))
    for first in range(0, len(rows), _AT_ONCE):
        some = slice(first, first + _AT_ONCE)
        said[some] = look(scales[some], mirrored[some] > 0, *(each[rows[some]] for each in asked))
    return np.asarray(said.reshape(len(ways), count, answers).mean(0))


def cutter_at(picture: Pyramid, pose: Pose, levelled: Levelled, places: Points) -> Cutter:
    field, count = pose.reference.field, len(places)
    spots = pose.to_picture(places[:, None] + [(0, 0), (1, 0), (0, 1)]).astype(float)
    axes = (spots[:, 1:] - spots[:, :1]).swapaxes(1, 2)
    px_per_mm = np.linalg.norm(axes, axis=1).max(1).mean() if count else 1
    halvings = max(0, math.ceil(math.log2(px_per_mm / _FINEST + 1e-6)))
    origins = spots[:, 0] - (axes @ places[..., None])[..., 0]
    to_picture = np.dstack([axes, origins + 0.5]) / 2**halvings - (0, 0, 0.5)
    to_field = np.column_stack([np.eye(2) * PER_MM, field.to_pixels(np.zeros(2))])
    gains = levelled.gains_at(field.to_pixels(places))
    return Cutter(
        [picture.colour(halvings)] * count, to_picture, gains, [levelled.expected] * count, to_field
    )
