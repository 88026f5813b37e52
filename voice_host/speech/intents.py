"""The intent classifier: the MiniLM encoder, with our own small changes to its weights and two heads."""

import json
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from voice_host.errors import UserError
from voice_host.ports.intents import LISTED, PLAYER, Guess, Tag

Array = NDArray[np.float32]
LAYERS, HEADS, MOST_PIECES, BLOCK = 6, 12, 96, 64
START, END = 101, 102
PLACEHOLDERS = {PLAYER: 1, LISTED: 2}
"""Pieces that the encoder leaves unused."""
WORDS, POSITIONS, SEGMENTS = (
    f"embeddings.{kind}_embeddings.weight" for kind in ("word", "position", "token_type")
)


class WordPieces:
    def __init__(self, folder: Path) -> None:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()

    def __call__(self, words: tuple[str, ...]) -> tuple[list[int], list[int]]:
        """The pieces, and where each word starts among them."""
        pieces, starts = [START], []
        for word in words:
            starts.append(min(len(pieces), MOST_PIECES))
            placeholder = PLACEHOLDERS.get(word)
            pieces += (
                [placeholder]
                if placeholder
                else list(self._tokenizer.encode(word, add_special_tokens=False).ids)
            )
        return [*pieces[:MOST_PIECES], END], starts


class IntentModel:
    def __init__(self, encoder: Path, trained: Path) -> None:
        self._encoder, self._trained = encoder / "model.safetensors", trained
        self._pieces = WordPieces(encoder)
        # Of the 30,000 words' vectors, only those that are said come into memory.
        self._words: Any = safe_open(self._encoder, "np").get_slice(WORDS)  # type: ignore[no-untyped-call]
        try:
            with safe_open(trained, "np") as file:
                self._intents: list[str] = json.loads(file.metadata()["intents"])
        except (OSError, ValueError, KeyError, SafetensorError) as error:
            raise UserError(f"{trained} is missing or damaged; reinstall Voice Host.") from error
        self.guess = lru_cache(maxsize=64)(self._guess)

    @cached_property
    def _weights(self) -> dict[str, Array]:
        """The trained file holds the heads, and only the differences from the encoder."""
        weights = {name: _tensor(self._trained, name) for name in _names(self._trained)}
        for name in [each.removesuffix(".up") for each in weights if each.endswith(".up")]:
            weights[f"{name}.weight"] = weights.pop(f"{name}.up") @ weights.pop(f"{name}.down")
        for name in weights.keys() & _names(self._encoder):
            weights[name] += _tensor(self._encoder, name)
            if weights[name].ndim == 2:
                # In narrow blocks, BLAS multiplies a few words three times as fast.
                weights[name] = weights[name].reshape(-1, BLOCK, weights[name].shape[1]).swapaxes(1, 2).copy()
        weights["positions"] = _tensor(self._encoder, POSITIONS) + _tensor(self._encoder, SEGMENTS)[0]
        return weights

    def _guess(self, words: tuple[str, ...]) -> Guess:
        pieces, starts = self._pieces(words)
        own = dict(zip(PLACEHOLDERS.values(), self._weights["placeholders"], strict=True))
        state = np.stack(
            [own[piece] if piece in own else self._words[piece : piece + 1][0] for piece in pieces]
        )
        state = self._norm(state + self._weights["positions"][: len(pieces)], "embeddings")
        for layer in range(LAYERS):
            state = self._layer(state, f"encoder.layer.{layer}")
        scores = self._head(state.mean(axis=0), "intent").tolist()
        tags = self._head(state[starts], "tag").argmax(axis=1)
        return Guess(dict(zip(self._intents, scores, strict=True)), tuple(map(Tag, tags)))

    def _layer(self, state: Array, name: str) -> Array:
        query, key, value = (
            self._linear(state, f"{name}.attention.self.{part}").reshape(len(state), HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(1, 2) * query.shape[2] ** -0.5
        shares = np.exp(scores - scores.max(axis=2, keepdims=True))
        mixed = (shares / shares.sum(axis=2, keepdims=True) @ value).swapaxes(0, 1).reshape(state.shape)
        state = self._norm(
            state + self._linear(mixed, f"{name}.attention.output.dense"), f"{name}.attention.output"
        )
        wide = self._linear(state, f"{name}.intermediate.dense")
        wide *= 0.5 + 0.5 * np.tanh(0.7978846 * (wide + 0.044715 * wide * wide * wide))  # GELU.
        return self._norm(state + self._linear(wide, f"{name}.output.dense"), f"{name}.output")

    def _linear(self, state: Array, name: str) -> Array:
        blocks = state @ self._weights[f"{name}.weight"]
        return blocks.swapaxes(0, 1).reshape(len(state), -1) + self._weights[f"{name}.bias"]

    def _head(self, state: Array, name: str) -> Array:
        return state @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _norm(self, state: Array, name: str) -> Array:
        scaled: Array = (state - state.mean(axis=1, keepdims=True)) / state.std(axis=1, keepdims=True)
        return scaled * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _names(path: Path) -> list[str]:
    with safe_open(path, "np") as file:
        return list(file.keys())


def _tensor(path: Path, name: str) -> Array:
    """Opened for each, since all that is read of a mapped file stays in memory until it is closed."""
    with safe_open(path, "np") as file:
        return np.asarray(file.get_tensor(name), np.float32)
