"""Runs of points, from which every picture is made. Angles are in degrees, clockwise from east."""

import math
import re
from collections.abc import Callable, Iterable
from typing import TypeAlias

from companion.games.turing.deck.dice import Dice

Point: TypeAlias = tuple[float, float]
Run: TypeAlias = tuple[Point, ...]


def sine(degrees: float) -> float:
    """Rounded, so that machines whose last digits differ still draw the same deck."""
    return round(math.sin(math.radians(degrees)), 7)


def polar(x: float, y: float, radius: float, angle: float) -> Point:
    return x + radius * sine(angle + 90), y + radius * sine(angle)


def between(one: Point, other: Point, share: float) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def distance(one: Point, other: Point) -> float:
    across, down = one[0] - other[0], one[1] - other[1]
    return math.sqrt(across * across + down * down)


def spread(low: float, high: float, count: int) -> list[float]:
    """Evenly spaced numbers, both ends included."""
    return [low + (high - low) * n / (count - 1) for n in range(count)]


def path(commands: str, steps: int = 20) -> Run:
    """An outline written like an SVG path, with the absolute commands M, L, Q and C."""
    points: list[Point] = []
    for command, written in re.findall(r"([MLQC])([^MLQC]+)", commands):
        numbers = [float(number) for number in written.replace(",", " ").split()]
        given = list(zip(numbers[::2], numbers[1::2], strict=True))
        points += given if command in "ML" else curve(points[-1], *given, steps=steps)[1:]
    return tuple(points)


def curve(*controls: Point, steps: int = 10) -> Run:
    def at(share: float) -> Point:
        level = controls
        while len(level) > 1:
            level = tuple(between(level[n], level[n + 1], share) for n in range(len(level) - 1))
        return level[0]

    return tuple(at(share) for share in spread(0, 1, steps + 1))


def flipped(run: Iterable[Point], axis: float = 0) -> Run:
    return tuple((2 * axis - x, y) for x, y in run)


def symmetric(half: str) -> Run:
    right = path(half)
    return right + flipped(reversed(right))


def oval(x: float, y: float, across: float, down: float = 0, start: float = 0, end: float = 360) -> Run:
    down = down or across
    count = int(abs(end - start) / (5 if max(across, down) > 16 else 15)) + 2
    return tuple((x + across * sine(a + 90), y + down * sine(a)) for a in spread(start, end, count))


def radial(x: float, y: float, count: int, radius: Callable[[int], float], start: float = -90) -> Run:
    return tuple(polar(x, y, radius(n), start + 360 * n / count) for n in range(count))


def box(x: float, y: float, width: float, height: float) -> Run:
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


def placed(run: Iterable[Point], x: float, y: float, scale: float = 1, turn: float = 0) -> Run:
    cos, sin = scale * sine(turn + 90), scale * sine(turn)
    return tuple((x + u * cos - v * sin, y + u * sin + v * cos) for u, v in run)


def ribbon(spine: Run, width: Callable[[float], float]) -> Run:
    """A brush stroke, whose width is given along its length, from 0 to 1."""
    left, right = [], []
    for n, (x, y) in enumerate(spine):
        before, after = spine[max(0, n - 1)], spine[min(len(spine) - 1, n + 1)]
        reach = width(n / (len(spine) - 1)) / 2 / (distance(before, after) or 1)
        across, down = (before[1] - after[1]) * reach, (after[0] - before[0]) * reach
        left.append((x + across, y + down))
        right.append((x - across, y - down))
    return (*left, *reversed(right))


def taper(spine: Run, start: float, end: float = 0) -> Run:
    return ribbon(spine, lambda along: start + (end - start) * along)


def swell(dice: Dice, height: float, length: float) -> Callable[[float], float]:
    """An irregular wave."""
    waves = [(height / n, 360 / length * n * dice(0.8, 1.2), dice(0, 360)) for n in (1.2, 2.3, 4.9)]
    (a, b, c), (d, e, f), (g, h, i) = waves
    return lambda x: a * sine(b * x + c) + d * sine(e * x + f) + g * sine(h * x + i)


def blob(dice: Dice, x: float, y: float, radius: float, rough: float = 0.2) -> Run:
    two, three, five = dice(0, 360), dice(0, 360), dice(0, 360)
    count = 60 if radius > 7 else 20

    def reach(n: int) -> float:
        angle = 360 * n / count
        bumps = sine(2 * angle + two) + 0.7 * sine(3 * angle + three) + 0.4 * sine(5 * angle + five)
        return radius * (1 + rough * bumps / 1.5)

    return radial(x, y, count, reach)


def land(height: Callable[[float], float], steps: int = 51) -> Run:
    """All that lies below a skyline."""
    return (*((x, height(x)) for x in spread(-1, 101, steps)), (101, 101), (-1, 101))
