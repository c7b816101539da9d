"""Scatters cubes, stacks and other things over a scene."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from training import things
from training.lookalikes import LOOKALIKES
from training.paints import any_paint, reflectance
from training.room import SPAN, Room
from training.solids import Finish, Solid, box, spin
from vision.arrays import Points
from vision.paints import Paint

_SKINS = ((240, 200, 175), (225, 180, 160), (205, 150, 115), (150, 100, 70), (88, 56, 42))
_METALS = ((185, 185, 185), (200, 165, 80), (170, 105, 70))
# How far a cube is off the one below, in mm and in radians. A neat stack shows only a sliver.
_STACKING = ((0.4, 0.04), (0.6, 0.07), (0.55, 0.15), (0.55, 0.3), (1.1, 0.15), (1.1, 0.3))
_SHAPES = list(things.THINGS)
_SHARES = np.array(list(things.THINGS.values())) / sum(things.THINGS.values())


@dataclass
class Piece:
    parts: list[tuple[Solid, Finish]]
    side: float = 0  # of a cube, and 0 for anything else
    paint: Paint = (0, 0, 0)
    stacked: bool = False  # It stands on another piece.
    laden: bool = False  # Another piece stands on it.


def scatter(room: Room, overhead: bool, rng: Generator) -> list[Piece]:
    table = _Table(room, rng)
    for _ in range(rng.integers(2, 7) if not overhead and rng.random() < 0.45 else 0):
        table.add_lookalike()
    for _ in range(rng.integers(2, 11) if not overhead and rng.random() < 0.45 else 0):
        table.add_thing()
    for _ in range(rng.integers(14, 30) if overhead else rng.integers(6, 23)):
        table.add_cubes(stacked=0.27 if overhead else 0.15)
    if not overhead and rng.random() < 0.07:
        table.add_hand()
    return table.pieces


class _Table:
    """The cubes of one game share a size, a finish and a handful of paints."""

    def __init__(self, room: Room, rng: Generator) -> None:
        self.pieces: list[Piece] = []
        self._eye, self._rng = room.eye, rng
        self._taken: list[tuple[Points, Points, float]] = []
        self._paints = [any_paint(rng) for _ in range(rng.integers(3, 9))]
        self._side = rng.uniform(6.4, 12.6) if rng.random() < 0.6 else rng.uniform(7.7, 10.3)
        self._mixed, self._dotted = rng.random() < 0.2, rng.random() < 0.12
        self._bevel, self._brightness = rng.uniform(0.01, 0.11), rng.uniform(0.72, 0.93)
        self._rounded, self._uneven = rng.random() < 0.4, rng.uniform(0, 0.022)
        self._huddled = rng.choice([0.05, 0.3, 0.65], p=[0.45, 0.33, 0.22])
        self._finish = Finish(
            np.zeros(3),
            gloss=rng.exponential(0.07),
            polish=rng.uniform(0.05, 0.85),
            sheen=room.sheen,
            grain=rng.uniform(0, 0.15) * (rng.random() < 0.45),
            wear=rng.uniform(0, 0.9) * (rng.random() < 0.35),
            clear=rng.uniform(0.35, 0.85) * (rng.random() < 0.2),
        )

    def add_cubes(self, stacked: float) -> None:
        rng = self._rng
        side = rng.uniform(6.4, 12.6) if self._mixed else self._side
        at = rng.uniform(3, SPAN - 3, 2)
        turn = rng.choice([rng.normal(0, 0.3), self._facing(at), rng.uniform(0, np.pi)], p=[0.45, 0.15, 0.4])
        while self._claim(at, np.array([side, side]), turn):
            self._add_cube(at, side, turn, 0)
            if rng.random() < stacked:
                self._stack(at, side, side, turn)
            if rng.random() > self._huddled:
                return
            turn += rng.choice([0, 0, 0, np.pi / 2])
            if rng.random() < 0.5:  # face to face
                step = np.array([rng.uniform(1.005, 1.06), rng.normal(0, 0.1)])
                at = at + spin(turn)[:2, :2] @ step * side
            else:
                # The top of a cube in front lies just where a lower cube would show.
                way = self._facing(at) + rng.normal(0, 0.2) if rng.random() < 0.5 else rng.uniform(0, 7)
                at = at + spin(way)[:2, 0] * side * rng.uniform(1.2, 1.8)
                turn += rng.normal(0, 0.5)

    def add_thing(self) -> None:
        rng = self._rng
        make = _SHAPES[rng.choice(len(_SHAPES), p=_SHARES)]
        shape = make(rng) if make in things.ALREADY_STANDING else things.standing(make(rng))
        low = np.min([solid.centre - solid.reach for solid in shape], axis=0)
        high = np.max([solid.centre + solid.reach for solid in shape], axis=0)
        at, turn = rng.uniform(5, SPAN - 5, 2), rng.choice([rng.normal(0, 0.15), rng.uniform(0, 7)])
        if not self._claim(at, (high - low)[:2], turn):
            return
        paint = self._paint()
        if make is things.disc and rng.random() < 0.4:
            paint = _METALS[rng.integers(len(_METALS))]
        elif make in (things.clutter, things.die) and rng.random() < 0.6:
            paint = (240, 238, 230) if make is things.die else (28, 28, 30)
        finish = replace(self._finished(paint), pips=int(rng.integers(1, 7)) * (make is things.die))
        middle = np.append((low + high)[:2] / 2, 0)
        parts = [(solid.moved(-middle).turned(spin(turn)).moved((*at, 0)), finish) for solid in shape]
        self.pieces.append(Piece(parts))
        if make in (things.oblong, things.drum, things.house) and rng.random() < 0.06:
            self._stack(at, high[2], self._side, turn)

    def add_lookalike(self) -> None:
        """Most stand square to the camera, which then sees an outline much like a cube's."""
        rng = self._rng
        shape = LOOKALIKES[rng.integers(len(LOOKALIKES))](self._side * rng.uniform(0.8, 1.15), rng)
        size = 2 * np.max([abs(solid.centre) + solid.reach for solid in shape], axis=0)
        at = rng.uniform(10, SPAN - 10, 2)
        turn = self._facing(at) + rng.choice(
            [0, np.pi, np.pi / 2, rng.uniform(0, 7)], p=[0.3, 0.3, 0.15, 0.25]
        )
        if self._claim(at, size[:2], turn):
            finish = self._finished(self._paint())
            self.pieces.append(Piece([(solid.turned(spin(turn)).moved((*at, 0)), finish) for solid in shape]))

    def add_hand(self) -> None:
        rng = self._rng
        turn = spin(rng.uniform(0, 7))
        at = np.append(rng.uniform(10, SPAN - 10, 2), rng.uniform(0, 12))
        at -= turn[:, 0] * rng.uniform(-40, 190) * (rng.random() < 0.6)
        skin = _SKINS[rng.integers(len(_SKINS))] if rng.random() < 0.85 else any_paint(rng)
        finishes = [
            Finish(reflectance(paint) * 0.85, grain=rng.uniform(0, 0.08)) for paint in (skin, any_paint(rng))
        ]
        *limbs, sleeve = (solid.turned(turn).moved(at) for solid in things.hand(rng))
        self.pieces.append(Piece([*((limb, finishes[0]) for limb in limbs), (sleeve, finishes[1])]))

    def _stack(self, at: Points, height: float, side: float, turn: float) -> None:
        rng, under = self._rng, self.pieces[-1]
        under.laden = True
        side = rng.uniform(6.4, side) if self._mixed and side > 7 else side
        slip, twist = _STACKING[rng.integers(len(_STACKING))]
        at, turn = at + rng.normal(0, slip, 2), turn + rng.normal(0, twist)
        self._add_cube(at, side, turn, height)
        if rng.random() < 0.1:
            self._stack(at, height + side, side, turn)

    def _add_cube(self, at: Points, side: float, turn: float, lift: float) -> None:
        paint = self._paint()
        size = side * (1 + self._rng.normal(0, self._uneven, 3))
        solid = box(size, side * self._bevel).turned(spin(turn)).moved((*at, lift + size[2] / 2))
        if self._rounded:  # Wooden cubes are tumbled, which takes their corners off.
            solid = replace(solid, curve=np.full(3, 1 / (side * (0.84 - self._bevel * 0.9))))
        finish = replace(self._finished(paint), pips=-self._dotted)
        self.pieces.append(Piece([(solid, finish)], side, paint, stacked=lift > 0))

    def _facing(self, at: Points) -> float:
        x, y = at - self._eye[:2]
        return float(np.arctan2(y, x) + self._rng.normal(0, 0.12))

    def _paint(self) -> Paint:
        return self._paints[self._rng.integers(len(self._paints))]

    def _finished(self, paint: Paint) -> Finish:
        colour = reflectance(paint) * self._brightness * self._rng.uniform(0.9, 1.08)
        sheen = self._finish.sheen * self._rng.uniform(0.6, 1.3)
        glint = self._rng.uniform(0, 0.3) * (self._rng.random() < 0.03)  # A top may mirror a lamp.
        return replace(self._finish, colour=colour, sheen=sheen + glint)

    def _claim(self, at: Points, size: Points, turn: float) -> bool:
        """Takes this rectangle of the sheet, if it is free."""
        wanted = (at.tolist(), size.tolist(), np.degrees(turn))
        for other_at, other_size, other_turn in self._taken:
            other = (other_at.tolist(), other_size.tolist(), np.degrees(other_turn))
            if cv2.rotatedRectangleIntersection(wanted, other)[0]:
                return False
        self._taken.append((at, size, turn))
        return True
