"""Real people's short replies, from the data folder."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from scripts.benchmarks.common import recordings
from tests.support import acoustics
from voice_host.audio.files import read_audio
from voice_host.ports.speech import RATE, Samples
from voice_host.quiz.cards import Card

VALUES: dict[str, dict[str, object]] = {
    "die": {word: value for value, word in enumerate("one two three four five six".split(), 1)},
    "yes-no": {"yes": True, "no": False},
}
PHRASES = ("Marvin", "Sheila", "Smart Mirror", "View Glass")


def words(
    data: Path, expect: str, part: str, *, kitchen: bool, seed: int = 3
) -> Iterator[tuple[object, Samples]]:
    rng = np.random.default_rng(seed)
    (dishes,) = (read_audio(path) for path, _ in recordings(data, "noise") if "dishes" in path.name)
    dishes = np.array_split(dishes, 2)[part == "held-out"]
    for path, text in recordings(data, "words", part):
        if text in VALUES[expect]:
            samples = read_audio(path)
            if kitchen:
                samples = acoustics.in_noise(samples, acoustics.stretch(dishes, len(samples) + RATE, rng), 10)
            yield VALUES[expect][text], samples


def phrases(data: Path, part: str) -> Iterator[tuple[str, Card, Samples]]:
    """Each recording as the right answer, as a wrong option, and as neither."""
    for path, text in recordings(data, "phrases", part):
        if (said := text.title()) in PHRASES:
            others = [each for each in PHRASES if each != said]
            for kind, (answer, *wrong) in {
                "right": (said, *others[:2]),
                "wrong option": (others[0], said, others[1]),
                "unlisted": others,
            }.items():
                yield kind, Card("", 1, "What is it called?", answer, wrong=tuple(wrong)), read_audio(path)
