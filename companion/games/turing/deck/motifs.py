"""The thirty things that come back from card to card, each in a square from -50 to 50."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from companion.games.turing.deck.outlines import (
    Run,
    box,
    flipped,
    oval,
    path,
    placed,
    polar,
    radial,
    ribbon,
    sine,
    spread,
    symmetric,
)

Ink: TypeAlias = Literal["body", "trim", "dark", "light"]


@dataclass(frozen=True)
class Part:
    ink: Ink
    run: Run
    line: float = 0  # Filled, unless it has a width.


@dataclass(frozen=True)
class Motif:
    body: Run
    over: tuple[Part, ...] = ()
    under: tuple[Part, ...] = ()


def _both(ink: Ink, run: Run, line: float = 0) -> tuple[Part, Part]:
    return Part(ink, run, line), Part(ink, flipped(run), line)


_DROP = symmetric("M0,-50 C8,-26 32,-4 32,18 C32,37 17,50 0,50")
_FLAME = path(
    "M0,50 C-36,50 -44,14 -27,-12 C-26,-2 -21,3 -16,5 C-22,-22 -4,-30 2,-52 C22,-34 14,-18 17,-6"
    "C23,-9 26,-15 27,-22 C46,10 36,50 0,50"
)
_HEART = symmetric("M0,-22 C8,-50 50,-46 48,-12 C46,14 14,28 0,50")
_PETAL = symmetric("M0,-11 Q7,0 0,11")
_SNAKE = path("M-48,46 C-20,30 -6,50 20,48 C48,44 42,16 14,17 C-34,20 -38,-12 -8,-12 C22,-12 -14,-42 22,-40")
_COIL = tuple(polar(-4, 2, 1 + 46 * t * t, 1130 * t) for t in spread(0, 1, 110))

FIGURE = path(
    "M-3,-35 C-11,-39 -8,-51 0,-50 C8,-50 10,-39 3,-35 C12,-32 12,-16 17,18 L8,20 L7,48 L11,50 L3,50 L1,21"
    "L-2,21 L-5,50 L-11,50 L-8,20 L-19,20 C-11,-8 -13,-31 -3,-35"
)
HEAD = path(
    "M-30,54 C-20,36 -22,26 -31,12 C-48,-16 -30,-46 -2,-46 C20,-46 31,-32 32,-16 C33,-11 31,-9 32,-6"
    "L40,8 Q41,11 34,13 L36,18 L32,20 L35,23 Q31,26 32,30 C33,40 20,37 13,37 Q10,46 14,54"
)

MOTIFS = {
    "eye": Motif(
        path("M-50,4 C-24,-34 24,-34 50,4 C24,36 -24,36 -50,4"),
        (
            Part("light", path("M-40,4 C-20,-24 20,-24 40,4 C20,27 -20,27 -40,4")),
            Part("trim", oval(0, 1, 19)),
            Part("dark", oval(0, 1, 19), 1.5),
            Part("dark", oval(0, 1, 10)),
            Part("light", oval(6, -5, 3.5)),
        ),
        tuple(Part("body", (polar(0, 22, 40, a), polar(0, 22, 63, a)), 3) for a in spread(-140, -40, 7)),
    ),
    "moon": Motif(
        path("M14,-48 C-58,-52 -66,46 4,49 Q30,48 44,26 C-8,48 -42,-18 14,-48"),
        (Part("dark", path("M-33,-4 Q-27,3 -20,-3"), 2), Part("trim", oval(-23, 17, 5))),
        (Part("trim", radial(22, -8, 8, lambda n: 3.5 if n % 2 else 12)),),
    ),
    "sun": Motif(
        oval(0, 0, 30),
        (Part("trim", oval(0, 0, 21), 2), Part("trim", oval(0, 0, 10))),
        tuple(
            Part("body", placed(path(f"M-5,-33 Q4,-39 0,{-46 - n % 2 * 7} Q9,-41 5,-33"), 0, 0, 1, n * 22.5))
            for n in range(16)
        ),
    ),
    "bird": Motif(
        path(
            "M50,-10 L39,-5 C36,18 14,28 -12,24 L-38,42 L-33,26 L-52,22 L-18,11 C-36,0 -44,-22 -42,-44"
            "C-22,-32 2,-30 14,-6 C20,-20 34,-20 39,-13"
        ),
        (
            Part("dark", oval(31, -9, 2.2)),
            *(
                Part("trim", path(f"M{4 - n * 5},{n * 4 - 2} Q-18,{n * 8 - 16} -31,{n * 10 - 27}"), 2)
                for n in range(3)
            ),
        ),
        (Part("trim", path("M-6,-10 C-8,-26 -2,-40 8,-50 C10,-34 22,-22 18,-2")),),
    ),
    "fish": Motif(
        path("M50,2 C30,-30 -10,-26 -28,-4 L-50,-22 Q-42,0 -50,22 L-28,5 C-10,28 30,30 50,2"),
        (
            Part("light", oval(32, -3, 5)),
            Part("dark", oval(33, -3, 2.5)),
            *(Part("trim", oval(x, 1, 9, 17 + x / 3, 110, 250), 2.4) for x in (-6, 5, 16)),
        ),
        (
            Part("trim", path("M20,-16 Q8,-38 -16,-36 L-10,-12")),
            Part("trim", path("M16,18 Q8,36 -8,36 L-4,16")),
        ),
    ),
    "key": Motif(
        (
            *oval(0, -28, 22, 22, 104, 436),
            *path("M5,20 L23,20 L23,28 L14,28 L14,35 L23,35 L23,44 L5,44 L5,50 L-5,50"),
        ),
        (
            *(Part("trim", oval(*polar(0, -28, 7, a), 6.5)) for a in (0, 90, 180, 270)),
            Part("trim", ((-8, -1), (8, -1)), 4),
        ),
    ),
    "door": Motif(
        (*oval(0, -20, 30, 30, 180, 360), (30, 50), (-30, 50)),
        (
            Part("light", (*oval(0, -19, 22, 22, 180, 360), (22, 50), (-22, 50))),
            Part("trim", path("M-22,50 L-22,-19 Q-18,-36 4,-36 L4,54")),
            Part("body", path("M-16,2 L-16,-17 Q-13,-27 -2,-28 L-2,2 L-16,2"), 1.8),
            Part("body", path("M-16,18 L-2,18 L-2,45 L-16,43 L-16,18"), 1.8),
            Part("light", oval(-1, 10, 2.6)),
            Part("body", radial(13, -8, 8, lambda n: 2 if n % 2 else 7)),
        ),
        (Part("body", box(-39, 44, 78, 7)),),
    ),
    "ladder": Motif(
        path("M-24,50 L-13,-50 L-7,-50 L-12,2 L12,2 L7,-50 L13,-50 L24,50 L17,50 L13,7 L-13,7 L-17,50"),
        (),
        tuple(Part("body", ((-15 - y / 10, y), (15 + y / 10, y)), 4.6) for y in (-40, -25, -10, 21, 38)),
    ),
    "tree": Motif(
        radial(0, -15, 90, lambda n: 32 + 5 * abs(sine(n * 18))),
        (
            Part("trim", path("M-7,50 Q-2,30 -2,-32 L2,-32 Q2,30 7,50")),
            *_both("trim", path("M0,14 Q18,6 24,-12"), 2.6),
            *_both("trim", path("M0,-6 Q12,-14 14,-28"), 2.2),
            *(
                Part("light", oval(x, y, 3.4))
                for x, y in ((24, -15), (-24, -15), (14, -31), (-14, -31), (0, -37))
            ),
        ),
    ),
    "house": Motif(
        path("M-32,50 L-32,-4 L0,-42 L16,-23 L16,-42 L25,-42 L25,-12 L32,-4 L32,50"),
        (
            Part("trim", path("M-39,2 L0,-44 L39,2"), 6),
            Part("dark", (*oval(-12, 26, 8, 8, 180, 360), (-4, 50), (-20, 50))),
            Part("light", box(7, 16, 15, 16)),
            Part("light", oval(0, -10, 6.5)),
        ),
    ),
    "boat": Motif(
        path("M4,-50 C26,-28 40,-2 42,22 L4,22"),
        (
            Part("trim", path("M-50,26 Q0,34 50,25 Q42,44 28,50 L-28,50 Q-42,44 -50,26")),
            Part("trim", ((0, -50), (0, 30)), 2.4),
        ),
        (Part("body", path("M-4,-34 Q-18,-4 -38,22 L-4,22")), Part("trim", path("M0,-50 L-17,-45 L0,-40"))),
    ),
    "hand": Motif(
        path(
            "M-15,50 C-14,34 -26,28 -42,2 C-46,-8 -36,-10 -31,-3 L-21,9 L-24,-36 C-24,-45 -14,-45 -13,-36"
            "L-9,-10 L-7,-44 C-6,-53 4,-53 4,-44 L5,-10 L12,-39 C14,-47 23,-45 22,-36 L18,-5 L29,-24"
            "C33,-31 41,-26 37,-18 C26,4 28,26 16,38 L17,50"
        ),
        (Part("trim", tuple(polar(1, 15, 11 * t, 800 * t) for t in spread(0, 1, 40)), 2.2),),
    ),
    "heart": Motif(
        _HEART, (Part("trim", placed(_HEART, 0, 0, 0.62), 2.4), Part("trim", placed(_HEART, 0, 0, 0.28)))
    ),
    "flame": Motif(
        _FLAME,
        (Part("trim", placed(flipped(_FLAME), 0, 20, 0.56)), Part("light", placed(_DROP, 0, 33, 0.27))),
    ),
    "drop": Motif(_DROP, (Part("light", oval(0, 18, 23, 23, 110, 180), 4), Part("light", oval(-18, 5, 2.6)))),
    "star": Motif(
        radial(0, 5, 10, lambda n: 22 if n % 2 else 54),
        tuple(
            Part("trim", placed(((0, 0), (0, -54), polar(0, 0, 22, -54)), 0, 5, 1, n * 72)) for n in range(5)
        ),
    ),
    "shell": Motif(
        _COIL[74:] + _COIL[74:75],
        (
            Part("trim", _COIL[:76], 3),
            *(Part("trim", (_COIL[n - 35], _COIL[n]), 1.6) for n in range(62, 110, 3)),
        ),
    ),
    "crown": Motif(
        symmetric("M0,-30 Q10,10 22,8 Q36,6 46,-20 L36,50 L0,50"),
        (
            Part("trim", path("M-39,34 L39,34"), 5),
            Part("trim", oval(0, -33, 7)),
            *_both("trim", oval(45, -23, 6)),
            Part("light", path("M0,4 L7,15 L0,26 L-7,15")),
        ),
    ),
    "hourglass": Motif(
        symmetric("M0,-46 L27,-46 C29,-14 4,-10 4,0 C4,10 29,14 27,46 L0,46"),
        (
            Part("light", symmetric("M0,-26 L18,-26 Q12,-14 1,-7 L1,22 Q14,30 21,43 L0,43")),
            *(Part("trim", ((-32, y), (32, y)), 7) for y in (-47, 47)),
        ),
    ),
    "flower": Motif(
        radial(0, -18, 112, lambda n: 15 + 18 * abs(sine(n * 11.25))),
        (Part("light", oval(0, -18, 11)), Part("dark", oval(0, -18, 5.5))),
        (
            Part("trim", path("M0,0 Q5,26 0,50"), 3.5),
            Part("trim", placed(_PETAL, 16, 32, 1.6, 55)),
            Part("trim", placed(_PETAL, -13, 35, 1.4, -55)),
        ),
    ),
    "leaf": Motif(
        path("M-2,36 C-46,18 -30,-28 10,-52 C10,-30 52,12 -2,36"),
        (
            Part("trim", path("M-5,50 Q-2,0 5,-34"), 2.8),
            *(Part("trim", ((-19, y - 15), (-y / 9, y), (17, y - 13)), 2) for y in (-7, 8, 23)),
        ),
    ),
    "mask": Motif(
        symmetric("M0,-42 Q22,-42 35,-50 C44,0 30,40 0,50"),
        (
            *_both("dark", path("M7,-10 Q17,-24 29,-15 Q20,-3 7,-10")),
            Part("trim", path("M-28,-26 Q-6,-34 -3,-12 L-6,13 L6,13"), 2.4),
            Part("trim", symmetric("M0,25 Q5,20 13,28 Q7,36 0,35")),
            Part("light", placed(_DROP, 20, 8, 0.15)),
        ),
    ),
    "cloud": Motif(
        path(
            "M-34,14 C-56,14 -54,-16 -33,-14 C-34,-44 8,-50 15,-23 C26,-32 40,-24 37,-11 C56,-10 54,14 36,14"
        ),
        (
            Part("trim", path("M-33,-14 C-20,-14 -16,0 -26,2"), 2),
            Part("trim", path("M15,-23 C17,-10 6,-4 0,-10"), 2),
        ),
        tuple(Part("body", placed(_DROP, n * 15 - 30, 28 + n % 2 * 13, 0.16)) for n in range(5)),
    ),
    "balloon": Motif(
        symmetric("M0,-50 C42,-50 46,-8 9,24 L0,24"),
        (
            *_both("trim", path("M0,-50 C28,-44 28,-10 6,24 L3,24 C12,-10 12,-40 0,-50")),
            Part("body", path("M-9,38 L9,38 L7,50 L-7,50")),
        ),
        _both("body", ((8, 22), (6, 39)), 1.4),
    ),
    "moth": Motif(
        symmetric("M0,-10 C14,-34 40,-42 50,-32 C52,-12 40,2 22,5 C44,16 34,36 24,50 C20,34 6,34 0,16"),
        (
            *_both("trim", oval(30, -17, 10)),
            *_both("dark", oval(30, -17, 4.5)),
            *_both("light", oval(20, 21, 5)),
            Part("trim", oval(0, 4, 4.5, 24)),
        ),
        _both("body", path("M0,-16 Q4,-38 15,-44"), 1.8),
    ),
    "snake": Motif(
        ribbon(_SNAKE, lambda t: min(14, 1 + 44 * t)),
        (
            Part("body", path("M16,-48 Q34,-52 42,-39 Q32,-28 16,-32")),
            Part("dark", oval(29, -42, 2.2)),
            *(Part("trim", oval(*_SNAKE[n], 3.2)) for n in (16, 22, 28, 34, 40, 44, 48, 54, 60, 66, 72)),
        ),
        (Part("trim", path("M40,-39 L48,-38 L52,-42 L48,-38 L52,-34"), 1.6),),
    ),
    "cage": Motif(
        symmetric("M0,-38 C22,-38 33,-22 33,0 L33,50 L0,50"),
        (
            Part("dark", symmetric("M0,-33 C19,-33 28,-20 28,0 L28,43 L0,43")),
            Part("light", oval(0, 20, 9)),
            *(Part("body", path(f"M0,-36 Q{x},-30 {x},0 L{x},46"), 2.4) for x in (-17, -6, 6, 17)),
            Part("body", ((-30, 0), (30, 0)), 2.4),
            Part("trim", ((-36, 47), (36, 47)), 6),
        ),
        (Part("body", oval(0, -44, 6), 2.6),),
    ),
    "umbrella": Motif(
        symmetric("M0,-42 C28,-42 48,-24 50,2 Q34,-10 18,2 Q9,-6 0,-5"),
        (Part("trim", symmetric("M0,-42 Q18,-28 18,2 Q9,-6 0,-5")),),
        (Part("body", path("M0,-49 L0,38 C0,52 -17,52 -17,38"), 3.6),),
    ),
    "crystal": Motif(
        symmetric("M0,-36 L28,-36 L48,-10 L0,50"),
        (
            Part("trim", path("M-17,-10 L17,-10 L0,50")),
            Part("light", path("M-28,-36 L-17,-10 L-48,-10")),
            Part("trim", path("M28,-36 L17,-10 L0,-36")),
            Part("light", path("M48,-10 L-17,-10 L0,-36 L17,-10 L0,50"), 1.2),
        ),
    ),
    "cog": Motif(
        radial(0, 0, 60, lambda n: 50 if n % 6 < 3 else 38),
        (
            Part("trim", oval(0, 0, 28), 3),
            *(Part("dark", oval(*polar(0, 0, 17, n * 72), 5.5)) for n in range(5)),
            Part("light", oval(0, 0, 5)),
        ),
    ),
}
