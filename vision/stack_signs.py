"""What speaks for a stack and against it, laid out for the network that weighs a close call."""

import numpy as np

from vision.arrays import Floats, Mask, Points
from vision.closeup import CUBE, FOOT, PAINT, STACK, TOP, WIDTH
from vision.viewpoint import Viewpoint

SIGNS = 20  # for each cube
_LIKE_PAINT = 50  # grey levels
_ANY_PAINT = 0.02  # the say of a cube of another paint, which counts if there is none alike
_WIDEST = 7  # percent; a cube that differs by more is of another size


def signs(rows: Floats, edges: Floats, odds: list[Floats], single: Mask, seen_from: Viewpoint) -> Floats:
    """`rows` and `edges` are the inspector's. The `odds` are by everything, by width and by shadow."""
    tops, widths, measured = rows[:, TOP], rows[:, WIDTH], edges[:, 0] > 0
    near = 1 / (1 + _squared_gaps(tops) / widths[:, None] ** 2)
    alike = _ANY_PAINT + np.exp(-_squared_gaps(rows[:, PAINT]) / _LIKE_PAINT**2)
    slants = seen_from.slant(tops)
    rises = ((tops - rows[:, FOOT]) * seen_from.lean(tops)).sum(1) / (slants + 1e-6) / widths
    return np.column_stack(
        [
            *np.log(odds),
            np.log((rows[:, STACK] + 1e-4) / (rows[:, CUBE] + 1e-4)),
            measured,
            100 * edges[:, 1],
            edges[:, 2],
            3 * slants.clip(max=1),
            20 * (rises - slants).clip(-0.3, 0.3),
            100 * widths / seen_from.height,  # the percent by which a stack's top would be wider
            *_compared(widths, single, near, alike),
            *_compared(np.where(measured, edges[:, 0], 1), single & measured, near, alike) * measured,
        ]
    )


def _compared(widths: Floats, single: Mask, near: Floats, alike: Floats) -> Floats:
    """The percent by which each is wider than the usual cube, than its neighbours and than those of its
    paint. Then how much the `single` ones differ, and how many they are.
    """
    if not single.any():
        return np.zeros((5, len(widths)))
    wider = 100 * np.log(widths / np.median(widths[single]))
    others = single & ~np.eye(len(widths), dtype=bool)
    than_some = [
        (wider * say.sum(1) - say @ wider) / (say.sum(1) + 1e-4) for say in (near * others, alike * others)
    ]
    of_all = np.median(abs(wider[single])), np.log1p(single.sum())
    return np.asarray(np.stack(np.broadcast_arrays(wider, *than_some, *of_all)).clip(-_WIDEST, _WIDEST))


def _squared_gaps(points: Points) -> Floats:
    return np.asarray(((points[:, None] - points) ** 2).sum(2))
