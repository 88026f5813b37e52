"""The mel spectrogram, which Whisper and the speaker encoder both start from."""

from functools import cache

import numpy as np

from voice_host.ports.speech import RATE, Samples

WINDOW = 400
HOP = 160


@cache
def filters(bands: int) -> Samples:
    # Slaney's scale: linear below 1 kHz (15 mel), logarithmic above.
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))
    low, peak, high = edges[:-2, None], edges[1:-1, None], edges[2:, None]
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    triangles = np.maximum(0, np.minimum((hertz - low) / (peak - low), (high - hertz) / (high - peak)))
    return np.asarray(triangles * 2 / (high - low), np.float32)


def mel_power(samples: Samples, bands: int, most_frames: int | None = None) -> Samples:
    """Shape (bands, frames)."""
    padded = np.pad(samples, (WINDOW // 2, WINDOW))
    windows = np.lib.stride_tricks.sliding_window_view(padded, WINDOW)[::HOP][:most_frames]
    power = np.abs(np.fft.rfft(windows * np.hanning(WINDOW + 1)[:-1].astype(np.float32))) ** 2
    # einsum keeps off BLAS, whose idle threads would spin on every core.
    return np.asarray(np.einsum("bf,tf->bt", filters(bands), power))
