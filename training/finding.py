"""What the finder is taught: whole scenes, and what each node should say."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.batches import as_tensor, guessed_lean, pick, recoloured, recolourings
from training.networks import Finder
from training.room import COARSE, SPAN
from vision import finder
from vision.arrays import Floats
from vision.finder import FOUND, RISE, RISE_UNIT, SIDE, STEP, THING, TOP, USUAL_SIDE

_BATCH = 16
_ON, _OFF = 2.4, 3.6  # A node this many mm from the middle of a cube's top is on it, and one this far is not.
_ACROSS = round(SPAN / STEP)
NODES = (np.dstack(np.meshgrid(*[np.arange(_ACROSS, dtype=np.float32)] * 2)) + 0.5) * STEP


def inputs(scenes: Sequence[Floats], rng: Generator) -> tuple[Floats, Floats]:
    """Each scene's six planes, last, and its lean at each node."""
    pictures = [
        cv2.resize(scene["picture"], (COARSE, COARSE), interpolation=cv2.INTER_AREA) for scene in scenes
    ]
    pairs = np.concatenate([pictures, [scene["expected"] for scene in scenes]], axis=3)
    eyes = np.array([scene["eye"] for scene in scenes])[:, None, None]
    return pairs, guessed_lean((NODES - eyes[..., :2]) / eyes[..., 2:], 1.5, rng)


def answers(network: Finder, pairs: Floats, lean: Floats, share_recoloured: float, rng: Generator) -> Tensor:
    planes = recoloured(pairs.transpose(0, 3, 1, 2), recolourings(len(pairs), share_recoloured, rng)[0], rng)
    said: Tensor = network(*map(as_tensor, finder.inputs(planes, lean.transpose(0, 3, 1, 2)).values()))
    return said


def losses(network: Finder, batches: Sequence[Floats], rng: Generator) -> Tensor:
    scenes = pick(batches, _BATCH, rng)
    pairs, lean = inputs(scenes, rng)
    things = np.array(
        [cv2.resize(s["things"], (_ACROSS, _ACROSS), interpolation=cv2.INTER_AREA) for s in scenes]
    )
    cubes = np.array([scene["cubes"] for scene in scenes])
    for axis in (0, 1):
        if rng.random() < 0.5:
            pairs, lean, things = (np.flip(each, 2 - axis) for each in (pairs, lean, things))
            cubes["top"][..., axis] = SPAN - cubes["top"][..., axis]
            cubes["rise"][..., axis] *= -1
            lean[..., axis] *= -1
    if rng.random() < 0.5:
        pairs, lean, things = (each.swapaxes(1, 2) for each in (pairs, lean[..., ::-1], things))
        cubes["top"], cubes["rise"] = cubes["top"][..., ::-1].copy(), cubes["rise"][..., ::-1].copy()
    said = answers(network, pairs, lean, 0.4, rng)
    return _misses(said.permute(0, 2, 3, 1).flatten(1, 2), things.reshape(_BATCH, -1) / 255, cubes)


def _misses(said: Tensor, things: Floats, cubes: Floats) -> Tensor:
    nodes = NODES.reshape(-1, 2)
    tops = np.where(((cubes["side"] > 0) & (cubes["shown"] > 0.25))[..., None], cubes["top"], -999)
    distances, indices = torch.cdist(
        torch.from_numpy(nodes).expand(_BATCH, -1, -1), torch.from_numpy(tops)
    ).min(2)
    away, nearest = distances.numpy(), indices.numpy()
    # A cube that is partly hidden, or cut by the scene's edge, may be marked or not.
    plain = (cubes["shown"] > 0.7) & ~cubes["laden"] & (tops > 3).all(2) & (tops < SPAN - 3).all(2)
    plain = np.take_along_axis(plain, nearest, 1)
    on, near = (away < _ON) & plain, (away < _OFF) & plain
    truth, guess = cubes[np.nonzero(near)[0], nearest[near]], said[torch.from_numpy(near)]

    def wanted(values: Floats) -> Tensor:
        return torch.from_numpy(values.astype(np.float32))

    binary = functional.binary_cross_entropy_with_logits
    found = binary(said[..., FOUND], wanted(on), wanted(on | (away > _OFF)), reduction="sum") / max(
        1, on.sum()
    )
    # The reader goes by each cube's surest node.
    marks = said[..., FOUND].masked_fill(torch.from_numpy(~near), -99)
    surest = torch.full(cubes.shape, -99.0).scatter_reduce(1, indices, marks, "amax")
    found = found + functional.softplus(-surest[surest > -99]).mean()
    top = truth["top"] - nodes[np.nonzero(near)[1]]
    return torch.stack(
        [
            2 * found,
            14 * binary(said[..., THING], wanted(things)),
            0.6 * functional.smooth_l1_loss(guess[:, TOP], wanted(top), beta=0.3),
            0.3 * functional.smooth_l1_loss(guess[:, RISE] * RISE_UNIT, wanted(truth["rise"]), beta=0.5),
            0.3 * functional.smooth_l1_loss(guess[:, SIDE] + USUAL_SIDE, wanted(truth["side"]), beta=0.3),
        ]
    )
