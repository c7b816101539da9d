"""What an empty sheet looks like, prepared once for every picture of it."""

from collections.abc import Callable
from functools import cached_property

import cv2
import numpy as np

from vision import closeup, edges, finder, network
from vision.arrays import Floats, Image, Points, as_complex, as_points, sample
from vision.finder import PER_MM, STEP, STRIDE
from vision.network import WHITE
from vision.sheet import Layout

_MARGIN = 9  # mm round the cells, into which a cube may lean
_TRACK_EVERY = 40  # pixels; closer landmarks follow a fold no better
TRACK_WINDOW = 23
_LOOK = (np.mgrid[-10:11:2, -10:11:2].T @ (1, 1j)).ravel().astype(np.complex64)  # pixels from a spot
_MOST_PATCHES = 600
_DARK = 77  # grey levels


class Reference:
    """`draw(px_per_mm)` gives a BGR picture of the whole sheet. It is not called until it is needed."""

    def __init__(self, layout: Layout, draw: Callable[[float], Image]) -> None:
        self.layout = layout
        self.name = layout.name
        self.marker_ids = frozenset(marker.id for marker in layout.markers)
        self._draw = draw

    def prepare(self) -> None:
        """Do now what would slow the first reading."""
        if "field" not in self.__dict__:
            finder.run(np.zeros((6, *self.field.shape), np.uint8), self.field.nodes)
            network.run("glance", closeup.blanks())
            network.run("closeup", closeup.blanks())
            network.run("edges", edges.blanks())

    @cached_property
    def field(self) -> "Field":
        return Field(self.layout, self._draw(3 * PER_MM))


class Field:
    """The part of the sheet that has cells, at the finder's scale."""

    def __init__(self, layout: Layout, drawn: Image) -> None:
        self.outlines = [np.array(cell.outline, np.float32) for cell in layout.cells]
        self.boxes = np.array([(*outline.min(0), *outline.max(0)) for outline in self.outlines])
        self.middles = (self.boxes[:, :2] + self.boxes[:, 2:]) / 2
        self.corners = np.concatenate(self.outlines)
        self.firsts = np.cumsum([0, *map(len, self.outlines[:-1])])  # of each cell's corners
        low, high = self.boxes[:, :2].min(0) - _MARGIN, self.boxes[:, 2:].max(0) + _MARGIN
        across = np.ceil((high - low) * PER_MM / (2 * STRIDE)).astype(int) * 2 * STRIDE
        self.origin: Points = (low + high - across / PER_MM) / 2
        self.shape = (int(across[1]), int(across[0]))
        self.artwork = artwork = self._cropped(drawn, layout)
        self.dark = bool(artwork.mean() < _DARK)
        places = self.to_sheet(np.arange(max(self.shape))[:, None])
        inside = (places > 1.5) & (places < np.array(layout.size) - 1.5)
        on_sheet = inside[: self.shape[0], 1, None] & inside[: self.shape[1], 0]
        at_nodes = np.s_[STRIDE // 2 :: STRIDE, STRIDE // 2 :: STRIDE]
        self.on_sheet, self.table = on_sheet[at_nodes].copy(), ~on_sheet  # by nodes, and by pixels
        self.nodes: Floats = (np.indices(self.on_sheet.shape)[::-1] + 0.5) * STEP + self.origin[:, None, None]
        self.cells = np.full(self.shape, -1, np.int16)
        for index, outline in enumerate(self.outlines):
            cv2.fillPoly(
                self.cells, [np.rint(self.to_pixels(outline) * 16).astype(np.int32)], (index,), shift=4
            )
        self.on_cells = self.cells[at_nodes] >= 0
        self.fine_print = fine_print(artwork[..., 1]) * (self.cells >= 0) * np.float32(WHITE / 255)
        self.lines = lines_of(cv2.cvtColor(artwork, cv2.COLOR_BGR2GRAY))
        self.landmarks = _landmarks(self.lines)
        self.landmark_looks = looks_of(self.lines, self.landmarks) if len(self.landmarks) else np.empty(0)
        self.patches = _plain_patches(artwork, on_sheet)
        self.patch_colours = np.vstack(
            [artwork[tuple(self.patches)].T / 255, np.ones(self.patches.shape[1])]
        ).copy()

    def to_sheet(self, pixels: Points) -> Points:
        return (pixels + 0.5) / PER_MM + self.origin

    def to_pixels(self, places: Points) -> Points:
        return np.asarray((places - self.origin) * PER_MM - 0.5)

    def nearest(self, places: Points) -> tuple[Points, Points]:
        """The row and the column of the pixel nearest to each place."""
        x, y = np.moveaxis(np.rint(self.to_pixels(places)).astype(int), -1, 0)
        return y.clip(0, self.shape[0] - 1), x.clip(0, self.shape[1] - 1)

    def _cropped(self, drawn: Image, layout: Layout) -> Image:
        scale = np.array(drawn.shape[1::-1]) / layout.size
        step = scale / (3 * PER_MM)
        place = np.column_stack([np.diag(step), self.origin * scale + step / 2 - 0.5])
        size = (self.shape[1] * 3, self.shape[0] * 3)
        fine = cv2.warpAffine(
            drawn, place, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, borderMode=cv2.BORDER_REPLICATE
        )
        artwork = cv2.GaussianBlur(
            cv2.resize(fine, self.shape[::-1], interpolation=cv2.INTER_AREA), (3, 3), 0.5
        )
        # A page that is itself a photograph has no pure white.
        white = np.percentile(drawn[::4, ::4].reshape(-1, 3), 99.7, axis=0)
        return cv2.transform(artwork, np.diag(255 / np.maximum(white, max(128, white.max() * 0.85))))


def fine_print(plane: Image) -> Floats:
    return np.asarray(plane - cv2.boxFilter(plane, cv2.CV_32F, (5, 5)))


def lines_of(grey: Image) -> Image:
    """Fine detail, whatever the light, and with a cube's strong edges no louder than a faint line."""
    detail = cv2.divide(grey, cv2.blur(grey, (7, 7)), scale=128)
    return cv2.GaussianBlur(cv2.LUT(detail, _LOUDER), (5, 5), 1)


_LOUDER = np.interp(np.arange(256), (112, 144), (1, 255)).astype(np.uint8)


def looks_of(lines: Image, spots: Points) -> Floats:
    """A row of the detail round each spot. The product of two rows says how alike they are, up to 1."""
    looks = sample(lines, as_points(as_complex(spots).astype(np.complex64)[:, None] + _LOOK)).astype(
        np.float32
    )
    looks -= looks.mean(1, keepdims=True)
    return np.asarray(looks / (np.linalg.norm(looks, axis=1, keepdims=True) + 1e-6))


def _landmarks(lines: Image) -> Points:
    """In each square of a grid, the spot that is easiest to follow."""
    strength = cv2.cornerMinEigenVal(lines, TRACK_WINDOW - 6)
    edge, reach = TRACK_WINDOW // 2 + 1, _TRACK_EVERY * 2 // 3
    spots = []
    for y in range(edge, lines.shape[0] - edge, _TRACK_EVERY):
        for x in range(edge, lines.shape[1] - edge, _TRACK_EVERY):
            _, best, _, (dx, dy) = cv2.minMaxLoc(strength[:-edge, :-edge][y : y + reach, x : x + reach])
            if best > 0.001:
                spots.append((x + dx, y + dy))
    return np.array(spots, np.float32).reshape(-1, 2)


def _plain_patches(artwork: Image, on_sheet: Image) -> Points:
    """Rows and columns of pixels whose colour survives a slight slip, spread over the sheet."""
    spread = cv2.morphologyEx(artwork, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(2) + ~on_sheet * 999
    rows, columns = (n // 8 for n in spread.shape)
    blocks = spread.reshape(rows, 8, columns, 8).transpose(0, 2, 1, 3).reshape(rows, columns, 64)
    wide = cv2.morphologyEx(artwork, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)).max(2)
    best = (
        blocks + wide.reshape(rows, 8, columns, 8).transpose(0, 2, 1, 3).reshape(rows, columns, 64) / 8
    ).argmin(2)
    y, x = np.nonzero(blocks.min(2) <= max(12, np.percentile(blocks.min(2), 30)))
    patches = np.array([y * 8 + best[y, x] // 8, x * 8 + best[y, x] % 8])
    return patches[:, np.random.default_rng(0).permutation(len(x))[:_MOST_PATCHES]]
