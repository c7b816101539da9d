"""Reads the cubes on a sheet whose pose is known. What it cannot vouch for, it calls unsure."""

from collections.abc import Sequence
from functools import partial

import cv2
import numpy as np

from vision import finder
from vision.arrays import Floats, Image, Mask, Points
from vision.candidates import candidates
from vision.checks import illegible, unexplained, whole_things
from vision.false_cubes import same_shadows
from vision.in_play import Colour, in_play
from vision.inspector import Inspector, cutter_at
from vision.light import level
from vision.names import on_a_border
from vision.pieces import Pieces, identify
from vision.placement import is_marked
from vision.pose import Pose
from vision.pyramid import Pyramid
from vision.reading import COLOURS, Cube, Reading
from vision.reading_cache import ReadingCache
from vision.reference import Field
from vision.shadows import odds_by_shadow
from vision.surroundings import surroundings
from vision.viewpoint import Viewpoint, viewpoint

MOST_PIECES = 400  # Past this many, no cell is promised.
_NEAR_A_LINE = 2.0  # mm, as `companion read` promises
_PLAINLY_A_THING = 0.85  # the logit of seven chances in ten; the edge of a paper tile can reach a half
_HAND = 900  # square mm, more than any coin
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def read(
    image: Image | Pyramid, pose: Pose, cache: ReadingCache | None = None, colours: Sequence[str] = ()
) -> Reading:
    """The frames of a live table share one `cache`. `colours` names those in play, if they are known."""
    picture, layout, field = Pyramid.of(image), pose.reference.layout, pose.reference.field
    levelled, marked = level(pose.field(picture), field), is_marked(pose.reference)
    nodes = cache.run(levelled.planes, pose) if cache else finder.run(levelled.planes, pose.lean)
    found = candidates(nodes, field.origin, MOST_PIECES)
    seen_from = viewpoint(found, pose)
    around = surroundings(levelled.planes, field.origin, found, seen_from.lean(found.tops))
    inspector = Inspector(found, cutter_at(picture, pose, levelled, found.tops), seen_from, around)
    by_shadows = (
        partial(odds_by_shadow, levelled.planes, field.origin, field.table),
        partial(same_shadows, levelled.planes, field),
    )
    pieces = identify(inspector, cache.looks if cache else {}, *by_shadows, marked)

    covered = _covered_by(pieces, field)
    things = _things(nodes[finder.THING], field.on_sheet & ~covered)
    hidden = whole_things(things, levelled.planes, field) | unexplained(levelled.planes, covered, field)
    unsure = pose.unseen | illegible(levelled, field) | (len(found.tops) == MOST_PIECES)
    unsure[_cells_behind(hidden, seen_from, field)] = True

    homes, stacks = {}, np.zeros_like(unsure)
    near = max(_NEAR_A_LINE, pose.error)
    for n, (foot, depths) in enumerate(zip(pieces.feet, _depths(pieces.feet, field, near), strict=True)):
        for cell, depth in depths.items():
            unsure[cell] |= not pieces.sure[n] or depth < near
        if not pieces.sure[n] and pieces.maybe_stacked[n]:
            (lower,) = _depths((foot - seen_from.lean(foot) * pieces.sides[n])[None], field, near)
            unsure[list(lower)] = True
            if pieces.stacked[n] and lower:
                stacks[max(lower, key=lower.__getitem__)] = True
        if pieces.cubes[n] and depths and depths[cell := max(depths, key=depths.__getitem__)] >= 0:
            homes[n] = layout.cells[cell].name
    cubes = _cubes(pieces, homes)
    doubted = set() if colours else {cube.cell for cube in on_a_border(cubes, marked, field.dark)}
    borderline = np.array([cell.name in doubted for cell in layout.cells])

    def names(cells: Mask) -> tuple[str, ...]:
        return tuple(layout.cells[cell].name for cell in np.flatnonzero(cells))

    reading = Reading(
        layout.name,
        tuple(sorted(cubes, key=lambda cube: (cube.cell, cube.colour, cube.at))),
        names(unsure | borderline),
        hand=_largest(things) >= _HAND,
        borderline=names(borderline & ~unsure),
        stacks=names(stacks),
    )
    return in_play(reading, [Colour(name) for name in colours]) if colours else reading


def _cubes(pieces: Pieces, homes: dict[int, str]) -> list[Cube]:
    """`homes` names the cell of each piece that is a cube in one."""
    feet, paints = pieces.feet.round(1).tolist(), pieces.paints.clip(1, 255).astype(int).tolist()
    colours, chances = pieces.names.argmax(1).tolist(), pieces.names.round(3).tolist()
    sides, sure = pieces.sides.round(2).tolist(), pieces.sure.tolist()
    return [
        Cube(
            cell, COLOURS[colours[n]], tuple(feet[n]), tuple(paints[n]), tuple(chances[n]), sides[n], sure[n]
        )
        for n, cell in homes.items()
    ]


def _things(logits: Floats, open_: Mask) -> Mask:
    """The patches of nodes that show something which is no cube."""
    things = (logits > 0) & open_
    things &= cv2.boxFilter(things.astype(np.uint8), -1, (3, 3), normalize=False) > 1  # One node is a speck.
    if not things.any():
        return things
    patches = cv2.connectedComponents(things.astype(np.uint8))[1]
    return np.isin(patches, patches[things & (logits > _PLAINLY_A_THING)])


def _covered_by(pieces: Pieces, field: Field) -> Mask:
    """The nodes that show a cube of which the reader is sure."""
    covered = np.zeros(field.on_sheet.shape, np.uint8)
    ends = np.stack([pieces.tops, pieces.feet], 1)[pieces.sure]
    ends = np.rint(((ends - field.origin) / finder.STEP - 0.5) * 8).astype(int).tolist()
    for (top, foot), side in zip(ends, pieces.sides[pieces.sure], strict=True):
        cv2.line(covered, top, foot, (1,), round(side * 1.3 / finder.STEP), shift=3)
    return covered > 0


def _depths(places: Points, field: Field, near: float) -> list[dict[int, float]]:
    """How far each place is inside its cell, and outside those that are `near`, which counts as negative."""
    x, y = places.T[..., None]
    left, top, right, bottom = field.boxes.T + near * np.array([[-1], [-1], [1], [1]])
    depths: list[dict[int, float]] = [{} for _place in places]
    for n, cell in np.argwhere((x > left) & (x < right) & (y > top) & (y < bottom)).tolist():
        if (depth := cv2.pointPolygonTest(field.outlines[cell], places[n].tolist(), True)) > -near:
            depths[n][cell] = depth
    return depths


def _cells_behind(nodes: Mask, seen_from: Viewpoint, field: Field) -> Mask:
    """The cells that these nodes lie on, and those whose cubes they could hide."""
    places = field.nodes[:, nodes].T
    places = np.concatenate([places, places - seen_from.lean(places) * finder.USUAL_SIDE])
    cells = field.cells[field.nearest((places[:, None] + _CORNERS * 1.2).reshape(-1, 2))]
    return np.asarray(cells[cells >= 0])


def _largest(nodes: Mask) -> float:
    """The area of the largest patch, in square millimetres."""
    if not nodes.any():
        return 0
    areas = cv2.connectedComponentsWithStats(nodes.astype(np.uint8))[2][1:, cv2.CC_STAT_AREA]
    return float(areas.max()) * finder.STEP**2
