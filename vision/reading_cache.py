"""Spares the finder the parts of a live picture that look as they did when it last saw them."""

import cv2
import numpy as np

from vision import finder
from vision.arrays import Floats, Image, Mask
from vision.candidates import chance
from vision.finder import FOUND, STRIDE, THING
from vision.pose import Pose
from vision.pyramid import halved

_WINDOW, _MARGIN = 16, 4  # nodes; the answers in a window's margin lack their surroundings
_MOST_WINDOWS = 10  # More would cost as much as the whole sheet.
_CHANGE = 10  # grey levels, well below the edge of the palest cube
_CHANGE_OF_MIND = 0.2  # in the chance of a cube, or of another thing


class ReadingCache:
    def __init__(self) -> None:
        self._last: tuple[Pose, Image, Floats] | None = None
        self.looks: dict[bytes, Floats] = {}  # the close-ups' answers, by place

    def run(self, planes: Image, pose: Pose) -> Floats:
        """As `finder.run`. Each part is compared with how it looked when last read, so nothing creeps by."""
        if self._last and self._last[0] is pose:
            _pose, known, nodes = self._last
            changed = _changed(planes, known)
            if (corners := _windows(changed.copy())) is not None:
                for corner in corners:
                    _read_again(planes, pose.lean, corner, changed, known, nodes)
                return nodes
        self._last = pose, planes[:3].copy(), finder.run(planes, pose.lean)
        return self._last[2]


def _changed(planes: Image, known: Image) -> Mask:
    rows, columns = planes.shape[1:]
    change = cv2.absdiff(*(halved(each.reshape(-1, columns)) for each in (planes[:3], known)))
    most = cv2.dilate(change.reshape(3, rows // 2, -1).max(0), np.ones((6, 6), np.uint8))
    return np.asarray(most[1 :: STRIDE // 2, 1 :: STRIDE // 2] > _CHANGE)


def _windows(changed: Mask) -> list[tuple[int, int]] | None:
    """The top left nodes of windows that cover every change, or None if that takes too many."""
    corners: list[tuple[int, int]] = []
    inner = _WINDOW - 2 * _MARGIN
    while changed.any():
        if len(corners) == _MOST_WINDOWS or min(changed.shape) < _WINDOW:
            return None
        top, first = (int(n) for n in np.argwhere(changed)[0])
        start = max(0, first - inner + 2)
        left = start + int(changed[top : top + inner, start:].any(0).argmax())
        # The finder halves its nodes, so a window starts on an even one.
        row, column = (
            min(max(0, n - _MARGIN) // 2 * 2, side - _WINDOW)
            for n, side in zip((top, left), changed.shape, strict=True)
        )
        corners.append((row, column))
        changed[_trusted(row, changed.shape[0]), _trusted(column, changed.shape[1])] = False
    return corners


def _trusted(start: int, side: int, scale: int = 1) -> slice:
    end = start + _WINDOW
    return slice(scale * (start and start + _MARGIN), scale * (end if end == side else end - _MARGIN))


def _read_again(
    planes: Image, lean: Floats, corner: tuple[int, int], changed: Mask, known: Image, nodes: Floats
) -> None:
    """A node is kept, and its close-up with it, if it looks the same and the finder says the same."""
    (row, column), (rows, columns) = corner, nodes.shape[1:]
    window = np.s_[:, row : row + _WINDOW, column : column + _WINDOW]
    pixels = np.s_[:, STRIDE * row : STRIDE * (row + _WINDOW), STRIDE * column : STRIDE * (column + _WINDOW)]
    fresh = np.empty_like(nodes)
    fresh[window] = finder.run(planes[pixels], lean[window])
    trusted = np.s_[..., _trusted(row, rows), _trusted(column, columns)]
    now, before = (chance(each[trusted][[FOUND, THING]]) for each in (fresh, nodes))
    taken = changed[trusted] | (abs(now - before).max(0) > _CHANGE_OF_MIND)
    np.copyto(nodes[trusted], fresh[trusted], where=taken)
    trusted = np.s_[..., _trusted(row, rows, STRIDE), _trusted(column, columns, STRIDE)]
    np.copyto(known[trusted], planes[:3][trusted], where=taken.repeat(STRIDE, 0).repeat(STRIDE, 1))
