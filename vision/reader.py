"""Reads the cubes on a sheet whose pose is known. What it cannot vouch for, it calls unsure."""

import cv2
import numpy as np

from vision import network
from vision.arrays import Floats, Image, Mask
from vision.checks import hiding_another, illegible, in_full, unexplained
from vision.colours import in_doubt
from vision.cubes import Candidates, find_cubes
from vision.light import Levelled, level
from vision.network import STEP, STRAY, WHITE
from vision.pose import Pose
from vision.pyramid import Pyramid
from vision.reading import COLOURS, Cube, Reading
from vision.recall import Recall
from vision.reference import Field
from vision.shadows import told_from_shadows

_SURE_CUBE = 0.75
_POSSIBLE = 0.1  # the chance of a cube that makes its cell unsure
_PLAIN = 0.9  # Anything less gets a second look.
_NEAR_A_LINE = 2.2  # mm
_SIDES = (5.8, 14)  # mm; cubes are 7 to 12
_HAND = 900  # square mm, more than any coin


def read(image: Image | Pyramid, pose: Pose, recall: Recall | None = None) -> Reading:
    """Anything short of plain gets a second, slower look. The frames of a live table share one `recall`."""
    field = pose.reference.field
    levelled = level(pose.field(image), field)
    nodes = recall.run(levelled.planes, pose) if recall else network.run(levelled.planes, pose.lean)
    found, unread = find_cubes(nodes, levelled.planes, pose), pose.unseen | illegible(levelled)
    reading = _interpret(nodes, found, levelled, pose, unread)
    if reading.hand or (_plain(found, field) and len(reading.unsure) == unread.sum()):
        return reading
    nodes = network.with_mirrors(nodes, levelled.planes, pose.lean)
    found = told_from_shadows(find_cubes(nodes, levelled.planes, pose), levelled.planes, field)
    return _interpret(nodes, found, levelled, pose, unread)


def _plain(found: Candidates, field: Field) -> bool:
    """The faintest hint counts: at a first look, a black cube against another can pass for its shadow."""
    doubtful = np.minimum(found.chances, found.colours.max(1)) <= _PLAIN
    return not any(_depths(x, y, field) for x, y in found.feet[doubtful].tolist())


def _interpret(nodes: Floats, found: Candidates, levelled: Levelled, pose: Pose, unread: Mask) -> Reading:
    found = found.likelier_than(_POSSIBLE)
    layout, field, planes = pose.reference.layout, pose.reference.field, levelled.planes
    strays = (nodes[STRAY] > 0) & field.on_sheet
    strays &= cv2.boxFilter(strays.astype(np.uint8), -1, (3, 3), normalize=False) > 1  # One node is a speck.
    hidden = in_full(strays, planes, field) | unexplained(planes, found, field)
    unsure = unread.copy()
    unsure[_cells_behind(hidden, found, field)] = True

    cubes, stacked = [], hiding_another(planes, found, field)
    doubtful = (found.chances < _SURE_CUBE) | in_doubt(found.colours, found.paints, levelled.burnt) | stacked
    doubtful |= (found.sides < _SIDES[0]) | (found.sides > _SIDES[1])
    paints = (found.paints * (255 / WHITE)).clip(0, 255).astype(int).tolist()
    for n, (x, y) in enumerate(found.feet.tolist()):
        depths = _depths(x, y, field)
        for cell, depth in depths.items():
            unsure[cell] |= doubtful[n] or depth < _NEAR_A_LINE
        if depths and found.chances[n] > 0.5 and max(depths.values()) >= 0:
            name = layout.cells[max(depths, key=depths.__getitem__)].name
            colour = COLOURS[found.colours[n].argmax()]
            cubes.append(Cube(name, colour, (round(x, 1), round(y, 1)), tuple(paints[n])))
    for x, y in (2 * found.feet - found.tops)[stacked].tolist():  # where the lower cube stands
        unsure[list(_depths(x, y, field))] = True
    return Reading(
        layout.name,
        tuple(sorted(cubes, key=lambda cube: (cube.cell, cube.colour, cube.at))),
        tuple(layout.cells[cell].name for cell in np.flatnonzero(unsure)),
        hand=_largest(strays) >= _HAND,
    )


def _depths(x: float, y: float, field: Field) -> dict[int, float]:
    """How far inside each nearby cell a place is; negative if outside."""
    left, top, right, bottom = field.boxes.T
    near = np.maximum(np.maximum(left - x, x - right), np.maximum(top - y, y - bottom)) < _NEAR_A_LINE
    depths = {int(n): cv2.pointPolygonTest(field.outlines[n], (x, y), True) for n in np.flatnonzero(near)}
    return {cell: depth for cell, depth in depths.items() if depth > -_NEAR_A_LINE}


def _cells_behind(nodes: Mask, found: Candidates, field: Field) -> Mask:
    """The cells that these nodes lie on, and those whose cubes they could hide."""
    places = field.nodes[:, nodes].T
    places = np.concatenate([places, places - found.lean(places) * 9])
    spots = (places[:, None] + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 1.2).reshape(-1, 2)
    cells = field.cells[field.nearest(spots)]
    return np.asarray(cells[cells >= 0])


def _largest(nodes: Mask) -> float:
    """The area of the largest patch, in square millimetres."""
    if not nodes.any():
        return 0
    areas = cv2.connectedComponentsWithStats(nodes.astype(np.uint8))[2][1:, cv2.CC_STAT_AREA]
    return float(areas.max()) * STEP**2
