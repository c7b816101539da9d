"""Under one lamp, a shadow can look like a black cube. The other cubes show which way shadows fall."""

from dataclasses import replace

import numpy as np

from vision.arrays import Floats, Points
from vision.cubes import Candidates
from vision.reference import Field

_WAYS = np.column_stack([f(np.linspace(0, 2 * np.pi, 24, endpoint=False)) for f in (np.cos, np.sin)])
_CERTAIN, _LIKELY, _PERHAPS = 0.95, 0.5, 0.3
_BLACK, _SHADED, _LIT = 0.4, 0.65, 0.85  # of the expected grey level
_ENOUGH = 3  # certain cubes


def told_from_shadows(found: Candidates, planes: Floats, field: Field) -> Candidates:
    """A cube casts a shadow of its own. A shadow has a cube between it and the lamp, and casts none."""
    certain = found.chances > _CERTAIN
    if certain.sum() < _ENOUGH or certain.all():
        return found
    side = float(np.median(found.sides[certain]))
    around = np.median(_light(found.feet[certain, None] + _WAYS * 0.9 * side, planes, field).mean(0), axis=0)
    if around.min() > _SHADED:  # In soft light, no shadow is anything like black.
        black = (_light(found.tops, planes, field).max(0) < _BLACK) & (found.chances > _PERHAPS)
        return replace(found, chances=np.maximum(found.chances, black * _CERTAIN))
    way = np.maximum(_SHADED + 0.1 - around, 0) @ _WAYS
    way *= side / (np.linalg.norm(way) + 1e-6)
    behind = _light(found.feet + 0.9 * way, planes, field)
    gaps = np.linalg.norm((found.feet - way)[:, None] - found.feet[certain], axis=2).min(1)
    shadow = (gaps < 0.6 * side) & (behind.min(0) > _LIT) & (behind.max(0) < 1.35)
    cube = (gaps > side) & (behind.max(0) < _SHADED) & (found.chances > _LIKELY)
    chances = np.where(certain, found.chances, np.where(cube, _CERTAIN, found.chances * ~shadow))
    return replace(found, chances=chances)


def _light(places: Points, planes: Floats, field: Field) -> Floats:
    """Each colour's share of what was expected there."""
    rows, columns = field.nearest(places)
    seen, expected = np.split(planes[:, rows, columns], 2)
    return np.asarray(seen / (expected + 1))
