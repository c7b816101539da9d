"""The arithmetic behind the charts in `parts.html`."""

import math
from collections.abc import Sequence


def ticks(top: float) -> list[float]:
    """Three to six round values from 0 up to at least `top`."""
    top = max(top, 1)
    scale = 10 ** math.floor(math.log10(top / 5))
    step = max(1, next(scale * each for each in (1, 2, 5, 10) if scale * each * 5 >= top))
    return [step * n for n in range(math.ceil(top / step) + 1)]


def spread(wanted: Sequence[float], gap: float, lowest: float) -> list[float]:
    """Heights for the lines' names: near where each is wanted, but `gap` apart."""
    placed = list(wanted)
    limit = lowest
    for index in sorted(range(len(wanted)), key=lambda each: -wanted[each]):
        placed[index] = min(wanted[index], limit)
        limit = placed[index] - gap
    limit = gap * 0.6
    for index in sorted(range(len(wanted)), key=lambda each: placed[each]):
        placed[index] = max(placed[index], limit)
        limit = placed[index] + gap
    return placed
