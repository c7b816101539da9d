"""Train the cube finder: python -m training.train SCENES_DIR STEPS OUT.onnx CHECKPOINT.pt [PACE]

Needs torch and onnx. A checkpoint that exists is carried on from. PACE scales the learning rate.
"""

import sys
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.model import CubeFinder, export
from vision.network import COLOUR, FOUND, LEAN_GAIN, RISE, SIDE, STEP, STRAY, TOP, WHITE

BATCH = 24
ON, OFF = 2.4, 3.6  # A node this near the middle of a cube's top is on it, and one this far is not.


def main() -> None:
    folder, steps, out, checkpoint, pace = [*sys.argv[1:], "1"][:5]
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    files = [np.load(path) for path in sorted(Path(folder).glob("*.npz"))]
    keys = ("pictures", "strays", "cubes", "leans")
    data = [torch.from_numpy(np.concatenate([file[key] for file in files])) for key in keys]
    torch.manual_seed(len(data[0]))
    model = CubeFinder().to(memory_format=torch.channels_last)
    if Path(checkpoint).exists():
        model.load_state_dict(torch.load(checkpoint))
    kernels = [p for name, p in model.named_parameters() if p.ndim == 4 and not name.startswith("out")]
    speeds = [torch.zeros_like(kernel) for kernel in kernels]
    adam = torch.optim.Adam([p for p in model.parameters() if all(p is not k for k in kernels)])
    recent = []
    for step in range(1, int(steps) + 1):
        rate = min(step / 40, 1, 1.25 * (1 - step / int(steps)) + 0.01) * float(pace)
        pictures, strays, cubes, leans = _batch(*data)
        parts = _losses(model(pictures, leans), strays, cubes)
        model.zero_grad()
        parts.sum().backward()
        adam.param_groups[0]["lr"] = 0.006 * rate
        adam.step()
        _muon(kernels, speeds, 0.02 * rate)
        recent.append(parts.detach())
        if step % 500 == 0 or step == int(steps):
            print(
                step, f"{time.process_time():.0f} s", torch.stack(recent).mean(0).numpy().round(4), flush=True
            )
            recent.clear()
            export(model, out)
            torch.save(model.state_dict(), checkpoint)


def _batch(pictures: Tensor, strays: Tensor, cubes: Tensor, leans: Tensor) -> tuple[Tensor, ...]:
    """Scenes flipped at random, with their brightness and tint nudged."""
    chosen = torch.randint(len(pictures), (BATCH,))
    pictures, strays, cubes, leans = pictures[chosen], strays[chosen], cubes[chosen], leans[chosen]
    span = strays.shape[1] * STEP
    for axis in (0, 1):
        if torch.rand(()) < 0.5:
            pictures, strays = pictures.flip(2 - axis), strays.flip(2 - axis)
            cubes[..., axis] = span - cubes[..., axis]
            cubes[..., 2 + axis] *= -1
            leans[:, axis] *= -1
    if torch.rand(()) < 0.5:
        pictures, strays = pictures.transpose(1, 2).contiguous(), strays.transpose(1, 2)
        cubes, leans = cubes[..., [1, 0, 3, 2, 4, 5, 6]], leans[:, [1, 0, 2]]
    gain = 1 + 0.025 * torch.randn(BATCH, 1, 1, 1) + 0.008 * torch.randn(BATCH, 1, 1, 6)
    pictures = pictures.float().mul_(gain).sub_(WHITE).permute(0, 3, 1, 2)
    return pictures, strays / 255, cubes, _guessed_lean(leans, strays.shape[1])


def _guessed_lean(leans: Tensor, across: int) -> Tensor:
    """As the reader knows it, which is roughly: the markers say little of the lens."""
    lean = leans[:, None, None, :2] + (_nodes(across) - across * STEP / 2) * leans[:, None, None, 2:]
    doubt = torch.where(torch.rand(BATCH, 1, 1, 1) < 0.85, 0.13, 0.5)
    lean = lean * (doubt * torch.randn(BATCH, 1, 1, 1)).exp() + 0.3 * doubt * torch.randn(BATCH, 1, 1, 2)
    return lean.permute(0, 3, 1, 2) * LEAN_GAIN


def _nodes(across: int) -> Tensor:
    axis = (torch.arange(across) + 0.5) * STEP
    return torch.stack(torch.meshgrid(axis, axis, indexing="xy"), -1)


def _losses(output: Tensor, strays: Tensor, cubes: Tensor) -> Tensor:
    count, _, across, _ = output.shape
    output, strays = output.permute(0, 2, 3, 1).reshape(count, -1, output.shape[1]), strays.reshape(count, -1)
    nodes = _nodes(across).reshape(-1, 2)
    away, nearest = torch.cdist(nodes.expand(count, -1, -1), cubes[..., :2].contiguous()).min(2)
    cube = cubes.gather(1, nearest[..., None].expand(-1, -1, 7))
    clear = (cube[..., 6] > 0) & (cube[..., :2] > 3).all(-1) & (cube[..., :2] < across * STEP - 3).all(-1)
    on, near = (away < ON) & clear, (away < OFF) & clear
    binary = functional.binary_cross_entropy_with_logits
    found = binary(output[..., FOUND], on.float(), reduction="none")[on | (away > OFF)].sum() / on.sum()
    # The reader goes by each cube's surest node.
    surest = torch.full(cubes.shape[:2], -99.0)
    surest = surest.scatter_reduce(1, nearest, output[..., FOUND].masked_fill(~near, -99), "amax")
    found = found + functional.softplus(-surest[surest > -99]).mean()
    stray = binary(output[..., STRAY], strays) * 6
    guess, truth = output[near], cube[near]
    top = functional.smooth_l1_loss(guess[:, TOP], (cube[..., :2] - nodes)[near], beta=0.3)
    rise = functional.smooth_l1_loss(guess[:, RISE] * 3, truth[:, 2:4], beta=0.5)
    side = functional.smooth_l1_loss(guess[:, SIDE] + 9, truth[:, 4] + 0.3, beta=0.3)
    colour = functional.cross_entropy(output[on][:, COLOUR], cube[on][:, 5].long())
    return torch.stack([found * 2, stray, top * 0.6, rise * 0.2, side * 0.2, colour * 4])


@torch.no_grad()
def _muon(kernels: list[nn.Parameter], speeds: list[Tensor], rate: float) -> None:
    """Momentum, made orthogonal by Newton-Schulz steps (Keller Jordan's Muon). It halves the training."""
    for kernel, speed in zip(kernels, speeds, strict=True):
        speed.mul_(0.92).add_(kernel.grad)
        update = (kernel.grad + 0.92 * speed).reshape(len(kernel), -1)
        update /= update.norm() + 1e-8
        for _ in range(5):
            gram = update @ update.T
            update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
        kernel.mul_(1 - 0.03 * rate).sub_(update.reshape(kernel.shape), alpha=rate)


if __name__ == "__main__":
    main()
