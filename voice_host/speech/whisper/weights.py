"""Whisper's weights under their published names, from the published file or from a CTranslate2 model."""

import json
import re
import struct
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Weights = NDArray[np.float32]
CTRANSLATE2 = "model.bin"
"""What version 0.1 kept in place of the download."""


@dataclass(frozen=True)
class Checkpoint:
    weight: Callable[[str], Weights]
    layers: int
    suppressed: list[int]
    """Tokens that are never speech, such as brackets and music notes."""


def read(folder: Path) -> Checkpoint:
    return _ctranslate2(folder) if (folder / CTRANSLATE2).exists() else _published(folder)


def _published(folder: Path) -> Checkpoint:
    config, generation = (
        json.loads((folder / f"{name}.json").read_bytes()) for name in ("config", "generation_config")
    )

    def weight(name: str) -> Weights:
        # Opened afresh, so that the pages of a large file do not stay in memory.
        with safe_open(folder / "model.safetensors", "numpy") as file:
            return np.asarray(file.get_tensor(f"model.{name}"), np.float32)

    return Checkpoint(weight, config["encoder_layers"], generation["suppress_tokens"])


# A published name, CTranslate2's name for it, and which share of that fused layer it is.
_PLACES = {
    "self_attn.q_proj": ("self_attention/linear_0", 0, 3),
    "self_attn.k_proj": ("self_attention/linear_0", 1, 3),
    "self_attn.v_proj": ("self_attention/linear_0", 2, 3),
    "self_attn.out_proj": ("self_attention/linear_1", 0, 1),
    "self_attn_layer_norm": ("self_attention/layer_norm", 0, 1),
    "encoder_attn.q_proj": ("attention/linear_0", 0, 1),
    "encoder_attn.k_proj": ("attention/linear_1", 0, 2),
    "encoder_attn.v_proj": ("attention/linear_1", 1, 2),
    "encoder_attn.out_proj": ("attention/linear_2", 0, 1),
    "encoder_attn_layer_norm": ("attention/layer_norm", 0, 1),
    "fc1": ("ffn/linear_0", 0, 1),
    "fc2": ("ffn/linear_1", 0, 1),
    "final_layer_norm": ("ffn/layer_norm", 0, 1),
    "embed_tokens": ("embeddings", 0, 1),
    "embed_positions": ("position_encodings", 0, 1),
}


def _ctranslate2(folder: Path) -> Checkpoint:
    variables = _variables(folder / CTRANSLATE2)

    def weight(name: str) -> Weights:
        side, layer, part, kind = re.findall(r"^(\w+)\.(?:layers\.(\d+)\.)?(.+)\.(\w+)$", name)[0]
        place, share, shares = _PLACES.get(part, (part, 0, 1))
        if "norm" in part:
            kind = {"weight": "gamma", "bias": "beta"}[kind]
        key = "/".join(
            [side, *[f"layer_{layer}"] * bool(layer), place, "encodings" if "pos" in part else kind]
        )
        values = variables[key].astype(np.float32)
        if f"{key}_scale" in variables:
            values /= variables[f"{key}_scale"].reshape(-1, *[1] * (values.ndim - 1))
        return np.asarray(np.split(values, shares)[share])

    layers = len({name.split("/")[1] for name in variables if re.match(r"encoder/layer_\d", name)})
    return Checkpoint(weight, layers, json.loads((folder / "config.json").read_bytes())["suppress_ids"])


def _variables(path: Path) -> dict[str, NDArray[Any]]:
    def number(file: BinaryIO, code: str) -> int:
        return int(struct.unpack(f"<{code}", file.read(struct.calcsize(code)))[0])

    def text(file: BinaryIO) -> str:
        return file.read(number(file, "H"))[:-1].decode()

    found = {}
    with path.open("rb") as file:
        _format, _model, _revision = number(file, "I"), text(file), number(file, "I")
        for _ in range(number(file, "I")):
            name, shape = text(file), [number(file, "I") for _ in range(number(file, "B"))]
            kind = ("<f4", "i1", "<i2", "<i4", "<f2")[number(file, "B")]
            found[name] = np.frombuffer(file.read(number(file, "I")), kind).reshape(shape)
        for _ in range(number(file, "I")):
            alias = text(file)
            found[alias] = found[text(file)]
    return found
