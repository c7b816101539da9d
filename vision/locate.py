"""Which sheet is in the picture, and where."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision import marked, unmarked
from vision.arrays import Image, Points
from vision.finder import PER_MM
from vision.monochrome import is_black_and_white
from vision.placement import NotLocated, Placement, is_marked
from vision.pose import Bend, Pose
from vision.pyramid import Pyramid
from vision.reference import TRACK_WINDOW, Reference, lines_of, looks_of

__all__ = ["NotLocated", "from_corners", "identify", "locate", "prepare", "settle", "track"]

_OUT_OF_TRUE = 2.2  # mm of bend; a fold or a careful join gives less, and is followed to a millimetre
_ASTRAY = 97  # the percentile of the landmarks' misses that counts, since cubes drag a few along
_AT_A_JOIN = 3  # The print is up to this many times further off than the landmarks that are still found.


def prepare(reference: Reference) -> None:
    """Do now, once, what would slow the first search and the first reading."""
    reference.prepare()
    if not is_marked(reference):
        unmarked.prepare(reference)


def locate(image: Image | Pyramid, references: Sequence[Reference]) -> Pose:
    picture = Pyramid.of(image)
    return settle(picture, identify(picture, references))


def track(picture: Pyramid, last: Pose, afresh: bool = False) -> Pose | None:
    """The pose in a later frame of the same camera, if it can be had without a search.

    Unless `afresh`, a sheet that has not moved keeps its pose.
    """
    if last.markers:
        return last if not afresh and last.holds(picture.image) else None
    if picture.size != last.lens.size or not (lens := unmarked.tracked(picture, last.reference, last.lens)):
        return None
    return last if lens is last.lens and not afresh else settle(picture, Placement(last.reference, lens, {}))


def identify(image: Image | Pyramid, references: Sequence[Reference]) -> Placement:
    """The one sheet in view, known by its markers or else by its artwork, or `NotLocated`."""
    picture = Pyramid.of(image)
    with_markers = [reference for reference in references if is_marked(reference)]
    without = [reference for reference in references if not is_marked(reference)]
    if without and not with_markers:
        return _in_colour(picture, unmarked.find(picture, without))
    try:
        placement = marked.find(picture, with_markers)
    except NotLocated as failure:
        if not without or failure.trouble == "two sheets" or failure.reason == "crooked":
            raise
        try:
            placement = unmarked.find(picture, without)
        except NotLocated as second:
            raise (failure if failure.markers and second.reason != "symmetric" else second) from None
    return _in_colour(picture, placement)


def from_corners(image: Image | Pyramid, references: Sequence[Reference], corners: Points) -> Placement:
    """The board whose artwork best fits between these pixels, given clockwise from its top left."""
    picture = Pyramid.of(image)
    placements = unmarked.between(picture, references, corners)
    return _in_colour(
        picture, max(placements, key=lambda placement: _agreement(settle(picture, placement), picture))
    )


def settle(image: Image | Pyramid, placement: Placement) -> Pose:
    """Follow the artwork between the markers, since paper is never flat."""
    reference, lens = placement.reference, placement.lens
    pose = flat = Pose(reference, lens, placement.markers)
    image, bend = Pyramid.of(image), None
    corners, seen = marked.corners_of(reference, placement.markers)
    anchors = corners.reshape(-1, 4, 2).mean(1)
    anchor_shifts = lens.shifts(corners, seen).reshape(-1, 4, 2).mean(1)
    for _ in range(3 if len(reference.field.landmarks) else 0):
        places, moves = _follow(pose, image)
        if not len(places):
            break
        shifts = lens.shifts(places, pose.to_picture(places + moves))
        bend = Bend(np.concatenate([places, anchors]), np.concatenate([shifts, anchor_shifts]))
        pose = Pose(reference, lens, placement.markers, bend)
        agreed = moves[bend.agreed[: len(moves)]]
        if (np.hypot(*agreed.T) >= 1).sum() <= 0.05 * len(agreed):
            break
    # With no markers to anchor it, a bend can be dragged by the pieces on a faint board.
    if not placement.markers and _agreement(pose, image) <= _agreement(flat, image):
        return flat
    if placement.markers and bend and bend.most > _OUT_OF_TRUE:
        return Pose(reference, lens, placement.markers, bend, _error(pose, image))
    return pose


def _error(pose: Pose, image: Pyramid) -> float:
    """In millimetres. A smooth bend cannot follow the step at a crooked join, and leaves landmarks astray."""
    misses = np.hypot(*_follow(pose, image)[1].T)
    return _AT_A_JOIN * float(np.percentile(misses, _ASTRAY)) if len(misses) else 0


def _in_colour(picture: Pyramid, placement: Placement) -> Placement:
    if is_black_and_white(picture, placement.reference):
        raise NotLocated("no sheet", reason="black and white")
    return placement


def _agreement(pose: Pose, image: Pyramid) -> float:
    """How well the picture's fine detail lies on the artwork's."""
    seen, printed = lines_of(pose.field(image, grey=True)), pose.reference.field.lines
    return float(cv2.matchTemplate(seen, printed, cv2.TM_CCOEFF)[0, 0])


def _follow(pose: Pose, image: Pyramid) -> tuple[Points, Points]:
    """The landmarks that can be found, and how far each is from where the pose puts it."""
    field = pose.reference.field
    lines = lines_of(pose.field(image, grey=True))
    found, status, _ = cv2.calcOpticalFlowPyrLK(
        field.lines,
        lines,
        field.landmarks,
        field.landmarks.copy(),
        winSize=(TRACK_WINDOW, TRACK_WINDOW),
        maxLevel=1,
        criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.05),
    )
    moves = (found - field.landmarks) / PER_MM
    good = (status.ravel() == 1) & (np.linalg.norm(moves, axis=1) < 5)
    good &= (field.landmark_looks * looks_of(lines, found)).sum(1) > 0.45
    return field.to_sheet(field.landmarks[good]), moves[good]
