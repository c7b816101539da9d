"""From the finder's nodes to the places where a cube may stand."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats, Points, as_complex
from vision.finder import FOUND, RISE, RISE_UNIT, SIDE, STEP, THING, TOP, USUAL_SIDE

_FAINTEST = -3.9  # the logit of one chance in fifty, below which a node is taken to show no cube
_SAME_CUBE = 4.2  # mm between the tops that two nodes point to; real tops are 7 or more apart
_NODES_A_CUBE = 8


@dataclass(frozen=True)
class Candidates:
    """A row for each thing that may be a cube, the likeliest first."""

    tops: Points
    rises: Points  # from its foot to its top
    sides: Floats
    chances: Floats  # that it is a cube
    things: Floats  # the chance that something else is there


def candidates(nodes: Floats, origin: Points, most: int) -> Candidates:
    rows, columns = np.nonzero(nodes[FOUND] > _FAINTEST)
    order = np.argsort(-nodes[FOUND, rows, columns])[: most * _NODES_A_CUBE]
    # With fewer digits, one cube's place would depend on the order of the sums, and so on the others.
    said = nodes[:, rows[order], columns[order]].T.astype(float)
    votes = (np.column_stack([columns, rows])[order] + 0.5) * STEP + said[:, TOP]
    chances = chance(said[:, FOUND])
    leaders, shares = _gather(votes, chances)
    leaders, shares = leaders[:most], shares[:most]
    pooled = shares @ said
    return Candidates(
        tops=shares @ votes + origin,
        rises=pooled[:, RISE] * RISE_UNIT,
        sides=pooled[:, SIDE] + USUAL_SIDE,
        chances=chances[leaders],
        things=chance(pooled[:, THING]),
    )


def chance(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-30, 30))))


def _gather(votes: Points, chances: Floats) -> tuple[list[int], Floats]:
    """The surest node of each cube, and each node's share in describing each cube."""
    spots, free = as_complex(votes), np.ones(len(votes), bool)
    leaders, members = [], []
    for node in range(len(votes)):
        if free[node]:
            near = free & (abs(spots - spots[node]) < _SAME_CUBE)
            leaders.append(node)
            members.append(near)
            free ^= near
    weights = np.array(members).reshape(len(leaders), len(votes)) * chances**2
    return leaders, weights / weights.sum(1, keepdims=True)
