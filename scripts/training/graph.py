"""Writes the network as the ONNX graph that play runs, and reads its trained weights back."""

import io
import json
import warnings
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor

from scripts.training.network import Network

ENCODER_FILE = "model.safetensors"
BASE, TRAINED = "base/", "trained/"


class _Exported(torch.nn.Module):
    """Takes every weight as an input, so that each keeps its name and none is folded into another."""

    def __init__(self, base: list[str], trained: list[str]) -> None:
        super().__init__()
        self._base, self._trained = base, trained

    def forward(self, pieces: Tensor, *weights: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        base = dict(zip(self._base, weights, strict=False))
        halves = zip(self._trained, weights[len(self._base) :], strict=True)
        return Network(base, {name: half.float() for name, half in halves}, training=False)(pieces)


def write(path: Path, encoder: Path, base: dict[str, Tensor], trained: dict[str, Tensor], intents: list[str]):
    halves = {name: weight.detach().half() for name, weight in trained.items()}
    names = [*(BASE + name for name in base), *(TRAINED + name for name in halves)]
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _Exported(list(base), list(halves)),
            (torch.tensor([[101, 1, 2, 102]]), *base.values(), *halves.values()),
            exported := io.BytesIO(),
            input_names=["pieces", *names],
            output_names=["intents", "tags", "links"],
            dynamic_axes={"pieces": {1: "length"}},
            opset_version=20,
            dynamo=False,
        )
    model = onnx.load_from_string(exported.getvalue())
    del model.graph.input[1:]
    model.graph.initializer.extend(_references(encoder / ENCODER_FILE, list(base)))
    model.graph.initializer.extend(
        numpy_helper.from_array(half.numpy(), TRAINED + name) for name, half in halves.items()
    )
    onnx.helper.set_model_props(model, {"intents": json.dumps(intents)})
    path.write_bytes(model.SerializeToString())


def _references(weights: Path, names: list[str]) -> list[onnx.TensorProto]:
    """A safetensors file is a header and then plain arrays, so ONNX's external data can point into it."""
    with weights.open("rb") as file:
        size = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(size))
    references = []
    for name in names:
        start, end = header[name]["data_offsets"]
        tensor = onnx.TensorProto(
            name=BASE + name,
            dims=header[name]["shape"],
            data_type=onnx.TensorProto.FLOAT,
            data_location=onnx.TensorProto.EXTERNAL,
        )
        for key, value in {
            "location": weights.name,
            "offset": 8 + size + start,
            "length": end - start,
        }.items():
            tensor.external_data.add(key=key, value=str(value))
        references.append(tensor)
    return references


def read(path: Path) -> tuple[dict[str, Tensor], list[str]]:
    """The trained weights, and the intents that they know."""
    model = onnx.load(path, load_external_data=False)
    trained = {
        each.name.removeprefix(TRAINED): torch.tensor(numpy_helper.to_array(each)).float()
        for each in model.graph.initializer
        if each.name.startswith(TRAINED)
    }
    return trained, json.loads(next(each.value for each in model.metadata_props if each.key == "intents"))
