"""From straight above, a stack looks like one cube. Its shadow is twice as long as the other cubes'."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Image, Mask, Points, as_complex, as_points, medians, sample
from vision.finder import PER_MM
from vision.reference import Field

_ENOUGH = 4  # cubes with a shadow in view, so that most of them are single
_CLEAR = 3  # times the noise; a fainter shadow says nothing
_TOO_DARK = 2  # times the other shadows' depth; this is the table or a thing
_MOST_PROOF = 6.0  # as a logarithm of odds; another lamp or a player can cast a shadow too
_WAYS = np.exp(2j * np.pi * np.arange(60) / 60)[:, None]
_ACROSS = np.maximum(
    (_WAYS / _WAYS.T).real - 0.75, 0
)  # the ways that a shadow covers, for each that it falls
_LENGTHS = np.arange(0.2, 1.9, 0.07)  # how far a shadow may reach for each mm of height, which is its throw
_DARK_INK = 100  # grey levels, on which a shadow does not show
_SPREAD = 1 / 900  # how a throw grows with each mm away from a lamp in the room
_SHORTEST = 0.45  # A throw shorter than this leaves too little between a cube's shadow and a stack's.


@dataclass(frozen=True)
class _Shadows:
    """Places and throws are complex numbers, with a column for each cube."""

    light: Floats  # the share of the expected light at each pixel, or not a number where a cube is in the way
    feet: Floats  # in pixels
    sides: Floats  # likewise

    def place(self, throws: Floats, times: Floats | float, beyond: Floats | float) -> Floats:
        """A multiple of its throw from each foot, then some sides further on (or aside, if complex)."""
        return np.asarray(self.feet + throws * (times + beyond / (abs(throws) + 1e-6)) * self.sides)

    def at(self, places: Floats) -> Floats:
        pixels = as_points(places.astype(np.complex64).reshape(-1, len(self.feet)))
        return sample(self.light, pixels).reshape(places.shape)

    def lamp(self) -> tuple[Floats, Floats]:
        """Each cube's throw, and by how much the light steps up at the tips of the shadows."""
        spread = (self.feet - self.feet.mean()) * (_SPREAD / PER_MM)
        ring = self.at(self.place(0.8 * _WAYS + spread, 0, np.reshape((0.85, 1.1, 1.35), (3, 1, 1))))
        # The light also brightens all round a cube, with the distance from it.
        usual = _known(ring).sum(1, keepdims=True) / np.maximum(np.isfinite(ring).sum(1, keepdims=True), 1)
        light = _known(ring - usual).clip(-0.3, 0.3).sum((0, 2))
        guesses = _LENGTHS[:, None] * _WAYS[(_ACROSS @ light).argmin()] + spread
        steps = np.subtract(*self.at(self.place(guesses, 1, np.reshape((0.8, 0.4), (2, 1, 1)))))
        best = _known(steps).clip(-0.3, 0.3).sum(1).argmax()
        return guesses[best], steps[best][np.isfinite(steps[best])]

    def of_another(self, places: Floats, throws: Floats) -> Mask:
        away, reach = places[:, None] - self.feet, throws * self.sides
        along = ((away * reach.conj()).real / (abs(reach) ** 2 + 1e-6)).clip(0, 1)
        shaded = abs(away - along * reach) < 0.85 * self.sides
        return np.asarray((shaded & ~np.eye(len(self.feet), dtype=bool)).any(1))


def odds_by_shadow(planes: Image, field: Field, feet: Points, tops: Points, sides: Floats) -> Floats:
    """For each cube, how many times likelier its shadow is if it stands on another."""
    no_telling = np.ones(len(feet))
    if len(feet) < _ENOUGH:
        return no_telling
    light = _light(planes, field, feet, tops, sides)
    shadows = _Shadows(light, as_complex(field.to_pixels(feet)), sides * PER_MM)
    throws, steps = shadows.lamp()
    # Across the middle, between the tip of a cube's shadow and that of a stack's.
    probes = shadows.place(throws, 1.5, 0.55 + 1j * np.array([[-1.1], [-0.15], [0.15], [1.1]]))
    left, *middle, right = shadows.at(probes)
    darkness = np.fmin(left, right) - np.maximum(*middle)
    darkness[shadows.of_another(probes.mean(0), throws) | (abs(throws) < _SHORTEST)] = np.nan
    seen = darkness[np.isfinite(darkness)]
    if min(len(steps), len(seen)) < _ENOUGH:
        return no_telling
    depth, usual = float(medians(steps)), float(medians(seen))
    noise = max(0.015, depth / 6, 1.5 * float(medians(abs(seen - usual))))
    if depth < _CLEAR * noise:
        return no_telling
    # A word or another cube's corner is dark too, but not all the way from one tip to the other.
    along = shadows.at(shadows.place(throws, np.array([[1.2], [1.5], [1.8]]), 0.4)).max(0)
    at_least = np.minimum(darkness, np.minimum(left, right) - along)
    at_least[darkness > _TOO_DARK * depth] = np.nan
    proof = _known((at_least - usual - depth / 2) * depth / noise**2)
    return np.asarray(np.exp(proof.clip(0, _MOST_PROOF)))


def _known(values: Floats) -> Floats:
    return np.where(np.isnan(values), 0, values)


def _light(planes: Image, field: Field, feet: Points, tops: Points, sides: Floats) -> Floats:
    seen, expected = (cv2.boxFilter(planes[channel], cv2.CV_32F, (3, 3)) for channel in (1, 4))
    light = seen / (expected + 1)
    light[expected < _DARK_INK] = np.nan
    light[[0, -1]] = light[:, [0, -1]] = np.nan  # What is sampled beyond the edge is a copy of it.
    ends = np.rint(field.to_pixels(np.stack([feet, tops], 1))).astype(int).tolist()
    for (foot, top), side in zip(ends, sides, strict=True):
        cv2.line(light, foot, top, (np.nan,), round(1.45 * side * PER_MM))
    return np.asarray(light)
