"""Guesses where a board lies in a picture, from SIFT features. Every guess has still to be checked."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from vision.arrays import Floats, Image, Mask, Points
from vision.artwork import Artwork
from vision.lens import Lens, fit_lens
from vision.pyramid import Pyramid

# SIFT takes 230 bytes a pixel, so it is never given more than a square of this side: 40 MB.
_TILE = 420
_PAGE = 330  # the side of the page's square, which is about the board's in a well-aimed picture
_MOST_FEATURES = 1200
_SQUEEZE = 0.55  # as from 57 degrees; SIFT bears the 35 or so to the next view
_SEEDS = 150
_FEWEST = 6  # distinct points; chance reaches 5
_GUESSES = 3  # for each effort
_CHECKED = 6  # of the largest rough groups; most of the others are chance, and take longest to rule out
EFFORTS = range(3)


@dataclass(frozen=True)
class Features:
    at: Points
    arms: Points  # each feature's size and direction, as a complex number
    looks: Floats


@dataclass(frozen=True)
class View:
    """The page's features as seen from one direction."""

    features: Features
    places: Points


@dataclass(frozen=True)
class _Group:
    """Of all of one view's matches, those that agree roughly on a size, a turn and a place."""

    places: Points
    pixels: Points
    matched: Floats  # the index of each one's feature in the picture
    chosen: Mask


class BoardViews:
    """A board as seen from above, from four sides, and in a mirror."""

    def __init__(self, artwork: Artwork) -> None:
        self.size = artwork.size
        self._grey = _shrunk(artwork.grey, _PAGE)
        self.from_above = [self._view(np.eye(2))]
        sides = [cv2.getRotationMatrix2D((0, 0), angle, 1)[:, :2] for angle in (0, 45, 90, 135)]
        steep = [self._view(np.diag((1, _SQUEEZE)) @ side) for side in sides]
        self.otherwise = [*steep, *map(_mirrored, self.from_above + steep)]

    def _view(self, matrix: Floats) -> View:
        pixels = np.array(self._grey.shape[::-1])
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * pixels @ matrix.T
        place = np.column_stack([matrix, -corners.min(0)])
        size = np.ceil(np.ptp(corners, axis=0)).astype(int).tolist()
        seen = cv2.warpAffine(self._grey, place, size, borderValue=(float(self._grey.mean()),))
        features = _features(seen)
        on_page = (features.at + corners.min(0)) @ np.linalg.inv(matrix).T
        return View(features, (on_page + 0.5) / pixels * self.size)


class Search:
    """One picture's features, which serve for every board."""

    def __init__(self, picture: Pyramid) -> None:
        self._picture = picture

    def guesses(self, artwork: Artwork, effort: int) -> Iterator[Lens]:
        """Effort 0 finds most boards, 1 adds steep and mirrored ones, and 2 adds small ones."""
        board = views_of(artwork)
        views = (board.from_above if effort != 1 else []) + (board.otherwise if effort else [])
        seen = self._close_up if effort == 2 else self._whole
        rough = sorted(
            (each for view in views for each in _rough_groups(view, seen)), key=lambda g: -g.chosen.sum()
        )
        groups = [group for each in rough[:_CHECKED] if (group := _checked(each))]
        for places, pixels in sorted(groups, key=lambda group: -len(group[0]))[:_GUESSES]:
            error = float(artwork.size.max()) / 150
            if (
                lens := fit_lens(places, pixels, self._picture.size, board.size / 2, error)
            ) and lens.possible:
                yield lens

    @cached_property
    def _whole(self) -> Features:
        return self._in_tiles(1)

    @cached_property
    def _close_up(self) -> Features:
        return self._in_tiles(2)

    def _in_tiles(self, across: int) -> Features:
        side = _TILE if across == 1 else _TILE * across * 0.9  # Tiles overlap by a fifth.
        halvings = max(0, int(np.log2(np.sqrt(np.prod(self._picture.size)) / side)))
        grey = _shrunk(self._picture.grey(halvings), side)
        size = np.array(grey.shape[::-1])
        tile = np.ceil(size * _TILE / side).astype(int)
        parts = []
        for corner in np.ndindex(across, across):
            x, y = start = (size - tile) * corner
            found = _features(grey[y : y + tile[1], x : x + tile[0]])
            at = found.at + start
            own = ((at * across // size) == corner).all(1)
            parts.append((at[own], found.arms[own], found.looks[own]))
        at, arms, looks = map(np.concatenate, zip(*parts, strict=True))
        scale = self._picture.size / size
        return Features((at + 0.5) * scale - 0.5, arms * scale[0], looks)


_board_views: WeakKeyDictionary[Artwork, BoardViews] = WeakKeyDictionary()


def views_of(artwork: Artwork) -> BoardViews:
    if artwork not in _board_views:
        _board_views[artwork] = BoardViews(artwork)
    return _board_views[artwork]


def _shrunk(grey: Image, side: float) -> Image:
    """With the area of a square of this side."""
    scale = side / np.sqrt(grey.size)
    size = [max(1, round(n * scale)) for n in grey.shape[::-1]]
    return cv2.resize(grey, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)


def _features(grey: Image) -> Features:
    points, looks = cv2.SIFT.create(_MOST_FEATURES, contrastThreshold=0.02).detectAndCompute(
        cv2.createCLAHE(2, (4, 4)).apply(grey), None
    )
    if not points:
        return Features(np.zeros((0, 2)), np.zeros(0, complex), np.zeros((0, 128), np.float32))
    arms = np.array([point.size * np.exp(1j * np.radians(point.angle)) for point in points])
    # The roots of a histogram's shares are compared better by their product than the counts are.
    looks = np.sqrt(looks / (looks.sum(1, keepdims=True) + 1e-6))
    return Features(np.array([point.pt for point in points]), arms, looks)


def _mirrored(view: View) -> View:
    """A mirror reverses a feature's rows and its directions, so nothing need be found again."""
    features = view.features
    looks = features.looks.reshape(-1, 4, 4, 8)[:, ::-1, :, -np.arange(8)].reshape(-1, 128)
    return View(Features(features.at * (1, -1), features.arms.conj(), looks), view.places)


def _rough_groups(view: View, seen: Features) -> Iterator[_Group]:
    """A feature that is like several on the page is kept, since many boards repeat their artwork."""
    page = view.features
    if min(len(page.at), len(seen.at)) < _FEWEST:
        return
    likeness = page.looks @ seen.looks.T
    matched = likeness.argmax(1)
    order = np.argsort(-likeness[np.arange(len(matched)), matched])
    places, pixels = view.places[order], seen.at[matched[order]]
    here, there = ((at @ (1, 1j)).astype(np.complex64) for at in (page.at[order], pixels))
    turns = (seen.arms[matched] / page.arms)[order].astype(np.complex64)
    # One match gives a size, a turn and a place. Perspective makes them less true the further one goes.
    steps = (here - here[:_SEEDS, None]) * turns[:_SEEDS, None]
    agree = abs(there - there[:_SEEDS, None] - steps) < 0.35 * abs(steps)
    agree &= abs(turns - turns[:_SEEDS, None]) < 0.45 * abs(turns[:_SEEDS, None])
    for _ in range(2):
        chosen = agree[agree.sum(1).argmax()].copy()
        if chosen.sum() < _FEWEST:
            return
        agree[:, chosen] = False
        yield _Group(places, pixels, matched[order], chosen)


def _checked(group: _Group) -> tuple[Points, Points] | None:
    """The places and their pixels that one camera could explain, if there are enough."""
    places, pixels, chosen = group.places, group.pixels, group.chosen
    slack = float(np.ptp(places, axis=0).max()) / 80
    back = cv2.findHomography(pixels[chosen], places[chosen], cv2.RANSAC, slack, maxIters=400)[0]
    if back is None:
        return None
    fits = np.linalg.norm(cv2.perspectiveTransform(pixels[None], back)[0] - places, axis=1) < slack
    distinct = np.flatnonzero(fits)[np.unique(group.matched[fits], return_index=True)[1]]
    enough = len(np.unique(np.rint(places[distinct] / slack), axis=0)) >= _FEWEST
    return (places[distinct], pixels[distinct]) if enough else None
