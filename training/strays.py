"""Things that are not cubes: coins, cards, pens, glasses, hands, sleeves, and people's shadows."""

import cv2
import numpy as np
from numpy.random import Generator

from training.boards import PER_MM
from training.canvas import SIZE, SPAN, blur, distance_from, fill, smooth_noise
from training.paints import paint

_SKINS = np.array([(175, 200, 240), (160, 180, 225), (115, 150, 205), (70, 100, 150), (42, 56, 88)])
_METALS = np.array([(185, 185, 185), (80, 165, 200), (70, 105, 170), (130, 130, 125)])


def table_beyond(paper: np.ndarray, hidden: np.ndarray, edge: int, rng: Generator) -> None:
    """Past the column at which the sheet ends, with the dark line under a board's rim."""
    if edge < SIZE:
        away = np.broadcast_to((np.arange(SIZE, dtype=np.float32) - edge) / PER_MM, hidden.shape)
        wood = _linear(np.array((0.45, 0.72, 1)) * rng.uniform(50, 230), rng)
        rim = 1 - rng.random() * np.exp(-abs(away) / rng.uniform(0.3, 5))
        _cover(paper, hidden, away >= 0, wood if rng.random() < 0.6 else _anything(rng), _cloth(rng) * rim)


def lay_flat(picture: np.ndarray, hidden: np.ndarray, rng: Generator) -> None:
    """What cubes may stand on."""
    if rng.random() < 0.14:
        centre, radius = rng.uniform(0, SPAN, 2), rng.uniform(7.5, 14)
        away = distance_from(centre)
        picture *= (
            1
            - rng.uniform(0.1, 0.6)
            * blur(distance_from(centre + rng.normal(0, 0.8, 2)) < radius, 0.5)[..., None]
        )
        colour = _linear(_METALS[rng.integers(4)], rng) if rng.random() < 0.7 else paint(rng)[1]
        relief = 1 + smooth_noise(60, rng) * rng.uniform(0, 0.2) + smooth_noise(8, rng) * rng.uniform(0, 0.25)
        relief *= np.where(away > radius - 1, rng.uniform(0.6, 1.3), 1)
        _cover(picture, hidden, away < radius, colour, relief)
    if rng.random() < 0.07:  # a card, a phone, or the table beyond the sheet
        mask = np.zeros_like(hidden)
        size = (rng.uniform(18, 150), rng.uniform(18, 150))
        fill(
            mask,
            cv2.boxPoints(
                (tuple(rng.uniform(-20, SPAN + 20, 2)), size, rng.integers(2) * rng.uniform(0, 90))
            ),
            1,
        )
        _cover(picture, hidden, mask > 0, _anything(rng), _cloth(rng))


def hold_over(picture: np.ndarray, hidden: np.ndarray, lamp: np.ndarray, rng: Generator) -> np.ndarray:
    """What may hide cubes. Returns where it is."""
    covered = np.zeros_like(hidden)
    kind = rng.random()
    if kind < 0.22:
        limbs = _arm(rng)
        mask = _capsules(limbs)
        shadow = cv2.warpAffine(mask, np.c_[np.eye(2), rng.normal(0, 45, 2)], (SIZE, SIZE), borderMode=1)
        _shade(picture, shadow, lamp, rng)
        if kind > 0.06:  # Otherwise the hand is out of view.
            picture *= 1 - blur(mask, rng.uniform(6, 16))[..., None] * (1 - lamp) * rng.uniform(0.4, 1)
            skin = _linear(_SKINS[rng.integers(len(_SKINS))], rng) if rng.random() < 0.9 else _anything(rng)
            for limb in limbs[:-1]:
                _limb(picture, covered, limb, skin, rng)
            _limb(picture, covered, limbs[-1], _anything(rng), rng)
    elif kind < 0.26:  # a pen, a cable or a sweet
        start = rng.uniform(0, SPAN, 2)
        end = start + rng.normal(0, 1, 2) * 50 + 18
        if np.hypot(*(end - start)) > 18:
            _limb(picture, covered, (start, end, rng.uniform(2, 7)), _anything(rng), rng)
    elif kind < 0.31:
        _glass(picture, covered, rng)
    elif kind < 0.38:  # somebody leans over the table
        _shade(picture, np.uint8(smooth_noise(3, rng) > 0), lamp, rng)
    hidden |= covered
    return covered


def _linear(bgr: np.ndarray, rng: Generator) -> np.ndarray:
    return np.float32(((bgr + rng.normal(0, 7, 3)).clip(0, 255) / 255) ** 2.2 * rng.uniform(0.7, 1.1))


def _anything(rng: Generator) -> np.ndarray:
    return paint(rng)[1] if rng.random() < 0.7 else _linear(rng.uniform(20, 240, 3), rng)


def _cloth(rng: Generator) -> np.ndarray:
    return np.exp(smooth_noise(int(rng.integers(4, 70)), rng) * rng.uniform(0, 0.35) * rng.integers(2))


def _cover(
    picture: np.ndarray, hidden: np.ndarray, mask: np.ndarray, colour: np.ndarray, shade: np.ndarray
) -> None:
    picture[mask] = shade[mask][:, None].clip(0.05) * colour + 0.004
    hidden[mask] = 255


def _shade(picture: np.ndarray, mask: np.ndarray, lamp: np.ndarray, rng: Generator) -> None:
    picture *= 1 - blur(mask, rng.choice([0.3, 1.6, 6]))[..., None] * lamp * rng.uniform(0.7, 1)


def _arm(rng: Generator) -> list[tuple[np.ndarray, np.ndarray, float]]:
    angle, scale = rng.uniform(0, 2 * np.pi), rng.uniform(0.6, 1.3)
    back = np.array([np.cos(angle), np.sin(angle)]) * scale
    across = back[::-1] * (1, -1)
    tip = rng.uniform(10, SPAN - 10, 2) - back * rng.uniform(-20, 190) * (rng.random() < 0.6)
    spread = rng.uniform(0.9, 1.5)
    limbs = [
        (
            tip + back * rng.uniform(0, 30 + 60 * (n == 4)) + across * offset * spread,
            tip + 95 * back + across * offset * 0.8,
            8 * scale,
        )
        for n, offset in enumerate((-26, -9, 9, 26, 48))
    ]
    limbs += [
        (tip + 85 * back + s * across, tip + 150 * back + s * across / 2, 23 * scale) for s in (-13, 13)
    ]
    return [*limbs, (tip + 155 * back, tip + 500 * back, 32 * scale)]


def _capsules(limbs: list[tuple[np.ndarray, np.ndarray, float]]) -> np.ndarray:
    mask = np.zeros((SIZE, SIZE), np.uint8)
    for start, end, radius in limbs:
        cv2.line(
            mask,
            np.int32(start * PER_MM).tolist(),
            np.int32(end * PER_MM).tolist(),
            1,
            int(2 * radius * PER_MM),
        )
    return mask


def _limb(
    picture: np.ndarray,
    hidden: np.ndarray,
    limb: tuple[np.ndarray, np.ndarray, float],
    colour: np.ndarray,
    rng: Generator,
) -> None:
    mask = _capsules([limb])
    if mask.any():
        depth = (cv2.distanceTransform(mask, cv2.DIST_L2, 3) / (limb[2] * PER_MM)).clip(0, 1)
        rim = rng.uniform(0.25, 0.9)
        shade = rim + (1 - rim) * np.sqrt(depth * (2 - depth)) + smooth_noise(6, rng) * 0.08
        _cover(picture, hidden, mask > 0, colour, shade * (_cloth(rng) if limb[2] > 19 else 1))


def _glass(picture: np.ndarray, hidden: np.ndarray, rng: Generator) -> None:
    centre, radius = rng.uniform(0, SPAN, 2), rng.uniform(20, 42)
    away = distance_from(centre)
    inside = away < radius
    lens = cv2.getRotationMatrix2D(tuple(centre * PER_MM + rng.normal(0, 20, 2)), 0, rng.uniform(0.75, 1.35))
    through = blur(cv2.warpAffine(picture, lens, (SIZE, SIZE), borderMode=1), rng.uniform(0.2, 1.4))
    drink = _anything(rng) ** rng.uniform(0, 0.8) if rng.random() < 0.5 else rng.uniform(0.65, 0.95)
    picture[inside] = through[inside] * drink + rng.uniform(0, 0.12)
    for ring in (away, distance_from(centre + rng.normal(0, 3, 2)) * rng.uniform(1, 1.3)):
        rim = abs(ring - radius) < rng.uniform(0.6, 2)
        _cover(picture, hidden, rim, np.full(3, rng.uniform(0.2, 0.9)), 1 + 0.4 * smooth_noise(10, rng))
    hidden[inside] = 255
