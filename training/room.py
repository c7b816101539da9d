"""Where the camera and the lights are, and how they light the sheet."""

import cv2
import numpy as np
from numpy.random import Generator

from training import tracer
from vision import finder
from vision.arrays import Floats, Points

PER_MM = 3.75
SIZE = 336  # pixels across a scene
SPAN = SIZE / PER_MM
COARSE = round(SPAN * finder.PER_MM)  # pixels across a scene as the finder sees it


def smooth_noise(across: int, rng: Generator, size: int = SIZE) -> Floats:
    coarse = rng.standard_normal((across, across), np.float32)
    return cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC)


def _bearing(rng: Generator) -> Points:
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(angle), np.sin(angle)])


class Room:
    def __init__(self, rng: Generator, handheld: bool, overhead: bool) -> None:
        """A phone in the hand is often much further from overhead than the box's camera."""
        self._rng = rng
        steep = not overhead and rng.random() < (0.5 if handheld else 0.2)
        slant = rng.uniform(0, 0.25 if overhead else 0.55)
        if steep:
            slant = 0.45 + min(1.7, rng.exponential(0.45 if handheld else 0.3))
        self.lean = _bearing(rng) * slant  # how far a thing seems to move for each millimetre of its height
        height = rng.uniform(170, 600)
        self.eye = np.append(SPAN / 2 - self.lean * height, height)
        self._glare, self.sheen = 0.0, min(0.15, rng.exponential(0.025))
        share, towards = rng.uniform(0.05, 0.9), _bearing(rng) * rng.uniform(0.1, 1.7)
        spread = rng.choice([0, rng.uniform(0.05, 0.6)])
        kind = rng.random()
        if kind < 0.15:  # The camera sees the lamp in a glossy sheet.
            share, towards = rng.uniform(0.3, 0.75), self.lean + rng.normal(0, 0.08, 2)
            self._glare, self.sheen = np.exp(rng.uniform(-2, 1.6)), rng.uniform(0.05, 0.4)
        elif kind < 0.4 and steep:  # The camera faces a window.
            share, towards = rng.uniform(0.6, 0.97), self.lean * rng.uniform(0.7, 1.6) + rng.normal(0, 0.4, 2)
            self.sheen, spread = rng.uniform(0.03, 0.2), rng.uniform(0.25, 0.8)
        elif 0.55 < kind < 0.78:  # A ceiling of lamps leaves hardly a shadow.
            share, towards, spread = rng.uniform(0.1, 0.8), towards * 0.4, rng.uniform(0.5, 1.1)
        elif kind > 0.78:  # One bare bulb, whose shadows look most like black cubes.
            share, spread = rng.uniform(0.55, 0.95), 0
        lights = [(*towards, spread, *self._tinted(share))]
        # Sunlight beside the bulb gives shadows of two colours, and the paler look like cubes.
        if kind > 0.88:
            daylight = share * rng.uniform(0.3, 0.9) * np.array([1.4, 1, 0.72]) ** rng.uniform(0.4, 1.2)
            lights.append((*_bearing(rng) * rng.uniform(0.8, 2.3), 0, *daylight))
        for _ in range(rng.choice(3, p=[0.45, 0.42, 0.13])):
            other = (
                rng.uniform(0.1, 1.2) * (1 - share) if rng.random() < 0.7 else rng.uniform(0.3, 0.9) * share
            )
            spread = rng.choice([0, rng.uniform(0.1, 0.9), rng.uniform(0.4, 0.9)])
            lights.append((*_bearing(rng) * rng.uniform(0.3, 2), spread, *self._tinted(other)))
        # Each light is the way to it, its width, and what it gives the sheet. Together they are white.
        self.lights, ambient = np.array(lights), (1 - share) * np.exp(rng.normal(0, 0.05, 3))
        total = ambient + self.lights[:, 3:].sum(0)
        self.lights[:, 3:] /= total
        self.ambient = ambient / total
        self._window = _bearing(rng) * rng.uniform(0, 0.95)
        self._unshaded = np.ones((SIZE, SIZE, 3), np.float32)
        if rng.random() < (0.15 if lights[0][2] else 0.45):
            self._unshaded -= self._shadow_from_outside()[..., None]
        self._veil = self.sheen * rng.uniform(0, 0.8)
        self.haze = self._veil * self.lights[0, 3:]  # what the sheet's own sheen adds to all of its inks

    def seen(self, place: Points) -> Points:
        """Where a point above the sheet seems to lie on it."""
        return np.asarray(self.eye[:2] + (place[:2] - self.eye[:2]) * self.eye[2] / (self.eye[2] - place[2]))

    def surroundings(self, ground: Floats) -> tracer.Surroundings:
        noise, ground = self._rng.standard_normal((64, 64)), cv2.blur(ground, (4, 4))
        return tracer.Surroundings(
            self.lights, self.ambient, self._window, self._unshaded, ground, noise, PER_MM
        )

    def light(self, paper: Floats, solids: Floats) -> tuple[Floats, Floats]:
        """The sheet in this light, without its glare and with it."""
        rng = self._rng
        sky = tracer.open_sky(solids, rng.uniform(0.3, 1.1), finder.PER_MM, COARSE)
        sky = cv2.resize(1 + (sky - 1) * np.float32(rng.uniform(0.45, 1.1)), (SIZE, SIZE))
        lit: list[Floats] = []
        for lamp in self.lights:
            share = tracer.shadows(solids, lamp[:2], lamp[2], PER_MM, SIZE)
            share = cv2.blur(share, (4, 4)) if lamp[2] else share
            share = share if lit else share * self._unshaded
            lit.append(
                cv2.transform(cv2.GaussianBlur(share, (5, 5), rng.uniform(0.4, 1.2)), np.diag(lamp[3:]))
            )
        ground = paper * sum(lit, cv2.transform(sky, np.diag(self.ambient)))
        shine = smooth_noise(2, rng).clip(-0.8, 2) * 0.4 + 1
        shine *= self._veil
        if self._glare:
            x, y = (np.arange(SIZE, dtype=np.float32) - rng.uniform(-40, SIZE + 40) for _ in range(2))
            width = rng.uniform(12, 55) * PER_MM
            shine += self._glare * 1.6 * np.outer(np.exp(-((y / width) ** 2)), np.exp(-((x / width) ** 2)))
            shine *= 1 + smooth_noise(110, rng).clip(-2, 2) * rng.choice([0, 0.15])
        return ground, ground + lit[0] * shine[..., None]

    def _shadow_from_outside(self) -> Floats:
        """That of the camera's arm, or of somebody who leans over the table."""
        rng = self._rng
        mask: Floats = (smooth_noise(3, rng) > 0.3).astype(np.float32)
        if rng.random() < 0.6:
            start, end = rng.integers(-60, SIZE + 60, (2, 2)).tolist()
            mask = cv2.line(np.zeros_like(mask), start, end, (1,), int(rng.uniform(5, 35) * PER_MM))
            cv2.circle(mask, start, int(rng.uniform(8, 35) * PER_MM), (1,), -1)
        softness = int(rng.choice([2, 3, 13, 45] if self.lights[0, 2] else [2, 2, 3, 9]))
        return cv2.blur(mask, (softness, softness))

    def _tinted(self, share: float) -> Floats:
        warmth = self._rng.uniform(-0.3, 0.4)
        return np.asarray(share * np.array([1 - warmth, 1, 1 + warmth * 0.6]))
