"""Where each millimetre of a sheet is in the picture."""

from collections.abc import Mapping
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Image, Mask, Points, sample
from vision.finder import PER_MM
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
        self._places = places.astype(np.float32)
        kernel = self._kernel(places).astype(float)
        noise = np.full(len(places), 0.12)
        # A cube or a finger drags its landmark: trust those that their neighbours predict.
        for _ in range(3):
            inverse = np.linalg.inv(kernel + np.diag(noise))
            self._weights = inverse @ shifts
            surprise = ((self._weights / np.diag(inverse)[:, None]) ** 2).sum(1)
            noise = 0.06 * (1 + surprise / 0.35) ** 2
        self._weights = np.linalg.solve(kernel + np.diag(noise), shifts)
        self.agreed: Mask = surprise < 0.5

    def at(self, places: Points) -> Points:
        return np.asarray(self._kernel(places) @ self._weights)

    def _kernel(self, places: Points) -> Floats:
        x, y = places.astype(np.float32).T[..., None]
        away = np.sqrt((x - self._places[:, 0]) ** 2 + (y - self._places[:, 1]) ** 2) * (1.7 / _REACH)
        return np.asarray((1 + away) * np.exp(-away))


class Pose:
    """Good for every frame in which it `holds`."""

    def __init__(
        self, reference: Reference, lens: Lens, markers: Mapping[int, Points], bend: Bend | None = None
    ) -> None:
        self.reference = reference
        self.lens = lens
        self.markers = dict(markers)
        self.px_per_mm = lens.px_per_mm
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
        pixels, halvings = pixel_map(mesh, (width, height), self.px_per_mm / px_per_mm)
        return sample(Pyramid(image).colour(halvings), pixels)

    def field(self, image: Image | Pyramid, grey: bool = False) -> Image:
        """The part with the cells, at the network's scale."""
        (pixels, halvings), picture = self._field_map, Pyramid.of(image)
        return sample(picture.grey(halvings) if grey else picture.colour(halvings), pixels)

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
        boxes = self.reference.field.boxes
        middles = (boxes[:, :2] + boxes[:, 2:]) / 2
        outlines = self.reference.field.outlines
        pixels = self.lens.to_picture(np.concatenate(outlines))
        outside = ((pixels < 0) | (pixels > self.lens.size)).any(1)
        outside = np.logical_or.reduceat(outside, np.cumsum([0, *map(len, outlines[:-1])]))
        steps = self.lens.to_picture(middles[:, None] + np.eye(2)) - self.lens.to_picture(middles)[:, None]
        coarse = np.linalg.norm(steps, axis=2).min(1) < _COARSEST
        return np.asarray(outside | coarse | (self.lens.doubt(middles) > _LOOSEST))

    @cached_property
    def _field_map(self) -> tuple[Floats, int]:
        field = self.reference.field
        rows, columns = field.shape
        mesh = self._mesh(field.origin, np.array([columns, rows]) / PER_MM, (columns // _MESH, rows // _MESH))
        return pixel_map(mesh, (columns, rows), self.px_per_mm / PER_MM)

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


def pixel_map(mesh: Points, size: tuple[int, int], shrink: float) -> tuple[Floats, int]:
    """A map for each pixel, and how often to halve the picture first so that none of it is skipped."""
    halvings = max(0, int(np.log2(shrink / 1.15)))
    mesh = (mesh + 0.5) / 2**halvings - 0.5
    left, top = (round(side / (n - 2)) for side, n in zip(size, mesh.shape[1::-1], strict=True))
    whole = cv2.resize(mesh, (size[0] + 2 * left, size[1] + 2 * top))
    return whole[top : top + size[1], left : left + size[0]].copy(), halvings
