"""The cards' chequered borders, known by their junctions: the points where four squares meet."""

from typing import NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards_face import MARKER_AT, MARKER_SIDE, SIZE, SQUARE

Floats: TypeAlias = NDArray[np.float32]
Complexes: TypeAlias = NDArray[np.complex64]

PIXELS_PER_MM = 3
_STEP = SQUARE * PIXELS_PER_MM
_MOST_JUNCTIONS = 6000
_CENTRE = np.array(SIZE, np.float32) / 2
_MARKER = (np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * MARKER_SIDE + MARKER_AT).astype(np.float32)
_BORDER = np.array(
    [
        (x, y)
        for x in range(SQUARE, int(SIZE[0]), SQUARE)
        for y in range(SQUARE, int(SIZE[1]), SQUARE)
        if x in (SQUARE, SIZE[0] - SQUARE) or y in (SQUARE, SIZE[1] - SQUARE)
    ],
    np.float32,
)


class Junctions(NamedTuple):
    points: Floats
    waves: Complexes  # The light around each. Its size is the contrast, and its sign flips along a row.


class Rows(NamedTuple):
    """Junctions that lie between others as a border's do, each with the step to its neighbour."""

    places: Complexes
    steps: Complexes


def find_junctions(grey: NDArray[np.uint8]) -> Junctions:
    """Saddle points around which the light goes dark, pale, dark, pale."""
    light = np.log(cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 0.8) + 12)
    smooth = cv2.GaussianBlur(light, (0, 0), 1.2)
    xx, yy, xy = (cv2.Sobel(smooth, cv2.CV_32F, *order) / 4 for order in ((2, 0), (0, 2), (1, 1)))
    saddle = np.asarray(xy * xy - xx * yy, np.float32)
    rows, columns = np.nonzero((saddle > 1e-4) & (saddle == cv2.dilate(saddle, np.ones((5, 5), np.uint8))))
    inner = (rows > 4) & (columns > 4) & (rows < grey.shape[0] - 5) & (columns < grey.shape[1] - 5)
    strongest = np.argsort(-saddle[rows, columns] * inner)[: min(int(inner.sum()), 5 * _MOST_JUNCTIONS)]
    rows, columns = rows[strongest], columns[strongest]
    if not len(rows):
        return Junctions(np.zeros((0, 2), np.float32), np.zeros(0, np.complex64))
    x = columns + _peak(*(saddle[rows, columns + n] for n in (-1, 0, 1)))
    y = rows + _peak(*(saddle[rows + n, columns] for n in (-1, 0, 1)))
    around = 0.55 * _STEP * np.exp(2j * np.pi * np.arange(16) / 16)
    across, down = (
        (x[:, None] + around.real).astype(np.float32),
        (y[:, None] + around.imag).astype(np.float32),
    )
    waves = np.fft.rfft(cv2.remap(light, across, down, cv2.INTER_LINEAR), axis=1) / 8
    twice = np.abs(waves[:, 2])
    kept = np.flatnonzero((twice > 0.08) & (np.abs(waves[:, 1]) + np.abs(waves[:, 3]) < 0.7 * twice))
    kept = kept[:_MOST_JUNCTIONS]
    points = np.column_stack([x, y])[kept].astype(np.float32)
    return Junctions(points, waves[kept, 2].astype(np.complex64))


def _peak(before: Floats, here: Floats, after: Floats) -> Floats:
    return np.asarray((after - before) / (2 * (2 * here - before - after) + 1e-9), np.float32)


def fit_border(marker: Floats, points: Floats) -> tuple[NDArray[np.bool_], int]:
    """Which points belong to the card with this marker, and how many lie just where they should."""
    if not len(points):
        return np.zeros(0, bool), 0
    affine = np.linalg.lstsq(np.column_stack([marker, np.ones(4)]), _MARKER, rcond=None)[0]
    on_card = (np.column_stack([points, np.ones(len(points))]) @ affine).astype(np.float32)
    near = np.flatnonzero((np.abs(on_card - _CENTRE) < _CENTRE + 3 * SQUARE).all(axis=1))
    placed, matched = on_card[near], 0
    # A small marker places the far end badly, so the fit spreads outwards along the border.
    for reach in (20, 26, 32, 40, 40) if len(near) else ():
        gaps = np.linalg.norm(placed[:, None] - _BORDER, axis=2)
        close = (gaps.min(axis=1) < 0.4 * SQUARE) & (np.linalg.norm(placed - _MARKER.mean(0), axis=1) < reach)
        matched = int(close.sum())
        seen = np.vstack([marker, points[near][close]])
        mapping, _mask = cv2.findHomography(seen, np.vstack([_MARKER, _BORDER[gaps.argmin(axis=1)[close]]]))
        if matched >= 8 and mapping is not None:
            placed = np.asarray(cv2.perspectiveTransform(points[near][None], mapping)[0], np.float32)
    depth = (_CENTRE - np.abs(placed - _CENTRE)).min(axis=1)
    in_marker = (np.abs(placed - _MARKER.mean(axis=0)) < MARKER_SIDE / 2).all(axis=1)
    own = np.zeros(len(points), bool)
    # A card cut off its line carries a sliver of its neighbour's border, with junctions on the edge.
    own[near] = in_marker | ((depth > -0.4 * SQUARE) & (depth < 1.5 * SQUARE))
    return own, matched


def count_borders(rows: Rows) -> int:
    """About how many cards it takes to account for these rows."""
    places, steps = rows
    count = 0
    while len(places):
        # The longest row's direction is the surest, and its card is laid wherever it explains most.
        alike = np.abs(np.sin(np.angle(steps / steps[0]))) < 0.15
        in_row = alike & (np.abs(((places - places[0]) / steps[0]).imag) < 0.6)
        step = np.mean(steps[in_row] * np.sign((steps[in_row] / steps[0]).real))
        offsets = (places - places[0]) / step * SQUARE
        border = (_BORDER - _CENTRE) @ np.array([1, 1j])
        trials = np.concatenate([offsets * turn + border[:, None] for turn in (1, 1j)])
        depth = np.minimum(_CENTRE[0] - np.abs(trials.real), _CENTRE[1] - np.abs(trials.imag))
        square_on = np.abs(np.sin(2 * np.angle(steps / step))) < 0.5
        best = np.argmax(((np.abs(depth - SQUARE) < SQUARE) & square_on).sum(axis=1))
        left = ~((depth[best] > -SQUARE) & square_on)
        left[0] = False
        places, steps, count = places[left], steps[left], count + 1
    return count


def find_rows(junctions: Junctions, shortest: int) -> Rows:
    """The inner junctions of straight, even rows, longest rows first. Wood and print make short ones."""
    places = junctions.points @ np.array([1, 1j])
    contrasts = np.abs(junctions.waves)
    phases = junctions.waves / contrasts
    found = []
    for place, phase, contrast in zip(places, phases, contrasts, strict=True):
        steps = places - place
        near = np.flatnonzero((np.abs(steps) > 0.65 * _STEP) & (np.abs(steps) < 1.4 * _STEP))
        flipped = (phases[near] * phase.conjugate()).real < -0.85
        steps = steps[near[flipped & (np.abs(np.log(contrasts[near] / contrast)) < 0.35)]]
        # A row runs along the squares' edges, where the wave around the junction crosses zero.
        steps = steps[np.abs((phase * (steps / np.abs(steps)) ** 2).real) < 0.5]
        pairs = np.argwhere(np.abs(steps[:, None] + steps) < 0.15 * _STEP)
        if len(pairs):
            found.append((place, (steps[pairs[0, 0]] - steps[pairs[0, 1]]) / 2))
    inner = np.array(found, np.complex64).reshape(-1, 2)
    lengths = np.zeros(len(inner), int)
    for n, (place, step) in enumerate(inner):
        along = (inner[:, 0] - place) / step
        lengths[n] = 2 + np.sum(
            (np.abs(along - np.rint(along.real)) < 0.2) & (np.abs(along) < shortest - 2.5)
        )
    inner = inner[np.argsort(-lengths, kind="stable")[: np.sum(lengths >= shortest)]]
    return Rows(inner[:, 0], inner[:, 1])
