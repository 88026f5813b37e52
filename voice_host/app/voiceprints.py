"""Loading the speaker encoder, which play can do without."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from voice_host.log import logged
from voice_host.ports.hearing import Voiceprint
from voice_host.storage import folders

if TYPE_CHECKING:
    from voice_host.ports.speech import Samples, Voiceprinter


@cache
def encoder() -> Voiceprinter:
    from voice_host.speech.speakers import SpeakerEncoder

    return SpeakerEncoder(folders.shipped("models") / "speakers.onnx").voiceprint


@cache
def _encoder_if_sound() -> Voiceprinter | None:
    with logged():
        return encoder()
    return None


def in_play(samples: Samples) -> Voiceprint | None:
    """Loads at the first utterance, so that the start does not wait. A fault leaves the voice unknown."""
    with logged():
        return voiceprint(samples) if (voiceprint := _encoder_if_sound()) else None
    return None
