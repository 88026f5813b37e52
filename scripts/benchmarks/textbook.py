"""The textbook loop's recogniser: multilingual Whisper base, int8 on CTranslate2, with its 30 s window."""

import math
import os
from dataclasses import replace
from pathlib import Path

import ctranslate2
import numpy as np

from scripts.benchmarks.ctranslate2_model import convert
from voice_host.models import installing
from voice_host.ports.speech import RATE, Samples
from voice_host.speech.whisper.format import SILENT_MEL
from voice_host.speech.whisper.mel import log_mel
from voice_host.speech.whisper.sound import Vocabulary
from voice_host.storage import folders


def published() -> Path:
    return installing.ensure(
        replace(installing.manifest()["whisper-base"], name="whisper-base-published", prepare="")
    )


def converted() -> Path:
    folder = folders.models() / "bench" / "ctranslate2-base"
    if not (folder / "tokenizer.json").exists():
        convert(published(), folder)
    return folder


class Textbook:
    def __init__(self) -> None:
        threads = max(1, min(4, os.cpu_count() or 1) - 1)
        self._model = ctranslate2.models.Whisper(str(converted()), compute_type="int8", intra_threads=threads)
        self._vocabulary = Vocabulary(converted())

    def transcribe(self, samples: Samples) -> str:
        mel = np.ascontiguousarray(log_mel(samples, 3000, SILENT_MEL))
        encoded = self._model.encode(ctranslate2.StorageView.from_array(mel))
        longest = 2 * (10 + math.ceil(7 * len(samples) / RATE))
        (result,) = self._model.generate(
            encoded, [self._vocabulary.start], beam_size=1, max_length=longest, return_scores=True
        )
        return self._vocabulary.text(result.sequences_ids[0])
