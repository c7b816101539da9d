"""The cube finder's layers, and their export in operators that every OpenCV from 4.10 runs."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from vision.network import OUTPUTS

Value = TypeVar("Value")  # a tensor, or its name in the exported graph
# name: channels in, channels out, kernel, stride
_LAYERS = {
    "stem": (6, 16, 4, 2),
    "fine1": (16, 30, 4, 2),
    "fine2": (32, 32, 3, 1),
    "wide1": (32, 48, 2, 2),
    "wide2": (48, 48, 3, 1),
    "wide3": (48, 48, 3, 1),
    "wide4": (48, 48, 3, 1),
    "back": (48, 32, 1, 1),
    "join": (32, 32, 3, 1),
    "mix": (32, 48, 1, 1),
}
# The picture, and how it differs from what was expected.
_CONTRAST = torch.tensor(np.kron([[1, 0], [1, -1]], np.eye(3)) / 64, dtype=torch.float32)


class CubeFinder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.convs = nn.ModuleDict(
            {name: nn.Conv2d(a, b, k, s, (k - s) // 2, bias=False) for name, (a, b, k, s) in _LAYERS.items()}
        )
        self.norms = nn.ModuleDict(
            {name: nn.BatchNorm2d(b, momentum=0.03) for name, (_, b, _, _) in _LAYERS.items()}
        )
        self.out = nn.Conv2d(48, OUTPUTS, 1)
        self.out.bias.data[:2] = -3

    def kernel(self, name: str) -> Tensor:
        weight = self.convs[name].weight
        return torch.einsum("oihw,ij->ojhw", weight, _CONTRAST) if name == "stem" else weight

    def forward(self, picture: Tensor, lean: Tensor) -> Tensor:
        def layer(name: str, x: Tensor) -> Tensor:
            conv = self.convs[name]
            return self.norms[name](
                nn.functional.conv2d(x, self.kernel(name), None, conv.stride, conv.padding)
            ).relu_()

        def double(x: Tensor) -> Tensor:
            return nn.functional.interpolate(x, scale_factor=2)

        return self.out(_wire(picture, lambda x: torch.cat([x, lean], 1), layer, torch.add, double))


def _wire(
    picture: Value,
    with_lean: Callable[[Value], Value],
    layer: Callable[[str, Value], Value],
    add: Callable[[Value, Value], Value],
    double: Callable[[Value], Value],
) -> Value:
    fine = layer("fine2", with_lean(layer("fine1", layer("stem", picture))))
    wide = layer("wide2", layer("wide1", fine))
    wide = add(wide, layer("wide4", layer("wide3", wide)))
    return layer("mix", layer("join", add(fine, double(layer("back", wide)))))


@torch.no_grad()
def export(model: CubeFinder, path: str) -> None:
    nodes, constants = [], []

    def node(kind: str, *inputs: str | Tensor, **attributes: object) -> str:
        name = f"n{len(nodes)}"
        names = [given if isinstance(given, str) else f"{name}_{n}" for n, given in enumerate(inputs)]
        for given, known in zip(inputs, names, strict=True):
            if not isinstance(given, str):
                constants.append(numpy_helper.from_array(given.contiguous().numpy(), known))
        nodes.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def layer(name: str, x: str) -> str:
        conv, norm = model.convs[name], model.norms[name]
        scale = norm.weight / (norm.running_var + norm.eps).sqrt()
        kernel, bias = model.kernel(name) * scale[:, None, None, None], norm.bias - norm.running_mean * scale
        shape = {"kernel_shape": conv.kernel_size, "strides": conv.stride, "pads": conv.padding * 2}
        return node("Relu", node("Conv", x, kernel, bias, **shape))

    def double(x: str) -> str:
        how = {"mode": "nearest", "coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
        return node("Resize", x, "", torch.tensor([1.0, 1, 2, 2]), **how)

    last = _wire(
        "picture", lambda x: node("Concat", x, "lean", axis=1), layer, lambda a, b: node("Add", a, b), double
    )
    last = node("Conv", last, model.out.weight.detach(), model.out.bias.detach(), kernel_shape=(1, 1))
    graph = helper.make_graph(
        nodes,
        "cubes",
        [
            helper.make_tensor_value_info("picture", onnx.TensorProto.FLOAT, [1, 6, "height", "width"]),
            helper.make_tensor_value_info("lean", onnx.TensorProto.FLOAT, [1, 2, "rows", "columns"]),
        ],
        [helper.make_tensor_value_info(last, onnx.TensorProto.FLOAT, [1, OUTPUTS, "rows", "columns"])],
        constants,
    )
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8), path)
