"""The network's guess at each cube's colour, weighed against the paint that is measured on its top."""

import numpy as np

from vision.arrays import Floats, Mask
from vision.network import WHITE
from vision.reading import COLOURS

_PINK, _OTHER = COLOURS.index("pink"), COLOURS.index("other")
# A lamp's sheen makes paint paler and never deeper, so a pale name needs more proof.
_SURE = np.array([0.9 if colour in (_PINK, _OTHER) else 0.8 for colour in range(len(COLOURS))])


def weighed(logits: Floats, paints: Floats) -> Floats:
    """The chance of each colour. The paint tips a close call, and does not overturn a certainty."""
    odds = np.exp(logits - logits.max(1, keepdims=True))
    red, green, blue = paints.T
    # Orange and yellow may look dull, but brown paint is darker, and bright wood is paler and less red.
    odds[(red > 0.62 * WHITE) & ((blue < 0.38 * red) | (green < 0.72 * red)), _OTHER] *= 0.05
    # White can take a rosy tint from the room, but pink paint holds less green.
    odds[green > 0.85 * red, _PINK] *= 0.05
    # Crimson has pink's hue, and far less blue.
    odds[:, COLOURS.index("red")] *= np.exp((50 * (0.38 - blue / WHITE)).clip(-2.3, 2.3))
    return np.asarray(odds / odds.sum(1, keepdims=True))


def in_doubt(chances: Floats, paints: Floats, burnt: bool) -> Mask:
    """In a picture that is `burnt` out, some paints could as well be orange as wood."""
    red, green, blue = paints.T
    either = (0.68 * red < green) & (green < 0.8 * red) & (0.4 * red < blue) & (blue < 0.56 * red)
    return np.asarray((chances < _SURE).all(1) | (burnt & either))
