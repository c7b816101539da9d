"""Which sheet is in the picture, and where."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Image, Points, sample
from vision.lens import Lens, fit_lens
from vision.markers import all_markers
from vision.network import PER_MM
from vision.pose import Bend, Pose
from vision.pyramid import Pyramid
from vision.reading import Trouble
from vision.reference import TRACK_WINDOW, Reference, lines_of
from vision.sheet import DICTIONARY, FIRST_SHEET_MARKER

NEEDED = 3
_LEAST_FOLLOWED = 0.3  # of a board's landmarks, when there are no markers to vouch for it
_MISPLACED = 5  # mm from where the other markers say it should be


class NotLocated(Exception):
    def __init__(self, trouble: Trouble, markers: Mapping[int, Points]) -> None:
        super().__init__(trouble, markers)
        self.trouble: Trouble = trouble
        self.markers = dict(markers)
        self.needed = NEEDED


@dataclass(frozen=True)
class Match:
    """A sheet and its rough place, known without its artwork."""

    reference: Reference
    lens: Lens
    markers: Mapping[int, Points]


def locate(image: Image | Pyramid, references: Sequence[Reference]) -> Pose:
    picture = Pyramid.of(image)
    return settle(picture, identify(picture, references))


def identify(image: Image | Pyramid, references: Sequence[Reference]) -> Match:
    """The one sheet whose markers are in view, or `NotLocated`."""
    image = Pyramid.of(image)
    try:
        match = _identify(image, references, thorough=False)
        if len(match.markers) >= 0.6 * len(match.reference.layout.markers):
            return match
    except NotLocated as failure:
        if failure.trouble == "two sheets":
            raise
        match, first = None, failure
    try:
        second = _identify(image, references, thorough=True)
    except NotLocated as failure:
        if match and failure.trouble != "two sheets":
            return match
        raise (failure if match or len(failure.markers) >= len(first.markers) else first) from None
    return second if not match or len(second.markers) >= len(match.markers) else match


def from_corners(image: Image | Pyramid, references: Sequence[Reference], corners: Points) -> Match:
    """The board whose artwork best fits between these pixels, given clockwise from its top left."""
    image = Pyramid.of(image)
    shares = []
    for reference in references:
        size = np.array(reference.layout.size)
        lens = fit_lens(np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size, corners, image.size, size / 2)
        if lens is not None:
            count = len(reference.field.landmarks)
            share = len(_follow(Pose(reference, lens, {}), image)[0]) / count if count else _LEAST_FOLLOWED
            shares.append((share, Match(reference, lens, {})))
    if not shares or max(share for share, _ in shares) < _LEAST_FOLLOWED:
        raise NotLocated("no sheet", {})
    return max(shares, key=lambda pair: pair[0])[1]


def settle(image: Image | Pyramid, match: Match) -> Pose:
    """Follow the artwork between the markers, since paper is never flat."""
    reference, lens = match.reference, match.lens
    field = reference.field
    pose = Pose(reference, lens, match.markers)
    image = Pyramid.of(image)
    corners, seen = _corners(reference, match.markers)
    anchors = corners.reshape(-1, 4, 2).mean(1)
    anchor_shifts = _shifts(lens, corners, seen).reshape(-1, 4, 2).mean(1)
    for _ in range(3 if len(field.landmarks) else 0):
        places, moves = _follow(pose, image)
        shifts = _shifts(lens, places, pose.to_picture(places + moves))
        if not len(places):
            break
        bend = Bend(np.concatenate([places, anchors]), np.concatenate([shifts, anchor_shifts]))
        pose = Pose(reference, lens, match.markers, bend)
        agreed = moves[bend.agreed[: len(moves)]]
        if not len(agreed) or np.percentile(np.linalg.norm(agreed, axis=1), 95) < 1:
            break
    pose.remember(image.image)
    return pose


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
    good &= (_windows(field.lines, field.landmarks) * _windows(lines, found)).sum(1) > 0.45
    return field.to_sheet(field.landmarks[good]), moves[good]


_WINDOW = np.dstack(np.meshgrid(*[np.arange(-10, 11, 2, dtype=np.float32)] * 2)).reshape(-1, 2)


def _windows(lines: Image, spots: Points) -> Points:
    windows = sample(lines, spots[:, None] + _WINDOW).astype(np.float32)
    windows -= windows.mean(1, keepdims=True)
    return np.asarray(windows / (np.linalg.norm(windows, axis=1, keepdims=True) + 1e-6))


def _shifts(lens: Lens, places: Points, pixels: Points) -> Points:
    """How far each place must move on the sheet for the lens to put it at its pixel."""
    here = lens.to_picture(places)
    steps = lens.to_picture(places[:, None] + np.eye(2)) - here[:, None]
    return np.asarray(np.linalg.solve(steps.transpose(0, 2, 1), (pixels - here)[..., None])[..., 0])


def _identify(image: Pyramid, references: Sequence[Reference], thorough: bool) -> Match:
    matches, seen = [], []
    for dictionary in {r.layout.dictionary for r in references if r.layout.markers} or {DICTIONARY}:
        sheets = [r for r in references if r.layout.dictionary == dictionary]
        known = {marker.id for sheet in sheets for marker in sheet.layout.markers}
        found = all_markers(image, dictionary, thorough)
        found = [(n, corners) for n, corners in found if n in known or n >= FIRST_SHEET_MARKER]
        matches += [match for sheet in sheets if (match := _match(image, sheet, dict(found)))]
        seen += found
    if sum(count > 1 for count in Counter(n for n, _ in seen).values()) >= NEEDED:
        raise NotLocated("two sheets", dict(seen))
    if not matches:
        raise NotLocated("wrong sheet" if len(seen) >= NEEDED else "no sheet", dict(seen))
    best, *others = sorted(matches, key=lambda match: -len(match.markers))
    strangers = [corners for n, corners in seen if n not in best.markers]
    spots = best.lens.to_picture(np.array([m.corners for m in best.reference.layout.markers]).mean(1))
    taken = sum(np.linalg.norm(spots - c.mean(0), axis=1).min() < 3 * best.lens.px_per_mm for c in strangers)
    if len(strangers) - taken >= NEEDED:
        raise NotLocated("two sheets", dict(seen))
    # Another marker in the place of one of its own: a layout that only resembles this one.
    if taken > (len(best.markers) >= 6) or (others and others[0].markers.keys() == best.markers.keys()):
        raise NotLocated("wrong sheet", dict(seen))
    return best


def _match(image: Pyramid, reference: Reference, found: Mapping[int, Points]) -> Match | None:
    markers = {marker.id: found[marker.id] for marker in reference.layout.markers if marker.id in found}
    if len(markers) < NEEDED:
        return None
    if match := _fit(image, reference, markers):
        return match
    # A stray marker may have the id of one that is covered.
    places, pixels = _corners(reference, markers)
    _, inliers = cv2.findHomography(pixels, places, cv2.RANSAC, _MISPLACED)
    if inliers is None:
        return None
    markers = {
        n: c for (n, c), fits in zip(markers.items(), inliers.reshape(-1, 4), strict=True) if fits.all()
    }
    return _fit(image, reference, markers) if len(markers) >= NEEDED else None


def _fit(image: Pyramid, reference: Reference, markers: Mapping[int, Points]) -> Match | None:
    places, pixels = _corners(reference, markers)
    lens = fit_lens(places, pixels, image.size, np.array(reference.layout.size) / 2)
    if lens is None or not abs(lens.to_picture(places) - pixels).max() < _MISPLACED * lens.px_per_mm:
        return None
    return Match(reference, lens, markers)


def _corners(reference: Reference, markers: Mapping[int, Points]) -> tuple[Points, Points]:
    printed = {marker.id: marker.corners for marker in reference.layout.markers}
    places = np.array([printed[n] for n in markers], float).reshape(-1, 2)
    return places, np.array(list(markers.values()), float).reshape(-1, 2)
