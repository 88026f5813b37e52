"""What recognisers and voices implement. Typed play never imports this."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from voice_host.ports.hearing import Hints, Transcript, Voiceprint

Samples: TypeAlias = NDArray[np.float32]
"""Mono sound between -1 and 1."""

RATE = 16_000
"""Samples a second, everywhere on the listening side."""

Voiceprinter: TypeAlias = Callable[[Samples], Voiceprint | None]


class Recognition(Protocol):
    """One utterance being recognised."""

    def feed(self, samples: Samples) -> None: ...
    def glance(self) -> Transcript:
        """What has been said so far. More may follow."""
        ...

    def finish(self) -> Transcript: ...


class Recogniser(Protocol):
    def begin(self, hints: Hints) -> Recognition: ...


class Voice(Protocol):
    def render(self, text: str, speed: float) -> tuple[Samples, int]:
        """The sound of `text`, and its sample rate."""
        ...


class Mute(Exception):
    """No voice can speak."""
