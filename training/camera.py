"""What a printer and a camera do to a scene, and how far the reader's idea of the empty sheet is out."""

import cv2
import numpy as np
from numpy.random import Generator

from training.room import COARSE, PER_MM, SIZE, SPAN, Room, smooth_noise
from vision.arrays import Floats, Image, Points, sample
from vision.network import WHITE

_PAPER = 0.835  # the share of light that blank paper gives back
_LINEAR = (np.arange(256, dtype=np.float32) / 255) ** 2.2
_GRID = np.dstack(np.meshgrid(*[np.arange(COARSE, dtype=np.float32)] * 2))


class Camera:
    """With a sheet of `our_own` the reader knows well what white is, and what the artwork looks like."""

    def __init__(self, rng: Generator, our_own: bool, art: Image) -> None:
        self._rng, self._our_own = rng, our_own
        self._grey_print = our_own and rng.random() < 0.12
        strength = 1 if rng.random() < 0.8 else rng.uniform(0.45, 1)
        ink = (1 - strength + strength * _LINEAR[:, None]) ** rng.uniform(
            0.85, 1.25, 1 if self._grey_print else 3
        )
        black = 0.035 if our_own else rng.uniform(0.002, 0.035)
        self._inks = (black + (_PAPER - black) * ink * np.ones(3)).astype(np.float32).reshape(256, 1, 3)
        self._level = rng.choice(
            [rng.uniform(0.07, 0.45), rng.uniform(0.45, 1), rng.uniform(1, 1.3)], p=[0.2, 0.7, 0.1]
        )
        if not our_own and rng.random() < 0.5:  # A camera opens up for a dark board, and burns the cubes.
            self._level = np.clip(rng.uniform(0.1, 0.3) / self.printed(art).mean(), 0.8, rng.uniform(1.5, 4))
        warmth = rng.uniform(-0.3, 1) * rng.choice([0.06, 0.32])
        self._gain = np.diag([1 - 1.3 * warmth, 1, 1 + warmth]) * self._level / _PAPER
        self._contrast = rng.uniform(0, 0.7)
        self._saturation = _saturation(rng.uniform(-0.2, 0.25 if our_own else 0.4))

    def printed(self, art: Image) -> Floats:
        """The share of light that the artwork gives back."""
        if self._grey_print:
            art = cv2.cvtColor(cv2.cvtColor(art, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        return cv2.LUT(art, self._inks)

    def develop(self, light: Floats, expected: Image, room: Room) -> tuple[Image, Image]:
        """The picture and, at the finder's scale, the empty sheet, both as `vision.light` levels them."""
        rng = self._rng
        white = self._tone(np.full((1, 1, 3), _PAPER, np.float32))[0, 0]
        error, cast = (0.035, 0.012) if self._our_own else (0.1, 0.028)
        gain = (
            WHITE / white * np.exp(rng.normal(0 if self._our_own else 0.03, error) + rng.normal(0, cast, 3))
        )
        picture = cv2.transform(self._picture(light, room.lean), np.diag(gain / 255))
        empty = self._misjudged(self._tone(self.printed(expected) + room.haze.astype(np.float32)))
        return picture, cv2.convertScaleAbs(cv2.transform(empty, np.diag(gain)).clip(0))

    def _tone(self, linear: Floats) -> Floats:
        image = cv2.pow(cv2.transform(linear, self._gain).clip(1e-5, 1), 1 / 2.2)
        image = cv2.addWeighted(image, 1 - self._contrast, image * image * (3 - 2 * image), self._contrast, 0)
        return cv2.transform(image, self._saturation).clip(0, 1)

    def _picture(self, light: Floats, lean: Points) -> Image:
        rng = self._rng
        if rng.random() < 0.35:  # Paper has fibres, paint has a grain, and a print has its dots.
            grain = rng.standard_normal((SIZE, SIZE), np.float32) * min(0.2, rng.exponential(0.07))
            light = light * np.exp(grain * (0.7 + 0.3 * smooth_noise(20, rng)))[..., None]
        blur = rng.uniform(0.08, 0.26) if rng.random() < 0.82 else rng.uniform(0.26, 0.55)
        across, down = blur * PER_MM * np.sqrt(1 + lean**2 / 2)
        light = cv2.GaussianBlur(light, (0, 0), across, sigmaY=down)
        if rng.random() < (0.2 if self._our_own else 0.6):  # The sheet fills little of the picture.
            fewer = int(rng.uniform(0.45, 0.9) * SIZE)
            light = cv2.resize(light, (fewer, fewer), interpolation=cv2.INTER_AREA)
        noise = rng.standard_normal(light.shape, np.float32) * float(
            rng.uniform(0, rng.choice([0.01, 0.01, 0.03])) / self._level**0.7
        )
        image = self._tone(light + noise * cv2.sqrt(cv2.max(light, 0) + 0.03))
        if rng.random() < 0.2:  # Smoothing or shrinking a finished picture makes its dark things look wider.
            image = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.4, 0.9))
        sharpening = rng.uniform(0, 0.9 if self._our_own else 1.6) * (rng.random() < 0.8)
        soft = cv2.GaussianBlur(image, (7, 7), rng.uniform(0.7, 1.5))
        image = cv2.addWeighted(image, 255 * (1 + sharpening), soft, -255 * sharpening, 0, dtype=cv2.CV_8U)
        if rng.random() < 0.75:
            colour = cv2.IMWRITE_JPEG_SAMPLING_FACTOR_420
            if rng.random() < 0.3:
                colour = cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444
            quality = int(rng.integers(75, 98))
            options = [cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, colour]
            image = np.asarray(cv2.imdecode(cv2.imencode(".jpg", image, options)[1], cv2.IMREAD_COLOR))
        return cv2.resize(image, (SIZE, SIZE), interpolation=cv2.INTER_CUBIC)

    def _misjudged(self, empty: Floats) -> Floats:
        """Out of register and off colour. A photograph of a board is also soft, and unevenly lit."""
        rng = self._rng
        rough = 0.0 if self._our_own else rng.random()
        slip = rng.choice([0.12, 0.3, 0.6], p=[0.5, 0.35, 0.15]) * (1 + rough) * COARSE / SPAN
        drift = np.dstack([smooth_noise(int(rng.integers(2, 5)), rng, COARSE) for _ in range(2)])
        empty = cv2.GaussianBlur(
            sample(empty, _GRID + drift * np.float32(slip)), (0, 0), 0.4 + rough**3 * 1.2
        )
        error = np.eye(3) * rng.normal(1, 0.06 + 0.04 * rough) + rng.normal(0, 0.02, (3, 3))
        mean = empty.mean((0, 1)) if rough else np.ones(3)
        error = error @ _saturation(rng.normal(0, 0.05 + 0.2 * rough))
        empty = cv2.transform(empty, np.column_stack([error, mean - error @ mean]))
        if rough:
            empty = empty + np.sin(empty[..., rng.permutation(3)] * 7 + rng.uniform(0, 7)) * rng.normal(
                0, 0.04 * rough, 3
            )
            empty *= np.exp(smooth_noise(int(rng.integers(2, 9)), rng, COARSE) * 0.1 * rough)[..., None]
            empty += (smooth_noise(3, rng, COARSE) * 0.05 * rough)[..., None]
        return empty.astype(np.float32)


def _saturation(more: float) -> Floats:
    return np.eye(3) * (1 + more) - more / 3
