"""Weighs the networks' answers, and says what each of the finder's candidates is."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats, Mask, Points
from vision.candidates import Candidates
from vision.closeup import CUBE, FOOT, KIND, NAMES, NOTHING, OUTPUTS, PAINT, STACK, THING, TOP, WIDTH
from vision.edges import ANSWERS, OVERHEAD
from vision.false_cubes import SURELY
from vision.inspector import Inspector
from vision.names import sure_from
from vision.reading import COLOURS
from vision.shadows import Standing
from vision.stacks import RARER, close_calls, stack_odds, to_measure_first

_PLAIN = 0.88  # What a glance is less sure of than this, in kind or in colour, is studied.
_PLAIN_CUBE = 0.97  # Below this, a glance takes more stacks and other things for a cube than a study does.
_FINDERS_SAY = 0.25  # The finder sees more of the surroundings, and less of the thing itself.
_THINGS_RARER = 0.7  # Training is full of things that look like cubes.
_SURE_CUBE = 0.8  # Any higher, and most pictures would have a question in them.
_FINDER_AGREES = 0.35  # However sure a close-up is, it has not seen what lies round about.
_PALE = 140  # Paint this light in every channel may be paper in a faint shadow.
_FINDER_SURE = 0.8  # With less, the finder may have seen a shadow.
_NO_PAPER = 0.003  # A close-up that gives an empty place less chance than this has seen solid sides.
_SURELY_NOTHING = 0.7  # The finder may take a sharp shadow for a pale cube, so a close-up alone can say this.
_MAYBE_NOTHING = 0.1  # From this chance, a pale candidate may be explained as a shadow.
_MAYBE_NOTHING_IF_DARK = 0.3  # Black cubes often stand in their neighbours' shadows.
_NO_CUBE = 0.02  # What is this unlikely to be a cube, and probably no thing either, raises no doubt.
_MAYBE_STACKED = 0.1  # From this chance, the cell in which a lower cube would stand is in doubt too.
_SIDES = (5.8, 14)  # mm; cubes are 7 to 12, and a shrunk print makes them seem larger
_SAME_CUBE = 0.5  # sides between two tops
_OVERLAPPING = 0.75  # sides between two feet; solid cubes cannot stand nearer than 1

SameShadows = Callable[[Points, Mask, Points, Points, float], tuple[Floats, Mask]]


@dataclass(frozen=True)
class Pieces:
    """A row for each candidate that is, or may be, something."""

    tops: Points
    feet: Points
    sides: Floats
    paints: Floats
    names: Floats  # the chance of each colour
    cubes: Mask  # more likely a cube than not
    sure: Mask  # one cube, standing on the sheet
    stacked: Mask
    maybe_stacked: Mask


def identify(
    inspector: Inspector,
    looks: dict[bytes, Floats],
    odds_by_shadow: Callable[[Standing, Mask, Mask], Floats] | None = None,
    same_shadows: SameShadows | None = None,
    marked: bool = True,
) -> Pieces:
    """`looks` keeps the networks' answers, for as long as the finder says just the same of a place.

    On a board that is not `marked`, names are harder to be sure of, so more cubes are studied.
    """
    found = inspector.found
    rows, edges = np.hsplit(_looked_at(inspector, looks, marked), [OUTPUTS])
    kinds = _weighed(rows, found)
    kept = np.maximum(kinds[:, NOTHING], rows[:, NOTHING]) < _SURELY_NOTHING
    kept &= (kinds[:, CUBE] + kinds[:, STACK] > _NO_CUBE) | (kinds[:, THING] > kinds[:, NOTHING])
    pale = rows[:, PAINT].min(1) > _PALE
    like_shadows = np.zeros_like(kept)
    if same_shadows:
        cubes = kinds[kept, CUBE] + kinds[kept, STACK] > _PLAIN
        like_shadows[kept], shadows = _shadows(rows[kept], found.chances[kept], cubes, same_shadows)
        kept[kept] = ~shadows
    kept[kept] = ~_near(rows[kept, TOP], rows[kept, WIDTH] * _SAME_CUBE, np.tri(kept.sum(), k=-1, dtype=bool))
    needed = np.where(pale & (rows[:, NOTHING] > _NO_PAPER), _FINDER_SURE, _FINDER_AGREES)
    agreed = np.maximum(found.chances, found.things) > needed
    agreed &= ~like_shadows  # Where two shadows meet, their corner can fool both networks.
    rows, kinds, edges, agreed = rows[kept], kinds[kept], edges[kept], agreed[kept]
    tops, widths = rows[:, TOP], rows[:, WIDTH]
    sides = widths / (1 + widths / inspector.viewpoint.height)
    either = kinds[:, CUBE] + kinds[:, STACK]
    cubes = either > 0.5
    feet = (rows[:, FOOT] + tops - inspector.viewpoint.lean(tops) * sides[:, None]) / 2

    def by_shadow(single: Mask, asked: Mask) -> Floats:
        turns = inspector.turns(np.flatnonzero(kept)[cubes], rows[cubes])
        standing = Standing(feet[cubes], tops[cubes], sides[cubes], turns)
        return odds_by_shadow(standing, single, asked) if odds_by_shadow else np.ones(asked.sum())

    def second_opinion(asked: Mask, signs: Floats) -> Floats:
        return inspector.reconsider(np.flatnonzero(kept)[asked], signs)

    so_far = kinds[:, STACK] / kinds[:, CUBE]
    odds = stack_odds(so_far, rows, edges, cubes, inspector.viewpoint, by_shadow, second_opinion)
    kinds[:, CUBE], kinds[:, STACK] = either / (1 + odds), either * odds / (1 + odds)
    sure = (kinds[:, CUBE] > _SURE_CUBE) & agreed & (sides > _SIDES[0]) & (sides < _SIDES[1])
    sure &= ~_near(feet, sides * _OVERLAPPING, cubes & ~np.eye(len(rows), dtype=bool))
    stacked, maybe_stacked = kinds[:, STACK] > 0.5, kinds[:, STACK] > _MAYBE_STACKED
    return Pieces(tops, feet, sides, rows[:, PAINT], rows[:, NAMES], cubes, sure, stacked, maybe_stacked)


def _shadows(rows: Floats, chances: Floats, cubes: Mask, same_shadows: SameShadows) -> tuple[Mask, Mask]:
    """Which candidates lie as the plain `cubes`' shadows do, and which are surely no more than that."""
    pale, weak = rows[:, PAINT].min(1) > _PALE, chances < _FINDER_SURE
    faint = pale & (weak | (rows[:, NOTHING] > _MAYBE_NOTHING))
    faint |= weak & (rows[:, NOTHING] > _MAYBE_NOTHING_IF_DARK)
    casters, suspects = cubes & ~faint, pale | weak
    alike, bare = np.zeros(len(rows)), np.zeros(len(rows), bool)
    if casters.any() and suspects.any():
        feet, tops, side = rows[casters, FOOT], rows[casters, TOP], float(np.median(rows[casters, WIDTH]))
        alike[suspects], bare[suspects] = same_shadows(rows[suspects, TOP], pale[suspects], feet, tops, side)
    return alike > 0, (alike >= SURELY) & (faint | pale & bare)


def _looked_at(inspector: Inspector, looks: dict[bytes, Floats], marked: bool) -> Floats:
    """For each candidate, the close-up's answers and then the edges'."""
    found, unknown = inspector.found, np.zeros(OUTPUTS + ANSWERS)
    keys = [row.tobytes() for row in np.hstack([found.tops, found.rises]).round(4)]
    new = np.flatnonzero([key not in looks for key in keys])
    every = np.array([looks.get(key, unknown) for key in keys]).reshape(-1, len(unknown))
    rows, edges = np.hsplit(every, [OUTPUTS])
    rows[new], slants = inspector.glance(new), inspector.viewpoint.slant(found.tops)
    overhead = slants < OVERHEAD
    kinds = _weighed(rows, found)
    kinds[:, CUBE] += kinds[:, STACK] * overhead  # There, the edges will tell.
    plain = np.delete(kinds, CUBE, 1).max(1) > _PLAIN
    named = (rows[:, NAMES] > [max(_PLAIN, sure_from(marked)[colour]) for colour in COLOURS]).any(1)
    plain |= named & (kinds[:, CUBE] > _PLAIN_CUBE)
    if len(again := new[~plain[new]]):
        rows[again] = inspector.study(again)
    cubes = overhead & (rows[:, CUBE] + rows[:, STACK] > 0.5)
    first = np.flatnonzero(to_measure_first(rows, slants, cubes) & (edges[:, 0] == 0))
    edges[first] = inspector.measure(first, rows[first])
    if len(close := new[close_calls(rows, edges, inspector.viewpoint)[new]]):
        rest, again = np.flatnonzero(cubes & (edges[:, 0] == 0)), close[plain[close]]
        edges[rest] = inspector.measure(rest, rows[rest])
        rows[again] = inspector.study(again)
        edges[close] = inspector.measure_again(close, rows[close], edges[close])
    looks.clear()
    looks.update(zip(keys, every, strict=True))
    return every


def _weighed(rows: Floats, found: Candidates) -> Floats:
    """The chance of each kind, by both networks."""
    finders = np.empty((len(rows), 4))
    finders[:, CUBE] = finders[:, STACK] = found.chances
    finders[:, THING], finders[:, NOTHING] = (
        (1 - found.chances) * found.things,
        (1 - found.chances) * (1 - found.things),
    )
    odds = (rows[:, KIND] + 1e-4) ** (1 - _FINDERS_SAY) * (finders + 1e-4) ** _FINDERS_SAY
    odds[:, [STACK, THING]] *= RARER, _THINGS_RARER
    return np.asarray(odds / odds.sum(1, keepdims=True))


def _near(places: Points, reaches: Floats, pairs: Mask) -> Mask:
    """For each place, whether one of the others that `pairs` picks is within its reach."""
    return np.asarray(((np.linalg.norm(places[:, None] - places, axis=2) < reaches[:, None]) & pairs).any(1))
