"""The log-mel spectrogram that Whisper was trained on."""

from functools import cache

import numpy as np

from voice_host.ports.speech import RATE, Samples

BANDS = 80
WINDOW = 400
HOP = 160
DECADES, QUIETEST_PEAK = 8, -6
"""Of power: the range that Whisper sees, and the faintest sound that is raised to fill it."""


@cache
def _filters() -> Samples:
    # Slaney's scale: linear below 1 kHz (15 mel), logarithmic above.
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, BANDS + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))
    low, peak, high = edges[:-2, None], edges[1:-1, None], edges[2:, None]
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    triangles = np.maximum(0, np.minimum((hertz - low) / (peak - low), (high - hertz) / (high - peak)))
    return np.asarray(triangles * 2 / (high - low), np.float32)


def log_mel(samples: Samples, frames: int, silence: float) -> Samples:
    """Shape (1, BANDS, frames). Its peak is fixed, so that the padding always has the value `silence`."""
    padded = np.pad(samples, (WINDOW // 2, WINDOW))
    windows = np.lib.stride_tricks.sliding_window_view(padded, WINDOW)[::HOP][:frames]
    power = np.abs(np.fft.rfft(windows * np.hanning(WINDOW + 1)[:-1].astype(np.float32))) ** 2
    # einsum keeps off BLAS, whose idle threads would spin on every core.
    bands = np.log10(np.maximum(np.einsum("bf,tf->bt", _filters(), power), 1e-14))
    mel = np.full((1, BANDS, frames), silence, np.float32)
    mel[0, :, : len(windows)] += np.maximum(bands - max(bands.max(), QUIETEST_PEAK) + DECADES, 0) / 4
    return mel
