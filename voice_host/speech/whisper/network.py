"""Whisper on ONNX Runtime, encoding only the frames that were spoken.

The rest of its window is silence, which was encoded once, when the model was converted.
"""

import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice_host.ports.speech import RATE, Samples
from voice_host.speech import onnx_session
from voice_host.speech.mel import HOP
from voice_host.speech.whisper.format import DECODER, ENCODER, SILENT_MEL, STRIDE, kept_names
from voice_host.speech.whisper.mel import log_mel

TAIL_SECONDS = 0.16
"""The silence just after a voice is shaped by it, so that much is encoded afresh."""
LONGEST_SECONDS = 28
FADE_IN_SECONDS, FADE_OUT_SECONDS = 0.15, 0.075
"""Noise that starts or stops dead is heard as a consonant."""
UNSEEN = np.float32(-1e4)
Encoded = tuple[dict[str, Samples], Samples]
"""The keys and values of a sound, and two rows of biases: one to attend to it, one to silence alone."""


class Network:
    def __init__(self, folder: Path) -> None:
        self._encoder, self._decoder = (
            onnx_session.load(folder / name, int8=True) for name in (ENCODER, DECODER)
        )
        self._embeddings, self._scales, self._sound_places, self._token_places, silence = (
            np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
            for name in ("embeddings", "scales", "sound_places", "token_places", "silence")
        )
        self._own_silence, self._silence = np.split(silence, 2)
        self._kept = kept_names(len(self._silence) // 2)
        self.no_past = [np.zeros_like(each[:, :, :0]) for each in self._silence]

    def encode(self, samples: Samples) -> Encoded:
        samples = samples[: LONGEST_SECONDS * RATE]
        time = np.arange(len(samples), dtype=np.float32) / RATE
        fade = np.minimum(1, np.minimum(time / FADE_IN_SECONDS, time[::-1] / FADE_OUT_SECONDS))
        rows, silent = math.ceil((len(samples) + TAIL_SECONDS * RATE) / (2 * HOP)), self._silence.shape[3]
        covered = round(rows / STRIDE)
        bias = np.zeros((2, silent + rows), np.float32)
        bias[:, :silent] = math.log(STRIDE)
        bias[0, :covered] = bias[1, silent:] = UNSEEN
        inputs = {
            "mel": log_mel(samples * fade, 2 * rows, SILENT_MEL),
            "places": self._sound_places[None, :rows],
            "bias": np.tile(bias[0], (1, 1, rows, 1)),
        }
        inputs |= zip(self._names("past"), self._own_silence, strict=True)
        inputs |= zip(self._names("silence"), self._silence, strict=True)
        return dict(
            zip(self._names("sound"), self._encoder.run(self._names("sound"), inputs), strict=True)
        ), bias

    def decode(
        self,
        sound: Encoded,
        past: list[Samples],
        tokens: list[int],
        places: list[int],
        deaf: list[bool],
        sees: NDArray[np.bool_],
        asked: list[int],
    ) -> tuple[Samples, Samples, list[int], list[Samples]]:
        """For each `asked` row its state, log-sum and likeliest next token; then the longer past."""
        inputs = sound[0] | {
            "embedded": (self.embedded(tokens) + self._token_places[places])[None],
            "bias": np.where(sees, np.float32(0), UNSEEN)[None, None],
            "sound_bias": sound[1][np.array(deaf, int)][None, None],
            "asked": np.array(asked, np.int64),
        }
        inputs |= zip(self._names("past"), past, strict=True)
        wanted = ["state", "log_sum", "likeliest", *self._names("present")]
        states, log_sums, likeliest, *present = self._decoder.run(wanted, inputs)
        return states[0], log_sums[0, :, 0], likeliest[0].tolist(), present

    def embedded(self, tokens: list[int]) -> Samples:
        return np.asarray(self._embeddings[tokens] * self._scales[tokens, None], np.float32)

    def _names(self, kind: str) -> list[str]:
        return [f"{kind}{name}" for name in self._kept]
