"""Convex solids, of which every piece is made. Millimetres: x and y on the sheet, and z upwards."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Floats, Points

_BOX = np.vstack([np.eye(3), -np.eye(3)])
_EDGES = np.array(
    [(x, 0, 1) for x in (-1, 1)]
    + [(0, y, 1) for y in (-1, 1)]
    + [(x, y, 0) for x in (-1, 1) for y in (-1, 1)]
) / np.sqrt(2)
# Turns a flat outline upright, so that its y points at the ceiling.
UPRIGHT = np.array([[1.0, 0, 0], [0, 0, -1], [0, 1, 0]])


@dataclass(frozen=True)
class Finish:
    colour: Floats  # linear blue, green and red
    gloss: float = 0.02  # the strength of a lamp's highlight
    polish: float = 0.2  # how well it mirrors what it is seen to graze
    sheen: float = 0  # the veil of light on whatever faces upwards
    grain: float = 0
    wear: float = 0  # how much bare wood shows on the edges
    clear: float = 0  # the share of light that passes through
    pips: int = 0  # on a die's top, or -1 for a cube with a dot that shows which way it faces


@dataclass(frozen=True)
class Solid:
    """All that is behind its `planes` and inside an ellipsoid, both given along its own `axes`."""

    centre: Points
    half: Floats  # of the box that holds it
    planes: Floats  # each an outward direction and a distance
    curve: Floats = field(default_factory=lambda: np.zeros(3))  # 1 over each radius, or 0 for no bound
    axes: Floats = field(default_factory=lambda: np.eye(3))  # as columns

    def moved(self, by: ArrayLike) -> "Solid":
        return replace(self, centre=self.centre + np.asarray(by))

    def turned(self, turn: Floats) -> "Solid":
        return replace(self, centre=turn @ self.centre, axes=turn @ self.axes)

    @property
    def reach(self) -> Floats:
        """Half of its extent along x, y and z."""
        return np.asarray(abs(self.axes) @ self.half)


def spin(angle: float) -> Floats:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def box(size: ArrayLike, bevel: float = 0) -> Solid:
    half = np.asarray(size, float) / 2
    planes = np.column_stack([_BOX, abs(_BOX) @ half])
    if bevel:
        planes = np.vstack([planes, np.column_stack([_EDGES, abs(_EDGES) @ half - bevel / np.sqrt(2)])])
    return Solid(np.zeros(3), half, planes)


def ball(radii: ArrayLike) -> Solid:
    half = np.asarray(radii, float)
    return Solid(np.zeros(3), half, np.zeros((0, 4)), 1 / half)


def cylinder(radius: float, height: float) -> Solid:
    ends = np.array([(0, 0, 1, height / 2), (0, 0, -1, height / 2)])
    half = np.array([radius, radius, height / 2])
    return Solid(np.zeros(3), half, ends, np.array([1 / radius, 1 / radius, 0]))


def half_cylinder(radius: float, height: float) -> Solid:
    """The half towards y. The box that holds it is still the whole cylinder's."""
    whole = cylinder(radius, height)
    return replace(whole, planes=np.vstack([whole.planes, (0, -1, 0, 0)]))


def prism(outline: ArrayLike, depth: float) -> Solid:
    """From a convex outline that runs from the x axis towards the y axis."""
    corners = np.asarray(outline, float)
    middle = (corners.min(0) + corners.max(0)) / 2
    along = np.roll(corners, -1, 0) - corners
    outwards = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
    sides = np.column_stack([outwards, np.zeros(len(corners)), (outwards * (corners - middle)).sum(1)])
    ends = np.array([(0, 0, 1, depth / 2), (0, 0, -1, depth / 2)])
    half = np.append(np.ptp(corners, axis=0), depth) / 2
    return Solid(np.append(middle, 0), half, np.vstack([ends, sides]))


def rod(start: Points, end: Points, radius: float, tapered: bool = False) -> Solid:
    length = float(np.linalg.norm(end - start))
    along = (end - start) / length
    across = np.cross(along, (0.01, 0.01, 1))
    across /= np.linalg.norm(across)
    solid = ball((radius, radius, length * 0.62)) if tapered else cylinder(radius, length)
    return solid.turned(np.column_stack([across, np.cross(along, across), along])).moved((start + end) / 2)
