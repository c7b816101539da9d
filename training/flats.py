"""What lies flat on a sheet or shows through, and is not in the reader's picture of the empty one."""

import cv2
import numpy as np
from numpy.random import Generator

from training import artwork
from training.paints import any_paint
from training.room import PER_MM, SIZE, SPAN, smooth_noise
from vision.arrays import Floats, Image, Mask, Points


def add_harmless(art: Image, rng: Generator) -> None:
    """Words, pen marks and paper tiles, which hide no cube."""
    for _ in range(rng.integers(1, 5) * (rng.random() < 0.3)):
        artwork.words(art, PER_MM, rng, [rng.uniform(20, 120)] * 3)
    for _ in range(rng.integers(1, 6) * (rng.random() < 0.15)):
        stroke = rng.normal(rng.uniform(0, SIZE, 2), rng.uniform(1.5, 9), (3, 2)).astype(np.int32)
        cv2.polylines(art, [stroke], False, any_paint(rng), int(rng.integers(1, 3)), cv2.LINE_AA)
    for _ in range(rng.integers(1, 4) * (rng.random() < 0.25)):
        add_tile(art, rng.uniform(0, SPAN, 2), rng)


def add_tile(art: Image, at: Points, rng: Generator) -> None:
    """A paper tile of the sheet's own tint, with a sign in a ring. Under a cube, it can pass for another."""
    x, y = (at * PER_MM).astype(int).tolist()
    tint = np.median(cv2.getRectSubPix(art, (36, 36), (x, y))[::4, ::4], (0, 1)) * rng.normal(1.01, 0.025)
    side = rng.uniform(11.5, 14) * PER_MM
    corners = cv2.boxPoints(((x, y), (side, side), rng.normal(0, 14)))
    _fill(art, corners + rng.normal(0, 1, 2), tint * rng.uniform(0.5, 1.05))
    _fill(art, corners, tint)
    ink = (tint * rng.uniform(0.4, 0.75) * np.exp(rng.normal(0, 0.18, 3))).tolist()
    cv2.circle(art, (x, y), int(rng.uniform(4, 6.2) * PER_MM), ink, int(rng.integers(1, 4)), cv2.LINE_AA)
    sign = rng.normal((x, y), 7.5, (4, 2)).astype(np.int32)
    cv2.polylines(art, [sign], False, ink, int(rng.integers(1, 4)), cv2.LINE_AA)


def add_squares(art: Image, expected: Image, rng: Generator) -> None:
    """Squares that the reference has in another shade: faded, reprinted or filled in with a pencil."""
    for _ in range(rng.integers(1, 7)):
        side = rng.uniform(8, 17) * PER_MM
        corners = cv2.boxPoints(
            (rng.uniform(0, SIZE, 2).tolist(), (side, side), rng.choice([0, rng.uniform(0, 90)]))
        )
        ink = np.array(any_paint(rng)) if rng.random() < 0.5 else np.full(3, rng.uniform(40, 230))
        mask = np.zeros((SIZE, SIZE), np.uint8)
        _fill(mask, corners + rng.normal(0, 0.9, (4, 2)), np.full(1, 255))
        strokes = cv2.resize(
            rng.standard_normal(rng.permutation([int(rng.integers(15, 90)), 12])), (SIZE, SIZE)
        )
        shade = np.exp(strokes[mask > 127] * rng.uniform(0, 0.1) + rng.normal(0, 0.13))
        art[mask > 127] = (shade[:, None] * ink + rng.normal(0, 9, 3)).clip(0, 255)
        _fill(expected, corners, ink)
        if rng.random() < 0.5:
            cv2.polylines(
                art, [corners.astype(np.int32)], True, (ink * rng.uniform(0.3, 0.8)).tolist(), 1, cv2.LINE_AA
            )


def add_cover(art: Image, other: Image, rng: Generator) -> Mask:
    """Now and then a card, a slip of paper or a phone. Returns where it lies."""
    mask = np.zeros((SIZE, SIZE), np.uint8)
    if rng.random() < 0.07:
        size, turn = rng.uniform(18, 110, 2) * PER_MM, rng.integers(2) * rng.uniform(0, 90)
        corners = cv2.boxPoints((rng.uniform(-45, SIZE + 45, 2).tolist(), size.tolist(), turn))
        _fill(mask, corners, np.ones(1))
        _fill(art, corners + rng.normal(0, 1.2, 2), art.mean((0, 1)) * rng.uniform(0.4, 0.9))
        art[mask > 0] = other[mask > 0] if rng.random() < 0.5 else any_paint(rng)
    return mask > 0


def add_table(art: Image, expected: Image, rng: Generator) -> int:
    """Ends the sheet on the right, as a reference does, and returns the column at which the table begins."""
    last = int(rng.integers(SIZE // 2, SIZE - 18))
    if rng.random() < 0.5:
        expected[:, last:] = expected[:, last : last + 1]
        edge = last + int(rng.integers(-3, 4))
    else:
        art[:, last:] = expected[:, last:] = 255
        edge = last + int(rng.uniform(0, 10) * PER_MM)
    colour = (
        np.array((0.45, 0.72, 1)) * rng.uniform(50, 230) if rng.random() < 0.6 else np.array(any_paint(rng))
    )
    grain = np.exp(smooth_noise(int(rng.integers(4, 70)), rng) * rng.uniform(0, 0.15))
    art[:, edge:] = (grain[:, edge:, None] * colour).clip(0, 255)
    return edge


def add_glass(picture: Floats, rng: Generator) -> Mask:
    centre, radius = rng.uniform(0, SIZE, 2), rng.uniform(20, 42) * PER_MM
    rows, columns = np.indices((SIZE, SIZE))
    away = np.hypot(columns - centre[0], rows - centre[1])
    lens = cv2.getRotationMatrix2D((centre + rng.normal(0, 30, 2)).tolist(), 0, rng.uniform(0.75, 1.35))
    through = cv2.warpAffine(picture, lens, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE)
    through = cv2.GaussianBlur(through, (0, 0), rng.uniform(0.7, 5))
    drink = (
        (np.array(any_paint(rng)) / 255) ** rng.uniform(0, 1.8)
        if rng.random() < 0.5
        else rng.uniform(0.65, 0.95)
    )
    picture[away < radius] = through[away < radius] * drink + rng.uniform(0, 0.12)
    for ring in (radius, radius * rng.uniform(0.7, 1)):
        picture[abs(away - ring) < rng.uniform(2, 7)] = rng.uniform(0.2, 0.9)
    return np.asarray(away < radius + 3)


def _fill(image: Image, corners: Points, colour: Floats) -> None:
    cv2.fillConvexPoly(image, (corners * 16).astype(np.int32), colour.tolist(), cv2.LINE_AA, 4)
