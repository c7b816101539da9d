"""How a flat sheet appears through a lens: a homography, then barrel distortion."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import cv2
import numpy as np

from vision.arrays import Floats, Points, as_complex, as_points

_UNIT = 100  # Millimetres are divided by this, and pixels by half the longer side, to keep sums near 1.
_BARREL_SPREAD = 0.08
_SETTLED = 1  # The fit has moved by less than its own doubt.
_FOCAL_LENGTHS = np.geomspace(0.7, 3.6, 28)  # from 110 to 31 degrees wide
_CROPPED = 8  # the cost of supposing that a picture was cropped, which few are
# Each is a focal length, and how far off the lens's axis the picture's middle is.
_CROPS = np.array(list(product(np.geomspace(1.2, 12, 20), *[np.linspace(-0.5, 0.5, 11)] * 2)))


@dataclass(frozen=True)
class Lens:
    size: tuple[int, int]  # the picture's width and height
    middle: Points  # of the sheet
    terms: Floats  # eight of the homography, and the barrel
    covariance: Floats

    @property
    def _half(self) -> float:
        return max(self.size) / 2

    @cached_property
    def px_per_mm(self) -> float:
        """At the middle of the sheet."""
        x, y, barrel = self.terms[[2, 5, 8]].tolist()
        bulge = barrel * (x * x + y * y)
        return float(abs(self._determinant * (1 - bulge) / (1 + bulge) ** 3) ** 0.5 * self._half / _UNIT)

    def to_picture(self, places: Points) -> Points:
        straight, _depth, squeeze = self._project(places)
        return as_points(
            straight * (self._half / np.maximum(squeeze, 0.3)) + (complex(*self.size) - 1 - 1j) / 2
        )

    @property
    def mirrored(self) -> bool:
        return self._determinant < 0

    @property
    def possible(self) -> bool:
        """Whether a camera could see the whole sheet so: it has an area, and no part is near the horizon."""
        return bool(
            np.isfinite(self.terms).all()
            and abs(self._determinant) >= 1e-6
            and abs(self.terms[6:8]) @ self.middle <= 0.8 * _UNIT
        )

    @property
    def _determinant(self) -> float:
        a, b, c, d, e, f, g, h, _barrel = self.terms.tolist()
        return float((a - c * g) * (e - f * h) - (b - c * h) * (d - f * g))

    @property
    def _matrix(self) -> Floats:
        return np.append(self.terms[:8], 1).reshape(3, 3)

    def moved(self, turn: Floats, shift: Points | float = 0) -> "Lens":
        """For the sheet turned or mirrored about its middle by a 2 by 2 matrix, then slid by millimetres."""
        motion = np.eye(3)
        motion[:2, :2], motion[:2, 2] = turn, np.divide(shift, _UNIT)
        matrix = self._matrix @ motion
        return replace(self, terms=np.append(matrix.ravel()[:8] / matrix[2, 2], self.terms[8]))

    def shifts(self, places: Points, pixels: Points) -> Points:
        """How far each place must move on the sheet to be seen at its pixel."""
        here, across, down = as_complex(self.to_picture(places + np.eye(3, 2, -1)[:, None]))
        across, down, miss = across - here, down - here, as_complex(pixels) - here
        return as_points(
            ((miss.conj() * down).imag + 1j * (across.conj() * miss).imag) / (across.conj() * down).imag
        )

    def doubt(self, places: Points) -> Floats:
        """How far off the fit may be at these places, in millimetres."""
        slopes = self._slopes(places)
        variance = ((slopes @ self.covariance) * slopes).sum((1, 2))
        return np.asarray(np.sqrt(abs(variance)) * self._half / self.px_per_mm)

    def refitted(self, places: Points, pixels: Points, error: float, rounds: int = 3) -> "Lens":
        """The best fit to points that are each about `error` millimetres off, or a few of them more."""
        lens, spread = self, error * self.px_per_mm / self._half
        for _ in range(rounds):
            misses = (pixels - lens.to_picture(places)) / (spread * self._half)
            weights = np.repeat(1 / np.sqrt(1 + (misses**2).sum(1) / 25), 2)
            slopes = lens._slopes(places).reshape(-1, 9) * (weights / spread)[:, None]
            normal, pull = slopes.T @ slopes + np.eye(9) * 1e-6, slopes.T @ (misses.ravel() * weights)
            normal[8, 8] += _BARREL_SPREAD**-2
            pull[8] -= lens.terms[8] * _BARREL_SPREAD**-2
            covariance = np.linalg.inv(normal)
            lens = replace(lens, terms=lens.terms + (step := covariance @ pull), covariance=covariance)
            if step @ pull < _SETTLED:
                break
        return lens

    def viewpoints(self) -> tuple[Points, Floats, Floats]:
        """Where the camera may be: the spot under it, its height, and how unlikely each is.

        A sheet seen square on looks the same from near with a wide lens as from far with a long one.
        """
        nadirs, heights, costs = self._seen_with(_FOCAL_LENGTHS, np.zeros(2))
        usual = np.interp(self.terms[8], (0.02, 0.08), (1.7, 1.1))
        costs += (np.log(_FOCAL_LENGTHS / usual) / 0.25) ** 2
        if costs.min() < _CROPPED:
            return nadirs, heights, costs
        # No usual lens fits, so the picture may have been cut from a larger one.
        focal_lengths, middles = _CROPS[:, 0], _CROPS[:, 1:] * _CROPS[:, :1]
        more_nadirs, more_heights, more_costs = self._seen_with(focal_lengths, middles)
        more_costs += _CROPPED + (_CROPS[:, 1:] ** 2).sum(1) / 0.3**2
        costs = np.append(costs, more_costs)
        best = np.argsort(costs)[: 3 * len(_FOCAL_LENGTHS)]
        return np.vstack([nadirs, more_nadirs])[best], np.append(heights, more_heights)[best], costs[best]

    def _seen_with(self, focal_lengths: Floats, middles: Points) -> tuple[Points, Floats, Floats]:
        """As `viewpoints`, for lenses that point at these places in the picture, by their fit alone."""
        rows = self._matrix
        flat = (as_complex(rows[:2].T) - as_complex(middles[..., None, :]) * rows[2]) / focal_lengths[:, None]
        # The products of the sheet's two axes and its middle, as each camera has them.
        dots = (flat[:, :, None] * flat[:, None].conj()).real + rows[2, :, None] * rows[2]
        across, down = np.sqrt(dots[:, 0, 0]), np.sqrt(dots[:, 1, 1])
        slant, scale = dots[:, 0, 1] / (across * down), np.sqrt(across * down)
        u, v, square = dots[:, 0, 2] / (across * scale), dots[:, 1, 2] / (down * scale), 1 - slant**2
        x, y = (slant * v - u) / square, (slant * u - v) / square
        heights = np.sqrt(abs(dots[:, 2, 2] / scale**2 + x * u + y * v) / square)
        skew = slant**2 + np.log(across / down) ** 2
        return as_points(x + 1j * y) * _UNIT + self.middle, heights * _UNIT, skew / 0.008**2

    def _project(self, places: Points) -> tuple[Floats, Floats, Floats]:
        """Where a straight lens shows each place, as x + iy; its depth; and how the barrel squeezes it."""
        flat = (as_complex(places) - complex(*self.middle)) / _UNIT
        a, b, c, d, e, f, g, h, barrel = self.terms.tolist()
        depth = g * flat.real + h * flat.imag + 1
        straight = (complex(a, d) * flat.real + complex(b, e) * flat.imag + complex(c, f)) * (1 / depth)
        return straight, depth, 1 + barrel * (straight * np.conj(straight)).real

    def _slopes(self, places: Points) -> Floats:
        """How each projected point moves with each term."""
        straight, depth, squeeze = self._project(places)
        flat = np.ones((3, len(places)))
        flat[:2] = (places - self.middle).T / _UNIT
        flat /= depth
        moves = np.concatenate([flat, 1j * flat, -straight * flat[:2]])
        outwards = 2 * self.terms[8] * (moves * straight.conj()).real
        slopes = (
            np.vstack([moves * squeeze - straight * outwards, -straight * abs(straight) ** 2]) / squeeze**2
        )
        return as_points(slopes).transpose(1, 2, 0)


def fit_lens(
    places: Points, pixels: Points, size: tuple[int, int], middle: Points, error: float = 0.35
) -> Lens | None:
    """None if no camera could see these places at these pixels, not even in a mirror."""
    target = (pixels - (np.array(size) - 1) / 2) / (max(size) / 2)
    matrix = cv2.findHomography((places - middle) / _UNIT, target)[0]
    if matrix is None:
        return None
    lens = Lens(size, middle, np.append(matrix.ravel()[:8], 0), np.zeros((9, 9)))
    if not lens.possible:
        return None
    return lens.refitted(places, pixels, error) if len(places) > 4 else lens
