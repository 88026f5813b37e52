"""Taking the echo out of a stretch of sound that has been heard in full.

WebRTC's canceller is good at silence: nothing of the host gets through. But it chops up whoever
talks over the host. Here the echo is predicted from what was played, band by band, by least squares,
which leaves a little echo and the whole of the player's voice.
"""

import numpy as np

from voice_host.ports.speech import Samples

SIZE, HOP = 512, 128
TAPS = range(-1, 7)
"""Earlier frames of playback that an echo may hold: about 50 ms of room."""
STEP, AROUND = 32, 48
"""The fit is made afresh every quarter second, since the two devices' clocks drift apart."""
_WINDOW = np.hanning(SIZE)


def _spectra(samples: Samples) -> np.ndarray:
    """By frequency, then time."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples, SIZE), SIZE)[::HOP]
    return np.ascontiguousarray(np.fft.rfft(frames * _WINDOW).T, np.complex64)


def subtract(captured: Samples, played: Samples) -> Samples:
    """`played` is lined up with its echo already."""
    heard, source = _spectra(captured)[..., None], _spectra(played)
    taps = np.stack([np.roll(source, tap, axis=1) for tap in TAPS], axis=-1)
    out = np.zeros(heard.shape[1] * HOP + SIZE)
    for start in range(0, heard.shape[1], STEP):
        # Frames overlap by three quarters, so every other one says nearly as much.
        around, now = slice(max(start - AROUND, 0), start + STEP + AROUND, 2), slice(start, start + STEP)
        left = heard[:, now] - taps[:, now] @ _fit(taps[:, around].copy(), heard[:, around].copy())
        for at, frame in enumerate(np.fft.irfft(left[..., 0].T) * _WINDOW, start):
            out[at * HOP : at * HOP + SIZE] += frame
    return np.asarray(out[SIZE : SIZE + len(captured)] / 1.5, np.float32)


def _fit(taps: np.ndarray, heard: np.ndarray) -> np.ndarray:
    def solve(weighted: np.ndarray) -> np.ndarray:
        gram = weighted @ taps
        damping = 1e-3 * np.einsum("fkk->f", gram).real[:, None, None] / len(TAPS) + 1e-9
        return np.linalg.solve(gram + np.eye(len(TAPS), dtype=np.float32) * damping, weighted @ heard)

    conjugate = np.ascontiguousarray(taps.conj().swapaxes(1, 2))
    error = np.abs(heard - taps @ solve(conjugate)).swapaxes(1, 2) ** 2
    # The second pass trusts less the moments when a player was talking.
    return solve(conjugate * (1 / (error + 0.1 * error.mean(axis=2, keepdims=True) + 1e-9)))
