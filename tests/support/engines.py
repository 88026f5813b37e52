"""The real engines, each loaded once in a process, and giving the same result every time."""

import hashlib
import os
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from tests.support.content import CONTENT
from voice_host.models import installing
from voice_host.scheduler import REAL_TIME
from voice_host.speech.intents import IntentModel
from voice_host.speech.voices.piper import Piper
from voice_host.speech.whisper.recogniser import Whisper

CLAUSES_KEPT = 1000
_whisper, _intent_model = cache(Whisper), cache(IntentModel)


class _SteadyPiper(Piper):
    """Piper draws noise for each line, so that what it says would depend on all that it has said before."""

    def __init__(self, folder):
        super().__init__(folder)
        self._voice.config.noise_scale = self._voice.config.noise_w_scale = 0
        self._name = folder.name
        self.render = lru_cache(CLAUSES_KEPT)(self._render_once)

    def _render_once(self, text, speed):
        """The workers of one test run pool their clauses. Outside a test run there is no pool."""
        if not (pool := os.environ.get("TEST_CLAUSES")):
            return super().render(text, speed)
        path = Path(pool, hashlib.sha256(f"{self._name} {speed} {text}".encode()).hexdigest())
        if not path.exists():
            unfinished = path.with_suffix(f".{os.getpid()}")
            super().render(text, speed)[0].tofile(unfinished)
            unfinished.replace(path)
        return np.fromfile(path, np.float32), self._voice.config.sample_rate


_piper = cache(_SteadyPiper)


def piper(model="piper-ljspeech"):
    """By default, the host's own voice."""
    return _piper(installing.ensure(installing.manifest()[model]))


def whisper():
    return _whisper(installing.ensure(installing.manifest()["whisper-base.en"]))


@dataclass
class Pace:
    """The simulated seconds that the engines take. They may be changed at any moment."""

    recognising: float = 0.0
    """For each reading of new sound."""
    rendering: float = 0.0
    """For each clause."""


def share(patch, scheduler=REAL_TIME, pace=None):
    """Has the host take these engines, and the content, in place of loading its own."""
    pace = pace or Pace()

    class PacedWhisper(Whisper):
        def __init__(self, folder):
            vars(self).update(vars(_whisper(folder)))

        def transcribe(self, samples, hints):
            scheduler.sleep(pace.recognising)
            return super().transcribe(samples, hints)

    class PacedPiper:
        def __init__(self, folder):
            self._piper = _piper(folder)

        def render(self, text, speed):
            scheduler.sleep(pace.rendering)
            return self._piper.render(text, speed)

    patch.setattr("voice_host.speech.whisper.recogniser.Whisper", PacedWhisper)
    patch.setattr("voice_host.speech.voices.piper.Piper", PacedPiper)
    patch.setattr("voice_host.speech.intents.IntentModel", _intent_model)
    for command in ("evaluate", "games", "play", "say"):
        patch.setattr(f"voice_host.cli.{command}.load_content", lambda: CONTENT)
    patch.setattr("voice_host.models.speed.remembered", lambda: "base")  # Whatever this machine's speed.
