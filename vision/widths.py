"""The top of a stack is nearer to the camera than the other cubes' tops, and so looks about 3% wider."""

import numpy as np

from vision.arrays import Floats, Mask, medians
from vision.reading import COLOURS

_FEWEST = 3  # cubes, so that two others can agree on a width
_ONE_SIZE = 0.1  # Widths further apart than this are those of different kinds of cube.
# The share by which a colour's widths may differ from the rest. It may come from a batch of its own.
# A camera's smoothing makes black cubes look wider, and a white cube's edge fades into the paper.
_BY_COLOUR = np.array([{"black": 0.014, "other": 0.01}.get(colour, 0.004) for colour in COLOURS])
_TAILS = 5  # Student's degrees of freedom, since any set has an odd cube
_MOST_DOUBT, _MOST_PROOF = -3.0, 5.0  # logarithms of odds


def odds_by_width(widths: Floats, errors: Floats, single: Mask, colours: Floats, height: float) -> Floats:
    """For each cube, how many times likelier its width is if it stands on another.

    `errors` are the shares by which the widths may be out, and `single` marks the cubes to compare with.
    The answer says much of evenly moulded cubes, and little of roughly sawn ones.
    """
    odds, sizes, left = np.ones(len(widths)), np.log(widths), np.ones(len(widths), bool)
    while (others := np.sort(sizes[single & left])).size >= _FEWEST:
        alike = left & (abs(sizes - others[len(others) // 2]) < _ONE_SIZE)
        if (single & alike).sum() >= _FEWEST:
            odds[alike] = _among(widths[alike], errors[alike], single[alike], colours[alike], height)
        left &= ~alike
    return odds


def _among(widths: Floats, errors: Floats, single: Mask, colours: Floats, height: float) -> Floats:
    """Of cubes of one size."""
    # Of two middle values the lower is taken, since a stack that passes for single only ever raises them.
    middle = (single.sum() - 1) // 2
    wider = np.log(widths / np.sort(widths[single])[middle])
    uneven = (1.5 * np.sort(abs(wider[single]))[middle]) ** 2 - medians(errors[single]) ** 2
    own = errors**2 + max(0, uneven)
    # What the other cubes of a colour have in common is taken off, as far as it can be told from their noise.
    mates = ((colours[:, None] == colours) & single & ~np.eye(len(widths), dtype=bool)) / own
    noise = 1 / (mates.sum(1) + 1e-9)
    apart = np.maximum(_BY_COLOUR[colours] ** 2, (mates @ wider * noise) ** 2 - 3 * noise)
    shared = 1 / (1 / noise + 1 / apart)
    wider -= shared * (mates @ wider)
    variances = own * (1 + 1 / single.sum()) + shared
    as_one, as_two = (np.log1p(miss**2 / variances / _TAILS) for miss in (wider, wider - widths / height))
    proof = (as_one - as_two) * (_TAILS + 1) / 2
    return np.asarray(np.exp(proof.clip(_MOST_DOUBT, _MOST_PROOF)))
