"""Our own emblems, each in a square of 24, for the screens and the printed page alike."""

import math

from companion.api.printing import Circle, Line, Point, Polygon, Rect, Shape, arc

SIDE = 24


def _pairs(numbers: tuple[float, ...]) -> tuple[Point, ...]:
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _star(tips: int, outer: float, inner: float, x: float = 12, y: float = 12) -> tuple[Point, ...]:
    corners = ((inner if n % 2 else outer, math.pi * n / tips) for n in range(2 * tips))
    return tuple((x + reach * math.sin(angle), y - reach * math.cos(angle)) for reach, angle in corners)


def _orbit(degrees: float) -> tuple[Point, ...]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return tuple((12 + x * cos - y * 0.38 * sin, 12 + x * sin + y * 0.38 * cos) for x, y in _ring(0, 0, 10))


def _ring(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> tuple[Point, ...]:
    return arc(x, y, radius, start, end, step=12)


def emblems(ink: str) -> dict[str, tuple[Shape, ...]]:
    """By name: the game's signs, then the characters and the plot cards under their keys."""

    def curve(points: tuple[Point, ...], width: float = 1.7) -> Line:
        return Line(points, stroke=ink, line=width)

    def line(*numbers: float, width: float = 1.7) -> Line:
        return curve(_pairs(numbers), width)

    def solid(*numbers: float) -> Polygon:
        return Polygon(_pairs(numbers), fill=ink)

    def outline(*numbers: float) -> Polygon:
        return Polygon(_pairs(numbers), stroke=ink, line=1.7)

    def dot(x: float, y: float, radius: float) -> Circle:
        return Circle(x, y, radius, fill=ink)

    def ring(x: float, y: float, radius: float) -> Circle:
        return Circle(x, y, radius, stroke=ink, line=1.7)

    def card(x: float, y: float, width: float = 11, height: float = 15) -> Rect:
        return Rect(x, y, width, height, 1.5, stroke=ink, line=1.7)

    wing = ((14.5, 7), (14.5, 12), (22, 17), (22, 21), (15, 19.5), (14, 23))
    eye = (curve(_ring(12, 18, 12, 210, 330)), curve(_ring(12, 6, 12, 30, 150)), dot(12, 12, 3))
    return {
        "success": (Polygon(_star(4, 11.5, 3.4), fill=ink), dot(19.5, 4.5, 1.3), dot(4.5, 19.5, 1.3)),
        "failure": (
            line(12, 2.5, 22, 20.5, 2, 20.5, 12, 2.5, width=2.2),
            line(12, 9.5, 12, 13.8, width=2.2),
            dot(12, 17.2, 1.3),
        ),
        "yes": (line(4.5, 13, 9.5, 18, 19.5, 6.5, width=3),),
        "no": (line(6, 6, 18, 18, width=3), line(18, 6, 6, 18, width=3)),
        "commander": (Polygon(_star(5, 11, 4.6, y=13), fill=ink),),
        "squad": (Polygon(((12, 1), *wing, *((SIDE - x, y) for x, y in reversed(wing))), fill=ink),),
        "colonist": (dot(12, 7.5, 4.2), Polygon(_ring(12, 22, 8.5, 180, 360), fill=ink)),
        "cylon": (
            outline(7, 6, 17, 6, 18, 7, 18, 17, 17, 18, 7, 18, 6, 17, 6, 7),
            solid(12, 8.5, 15.5, 12, 12, 15.5, 8.5, 12),
            *(line(at, y, at, y + 3) for at in (9, 15) for y in (2.5, 18.5)),
            *(line(x, at, x + 3, at) for at in (9, 15) for x in (2.5, 18.5)),
        ),
        "hidden": (ring(12, 12, 9.5), ring(12, 12, 5), dot(12, 12, 1.4), line(12, 12, 18.6, 5.4)),
        "waiting": (outline(6, 3, 18, 3, 18, 6, 13, 12, 18, 18, 18, 21, 6, 21, 6, 18, 11, 12, 6, 6),),
        "secret": eye,
        "william-adama": (
            Polygon(_star(5, 6.5, 2.7, y=8), fill=ink),
            line(4, 15, 12, 19, 20, 15),
            line(4, 19, 12, 23, 20, 19),
        ),
        "laura-roslin": (
            solid(12, 2, 22, 8, 2, 8),
            *(line(x, 11, x, 18) for x in (6, 12, 18)),
            line(3, 21, 21, 21),
        ),
        "saul-tigh": tuple(line(5, y + 5, 12, y, 19, y + 5, width=2.2) for y in (3.5, 9.5, 15.5)),
        "lee-adama": (
            solid(12, 2, 16, 11, 12, 9, 8, 11),
            solid(6, 12, 10, 21, 6, 19, 2, 21),
            solid(18, 12, 22, 21, 18, 19, 14, 21),
        ),
        "gaius-baltar": (*(curve(_orbit(degrees), 1.3) for degrees in (0, 60, 120)), dot(12, 12, 1.8)),
        "kara-thrace": (solid(14, 1.5, 5, 13.5, 11, 13.5, 9.5, 22.5, 19, 10, 13, 10),),
        "karl-agathon": (ring(12, 12, 9.5), solid(17, 7, 14, 14, 7, 17, 10, 10)),
        "galen-tyrol": (
            outline(12, 2.5, 20.2, 7.2, 20.2, 16.8, 12, 21.5, 3.8, 16.8, 3.8, 7.2),
            ring(12, 12, 3.6),
        ),
        "felix-gaeta": (
            line(4, 19, 9, 9, 15, 15, 20, 5),
            dot(4, 19, 2.2),
            dot(9, 9, 2.2),
            dot(15, 15, 2.2),
            dot(20, 5, 2.2),
        ),
        "anastasia-dualla": (
            dot(12, 10, 2),
            line(12, 10, 12, 22),
            *(curve(_ring(12, 10, reach, side - 42, side + 42)) for reach in (5.5, 10) for side in (0, 180)),
        ),
        "no-confidence": (ring(12, 12, 9.5), line(5.5, 18.5, 18.5, 5.5)),
        "strong-leader": (line(5, 2.5, 5, 22), solid(5, 3, 21, 3, 16.5, 8.5, 21, 14, 5, 14)),
        "close-eye": (ring(10, 10, 7), dot(10, 10, 2.4), line(15.5, 15.5, 21.5, 21.5, width=2.6)),
        "opinion-maker": (
            outline(3, 9, 8, 9, 17, 4, 17, 19, 8, 14, 3, 14),
            line(7, 14, 8.5, 20.5),
            line(20.5, 9, 20.5, 14),
        ),
        "take-responsibility": (card(11, 4.5), line(16, 12, 2.5, 12), line(6.5, 8, 2.5, 12, 6.5, 16)),
        "in-the-spotlight": (
            solid(9, 2, 15, 2, 16, 7, 8, 7),
            line(8.5, 10, 3, 21),
            line(15.5, 10, 21, 21),
            dot(12, 18, 2.8),
        ),
        "overheard-conversation": (
            outline(3, 4, 21, 4, 21, 16, 11, 16, 6, 21, 6, 16, 3, 16),
            *(dot(x, 10, 1.3) for x in (7.5, 12, 16.5)),
        ),
        "open-up": (
            card(4, 11, 13, 10),
            curve(((13, 11), *_ring(17, 6.5, 4, 180, 360), (21, 8.5))),
            dot(10.5, 16, 1.6),
        ),
        "establish-confidence": (ring(8.5, 12, 6.2), ring(15.5, 12, 6.2)),
    }
