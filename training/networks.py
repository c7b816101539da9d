"""The layers of the two networks, and their export to files that every OpenCV from 4.10 runs."""

import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

from vision import closeup, finder


def _layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, pad: int | None = None) -> nn.Module:
    pad = (kernel - stride + 1) // 2 if pad is None else pad
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, pad, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs, momentum=0.03), nn.ReLU(inplace=True))


class Finder(nn.Module):
    """Answers at every fourth pixel of a whole sheet. See `vision.finder`."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(_layer(6, 16, 4, 2), _layer(16, 30, 4, 2))
        self.fine = _layer(32, 32)
        self.wide = nn.Sequential(_layer(32, 48, 2, 2), _layer(48, 48))
        self.wider = nn.Sequential(_layer(48, 48), _layer(48, 48))
        self.back = _layer(48, 32, 1)
        self.join = nn.Sequential(_layer(32, 32), _layer(32, 48, 1))
        self.out = nn.Conv2d(48, finder.OUTPUTS, 1)

    def forward(self, picture: Tensor, view: Tensor) -> Tensor:
        fine = self.fine(torch.cat([self.stem(picture), view], 1))
        wide = self.wide(fine)
        wide = nn.functional.interpolate(self.back(wide + self.wider(wide)), scale_factor=2)
        answer: Tensor = self.out(self.join(fine + wide))
        return answer

    def examples(self) -> tuple[Tensor, Tensor]:
        return torch.zeros(1, 6, 64, 64), torch.zeros(1, 2, 16, 16)


class Closeup(nn.Module):
    """Answers once for a sharp picture of one thing. See `vision.closeup`."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(_layer(6, 24, 4, 2), _layer(24, 38, 3, 2))
        self.fine = _layer(40, 40)
        self.wide = _layer(40, 64, 3, 2)
        self.wider = _layer(64, 64)
        self.whole = nn.Sequential(_layer(64, 96, 3, pad=0), _layer(96, 160, 3, pad=0), _layer(160, 160, 1))
        self.out = nn.Conv2d(160, closeup.OUTPUTS, 1)

    def forward(self, picture: Tensor, view: Tensor) -> Tensor:
        fine = torch.cat([self.stem(picture), view], 1)
        wide = self.wide(fine + self.fine(fine))
        answer: Tensor = self.out(self.whole(wide + self.wider(wide)))
        return answer

    def examples(self) -> tuple[Tensor, Tensor]:
        side = closeup.PIXELS
        return torch.zeros(1, 6, side, side), torch.zeros(1, 2, side // 4, side // 4)


def export(network: Finder | Closeup, path: Path) -> None:
    free = {0: "count"} if isinstance(network, Closeup) else {2: "rows", 3: "columns"}
    sizes = {name: {axis: f"{name}_{size}" for axis, size in free.items()} for name in ("picture", "view")}
    # The newer exporter writes operators that OpenCV 4.10 lacks.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            network.examples(),
            path,
            input_names=list(sizes),
            dynamic_axes=sizes,
            opset_version=13,
            dynamo=False,
        )
