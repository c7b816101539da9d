"""Finds a sheet by its markers."""

from collections import Counter
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from vision.arrays import Points
from vision.lens import fit_lens
from vision.markers import all_markers
from vision.placement import NEEDED, NotLocated, Placement
from vision.pyramid import Pyramid
from vision.reference import Reference
from vision.sheet import DICTIONARY, FIRST_SHEET_MARKER

_MISPLACED = 5  # mm from where the other markers say it should be
_SAME_SHEET = 25  # mm; markers that are further out of place than this are on another piece of paper
_MOST = 0.6  # of a sheet's markers, with which a thorough search would add little


def find(image: Pyramid, references: Sequence[Reference]) -> Placement:
    """The one sheet whose markers are in view, directly or in a mirror, or `NotLocated`."""
    try:
        return _search(image, references)
    except NotLocated as failure:
        if failure.reason == "markers" and any(_out_of_shape(each, failure.markers) for each in references):
            raise NotLocated("no sheet", failure.markers, "crooked") from None
        raise


def _search(image: Pyramid, references: Sequence[Reference]) -> Placement:
    failures = []
    for mirrored in (False, True):
        placements = []
        for thorough in (False, True):
            try:
                placements.append(placement := _identify(image, references, thorough, mirrored))
            except NotLocated as failure:
                if failure.trouble == "two sheets":
                    raise
                failures.append(failure)
            else:
                if len(placement.markers) >= _MOST * len(placement.reference.layout.markers):
                    break
        if placements:
            return max(reversed(placements), key=lambda placement: len(placement.markers))
        if any(len(failure.markers) >= NEEDED for failure in failures):
            break  # So many markers cannot be chance readings of mirrored ones.
    raise max(reversed(failures), key=lambda failure: len(failure.markers))


def _identify(image: Pyramid, references: Sequence[Reference], thorough: bool, mirrored: bool) -> Placement:
    placements, seen = [], []
    for dictionary in {r.layout.dictionary for r in references} or {DICTIONARY}:
        sheets = [r for r in references if r.layout.dictionary == dictionary]
        known = frozenset[int]().union(*(sheet.marker_ids for sheet in sheets))
        found = all_markers(image, dictionary, thorough, mirrored, known)
        found = [(n, corners) for n, corners in found if n in known or n >= FIRST_SHEET_MARKER]
        by_id = dict(found)
        placements += [placement for sheet in sheets if (placement := _placed(image, sheet, by_id))]
        seen += found
    if sum(count > 1 for count in Counter(n for n, _ in seen).values()) >= NEEDED:
        raise NotLocated("two sheets", dict(seen), "twice")
    if not placements:
        raise NotLocated("wrong sheet" if len(seen) >= NEEDED else "no sheet", dict(seen))
    best, *others = sorted(placements, key=lambda placement: -len(placement.markers))
    strangers = [corners for n, corners in seen if n not in best.markers]
    taken = sum(_in_a_markers_place(corners, best) for corners in strangers)
    if len(strangers) - taken >= NEEDED:
        raise NotLocated("two sheets", dict(seen))
    # Another marker in the place of one of its own: a layout that only resembles this one.
    if taken > (len(best.markers) >= 6) or (others and others[0].markers.keys() == best.markers.keys()):
        raise NotLocated("wrong sheet", dict(seen))
    return best


def _out_of_shape(reference: Reference, markers: Mapping[int, Points]) -> bool:
    """Whether these are all one sheet's markers, which a fold or a crooked join has moved."""
    if len(markers) < NEEDED or not markers.keys() <= reference.marker_ids:
        return False
    places, pixels = corners_of(reference, markers)
    if (to_sheet := cv2.findHomography(pixels, places)[0]) is None:
        return False
    misses = np.linalg.norm(cv2.perspectiveTransform(pixels[None], to_sheet)[0] - places, axis=1)
    return bool(_MISPLACED / 2 < misses.max() < _SAME_SHEET)


def _in_a_markers_place(corners: Points, placement: Placement) -> bool:
    lens, markers = placement.lens, placement.reference.layout.markers
    spots = lens.to_picture(np.array([marker.corners for marker in markers]).mean(1))
    return bool(np.linalg.norm(spots - corners.mean(0), axis=1).min() < 3 * lens.px_per_mm)


def _placed(image: Pyramid, reference: Reference, found: Mapping[int, Points]) -> Placement | None:
    markers = {n: found[n] for n in sorted(reference.marker_ids.intersection(found))}
    if len(markers) < NEEDED:
        return None
    if placement := _fit(image, reference, markers):
        return placement
    # A stray marker may have the id of one that is covered.
    places, pixels = corners_of(reference, markers)
    _, inliers = cv2.findHomography(pixels, places, cv2.RANSAC, _MISPLACED)
    if inliers is None:
        return None
    markers = {
        n: c for (n, c), fits in zip(markers.items(), inliers.reshape(-1, 4), strict=True) if fits.all()
    }
    return _fit(image, reference, markers) if len(markers) >= NEEDED else None


def _fit(image: Pyramid, reference: Reference, markers: Mapping[int, Points]) -> Placement | None:
    places, pixels = corners_of(reference, markers)
    lens = fit_lens(places, pixels, image.size, np.array(reference.layout.size) / 2)
    if lens is None or not abs(lens.to_picture(places) - pixels).max() < _MISPLACED * lens.px_per_mm:
        return None
    return Placement(reference, lens, markers)


def corners_of(reference: Reference, markers: Mapping[int, Points]) -> tuple[Points, Points]:
    printed = {marker.id: marker.corners for marker in reference.layout.markers}
    places = np.array([printed[n] for n in markers], float).reshape(-1, 2)
    return places, np.array(list(markers.values()), float).reshape(-1, 2)
