"""What the networks' lessons share."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from training.room import PER_MM
from vision import finder
from vision.arrays import Floats, Mask, Points
from vision.cutter import Cutter


def pick(batches: Sequence[Floats], count: int, rng: Generator) -> list[Floats]:
    return [(batch := batches[n])[rng.integers(len(batch))] for n in rng.integers(len(batches), size=count)]


def cutter_for(scenes: Sequence[Floats]) -> Cutter:
    to_picture, to_empty = (np.eye(2, 3) * per_mm - (0, 0, 0.5) for per_mm in (PER_MM, finder.PER_MM))
    pictures, empties = ([scene[name] for scene in scenes] for name in ("picture", "expected"))
    to_pictures = np.tile(to_picture, (len(scenes), 1, 1))
    return Cutter(pictures, to_pictures, np.ones((len(scenes), 3), np.float32), empties, to_empty)


def recolourings(count: int, share: float, rng: Generator) -> tuple[Floats, Mask]:
    """A matrix for each picture's colours, and which of them change anything.

    Turning the hues round makes new scenes of old ones, and stops a paint being guessed from the usual ones.
    """
    changed = rng.random(count) < share
    turns = (changed * rng.choice([0.25, 1], count) * rng.uniform(-np.pi, np.pi, count))[:, None, None]
    strengths = np.where(changed, rng.uniform(0.6, 1.05, count), 1)[:, None, None]
    grey, quarter_turn = np.full((3, 3), 1 / 3), np.cross(np.eye(3), np.ones(3) / np.sqrt(3))
    return grey + strengths * (np.cos(turns) * (np.eye(3) - grey) + np.sin(turns) * quarter_turn), changed


def recoloured(planes: Floats, colours: Floats, rng: Generator) -> Floats:
    """With their light nudged and a little grain. The planes come in threes, the empty sheet's last."""
    count, threes = len(planes), planes.shape[1] // 3
    gains = 1 + rng.normal(0, 0.025, (count, 1, 1, 1)) + rng.normal(0, 0.006, (count, 2, 3, 1))
    mixes = (gains.repeat((threes - 1, 1), 1) * colours[:, None]).astype(np.float32)
    mixed = mixes @ planes.reshape(count, threes, 3, -1)
    grain = rng.standard_normal((count, threes - 1, 1, mixed.shape[3]), np.float32)
    mixed[:, :-1] *= 1 + grain * rng.exponential(0.009, (count, 1, 1, 1)).astype(np.float32)
    return np.asarray(mixed.clip(0, 255, out=mixed).reshape(planes.shape))


def as_tensor(planes: Floats) -> Tensor:
    return torch.from_numpy(planes).contiguous(memory_format=torch.channels_last)


def guessed_lean(leans: Points, rough: float, rng: Generator) -> Points:
    """As the reader knows it. A sheet's outline says little of the lens, and less in a cropped picture."""
    each = (len(leans), *[1] * (leans.ndim - 1))
    doubt = np.where(rng.random(each) < 0.9, 0.07, 0.25) * rough
    guess = leans * np.exp(doubt * rng.normal(size=each)) + 0.3 * doubt * rng.normal(size=(*each[:-1], 2))
    return np.asarray(guess, np.float32)
