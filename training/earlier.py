"""Gives a network the weights of an exported one, so that training can go on from there."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from training.networks import Network
from training.train import Losses

_BATCHES = 8  # over which each channel's mean and spread are taken
_KERNEL_LENGTH = 2  # about where training leaves it; the steps are sized for that


@torch.no_grad()
def load(network: Network, path: Path) -> None:
    """The export folded each normalisation into its convolution, so here they change nothing but the bias."""
    graph = onnx.load(path).graph
    arrays = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    weights = ([arrays[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv")
    norms = dict(_normalised(network))
    for conv, (kernels, *bias) in zip(_in_order(network), weights, strict=True):
        conv.weight.copy_(kernels)
        if norm := norms.get(conv):
            norm.reset_parameters()
            norm.weight.fill_((1 + norm.eps) ** 0.5)
            norm.bias.copy_(*bias)
        elif conv.bias is not None:
            conv.bias.copy_(*bias)


@torch.no_grad()
def renormalise(network: nn.Module, losses: Losses) -> None:
    """After `load`. The answers stay as they are, also once each batch is normalised by its own figures."""
    seen: dict[nn.Module, list[Tensor]] = {conv: [] for conv, _ in _normalised(network)}

    def note(conv: nn.Module, _inputs: object, out: Tensor) -> None:
        seen[conv].append(torch.stack(torch.var_mean(out, (0, 2, 3))))

    hooks = [conv.register_forward_hook(note) for conv in seen]
    network.eval()
    for batch in range(_BATCHES):
        losses(np.random.default_rng(batch))
    for hook in hooks:
        hook.remove()
    for conv, norm in _normalised(network):
        assert norm.running_mean is not None and norm.running_var is not None
        variance, mean = torch.stack(seen[conv]).mean(0)
        scale = _KERNEL_LENGTH / (conv.weight.flatten(1).norm(dim=1) + 1e-8)
        conv.weight.mul_(scale[:, None, None, None])
        norm.running_mean.copy_(mean * scale)
        norm.running_var.copy_(variance * scale**2)
        norm.weight.copy_((norm.running_var + norm.eps).sqrt() / scale)
        norm.bias.add_(mean)


def _normalised(network: nn.Module) -> list[tuple[nn.Conv2d, nn.BatchNorm2d]]:
    return [
        (conv, norm)
        for conv, norm in pairwise(network.modules())
        if isinstance(conv, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d)
    ]


def _in_order(network: Network) -> list[nn.Conv2d]:
    """The convolutions as a picture meets them, which is how the file lists them."""
    met: list[nn.Conv2d] = []
    convs = [each for each in network.modules() if isinstance(each, nn.Conv2d)]
    hooks = [conv.register_forward_hook(lambda conv, *_: met.append(conv)) for conv in convs]
    network.eval()(*network.examples().values())
    for hook in hooks:
        hook.remove()
    return met
