"""From straight above, a stack looks like one cube. Its shadow is twice as long as the other cubes'."""

from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from vision.arrays import Floats, Image, Mask, Points, sample
from vision.finder import PER_MM
from vision.reference import Field

_ENOUGH = 4  # cubes with a shadow in view, so that most of them are single
_CLEAR = 3  # times the noise; a fainter shadow says nothing
_TOO_DARK = 2  # times the other shadows' depth; this is the table or a thing
_MOST_PROOF = 6.0  # as a logarithm of odds; another lamp or a player can cast a shadow too
_TURNS = np.linspace(0, 2 * np.pi, 60, endpoint=False)
_WAYS = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
_ACROSS = np.maximum(_WAYS @ _WAYS.T - 0.75, 0)  # the ways that a shadow covers, for each way that it falls
_LENGTHS = np.arange(0.2, 1.9, 0.07)  # how far a shadow may reach for each mm of height, which is its throw
_DARK_INK = 100  # grey levels, on which a shadow does not show
_SPREAD = 1 / 900  # how a throw grows with each mm away from a lamp in the room
_SHORTEST = 0.45  # A throw shorter than this leaves too little between a cube's shadow and a stack's.


@dataclass(frozen=True)
class _Shadows:
    light: Floats  # the share of the expected light at each pixel, or not a number where a cube is in the way
    field: Field
    feet: Points
    sides: Floats

    def place(self, throws: Points, times: float, beyond: float, aside: float = 0) -> Points:
        """For each cube, a multiple of its throw from its foot, then some sides further on and across."""
        ways = throws / (np.hypot(throws[..., :1], throws[..., 1:]) + 1e-6)
        steps = times * throws + beyond * ways + aside * ways[..., ::-1] * (1, -1)
        return np.asarray(self.feet + steps * self.sides[:, None])

    def at(self, places: Points) -> Floats:
        pixels = self.field.to_pixels(places).astype(np.float32).reshape(-1, len(self.feet), 2)
        return sample(self.light, pixels).reshape(places.shape[:-1])

    def lamp(self) -> tuple[Points, Floats]:
        """Each cube's throw, and by how much the light steps up at the tips of the shadows."""
        spread = (self.feet - self.feet.mean(0)) * _SPREAD
        ring = np.array(
            [self.at(self.place(0.8 * _WAYS[:, None] + spread, 0, far)) for far in (0.85, 1.1, 1.35)]
        )
        # The light also brightens all round a cube, with the distance from it.
        light = np.nan_to_num(ring - _mean(ring, 1)[:, None]).clip(-0.3, 0.3).sum((0, 2))
        guesses = _LENGTHS[:, None, None] * _WAYS[(_ACROSS @ light).argmin()] + spread
        steps = self.at(self.place(guesses, 1, 0.8)) - self.at(self.place(guesses, 1, 0.4))
        best = np.nan_to_num(steps).clip(-0.3, 0.3).sum(1).argmax()
        return guesses[best], steps[best][np.isfinite(steps[best])]

    def of_another(self, places: Points, throws: Points) -> Mask:
        away, reach = places[:, None] - self.feet, throws * self.sides[:, None]
        along = ((away * reach).sum(2) / ((reach**2).sum(1) + 1e-6)).clip(0, 1)
        shaded = np.linalg.norm(away - along[..., None] * reach, axis=2) < 0.85 * self.sides
        return np.asarray((shaded & ~np.eye(len(self.feet), dtype=bool)).any(1))


def odds_by_shadow(planes: Image, field: Field, feet: Points, tops: Points, sides: Floats) -> Floats:
    """For each cube, how many times likelier its shadow is if it stands on another."""
    no_telling = np.ones(len(feet))
    if len(feet) < _ENOUGH:
        return no_telling
    shadows = _Shadows(_light(planes, field, feet, tops, sides), field, feet, sides)
    throws, steps = shadows.lamp()
    # Half way between the tip of a cube's shadow and that of a stack's.
    probes = shadows.place(throws, 1.5, 0.55)
    left, *middle, right = (
        shadows.at(shadows.place(throws, 1.5, 0.55, aside)) for aside in (-1.1, -0.15, 0.15, 1.1)
    )
    darkness = np.fmin(left, right) - np.max(middle, axis=0)
    darkness[shadows.of_another(probes, throws) | (np.linalg.norm(throws, axis=1) < _SHORTEST)] = np.nan
    seen = darkness[np.isfinite(darkness)]
    if min(len(steps), len(seen)) < _ENOUGH:
        return no_telling
    depth, usual = median(steps.tolist()), median(seen.tolist())
    noise = max(0.015, depth / 6, 1.5 * median(abs(seen - usual).tolist()))
    if depth < _CLEAR * noise:
        return no_telling
    # A word or another cube's corner is dark too, but not all the way from one tip to the other.
    along = np.max([shadows.at(shadows.place(throws, times, 0.4)) for times in (1.2, 1.5, 1.8)], axis=0)
    at_least = np.minimum(darkness, np.minimum(left, right) - along)
    at_least[darkness > _TOO_DARK * depth] = np.nan
    proof = np.nan_to_num((at_least - usual - depth / 2) * depth / noise**2)
    return np.asarray(np.exp(proof.clip(0, _MOST_PROOF)))


def _mean(values: Floats, axis: int) -> Floats:
    return np.asarray(np.nansum(values, axis) / np.maximum(np.isfinite(values).sum(axis), 1))


def _light(planes: Image, field: Field, feet: Points, tops: Points, sides: Floats) -> Floats:
    seen, expected = (cv2.boxFilter(planes[channel], cv2.CV_32F, (3, 3)) for channel in (1, 4))
    light = seen / (expected + 1)
    light[expected < _DARK_INK] = np.nan
    light[[0, -1]] = light[:, [0, -1]] = np.nan  # What is sampled beyond the edge is a copy of it.
    ends = np.rint(field.to_pixels(np.stack([feet, tops], 1))).astype(int).tolist()
    for (foot, top), side in zip(ends, sides, strict=True):
        cv2.line(light, foot, top, (np.nan,), round(1.45 * side * PER_MM))
    return np.asarray(light)
