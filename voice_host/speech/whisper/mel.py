"""The log-mel spectrogram that Whisper was trained on."""

import numpy as np

from voice_host.ports.speech import Samples
from voice_host.speech.mel import mel_power

BANDS = 80
DECADES, QUIETEST_PEAK = 8, -6
"""Of power: the range that Whisper sees, and the faintest sound that is raised to fill it."""


def log_mel(samples: Samples, frames: int, silence: float) -> Samples:
    """Shape (1, BANDS, frames). Its peak is fixed, so that the padding always has the value `silence`."""
    bands = np.log10(np.maximum(mel_power(samples, BANDS, frames), 1e-14))
    mel = np.full((1, BANDS, frames), silence, np.float32)
    mel[0, :, : bands.shape[1]] += np.maximum(bands - max(bands.max(), QUIETEST_PEAK) + DECADES, 0) / 4
    return mel
