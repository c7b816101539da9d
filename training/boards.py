"""Made-up boards, so that the network learns to compare a picture with its artwork, whatever that is."""

import string
from typing import TypeAlias

import cv2
import numpy as np
from numpy.random import Generator

Board: TypeAlias = tuple[np.ndarray, np.ndarray]  # as printed, and as the reader expects it
PER_MM = 2.5
_FINE = 5  # px a millimetre while drawing
_SIDE = 200 * _FINE


def board(rng: Generator) -> np.ndarray:
    """200 mm square, in BGR."""
    style = rng.choice(["tinted", "pale", "dark grid", "loud"], p=[0.5, 0.15, 0.2, 0.15])
    art = np.full((_SIDE, _SIDE, 3), 255, np.uint8)
    greys = {"tinted": (165, 220), "pale": (215, 250), "dark grid": (110, 235), "loud": (90, 245)}[style]
    spread = {"loud": 40, "dark grid": 6}.get(style, 15)
    tints = [rng.uniform(*greys) + rng.normal(0, spread, 3) for _ in range(rng.integers(1, 5))]
    width = int(rng.uniform(13, 24) * _FINE)
    height = width if rng.random() < 0.7 else int(rng.uniform(13, 32) * _FINE)
    gap = int(rng.uniform(0.3, 1.4) * _FINE) if style == "dark grid" else int(rng.uniform(0.3, 3) * _FINE)
    if style == "dark grid":
        art[:], tints = rng.uniform(10, 80), tints[:1]
    elif rng.random() < 0.25:
        art[:] = rng.uniform(120, 240)
    busy = rng.uniform(0, 0.3 if style == "dark grid" else 0.9)
    for y in range(0, _SIDE, height):
        for x in range(0, _SIDE, width):
            tint = tints[rng.integers(len(tints))].clip(0, 255)
            art[y : y + height - gap, x : x + width - gap] = tint
            if rng.random() < busy:
                ink = tint * rng.uniform(0.15, 0.8) if rng.random() < 0.8 else rng.uniform(0, 255, 3)
                icon(art, (x + width // 2, y + height // 2), ink, _FINE, rng, solid=rng.random() < 0.15)
            if rng.random() < busy / 5:
                art[y : y + 8, x : x + width] = rng.uniform(20, 90)
    for _ in range(rng.integers(4)):
        _patch(art, rng)
    return cv2.resize(art, None, fx=PER_MM / _FINE, fy=PER_MM / _FINE, interpolation=cv2.INTER_AREA)


def icon(
    art: np.ndarray, at: tuple[int, int], ink: np.ndarray, per_mm: float, rng: Generator, solid: bool = False
) -> None:
    colour = [float(c) for c in ink]
    line = max(1, round(rng.uniform(0.3, 1) * per_mm))
    reach = rng.uniform(2, 6) * per_mm
    kind = rng.integers(4)
    if kind == 0:
        cv2.circle(art, at, int(reach), colour, -1 if solid else line, cv2.LINE_AA)
    if kind <= 1:
        corner = (int(at[0] - reach / 2), int(at[1] + reach / 2))
        cv2.putText(art, str(rng.integers(10)), corner, 0, reach / 22, colour, line, cv2.LINE_AA)
        return
    angles = np.linspace(0, 2 * np.pi, rng.integers(3, 7), endpoint=False) + rng.integers(8) * np.pi / 4
    points = np.int32(at + reach * np.c_[np.cos(angles), np.sin(angles)])
    if solid:
        cv2.fillPoly(art, [points], colour, cv2.LINE_AA)
    else:
        cv2.polylines(art, [points], kind == 2, colour, line, cv2.LINE_AA)


def words(art: np.ndarray, per_mm: float, rng: Generator) -> None:
    text = "".join(rng.choice(list(string.ascii_letters + " " * 9), rng.integers(3, 25)))
    at = rng.integers(0, len(art), 2).tolist()
    size = rng.uniform(2, 5) * per_mm / 22
    cv2.putText(art, text, at, 0, size, [rng.uniform(20, 120)] * 3, 1, cv2.LINE_AA)


def _patch(art: np.ndarray, rng: Generator) -> None:
    """A margin, a marker, a ring or a dark fixture."""
    x, y = rng.integers(0, _SIDE - 120, 2).tolist()
    kind = rng.integers(4)
    if kind == 0:
        art[y : y + rng.integers(40, 150)] = 255
    elif kind == 1:
        bits = np.pad(np.pad(rng.integers(0, 2, (5, 5)), 1), 1, constant_values=1).astype(np.uint8) * 255
        art[y : y + 90, x : x + 90] = np.kron(bits, np.ones((10, 10), np.uint8))[..., None]
    elif kind == 2:
        tint = (rng.uniform(170, 215) + rng.normal(0, 15, 3)).tolist()
        for radius in range(350, 0, -80):
            cv2.circle(art, (x, y), radius, tint, -1, cv2.LINE_AA)
            cv2.circle(art, (x, y), radius, (255, 255, 255), 6, cv2.LINE_AA)
    else:
        corners = np.int32(rng.normal((x, y), 70, (6, 2)))
        cv2.fillPoly(art, [corners], [rng.uniform(10, 60)] * 3, cv2.LINE_AA)
