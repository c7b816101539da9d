"""Draws a rough pose onto a board's artwork, and measures how well the picture bears it out."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Image, Mask, Points
from vision.artwork import PATCH, Artwork, Level, around, contrast_of, softened, tints_of
from vision.flattening import Flattening
from vision.lens import Lens
from vision.pyramid import Pyramid

_ALIKE = 0.5  # the correlation at which a patch counts as found
_NEAR = 1.6  # pixels of a level by which a found patch may miss the fit
_FEWEST = 6  # landmarks that a fit needs, which is two more than any fit can meet
_MESH = 16  # pixels between the points at which the lens is worked out


@dataclass(frozen=True)
class Fit:
    """A lens, and what the picture shows through it at each fine landmark."""

    lens: Lens
    likeness: Floats  # the best correlation near the landmark
    found: Mask  # where the lens puts it
    in_view: Mask
    tints: Floats  # for each block of the board, and NaN where it is out of the picture

    @property
    def count(self) -> int:
        return int(self.found.sum())

    @property
    def share(self) -> float:
        return self.count / max(1, int(self.in_view.sum()))


def aligned(picture: Pyramid, artwork: Artwork, lens: Lens, corners: Points | None = None) -> Fit:
    """The lens may start 5% of the board off. `corners` steady it where there is no print to follow."""
    for level, reach in ((artwork.coarse, 8), (artwork.fine, 5)):
        lens = refitted(picture, artwork, level, lens, reach, corners) or lens
    return measured(picture, artwork, lens, refit=True, corners=corners)


def refitted(
    picture: Pyramid, artwork: Artwork, level: Level, lens: Lens, reach: int, corners: Points | None = None
) -> Lens | None:
    """The lens that most landmarks within `reach` pixels agree on, if enough do."""
    moves, likeness, _ = _look(picture, level, lens, reach)
    found = np.flatnonzero(likeness > _ALIKE)
    if len(found) < _FEWEST:
        return None
    spots = level.spots[found].astype(float)
    agreed = cv2.findHomography(spots, spots + moves[found], cv2.RANSAC, _NEAR, maxIters=300)[1]
    if agreed is None or agreed.sum() < _FEWEST:
        return None
    return _through(artwork, level, lens, moves, found[agreed.ravel() > 0], corners)


def measured(
    picture: Pyramid, artwork: Artwork, lens: Lens, refit: bool = False, corners: Points | None = None
) -> Fit:
    level = artwork.fine
    moves, likeness, in_view = _look(picture, level, lens, 3)
    misses = np.linalg.norm(moves, axis=1)
    if refit and (usable := (likeness > _ALIKE) & (misses < 3)).sum() >= _FEWEST:
        pixels = lens.to_picture(level.to_sheet(level.spots + moves))
        lens = _through(artwork, level, lens, moves, np.flatnonzero(usable), corners)
        misses = np.linalg.norm(lens.shifts(level.places, pixels) * level.per_mm, axis=1)
    return Fit(
        lens, likeness, (likeness > _ALIKE) & (misses < _NEAR), in_view, _tints(picture, artwork, lens)
    )


def likeness_at(picture: Pyramid, level: Level, lens: Lens) -> Floats:
    """How well the picture shows each of this level's landmarks, or 0 where it is out of view."""
    return _look(picture, level, lens, 4)[1]


def flattened(picture: Pyramid, level: Level, lens: Lens, margin: int = 0, grey: bool = True) -> Image:
    """The board at this level's size, with a margin of so many pixels all round."""
    columns, rows = (-(-(side + 2 * margin) // _MESH) for side in level.size)
    x, y = ((np.arange(-1, n + 1) + 0.5) * _MESH - 0.5 - margin for n in (columns, rows))
    mesh = lens.to_picture(level.to_sheet(np.dstack(np.meshgrid(x, y)))).astype(np.float32)
    flattening = Flattening(mesh, (columns * _MESH, rows * _MESH), 1.4 * lens.px_per_mm / level.per_mm[0])
    return flattening.of(picture, grey)[: level.size[1] + 2 * margin, : level.size[0] + 2 * margin]


def _tints(picture: Pyramid, artwork: Artwork, lens: Lens) -> Floats:
    tints = tints_of(flattened(picture, artwork.coarse, lens, grey=False))
    middles = (np.indices(tints.shape[1::-1]).T + 0.5) / tints.shape[1::-1] * artwork.size
    pixels = lens.to_picture(middles)
    tints[((pixels < 0) | (pixels >= picture.size)).any(2)] = np.nan
    return tints


def _through(
    artwork: Artwork, level: Level, lens: Lens, moves: Points, chosen: Mask, corners: Points | None
) -> Lens:
    places = level.places[chosen]
    pixels = lens.to_picture(level.to_sheet(level.spots[chosen] + moves[chosen]))
    if corners is not None:
        places, pixels = np.concatenate([places, artwork.corners]), np.concatenate([pixels, corners])
    better = lens.refitted(places, pixels, 0.5 / level.per_mm[0])
    return better if better.possible else lens


def _look(picture: Pyramid, level: Level, lens: Lens, reach: int) -> tuple[Points, Floats, Mask]:
    """For each landmark, how many pixels away its best likeness is, how good it is, and if it shows."""
    pixels = lens.to_picture(level.places)
    in_view: Mask = np.asarray(((pixels >= 0) & (pixels < picture.size)).all(1))
    detail = softened(contrast_of(flattened(picture, level, lens, reach)))
    side = 2 * reach + 1
    scores = np.zeros((len(pixels), side, side), np.float32)
    for n, (x, y) in zip(np.flatnonzero(in_view), (level.spots[in_view] + reach).tolist(), strict=True):
        scores[n] = cv2.matchTemplate(
            around(detail, x, y, PATCH + reach), level.patches[n], cv2.TM_CCORR_NORMED
        )
    # On a grid several places are alike, and the nearest is meant.
    away = np.hypot(*(np.indices((side, side)) - reach)) / reach
    rows, columns = np.divmod((scores - 0.12 * away**2).reshape(-1, side * side).argmax(1), side)
    each, padded = np.arange(len(pixels)), np.pad(scores, ((0, 0), (1, 1), (1, 1)), "reflect")
    best = scores[each, rows, columns]
    before = np.column_stack([padded[each, rows + 1, columns], padded[each, rows, columns + 1]])
    after = np.column_stack([padded[each, rows + 1, columns + 2], padded[each, rows + 2, columns + 1]])
    between = (after - before) / np.maximum(4 * best[:, None] - 2 * (before + after), 1e-3)
    return np.column_stack([columns, rows]) - reach + between.clip(-0.5, 0.5), best, in_view
