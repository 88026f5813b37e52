"""Whether a sound that came while the host spoke is the host's own voice.

Invariant: nothing heard over the host's speech reaches the dialogue unless `is_own_voice` has cleared it.
"""

from collections.abc import Callable, Set
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice_host.audio.speech_finder import FRAME
from voice_host.ports.speech import Samples

A_LITTLE_ALIKE, ALIKE, THE_SAME = 0.22, 0.31, 0.45
"""Likenesses to what was played. A player who says the host's own words is a little like it too."""
STANDS_OUT_DB, LOUD_DB = 6, 15
"""How much louder than the remains of the echo a player must be."""
LEAST_NEW_DB = -16
"""Most of a player's voice is new sound, and next to none of an echo that the subtraction missed."""
HOP = 128
SLIP = 5 * HOP
"""How far the echo may be from a delay that was measured, either way."""
GAIN_MARGIN, NOISE_MARGIN = 1.5, 2
GAIN_BANDS = 41


@dataclass(frozen=True)
class Suspect:
    """A stretch of sound, with the echo subtracted."""

    likeness: float
    over_usual_db: float
    over_quiet_db: float
    """Against the usual remains of the echo, which players raise, and against its quieter ones."""
    new_db: float
    """The share of it that neither the playback nor noise accounts for."""


def is_own_voice(sound: Suspect, read: Callable[[], Set[str]], spoken: Set[str], harmless: Set[str]) -> bool:
    """`read` gives the sound's words, and is called only if the sound itself leaves doubt."""
    if sound.new_db < LEAST_NEW_DB:
        return True
    if sound.likeness <= A_LITTLE_ALIKE:
        return sound.over_quiet_db <= STANDS_OUT_DB
    if sound.likeness > THE_SAME or sound.over_usual_db <= STANDS_OUT_DB:
        return True
    heard = read()
    if sound.likeness > ALIKE:  # Scraps of echo are read as "Yeah".
        return heard <= spoken or heard.isdisjoint(harmless)
    return heard <= spoken and sound.over_usual_db <= LOUD_DB


def likeness(heard: Samples, played: Samples) -> float:
    """The best correlation of their spectrograms at any delay. Distortion and drift leave it high."""
    if len(heard) < 2 * FRAME or len(played) < len(heard):
        return 0
    near, far = np.sqrt(_magnitudes(heard)), np.sqrt(_magnitudes(played))
    near = _pattern(near)
    return max(
        float(np.vdot(near, _pattern(far[at : at + len(near)]))) for at in range(len(far) - len(near) + 1)
    )


def new_db(captured: Samples, left: Samples, played: Samples, echoes_at: Set[int]) -> float:
    """How much voice in `captured` rises above any echo of `played`, against what was `left` of it.

    Subtraction needs the exact delay, which jumps on a busy machine. Magnitudes do not.
    """
    if len(captured) < FRAME:
        return 0
    near, rest, played = _magnitudes(captured), _magnitudes(left), np.pad(played, SLIP)
    far = np.stack([_magnitudes(played[at : at + len(captured) + 2 * SLIP]) for at in echoes_at])
    slips = sliding_window_view(far, 2 * SLIP // HOP + 1, axis=1)
    gains = np.max([_gains(near, each) for each in slips[..., SLIP // HOP]], axis=0)
    echo = GAIN_MARGIN * gains * slips.max(axis=(0, 3))
    # Hiss and clatter fill every band alike, where a voice has peaks.
    noise = NOISE_MARGIN * np.median(rest, axis=1, keepdims=True)
    new = np.maximum(near - echo - noise, 0)
    return float(10 * np.log10(((new**2).sum() + 1e-12) / ((rest**2).sum() + 1e-9)))


def _gains(near: Samples, far: Samples) -> Samples:
    """By band, with its neighbours: alone, a band where the host is faint would be fitted to a player."""
    both, own = (np.convolve((far * each).sum(axis=0), np.ones(GAIN_BANDS), "same") for each in (near, far))
    return np.asarray(both / (own + 1e-9), np.float32)


def _magnitudes(samples: Samples) -> Samples:
    frames = sliding_window_view(samples, FRAME)[::HOP] * np.hanning(FRAME)
    return np.asarray(np.abs(np.fft.rfft(frames))[:, 4:112], np.float32)


def _pattern(spectrogram: Samples) -> Samples:
    """Without what all voices share: loudness over time, and the general slope of the spectrum."""
    loudness, slope = spectrogram.mean(axis=1), spectrogram.mean(axis=0)
    pattern = spectrogram - np.outer(loudness, slope) / (slope.mean() + 1e-9)
    return np.asarray(pattern / (np.linalg.norm(pattern) + 1e-6), np.float32)
