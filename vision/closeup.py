"""A sharp look at one thing that may be a cube, from which a small or a large network says what it is."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision import network
from vision.arrays import Floats, Image, Mask, Points
from vision.cutter import Cutter, as_planes, centred, cut_out, joined
from vision.finder import USUAL_SIDE
from vision.pyramid import halved
from vision.reading import COLOURS
from vision.surroundings import UNSHADED, Surroundings, in_usual

PIXELS, WIDE_PIXELS = 40, 24
_SPAN = 2.4  # times the cube's side: room for it and for one underneath, from any angle
_WIDE_SPAN = 6.5  # likewise, for its shadow
_BLOCKS = PIXELS // 2
_SHADES = (56, 152)  # What is darker or brighter is a piece, and would drown a faint shadow.

# What it sees, for each block of 2 by 2 pixels: their colours, the empty sheet's, their slopes across and
# down, and the usual cube's light.
PICTURE, EMPTY, _SLOPES, _USUAL, PLANES = slice(0, 12), slice(12, 15), slice(15, 23), 23, 24

# What it says: which kind of thing has its top here (as logits). Then, of a cube: the way to the middle of
# its top and to that of its foot, in its sides along the frame; the logarithm of its top's width, as that
# seems to lie on the sheet, over the given side; its paint; and the logits of its colour's name.
KIND, TOP, FOOT, WIDTH, PAINT = slice(0, 4), slice(4, 6), slice(6, 8), 8, slice(9, 12)
NAMES, OUTPUTS = slice(12, 12 + len(COLOURS)), 12 + len(COLOURS)
NOTHING, CUBE, STACK, THING = range(4)
PLACE_GAIN, PAINT_MIDDLE, PAINT_UNIT = 5, 128, 48


def frames(tops: Points, sides: Floats, leans: Points, mirrored: Mask) -> Floats:
    """For each cube, the matrix from its close-up's pixels to the sheet.

    A close-up is turned and squeezed to show the cube as the camera does, upright and at one size.
    """
    slant = np.linalg.norm(leans, axis=1, keepdims=True)
    down = np.where(slant > 1e-6, -leans / np.maximum(slant, 1e-6), (0, 1))
    across = down[:, ::-1] * (1, -1) * np.where(mirrored, -1, 1)[:, None]
    axes = np.stack([across, down * np.hypot(1, slant)], 2)
    axes *= (sides * _SPAN / PIXELS)[:, None, None]
    # The network's first layer has no border, which leaves its middle a pixel past the picture's.
    return centred(axes, tops - 0.55 * leans * sides[:, None], PIXELS + 2)


def cut(cutter: Cutter, frames: Floats, usual: Image) -> Floats:
    """The picture is cut at twice the scale, and the slopes keep what its halving loses."""
    count, sharp = len(frames), cutter.picture(_scaled(frames, 0.5), 2 * PIXELS)
    grey = cv2.cvtColor(sharp, cv2.COLOR_BGR2GRAY).astype(np.int16).reshape(count, 2 * PIXELS, -1)
    rows, steps = grey[:, ::2] + grey[:, 1::2], grey[:, 1::2] - grey[:, ::2]
    slopes = np.stack([rows[..., 1::2] - rows[..., ::2], steps[..., ::2] + steps[..., 1::2]], 1)
    planes = np.empty((count, PLANES, _BLOCKS, _BLOCKS), np.float32)
    planes[:, PICTURE] = network.in_blocks(as_planes(cutter.evened(halved(sharp))))
    planes[:, EMPTY] = as_planes(cutter.empty(_scaled(frames, 2), _BLOCKS))
    np.multiply(
        network.in_blocks(slopes), 2 * cutter.gains.mean(1)[:, None, None, None], out=planes[:, _SLOPES]
    )
    planes[:, _USUAL] = usual.clip(*_SHADES)
    return planes


def _scaled(frames: Floats, step: float) -> Floats:
    """The same views, in pixels that are each `step` of theirs."""
    return np.asarray(frames @ [(step, 0, (step - 1) / 2), (0, step, (step - 1) / 2), (0, 0, 1)])


def light(
    cutter: Cutter,
    rooms: Sequence[Surroundings],
    frames: Floats,
    feet: Points,
    sides: Floats,
    twist: Floats | None = None,
) -> tuple[Image, Image]:
    """The usual cube's light in each close-up; and six wider planes, of its own light and of the usual.

    Training gives a `twist` for each, since a lamp does not throw every shadow the same way.
    """
    wide = centred(frames[..., :2] * (_WIDE_SPAN / WIDE_PIXELS * PIXELS / _SPAN), feet, WIDE_PIXELS)
    near, far = (in_usual(each, feet, sides, twist) for each in (_scaled(frames, 2), wide))
    halved_field = joined(cutter.to_empties, wide) / 2 - (0, 0, 0.25)
    usuals, lights = [room.usual for room in rooms], [room.light for room in rooms]
    both = cut_out(lights, halved_field, WIDE_PIXELS, UNSHADED), cut_out(usuals, far, WIDE_PIXELS, UNSHADED)
    close = cut_out(usuals, near, _BLOCKS, UNSHADED)[..., 1]
    planes = np.empty((len(frames), 6, WIDE_PIXELS, WIDE_PIXELS), np.uint8)
    planes[:, :3], planes[:, 3:] = map(as_planes, both)
    return close, planes


def inputs(planes: Floats, wide: Image, sides: Floats, leans: Points) -> dict[str, Floats]:
    """As the network takes them, using up `planes`. The view says how steep a close-up is, and how large."""
    empty = planes[:, EMPTY]
    planes[:, _USUAL] = empty[:, 1] * (planes[:, _USUAL] / UNSHADED - 1)
    planes[:, PICTURE] -= np.tile(empty, (4, 1, 1))
    empty -= network.WHITE
    view = np.column_stack([2 * np.arctan(np.linalg.norm(leans, axis=1)), 3 * np.log(sides / USUAL_SIDE)])
    return {
        "picture": planes,
        "view": view.astype(np.float32).repeat((PIXELS // 4) ** 2).reshape(-1, 2, PIXELS // 4, PIXELS // 4),
        "wide": network.contrast(wide.clip(*_SHADES), UNSHADED),
    }


def blanks() -> dict[str, Floats]:
    """Inputs of the right shapes, for one close-up."""
    sizes = {"picture": (PLANES, _BLOCKS), "view": (2, PIXELS // 4), "wide": (6, WIDE_PIXELS)}
    return {name: np.zeros((1, planes, side, side), np.float32) for name, (planes, side) in sizes.items()}


def steps(frames: Floats) -> Floats:
    """The matrices from the network's ways to millimetres on the sheet."""
    return np.asarray(frames[..., :2] * (PIXELS / _SPAN / PLACE_GAIN))
