"""A synthetic player, in a voice other than the host's."""

import json
from dataclasses import dataclass

import numpy as np
import soxr

from tests.support.content import CARDS
from tests.support.engines import piper
from tests.support.process import until
from voice_host.app import engines
from voice_host.locales.en.spoken import spoken


def hosts_voice(seed=1):
    """Piper draws noise for each line, from a seed that is otherwise new in every process."""
    import onnxruntime  # Only after voice_host, which turns its telemetry off.

    onnxruntime.set_seed(seed)
    return engines.voice("piper")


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


def reply(host, room, text, respellings=(), wait=True):
    """Says it, and again with the wake word if the host does not react. Returns the next prompt."""
    for attempt in (text, f"Computer, {text}", f"Computer. {text}"):
        room.play(said(attempt, respellings))
        if host.next("heard", seconds=8):
            return host.next() if wait else None
    raise AssertionError(f"the host ignored {text!r}")


def play_film(host, room, prompt, wrong_every=5):
    """Plays to the end. Returns, for each question, whether the first try was judged as it should be."""
    first_tries = []
    while not host.named("over"):
        assert len(host.named("prompt")) < 600
        if prompt["kind"] != "answer":
            prompt = reply(host, room, sensible(prompt))
            continue
        card, judged = CARDS[prompt["question"]], len(host.named("verdict"))
        right = len(first_tries) % wrong_every != 1
        room.play(said(card.answer if right else card.wrong[0], card.say))
        prompt = host.next() if host.next("heard", seconds=8) else prompt
        verdicts = [event["verdict"] for event in host.named("verdict")[judged:]]
        first_tries.append(verdicts == ["right" if right else "wrong"])
        while prompt.get("question") == card.id:
            prompt = reply(host, room, "table decides")
        while prompt["kind"] == "ruling":
            prompt = reply(host, room, "yes" if right else "no")
    return first_tries


def sensible(prompt):
    """Goes for a corner or a missing token, as a player would."""
    state, replies = prompt["state"], prompt["replies"]
    if prompt["kind"] not in ("move", "jump"):
        return "no" if prompt["kind"] == "lesson" else replies[0]
    tokens = next(player["tokens"] for player in state["players"] if player["name"] == state["turn"])
    rings = ("American films", "World films", "Creators", "Actors", "Series", "Photos")
    wanted = ["the corner", *(name for ring, name in enumerate(rings, 1) if ring not in tokens)]
    return next((name for name in wanted if name in replies), replies[0])


def interrupt(host, room, text, respellings=(), over="Number two"):
    """Speaks over the line that starts with `over`. Returns whether the host stopped for it."""
    while not host.next("say")["text"].startswith(over):
        pass
    prompts, heard = len(host.named("prompt")), len(host.named("heard"))
    room.play(said(text, respellings))
    host.next()
    # Taken while speaking, the reply follows at once on the prompt that it cut short.
    taken = bool(host.next("heard", seconds=1))
    assert len(host.named("prompt")) > prompts and len(host.named("heard")) <= heard + 1
    return taken
