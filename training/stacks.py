"""What the two networks that give a second opinion on a stack are taught."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.batches import recolourings
from training.closeups import Lessons, hard_ones, note_hardness, questions
from training.evaluate import NEAR, in_plain_view, inspector_for, pieces_in
from training.networks import Stack, Weigher
from vision import closeup, network
from vision.arrays import Floats, Mask
from vision.inspector import Inspector
from vision.stack_signs import SIGNS

_RECOLOURED = 0.7  # more than for the close-up network, since no name has to be learnt
_BATCH = 512  # close calls
_JITTER = 0.2  # Without it, the weigher learns its few thousand close calls by heart.


def cubes_only(taught: Lessons) -> Lessons:
    cubes = np.isin(taught.places["kind"], (closeup.CUBE, closeup.STACK))
    return replace(taught, places=taught.places[cubes], hardness=taught.hardness[cubes])


def losses(stack: Stack, taught: Lessons, rng: Generator) -> Tensor:
    chosen, weights = hard_ones(taught.hardness.numpy(), rng)
    rows = taught.places[chosen]
    taken, *_ = questions(taught, rows, recolourings(len(rows), _RECOLOURED, rng)[0], rng)
    misses = _misses(stack(*taken), rows["kind"] == closeup.STACK)
    note_hardness(taught.hardness, chosen, misses)
    return 6 * (weights * misses).mean(0, keepdim=True)


@dataclass(frozen=True)
class _Noting(Inspector):
    """Keeps what the weigher would be asked."""

    asked: list[tuple[Floats, Floats]] = field(default_factory=list)

    def weigh(self, which: Floats, signs: Floats) -> Floats:
        self.asked.extend(zip(self.found.tops[which], signs, strict=True))
        return np.zeros(len(which))


def close_calls(folder: Path, batches: Sequence[Floats]) -> tuple[Floats, Mask]:
    """The signs of each cube that the networks in `folder` leave open, and whether it is a stack.

    They must not have seen these scenes, or the weigher would trust them too far.
    """
    signs, stacked = [], []
    with patch.object(network, "FOLDER", folder):
        for scene in (scene for batch in batches for scene in batch):
            planes, _nodes, inspector = inspector_for(scene)
            pieces_in(planes, noting := _Noting(**vars(inspector)))
            cubes = scene["cubes"][in_plain_view(scene["cubes"])]
            for top, row in noting.asked:
                for cube in cubes[np.linalg.norm(cubes["top"] - top, axis=1) < NEAR]:
                    signs.append(row)
                    stacked.append(cube["stacked"])
    return np.array(signs, np.float32).reshape(-1, SIGNS + 1), np.array(stacked, bool)


def weighing_losses(weigher: Weigher, signs: Floats, stacked: Mask, rng: Generator) -> Tensor:
    chosen = rng.integers(len(signs), size=_BATCH)
    taken = signs[chosen] + _JITTER * rng.standard_normal((_BATCH, signs.shape[1]), np.float32)
    return _misses(weigher(torch.from_numpy(taken)[..., None, None]), stacked[chosen]).mean(0, keepdim=True)


def _misses(logits: Tensor, stacked: Mask) -> Tensor:
    wanted = torch.from_numpy(stacked).float()
    return functional.binary_cross_entropy_with_logits(logits.flatten(), wanted, reduction="none")
