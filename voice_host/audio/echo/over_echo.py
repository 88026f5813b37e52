"""Hearing a player over the host's own voice."""

from collections import deque
from functools import cache

import numpy as np

from voice_host.audio.capture import LEAD_IN_FRAMES
from voice_host.audio.echo.canceller import Echo
from voice_host.audio.echo.own_voice import (
    A_LITTLE_ALIKE,
    STANDS_OUT_DB,
    Suspect,
    is_own_voice,
    likeness,
    new_db,
)
from voice_host.audio.speech_finder import FRAME
from voice_host.locales.en.normalise import words
from voice_host.ports.hearing import WAKE_CONFIDENCE, Hints, Transcript
from voice_host.ports.speech import RATE, Recogniser, Samples

LONGEST_INTERRUPTION_SECONDS = 3.5
OVERLOOKED_DB = 9
"""This far above the remains of the echo, a sound is read even if the canceller ate it."""
USUAL, QUIET = 0.5, 0.2
"""Quantiles of those remains. Players raise the first, so a voice unlike the host's must pass the second."""
SILENCE_DB = -90
SAMPLE_SECONDS, OVERLAP_SECONDS = 1.2, 0.9
TRIAL_SECONDS, MOST_LEAKED = 10, 0.4
"""With more of its own speech than this getting past the canceller, the host cannot hear an interruption."""
BAD_TRIALS = 3
"""In a row. After a glitch the canceller leaks for a while, which must not cost the whole evening."""
RETRY_SECONDS = 300
"""The speaker may have been moved, or the machine may be less busy."""
_NOTHING = Transcript("", 0, spoken=True)


class OverEcho:
    """A recogniser for speech over the host's own. Fed the canceller's output, it reads a gentler one."""

    def __init__(self, recogniser: Recogniser, echo: Echo) -> None:
        self._recogniser, self._echo = recogniser, echo
        self._hints, self._start, self._count = Hints(), 0, 0
        self._remains: deque[float] = deque(maxlen=25)
        self._since_sample = self._spoken = self._leaked = 0.0
        self._began = self._bad_trials = self._last_trial = 0
        self._volume = 0.0
        self.own_lines: deque[str] = deque(maxlen=2)

    @property
    def too_strong(self) -> bool:
        return self._bad_trials >= BAD_TRIALS

    def host_begins(self, volume: float) -> None:
        """What was said before now has been heard already, and must not count twice."""
        self._began, self._since_sample = self._echo.position, 0
        self.own_lines.clear()
        if volume < self._volume:
            self._bad_trials = 0
        elif self.too_strong and self._began > self._last_trial + RETRY_SECONDS * RATE:
            self._bad_trials -= 1
        self._volume = volume

    def host_speaks(self, hints: Hints) -> Transcript | None:
        """For one more frame. Keeps track of what the echo leaves, and finds words that the canceller ate."""
        self._since_sample += FRAME / RATE
        self._spoken += FRAME / RATE
        if self._spoken >= TRIAL_SECONDS:
            self._bad_trials = self._bad_trials + 1 if self._leaked > MOST_LEAKED * self._spoken else 0
            self._spoken = self._leaked = 0
            self._last_trial = self._echo.position
        if self._since_sample < SAMPLE_SECONDS:
            return None
        count = min(int((SAMPLE_SECONDS + OVERLAP_SECONDS) * RATE), self._echo.position - self._began)
        start = self._echo.position - count
        samples = self._echo.without_echo(start, count)
        loudest = _loudest(samples)
        overlooked = self._start + self._count < start + loudest.start and self._stands_out(
            samples[loudest], OVERLOOKED_DB, over=QUIET
        )
        if overlooked and self._stands_out(samples[-RATE // 8 :]):
            self._since_sample -= 0.2  # The word is not over yet.
            return None
        if (level := decibels(samples)) > SILENCE_DB:
            self._remains.append(level)
        self._since_sample = 0
        if not overlooked:
            return None
        self._hints, self._start, self._count = hints, start + loudest.start, len(samples[loudest])
        return self._read(leaks=False)

    def _stands_out(self, samples: Samples, by: float = STANDS_OUT_DB, *, over: float = USUAL) -> bool:
        return self._above(samples, over) > by

    def _above(self, samples: Samples, quantile: float) -> float:
        return decibels(samples) - float(np.quantile(self._remains, quantile)) if self._remains else 0

    def begin(self, hints: Hints) -> "OverEcho":
        self._hints, self._start, self._count = hints, self._echo.position - (LEAD_IN_FRAMES + 1) * FRAME, 0
        return self

    def feed(self, samples: Samples) -> None:
        self._count += len(samples)

    def finish(self) -> Transcript:
        return self.glance()

    def glance(self) -> Transcript:
        return self._read(leaks=True)

    def _read(self, *, leaks: bool) -> Transcript:
        """`leaks`: the stretch got past the canceller, which counts against the room if it is an echo."""
        echo, stretch = self._echo, (self._start, self._count)
        samples, source = echo.without_echo(*stretch), echo.source(*stretch)
        captured, echoes_at = echo.with_echo(*stretch)
        alike, new = likeness(samples, source), new_db(captured, samples, source, echoes_at)
        suspect = Suspect(alike, self._above(samples, USUAL), self._above(samples, QUIET), new)

        @cache
        def heard() -> Transcript:
            if self._count > LONGEST_INTERRUPTION_SECONDS * RATE:
                return _NOTHING  # Table talk, and reading it would hold up the listener.
            recognition = self._recogniser.begin(self._hints)
            recognition.feed(samples)
            found = recognition.finish()
            # The hints turn a scrap of echo into a faint "Number two".
            return found if found.confidence >= WAKE_CONFIDENCE else _NOTHING

        # Only "stop", the last hint, is harmless if misheard.
        spoken, harmless = (set(words(" ".join(each))) for each in (self.own_lines, self._hints.likely[-1:]))
        if not is_own_voice(suspect, lambda: set(words(heard().text)), spoken, harmless):
            return heard()
        if leaks and alike > A_LITTLE_ALIKE and not heard.cache_info().currsize:
            self._leaked += self._count / RATE
        return _NOTHING


def decibels(samples: Samples, quantile: float = 0.9) -> float:
    """Of the loud parts."""
    frames = np.pad(samples, (0, FRAME - len(samples) % FRAME)).reshape(-1, FRAME)
    return float(10 * np.log10(np.quantile(frames.var(axis=1), quantile) + 1e-12))


def _loudest(samples: Samples) -> slice:
    """The words around the peak. One short word would be lost in the remains of the echo beside it."""
    power = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME).var(axis=1)
    loud = np.flatnonzero(power >= power.max() / 6)
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > LEAD_IN_FRAMES) + 1)
    run = next(run for run in runs if power.argmax() in run)
    return slice(max(int(run[0]) - 8, 0) * FRAME, (int(run[-1]) + 8) * FRAME)
