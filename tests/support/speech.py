"""A synthetic player, in a voice other than the host's."""

import json
from dataclasses import dataclass

import numpy as np
import soxr

from tests.support.engines import piper
from tests.support.process import until
from voice_host.locales.en.spoken import spoken


@dataclass(frozen=True)
class Synthetic:
    """Turns a text into sound at 16 kHz. Another `pitch` makes another person of the same model."""

    model: str
    pitch: float = 1.0
    speed: float = 1.0

    def __call__(self, text, respellings=()):
        sentence = spoken(text, respellings).rstrip(".") + "."
        samples, rate = piper(self.model).render(sentence, self.speed / self.pitch)
        return soxr.resample(samples, rate * self.pitch, 16_000) * 0.5


said = JOHN = Synthetic("piper-john")
HIGH_VOICE, LOW_VOICE = Synthetic("piper-john", pitch=1.2), Synthetic("piper-john", pitch=0.88)


def hurry(home):
    """The settings that "faster" and "be brief" leave, which leave less to synthesise."""
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps({"version": 1, "speed": 2.0, "brief": True}))


def say_until_heard(host, room, text):
    """On the virtual sound card, where a busy machine may lose any one try."""

    def tried():
        room.play(np.pad(said(text), (0, 16_000)))
        return host.next("heard", seconds=2)

    until(tried, f"The host never heard {text!r}.")


def sensible(prompt):
    """Goes for a corner or a missing token, as a player would."""
    state, replies = prompt["state"], prompt["replies"]
    if prompt["kind"] not in ("move", "jump"):
        return "no" if prompt["kind"] == "lesson" else replies[0]
    tokens = next(player["tokens"] for player in state["players"] if player["name"] == state["turn"])
    rings = ("American films", "World films", "Creators", "Actors", "Series", "Photos")
    wanted = ["the corner", *(name for ring, name in enumerate(rings, 1) if ring not in tokens)]
    return next((name for name in wanted if name in replies), replies[0])
