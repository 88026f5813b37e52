"""Whisper as a recogniser: the ways to hear a sound, each with the probability that it is right."""

import timeit
from pathlib import Path

import numpy as np

from voice_host.errors import UserError, cause
from voice_host.ports.hearing import Hints, Transcript
from voice_host.ports.speech import RATE, Samples
from voice_host.speech.whisper import calibration
from voice_host.speech.whisper.hypotheses import Hypothesis, hypotheses
from voice_host.speech.whisper.listed import listed
from voice_host.speech.whisper.network import Network
from voice_host.speech.whisper.sound import Sound, Vocabulary

NOTHING = Transcript("", 0, spoken=True)


class Whisper:
    def __init__(self, folder: Path) -> None:
        self.name = folder.name
        try:
            self._network, self._vocabulary = Network(folder), Vocabulary(folder)
        except Exception as error:
            raise UserError(
                f"Whisper could not be loaded ({cause(error)}); run voice-host setup to mend it."
            ) from error
        self._calibration = calibration.shipped()

    def begin(self, hints: Hints) -> "_Recognition":
        return _Recognition(self, hints)

    def hypotheses(self, samples: Samples, hints: Hints) -> list[Hypothesis]:
        return hypotheses(
            Sound(self._network, self._vocabulary, samples, listed(hints.likely).replies), samples, hints
        )

    def transcribe(self, samples: Samples, hints: Hints) -> Transcript:
        found = self.hypotheses(samples, hints) if len(samples) else []
        if not found:
            return NOTHING
        fitted = self._calibration
        rows = calibration.inputs([each.evidence for each in found], self.name)
        chances = fitted.probabilities(rows, [each.gist for each in found])
        (chance, best), *others = [(float(chances[at]), found[at]) for at in np.argsort(-chances)]
        for before in (hints.earlier, *hints.earlier.also) if hints.earlier else ():
            if listed(hints.likely).gist(before.text) == best.gist:
                alone, chance = chance, fitted.said_twice(before.confidence, chance)
                others = [(odds * (1 - chance) / (1 - alone), other) for odds, other in others]
                break
        also = [
            Transcript(other.text, odds, spoken=True) for odds, other in others if odds >= calibration.LEAST
        ]
        return Transcript(best.text, chance, spoken=True, also=tuple(also), nearby=fitted.is_nearby(rows))

    def seconds_per_reply(self) -> float:
        """The best of three tries at the work of one short reply."""
        options = ("The Lord of the Rings", "Casablanca", "Tom Hanks")

        def reply() -> None:
            sound = Sound(self._network, self._vocabulary, np.zeros(3 * RATE // 2, np.float32), options)
            for option in options:
                sound.fit([option])

        return min(timeit.repeat(reply, number=1, repeat=3))


class _Recognition:
    def __init__(self, whisper: Whisper, hints: Hints) -> None:
        self._whisper, self._hints = whisper, hints
        self._blocks: list[Samples] = []
        self._so_far: Transcript | None = NOTHING

    def feed(self, samples: Samples) -> None:
        self._blocks.append(samples)
        self._so_far = None

    def glance(self) -> Transcript:
        self._so_far = self._so_far or self._whisper.transcribe(np.concatenate(self._blocks), self._hints)
        return self._so_far

    def finish(self) -> Transcript:
        return self.glance()
