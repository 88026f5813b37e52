"""Whisper's weights as OpenAI publishes them, read one at a time."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Weights = NDArray[np.float32]


@dataclass(frozen=True)
class Checkpoint:
    weight: Callable[[str], Weights]
    layers: int
    suppressed: list[int]
    """Tokens that are never speech, such as brackets and music notes."""


def read(folder: Path) -> Checkpoint:
    config, generation = (
        json.loads((folder / f"{name}.json").read_bytes()) for name in ("config", "generation_config")
    )

    def weight(name: str) -> Weights:
        # Opened afresh, so that the pages of a large file do not stay in memory.
        with safe_open(folder / "model.safetensors", "numpy") as file:
            return np.asarray(file.get_tensor(f"model.{name}"), np.float32)

    return Checkpoint(weight, config["encoder_layers"], generation["suppress_tokens"])
