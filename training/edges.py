"""What the edge network is taught: cubes and stacks that are seen from above."""

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.batches import as_tensor, cutter_for, guessed_lean, recoloured, recolourings
from training.closeups import Lessons
from training.networks import Edges
from vision import closeup, edges
from vision.arrays import Floats
from vision.edges import DOUBT, OFFSET, OFFSET_GAIN, OUTWARDS, STACKED

_RUNS, _RUN = (
    20,
    8,
)  # A batch is some runs of cubes, so that each has others from its scene to be compared with.


def overhead(places: Floats) -> Floats:
    cubes = places["cube"]
    upright = np.linalg.norm(cubes["rise"], axis=1) < 1.05 * edges.OVERHEAD * cubes["side"]
    return np.asarray(
        places[np.isin(places["kind"], (closeup.CUBE, closeup.STACK)) & ~cubes["laden"] & upright]
    )


def losses(network: Edges, taught: Lessons, places: Floats, rng: Generator) -> Tensor:
    rows = places[runs(len(places), rng)]
    return misses(network, rows, *questions(taught, rows, rng), rng)


def runs(count: int, rng: Generator) -> Floats:
    return (rng.integers(count, size=(_RUNS, 1)) + np.arange(_RUN)).ravel() % count


def questions(taught: Lessons, rows: Floats, rng: Generator) -> tuple[Floats, Floats, Floats, Floats]:
    """Each cube's strips, width and leans as the reader would have them, and where its edges really are."""
    scenes, cubes = [taught.scenes[n] for n in rows["scene"]], rows["cube"]
    tops = cubes["top"] + rng.normal(0, 0.2, (len(rows), 2))
    widths = cubes["width"] * np.exp(rng.normal(0, 0.03, len(rows)))
    eyes, cutter = np.array([scene["eye"] for scene in scenes]), cutter_for(scenes)
    turns = edges.turns(cutter, tops, widths)
    leans, off = (
        (each @ (1, 1j) / turns)[:, None] / OUTWARDS
        for each in (guessed_lean((tops - eyes[:, :2]) / eyes[:, 2:], 0.8, rng), cubes["top"] - tops)
    )
    offsets = (cubes["width"][:, None] / 2 + off.real) / widths[:, None] - 0.5
    return edges.strips(cutter, tops, widths, turns), widths, leans, offsets


def misses(
    network: Edges,
    rows: Floats,
    planes: Floats,
    widths: Floats,
    leans: Floats,
    offsets: Floats,
    rng: Generator,
) -> Tensor:
    if rng.random() < 0.5:
        planes, leans, offsets = planes[..., ::-1], leans[:, ::-1].conj(), offsets[:, ::-1]
    taken = edges.inputs(recoloured(planes, recolourings(len(rows), 0.5, rng)[0], rng), widths, leans)
    said = network(*map(as_tensor, taken.values()))[:, :, 0]
    errors = said[:, OFFSET] - torch.from_numpy((offsets * OFFSET_GAIN).astype(np.float32))
    # Widths are only ever compared, so an error that a whole scene shares matters little.
    mates = torch.from_numpy(rows["scene"][:, None] == rows["scene"]).float()
    own = errors - (mates @ errors.mean(1) / (mates.sum(1) + 0.3))[:, None]
    across, doubts = own.view(-1, 2, 2).sum(1), torch.exp(2 * said[:, DOUBT]).view(-1, 2, 2).sum(1).sqrt()
    weights = doubts.detach() ** -2
    return torch.stack(
        [
            0.2 * (own.abs() * torch.exp(-said[:, DOUBT]) + said[:, DOUBT]).mean(),
            0.2 * (across.abs() / doubts + doubts.log()).mean(),
            4 * ((across * weights).sum(1) / weights.sum(1)).abs().mean(),
            4
            * functional.binary_cross_entropy_with_logits(
                said[:, STACKED].mean(1), torch.from_numpy(rows["kind"] == closeup.STACK).float()
            ),
        ]
    )
