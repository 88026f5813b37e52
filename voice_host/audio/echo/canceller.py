"""The host's own voice, coming back through the microphone."""

from collections import deque
from collections.abc import Iterator

import numpy as np
from pywebrtc_audio import EchoCanceller

from voice_host.audio.echo.subtraction import subtract
from voice_host.ports.speech import RATE, Samples

BLOCK = RATE // 100
MEMORY_SECONDS = 8
REACH = int(1.2 * RATE)
"""The longest delay."""
PIECE, JUMP = int(0.3 * RATE), 24
BACKLOG_BLOCKS = 100
JITTER = 6 * BLOCK
CLEAR_PEAK = 12
"""How far the echo must stand out from chance, in standard deviations."""


class Echo:
    """Pairs each block from the microphone with what was being played, to cancel it and to time it."""

    def __init__(self) -> None:
        self._canceller = EchoCanceller(sample_rate=RATE)
        self._played = np.zeros(0, np.float32)
        self._captured = np.zeros(0, np.float32)
        self._pairs: deque[tuple[Samples, Samples]] = deque(maxlen=MEMORY_SECONDS * RATE // BLOCK)
        self._backlogs: list[int] = []
        self._silent_blocks = self._measured_at = 0
        self.delay = 0
        self.position = 0
        """How many samples have been captured."""

    def played(self, samples: Samples) -> None:
        self._played = np.concatenate([self._played, samples])
        self._played = self._played[-MEMORY_SECONDS * RATE :]

    def captured(self, samples: Samples) -> Samples:
        """Two rows: the microphone as it is, and with the echo taken out."""
        self._captured = np.concatenate([self._captured, samples])
        blocks = [np.zeros((2, 0), np.float32)]
        # The two callbacks jitter. Pairing with silence each time one is late would move the delay.
        while len(self._captured) >= (BLOCK if len(self._played) >= BLOCK else JITTER):
            near, self._captured = self._captured[:BLOCK], self._captured[BLOCK:]
            far, self._played = self._played[:BLOCK], self._played[BLOCK:]
            far = np.concatenate([far, np.zeros(BLOCK - len(far), np.float32)])
            self._pairs.append((near, far))
            self.position += BLOCK
            self._silent_blocks = 0 if np.abs(far).max() > 1e-4 else self._silent_blocks + 1
            # Through minutes of narration there is nothing to cancel.
            idle = self._silent_blocks > MEMORY_SECONDS * RATE // BLOCK
            blocks.append(np.stack([near, near if idle else self._canceller.process(near, far)]))
            self._trim_backlog()
        return np.concatenate(blocks, axis=1)

    def _trim_backlog(self) -> None:
        """Playback must be paired before its echo arrives, so a standing backlog is dropped."""
        self._backlogs.append(len(self._played))
        if len(self._backlogs) == BACKLOG_BLOCKS:
            if (standing := min(self._backlogs)) > JITTER:
                self._played = self._played[standing:]
            self._backlogs.clear()

    def _remembered(self) -> tuple[Samples, Samples]:
        """What was lately captured and played. Measures the delay between them, if an echo shows it."""
        near, far = (np.concatenate(side) for side in zip(*self._pairs, strict=True))
        if self._measured_at != self.position:
            self.delay, self._measured_at = _delay(near, far) or self.delay, self.position
        return near, far

    def _offset(self, start: int) -> int:
        """Where `position` `start` lies in what is remembered."""
        return max(start - (self.position - len(self._pairs) * BLOCK), 0)

    def seconds_to_return(self, at_least: float) -> float:
        """When the last thing played will have come back. Bluetooth takes far longer than drivers say."""
        if self._pairs:
            self._remembered()
        return (len(self._played) + self.delay) / RATE if self.delay else at_least

    def without_echo(self, start: int, count: int) -> Samples:
        """A stretch of what was captured, from `position` `start`."""
        near, far = self._remembered()
        first = self._offset(start)
        lead = min(first, RATE // 2)
        stretch = slice(first - lead, None)
        if self.delay:
            near[stretch] = subtract(near[stretch], self._lined_up(near, far, stretch.start))
        return near[first : first + count]

    def _lined_up(self, near: Samples, far: Samples, start: int) -> Samples:
        """What was played, moved onto its echo piece by piece."""
        padded = np.pad(far, (REACH, 0))
        pieces = [padded[at + REACH - delay :][:PIECE] for at, delay in self._delays(near, far, start)]
        return np.concatenate([far[:0], *pieces])[: len(near) - start]

    def _delays(self, near: Samples, far: Samples, start: int) -> Iterator[tuple[int, int]]:
        """Where each piece begins, and its delay: on a busy machine that jumps."""
        far, delay = np.pad(far, (REACH, 0)), self.delay
        for at in range(start, len(near), PIECE):
            piece = near[at : at + PIECE]
            found = _delay(np.pad(piece, (REACH, 0)), far[at : at + REACH + len(piece)])
            if found and abs(found - delay) > JUMP:
                delay = found
            yield at, delay

    def with_echo(self, start: int, count: int) -> tuple[Samples, set[int]]:
        """That stretch as the microphone gave it, and the places in its `source` that came back."""
        near, far = self._remembered()
        first = self._offset(start)
        delays = {self.delay, *(delay for _, delay in self._delays(near, far, first))}
        return near[first : first + count], {REACH - delay for delay in delays}

    def source(self, start: int, count: int) -> Samples:
        """All that was played which could have come back in that stretch."""
        far = np.concatenate([far for _, far in self._pairs])
        first = self._offset(start)
        return np.pad(far, (REACH, 0))[first : first + REACH + count]


def _delay(near: Samples, far: Samples) -> int:
    """In samples; 0 if no echo shows."""
    size = 1 << (len(near) + REACH).bit_length()
    cross = np.fft.rfft(near, size) * np.conj(np.fft.rfft(far, size))
    match = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-3))[:REACH])
    return int(match.argmax()) if match.max() > CLEAR_PEAK * np.sqrt(np.mean(match**2)) else 0
