"""Trains one network, and goes on from its checkpoint if it was stopped."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

Losses = Callable[[Generator], Tensor]

_SAVE_EVERY = 500  # steps
_WARM_UP = 40  # steps
_KERNEL_RATE, _OTHER_RATE = 0.015, 0.005


def train(
    network: nn.Module,
    losses: Losses,
    steps: int,
    checkpoint: Path,
    seed: int,
    notes: Sequence[Tensor] = (),
    pace: float = 1,
) -> None:
    """Each step has a seed of its own, so a run that was stopped ends as one that was not.

    `notes` are whatever else `losses` carries from step to step. `pace` scales every step's size.
    """
    network.to(memory_format=torch.channels_last).train()
    kernels = [
        p for name, p in network.named_parameters() if p.ndim == 4 and not name.startswith(("out", "view"))
    ]
    adam = torch.optim.Adam([p for p in network.parameters() if all(p is not kernel for kernel in kernels)])
    done, speeds = 0, [torch.zeros_like(kernel) for kernel in kernels]
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        adam.load_state_dict(saved["adam"])
        done, speeds = saved["done"], saved["speeds"]
        for note, kept in zip(notes, saved["notes"], strict=True):
            note.copy_(kept)
    recent = []
    for step in range(done + 1, steps + 1):
        rate = pace * min(step / _WARM_UP, 1, 1.25 * (1 - step / steps) + 0.01)
        parts = losses(np.random.default_rng([seed, step]))
        network.zero_grad()
        parts.sum().backward()
        adam.param_groups[0]["lr"] = _OTHER_RATE * rate
        adam.step()
        _muon(kernels, speeds, _KERNEL_RATE * rate)
        recent.append(parts.detach())
        if step % _SAVE_EVERY == 0 or step == steps:
            print(
                f"{checkpoint.stem}: step {step} of {steps},",
                torch.stack(recent).mean(0).numpy().round(3),
                flush=True,
            )
            recent.clear()
            saved = {
                "network": network.state_dict(),
                "adam": adam.state_dict(),
                "done": step,
                "speeds": speeds,
                "notes": list(notes),
            }
            torch.save(saved, unfinished := checkpoint.with_suffix(".unfinished"))
            unfinished.replace(checkpoint)
    network.eval()


@torch.no_grad()
def _muon(kernels: list[nn.Parameter], speeds: list[Tensor], rate: float) -> None:
    """Momentum, made orthogonal by Newton-Schulz steps (Keller Jordan's Muon). It halves the training.

    PyTorch's own takes only matrices, and works in a number format that is slow on a CPU.
    """
    for kernel, speed in zip(kernels, speeds, strict=True):
        assert kernel.grad is not None
        speed.mul_(0.92).add_(kernel.grad)
        update = (kernel.grad + 0.92 * speed).reshape(len(kernel), -1)
        update /= update.norm() + 1e-8
        for _ in range(5):
            gram = update @ update.T
            update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
        kernel.mul_(1 - 0.03 * rate).sub_(update.reshape(kernel.shape), alpha=rate)
