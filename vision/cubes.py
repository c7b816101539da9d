"""From the network's nodes to cubes, each with the place where it stands."""

from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Floats, Points
from vision.colours import weighed
from vision.network import COLOUR, FOUND, RISE, RISE_UNIT, SIDE, STEP, TOP, USUAL_SIDE
from vision.pose import Pose
from vision.reference import Field

FAINTEST = -4.6  # the logit of one chance in a hundred, below which a node is taken to show no cube
_SAME_CUBE = 4.2  # mm between the tops that two nodes point to
_MOST_NODES = 2000


@dataclass(frozen=True)
class Candidates:
    """A row for each thing that may be a cube."""

    tops: Points
    feet: Points
    sides: Floats
    chances: Floats  # that it is a cube
    colours: Floats  # the chance of each
    paints: Floats
    nadir: Points  # the spot under the camera
    height: float

    def lean(self, places: Points) -> Points:
        """How far a thing seems to move for each millimetre above the sheet."""
        return np.asarray((places - self.nadir) / self.height)

    def likelier_than(self, chance: float) -> "Candidates":
        rows = ("tops", "feet", "sides", "chances", "colours", "paints")
        return replace(self, **{name: getattr(self, name)[self.chances > chance] for name in rows})


def find_cubes(nodes: Floats, planes: Floats, pose: Pose) -> Candidates:
    origin = pose.reference.field.origin
    rows, columns = np.nonzero(nodes[FOUND] > FAINTEST)
    order = np.argsort(-nodes[FOUND, rows, columns])[:_MOST_NODES]
    said = nodes[:, rows[order], columns[order]].T
    votes = (np.column_stack([columns, rows])[order] + 0.5) * STEP + said[:, TOP]
    chances = 1 / (1 + np.exp(-said[:, FOUND]))
    leaders, shares = _gather(votes, chances)
    tops, pooled = shares @ votes, shares @ said
    sides, rises = pooled[:, SIDE] + USUAL_SIDE, pooled[:, RISE] * RISE_UNIT
    tops = tops + origin
    paints = _paints(planes, tops, sides, pose.reference.field)

    # The cubes' visible sides settle how far away the camera is.
    nadirs, heights, costs = pose.viewpoints
    expected = (tops - nadirs[:, None]) / heights[:, None, None] * sides[:, None]
    misses = ((expected - rises) ** 2).sum(2)
    best = np.argmin(costs + 3 * np.log1p(misses / 3) @ chances[leaders] ** 4)
    rise = expected[best]
    return Candidates(
        tops=tops,
        feet=tops - (0.35 * rises + 0.65 * rise),
        sides=sides,
        chances=chances[leaders],
        colours=weighed(pooled[:, COLOUR], paints),
        paints=paints,
        nadir=nadirs[best],
        height=float(heights[best]),
    )


def _gather(votes: Points, chances: Floats) -> tuple[list[int], Floats]:
    """The surest node of each cube, and each node's share in describing each cube."""
    x, y = votes.astype(np.float32).T
    near = (x[:, None] - x) ** 2 + (y[:, None] - y) ** 2 < _SAME_CUBE**2
    free = np.ones(len(votes), bool)
    leaders, members = [], []
    for node in range(len(votes)):
        if free[node]:
            leaders.append(node)
            members.append(near[node] & free)
            free &= ~near[node]
    weights = np.array(members).reshape(len(leaders), len(votes)) * chances**2
    return leaders, weights / weights.sum(1, keepdims=True)


_ACROSS_TOP = np.dstack(np.meshgrid(*[np.linspace(-0.24, 0.24, 5)] * 2)).reshape(-1, 2)


def _paints(planes: Floats, tops: Points, sides: Floats, field: Field) -> Floats:
    """The median of each top, which a dot or a glint does not move."""
    rows, columns = field.nearest(tops[:, None] + _ACROSS_TOP * sides[:, None, None])
    return np.asarray(np.sort(planes[2::-1, rows, columns])[..., len(_ACROSS_TOP) // 2].T)
