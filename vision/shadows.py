"""From straight above, a stack looks like one cube. Its shadow is twice as long as the other cubes'.

Places are complex numbers here, in pixels. A throw is how far a shadow reaches for each unit of height.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Image, Mask, Points, as_complex, as_points, medians, sample
from vision.finder import PER_MM

_COMPARED = 12  # of the nearest single cubes, which say where the lamp is
_SPREAD = 1 / 1000 / PER_MM  # how a throw grows with each pixel away from a lamp in the room
_DARK_INK = 60  # grey levels, on which a shadow does not show
_AXES = np.array([1, 1j], np.complex64)
_CORNERS = np.array([1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j]) / 2
_ALONG_AN_EDGE, _ROUGHLY = np.linspace(-0.36, 0.36, 5), np.array([-0.25, 0.25])  # sides from its middle
_ALONG_A_FLANK = np.array([0.65, 0.8, 0.95])  # of a stack's shadow, all past the tip of one cube's
_IN_VIEW = 2  # probes, with fewer of which a shadow's tip is as good as hidden


def _grid(reach: int, step: float) -> Floats:
    line = np.arange(-reach, reach + 1, dtype=np.float32) * step
    return np.asarray((line + 1j * line[:, None]).ravel(), np.complex64)


# These cover a lamp from 15 to 60 degrees off the vertical.
_THROWS = (_ALL := _grid(15, 0.12))[(abs(_ALL) > 0.25) & (abs(_ALL) < 1.85)]
_FINER, _LEEWAY = _grid(2, 0.04), _grid(1, 0.05)

# How far the light steps up at an outline, as a share of the step at the other cubes' tips.
# Each is the usual share, and its spread.
_AT_A_TIP, _AT_NO_TIP, _BESIDE_A_CUBE = (1, 0.22), (0.12, 0.12), (0.4, 0.25)
_NOISE_COUNTS = 0.4  # of one probe's, since several are pooled
_TAILS = 2  # Student's degrees of freedom, since a word or another shadow may lie anywhere
_UNLIT = 0.02  # the share of cubes that stand in the shadow of something larger, and so cast none
_MOST_DOUBT, _MOST_PROOF = -3.0, 5.0  # logarithms of odds
# Only a plain shadow may speak against a stack, since that takes a question away.
_PLAIN_DEPTH, _PLAIN_COUNT = 2.5, 2  # times the noise, and other cubes that show it


@dataclass(frozen=True)
class Standing:
    """The cubes on a sheet, with a row for each, each taken to stand on the sheet itself."""

    feet: Points
    tops: Points
    sides: Floats
    turns: Floats  # complex, and 1 for a cube that stands square


@dataclass(frozen=True)
class _Shadows:
    light: Floats  # the logarithm of the share of the expected light, or not a number where it is unknown
    feet: Floats
    sides: Floats
    turns: Floats

    def tips(self, throws: Floats, along: Floats) -> tuple[Floats, Floats]:
        """The light's steps out through the two far edges of each cube's shadow, and how much each counts.

        `throws` has a row for each guess, and a column for each cube.
        """
        ways = throws * self.turns.conj()
        across = as_points(ways)[..., None]
        outwards = np.sign(across) * (self.turns[:, None] * _AXES)[..., None]
        edges = (self.sides[:, None] * (0.5 + 1j * along)).astype(np.complex64)[:, None]
        places = (self.feet + throws * self.sides)[..., None, None] + outwards * edges
        # An edge that runs the way of the throw says nothing of its length.
        return self._steps(places, outwards, np.sqrt(abs(across) / abs(ways)[..., None, None]))

    def flanks(self, throws: Floats) -> tuple[Floats, Floats]:
        """Likewise, through the two long sides of a stack's shadow."""
        ways = (throws / abs(throws))[..., None, None]
        corners = (self.turns * self.sides)[:, None] * _CORNERS
        widest = np.take_along_axis(corners[None], (corners / ways[..., 0]).imag.argmax(2)[..., None], 2)
        left_and_right = np.array([[1], [-1]])
        middles = self.feet[:, None] + (throws * self.sides)[..., None] * _ALONG_A_FLANK
        places = middles[:, :, None] + widest[..., None] * left_and_right
        return self._steps(places, 1j * ways * left_and_right, np.minimum(abs(throws), 1)[..., None, None])

    def _steps(self, places: Floats, outwards: Floats, weights: Floats) -> tuple[Floats, Floats]:
        outside, inside = (
            sample(self.light, as_points(each.astype(np.complex64).reshape(len(places), -1)))
            for each in (places + outwards, places - outwards)
        )
        steps = (outside - inside).reshape(places.shape)
        known = np.isfinite(steps)
        rows = (*places.shape[:2], -1)
        return np.where(known, steps, 0).reshape(rows), (weights * known).reshape(rows)


@dataclass(frozen=True)
class _Lamp:
    throw: complex
    depth: float  # of its shadows
    noise: float  # of one probe
    shown_by: int  # cubes


def odds_by_shadow(
    planes: Image, origin: Points, table: Mask, cubes: Standing, single: Mask, asked: Mask
) -> Floats:
    """For each `asked` cube, how many times likelier its shadow is if it stands on another.

    `single` marks the cubes to compare with, and `table` the pixels that are off the sheet.
    """
    feet, tops = as_complex((np.stack([cubes.feet, cubes.tops]) - origin) * PER_MM - 0.5).astype(np.complex64)
    sides, turns = (cubes.sides * PER_MM).astype(np.float32), cubes.turns.astype(np.complex64)
    light, odds = _light(planes, feet, tops, sides, turns), np.ones(len(feet))
    light[table] = np.nan  # A dark table would pass for more of a shadow.
    for n in np.flatnonzero(asked):
        nearest = np.argsort(abs(feet - feet[n]))
        others = nearest[single[nearest] & (nearest != n)][:_COMPARED]
        if len(others) and (
            lamp := _lamp(_Shadows(light, feet[others], sides[others], turns[others]), feet[n])
        ):
            # If it is a stack, its top leans twice as far, so its foot is nearer to the camera.
            one, two = (
                _Shadows(light, foot[[n]], sides[[n]], turns[[n]]) for foot in (feet, 2 * feet - tops)
            )
            odds[n] = _odds(one, two, lamp)
    return odds[asked]


def _lamp(shadows: _Shadows, place: complex) -> _Lamp | None:
    """The throw at `place` that best fits these cubes' shadows."""
    throw, spread = np.complex64(0), (shadows.feet - place) * _SPREAD
    for guesses, along in ((_THROWS, _ROUGHLY), (_FINER, _ALONG_AN_EDGE)):
        steps, weights = shadows.tips((throw + guesses)[:, None] + spread, along)
        # With the root, many faint steps count for more than one stark one.
        best = np.einsum("ijk,ijk->i", np.copysign(np.sqrt(abs(steps)), steps), weights).argmax()
        throw += guesses[best]
    shown = weights[best].sum(1) > _IN_VIEW
    steps, weights = steps[best, shown], weights[best, shown]
    if not shown.any() or (depth := float(medians(depths := _middling(steps, weights)))) <= 0:
        return None
    noise = 1.5 * float(_middling(abs(steps - depths[:, None]).ravel(), weights.ravel()))
    return _Lamp(complex(throw), depth, noise, int(shown.sum()))


def _odds(one: _Shadows, two: _Shadows, lamp: _Lamp) -> float:
    """Of one cube, as it would stand on the sheet and on another."""
    throws = (lamp.throw + _LEEWAY)[:, None]
    near = one.tips(throws, _ALONG_AN_EDGE)
    far = np.concatenate([two.tips(2 * throws, _ALONG_AN_EDGE), two.flanks(2 * throws)], -1)

    def likelihoods(steps: Floats, weights: Floats, *ways: tuple[float, float]) -> Floats:
        shares, seen = _middling(steps, weights).ravel() / lamp.depth, weights.sum(-1).ravel()
        seen = np.minimum(seen / len(_ALONG_AN_EDGE), 1)
        best, (usual, spread) = (shares * seen).argmax(), np.transpose(ways)
        variances = (spread**2 + (_NOISE_COUNTS * lamp.noise / lamp.depth) ** 2) / (seen[best] ** 4 + 1e-6)
        misses = (shares[best] - usual) ** 2 / variances
        told = (1 + misses / _TAILS) ** (-(_TAILS + 1) / 2) / np.sqrt(variances)
        return np.asarray(told ** seen[best])

    ends, goes_on = likelihoods(*near, _AT_A_TIP, _BESIDE_A_CUBE)
    long, not_long = likelihoods(*far, _AT_A_TIP, _AT_NO_TIP)
    unlit = _UNLIT * goes_on * not_long
    plain = lamp.depth > _PLAIN_DEPTH * lamp.noise and lamp.shown_by >= _PLAIN_COUNT
    proof = np.log((goes_on * long + unlit) / (ends * not_long + unlit))
    return float(np.exp(proof.clip(_MOST_DOUBT * plain, _MOST_PROOF)))


def _middling(values: Floats, weights: Floats) -> Floats:
    """The weighted mean of the middle half of each row."""
    order = values.argsort()
    values, weights = (np.take_along_axis(each, order, -1) for each in (values, weights))
    ends, whole = weights.cumsum(-1), weights.sum(-1, keepdims=True) + 1e-9
    return np.asarray(
        2 * (values * ((ends / whole).clip(0.25, 0.75) - ((ends - weights) / whole).clip(0.25, 0.75))).sum(-1)
    )


def _light(planes: Image, feet: Floats, tops: Floats, sides: Floats, turns: Floats) -> Floats:
    seen, expected = planes[1], planes[4]
    light = np.log((seen + np.float32(4)) / (expected + np.float32(4)))  # which is finite in black too
    light[expected < _DARK_INK] = np.nan
    light[[0, -1]] = light[:, [0, -1]] = np.nan  # What is sampled beyond the edge is a copy of it.
    square = (turns * (sides + 1.5))[:, None] * _CORNERS  # A cube's edge is blurred over a pixel or so.
    for corners in np.rint(as_points(np.hstack([feet[:, None] + square, tops[:, None] + square])) * 8):
        cv2.fillConvexPoly(light, cv2.convexHull(corners.astype(np.int32)), (np.nan,), shift=3)
    return np.asarray(light)
