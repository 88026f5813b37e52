"""A simulated room: a speaker a metre and a half from the microphone, and noise."""

import numpy as np

from tests.support.content import shared
from voice_host.audio.files import read_audio

RATE = 16_000
REVERBERATION_SECONDS, DIRECT_TO_REVERBERANT_DB = 0.4, 3


def across_the_table(samples, rng):
    time = np.arange(int(REVERBERATION_SECONDS * RATE)) / RATE
    response = rng.normal(size=len(time)) * 10 ** (-3 * time / REVERBERATION_SECONDS) * (time > 0.004)
    response *= 10 ** (-DIRECT_TO_REVERBERANT_DB / 20) / np.linalg.norm(response)
    response[0] = 1
    return convolved(samples, response)


def measured_seat(number):
    """The impulse response from one of 19 seats in a real room. It leaves a sound about as loud."""
    response = read_audio(shared("speech/room") / f"seat-{number:02}.flac")
    return response / np.linalg.norm(response)


def convolved(samples, response):
    size = len(samples) + len(response)
    quick = -(-size // 4096) * 4096  # A size with large prime factors takes ten times as long.
    wet = np.fft.irfft(np.fft.rfft(samples, quick) * np.fft.rfft(response, quick), quick)
    return wet[:size].astype(np.float32)


def stretch(noise, count, rng):
    return np.take(noise, np.arange(count) + rng.integers(len(noise)), mode="wrap")


def babble(talk, count, rng):
    """Five people at once."""
    return sum(across_the_table(stretch(talk, count, rng), rng)[:count] for _ in range(5))


def in_noise(samples, noise, decibels):
    """`samples` are measured whole, pauses included, and set in the middle of the longer `noise`."""
    before = (len(noise) - len(samples)) // 2
    mixed = noise * samples.std() / noise.std() / 10 ** (decibels / 20)
    mixed[before : before + len(samples)] += samples
    return mixed.astype(np.float32)


def trimmed(samples, margin=0):
    loudness = np.convolve(samples**2, np.ones(160), "same")
    loud = np.flatnonzero(loudness > loudness.max() / 1000)
    return samples[max(loud[0] - margin, 0) : loud[-1] + margin]
