"""The layers of the reader's networks, and their export to files that every OpenCV from 4.10 runs.

OpenCV works on several channels at a time, so 24 or 40 of them take it about as long as 32 or 48.
"""

import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

from vision import closeup, edges, finder
from vision.stack_signs import SIGNS

_Size = int | tuple[int, int]


def _layer(
    inputs: int, outputs: int, kernel: _Size = 3, stride: int = 1, pad: _Size | None = None
) -> nn.Module:
    if pad is None:
        pad = 1 if kernel in (3, 4) else 0
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, pad, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs, momentum=0.03), nn.ReLU(inplace=True))


class Finder(nn.Module):
    """Answers at every fourth pixel of a whole sheet. See `vision.finder`."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(_layer(3 + 4 * 3, 16, 2), _layer(16, 32, 3, 2))
        self.view = nn.Conv2d(2, 32, 1, bias=False)
        self.fine = _layer(32, 32)
        self.wide = nn.Sequential(_layer(32, 48, 2, 2), _layer(48, 48))
        self.wider = nn.Sequential(_layer(48, 48), _layer(48, 48))
        self.back = _layer(48, 32, 1)
        self.join = nn.Sequential(_layer(32, 32, 1), _layer(32, 48, 1))
        self.out = nn.Conv2d(48, finder.OUTPUTS, 1)

    def forward(self, picture: Tensor, view: Tensor) -> Tensor:
        fine = self.fine(self.stem(picture) + self.view(view))
        wide = self.wide(fine)
        wide = nn.functional.interpolate(self.back(wide + self.wider(wide)), scale_factor=2)
        answer: Tensor = self.out(self.join(fine + wide))
        return answer

    def examples(self) -> dict[str, Tensor]:
        return {"picture": torch.zeros(1, 3 + 4 * 3, 32, 32), "view": torch.zeros(1, 2, 16, 16)}


class Closeup(nn.Module):
    """Answers once for a sharp picture of one thing. See `vision.closeup`."""

    def __init__(self, first: int = 32, fine: int = 48, wide: int = 64) -> None:
        super().__init__()
        self.stem = nn.Sequential(_layer(closeup.PLANES, first, 2), _layer(first, fine, 3, 2))
        self.view = nn.Conv2d(2, fine, 1, bias=False)
        self.fine = _layer(fine, fine)
        self.wide = _layer(fine, wide, 3, 2)
        self.wider = _layer(wide, wide)
        self.whole = nn.Sequential(_layer(wide, 96, 3, pad=0), _layer(96, 160, 3, pad=0))
        self.around = nn.Sequential(
            _layer(6, 16, 4, 2), _layer(16, 32, 3, 2), _layer(32, 32, 3, 2), _layer(32, 64, 3, pad=0)
        )
        self.join, self.joined = _layer(224, 160, 1), _layer(160, 160, 1)
        self.out = nn.Conv2d(160, closeup.OUTPUTS, 1)

    def forward(self, picture: Tensor, view: Tensor, wide: Tensor) -> Tensor:
        fine = self.stem(picture) + self.view(view)
        coarse = self.wide(fine + self.fine(fine))
        both = self.join(torch.cat([self.whole(coarse + self.wider(coarse)), self.around(wide)], 1))
        answer: Tensor = self.out(both + self.joined(both))
        return answer

    def examples(self) -> dict[str, Tensor]:
        return {name: torch.from_numpy(blank) for name, blank in closeup.blanks().items()}


class Glance(Closeup):
    """The same with fewer channels, which is enough for a plain cube."""

    def __init__(self) -> None:
        super().__init__(16, 32, 48)


class Stack(Closeup):
    """The same, with one answer: the logit that the cube stands on another."""

    def __init__(self) -> None:
        super().__init__()
        self.out = nn.Conv2d(self.out.in_channels, 1, 1)

    def begin_as(self, other: Closeup) -> None:
        weights = other.state_dict()
        for name in ("out.weight", "out.bias"):
            weights[name] = (weights[name][closeup.STACK] - weights[name][closeup.CUBE])[None]
        self.load_state_dict(weights)


class Weigher(nn.Module):
    """Gives that logit again, from `vision.stack_signs` and then the stack network's answer."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(_layer(SIGNS + 1, 32, 1), _layer(32, 32, 1))
        self.out = nn.Conv2d(32, 1, 1)

    def forward(self, signs: Tensor) -> Tensor:
        answer: Tensor = self.out(self.layers(signs))
        return answer

    def examples(self) -> dict[str, Tensor]:
        return {"signs": torch.zeros(1, SIGNS + 1, 1, 1)}


class Edges(nn.Module):
    """Answers for each edge of one cube. See `vision.edges`."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(
            _layer(4 * 7, 24, 2), _layer(24, 40, (3, 2), 2, (1, 0)), _layer(40, 96, (5, 3), 3, 0)
        )
        self.view = nn.Conv2d(3, 96, 1, bias=False)
        self.edge = _layer(96, 80, 1)
        self.mean, self.most, self.cube = nn.AvgPool2d((1, 4)), nn.MaxPool2d((1, 4)), _layer(160, 80, 1)
        self.join = _layer(160, 80, 1)
        self.out = nn.Conv2d(80, edges.OUTPUTS, 1)

    def forward(self, picture: Tensor, view: Tensor) -> Tensor:
        edge = self.edge(self.stem(picture) + self.view(view))
        cube = self.cube(torch.cat([self.mean(edge), self.most(edge)], 1))
        answer: Tensor = self.out(self.join(torch.cat([edge, torch.cat([cube] * 4, 3)], 1)))
        return answer

    def examples(self) -> dict[str, Tensor]:
        return {name: torch.from_numpy(blank) for name, blank in edges.blanks().items()}


Network = Finder | Closeup | Edges | Weigher


def export(network: Network, path: Path) -> None:
    examples = network.eval().examples()
    free = {2: "rows", 3: "columns"} if isinstance(network, Finder) else {0: "count"}
    sizes = {name: {axis: f"{name}_{size}" for axis, size in free.items()} for name in examples}
    # The newer exporter writes operators that OpenCV 4.10 lacks.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            tuple(examples.values()),
            path,
            input_names=list(sizes),
            dynamic_axes=sizes,
            opset_version=13,
            dynamo=False,
        )
