"""Finds what is wrong with the camera's view of a sheet, and where."""

from collections.abc import Iterator, Mapping, Sequence

import cv2
import numpy as np

from vision.advice_kinds import Advice, Aim, Problem
from vision.arrays import Image
from vision.locate import NotLocated, locate
from vision.pose import Pose
from vision.pyramid import Pyramid
from vision.reader import read
from vision.reading import Sighting
from vision.reference import Reference
from vision.sheet import FIRST_SHEET_MARKER, Point
from vision.watch import cards_in

_DARK = 70  # the grey level of paper
_BLOWN = 248
_BLURRED = 0.55  # millimetres: an edge's standard deviation
_FAR = 2.3  # pixels to a millimetre
_SLANTED = 0.7  # the cosine of the camera's angle
_CROOKED = 4.5  # millimetres of error in the pose, from which a cube that is wholly in its cell can be unsure
_USUAL_SPAN = 380  # millimetres across a well-aimed picture
_MOST_MARKS = 12  # cells that get a ring each
_FLAT = 2  # pixels to a millimetre, for looking at the sheet itself


def advise(
    image: Image, references: Sequence[Reference], cards: bool = False, seen: Sighting | None = None
) -> Aim:
    """There is advice whenever the reader has a doubt. `seen` is what a game made of this view, if one did.

    With `cards` and no references, no sheet is expected.
    """
    picture = Pyramid(image)
    grey = picture.grey(0)
    if cards and not references:
        advice = list(_of_any_picture(image, grey))
        seen = seen or Sighting(cards=cards_in(image))
        return Aim(picture.size, advice=tuple(advice or _doubts(seen, None)))
    try:
        pose = locate(picture, references)
    except NotLocated as error:
        return Aim(picture.size, advice=tuple(_without_pose(image, grey, error, references)))
    if seen is None:
        reading = read(picture, pose)
        seen = Sighting(reading, cards_in(image) if cards else None, "hand" if reading.hand else None)
    advice, doubts = list(_with_pose(image, grey, pose)), list(_doubts(seen, pose))
    # A fault of the view explains the reader's doubts, and is what can be mended. A hand is a fault too.
    advice = advice + [doubt for doubt in doubts if doubt.problem == "hand"] if advice else doubts
    return Aim(picture.size, pose.reference.name, _points(pose.outline), tuple(advice))


def _doubts(seen: Sighting, pose: Pose | None) -> Iterator[Advice]:
    unsure = seen.reading.unclear if seen.reading else ()
    cells = [cell for cell in pose.reference.layout.cells if cell.name in unsure] if pose else []
    outlines = [pose.to_picture(np.array(cell.outline)) for cell in cells if pose]
    together = [np.concatenate(outlines)] if outlines else []
    if seen.trouble:
        yield _round("no sheet" if seen.trouble == "no camera" else seen.trouble, *together)
    elif unsure:
        yield _round("unsure", *(outlines if len(outlines) <= _MOST_MARKS else together))
    if seen.cards and seen.cards.unreadable:
        yield Advice("card hidden")


def out_of_focus(image: Image) -> bool:
    blur = _blur(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY))
    return blur is not None and blur > max(1.8, _BLURRED * max(image.shape) / _USUAL_SPAN)


def _with_pose(image: Image, grey: Image, pose: Pose) -> Iterator[Advice]:
    yield from _framing(pose.outline, grey)
    if pose.px_per_mm < _FAR:
        yield _round("too far", pose.outline)
    sides = np.linalg.norm(pose.outline - np.roll(pose.outline, -1, axis=0), axis=1)
    across, down = (sides[:2] + sides[2:]) / pose.reference.layout.size
    if min(across, down) < _SLANTED * max(across, down):
        yield Advice("slanted")
    if pose.error > _CROOKED:
        yield _round("crooked", pose.outline)
    flat = pose.flatten(image, _FLAT)
    if np.percentile(flat[::4, ::4].max(axis=2), 90) < _DARK:
        yield _round("too dark", pose.outline)
    else:
        yield from _uneven_light(flat, pose)
    blurs = [(blur, corners) for corners in pose.markers.values() if (blur := _blur(_crop(grey, corners)))]
    if soft := [corners for blur, corners in blurs if blur > max(1.8, _BLURRED * pose.px_per_mm)]:
        yield _round("out of focus", *soft)


def _uneven_light(flat: Image, pose: Pose) -> Iterator[Advice]:
    cells: Image = np.zeros(flat.shape[:2], np.uint8)
    for cell in pose.reference.layout.cells:
        cv2.fillPoly(cells, [np.rint(np.array(cell.outline) * _FLAT).astype(np.int32)], 255)
    # Cells are tinted, so only a reflection makes one pure white.
    blown = cv2.inRange(flat, (_BLOWN,) * 3, (255,) * 3) & cells
    if cv2.countNonZero(blown) > 0.25 * cv2.countNonZero(cells):
        yield _round("too bright", pose.outline)
    elif patches := _patches(blown, 10 * _FLAT):
        yield _round("glare", *(pose.to_picture(patch / _FLAT) for patch in patches))
    whole = (pose.outline >= 0).all() and len(pose.markers) == len(pose.reference.layout.markers)
    gloom = cv2.inRange(flat, (1, 1, 1), (_DARK,) * 3) & cells
    if whole and (patches := _patches(gloom, 14 * _FLAT)):
        yield _round("too dark", *(pose.to_picture(patch / _FLAT) for patch in patches))


def _framing(outline: Image, grey: Image) -> Iterator[Advice]:
    size = np.array(grey.shape[::-1])
    hidden = [corner.clip(0, size) for corner in outline if (corner < 0).any() or (corner > size).any()]
    if not hidden:
        return
    extent = np.ptp(outline, axis=0)
    sides = np.linalg.norm(outline[1:3] - outline[:2], axis=1)
    problem: Problem = "too close"
    if (extent < 0.97 * size).all():
        problem = "corner out of view"
    elif (np.sort(sides) < 0.95 * np.sort(size)).all():
        problem = "askew"
    yield Advice(problem, tuple((float(x), float(y), 0.06 * float(size.max())) for x, y in hidden))


def _without_pose(
    image: Image, grey: Image, error: NotLocated, references: Sequence[Reference]
) -> Iterator[Advice]:
    markers = {number: corners for number, corners in error.markers.items() if number >= FIRST_SHEET_MARKER}
    if error.trouble == "wrong sheet" or error.trouble == "two sheets":
        yield _round(error.trouble, *markers.values())
        return
    if error.reason == "crooked":
        yield _round("crooked", np.concatenate(list(error.markers.values())))
        return
    advice = list(_of_any_picture(image, grey))
    if error.reason == "black and white":
        # A colour camera loses its colours in the dark too.
        yield from [one for one in advice if one.problem == "too dark"] or [Advice("black and white")]
        return
    if error.reason in ("plain", "symmetric"):
        yield Advice("unrecognisable")
        return
    outline = _rough_outline(markers, references)
    paper = outline if outline is not None else _paper(grey)
    if outline is not None:
        advice += _framing(outline, grey)
    if paper is not None and cv2.contourArea(paper.astype(np.float32)) < 210 * 297 * _FAR**2:
        advice.append(_round("too far", paper))
    yield from advice or [Advice("no sheet") if outline is None else _round("covered", outline)]


def _of_any_picture(image: Image, grey: Image) -> Iterator[Advice]:
    px_per_mm = max(grey.shape) / _USUAL_SPAN
    if np.percentile(grey[::8, ::8], 99) < _DARK:
        yield Advice("too dark")
        return
    if out_of_focus(image):
        yield Advice("out of focus")
    blown = cv2.inRange(image, (_BLOWN,) * 3, (255,) * 3)
    if cv2.countNonZero(blown) > 0.3 * blown.size:
        yield Advice("too bright")
    elif patches := _patches(blown, round(20 * px_per_mm)):
        yield _round("glare", *patches)


def _rough_outline(markers: Mapping[int, Image], references: Sequence[Reference]) -> Image | None:
    """Where a sheet lies, going by too few markers to read it."""
    for reference in references:
        if seen := [marker for marker in reference.layout.markers if marker.id in markers]:
            printed = np.array([marker.corners for marker in seen], np.float32).reshape(-1, 2)
            pictured = np.array([markers[marker.id] for marker in seen], np.float32).reshape(-1, 2)
            fit = cv2.estimateAffinePartial2D(printed, pictured, ransacReprojThreshold=50)[0]
            width, height = reference.layout.size
            if fit is not None:
                return np.asarray(
                    np.array([(0, 0, 1), (width, 0, 1), (width, height, 1), (0, height, 1)]) @ fit.T
                )
    return None


def _paper(grey: Image) -> Image | None:
    """The corners of a bright rectangle shaped like a page, whose markers are too small to make out."""
    bright = cv2.inRange(grey, 0.7 * float(np.percentile(grey[::4, ::4], 99.5)), 255)
    contours = cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if not contours:
        return None
    largest = max(contours, key=cv2.contourArea)
    box = cv2.minAreaRect(largest)
    short, long = sorted(box[1])
    page_like = short > 60 and 1.2 < long / short < 1.6 and cv2.contourArea(largest) > 0.85 * short * long
    return np.asarray(cv2.boxPoints(box)) if page_like and long < 0.8 * max(grey.shape) else None


def _blur(grey: Image) -> float | None:
    """How many pixels the sharpest strong edges are smeared over, or None if there are no such edges."""
    if min(grey.shape) < 8:
        return None
    slope = cv2.magnitude(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1)) / 8
    step = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((25, 25), np.uint8))
    strong = step > max(45, 0.6 * float(np.percentile(step[::3, ::3], 98)))  # One glint is no strong edge.
    if np.count_nonzero(strong) < 200:
        return None
    # A blurred step rises at most by its height over sqrt(2 pi) standard deviations.
    return 1 / (2.507 * max(1e-3, float(np.percentile(slope[strong] / step[strong], 97))))


def _crop(grey: Image, corners: Image) -> Image:
    (left, top), (right, bottom) = (corners.min(0) - 6).clip(0).astype(int), (corners.max(0) + 6).astype(int)
    return grey[top:bottom, left:right]


def _patches(mask: Image, width: int) -> list[Image]:
    """The outlines of the largest areas that are at least `width` pixels across."""
    square = np.ones((width, width), np.uint8)
    joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, square[: width // 3 + 1, : width // 3 + 1])
    solid = cv2.morphologyEx(joined, cv2.MORPH_OPEN, square)
    contours = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [c.reshape(-1, 2).astype(float) for c in sorted(contours, key=cv2.contourArea, reverse=True)[:4]]


def _round(problem: Problem, *outlines: Image) -> Advice:
    circles = (cv2.minEnclosingCircle(outline.astype(np.float32)) for outline in outlines)
    return Advice(problem, tuple((x, y, radius + 8) for (x, y), radius in circles))


def _points(outline: Image) -> tuple[Point, ...]:
    return tuple((float(x), float(y)) for x, y in outline)
