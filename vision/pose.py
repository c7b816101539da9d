"""Where each millimetre of a sheet is in the picture."""

from collections.abc import Mapping
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Image, Mask, Points, as_complex, sample
from vision.finder import PER_MM
from vision.flattening import Flattening
from vision.lens import Lens
from vision.pyramid import Pyramid
from vision.reference import Reference

_MESH = 8  # pixels of the field between the points at which the pose is worked out
_REACH = 45  # mm over which paper bends
_LOOSEST = 2.5  # mm of doubt in the fit, past which cells could be mistaken for their neighbours
_COARSEST = 1.2  # px a millimetre


class Bend:
    """How far the paper's folds move each place, smoothed between the places where that was measured."""

    def __init__(self, places: Points, shifts: Points) -> None:
        self._places = self._scaled(places)
        kernel, noise = self._kernel(places).astype(float), np.full(len(places), 0.12)
        inverse = np.linalg.inv(kernel + np.diag(noise))
        weights, leeway = inverse @ shifts, 1 / np.diag(inverse) - noise  # which its neighbours leave to each
        # A cube or a finger drags its landmark: trust those that their neighbours predict.
        for _ in range(3):
            surprise = (weights**2).sum(1) * (leeway + noise) ** 2
            noise = 0.06 * (1 + surprise / 0.35) ** 2
            weights = np.linalg.solve(kernel + np.diag(noise), shifts)
        self._weights = weights.astype(np.float32)
        self.agreed: Mask = surprise < 0.5
        self.most = float(abs(as_complex(kernel @ weights)).max())  # mm

    def at(self, places: Points) -> Points:
        return np.asarray(self._kernel(places) @ self._weights)

    def _kernel(self, places: Points) -> Floats:
        away = abs(self._scaled(places)[:, None] - self._places)
        return np.asarray((1 + away) * np.exp(-away))

    @staticmethod
    def _scaled(places: Points) -> Floats:
        return np.asarray(as_complex(places) * (1.7 / _REACH), np.complex64)


class Pose:
    """Good for every frame in which it `holds`."""

    def __init__(
        self,
        reference: Reference,
        lens: Lens,
        markers: Mapping[int, Points],
        bend: Bend | None = None,
        error: float = 0,
    ) -> None:
        self.reference = reference
        self.lens = lens
        self.markers = dict(markers)
        self.px_per_mm = lens.px_per_mm
        self.error = error  # mm by which parts of a creased or crookedly taped sheet may be misplaced
        self._bend = bend
        self._marker_looks: Floats | None = None

    @property
    def outline(self) -> Points:
        """The sheet's corners in pixels, clockwise from its top left."""
        return self.to_picture(np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * self.reference.layout.size)

    def to_picture(self, places: Points) -> Points:
        places = np.asarray(places, float)
        if self._bend:
            places = places + self._bend.at(places.reshape(-1, 2)).reshape(places.shape)
        return self.lens.to_picture(places).astype(np.float32)

    def remember(self, image: Image) -> None:
        """Note how the markers look, for `holds`."""
        if self.markers:
            self._marker_looks = self._look_at_markers(image)

    def holds(self, image: Image) -> bool:
        """Whether most markers are still within about half a millimetre of where they were."""
        if self._marker_looks is None or image.shape[1::-1] != self.lens.size:
            return False
        likeness = (self._look_at_markers(image) * self._marker_looks).sum(1)
        still, slipped = (likeness > 0.9).sum(), ((likeness > 0.55) & (likeness <= 0.9)).sum()
        return bool(still >= max(3, len(likeness) / 2) and slipped <= len(likeness) / 4)

    def flatten(self, image: Image, px_per_mm: float) -> Image:
        """The whole sheet, seen from straight above."""
        width, height = (max(1, round(side * px_per_mm)) for side in self.reference.layout.size)
        mesh = self._mesh(np.zeros(2), np.array(self.reference.layout.size), (24, 24))
        return Flattening(mesh, (width, height), self.px_per_mm / px_per_mm).of(Pyramid(image))

    def field(self, image: Image | Pyramid, grey: bool = False) -> Image:
        """The part with the cells, at the network's scale."""
        return self._of_field.of(Pyramid.of(image), grey)

    @cached_property
    def viewpoints(self) -> tuple[Points, Floats, Floats]:
        return self.lens.viewpoints()

    @cached_property
    def lean(self) -> Floats:
        """For the network, as seen from the likeliest viewpoint."""
        nadirs, heights, costs = self.viewpoints
        best = costs.argmin()
        return np.asarray((self.reference.field.nodes - nadirs[best, :, None, None]) / heights[best])

    @cached_property
    def unseen(self) -> Mask:
        """For each cell, whether it is out of the picture, too small in it, or too far from any marker."""
        field = self.reference.field
        pixels = self.lens.to_picture(field.corners)
        outside = np.logical_or.reduceat(((pixels < 0) | (pixels > self.lens.size)).ravel(), 2 * field.firsts)
        here, *beside = as_complex(self.lens.to_picture(field.middles + np.eye(3, 2, -1)[:, None]))
        coarse = abs(beside - here).min(0) < _COARSEST
        return np.asarray(outside | coarse | (self.lens.doubt(field.middles) > _LOOSEST))

    @cached_property
    def _of_field(self) -> Flattening:
        field = self.reference.field
        rows, columns = field.shape
        mesh = self._mesh(field.origin, np.array([columns, rows]) / PER_MM, (columns // _MESH, rows // _MESH))
        return Flattening(mesh, (columns, rows), self.px_per_mm / PER_MM)

    def _mesh(self, origin: Points, span: Points, count: tuple[int, int]) -> Points:
        """The pixels at the middles of a grid of squares, with one more square all round."""
        x, y = ((np.arange(-1, n + 1) + 0.5) / n for n in count)
        places = np.empty((len(y), len(x), 2))
        places[..., 0], places[..., 1] = x * span[0] + origin[0], y[:, None] * span[1] + origin[1]
        if self._bend:  # Paper bends gently, so every other place is enough.
            sparse = cv2.resize(places, (len(x) // 2, len(y) // 2))
            shifts = self._bend.at(sparse.reshape(-1, 2)).reshape(sparse.shape)
            places += cv2.resize(shifts, (len(x), len(y)))
        return self.lens.to_picture(places).astype(np.float32)

    @cached_property
    def _marker_map(self) -> Floats:
        x, y = (axis.reshape(-1, 1) for axis in np.meshgrid(*[np.linspace(-0.1, 1.1, 20)] * 2))
        weights = np.hstack([(1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y])
        return np.asarray(weights @ np.array(list(self.markers.values())), np.float32)

    def _look_at_markers(self, image: Image) -> Floats:
        looks = cv2.cvtColor(sample(image, self._marker_map), cv2.COLOR_BGR2GRAY).astype(np.float32)
        looks -= looks.mean(1, keepdims=True)
        return np.asarray(looks / (np.linalg.norm(looks, axis=1, keepdims=True) + 1e-6))
