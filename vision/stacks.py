"""Whether a cube stands on another, by its close-up, its edges, its width and its shadow."""

from collections.abc import Callable

import numpy as np

from vision.arrays import Floats, Mask
from vision.closeup import CUBE, NAMES, STACK, TOP
from vision.stack_signs import signs
from vision.viewpoint import Viewpoint
from vision.widths import odds_by_width

RARER = 0.25  # Stacks are much rarer on a table than in training.
_CLOSE_UPS_SAY, _EDGES_SAY = 0.55, 0.65  # Both see much the same, so their evidence does not add up in full.
_NO_SLIVER = -4.5  # The edges' logit counts no further, since a neat stack may show them nothing.
_CLOSE = (0.02, 10)  # odds between which one look does not settle it
_HIDDEN = 0.15  # the slant within which a cube can hide most of a lower one
_IN_SIGHT, _WIDTH_HINTS = 0.25, 7  # Beyond this slant a lower cube shows, so a width counts only so far.
_NO_STACK = 0.01  # Further out, a close-up that gives a stack less chance than this is believed.
_COMPARED = 6  # cubes, which are measured all the same, to say what the usual width is
_FAINT_SIGN = 0.012  # odds from which a shadow is looked at, where a lower cube can hide
_PLAIN_SIGN = 0.1  # and where it would be in sight
_SETTLED = 20  # odds from which neither a shadow nor a second opinion may take the question away
_SUSPECT = 0.25  # From these odds, a cube is no measure of the other cubes of its colour.
_OPEN = 0.02  # odds from which a second opinion is taken, as in about one picture of eight
_PLAIN_SHADOW = 100  # odds by a shadow that no network may overrule, since a neat stack shows nothing else
_RARER_IF_OPEN = 1 / 3  # With less, more of the scenes' stacks would pass than without a second opinion.
_SECOND_SAYS = 0.6  # By itself it is too sure of whatever its scenes seldom show.


def stack_odds(
    so_far: Floats,
    rows: Floats,
    edges: Floats,
    cubes: Mask,
    seen_from: Viewpoint,
    by_shadow: Callable[[Mask, Mask], Floats],
    second_opinion: Callable[[Mask, Floats], Floats],
) -> Floats:
    """`rows` and `edges` are the inspector's. `by_shadow` takes the single cubes and the asked ones.

    `second_opinion` takes the cubes that are still open and their signs, and gives logits.
    """
    from_above, by_width = _from_above(rows, edges, seen_from)
    odds, shadows = np.where(edges[:, 0] > 0, from_above, so_far), np.ones(len(rows))
    slants, single = seen_from.slant(rows[:, TOP]), odds < _SUSPECT
    # Where a lower cube can hide, faint signs are all that a stack gives, so they are enough to ask.
    odds[(slants < _HIDDEN) & (edges[:, 0] > 0)] /= RARER
    asked = cubes & (odds > np.where(slants < _IN_SIGHT, _FAINT_SIGN, _PLAIN_SIGN)) & (odds < _SETTLED)
    if asked.any():
        shadows[asked] = by_shadow(single[cubes], asked[cubes])
    odds *= shadows
    if (open_ := cubes & (odds > _OPEN) & (odds < _SETTLED) & (shadows < _PLAIN_SHADOW)).any():
        every = signs(rows, edges, [odds.clip(_OPEN), by_width, shadows], single & cubes, seen_from)
        second = np.exp(second_opinion(open_, every[open_])) * _RARER_IF_OPEN
        odds[open_] *= (second / odds[open_]) ** _SECOND_SAYS
    return odds


def to_measure_first(rows: Floats, slants: Floats, cubes: Mask) -> Mask:
    """Of the `cubes` that are seen from above. The others are needed only to settle a close call."""
    chances = cubes * np.where(slants < _HIDDEN, 1, rows[:, STACK])
    return np.asarray(cubes & (chances >= np.sort(chances)[-_COMPARED:].min(initial=_NO_STACK)))


def close_calls(rows: Floats, edges: Floats, seen_from: Viewpoint) -> Mask:
    """The cubes, of those that were measured from above, that are worth some more looks."""
    odds, _by_width = _from_above(rows, edges, seen_from)
    return np.asarray((odds > _CLOSE[0]) & (odds < _CLOSE[1]))


def _from_above(rows: Floats, edges: Floats, seen_from: Viewpoint) -> tuple[Floats, Floats]:
    """The odds for the cubes whose edges were measured, and 0 for the others. Then their widths' part."""
    odds, part, measured = np.zeros(len(rows)), np.ones(len(rows)), edges[:, 0] > 0
    rows, (widths, errors, by_edges) = rows[measured], edges[measured].T
    by_close_up = (rows[:, STACK] + 1e-4) / (rows[:, CUBE] + 1e-4)
    by_both = by_close_up**_CLOSE_UPS_SAY * np.exp(_EDGES_SAY * by_edges.clip(_NO_SLIVER))
    single, colours, height = by_both < 1, rows[:, NAMES].argmax(1), seen_from.height
    by_width = odds_by_width(widths, errors, single, colours, height)
    if (suspects := single & (by_both * by_width > _SUSPECT)).any():
        # Two stacks with tops of one colour would otherwise pass for a batch of larger cubes.
        by_width = np.maximum(by_width, odds_by_width(widths, errors, single & ~suspects, colours, height))
    most = np.where(seen_from.slant(rows[:, TOP]) > _IN_SIGHT, _WIDTH_HINTS, np.inf)
    odds[measured], part[measured] = by_both * np.minimum(by_width, most) * RARER, by_width
    return odds, part
