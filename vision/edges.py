"""A network that goes along the four edges of a cube that is seen from above.

From there a stack shows little: a sliver of the lower cube, and a top that is a little too wide.
"""

import cv2
import numpy as np

from vision import network
from vision.arrays import Floats, Image, Mask, Points, as_complex, as_points
from vision.cutter import Cutter, as_planes, centred
from vision.finder import USUAL_SIDE

OVERHEAD = 0.4  # mm of lean for each mm of height; with more, a lower cube shows its sides
ROWS, COLUMNS = 18, 12  # of the strip that lies along one edge, from outside the cube to inside it
OUTWARDS = np.array([-1j, 1, 1j, -1])  # from a cube that stands square, through each edge in turn
# What it says of each edge: how far it lies outside of where it was taken to be, in twentieths of the
# cube's width; the logarithm of its doubt about that; and the logit that the cube stands on another.
OFFSET, DOUBT, STACKED, OUTPUTS = range(4)
OFFSET_GAIN = 20
ANSWERS = 3  # of `run`, for each cube

_PIXELS, _PER_WIDTH = 56, 32  # Along an edge four pixels are merged, which takes the noise out.
_OUT = ((_PIXELS - 1) / 2 - np.arange(ROWS, dtype=np.float32)) / _PER_WIDTH - 0.5  # widths, for each row
_ROUGH_PIXELS, _ROUGH_PER_WIDTH = 20, 12.5
_SPOTS = (np.indices((_ROUGH_PIXELS,) * 2).reshape(2, -1).T - 9.5) @ (1j, 1) / _ROUGH_PER_WIDTH
_MIDDLE = ((abs(_SPOTS) < 0.28) / (abs(_SPOTS) < 0.28).sum()).astype(np.float32)
_CORNERS = as_points(-np.exp(4j * np.angle(_SPOTS) - ((abs(_SPOTS) - 0.6) / 0.16) ** 2))
_SAME_PAINT = 30  # grey levels


def turns(cutter: Cutter, tops: Points, widths: Floats) -> Floats:
    """How each cube is turned, as a complex number. On a ring round it, only its corners are paint."""
    frames = _frames(tops, widths / _ROUGH_PER_WIDTH, _ROUGH_PIXELS)
    planes = np.array(as_planes(cutter.picture(frames, _ROUGH_PIXELS)), np.float32, order="C")
    seen = planes.reshape(len(tops), 3, -1) * (cutter.gains[..., None] / _SAME_PAINT)
    unlike = np.square(seen - (seen @ _MIDDLE)[..., None]).sum(1)
    return np.asarray(np.exp(0.25j * np.angle(as_complex(1 / (1 + unlike) @ _CORNERS))))


def strips(cutter: Cutter, tops: Points, widths: Floats, turns: Floats) -> Floats:
    """Six planes for each cube, as the finder takes them, with its four strips side by side."""
    steps, half = widths * turns / _PER_WIDTH, _PIXELS // 2  # The empty sheet is known only coarsely.
    seen = _strips(cutter.picture(_frames(tops, steps, _PIXELS), _PIXELS))
    empty = _strips(cutter.empty(_frames(tops, 2 * steps, half), half))
    planes = np.hstack([seen, empty.repeat(2, 2)], dtype=np.float32)
    planes[:, :3] *= cutter.gains[..., None, None]
    return np.minimum(planes, 255, out=planes)


def _frames(tops: Points, steps: Floats, pixels: int) -> Floats:
    axes = np.array([(steps.real, -steps.imag), (steps.imag, steps.real)]).transpose(2, 0, 1)
    return centred(axes, tops, pixels)


def _strips(squares: Image) -> Image:
    """From pictures that lie one below the other. Each is merged across and down, and then turned."""
    pixels, merged, how = squares.shape[1], COLUMNS + 2, cv2.INTER_AREA
    count, rows = len(squares) // pixels, ROWS * pixels // _PIXELS
    across = cv2.resize(squares, (merged, len(squares)), interpolation=how).reshape(count, pixels, merged, 3)
    down = cv2.resize(squares, (pixels, count * merged), interpolation=how).reshape(count, merged, pixels, 3)
    across, down = across.transpose(0, 3, 1, 2), down.transpose(0, 3, 2, 1)
    turned = across, down[..., ::-1, :], across[..., ::-1, ::-1], down[..., ::-1]
    side_by_side = np.empty((count, 3, rows, 4 * COLUMNS), np.uint8)
    return np.concatenate([each[..., :rows, 1:-1] for each in turned], 3, out=side_by_side)


def inputs(planes: Floats, widths: Floats, leans: Floats) -> dict[str, Floats]:
    """`leans` are complex, with a column for each edge, and are 1 straight out through it."""
    count, picture = len(planes), network.contrast(planes)
    tops = picture[:, :3, -3:].reshape(count, 3, -1, COLUMNS)[..., 4:8]
    picture[:, :3] -= tops.mean((2, 3), keepdims=True)
    # A single cube's side would end where this plane changes sign.
    beyond = (_OUT[:, None] + np.minimum(leans.real, 0)[:, None]).clip(-0.15, 0.15) * 300
    size = np.broadcast_to(np.log(widths / USUAL_SIDE)[:, None], leans.shape)
    bordered = np.zeros((count, 7, ROWS + 2, 4 * COLUMNS + 2), np.float32)
    bordered[:, :6, 1:-1, 1:-1], bordered[:, 6, 1:-1, 1:-1] = picture, beyond.repeat(COLUMNS, 2)
    return {
        "picture": network.in_blocks(bordered),
        "view": np.stack([leans.real, leans.imag, size], 1, dtype=np.float32)[:, :, None] * 4,
    }


def blanks() -> dict[str, Floats]:
    return inputs(np.zeros((1, 6, ROWS, 4 * COLUMNS), np.float32), np.ones(1), np.zeros((1, 4), complex))


def run(cutter: Cutter, tops: Points, widths: Floats, leans: Points, mirrored: Mask) -> Floats:
    """A row for each cube: its width again, the share by which that may be out, and its logit as a stack."""
    turned = turns(cutter, tops, widths)
    planes, leans = strips(cutter, tops, widths, turned), (as_complex(leans) / turned)[:, None] / OUTWARDS
    planes[mirrored], leans[mirrored] = planes[mirrored, ..., ::-1], leans[mirrored, ::-1].conj()
    said = network.run("edges", inputs(planes, widths, leans))[:, :, 0]
    offsets = said[:, OFFSET].reshape(-1, 2, 2).sum(1)
    weights = 1 / np.exp(2 * said[:, DOUBT]).reshape(-1, 2, 2).sum(1)
    wider = (offsets * weights).sum(1) / weights.sum(1) / OFFSET_GAIN
    return np.column_stack(
        [widths * (1 + wider), weights.sum(1) ** -0.5 / OFFSET_GAIN, said[:, STACKED].mean(1)]
    )
