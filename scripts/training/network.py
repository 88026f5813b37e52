"""The MiniLM encoder with small trainable changes to its weights (LoRA), and three heads."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from voice_host.ports.intents import Link, Tag

LAYERS, HEADS, RANK, WIDTH, DROPOUT = 6, 12, 32, 384, 0.1
WORDS, POSITIONS, SEGMENTS = (
    f"embeddings.{kind}_embeddings.weight" for kind in ("word", "position", "token_type")
)
JOHN, TITANIC = 2198, 20753
"""The pieces that the two placeholders start from."""
HEAD_NAMES = ("intent", "tag", "link")


def first_weights(base: dict[str, Tensor], intents: int) -> dict[str, Tensor]:
    """Changes that change nothing yet, and random heads."""
    trained = {"placeholders": base[WORDS][[JOHN, TITANIC]]}
    for name, weight in base.items():
        if "LayerNorm" in name or (name.startswith("encoder") and name.endswith("bias")):
            trained[name] = torch.zeros_like(weight)
        elif name.startswith("encoder"):
            stem, (rows, columns) = name.removesuffix(".weight"), weight.shape
            trained[f"{stem}.up"] = torch.zeros(rows, RANK)
            trained[f"{stem}.down"] = torch.randn(RANK, columns) / columns**0.5
    for head, size in zip(HEAD_NAMES, (intents, len(Tag), len(Link)), strict=True):
        trained[f"{head}.weight"] = torch.randn(size, WIDTH) * 0.02
        trained[f"{head}.bias"] = torch.zeros(size)
    return trained


def encoder_weights(folder: Path) -> dict[str, Tensor]:
    weights = load_file(folder / "model.safetensors")
    unused = ("pooler", "embeddings.position_ids")
    return {name: weight for name, weight in weights.items() if not name.startswith(unused)}


class Network:
    def __init__(self, base: dict[str, Tensor], trained: dict[str, Tensor], *, training: bool) -> None:
        self._base, self._trained, self._training = base, trained, training

    def __call__(self, pieces: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Scores for the intents, and for each piece's tag and link. Piece 0 is padding."""
        real = pieces > 0
        state = self._dropout(self._embedded(pieces))
        for layer in range(LAYERS):
            state = self._layer(state, f"encoder.layer.{layer}", real[:, None, None])
        mean = (state * real[..., None]).sum(1) / real.sum(1, keepdim=True)
        return self._head(self._dropout(mean), "intent"), self._head(state, "tag"), self._head(state, "link")

    def _embedded(self, pieces: Tensor) -> Tensor:
        is_placeholder = (pieces == 1) | (pieces == 2)
        placeholders = self._trained["placeholders"][(pieces == 2).long()]
        state = torch.where(is_placeholder[..., None], placeholders, self._base[WORDS][pieces])
        state = state + self._base[POSITIONS][: pieces.shape[1]] + self._base[SEGMENTS][0]
        return self._norm(state, "embeddings")

    def _layer(self, state: Tensor, name: str, real: Tensor) -> Tensor:
        batch = state.shape[0]
        query, key, value = (
            self._linear(state, f"{name}.attention.self.{part}")
            .reshape(batch, -1, HEADS, WIDTH // HEADS)
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        mixed = functional.scaled_dot_product_attention(query, key, value, real).transpose(1, 2)
        mixed = self._linear(mixed.reshape(batch, -1, WIDTH), f"{name}.attention.output.dense")
        state = self._norm(state + mixed, f"{name}.attention.output")
        wide = functional.gelu(self._linear(state, f"{name}.intermediate.dense"))
        return self._norm(state + self._linear(wide, f"{name}.output.dense"), f"{name}.output")

    def _changed(self, name: str) -> Tensor:
        return self._base[name] + self._trained[name]

    def _linear(self, state: Tensor, name: str) -> Tensor:
        # On rows, the exporter writes a Gemm, which reads the encoder's weights in place and copies nothing.
        rows = state.flatten(0, 1)
        narrow = functional.linear(rows, self._trained[f"{name}.down"])
        change = functional.linear(narrow, self._trained[f"{name}.up"])
        result = functional.linear(rows, self._base[f"{name}.weight"], self._changed(f"{name}.bias")) + change
        return result.reshape(state.shape[0], state.shape[1], -1)

    def _norm(self, state: Tensor, name: str) -> Tensor:
        weight, bias = (self._changed(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return functional.layer_norm(state, (WIDTH,), weight, bias, 1e-12)

    def _head(self, state: Tensor, name: str) -> Tensor:
        return functional.linear(state, self._trained[f"{name}.weight"], self._trained[f"{name}.bias"])

    def _dropout(self, state: Tensor) -> Tensor:
        return functional.dropout(state, DROPOUT, self._training)
